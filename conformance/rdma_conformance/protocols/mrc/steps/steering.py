"""Giving a requester work, and steering the responder that the suite plays."""

from typing import Literal

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.feedback import Anchor, When
from rdma_conformance.protocols.mrc.network import Form
from rdma_conformance.protocols.mrc.peers import MAIN_QP, responder_of
from rdma_conformance.protocols.mrc.postings import Posting
from rdma_conformance.protocols.mrc.responder import Fate, ReactiveResponder, Transmission
from rdma_conformance.protocols.mrc.steps.replies import Reason, Syndrome
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import step

FOR_EVER = 1000


@step
def post(bench: Bench, writes: list[Posting], every_ns: int = 0, qp: str = MAIN_QP) -> None:
    """Post work requests, all at once or one `every_ns`. Their packets take the next numbers."""
    postings = responder_of(bench, qp).postings
    if not every_ns:
        postings.post(writes)
        return
    for write in writes:
        for _ in range(write.get("count", 1)):
            postings.post([{**write, "count": 1}])
            bench.run_for(every_ns)


@step
def expect_not_sent(bench: Bench, write: Posting, qp: str = MAIN_QP) -> None:
    """This work request is refused, or never succeeds; either way nothing of it is sent."""
    responder = responder_of(bench, qp)
    before, done = len(responder.log), len(responder.postings.completions)
    responder.postings.post([write])
    try:
        bench.call_many()
    except (Refused, Unsupported):
        responder.postings.withdraw()
        return
    bench.settle(4 * responder.policy.rtt + 2 * bench.reaction_ns)
    if len(responder.log) > before:
        raise Broken("a packet was sent for it", responder.log[before].packet, allowed="nothing")
    if any(completion["status"] == "success" for completion in responder.postings.completions[done:]):
        raise Broken("it completed with success", allowed="an error")


