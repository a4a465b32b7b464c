"""Which findings merely follow from another. Their requirements are not judged, rather than broken.

Only what is certain is marked here, since it changes the claim and the gate. A finding never follows from one of a
lower level, and never from one that is itself a consequence, so a device that breaks a MUST always has one broken.
`triage.grouping` groups findings more boldly, but only to show them.
"""

from collections import Counter
from collections.abc import Collection, Sequence

from rdma_conformance.judging.findings import Finding, Test

_LEVELS = ("may", "should", "must")
_FIRST_NAMED_WEIGHT = 2.0
"""A check names first the clause that it thinks most likely."""


def mark_consequences(findings: list[Finding], unreadable_frames: Collection[int]) -> None:
    """Within one test. The device sent the `unreadable_frames` so damaged that the suite had to drop them."""
    for finding in findings:
        if finding.get("frame") in unreadable_frames:
            finding["unreadable"] = True
    for index, finding in enumerate(findings):
        causes = (item for item in findings[:index] if "follows_from" not in item and _follows(finding, item))
        if cause := next(causes, None):
            finding["follows_from"] = cause["requirement"]


class Consequences:
    """What the tests of a whole run show about the findings of each."""

    def __init__(self, tests: Sequence[Test]) -> None:
        self.broken = Counter(finding["requirement"] for test in tests for finding in test["findings"])
        self._named_after = Counter(
            (finding["requirement"], finding["follows_from"])
            for test in tests
            for finding in test["findings"]
            if "follows_from" in finding
        )
        self._credited = Counter(name for test in tests for name in test.get("credits", ()) if name in self.broken)
        self._damage = {
            test["protocol"]: finding["requirement"]
            for test in reversed(tests)
            for finding in test["findings"]
            if finding.get("unreadable") and finding["level"] == "must" and "follows_from" not in finding
            if not (self._credited[finding["requirement"]] or test.get("silent"))
        }

    def damage_behind_silence(self, test: Test) -> str | None:
        """A device that writes no readable packet reads the suite's as wrongly, so its silence shows nothing more."""
        return self._damage.get(test["protocol"]) if test.get("silent") else None

    def cause_of(self, finding: Finding, test: Test) -> str | None:
        """The requirement whose breach this finding follows from, if it follows from one."""
        if damage := self.damage_behind_silence(test):
            return damage
        origin = origin_of(finding, test)
        if not is_same_event(finding, origin):
            return origin["requirement"]
        # One observation was held against several clauses. It counts against the one that fits the whole run best.
        alike = [item for item in test["findings"] if origin_of(item, test) is origin and is_same_event(item, origin)]
        kept = max(alike, key=self._weight)
        return None if kept is finding else kept["requirement"]

    def failure_rate(self, requirement: str) -> float:
        """Of a requirement that was broken: in what share of the tests that judged it."""
        return self.broken[requirement] / (self.broken[requirement] + self._credited[requirement])

    def _weight(self, finding: Finding) -> tuple[int, bool, float]:
        name = finding["requirement"]
        is_damage = name in self._damage.values()
        head_start = _FIRST_NAMED_WEIGHT
        if first_named := finding.get("follows_from"):
            # A clause that is never broken without the first one adds no evidence of its own.
            head_start = int(self.broken[name] > self._named_after[name, first_named])
        return _LEVELS.index(finding["level"]), is_damage, head_start * self.broken[name] * self.failure_rate(name)


def origin_of(finding: Finding, test: Test) -> Finding:
    """The finding of the test that this one follows from, or else itself. A stored mark is checked again."""
    others: list[Finding] = test["findings"] if "follows_from" in finding else []
    for other in others:
        if other["requirement"] == finding["follows_from"] and "follows_from" not in other and _follows(finding, other):
            return other
    return finding


def excused_with(finding: Finding, test: Test) -> list[Finding]:
    """The finding, those that follow from it, and those that are the very same observations under another clause."""
    origin = origin_of(finding, test)
    if not (is_same_event(finding, origin) and finding.get("count") == origin.get("count")):
        return [finding]
    return [other for other in test["findings"] if origin_of(other, test) is origin]


def is_same_event(one: Finding, other: Finding) -> bool:
    return all(one.get(key) == other.get(key) for key in ("message", "frame", "time", "step"))


def _follows(finding: Finding, earlier: Finding) -> bool:
    if _LEVELS.index(earlier["level"]) < _LEVELS.index(finding["level"]):
        return False
    if is_same_event(finding, earlier):
        return finding.get("count", 1) <= earlier.get("count", 1)
    # A wrong field in a sound packet stands by itself. What never came may have been in the frame that was dropped.
    is_own_evidence = "field" in finding or "unreadable" in finding
    return "unreadable" in earlier and not is_own_evidence and finding.get("time", 0) >= earlier.get("time", 0)
