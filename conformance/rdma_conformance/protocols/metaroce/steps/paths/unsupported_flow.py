"""Flow ID Unsupported NAKs at the sender (8.5.6)."""

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce.constants import FLOW_ID_UNSUPPORTED
from rdma_conformance.protocols.metaroce.peer.lockstep import lockstep_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step

_MOST_ROUNDS = 8


@step
def nak_held_flow(bench: Bench, flow: int) -> None:
    """Answer each packet in flight on the flow with a NAK which says that only the lower flows are supported."""
    lockstep = lockstep_of(bench)
    refused = lockstep.oldest(len(lockstep.in_flight), flow)
    if not refused:
        raise NotJudged(f"flow {flow} has nothing in flight")
    lockstep.begin_recent()
    for sent in refused:
        echo = lockstep.receiver.timestamp_at(sent, bench.sent_by - lockstep.rtt_ns)
        lockstep.receiver.nak(sent, FLOW_ID_UNSUPPORTED, {"saeth.echo_timestamp": echo}, delay=0)
    lockstep.settle()


@step
def expect_moved_below(bench: Bench, flow: int) -> None:
    """As the lower flows are acknowledged, all that was in flight on this one comes again on them."""
    lockstep = lockstep_of(bench)
    refused = [sent.piece for sent in lockstep.oldest(len(lockstep.in_flight), flow)]
    looked_at(refused, f"packet in flight on flow {flow}")
    for _ in range(_MOST_ROUNDS):
        if not (left := [piece for piece in refused if piece.copies[-1].flow >= flow]):
            return
        for lower, packets in lockstep.windows.items():
            if lower < flow:
                lockstep.acknowledge(lockstep.oldest(packets, lower))
        lockstep.settle()
    raise Broken(f"{left[0]} was not sent again on a flow below {flow}", left[0].copies[-1].packet)


@step
def expect_nothing_sent(bench: Bench) -> None:
    """The device has sent no data since the latest feedback."""
    if sent := lockstep_of(bench).recent:
        raise Broken(f"{sent[0].piece} was sent, though nothing made room or called for a resend", sent[0].packet)


@step
def stop_holding(bench: Bench, except_flow: int | None = None) -> None:
    """Acknowledge all that is in flight but on `except_flow`, and from now on each packet a round trip after it."""
    lockstep = lockstep_of(bench)
    lockstep.endless = False
    lockstep.receiver.steering.pop(0)
    for flow, packets in lockstep.windows.items():
        if flow != except_flow:
            lockstep.acknowledge(lockstep.oldest(packets, flow))
    lockstep.settle()
