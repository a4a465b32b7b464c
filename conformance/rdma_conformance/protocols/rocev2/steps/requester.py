"""Steps for the device as a requester."""

from collections.abc import Callable, Sequence
from typing import Literal, Unpack

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.vocabulary import Times, Within
from rdma_conformance.protocols.common.work import each_message
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.peer import responder_of
from rdma_conformance.protocols.rocev2.peer.responder import ALWAYS, Posted, ReactiveResponder
from rdma_conformance.runner.bench import FIRMWARE_NS, Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import core_step, public_step

Nak = Literal["rnr", "sequence_error", "invalid_request", "remote_access_error", "remote_operational_error"]

_LATEST_TIMEOUT = 4
"""A timer may expire up to so many times later than its nominal time."""
_MOST_TRANSMISSIONS = 8


@core_step
def post(bench: Bench, batch: Sequence[Posted] | None = None, qp: str = MAIN_QP, **message: Unpack[Posted]) -> None:
    """The opcodes are write, write_imm, send, send_imm, read, fetch_add and compare_swap.

    A read counts as one packet. `room`, `access` and `pd` set the size, the rights and the protection domain of the
    region that holds the local buffer. `align` puts that many more bytes in front of the buffer, or for an atomic the
    multiple of 8 below it. `address` is the remote address.
    """
    responder = responder_of(bench, qp)
    for described in each_message(message, batch, responder.connection.mtu):
        responder.post(described)
    bench.call_many()


@core_step
def lose(bench: Bench, packets: Sequence[int] | None = None, times: Times = 1, qp: str = MAIN_QP) -> None:
    """The suite answers the first packet after a gap with a sequence NAK, and drops the rest."""
    responder_of(bench, qp).losses |= dict.fromkeys([None] if packets is None else packets, _count(times))


@core_step
def hold(bench: Bench, packets: Sequence[int] | None = None, qp: str = MAIN_QP) -> None:
    """There is one path, so all packets behind a held one wait too."""
    responder_of(bench, qp).holding.update([None] if packets is None else packets)


@core_step
def heal(bench: Bench, qp: str = MAIN_QP) -> None:
    responder = responder_of(bench, qp)
    responder.losses = dict.fromkeys(responder.losses, 0)
    responder.holding.clear()
    responder.release()


@core_step
def send_ack(bench: Bench, through: int, qp: str = MAIN_QP) -> None:
    """Each read and atomic among them gets its response. If the last packet is one of those, no ACK follows."""
    responder = responder_of(bench, qp)
    if not responder.transmissions.get(through):
        raise NotJudged(f"the device has not sent packet {through}")
    responder.release(through)


@public_step
def answer_with_nak(
    bench: Bench, packet: int, status: Nak, times: Times = 1, rnr_timer: int = 1, qp: str = MAIN_QP
) -> None:
    """When the device's `packet` arrives in sequence, answer it with a NAK, this number of `times`.

    `rnr_timer` is the timer code in an RNR NAK.
    """
    syndrome = bench.codec.code("syndrome", status) + rnr_timer * (status == "rnr")
    responder_of(bench, qp).naks[packet] = syndrome, _count(times)


@public_step
def lose_responses(bench: Bench, psns: Sequence[int], qp: str = MAIN_QP) -> None:
    """Drop the suite's next response with each of these `psns`, which count from the connection's first PSN."""
    responder_of(bench, qp).lost_responses.update(psns)


@public_step
def acknowledge_only_when_asked(bench: Bench, qp: str = MAIN_QP) -> None:
    """From now on, the suite acknowledges the last packet of a send or write only if it has AckReq set."""
    responder_of(bench, qp).acknowledges_unasked = False


@core_step
def expect_sent(bench: Bench, packets: int | None = None, qp: str = MAIN_QP) -> None:
    responder = responder_of(bench, qp)
    wanted = responder.packet_count if packets is None else packets

    def count() -> int:
        return sum(map(bool, responder.transmissions.values()))

    if not _wait(bench, responder, lambda: count() >= wanted, "feedback"):
        raise Broken("the device sent too few packets", allowed=wanted, actual=count())


