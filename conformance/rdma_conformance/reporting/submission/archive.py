"""The bundle: a ZIP file of a run's results, profiles, reports and traces, with a manifest of their hashes."""

import hashlib
import json
import lzma
import zipfile
import zlib
from collections import Counter
from pathlib import Path
from typing import Any, Self

import yaml

from rdma_conformance.errors import InputError
from rdma_conformance.files import replacing
from rdma_conformance.reporting.attached import attached, identity
from rdma_conformance.reporting.for_others import public_results
from rdma_conformance.reporting.outputs import output_path, write_reports
from rdma_conformance.reporting.ownership import refuse_to_replace_others
from rdma_conformance.reporting.stored import (
    MAX_JSON_BYTES,
    RESULTS_FILE,
    Results,
    check,
    file_inside,
    is_plain_relative,
    parse_json,
    parse_results,
)
from rdma_conformance.reporting.submission.keys import SigningKey
from rdma_conformance.reporting.submission.signature import sign
from rdma_conformance.reporting.traces import trace_for_others
from rdma_conformance.words import plural

FORMAT = 1
MANIFEST_FILE = "manifest.json"
MAX_MEMBERS = 200_000
MAX_UNPACKED_BYTES = 16 << 30
_REPORTS = ("html", "csv")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, RuntimeError, ValueError)


def owed_traces(results: Results, every: bool) -> list[dict[str, Any]]:
    """The tests whose traces a bundle holds: those with findings or errors, or every one that exchanged frames."""
    return [
        test
        for test in results["tests"]
        if ("trace" in test and (test["findings"] or test["outcome"] == "error"))
        or (every and test.get("frames") and test["outcome"] != "unsupported")
    ]


def write_bundle(
    folder: Path, results: Results, target: Path, all_traces: bool = False, key: SigningKey | None = None
) -> int:
    """Returns the number of files. The folder's reports are made anew first, so that they match the results."""
    refuse_to_replace_others([target])
    results = public_results(results)
    owed = owed_traces(results, all_traces)
    if lacking := [test["id"] for test in owed if not file_inside(folder, test.get("trace"))]:
        advice = "; run again with --all-traces" if all_traces else ""
        raise InputError(f"{folder} lacks the trace of {plural(len(lacking), 'test')}, such as {lacking[0]}{advice}")
    write_reports(folder, results, _REPORTS)
    names = [output_path(folder, name).name for name in _REPORTS]
    names += [name for test in owed for name in (test["trace"], str(Path(test["trace"]).with_suffix(".pcapng")))]
    members: dict[str, bytes | Path] = {name: path for name in names if (path := file_inside(folder, name))}
    members[RESULTS_FILE] = json.dumps(results).encode()
    for protocol in results["protocols"]:
        name = f"profiles/{protocol['name']}.yaml"
        if "profile" in protocol and is_plain_relative(name):
            members[name] = yaml.safe_dump(protocol["profile"], sort_keys=False).encode()
    with replacing(target) as partial:
        _write_archive(partial, members, _manifest(results, all_traces) | ({"signer": key.public.line} if key else {}))
        if key:
            sign(partial, key)
    return len(members) + 1


def _manifest(results: Results, all_traces: bool) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "suite_version": results["suite"]["version"],
        "started": results["started"],
        "seed": results["options"].get("seed"),
        "all_traces": all_traces,
        "attached": attached(results),
        "protocols": [
            {
                "name": protocol["name"],
                "version": protocol["version"],
                "vectors": protocol.get("vectors", {}).get("sha256"),
                "device": identity(results, protocol).get("name"),
                "vendor": identity(results, protocol).get("vendor"),
                "build": identity(results, protocol).get("version"),
            }
            for protocol in results["protocols"]
        ],
    }


def _write_archive(path: Path, members: dict[str, bytes | Path], manifest: dict[str, Any]) -> None:
    hashes = {}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in sorted(members.items()):
            content = source if isinstance(source, bytes) else _content(source)
            hashes[name] = hashlib.sha256(content).hexdigest()
            archive.writestr(name, content)
        archive.writestr(MANIFEST_FILE, json.dumps(manifest | {"files": hashes}, indent=1))


def _content(path: Path) -> bytes:
    return trace_for_others(path) if path.suffix == ".json" else path.read_bytes()


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


class Bundle:
    """A bundle, read in place: nothing of it is unpacked to disk."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._archive = zipfile.ZipFile(path)
        except _ZIP_ERRORS as error:
            raise InputError(f"{path}: not a bundle: {error}") from None
        self.comment = self._archive.comment
        members = [member for member in self._archive.infolist() if not member.is_dir()]
        self.names = Counter(member.filename for member in members)
        if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_UNPACKED_BYTES:
            self._archive.close()
            raise InputError(f"{path}: beyond the limit of {MAX_MEMBERS:,} files or {MAX_UNPACKED_BYTES >> 30} GB")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._archive.close()

    def read(self, name: str) -> bytes:
        if name not in self.names:
            raise InputError(f"{self.path}: holds no {name}")
        if self._archive.getinfo(name).file_size > MAX_JSON_BYTES:
            raise InputError(f"{self.path}: {name} is larger than the limit of {MAX_JSON_BYTES >> 20} MB")
        try:
            with self._archive.open(name) as member:
                return member.read(MAX_JSON_BYTES)
        except _ZIP_ERRORS as error:
            raise InputError(f"{self.path}: {name} is damaged: {error}") from None

    def results(self) -> Results:
        return parse_results(self.read(RESULTS_FILE), f"{self.path}: {RESULTS_FILE}")

    def manifest(self) -> dict[str, Any]:
        origin = f"{self.path}: {MANIFEST_FILE}"
        manifest: dict[str, Any] = parse_json(self.read(MANIFEST_FILE), origin)
        check(manifest, "bundle", origin)
        return manifest

    def read_unchanged(self, name: str) -> bytes:
        content = self.read(name)
        if hashlib.sha256(content).hexdigest() != self.manifest()["files"].get(name):
            raise InputError(f"{self.path}: {name} differs from the manifest, so it was changed after it was packed")
        return content

    def differences_from_manifest(self) -> list[str]:
        listed = self.manifest()["files"]
        found = [f"{name} is missing" for name in listed if name not in self.names]
        for name, times in self.names.items():
            if times > 1:
                found.append(f"{name} is there {times} times")
            elif not is_plain_relative(name):
                found.append(f"{name} would unpack outside its folder")
            elif name not in listed and name != MANIFEST_FILE:
                found.append(f"{name} is not in the manifest")
            elif name in listed and hashlib.sha256(self.read(name)).hexdigest() != listed[name]:
                found.append(f"{name} differs from the manifest")
        return found