@step
def peer(
    bench: Bench,
    rtt: int | None = None,
    holding: bool | None = None,
    sacks: When | None = None,
    sack_every: int | None = None,
    acks: When | None = None,
    probes: bool | None = None,
    anchor: Anchor | None = None,
    copies: int | None = None,
    mpr: int | None = None,
    penalty: int | None = None,
    restore: bool | None = None,
    unstamped_field: int | None = None,
    other_plane: bool | None = None,
    form: Form | None = None,
    fields: dict[str, int] | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Change how the suite's responder behaves. At first it SACKs every packet and ACKs every message after 4 us.

    While `holding`, packets stay in the network. `sacks` and `acks` go `always`, only when `asked`, or `never`;
    `sack_every` coalesces, and `anchor` places the bitmap. `unstamped_field` is the timestamp for a packet that had
    none. Each reply is sent in `copies`, perhaps on the `other_plane` or in another `form`, and `fields` replaces
    fields of SACKs and NACKs.
    """
    given = {name: value for name, value in locals().items() if value is not None and name not in ("bench", "qp")}
    responder = responder_of(bench, qp)
    vars(responder.policy).update(given)
    if holding is False:
        responder.release()


@step
def lose(bench: Bench, packets: list[int], times: int = 1, qp: str = MAIN_QP) -> None:
    """The next transmissions of these packets are lost; -1 `times` is until `heal`."""
    _doom(bench, qp, packets, Fate(lost=True), times)


@step
def refuse(
    bench: Bench, packets: list[int], reason: Reason | int, times: int = 1, late_percent: int = 0, qp: str = MAIN_QP
) -> None:
    """The next transmissions of these packets are NACKed, late by a share of the ACK timeout."""
    delay = responder_of(bench, qp).connection.timeout_ns * late_percent // 100
    _doom(bench, qp, packets, Fate(nack=_code(bench, reason), delay=delay), times)


@step
def delay(bench: Bench, packets: list[int], ns: int, qp: str = MAIN_QP) -> None:
    """The next transmission of these packets arrives late, so that others overtake it."""
    _doom(bench, qp, packets, Fate(delay=ns), 1)


@step
def heal(bench: Bench, qp: str = MAIN_QP) -> None:
    """No more packets are lost, and the last transmission of each missing one arrives after all."""
    responder = responder_of(bench, qp)
    responder.fates.clear()
    missing = [
        copies[-1] for n, copies in sorted(responder.copies.items()) if copies and n not in responder.feedback.received
    ]
    responder.held = missing
    responder.policy.holding = False
    responder.release()


@step
def send_sack(
    bench: Bench,
    through: int = -1,
    packets: list[int] | None = None,
    marked: bool = False,
    originals: bool = False,
    qp: str = MAIN_QP,
    bad_path: bool = False,
) -> int:
    """Let all packets `through` a number, and further `packets`, arrive, and report them in a single SACK.

    It is their last transmissions that arrive, or their `originals`. Returns the path of the last of them, which the
    SACK reports as `marked` or as a `bad_path`.
    """
    responder = responder_of(bench, qp)
    arriving = [responder.last_copy(number) for number in (*range(through + 1), *(packets or ()))]
    if originals:
        arriving = [responder.copies[sent.number][0] for sent in arriving]
    if not arriving:
        raise NotJudged("a SACK needs a packet to report")
    _await_round_trip(bench, responder, arriving[-1])
    for sent in arriving:
        responder.take(sent)
    responder.send_sack(arriving[-1], terms.ALWAYS_SKIP if bad_path else terms.SKIP if marked else terms.NO_MARK)
    bench.settle()
    return arriving[-1].path


@step
def send_nack(bench: Bench, packet: int, reason: Reason, qp: str = MAIN_QP) -> None:
    """NACK a packet's last transmission, as soon as that is a round trip old."""
    responder = responder_of(bench, qp)
    sent = responder.last_copy(packet)
    _await_round_trip(bench, responder, sent)
    responder.send_nack(sent, _code(bench, reason))
    bench.settle()


@step
def send_ack(bench: Bench, packet: int, nak: Syndrome | None = None, qp: str = MAIN_QP) -> None:
    """Send a Transport ACK of a packet, or a NAK."""
    responder = responder_of(bench, qp)
    responder.last_copy(packet)
    responder.reply("ack", responder.feedback.ack(packet, bench.codec.code("syndrome", nak or "ack")))
    bench.settle()


@step
def forge(
    bench: Bench,
    kind: Literal["ack", "nak", "sack", "sack_bitmap", "sack_trigger", "probe_answer", "nack", "fatal_nack"],
    packet: int,
    more_bytes: int = 0,
    bad_crc: bool = False,
    fields: dict[str, int] | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Send a reply about `packet` that the suite's responder does not stand by, and whose state it leaves alone.

    A `sack` has it as its cumulative PSN, with `more_bytes` received; a `probe_answer` has its offset as the id.
    """
    responder = responder_of(bench, qp)
    newest = responder.last_copy(responder.highest)
    _await_round_trip(bench, responder, newest)
    feedback, trigger = responder.feedback, newest.packet
    psn, ahead = feedback.psn(packet), packet - feedback.received.cumulative
    if kind in ("ack", "nak"):
        opcode, reply = "ack", feedback.ack(packet, terms.ACK if kind == "ack" else terms.ACCESS_ERROR)
    elif kind in ("nack", "fatal_nack"):
        reason = terms.UNEXPECTED_EVENT if kind == "fatal_nack" else _code(bench, "no_resource")
        opcode, reply = "nack", feedback.nack(trigger, packet, reason)
    else:
        opcode, reply = "sack", feedback.sack(trigger, feedback.received.cumulative)
        reply["cc_state.rcvd_bytes"] = terms.byte_count(feedback.bytes + more_bytes) & terms.PSN_MASK
        counted = {"cc_state.ooo_count": reply["cc_state.ooo_count"] + 1}
        reply |= {
            "sack": {"bth.psn": psn, "seth.cack_psn": psn, "seth.sack_bitmap": 0, "cc_state.ooo_count": 0},
            "sack_bitmap": {"seth.sack_offset": ahead, "seth.sack_bitmap": feedback.in_bit_order(1), **counted},
            "sack_trigger": {"seth.ack_psn_offset": ahead, **counted},
            "probe_answer": {"seth.ack_psn_offset": ahead, "seth.pr": 1, "bth.psn": psn},
        }[kind]
    responder.reply(opcode, reply | (fields or {}), bad_crc=bad_crc)
    bench.settle()


def _doom(bench: Bench, qp: str, packets: list[int], fate: Fate, times: int) -> None:
    for number in packets:
        responder_of(bench, qp).fates[number].extend([fate] * (FOR_EVER if times < 0 else times))


def _code(bench: Bench, reason: str | int) -> int:
    return reason if isinstance(reason, int) else bench.codec.code("nack_reason", reason)


def _await_round_trip(bench: Bench, responder: ReactiveResponder, sent: Transmission) -> None:
    """A reply that came sooner than the path allows would give the device a false base round-trip time."""
    if (due := sent.packet.time + responder.policy.rtt) > bench.now:
        bench.run_until(due)
