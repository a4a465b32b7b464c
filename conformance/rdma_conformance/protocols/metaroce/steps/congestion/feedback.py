"""Acks, marks and losses for the packets that the suite holds."""

from typing import Literal

from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, lockstep_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.runner.steps import step

_MOST_ROUNDS = 400
_LONGEST_BACKOFF = 15


@step
def ack_held(
    bench: Bench,
    packets: int,
    per_ack: int = 1,
    marked: int = 0,
    flow: int | None = None,
    spare: int = 0,
    target: int | None = None,
    rate_hint: int | None = None,
    rtt_percent: int = 100,
    repeats: int = 0,
) -> None:
    """Acknowledge so many packets, oldest first, and wait until the device has sent all that it may.

    Each ack covers up to `per_ack` packets of one flow, reports `marked` of them as marked, gives a round trip of
    `rtt_percent` of the usual one, and is followed by `repeats` copies without marks. `flow` limits it to one flow, and
    it ends early if that runs empty. The `spare` oldest packets stay unacknowledged. `rate_hint`, or the hint that
    stands for a QWND_max of `target` packets, holds from here on.
    """
    lockstep = lockstep_of(bench)
    if target is not None:
        rate_hint = lockstep.hint_for(target)
    if rate_hint is not None:
        lockstep.rate_hint = rate_hint
    rtt_ns = max(1, lockstep.rtt_ns * rtt_percent // 100)
    lockstep.begin_recent()
    settled = True
    while packets > 0:
        wanted = min(per_ack, packets)
        # An ack can raise the window only if it finds the flow full again.
        may_grow = marked < wanted and not lockstep.baseline.above_cap
        if not settled and (may_grow or len(lockstep.oldest(wanted, flow, spare)) < wanted):
            lockstep.settle()
        if not (covered := lockstep.oldest(wanted, flow, spare)):
            break
        lockstep.acknowledge(covered, marked, rtt_ns)
        for _ in range(repeats):
            lockstep.report(covered[-1], rtt_ns)
        packets, settled = packets - len(covered), False
    lockstep.settle()


@step
def ack_rounds(bench: Bench, rounds: int = 1) -> None:
    """Acknowledge all that is in flight with one ack for each flow, so many times over."""
    lockstep = lockstep_of(bench)
    lockstep.begin_recent()
    lockstep.rounds_until(lambda: False, rounds)


@step
def drain_held(bench: Bench, keep: int = 0) -> None:
    """Post no more, and acknowledge until the device has nothing left to send.

    The last `keep` packets stay in flight, since an idle QP may begin again in fast start (6.1.3).
    """
    lockstep = lockstep_of(bench)
    lockstep.endless = False
    if not lockstep.rounds_until(lambda: lockstep.waiting <= 0, _MOST_ROUNDS):
        raise NotJudged("the device stopped before it had sent all that was posted")
    while (excess := len(lockstep.in_flight) - keep) > 0:
        lockstep.acknowledge(lockstep.oldest(excess))
    lockstep.settle()


@step
def lose_held(bench: Bench, packets: int, flow: int | None = None, repeats: int = 0) -> None:
    """Lose the oldest packets of a flow, report the rest in a SACK, and acknowledge the resends as they come.

    The SACK is sent `repeats` more times, which reports no further loss.
    """
    if not packets:
        return
    lockstep = lockstep_of(bench)
    on_flow = lockstep.oldest(len(lockstep.in_flight), flow)
    lost, arrived = on_flow[:packets], on_flow[packets:]
    if not arrived:
        raise NotJudged(f"the flow has only {len(on_flow)} packets in flight")
    lockstep.acknowledge(arrived)
    lockstep.baseline.lost(len(lost))
    for _ in range(repeats + 1):
        lockstep.settle()
        lockstep.report(arrived[-1], lockstep.rtt_ns)
    for _ in range(_MOST_ROUNDS):
        lockstep.settle()
        if all(sent.piece.accepted for sent in lost):
            return
        _acknowledge_resent(lockstep, arrived[0].flow)
    raise NotJudged("the device did not resend the packets that the SACK showed as missing")


@step
def time_out_held(bench: Bench, acknowledge: bool = True) -> int:
    """Stay silent until the retransmission timer fires, then acknowledge all. Gives the number of packets resent."""
    lockstep = lockstep_of(bench)
    lockstep.begin_recent()
    resent = len(lockstep.await_timeout())
    # A timeout that resends only a part of what is in flight may still count it all as lost.
    lockstep.baseline.lost(resent, perhaps=max(0, len(lockstep.in_flight) - resent))
    if acknowledge:
        lockstep.acknowledge_round()
    return resent


@step
def refuse_held(bench: Bench, tag: int) -> int:
    """Refuse the tag's packets in flight with one BRNR that asks for the longest backoff. Gives their number."""
    lockstep = lockstep_of(bench)
    refused = [sent for sent in lockstep.in_flight if sent.piece.tag == tag]
    if not refused:
        raise NotJudged(f"no packet of tag {tag} is in flight")
    lockstep.refuse(refused, _LONGEST_BACKOFF)
    lockstep.settle()
    return len(refused)


@step
def send_void_ack(bench: Bench, flaw: Literal["stale", "unsent", "inverted", "old"], fields: dict[str, int]) -> None:
    """Send an ack with these fields that section 4.2.3 has the device discard.

    Its Max FSN is well before snd.una, it covers an FSN not yet sent, its Max FSN is before its Cumulative FSN, or it
    covers the flow's packets in flight with an echo of 100 round trips ago.
    """
    lockstep = lockstep_of(bench)
    on_flow = lockstep.oldest(len(lockstep.in_flight))
    if not on_flow:
        raise NotJudged("the device has nothing in flight")
    una, last = on_flow[0].fsn, on_flow[-1].fsn
    flaws = {"stale": (una - 3, una - 3), "unsent": (last + 9, last + 9), "inverted": (last, una), "old": (last, last)}
    numbers = (fsn & SEQUENCE_MASK for fsn in flaws[flaw])
    changes = dict(zip(("saeth.cumulative_fsn", "saeth.max_fsn"), numbers, strict=True))
    lockstep.report(on_flow[-1], lockstep.rtt_ns * (100 if flaw == "old" else 1), changes | fields)
    lockstep.settle()


def _acknowledge_resent(lockstep: Lockstep, flow: int) -> None:
    """Or else new packets, for a device that wants more evidence first."""
    on_flow = [sent for sent in lockstep.in_flight if sent.flow == flow]
    arrived = [sent for sent in on_flow if sent.copy] or on_flow[-1:]
    if arrived:
        lockstep.acknowledge(arrived)
