"""Drops and NAKs (section 5.5). These steps are about the packets of the latest `send`."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.steps.verbs import expect_state
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.backoff import DATA_PATH_NS, is_hrnr
from rdma_conformance.protocols.metaroce.peer.messages import Message, wire_fsn
from rdma_conformance.protocols.metaroce.peer.script import Script, Sent
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.steps.counters import expect_counter
from rdma_conformance.protocols.metaroce.steps.responder.acks import expect_no_false_ack
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

Status = Literal["brnr", "hrnr", "flow_id_unsupported", "invalid_request", "address_invalid", "operational_error"]

_NAK_COUNTERS = {
    "flow_id_unsupported": "naks_sent_flow_id",
    "invalid_request": "naks_sent_invalid_request",
    "address_invalid": "naks_sent_address_invalid",
    "operational_error": "naks_sent_operational_error",
}
_NAMES_PACKET = "8.5.3/nak-names-packet"
_NAMES_MESSAGE = "8.5.5/nak-cdmsn-names-message"


@core_step
def expect_untouched(bench: Bench) -> None:
    """They draw no completion or response either."""
    script = bench.state(Script)
    script.pause()
    for message, packet in looked_at(script.latest, "sent packet"):
        _expect_unplaced(message, packet)
        if message.all_sent:
            continue
        if message.completion and message.completion["status"] == "success":
            raise Broken(f"{message} completed")
        for response in script.replies("read_response") + script.replies("atomic_ack"):
            if (response["meth.tag"], response["meth.msn"]) == (message.tag, message.msn):
                raise Broken(f"{message} was answered", response)


@step
def expect_no_effect(bench: Bench) -> None:
    """As `expect_untouched`, and no ack shows the packets as received."""
    expect_untouched(bench)
    script = bench.state(Script)
    for message, packet in script.latest:
        script.flow(message.connection, packet.flow).optional.discard(packet.fsn or 0)
    expect_no_false_ack(bench)


@public_step
def expect_dropped(bench: Bench, silently: bool = False) -> None:
    """As `expect_no_effect`, and they draw no NAK of any kind; `silently`, no reply at all."""
    script = bench.state(Script)
    script.outlast_hrnrs()
    expect_no_effect(bench)
    for ack in script.replies():
        if silently or ack["saeth.status"] > constants.SACK:
            raise Broken("a packet that had to be dropped drew a reply", ack, field="saeth.status", allowed="no reply")


@core_step
def expect_nak(
    bench: Bench,
    statuses: Sequence[Status],
    backoff: int | None = None,
    names_packet: bool = True,
    interpretation: str | None = None,
    unless_accepted: bool = False,
) -> None:
    """It is the first reply that is no plain ack. An RNR may have to ask for this `backoff`.

    Unless `names_packet` is false, an error NAK has to name one of the packets that were not to be accepted.
    The statuses may be the readings of an `interpretation`, which the profile can narrow. With `unless_accepted`, a
    device that takes the packets has more room than its profile declares, and is not blamed.
    """
    script = bench.state(Script)
    script.require_examined()
    if interpretation:
        statuses = [name for name in statuses if bench.accepts(interpretation, name.replace("_", "-"))]
    allowed = " or ".join(statuses)

    def refusals() -> list[Packet]:
        return [ack for ack in script.replies() if ack["saeth.status"] > constants.SACK]

    def refused() -> bool:
        """An HRNR that is not what was asked about may mean only that the hardware was busy."""
        return any("hrnr" in statuses or not is_hrnr(nak) for nak in refusals())

    def taken() -> bool:
        return all(message.acknowledged(packet) for message, packet in script.latest)

    if not (unless_accepted and (script.wait(refused) or taken())):
        script.wait(refused, firmware=True)
    if not refusals():
        if unless_accepted and taken():
            raise Unsupported("the device takes more than its profile declares, so its limit was not reached")
        replies = script.replies()
        came = "a positive ack" if replies else "no reply"
        raise Broken("no NAK came", replies[-1] if replies else None, allowed=allowed, actual=came)
    script.pause()
    nak = next((nak for nak in refusals() if "hrnr" in statuses or not is_hrnr(nak)), refusals()[0])
    status = bench.codec.code_name("ack_status", nak["saeth.status"])
    if status not in statuses:
        raise Broken("the NAK has the wrong status", nak, field="saeth.status", allowed=allowed, actual=status)
    if backoff is not None and (asked := nak["saeth.status"] & constants.BACKOFF_FIELD) != backoff:
        raise Broken("the RNR asks for the wrong backoff", nak, field="saeth.status", allowed=backoff, actual=asked)
    # An HRNR may be made without the QP's state and says little (section 8.5.6), so the rules alone judge it.
    if names_packet and status not in ("brnr", "hrnr"):
        _check_names(bench, nak, script.not_accepted() or script.latest)


@step
def await_nak(bench: Bench) -> None:
    """Wait for an error NAK, which firmware may send. It judges nothing."""
    script = bench.state(Script)
    script.wait(lambda: _error_naks(script), firmware=True)


@step
def expect_flow_refused(bench: Bench) -> None:
    """A flow ID NAK comes, unless the device takes the flow on and the reading of `flow-id-unsupported` lets it."""
    expect_nak(bench, ["flow_id_unsupported"], unless_accepted=bench.accepts("flow-id-unsupported", "allocate"))


@step
def expect_one_reason(bench: Bench) -> None:
    """The NAKs for the packets all have the same status."""
    script = bench.state(Script)
    script.wait(script.naks, firmware=True)
    bench.settle(DATA_PATH_NS)
    naks = script.naks()
    if not naks:
        raise NotJudged("no NAK came")
    for nak in naks:
        if nak["saeth.status"] != naks[0]["saeth.status"]:
            problem = "one packet is refused for two reasons"
            raise Broken(problem, nak, field="saeth.status", allowed=naks[0]["saeth.status"])


@step
def expect_taken_or_left(bench: Bench) -> None:
    """Each packet that was sent with `may_accept` is acknowledged and placed, or neither. From here on that holds."""
    script = bench.state(Script)
    script.wait(script.replies)
    script.pause()
    for message, packet in script.not_accepted():
        flow = script.flow(message.connection, packet.flow)
        flow.optional.discard(packet.fsn or 0)
        ack = flow.latest_ack()
        is_highest = ack and ack["saeth.max_fsn"] == wire_fsn(packet) and packet.fsn not in flow.refused
        if message.acknowledged(packet) or is_highest:
            script.accept(message, packet)
            if message.region:
                message.region.expect(*message.part(packet))
        else:
            _expect_unplaced(message, packet)


@step
def expect_empty_write_refused(bench: Bench) -> None:
    """An empty write is not taken, and is then treated as a reading of `zero-byte-write-nak` allows."""
    expect_no_effect(bench)
    script = bench.state(Script)
    if not script.wait(script.naks) and bench.accepts("zero-byte-write-nak", "optional"):
        bench.ledger.observed("zero-byte-write-nak", "optional")
        return
    expect_nak(bench, ["invalid_request"])
    expect_state(bench, "error")


@step
def expect_naks_counted(bench: Bench) -> None:
    """For each kind of error NAK, the device's counter equals the number that it has sent."""
    script = bench.state(Script)
    await_nak(bench)
    bench.settle(DATA_PATH_NS)
    naks = looked_at(_error_naks(script), "error NAK")
    sent = Counter(bench.codec.code_name("ack_status", nak["saeth.status"]) for nak in naks)
    for status, counter in _NAK_COUNTERS.items():
        expect_counter(bench, counter, sent[status])


