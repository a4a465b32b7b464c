"""Joining the shards of one run."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError
from rdma_conformance.files import write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.judging.verdict import FILTERED, Results, build_results, house_requirements_of
from rdma_conformance.reporting.stored import file_inside, is_plain_relative, load_results
from rdma_conformance.session.shards import Shard
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import load_vectors

_MUST_AGREE: dict[str, Callable[[Results], Any]] = {
    "vectors": lambda results: [(entry["name"], entry.get("vectors")) for entry in results["protocols"]],
    "releases of the suite": lambda results: results["suite"]["version"],
    "devices": lambda results: (results["device"], results.get("attached"), _fingerprint(results, "address")),
    "profiles": lambda results: [entry.get("profile") for entry in results["protocols"]],
    "scenarios": lambda results: results["options"].get("scenarios"),
    "options": lambda results: {key: value for key, value in results["options"].items() if key != "shard"},
    "numbers of shards": lambda results: _shard(results).of,
}


class Shards:
    """Reading them checks that they are parts of one run."""

    def __init__(self, paths: Sequence[Path]) -> None:
        self._parts = [load_results(path) for path in paths]
        first_folder, self._first = self._parts[0]
        numbers: dict[int, Path] = {}
        for folder, results in self._parts:
            if "shard" not in results["options"]:
                raise InputError(f"{folder} is not a shard: its run had no --shard")
            for what, of in _MUST_AGREE.items():
                if of(results) != of(self._first):
                    raise InputError(f"{first_folder} and {folder} come from different {what}")
            if (number := _shard(results).number) in numbers:
                raise InputError(f"{numbers[number]} and {folder} are both shard {_shard(results)}")
            numbers[number] = folder
        self._missing = sorted(set(range(1, _shard(self._first).of + 1)) - numbers.keys())
        for entry in self._first["protocols"]:
            if entry["vectors"]["sha256"] != load_vectors(entry["name"]).sha256:
                raise InputError(f"{first_folder} ran {entry['name']} vectors that differ from the installed ones")
        self._tests = {test["id"]: test for _, results in self._parts for test in results["tests"]}
        if len(self._tests) < sum(len(results["tests"]) for _, results in self._parts):
            raise InputError("the shards overlap: give every shard the same --durations")

    def has_one_in(self, path: Path) -> bool:
        return any(folder.resolve() == path.resolve() for folder, _ in self._parts)

    def merge_into(self, out: Path, require_conformant: bool) -> Results:
        for folder, results in self._parts:
            for test in results["tests"]:
                _copy_attachments(test, folder, out)
        options = {key: value for key, value in self._first["options"].items() if key != "shard"}
        stale = sorted({message for _, results in self._parts for message in results.get("stale_waivers", ())})
        header = {key: self._first[key] for key in ("kind", "device", "attached") if key in self._first} | {
            "started": min(results["started"] for _, results in self._parts),
            "seconds": round(sum(results["seconds"] for _, results in self._parts), 2),
            "options": options,
            "stale_waivers": stale,
        }
        if timing_error_ns := max(results.get("timing_error_ns", 0) for _, results in self._parts):
            header["timing_error_ns"] = timing_error_ns
        if resumed := [results["resumed"] for _, results in self._parts if "resumed" in results]:
            started = min(part["started"] for part in resumed)
            header["resumed"] = {"tests": sum(part["tests"] for part in resumed), "started": started}
        limits = [FILTERED] if options["filtered"] else []
        if len({_fingerprint(results, "program") for _, results in self._parts}) > 1:
            limits.append("the shards ran different builds of the device")
        profiles = {
            entry["name"]: Profile.from_dict(entry["profile"]) if "profile" in entry else None
            for entry in self._first["protocols"]
        }
        suite = [vector["id"] for name in profiles for vector in load_vectors(name).vectors]
        place = {name: index for index, name in enumerate(suite)}
        return build_results(
            header,
            profiles,
            sorted(self._tests.values(), key=lambda test: (place.get(test["id"], -1), test["id"])),
            failures=stale,
            gaps=self._gaps(options),
            limits=limits,
            house_requirements=house_requirements_of(self._first),
            require_conformant=require_conformant,
        )

    def _gaps(self, options: dict[str, Any]) -> list[str]:
        gaps = [f"shard {number}/{_shard(self._first).of} is missing" for number in self._missing]
        gaps += [f"shard {_shard(results)}: {gap}" for _, results in self._parts for gap in results.get("gaps", ())]
        if not gaps and len(self._tests) != options["selected"]:
            gaps.append(f"the shards hold {len(self._tests):,} of the {options['selected']:,} selected vectors")
        return gaps


def _fingerprint(results: Results, part: str) -> str | None:
    found: str | None = results.get("fingerprint", {}).get(part)
    return found


def _shard(results: Results) -> Shard:
    return Shard.parse(results["options"]["shard"])


def _copy_attachments(test: Test, source: Path, out: Path) -> None:
    if source.resolve() == out.resolve():
        return
    for kind in ("trace", "transcript"):
        if file := file_inside(source, test.get(kind)):
            write_whole(out / test[kind], file.read_bytes())
        else:
            test.pop(kind, None)
    if is_plain_relative(logs := test.get("logs", "")):
        for path in (source / logs).rglob("*"):
            if file := file_inside(source, relative := path.relative_to(source).as_posix()):
                (out / relative).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, out / relative)
