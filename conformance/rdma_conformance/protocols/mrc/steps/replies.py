"""What a responder has to answer. The rules judge what each reply says; these steps, that it comes."""

from functools import partial
from typing import Literal

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.network import PATIENCE_NS, Network
from rdma_conformance.protocols.mrc.peers import MAIN_QP, requester_of
from rdma_conformance.protocols.mrc.requester import ScriptedRequester
from rdma_conformance.protocols.mrc.rules.context import other_reading
from rdma_conformance.protocols.mrc.steps.sending import send
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, Unobserved
from rdma_conformance.runner.steps import step
from rdma_conformance.wire.packet import Packet

Syndrome = Literal["invalid_request", "remote_access_error", "remote_operational_error"]
Reason = Literal[
    "trimmed", "trimmed_lasthop", "no_bitmap", "no_pkt_buffer", "no_resource", "psn_oor_window", "unexp_event"
]


@step
def expect_ack(bench: Bench, through: int | None = None, qp: str = MAIN_QP) -> None:
    """A Transport ACK covers this packet, or else the highest that was sent."""
    requester = requester_of(bench, qp)
    highest = max(number for number, planned in requester.plan.packets.items() if planned.sent)
    requester.await_ack(highest if through is None else through)


@step
def expect_sack(
    bench: Bench,
    has: list[int] | None = None,
    cumulative: int | None = None,
    fields: dict[str, int] | None = None,
    anytime: bool = False,
    qp: str = MAIN_QP,
) -> dict[str, int]:
    """A SACK follows the last packet sent, or comes `anytime` since the first, with these `fields`.

    It reports the packets in `has` and at least the `cumulative` one. Returns its `mpr` and `port`.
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
        what = (
            "a SACK" + (f" with packets {has}" if has else "") + (f" up to packet {cumulative}" if cumulative else "")
        )
        raise Broken(f"{what} was awaited and never came", allowed=what, actual=requester.summary())
    for field, value in (fields or {}).items():
        if sack[field] != value:
            raise Broken(f"a SACK has the wrong {field}", sack, field=field, allowed=value)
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
        if port is not None and left_by != port:
            raise Broken("a SACK left by a port that is down", allowed=port, actual=left_by)
        bench.settle()


@step
def expect_bitmap_in_use(bench: Bench, qp: str = MAIN_QP) -> None:
    """Any anchor is legal, but one at least of the SACKs for the last packets has a bitmap that shows one of them."""
    requester = requester_of(bench, qp)
    if not requester.wait_for(lambda packet: packet.opcode == "sack" and requester.bitmap(packet)):
        allowed = "a bitmap that covers a packet which has arrived"
        raise Broken("no SACK shows a packet in its bitmap", allowed=allowed, actual=requester.summary())


@step
def expect_nack(
    bench: Bench, packets: list[int], reasons: list[Reason] | None = None, promptly: bool = False, qp: str = MAIN_QP
) -> None:
    """Each of these packets draws a NACK, with one of the `reasons`; `promptly` is within the reaction time."""
    requester = requester_of(bench, qp)
    for number in packets:
        psn = requester.plan.packets[number].fields["bth.psn"]
        nack = requester.wait_for(partial(_refuses, psn))
        if nack is None:
            raise Broken(
                f"no NACK came for packet {number}", allowed=f"a NACK of PSN {psn}", actual=requester.summary()
            )
        reason = bench.codec.code_name("nack_reason", nack["neth.nack_reason"])
        if reasons and reason not in reasons:
            raise Broken("a NACK has the wrong reason", nack, allowed=" or ".join(reasons), actual=reason)
        if promptly:
            expect_prompt(bench, nack, requester.arrival)


@step
def expect_nak(bench: Bench, syndrome: Syndrome, packet: int | None = None, qp: str = MAIN_QP) -> None:
    """A Transport NAK with this syndrome has come, or does so soon. With a `packet`, it names that one's message."""
    requester = requester_of(bench, qp)

    def is_nak(reply: Packet) -> bool:
        ours = reply.opcode == "ack" and not reply.problem and reply["bth.dqp"] == requester.connection.peer_qpn
        return ours and reply["aeth.syndrome"] >> 5 != 0

    nak = next(filter(is_nak, bench.received), None) or requester.wait_for(is_nak, FIRMWARE_NS)
    if nak is None:
        raise Broken("a Transport NAK was awaited and never came", allowed=syndrome, actual=requester.summary())
    if nak["aeth.syndrome"] != (code := bench.codec.code("syndrome", syndrome)):
        raise Broken("a NAK has the wrong syndrome", nak, field="aeth.syndrome", allowed=f"{code:#x} ({syndrome})")
    if packet is not None:
        _judge_nak_psn(bench, requester, nak, packet)


