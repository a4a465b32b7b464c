"""The causes that the console and the reports show, so that one wrong bit reads as one problem."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.triage.grouping import Group, group_by_cause
from rdma_conformance.triage.patterns import patterns, usual_slip
from rdma_conformance.triage.slips import slip_in

_ORDER = ("fail", "known", "warn")


@dataclass
class Cause:
    outcome: str
    """fail, known or warn. The tests of a cause that fails may include some that only warn."""
    finding: Finding
    """As the first of the tests has it."""
    tests: list[int]
    """Places in the results' list. The first is the shortest exchange that breaks the finding's requirement."""
    others: list[tuple[Finding, int]]
    """What else these tests broke: an example of each requirement, and in how many of them."""
    clues: list[str] = field(default_factory=list)
    """Sentences on the slip that fits the wrong values, and on where the cause shows and where it does not."""


def outcome_of(finding: Finding) -> str:
    if "waived" in finding:
        return "known"
    return "fail" if finding["fails"] else "warn"


def group_findings(tests: list[Test]) -> list[Cause]:
    """Failures, then known failures, then warnings; the likeliest first. Give passing tests too, as evidence."""
    groups = [
        *group_by_cause(tests, lambda finding: "waived" not in finding),
        *group_by_cause(tests, lambda finding: "waived" in finding),
    ]
    return sorted((_cause(group, tests) for group in groups), key=lambda cause: _ORDER.index(cause.outcome))


def group_unjudged(tests: list[Test], outcome: str) -> list[list[int]]:
    """The tests with this outcome, by causes that differ in no more than their numbers."""
    groups = defaultdict(list)
    for index, test in enumerate(tests):
        if test["outcome"] == outcome:
            groups[re.sub(r"\d+", "0", test.get("cause", ""))].append(index)
    return sorted(groups.values(), key=len, reverse=True)


def _cause(group: Group, tests: list[Test]) -> Cause:
    found: dict[int, dict[str, Finding]] = defaultdict(dict)
    for incident in group.incidents:
        for finding in incident.findings:
            found[incident.test].setdefault(finding["requirement"], finding)
    own = {index: findings[group.requirement] for index, findings in found.items() if group.requirement in findings}
    slip = usual_slip(list(own.values()))

    def as_an_example(index: int) -> tuple[object, ...]:
        shows_the_slip = index in own and slip in (None, slip_in(own[index]))
        return index not in own, not shows_the_slip, "trace" not in tests[index], tests[index].get("frames", 0), index

    order = sorted(found, key=as_an_example)
    clues = [f"A likely mistake: {slip}."] if slip else []
    clues += patterns([tests[index] for index in order], list(own.values()), tests)
    others = _others([found[index] for index in order], group.requirement)
    return Cause(outcome_of(own[order[0]]), own[order[0]], order, others, clues)


def _others(broken: list[dict[str, Finding]], requirement: str) -> list[tuple[Finding, int]]:
    counts = Counter(name for findings in broken for name in findings if name != requirement)
    examples = {name: finding for findings in reversed(broken) for name, finding in findings.items()}
    return [(examples[name], count) for name, count in counts.most_common()]
