"""What a responder has to answer. The rules judge what each reply says; these steps, that it comes."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from rdma_conformance.protocols.common.checks import expect_equal, expect_fields, looked_at
from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.common.steps.verbs import expect_receives
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.peer import requester_of
from rdma_conformance.protocols.mrc.peer.requester import ScriptedRequester
from rdma_conformance.protocols.mrc.steps.sending import send
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire.packet import Packet

Syndrome = Literal["invalid_request", "remote_access_error", "remote_operational_error"]
Reason = Literal[
    "trimmed", "trimmed_lasthop", "no_bitmap", "no_pkt_buffer", "no_resource", "psn_oor_window", "unexp_event"
]


@core_step
def expect_ack(bench: Bench, through: int | None = None, qp: str | None = None) -> None:
    """A Transport ACK must cover the highest packet that was sent, or else the packet numbered `through`."""
    requester = requester_of(bench, qp)
    sent = looked_at([number for number, planned in requester.plan.packets.items() if planned.sent], "sent packet")
    requester.await_ack(max(sent) if through is None else through)


@core_step
def expect_delivered(bench: Bench, qp: str | None = None) -> None:
    """The step checks one QP, which by default is the one that the suite sent to last."""
    requester = requester_of(bench, qp)
    expect_ack(bench, qp=qp)
    expect_receives(bench, sum(planned.sent for planned in requester.plan.immediates), qp=requester.connection.name)
    expect_placed(bench, qp=qp)


@public_step
def expect_sack(
    bench: Bench,
    has: list[int] | None = None,
    cumulative: int | None = None,
    fields: dict[str, int] | None = None,
    anytime: bool = False,
    qp: str = MAIN_QP,
) -> dict[str, int]:
    """Check that a SACK with these `fields` follows the last packet that was sent. Returns its `mpr` and `port`.

    The SACK must report the packets listed under `has`, and its cumulative PSN must have reached the packet numbered
    `cumulative`. With `anytime`, it may have come at any time since the first packet of the last `send`.
    """
    requester = requester_of(bench, qp)
    wanted = [*(has or ()), *(() if cumulative is None else range(max(cumulative - 1, 0), cumulative + 1))]

    def fits(packet: Packet) -> bool:
        if packet.opcode != "sack" or packet["seth.pr"] or (packet.time < requester.arrival and not anytime):
            return False
        far_enough = cumulative is None or requester.number(packet["seth.cack_psn"]) >= cumulative
        return far_enough and all(requester.shows(packet, number) for number in wanted)

    sack = requester.wait_for(fits)
    if sack is None:
        what = f"a SACK with packets {has}" if has else "a SACK"
        what += f" up to packet {cumulative}" if cumulative else ""
        raise Broken(f"{what} was awaited and never came", allowed=what, actual=requester.summary())
    expect_fields(sack, fields or {})
    return {"mpr": sack["seth.mpr"], "port": sack.port}


@step
def expect_sack_each(bench: Bench, port: int | None = None, qp: str = MAIN_QP) -> None:
    """Send each packet not yet sent with the ack request bit, in a seeded order, and await a SACK that reports it.

    With a `port`, that is the only one that is up.
    """
    unsent = [number for number, planned in requester_of(bench, qp).plan.packets.items() if not planned.sent]
    for number in bench.rng.sample(unsent, len(unsent)):
        send(bench, [number], port=port, qp=qp)
        left_by = expect_sack(bench, [number], qp=qp)["port"]
        if port is not None:
            expect_equal(left_by, port, "a SACK left by a port that is down")
        bench.settle()


@step
def expect_bitmap_in_use(bench: Bench, qp: str = MAIN_QP) -> None:
    """Any anchor is legal, but one at least of the SACKs for the last packets has a bitmap that shows one of them."""
    requester = requester_of(bench, qp)
    if not requester.wait_for(lambda packet: packet.opcode == "sack" and requester.bitmap(packet)):
        allowed = "a bitmap that covers a packet which has arrived"
        raise Broken("no SACK shows a packet in its bitmap", allowed=allowed, actual=requester.summary())


@public_step
def expect_nack(
    bench: Bench, packets: list[int], reasons: list[Reason] | None = None, promptly: bool = False, qp: str = MAIN_QP
) -> None:
    """Check that the device answers each of these `packets` with a NACK that has one of the `reasons`.

    With `promptly`, it must do so within the reaction time.
    """
    requester = requester_of(bench, qp)
    for number in packets:
        psn = requester.plan.packets[number].fields["bth.psn"]
        nack = requester.wait_for(partial(_refuses, psn))
        if nack is None:
            allowed = f"a NACK of PSN {psn}"
            raise Broken(f"no NACK came for packet {number}", allowed=allowed, actual=requester.summary())
        reason = bench.codec.code_name("nack_reason", nack["neth.nack_reason"])
        if reasons and reason not in reasons:
            message = "a NACK has the wrong reason"
            raise Broken(message, nack, field="neth.nack_reason", allowed=one_of(reasons), actual=reason)
        if promptly:
            expect_prompt(bench, nack, requester.arrival)


@core_step
def expect_nak(bench: Bench, statuses: Sequence[Syndrome], packet: int | None = None, qp: str | None = None) -> None:
    """The statuses are the syndromes of a Transport NAK. With `packet`, the NAK must name that packet's message."""
    requester = requester_of(bench, qp)
    codes = {bench.codec.code("syndrome", name): name for name in statuses}
    allowed = " or ".join(f"{code:#x} ({name})" for code, name in codes.items())

    def is_nak(reply: Packet) -> bool:
        ours = reply.opcode == "ack" and not reply.problem and reply["bth.dqp"] == requester.connection.peer_qpn
        return ours and not ib.is_ack(reply["aeth.syndrome"])

    nak = next(filter(is_nak, bench.received), None) or requester.wait_for(is_nak, FIRMWARE_NS)
    if nak is None:
        raise Broken("a Transport NAK was awaited and never came", allowed=allowed, actual=requester.summary())
    if nak["aeth.syndrome"] not in codes:
        raise Broken("a NAK has the wrong syndrome", nak, field="aeth.syndrome", allowed=allowed)
    if packet is not None:
        _judge_nak_psn(bench, requester, nak, packet)