@step
def expect_fewer_naks_than_packets(bench: Bench) -> None:
    """Some of the packets draw no NAK."""
    script = bench.state(Script)
    bench.settle(DATA_PATH_NS)
    if len(script.naks()) >= len(script.latest):
        raise Broken("every packet drew a NAK", allowed=f"fewer than {len(script.latest)}", actual=len(script.naks()))


def _error_naks(script: Script) -> list[Packet]:
    return [nak for nak in script.naks() if not is_hrnr(nak)]


def _expect_unplaced(message: Message, packet: Outgoing) -> None:
    if message.region is None or message.may_be_placed_early:
        return
    offset, data = message.part(packet)
    before = message.region.initial(offset, len(data))
    if data and (actual := message.region.read(offset, len(data))) != before:
        raise Broken(f"memory was changed by {message.describe(packet)}", allowed=before[:8], actual=actual[:8])


def _check_names(bench: Bench, nak: Packet, candidates: list[Sent]) -> None:
    named = nak["base.flow_id"], nak["saeth.tag"], nak["saeth.cumulative_fsn"], nak["saeth.max_fsn"]
    first, its_packet = candidates[0]
    if named in [(packet.flow, message.tag, wire_fsn(packet), wire_fsn(packet)) for message, packet in candidates]:
        bench.ledger.held(_NAMES_PACKET)
    else:
        bench.ledger.broke(_NAMES_PACKET, f"the NAK does not name {first.describe(its_packet)}", nak)
    if any(nak["saeth.cdmsn"] == message.msn for message, _ in candidates):
        bench.ledger.held(_NAMES_MESSAGE)
    else:
        problem = f"the NAK does not name {first}"
        bench.ledger.broke(_NAMES_MESSAGE, problem, nak, field="saeth.cdmsn", allowed=first.msn)
