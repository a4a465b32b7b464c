"""Giving a requester work, and steering the responder that the suite plays."""

from collections.abc import Sequence
from typing import Literal, TypedDict, Unpack

from rdma_conformance.protocols.common.checks import needed
from rdma_conformance.protocols.common.vocabulary import Times
from rdma_conformance.protocols.common.work import each_message
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.feedback import Anchor, When
from rdma_conformance.protocols.mrc.peer.node import Encapsulation
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder, Transmission, Treatment
from rdma_conformance.protocols.mrc.peer.work import WorkRequest
from rdma_conformance.protocols.mrc.steps.replies import Reason, Syndrome
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step

_FOR_EVER = 1000


@core_step
def post(
    responder: ReactiveResponder,
    batch: Sequence[WorkRequest] | None = None,
    every_ns: int = 0,
    **message: Unpack[WorkRequest],
) -> None:
    """`every_ns` posts the requests one at a time, that many nanoseconds apart.

    `address`, `rkey` and `immediate` replace the random operands. `align` is the buffer's offset in its local region.
    Two arguments make the buffer invalid: `overhang: 1` lets it reach one byte beyond the region, and `pd` puts the
    region into another protection domain.
    """
    requests = each_message(message, batch, responder.connection.settings["mtu"])
    if not every_ns:
        responder.work.post(requests)
        return
    for request in requests:
        responder.work.post([request])
        responder.bench.run_for(every_ns)


@step
def expect_not_sent(bench: Bench, responder: ReactiveResponder, write: WorkRequest) -> None:
    """This work request is refused, or never succeeds; either way nothing of it is sent."""
    before, done = len(responder.log), len(responder.work.completions)
    responder.work.post([write])
    try:
        bench.call_many()
    except (Refused, Unsupported):
        responder.work.withdraw()
        return
    bench.settle(4 * responder.policy.rtt + 2 * bench.reaction_ns)
    if len(responder.log) > before:
        raise Broken("a packet was sent for it", responder.log[before].packet, allowed="nothing")
    if any(completion["status"] == "success" for completion in responder.work.completions[done:]):
        raise Broken("it completed with success", allowed="an error")


class Habits(TypedDict, total=False):
    """The members of the responder's `Policy` that a scenario can set."""

    rtt: int | None
    holding: bool | None
    sacks: When | None
    sack_every: int | None
    acks: When | None
    probes: bool | None
    anchor: Anchor | None
    copies: int | None
    mpr: int | None
    penalty: int | None
    restore: bool | None
    unstamped_field: int | None
    other_plane: bool | None
    form: Encapsulation | None
    fields: dict[str, int] | None


@public_step
def peer(responder: ReactiveResponder, **habits: Unpack[Habits]) -> None:
    """Change how the suite's responder behaves.

    By default it sends a SACK for every packet and a Transport ACK for every message, after an `rtt` of 4 us. `sacks`
    and `acks` say when it sends each kind: `always`, only when `asked`, or `never`. `sack_every: 4` sends one SACK for
    four packets, and `probes: false` leaves probes unanswered. While `holding` is true, the device's packets stay in
    the network.

    `anchor` chooses where a SACK's bitmap starts. `mpr`, `penalty` and `restore` set those fields of a SACK.
    `unstamped_field` is the timestamp that it returns for a packet that had none. `fields` overrides any field of SACKs
    and NACKs.

    `copies: 2` sends each reply twice. `other_plane` sends replies on the other plane, and `form` in a different
    encapsulation.
    """
    vars(responder.policy).update((name, value) for name, value in habits.items() if value is not None)
    if habits.get("holding") is False:
        responder.release()


@core_step
def lose(responder: ReactiveResponder, packets: Sequence[int] | None = None, times: Times = 1) -> None:
    if packets is None:
        responder.losses_of_each = _count_of(times)
    _treat(responder, packets or (), Treatment(lost=True), times)


@core_step
def hold(responder: ReactiveResponder, packets: Sequence[int] | None = None) -> None:
    if packets is None:
        responder.policy.holding = True
    _treat(responder, packets or (), Treatment(held=True), "always")


@public_step
def refuse(
    responder: ReactiveResponder, packets: list[int], reason: Reason | int, times: Times = 1, late_percent: int = 0
) -> None:
    """Answer the next transmission of each of these `packets` with a NACK, or the next few with `times`.

    `late_percent: 50` delays each NACK by half of the ACK timeout.
    """
    delay = responder.connection.timeout_ns * late_percent // 100
    _treat(responder, packets, Treatment(nack=_code(responder.bench, reason), delay=delay), times)


@public_step
def delay(responder: ReactiveResponder, packets: list[int], ns: int) -> None:
    """Delay the next transmission of these `packets` by `ns`, so that others overtake it."""
    _treat(responder, packets, Treatment(delay=ns), 1)