@public_step
def expect_silence(bench: Bench, but: Literal["window_nack", "nak", "sack"] | None = None, qp: str = MAIN_QP) -> None:
    """Check that the device does not reply to the packets that were sent last.

    `but` permits one kind of reply: `window_nack` a NACK for a PSN outside the window, `nak` a NAK or a NACK, and
    `sack` a SACK and an ACK. If trim NACKs are on, they are always permitted.
    """
    requester = requester_of(bench, qp)

    def forbidden(packet: Packet) -> bool:
        if but == "window_nack" and packet.fields.get("neth.nack_reason") == constants.PSN_OUTSIDE_WINDOW:
            return not bench.accepts("beyond-window", "nack")
        if packet.fields.get("neth.nack_reason") in constants.TRIMS and requester.connection.settings["trim_nack"]:
            return False  # The rules see that the packet was a trimmed one.
        if but == "nak" and packet.opcode == "nack":
            return False
        if but in ("nak", "sack") and packet.opcode == "ack":
            return bool(packet["aeth.syndrome"] == ib.ACK) == (but == "nak")
        return packet.time >= requester.arrival and packet.opcode != but

    if reply := requester.wait_for(forbidden, bench.reaction_ns):
        raise Broken(f"the {reply.opcode} came", reply, allowed="no reply", actual=bench.codec.describe(reply))


@core_step
def expect_placed(bench: Bench, packets: list[int] | None = None, qp: str | None = None) -> None:
    """With `packets`, only those are checked."""
    requester = requester_of(bench, qp)
    planned = requester.plan.packets
    bench.settle()
    chosen = [planned[number] for number in packets] if packets else [each for each in planned.values() if each.sent]
    requester.expect_placed(looked_at([each for each in chosen if each.lands], "sent packet that has to be placed"))


@core_step
def expect_untouched(bench: Bench, packets: list[int] | None = None, qp: str | None = None) -> None:
    """With `packets`, the step checks those instead of the ones that were sent last."""
    requester = requester_of(bench, qp)
    bench.settle()
    for planned in looked_at(list(map(requester.plan.packet, packets)) if packets else requester.latest, "packet"):
        offset, length = planned.offset, len(planned.data)
        planned.region.expect(offset, planned.region.initial(offset, length))


def expect_prompt(bench: Bench, reply: Packet, arrival: int) -> None:
    """A few replies may be queued on the port ahead of this one."""
    allowed = bench.reaction_ns + 8 * bench.transmission_ns(len(reply.raw))
    if (took := reply.time - arrival) > allowed:
        raise Broken(f"the {reply.opcode} came late", reply, allowed=f"{allowed} ns", actual=f"{took} ns")


def _judge_nak_psn(bench: Bench, requester: ScriptedRequester, nak: Packet, refused: int) -> None:
    """The cumulative PSN may lie on either side of the refused message. The rules see that it passes no gap."""
    packets, named = requester.plan.packets, requester.number(nak["bth.psn"])
    may_be_cumulative = -1 <= named <= max(packets)
    if named not in packets[refused].message and not (may_be_cumulative and bench.accepts("nak-psn", "cumulative")):
        text = f"a NAK names packet {named}, and the refused one is {refused}"
        text += other_reading("nak-psn") if may_be_cumulative else ""
        allowed = packets[refused].fields["bth.psn"]
        bench.ledger.broke("6.3.5/nak-names-request", text, nak, field="bth.psn", allowed=allowed)
    bench.ledger.held("6.3.5/nak-names-request")


def _refuses(psn: int, packet: Packet) -> bool:
    return packet.fields.get("neth.nack_psn") == psn
