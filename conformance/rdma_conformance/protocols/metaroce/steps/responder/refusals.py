"""Drops and NAKs (section 5.5). These steps are about the packets of the latest `send`."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rdma_conformance.protocols.common.checks import Span, looked_at, needed
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.common.steps.verbs import expect_state
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.counters import expect_counter
from rdma_conformance.protocols.metaroce.steps.responder.acks import expect_no_false_ack
from rdma_conformance.protocols.metaroce.steps.responder.not_ready import expect_brnr
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

Status = Literal["brnr", "hrnr", "flow_id_unsupported", "invalid_request", "address_invalid", "operational_error"]

_NAK_COUNTERS = {
    "flow_id_unsupported": "naks_sent_flow_id",
    "invalid_request": "naks_sent_invalid_request",
    "address_invalid": "naks_sent_address_invalid",
    "operational_error": "naks_sent_operational_error",
}


@core_step
def expect_untouched(script: Script) -> None:
    """They must not have caused a completion or a response either."""
    script.pause()
    for packet in looked_at(script.latest, "sent packet"):
        packet.expect_unplaced()
        if (message := packet.message).all_sent:
            continue
        if message.status == "success":
            raise Broken(f"{message} completed", allowed="no completion", actual=message.status)
        for response in script.replies("read_response") + script.replies("atomic_ack"):
            if (response["meth.tag"], response["meth.msn"]) == (message.tag, message.msn):
                raise Broken(f"{message} was answered", response, allowed="no response", actual=response.opcode)


@step
def expect_no_effect(script: Script) -> None:
    """As `expect_untouched`, and no ack shows the packets as received."""
    expect_untouched(script)
    for packet in script.latest:
        script.flow_of(packet).optional.discard(packet.fsn or 0)
    expect_no_false_ack(script)


@public_step
def expect_dropped(script: Script, silently: bool = False) -> None:
    """Check that the packets that were sent last have no effect on memory, completions or acks, and cause no NAK.

    With `silently`, the device may not reply at all.
    """
    script.outlast_hrnrs()
    expect_no_effect(script)
    if replies := script.replies() if silently else script.refusals():
        message = "a packet that had to be dropped drew a reply"
        raise Broken(message, replies[0], field="saeth.status", allowed="no reply")


@core_step
def expect_nak(
    script: Script,
    statuses: Sequence[Status],
    backoff: int | None = None,
    names_packet: bool = True,
    interpretation: str | None = None,
    unless_accepted: bool | dict[str, str] = False,
) -> None:
    """The step checks the first reply that is not a plain ack. With `backoff`, an RNR must ask for that backoff code.

    An error NAK must name one of the packets that the device had to refuse, unless `names_packet` is false. If the
    statuses are the readings of an ambiguous passage, name its `interpretation`. Only those that the profile allows are
    then accepted.

    Use `unless_accepted` when you test a limit. A device that accepts the packets then merely has more room than its
    profile declares, and the test is unsupported. With `unless_accepted: {interpretation: reading}`, that applies only
    if the profile allows the reading.
    """
    bench = script.bench
    script.require_examined()
    if interpretation:
        statuses = [name for name in statuses if bench.accepts(interpretation, name.replace("_", "-"))]
    if isinstance(unless_accepted, dict):
        unless_accepted = all(bench.accepts(*reading) for reading in unless_accepted.items())

    def answers() -> list[Packet]:
        """An HRNR that is not what was asked about may mean only that the hardware was busy."""
        return [nak for nak in script.refusals() if "hrnr" in statuses or not constants.is_hrnr(nak)]

    if not (unless_accepted and (script.wait(answers) or script.all_acknowledged())):
        script.wait(answers, firmware=True)
    if not script.refusals():
        if unless_accepted and script.all_acknowledged():
            raise Unsupported("the device takes more than its profile declares, so its limit was not reached")
        ack = next(reversed(script.replies()), None)
        came = "a positive ack" if ack else "no reply"
        raise Broken("no NAK came", ack, field="saeth.status", allowed=one_of(statuses), actual=came)
    script.pause()
    nak = (answers() or script.refusals())[0]
    if (status := bench.codec.code_name("ack_status", nak["saeth.status"])) not in statuses:
        raise Broken("the NAK has the wrong status", nak, field="saeth.status", allowed=one_of(statuses), actual=status)
    if backoff is not None and (asked := nak["saeth.status"] & constants.BACKOFF_FIELD) != backoff:
        raise Broken("the RNR asks for the wrong backoff", nak, field="saeth.status", allowed=backoff, actual=asked)
    # An HRNR may be made without the QP's state and says little (section 8.5.6), so the rules alone judge it.
    if names_packet and status not in ("brnr", "hrnr"):
        script.deliveries.judge_nak(nak, script.not_accepted() or script.latest)


@step
def await_nak(script: Script) -> None:
    """Wait for an error NAK, which firmware may send. It judges nothing."""
    script.wait(lambda: _error_naks(script), firmware=True)


@step
def expect_one_reason(script: Script) -> None:
    """The NAKs for the packets all have the same status."""
    script.wait(script.naks, firmware=True)
    script.bench.settle(DATA_PATH_NS)
    naks = needed(script.naks(), "no NAK came")
    for nak in naks:
        if nak["saeth.status"] != (first := naks[0]["saeth.status"]):
            raise Broken("one packet is refused for two reasons", nak, field="saeth.status", allowed=first)


@step
def expect_taken_or_left(
    script: Script, interpretation: str | None = None, refused: dict[str, Literal["none", "last", "all"]] | None = None
) -> None:
    """Each packet that was sent with `may_accept` is acknowledged and placed, or neither. From here on that holds.

    For each reading of an `interpretation`, `refused` says which packets are left. A BRNR then has to mark those.
    """
    if interpretation:
        script.outlast_hrnrs()
    script.wait_and_pause(script.replies)
    for packet in script.not_accepted():
        flow = script.flow_of(packet)
        flow.optional.discard(packet.fsn or 0)
        ack = flow.latest_ack()
        is_highest = ack and ack["saeth.max_fsn"] == packet.wire_fsn and packet.fsn not in flow.refused
        if packet.acknowledged or is_highest:
            script.accept(packet)
            packet.expect_placed()
        else:
            packet.expect_unplaced()
    if interpretation and refused:
        posns, left = [packet.posn for packet in script.latest], [packet.posn for packet in script.not_accepted()]
        named = {"none": [], "last": posns[-1:], "all": posns}
        readings = {name: named[which] for name, which in refused.items() if script.bench.accepts(interpretation, name)}
        if left not in readings.values():
            raise Broken("the device refused the wrong POSNs", allowed=one_of(map(str, readings.values())), actual=left)
        script.bench.ledger.observed(interpretation, next(name for name in readings if readings[name] == left))
        if left:
            expect_brnr(script)


@step
def expect_empty_write_refused(script: Script) -> None:
    """An empty write is not taken, and is then treated as a reading of `zero-byte-write-nak` allows."""
    expect_no_effect(script)
    if not script.wait(script.naks) and script.bench.accepts("zero-byte-write-nak", "optional"):
        script.bench.ledger.observed("zero-byte-write-nak", "optional")
        return
    expect_nak(script, ["invalid_request"])
    expect_state(script.bench, "error")


@step
def expect_naks_counted(script: Script) -> None:
    """For each kind of error NAK, the device's counter equals the number that it has sent."""
    await_nak(script)
    script.bench.settle(DATA_PATH_NS)
    naks = looked_at(_error_naks(script), "error NAK")
    sent = Counter(script.bench.codec.code_name("ack_status", nak["saeth.status"]) for nak in naks)
    for status, counter in _NAK_COUNTERS.items():
        expect_counter(script.bench, counter, sent[status])


@step
def expect_fewer_naks_than_packets(script: Script) -> None:
    """Some of the packets draw no NAK."""
    script.bench.settle(DATA_PATH_NS)
    Span(0, len(script.latest) - 1).expect(len(script.naks()), "every packet drew a NAK")


def _error_naks(script: Script) -> list[Packet]:
    return [nak for nak in script.naks() if not constants.is_hrnr(nak)]
