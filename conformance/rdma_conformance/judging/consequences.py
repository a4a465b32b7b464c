"""Which findings merely follow from another. Their requirements are not judged, rather than broken.

Only what is certain is marked here, since it changes the claim and the gate. A finding never follows from one of a
lower level, and never from one that is itself a consequence, so a device that breaks a MUST always has one broken.
`reporting.causes` groups findings more boldly, but only to show them.
"""

from collections.abc import Collection, Iterable

from rdma_conformance.judging.findings import Finding, Test

_LEVELS = ("may", "should", "must")


def mark_consequences(findings: list[Finding], unreadable_frames: Collection[int]) -> None:
    """Within one test. The device sent the `unreadable_frames` so damaged that the suite had to drop them."""
    for finding in findings:
        if finding.get("frame") in unreadable_frames:
            finding["unreadable"] = True
    for index, finding in enumerate(findings):
        causes = (item for item in findings[:index] if "follows_from" not in item and _follows(finding, item))
        if cause := next(causes, None):
            finding["follows_from"] = cause["requirement"]


def damage_behind_silence(tests: Iterable[Test]) -> dict[str, str]:
    """For each protocol in which every packet of the device was unreadable, the MUST that this broke.

    Such a device reads the suite's packets as wrongly as it writes its own. So where it sent nothing at all, it has
    not been shown to break whatever the test was about.
    """
    damage: dict[str, str] = {}
    credited: set[str] = set()
    for test in tests:
        credited.update(test.get("credits", ()))
        for finding in test["findings"]:
            if finding.get("unreadable") and finding["level"] == "must" and "follows_from" not in finding:
                damage.setdefault(finding["requirement"], test["protocol"])
    return {protocol: name for name, protocol in reversed(damage.items()) if name not in credited}


def cause_of(finding: Finding, test: Test, damage: dict[str, str]) -> str | None:
    """The requirement that the finding follows from, if any. `damage` is from `damage_behind_silence`."""
    if test.get("silent") and damage.get(test["protocol"], finding["requirement"]) != finding["requirement"]:
        return damage[test["protocol"]]
    return finding.get("follows_from")


def _follows(finding: Finding, earlier: Finding) -> bool:
    if _LEVELS.index(earlier["level"]) < _LEVELS.index(finding["level"]):
        return False
    event = ("message", "frame", "time", "step")
    if all(finding.get(key) == earlier.get(key) for key in event):  # One observation, held against two clauses.
        return finding.get("count", 1) <= earlier.get("count", 1)
    # A wrong field in a sound packet stands by itself. What never came may have been in the frame that was dropped.
    is_own_evidence = "field" in finding or "unreadable" in finding
    return "unreadable" in earlier and not is_own_evidence and finding.get("time", 0) >= earlier.get("time", 0)
