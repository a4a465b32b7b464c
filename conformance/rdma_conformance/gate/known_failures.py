"""Failures that a vendor knows of: they still run, and stop failing the gate for as long as they stay true."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.judging.consequences import excused_with
from rdma_conformance.judging.findings import Test
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Requirement
from rdma_conformance.vectors import is_house
from rdma_conformance.yaml_files import Document, read_yaml


@dataclass(frozen=True)
class Waiver:
    vector: str
    """An id, in which `*` stands for any text."""
    requirement: str
    reason: str
    origin: str
    """File and line."""
    for_silence: bool = False
    """It excuses whatever the vector breaks while the device sends no packet, and not its requirement."""

    @property
    def protocol(self) -> str:
        return self.requirement.partition("/")[0]

    def among(self, vector_ids: set[str]) -> set[str]:
        if "*" not in self.vector:
            return {self.vector} & vector_ids
        pattern = re.compile(_wildcards_to_regex(self.vector))
        return {name for name in vector_ids if name.startswith(f"{self.protocol}/") and pattern.match(name)}


@dataclass(frozen=True)
class KnownFailures:
    waivers: list[Waiver]

    def apply(
        self, tests: list[Test], all_vector_ids: set[str], protocols: set[str], house: Sequence[Requirement] = ()
    ) -> list[str]:
        """Excuse the findings that are listed, in place. Returns a message for each entry that is stale."""
        ran = {test["id"]: test for test in tests}
        existing = all_vector_ids | ran.keys()
        waivers = [waiver for waiver in self.waivers if waiver.protocol in protocols]
        if not any(map(is_house, existing)):  # One file serves the runs with and without the user's own scenarios.
            waivers = [waiver for waiver in waivers if not (is_house(waiver.vector) or is_house(waiver.requirement))]
        matches = [(waiver, waiver.among(existing)) for waiver in waivers]
        for waiver, names in matches:
            for name in names & ran.keys():
                _excuse(ran[name], waiver)
        return [
            f"{waiver.origin}: stale known failure: {why}"
            for waiver, names in matches
            if (
                why := _misnaming(waiver, names, existing, house)
                or _staleness(waiver, [ran.get(name) for name in names])
            )
        ]


def load(path: Path) -> KnownFailures:
    document = read_yaml(Path(path))
    document.check("known-failures")
    waivers = []
    for index, entry in enumerate(document.data["known_failures"] or []):
        place = ("known_failures", index)
        if not (reason := entry["reason"].strip()):
            raise document.error(Problem((*place, "reason"), "give a reason"))
        own = _checked(entry["requirement"], document, (*place, "requirement"))
        lists: list[tuple[str, Place, Any]] = [
            (own, (*place, key), entry[key]) for key in ("vector", "silent") if key in entry
        ]
        for name, vectors in entry.get("also", {}).items():
            lists.append((_checked(name, document, (*place, "also", name)), (*place, "also", name), vectors))
        for requirement, where, vectors in lists:
            for position, vector in _rejoined(vectors if isinstance(vectors, list) else [vectors]).items():
                origin = f"{path}:{document.line((*where, position))}"
                waivers.append(Waiver(vector, requirement, reason, origin, for_silence=where[-1] == "silent"))
    return KnownFailures(waivers)


def _checked(requirement: str, document: Document, place: Place) -> str:
    try:
        catalogue.check_protocol(requirement.strip().partition("/")[0])
    except InputError as error:
        raise document.error(Problem(place, f"a requirement's id starts with its protocol: {error}")) from None
    return requirement.strip()


def _rejoined(vectors: list[str]) -> dict[int, str]:
    """The ids by their place in the list. Between brackets, YAML splits an id at the commas of its matrix values."""
    ids: dict[int, str] = {}
    for position, vector in enumerate(map(str.strip, vectors)):
        if ids and re.fullmatch(r"\w+=[^/]*", vector):
            ids[next(reversed(ids))] += f",{vector}"
        else:
            ids[position] = vector
    return ids


def _wildcards_to_regex(pattern: str) -> str:
    """Atomic groups keep a pattern of many stars from backtracking."""
    first, *middle, last = map(re.escape, pattern.split("*"))
    return first + "".join(f"(?>.*?{part})" for part in middle) + f".*{last}$"


def _excuse(test: Test, waiver: Waiver) -> None:
    if test["outcome"] != "fail":
        return
    failing = [finding for finding in test["findings"] if finding["fails"]]
    for finding in failing:
        if test.get("silent") if waiver.for_silence else finding["requirement"] == waiver.requirement:
            for other in excused_with(finding, test):
                if other["fails"]:
                    other.setdefault("waived", waiver.reason)
            finding["waived"] = waiver.reason
    if failing and all("waived" in finding for finding in failing):
        test["outcome"] = "known"


def _misnaming(waiver: Waiver, matched: set[str], existing: set[str], house: Sequence[Requirement]) -> str | None:
    known = catalogue.load(waiver.protocol).requirements
    known = known | {item.id: item for item in house if item.protocol == waiver.protocol}
    if waiver.requirement.partition("/")[2] not in known:
        names = (requirement.full_id for requirement in known.values())
        return f"there is no requirement {waiver.requirement}{suggest(waiver.requirement, names)}"
    if matched:
        return None
    # --select takes an id's leading parts, with or without the protocol; a waiver has to say all that it covers.
    whole = f"{waiver.protocol}/{waiver.vector.removeprefix(f'{waiver.protocol}/')}"
    meant = [text for text in (whole, f"{whole.rstrip('/')}/*") if replace(waiver, vector=text).among(existing)]
    return f"{waiver.vector} matches no vector" + (f"; did you mean '{meant[0]}'?" if meant else "")


def _staleness(waiver: Waiver, tests: list[Test | None]) -> str | None:
    """`tests` has None for a vector that was not run."""
    if waiver.for_silence:
        is_true = any(test is None or test.get("silent") or test["outcome"] == "error" for test in tests)
        return None if is_true else f"the device is no longer silent in {waiver.vector}"
    if any(test is None or _may_break(test, waiver.requirement) for test in tests):
        return None
    outcomes = ", ".join(sorted({test["outcome"].replace("_", " ") for test in tests if test}))
    return f"{waiver.vector} no longer breaks {waiver.requirement} (outcome: {outcomes})"


def _may_break(test: Test, requirement: str) -> bool:
    if any(finding["requirement"] == requirement for finding in test["findings"]):
        return True
    # A crash or another failure can end a vector before it gets to the known one.
    ended_early = test["outcome"] in ("error", "fail") or (test["outcome"] == "known" and "cause" in test)
    return ended_early and requirement not in test.get("credits", ())
