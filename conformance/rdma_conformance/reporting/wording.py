"""Words and counts that the report formats share."""

import re
from collections import Counter
from typing import Any

from rdma_conformance.judging.findings import Finding
from rdma_conformance.reporting.attached import attached_in_words, identity
from rdma_conformance.reporting.stored import Results
from rdma_conformance.words import plural

LEVELS = ("must", "should", "may")
TEST_OUTCOMES = ("fail", "error", "known", "warn", "not_judged", "unsupported", "pass")
REQUIREMENT_OUTCOMES = {
    "pass": "A test in this run checked it, and the device met it.",
    "fail": "The device broke it. A known failure counts too.",
    "warn": "The device did not follow a recommendation.",
    "not_judged": "A test of it ran but could not decide, as when a precondition was not met.",
    "unsupported": "It concerns a role or feature that the device does not offer.",
    "attested": "Nothing outside a device can observe it. The vendor vouches for it; it was not tested.",
    "untested": "Nothing in this run checked it. Its row says why.",
}
KINDS = {
    "run": "Conformance run",
    "check": "Capture check",
    "fabric": "Fabric run",
    "interop": "Interoperability run",
    "explore": "Exploration",
}
NO_CERTIFICATION = "This is a test result, and not an official certification."
HOUSE_NOTE = "These are the user's own. They can fail the gate, and are no part of the claim of conformance."
LABELS = {
    "pass": "Passed",
    "fail": "Failed",
    "warn": "Warning",
    "known": "Known failure",
    "error": "Error",
    "not_judged": "Not judged",
    "unsupported": "Unsupported",
    "attested": "Attested",
    "untested": "Untested",
    "incomplete": "Incomplete",
    "conformant": "Conformant",
    "partial": "Partial: conformance is not established",
    "nonconformant": "Not conformant",
}
MUST_OUTCOMES = {
    "pass": "passed a test",
    "fail": "broken",
    "not_judged": "not judged",
    "unsupported": "unsupported",
    "attested": "only attested by the vendor",
    "untested": "untested",
}
_A_BEFORE_A_VOWEL = re.compile(r"(?<!\S)a (?=[aei]\w*_|ack\b|atomic\b)")


def device_name(results: Results) -> str:
    """What the profiles call the device, or else what the command line did."""
    names = dict.fromkeys(identity(results, item)["name"] for item in results["protocols"] if "profile" in item)
    return ", ".join(names) if names and results["kind"] != "interop" else results["device"]


def level_counts(results: Results, protocol: str) -> dict[str, Counter[str]]:
    """The outcomes of one protocol's requirements, for each level that has any."""
    counts: dict[str, Counter[str]] = {level: Counter() for level in LEVELS}
    for requirement in results["requirements"]:
        if requirement["protocol"] == protocol:
            counts[requirement["level"]][requirement["outcome"]] += 1
    return {level: outcomes for level, outcomes in counts.items() if outcomes}


def tally(results: Results) -> str:
    counts = Counter(test["outcome"] for test in results["tests"])
    nouns = ("warn", "known", "error")
    parts = [
        plural(counts[outcome], label) if outcome in nouns else f"{counts[outcome]:,} {label}"
        for outcome in TEST_OUTCOMES
        if counts[outcome] and (label := LABELS[outcome].lower())
    ]
    return plural(len(results["tests"]), "test") + (f": {', '.join(parts)}" if parts else "")


def musts(results: Results) -> str:
    """What the claim rests on. The MUSTs that no test showed are named even when there are none."""
    counts = Counter(row["outcome"] for row in results["requirements"] if row["level"] == "must")
    parts = [
        f"{counts[outcome]:,} {words}"
        for outcome, words in MUST_OUTCOMES.items()
        if counts[outcome] or outcome in ("pass", "attested", "untested")
    ]
    return f"Of {plural(counts.total(), 'MUST')}: {', '.join(parts)}."


def build_name(version: str) -> str:
    """A profile's `version` in a sentence. Vendors write `7` as well as `build 7`."""
    return version if version.lower().startswith("build") else f"build {version}"


def message_of(finding: Finding) -> str:
    """Stored results of release 0.2.0 hold messages such as `a ack came`."""
    return _A_BEFORE_A_VOWEL.sub("an ", finding["message"])


def finding_line(finding: Finding) -> str:
    return f"{finding['requirement']} ({finding['level'].upper()}): {message_of(finding)}"


def headline(test: dict[str, Any]) -> str:
    """The one line that best explains a test's outcome."""
    findings = sorted(test["findings"], key=lambda finding: (not finding["fails"], "waived" in finding))
    if test["outcome"] == "known" and findings:
        return f"Known failure: {findings[0].get('waived', '')}"
    if findings and test["outcome"] != "error":
        return finding_line(findings[0])
    return str(test.get("cause", ""))


def explanation(test: dict[str, Any]) -> str:
    """All that is known about why a test did not pass, as plain text."""
    lines = [test[key] for key in ("cause", "contradiction") if key in test]
    lines += [f"  source: {test['source']}"] if "source" in test else []
    for finding in test["findings"]:
        lines.append(finding_line(finding))
        place = ("file", "frame", "endpoint", "connection", "filter", "step", "source")
        details = ("statement", "field", "allowed", "actual", *place, "waived")
        lines += [f"  {key}: {finding[key]}" for key in details if key in finding]
    lines += [f"{key}: {test[key]}" for key in ("trace", "rerun") if key in test]
    return "\n".join(lines)


def tests_with_gate(results: Results) -> list[dict[str, Any]]:
    """The tests, and one named `gate` if none shows what the verdict says, as with a stale waiver.

    Without it, a CI page that reads only tests would be green.
    """
    tests: list[dict[str, Any]] = results["tests"]
    outcome = {"fail": "fail", "incomplete": "error"}.get(results["verdict"])
    if outcome is None or any(test["outcome"] == outcome for test in tests):
        return tests
    cause = "\n".join(results["gate"])
    return [*tests, {"id": "gate", "protocol": "gate", "outcome": outcome, "findings": [], "cause": cause}]


def resumption(results: Results) -> str:
    """How much of a resumed run is old. Empty for any other run."""
    if "resumed" not in results:
        return ""
    kept, started = results["resumed"]["tests"], results["resumed"]["started"]
    return f"{kept:,} of the {plural(len(results['tests']), 'result')} came from an earlier attempt, begun at {started}"


def run_facts(results: Results) -> dict[str, str]:
    facts = {"device": device_name(results), "verdict": results["verdict"], "conformance": results["conformance"]}
    return facts | {"attached": attached_in_words(results)} | ({"resumed": old} if (old := resumption(results)) else {})
