"""Acks, marks, losses and NAKs for the packets that the suite holds."""

from typing import Literal

from rdma_conformance.protocols.common.checks import needed
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import LONGEST_BACKOFF, SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.steps.congestion.opening import MOST_ROUNDS, post_packets
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step


@step
def ack_held(
    lockstep: Lockstep,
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
    if (hint := rate_hint if target is None else lockstep.hint_for(target)) is not None:
        lockstep.rate_hint = hint
    rtt_ns, settled = max(1, lockstep.rtt_ns * rtt_percent // 100), True
    lockstep.begin_recent()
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
def ack_rounds(lockstep: Lockstep, rounds: int = 1) -> None:
    """Acknowledge all that is in flight with one ack for each flow, so many times over."""
    lockstep.begin_recent()
    lockstep.rounds_until(lambda: False, rounds)


@step
def transfer_held(lockstep: Lockstep, packets: int) -> None:
    """Post a write and acknowledge all that comes. Every packet has to come without a timeout, so none was lost."""
    post_packets(lockstep, packets)
    request = lockstep.connection.requests.posted[-1]
    if not lockstep.rounds_until(lambda: request.delivered, MOST_ROUNDS):
        message = "not all packets of a write came, although all that came were acknowledged"
        raise Broken(message, allowed=packets, actual=len(request.accepted))


@step
def drain_held(lockstep: Lockstep, keep: int = 0) -> None:
    """Post no more, and acknowledge until the device has nothing left to send.

    The last `keep` packets stay in flight, since an idle QP may begin again in fast start (6.1.3).
    """
    lockstep.endless = False
    if not lockstep.rounds_until(lambda: lockstep.waiting <= 0, MOST_ROUNDS):
        raise NotJudged("the device stopped before it had sent all that was posted")
    while (excess := len(lockstep.in_flight) - keep) > 0:
        lockstep.acknowledge(lockstep.oldest(excess))
    lockstep.settle()


@step
def stop_holding(lockstep: Lockstep, except_flow: int | None = None) -> None:
    """Acknowledge all that is in flight but on `except_flow`, and from now on each packet a round trip after it."""
    lockstep.endless = False
    lockstep.receiver.steering.pop(0)
    lockstep.acknowledge_flows(lambda flow: flow != except_flow)
    lockstep.settle()


@step
def lose_held(lockstep: Lockstep, packets: int, flow: int | None = None, repeats: int = 0) -> None:
    """Lose the oldest packets of a flow, report the rest in a SACK, and acknowledge the resends as they come.

    The SACK is sent `repeats` more times, which reports no further loss.
    """
    if not packets:
        return
    on_flow = lockstep.oldest(flow=flow)
    lost, arrived = on_flow[:packets], on_flow[packets:]
    needed(arrived, f"the flow has only {len(on_flow)} packets in flight")
    lockstep.acknowledge(arrived)
    lockstep.baseline.lost(len(lost))
    for _ in range(repeats + 1):
        lockstep.settle()
        lockstep.report(arrived[-1], lockstep.rtt_ns)
    for _ in range(MOST_ROUNDS):
        lockstep.settle()
        if all(sent.piece.accepted for sent in lost):
            return
        if on_flow := lockstep.oldest(flow=arrived[0].flow):
            # A device that wants more evidence before it resends gets an ack for a new packet.
            lockstep.acknowledge([sent for sent in on_flow if sent.copy] or on_flow[-1:])
    raise NotJudged("the device did not resend the packets that the SACK showed as missing")


@step
def time_out_held(lockstep: Lockstep, acknowledge: bool = True) -> int:
    """Stay silent until the retransmission timer fires, then acknowledge all. Gives the number of packets resent."""
    lockstep.begin_recent()
    resent = len(lockstep.await_timeout())
    # A timeout that resends only a part of what is in flight may still count it all as lost.
    lockstep.baseline.lost(resent, perhaps=max(0, len(lockstep.in_flight) - resent))
    if acknowledge:
        lockstep.acknowledge_flows()
        lockstep.settle()
    return resent


@step
def refuse_held(lockstep: Lockstep, tag: int) -> int:
    """Refuse the tag's packets in flight with one BRNR that asks for the longest backoff. Gives their number."""
    refused = [sent for sent in lockstep.in_flight if sent.piece.tag == tag]
    needed(refused, f"no packet of tag {tag} is in flight")
    lockstep.refuse(refused, LONGEST_BACKOFF)
    lockstep.settle()
    return len(refused)


@step
def nak_held_flow(lockstep: Lockstep, flow: int) -> None:
    """Answer each packet in flight on the flow with a NAK which says that only the lower flows are supported."""
    receiver = lockstep.receiver
    lockstep.begin_recent()
    for sent in lockstep.whole_flow(flow):
        receiver.nak(sent, constants.FLOW_ID_UNSUPPORTED, receiver.echo_of_age(sent, lockstep.rtt_ns), delay=0)
    lockstep.settle()


@step
def send_void_ack(
    lockstep: Lockstep, flaw: Literal["stale", "unsent", "inverted", "old"], fields: dict[str, int]
) -> None:
    """Send an ack with these fields that section 4.2.3 has the device discard.

    Its Max FSN is well before snd.una, it covers an FSN not yet sent, its Max FSN is before its Cumulative FSN, or it
    covers the flow's packets in flight with an echo of 100 round trips ago.
    """
    on_flow = lockstep.whole_flow()
    una, last = on_flow[0].fsn, on_flow[-1].fsn
    flaws = {"stale": (una - 3, una - 3), "unsent": (last + 9, last + 9), "inverted": (last, una), "old": (last, last)}
    cumulative, highest = (fsn & SEQUENCE_MASK for fsn in flaws[flaw])
    changes = {"saeth.cumulative_fsn": cumulative, "saeth.max_fsn": highest, **fields}
    lockstep.report(on_flow[-1], lockstep.rtt_ns * (100 if flaw == "old" else 1), changes)
    lockstep.settle()
