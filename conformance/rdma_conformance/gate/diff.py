"""What changed between two runs."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.judging.findings import Test

Changes = dict[str, list[str]]
"""The ids of tests or requirements, by what happened to them."""

_JUDGED = ("pass", "warn", "fail", "known")


def _changes() -> Changes:
    return defaultdict(list)


@dataclass
class Difference:
    regressions: Changes = field(default_factory=_changes)
    new_warnings: Changes = field(default_factory=_changes)
    lost_coverage: Changes = field(default_factory=_changes)
    fixes: Changes = field(default_factory=_changes)
    gained_coverage: Changes = field(default_factory=_changes)


def compare(old: dict[str, Any], new: dict[str, Any]) -> Difference:
    """Findings are compared one by one, so a vector that fails for a new reason is a regression."""
    difference = Difference()
    old_tests, new_tests = _by_id(old["tests"]), _by_id(new["tests"])
    for name in old_tests | new_tests:
        _compare_findings(difference, name, old_tests.get(name), new_tests.get(name))
    _compare_coverage(difference, "tests", old_tests, new_tests)
    _compare_coverage(difference, "requirements", _by_id(old["requirements"]), _by_id(new["requirements"]))
    return difference


def with_other_vectors(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """The protocols of which the two runs had different vectors, as after an upgrade."""
    before, after = (
        {item["name"]: item.get("vectors", {}).get("sha256") for item in run["protocols"]} for run in (old, new)
    )
    return [name for name in before if name in after and before[name] != after[name]]


def _by_id(items: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {item["id"]: item for item in items}


def _broken(test: Test | None) -> dict[str, bool]:
    """Each requirement that the test broke, and whether that fails a run."""
    return {finding["requirement"]: finding["fails"] for finding in test["findings"]} if test else {}


def _compare_findings(difference: Difference, name: str, old: Test | None, new: Test | None) -> None:
    before, after = _broken(old), _broken(new)
    for requirement, fails in after.items():
        if requirement not in before:
            (difference.regressions if fails else difference.new_warnings)[requirement].append(name)
    for requirement in before:
        # A finding also vanishes when its check no longer runs, and that is no fix.
        if new and requirement not in after and (new["outcome"] == "pass" or requirement in new.get("credits", ())):
            difference.fixes[requirement].append(name)


def _compare_coverage(difference: Difference, kind: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    for name in old | new:
        before, after = (side[name]["outcome"] if name in side else "absent" for side in (old, new))
        if before in _JUDGED and after not in _JUDGED:
            difference.lost_coverage[f"{kind} now {after.replace('_', ' ')}"].append(name)
        elif after in _JUDGED and before not in _JUDGED:
            difference.gained_coverage[f"{kind} that were {before.replace('_', ' ')}"].append(name)