@core_step
def heal(responder: ReactiveResponder) -> None:
    """The latest copy of each packet that was dropped also arrives."""
    responder.treatments.clear()
    responder.losses_of_each = 0
    received = responder.feedback.received
    responder.held = [copies[-1] for n, copies in sorted(responder.copies.items()) if copies and n not in received]
    responder.policy.holding = False
    responder.release()


@public_step
def send_sack(
    bench: Bench,
    responder: ReactiveResponder,
    through: int = -1,
    packets: list[int] | None = None,
    marked: bool = False,
    originals: bool = False,
    bad_path: bool = False,
) -> int:
    """Let packets of the device arrive, and report them in a single SACK. Returns the path that the last one took.

    They are all packets up to the number `through`, and any others listed under `packets`. The latest transmission of
    each arrives or, with `originals`, the first. With `marked` or `bad_path`, the SACK reports the last packet's path
    as congested or as bad.
    """
    arriving = [responder.last_copy(number) for number in (*range(through + 1), *(packets or ()))]
    if originals:
        arriving = [responder.copies[sent.number][0] for sent in arriving]
    last = needed(arriving, "a SACK needs a packet to report")[-1]
    _await_round_trip(responder, last)
    for sent in arriving:
        responder.take(sent)
    responder.send_sack(last, constants.ALWAYS_SKIP if bad_path else constants.SKIP if marked else constants.NO_MARK)
    bench.settle()
    return last.path


@public_step
def send_nack(bench: Bench, responder: ReactiveResponder, packet: int, reason: Reason) -> None:
    """Send a NACK for the latest transmission of this `packet`, one round trip after it was sent."""
    sent = responder.last_copy(packet)
    _await_round_trip(responder, sent)
    responder.send_nack(sent, _code(bench, reason))
    bench.settle()


@core_step
def send_ack(bench: Bench, responder: ReactiveResponder, through: int, nak: Syndrome | None = None) -> None:
    """This is a Transport ACK. With `nak`, the step sends a Transport NAK of that packet instead."""
    responder.last_copy(through)
    responder.reply("ack", responder.feedback.ack(through, bench.codec.code("syndrome", nak or "ack")))
    bench.settle()


@step
def forge(
    bench: Bench,
    responder: ReactiveResponder,
    kind: Literal["ack", "nak", "sack", "sack_bitmap", "sack_trigger", "probe_answer", "nack", "fatal_nack"],
    packet: int,
    more_bytes: int = 0,
    bad_crc: bool = False,
    fields: dict[str, int] | None = None,
) -> None:
    """Send a reply about `packet` that the suite's responder does not stand by, and whose state it leaves alone.

    A `sack` has it as its cumulative PSN, with `more_bytes` received; a `probe_answer` has its offset as the id.
    """
    newest = responder.last_copy(responder.highest)
    _await_round_trip(responder, newest)
    feedback, trigger = responder.feedback, newest.packet
    psn, ahead = feedback.psn(packet), packet - feedback.received.cumulative
    if kind in ("ack", "nak"):
        opcode, reply = "ack", feedback.ack(packet, ib.ACK if kind == "ack" else ib.ACCESS_ERROR)
    elif kind in ("nack", "fatal_nack"):
        reason = constants.UNEXPECTED_EVENT if kind == "fatal_nack" else _code(bench, "no_resource")
        opcode, reply = "nack", feedback.nack(trigger, packet, reason)
    else:
        opcode, reply = "sack", feedback.sack(trigger, feedback.received.cumulative)
        reply["cc_state.rcvd_bytes"] = constants.byte_count(feedback.bytes + more_bytes) & ib.PSN_MASK
        counted = {"cc_state.ooo_count": reply["cc_state.ooo_count"] + 1}
        reply |= {
            "sack": {"bth.psn": psn, "seth.cack_psn": psn, "seth.sack_bitmap": 0, "cc_state.ooo_count": 0},
            "sack_bitmap": {"seth.sack_offset": ahead, "seth.sack_bitmap": feedback.in_bit_order(1), **counted},
            "sack_trigger": {"seth.ack_psn_offset": ahead, **counted},
            "probe_answer": {"seth.ack_psn_offset": ahead, "seth.pr": 1, "bth.psn": psn},
        }[kind]
    responder.reply(opcode, reply | (fields or {}), bad_crc=bad_crc)
    bench.settle()


def _treat(responder: ReactiveResponder, packets: Sequence[int], treatment: Treatment, times: Times) -> None:
    for number in packets:
        responder.treatments[number].extend([treatment] * _count_of(times))


def _count_of(times: Times) -> int:
    return _FOR_EVER if times == "always" else times


def _code(bench: Bench, reason: str | int) -> int:
    return reason if isinstance(reason, int) else bench.codec.code("nack_reason", reason)


def _await_round_trip(responder: ReactiveResponder, sent: Transmission) -> None:
    """A reply that came sooner than the path allows would give the device a false base round-trip time."""
    if (due := sent.packet.time + responder.policy.rtt) > responder.bench.now:
        responder.bench.run_until(due)
