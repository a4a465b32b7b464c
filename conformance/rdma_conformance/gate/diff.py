"""What changed between two runs."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.triage.grouping import group_by_cause
from rdma_conformance.words import plural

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
    """Findings are compared one by one, so a new reason to fail is a regression. Then they are grouped by cause."""
    difference = Difference()
    old_tests, new_tests = _by_id(old["tests"]), _by_id(new["tests"])
    for outcome_fails, changes in ((True, difference.regressions), (False, difference.new_warnings)):
        changes |= _by_cause(new["tests"], partial(_is_new, old_tests, outcome_fails))
    difference.fixes |= _by_cause(old["tests"], partial(_is_fixed, new_tests))
    _compare_coverage(difference, "tests", old_tests, new_tests)
    old_requirements, new_requirements = _by_id(old["requirements"]), _by_id(new["requirements"])
    for name in _only_ever_broken(old["tests"], new_tests):
        if new_requirements.get(name, {}).get("outcome") not in _JUDGED:
            old_requirements.pop(name, None)
    # One that is found broken in both runs may count as a consequence in only one of them. That changes no coverage.
    for name in _with_findings(old["tests"]) & _with_findings(new["tests"]):
        old_requirements.pop(name, None)
        new_requirements.pop(name, None)
    _compare_coverage(difference, "requirements", old_requirements, new_requirements)
    return difference


def with_other_vectors(old: dict[str, Any], new: dict[str, Any]) -> list[str]:
    """The protocols of which the two runs had different vectors, as after an upgrade."""
    before, after = (
        {item["name"]: item.get("vectors", {}).get("sha256") for item in run["protocols"]} for run in (old, new)
    )
    return [name for name in before if name in after and before[name] != after[name]]


def _by_id(items: list[dict[str, Any]]) -> dict[str, dict[str, Any]]:
    return {item["id"]: item for item in items}


def _is_new(old_tests: dict[str, Test], fails: bool, test: Test, finding: Finding) -> bool:
    return finding["fails"] == fails and not _breaks(old_tests.get(test["id"]), finding["requirement"])


def _is_fixed(new_tests: dict[str, Test], test: Test, finding: Finding) -> bool:
    """A finding also vanishes when its check no longer runs, and that is no fix."""
    new, requirement = new_tests.get(test["id"]), finding["requirement"]
    if not new or _breaks(new, requirement):
        return False
    return new["outcome"] == "pass" or requirement in new.get("credits", ())


def _only_ever_broken(old_tests: list[Test], new_tests: dict[str, Test]) -> set[str]:
    """Requirements that no test had credited, and whose findings are all fixed.

    A rule can blame a requirement in a test that never credits it. When that is mended, no coverage is lost.
    """
    fixed, others = set[str](), {name for test in old_tests for name in test.get("credits", ())}
    for test in old_tests:
        for finding in test["findings"]:
            (fixed if _is_fixed(new_tests, test, finding) else others).add(finding["requirement"])
    return fixed - others


def _with_findings(tests: list[Test]) -> set[str]:
    return {finding["requirement"] for test in tests for finding in test["findings"]}


def _breaks(test: Test | None, requirement: str) -> bool:
    return test is not None and any(finding["requirement"] == requirement for finding in test["findings"])


def _by_cause(tests: list[Test], has_changed: Callable[[Test, Finding], bool]) -> Changes:
    changed = {id(finding) for test in tests for finding in test["findings"] if has_changed(test, finding)}
    changes = _changes()
    for group in group_by_cause(tests, lambda finding: id(finding) in changed):
        others = {finding["requirement"] for item in group.incidents for finding in item.findings} - {group.requirement}
        title = group.requirement + (f", with {plural(len(others), 'other requirement')}" if others else "")
        changes[title] += dict.fromkeys(tests[item.test]["id"] for item in group.incidents)
    return changes


def _compare_coverage(difference: Difference, kind: str, old: dict[str, Any], new: dict[str, Any]) -> None:
    for name in old | new:
        before, after = (side[name]["outcome"] if name in side else "absent" for side in (old, new))
        if before in _JUDGED and after not in _JUDGED:
            difference.lost_coverage[f"{kind} now {after.replace('_', ' ')}"].append(name)
        elif after in _JUDGED and before not in _JUDGED:
            difference.gained_coverage[f"{kind} that were {before.replace('_', ' ')}"].append(name)
