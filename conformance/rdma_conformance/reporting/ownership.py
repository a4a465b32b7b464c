"""Telling the files that the suite wrote from a user's files of the same name.

The content decides, not a list of what a run wrote: another tool may have replaced our junit.xml since, and the
folders of release 0.2.0 have no list.
"""

import contextlib
import json
import re
import shutil
import uuid
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.spec import catalogue

_HEAD_BYTES = 8192
_RESULTS = rb'\{\s*"format": 1,\s*"verdict": "\w+",\s*"conformance"'
_BEGINNINGS = {
    "results.json": _RESULTS,
    "previous-results.json": _RESULTS,
    "journal.jsonl": rb'\{"format": 1, "device": ',
    "episodes.jsonl": rb'\{.*"id": "\w+/explore/',
    "index.html": rb"<!doctype html>.{0,300}default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src",
    "comparison.html": rb'<!doctype html>.{0,500}<meta name="generator" content="rdma-conform compare">',
    "comparison.csv": rb'\xef\xbb\xbf("section","group","name","description"|"cause","level","message","first shown)',
    "test-plan.html": rb'<!doctype html>.{0,500}<meta name="generator" content="rdma-conform spec test-plan">',
    "junit.xml": rb'<\?xml[^>]*>\s*<testsuites name="rdma-conformance"',
    "summary.md": rb"## (Passed|Failed|Incomplete): [^\n]*\n\n\*\*(Conformant|Partial|Not conformant)",
    "requirements.csv": rb'\xef\xbb\xbf"id","protocol","section","level","role","outcome"',
    "ocp.jsonl": rb'\{"schemaVersion".{0,300}"testRunStart": \{"name": "rdma-conformance"',
    "environment.properties": rb"device=[^\n]*\nverdict=\w+\nconformance=",
    "categories.json": rb'\[\{"name": "Broken requirements", [^}]*\}, \{"name": "Device errors"',
}
_TRACE = rb'\{"format": 1, "id": '
_TRANSCRIPT = rb'\{"ops":\[\{"op":"hello"'


def is_ours(path: Path, kind: str | None = None) -> bool:
    """For a report, results, a journal or a bundle. If the user chose its name, `kind` is the usual one."""
    return _is_bundle(path) if path.suffix.lower() == ".zip" else _begins_with(path, _BEGINNINGS[kind or path.name])


def refuse_to_replace_others(paths: Iterable[Path], kind: str | None = None) -> None:
    for path in paths:
        if (path.exists() or path.is_symlink()) and not is_ours(path, kind):
            raise InputError(
                f"{path} was not written by rdma-conform, so it is not replaced; move it, or choose another --out"
            )


def remove_ours(paths: Iterable[Path]) -> None:
    for path in filter(is_ours, paths):
        path.unlink()


def remove_allure_results(folder: Path) -> None:
    """Other tools' results may share the folder, and users keep Allure's history there."""
    for path in list(folder.glob("*-result.json")):
        with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError):
            result = json.loads(path.read_bytes())
            if result["historyId"] == uuid.uuid5(uuid.NAMESPACE_URL, result["name"]).hex:
                path.with_name(path.name.replace("-result", "-attachment")).unlink(missing_ok=True)
                path.unlink()


def remove_evidence(folder: Path, inputs: Iterable[Path] = ()) -> None:
    """Remove the traces, transcripts and logs of earlier tests, apart from the `inputs` of this command."""
    needed = {path.resolve() for path in inputs}
    for path in list(_evidence(folder)):
        if any(kept.is_relative_to(path.resolve()) for kept in needed):
            continue
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _evidence(folder: Path) -> Iterator[Path]:
    stem = re.compile(rf"({'|'.join(catalogue.protocol_names())})-[\w-]*-[0-9a-f]{{8}}")
    for trace in folder.glob("traces/*.json"):
        if stem.fullmatch(trace.stem) and _begins_with(trace, _TRACE):
            yield from (trace, trace.with_suffix(".pcapng"))
    for transcript in folder.glob("transcripts/*.jsonl"):
        if stem.fullmatch(transcript.stem) and _begins_with(transcript, _TRANSCRIPT):
            yield transcript
    yield from (path for path in folder.glob("logs/*") if stem.fullmatch(path.name) and not path.is_symlink())


def _begins_with(path: Path, pattern: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(re.match(pattern, file.read(_HEAD_BYTES), re.DOTALL))


def _is_bundle(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive, archive.open("manifest.json") as manifest:
            return b'"suite_version"' in manifest.read(_HEAD_BYTES)
    except (OSError, KeyError, RuntimeError, zipfile.BadZipFile):
        return False