@step
def expect_silence(bench: Bench, but: Literal["window_nack", "nak", "sack"] | None = None, qp: str = MAIN_QP) -> None:
    """The last packets draw no reply, `but` perhaps a NACK for the window, a NAK or NACK, or a SACK and ACK.

    A trim NACK is no reply in this sense, where they are on.
    """
    requester = requester_of(bench, qp)

    def forbidden(packet: Packet) -> bool:
        if but == "window_nack" and packet.fields.get("neth.nack_reason") == terms.PSN_OUTSIDE_WINDOW:
            return not bench.accepts("beyond-window", "nack")
        if packet.fields.get("neth.nack_reason") in terms.TRIMS and requester.connection.settings["trim_nack"]:
            return False  # The rules see that the packet was a trimmed one.
        if but == "nak" and packet.opcode == "nack":
            return False
        if but in ("nak", "sack") and packet.opcode == "ack":
            return bool(packet["aeth.syndrome"] == terms.ACK) == (but == "nak")
        return packet.time >= requester.arrival and packet.opcode != but

    if reply := requester.wait_for(forbidden, bench.reaction_ns):
        raise Broken(f"a {reply.opcode} came", reply, allowed="no reply", actual=bench.codec.describe(reply))


@step
def expect_placed(bench: Bench, packets: list[int] | None = None, qp: str = MAIN_QP) -> None:
    """The payload of these packets, or else of all that were sent, is in memory."""
    requester = requester_of(bench, qp)
    planned = requester.plan.packets
    bench.settle()
    chosen = [planned[number] for number in packets] if packets else [each for each in planned.values() if each.sent]
    if not any(each.lands for each in chosen):
        raise Unobserved("no packet was sent that has to be placed")
    requester.expect_placed(chosen)


@step
def expect_untouched(bench: Bench, packets: list[int], qp: str = MAIN_QP) -> None:
    """The memory that these packets are aimed at holds what the host last put there."""
    bench.settle()
    for number in packets:
        planned = requester_of(bench, qp).plan.packets[number]
        offset, length = planned.offset, len(planned.data)
        planned.region.expect(offset, planned.region.initial(offset, length))


@step
def expect_receives(bench: Bench, count: int, flushed: int = 0, qp: str = MAIN_QP) -> None:
    """Exactly `count` receives have succeeded so far, and `flushed` have failed. The rules judge what they report."""

    def tally() -> tuple[int, int]:
        statuses = [done["status"] for done in bench.completions if done["qp"] == qp and done["queue"] == "recv"]
        return statuses.count("success"), len(statuses) - statuses.count("success")

    bench.settle(FIRMWARE_NS if flushed else PATIENCE_NS, lambda: sum(tally()) >= count + flushed)
    bench.settle(bench.state(Network).settings["reply_delay_ns"])
    if (found := tally()) != (count, flushed):
        allowed, actual = (f"{good} succeeded, {bad} failed" for good, bad in ((count, flushed), found))
        raise Broken("the wrong number of receives has completed", allowed=allowed, actual=actual)


def expect_prompt(bench: Bench, reply: Packet, arrival: int) -> None:
    """A few replies may be queued on the port ahead of this one."""
    allowed = bench.reaction_ns + 8 * bench.wire_ns(len(reply.raw))
    if (took := reply.time - arrival) > allowed:
        raise Broken(f"a {reply.opcode} came late", reply, allowed=f"{allowed} ns", actual=f"{took} ns")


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
