"""Grouping failures by cause, so that one wrong bit reads as one problem."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass

from rdma_conformance.judging.findings import Finding, Test


@dataclass
class Cause:
    outcome: str
    """fail, known or warn."""
    finding: Finding
    """As the first of the tests has it."""
    tests: list[int]
    """Places in the results' list, the shortest exchange first."""
    others: list[tuple[Finding, int]]
    """What else these tests broke: an example of each requirement, and in how many of them."""


def outcome_of(finding: Finding) -> str:
    if "waived" in finding:
        return "known"
    return "fail" if finding["fails"] else "warn"


def group_findings(tests: list[Test]) -> list[Cause]:
    """Failures, then known failures, then warnings; the widest first."""
    return [cause for outcome in ("fail", "known", "warn") for cause in _group(tests, outcome)]


def group_unjudged(tests: list[Test], outcome: str) -> list[list[int]]:
    """The tests with this outcome, by causes that differ in no more than their numbers."""
    groups = defaultdict(list)
    for index, test in enumerate(tests):
        if test["outcome"] == outcome:
            groups[re.sub(r"\d+", "0", test.get("cause", ""))].append(index)
    return sorted(groups.values(), key=len, reverse=True)


def _group(tests: list[Test], outcome: str) -> list[Cause]:
    """Take the requirement that explains the most tests, and repeat with the tests that are left."""
    broken: dict[int, dict[str, Finding]] = defaultdict(dict)
    breakers: dict[str, set[int]] = defaultdict(set)
    for index, test in enumerate(tests):
        for finding in test["findings"]:
            if outcome_of(finding) == outcome:
                broken[index].setdefault(finding["requirement"], finding)
                breakers[finding["requirement"]].add(index)
    causes = []
    while breakers:
        # Of equals, max keeps the one that was found first, which the others tend to follow from.
        requirement = max(breakers, key=lambda name: len(breakers[name]))
        members = breakers.pop(requirement)
        order = sorted(members, key=lambda index: ("trace" not in tests[index], tests[index].get("frames", 0), index))
        others = _others([broken[index] for index in order], requirement)
        causes.append(Cause(outcome, broken[order[0]][requirement], order, others))
        for finding, _ in others:
            breakers[finding["requirement"]] -= members
        breakers = {name: left for name, left in breakers.items() if left}
    return causes


def _others(broken: list[dict[str, Finding]], requirement: str) -> list[tuple[Finding, int]]:
    counts = Counter(name for findings in broken for name in findings if name != requirement)
    examples = {name: finding for findings in reversed(broken) for name, finding in findings.items()}
    return [(examples[name], count) for name, count in counts.most_common()]
