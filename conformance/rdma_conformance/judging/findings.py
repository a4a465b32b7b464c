"""From a ledger to a test's entry in results.json."""

from dataclasses import asdict
from typing import Any, NotRequired, TypedDict, cast

from rdma_conformance.judging.ledger import Breach, Ledger
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.vectors import is_house
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.crc_slips import crc_slip
from rdma_conformance.wire.packet import Packet

Test = dict[str, Any]
"""An entry of `tests` in results.json."""


class Finding(TypedDict):
    """An entry of a test's `findings`. results.schema.json describes each member."""

    requirement: str
    section: str
    level: str
    message: str
    fails: bool
    statement: NotRequired[str]
    count: NotRequired[int]
    allowed: NotRequired[str]
    actual: NotRequired[str]
    field: NotRequired[str]
    frame: NotRequired[int]
    time: NotRequired[int]
    step: NotRequired[str]
    source: NotRequired[str]
    file: NotRequired[str]
    frames: NotRequired[list[Any]]
    endpoint: NotRequired[str]
    connection: NotRequired[str]
    filter: NotRequired[str]
    packet: NotRequired[str]
    resent: NotRequired[bool]
    slip: NotRequired[str]
    unreadable: NotRequired[bool]
    follows_from: NotRequired[str]
    waived: NotRequired[str]


def judged(ledger: Ledger, catalogue: Catalogue, strict: bool, codec: Codec | None = None) -> Test:
    """`outcome`, `findings`, `credits`, `undecided` and `readings`: all of a test that follows from its ledger."""
    findings = [_finding(breach, catalogue, strict) for breach in ledger.breaches.values()]
    for finding, name in zip(findings, ledger.breaches, strict=True):
        if "frame" in finding and (packets := ledger.packets.get(name)):
            _describe_packets(finding, packets, codec or catalogue.codec())
    findings.sort(key=lambda finding: not finding["fails"])
    credits = ledger.credits()
    outcome = "pass" if credits else "not_judged"
    if findings:
        outcome = "fail" if findings[0]["fails"] else "warn"
    doubts = {name: cause for name, cause in ledger.doubts.items() if name not in credits | ledger.breaches.keys()}
    return {
        "outcome": outcome,
        "findings": findings,
        "credits": sorted(catalogue.requirements[name].full_id for name in credits),
        "undecided": {catalogue.requirements[name].full_id: cause for name, cause in doubts.items()},
        "readings": [list(pair) for pair in sorted(ledger.readings_seen)],
    }


def breaks_a_must(test: Test) -> bool:
    return any(finding["level"] == "must" for finding in test["findings"])


def ended_in_error(test: Test) -> bool:
    """One that had already failed by then is a failure as well, and is marked `cut_short`."""
    return test["outcome"] == "error" or "cut_short" in test


def broke_a_promise(test: Test) -> bool:
    """The device declined what its profile promises. A known failure may excuse the clause that this broke."""
    return test.get("declined") == "promised" and test["outcome"] != "known"


def is_unjudged_house_test(test: Test) -> bool:
    """No claim of conformance would show that a user's own scenario stopped early, so the gate has to."""
    return is_house(test["id"]) and (test["outcome"] == "not_judged" or (test["outcome"] == "warn" and "cause" in test))


def needs_attention(test: Test) -> bool:
    return test["outcome"] not in ("pass", "unsupported") or "contradiction" in test or "declined" in test


def _finding(breach: Breach, catalogue: Catalogue, strict: bool) -> Finding:
    requirement = catalogue.requirements[breach.requirement]
    details = cast(Finding, {key: value for key, value in asdict(breach).items() if value is not None})
    return details | {
        "requirement": requirement.full_id,
        "section": requirement.section,
        "level": requirement.level,
        "statement": requirement.statement,
        "fails": requirement.level == "must" or (strict and requirement.level == "should"),
    }


def _describe_packets(finding: Finding, packets: list[Packet], codec: Codec) -> None:
    packet, resent = packets[0], codec.wire.traffic.get("resent", "")
    if packet.opcode:
        finding["packet"] = packet.opcode
    # A reply may reflect the bit, so only packets with data count.
    if all(other.fields.get(resent) for other in packets) and any(other.length for other in packets):
        finding["resent"] = True
    if finding.get("field") == codec.wire.crc_field and (right := codec.right_crc(packet)) is not None:
        finding["allowed"] = f"{right} ({right:#x})"
        if slip := crc_slip(codec, packet):
            finding["slip"] = slip