@core_step
def expect_resent(
    bench: Bench,
    packets: Sequence[int],
    times: int = 1,
    within: Within = "feedback",
    qp: str = MAIN_QP,
    after_ns: int = 0,
    by_ns: int | None = None,
) -> None:
    """The first retransmission must leave at least `after_ns`, and at most `by_ns`, after the original."""
    responder = responder_of(bench, qp)
    sent = responder.transmissions
    _wait(bench, responder, lambda: all(len(sent[packet]) > times for packet in packets), within)
    for packet in packets:
        if len(sent[packet]) <= times:
            often = "" if len(sent[packet]) < 2 else " often enough"
            raise Broken(f"packet {packet} was not resent{often}", allowed=times, actual=max(len(sent[packet]) - 1, 0))
        if after_ns or by_ns:
            pause, latest = sent[packet][1].time - sent[packet][0].time, bench.latest(by_ns or after_ns)
            is_early = pause < after_ns - bench.reaction_ns
            if is_early or (by_ns and pause > latest):
                how, allowed = ("early", f"at least {after_ns} ns") if is_early else ("late", f"at most {by_ns} ns")
                raise Broken(
                    f"packet {packet} was resent {how}", sent[packet][1], allowed=allowed, actual=f"{pause} ns"
                )


@core_step
def expect_not_resent(
    bench: Bench, packets: Sequence[int] | None = None, but: Sequence[int] = (), qp: str = MAIN_QP
) -> None:
    bench.settle()
    for packet, sent in responder_of(bench, qp).transmissions.items():
        if len(sent) > 1 and packet not in but and (packets is None or packet in packets):
            raise Broken(f"packet {packet} was resent", sent[1], field="bth.psn", allowed="a PSN that is new")


@public_step
def expect_given_up(bench: Bench, packet: int, retries: int, qp: str = MAIN_QP) -> None:
    """Check that the device's work fails after it has tried this `packet` as often as a count of `retries` allows."""
    responder = responder_of(bench, qp)
    sent = responder.transmissions[packet]
    has_failed = _wait(bench, responder, lambda: len(sent) > retries + 1 or _has_failed(responder), "timer")
    bench.settle()
    counts = {"retries": retries + 1, "transmissions": max(retries, 1)}
    allowed = sorted({count for reading, count in counts.items() if bench.accepts("retry-count", reading)})
    if len(sent) not in allowed or not has_failed:
        message = f"with a count of {retries}, packet {packet} was sent {len(sent)} times"
        ending = "" if _has_failed(responder) else ", and the work has not failed"
        raise Broken(message + ending, allowed=" or ".join(map(str, allowed)), actual=len(sent))


@core_step
def expect_completions(
    bench: Bench, statuses: Sequence[str] | None = None, qp: str = MAIN_QP, may_fail: bool = False
) -> None:
    """No other completion may have come, so `statuses: []` checks that nothing has completed.

    With `may_fail`, error completions may follow the listed ones.
    """
    responder = responder_of(bench, qp)
    signalled = [work for work in responder.work if "unsignalled" not in work.op.get("flags", ())]
    wanted = ["success"] * len(signalled) if statuses is None else list(statuses)
    is_short = responder.connection.timeout_ns < FIRMWARE_NS
    within: Within = "timer" if is_short or responder.losses or responder.lost_responses else "feedback"
    _wait(bench, responder, lambda: len(responder.completions) >= len(wanted), within)
    if statuses is not None:
        bench.settle()
    actual = [completion["status"] for completion in responder.completions]
    if may_fail and "success" not in actual[len(wanted) :]:
        actual = actual[: len(wanted)]
    if actual != wanted:
        what = "never came" if actual == wanted[: len(actual)] else "are not the right ones"
        allowed, found = (", ".join(statuses) or "none" for statuses in (wanted, actual))
        raise Broken(f"the completions that were awaited {what}", allowed=allowed, actual=found)


def _count(times: Times) -> int:
    return ALWAYS if times == "always" else times


def _has_failed(responder: ReactiveResponder) -> bool:
    return any(completion["status"] != "success" for completion in responder.completions)


def _wait(bench: Bench, responder: ReactiveResponder, until: Callable[[], object], within: Within) -> bool:
    timeout = responder.connection.timeout_ns
    if within == "now":
        return bench.settle(stop=until)
    if within == "feedback":
        return bench.settle(min(FIRMWARE_NS, timeout // 2), until)
    if timeout != constants.NEVER_NS:
        return await_firmware(bench, until, (_MOST_TRANSMISSIONS + 1) * _LATEST_TIMEOUT * timeout)
    if await_firmware(bench, until):
        return True
    if responder.losses or responder.lost_responses:
        raise NotJudged("this may need the QP's timer, which is off; connect it with the setting `timeout: short`")
    return False
