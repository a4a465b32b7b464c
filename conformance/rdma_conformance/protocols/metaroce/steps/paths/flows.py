"""Which flows a sender uses, how it takes turns (7.2 to 7.4), and how it leaves a flow that is unsupported (8.5.6)."""

from collections import Counter

from rdma_conformance.protocols.common.checks import Span, expect_fields, looked_at, needed
from rdma_conformance.protocols.common.sequence import span
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_PACKETS_PER_ACK = 4
_AVERAGE_WINDOWS = 4
_ROUNDS_TO_MOVE = 8


@window_step
def expect_flows_to_reach(lockstep: Lockstep, count: int) -> None:
    """While clean acks let the window grow, so many flows come into use."""
    lockstep.begin_recent()
    _grow(lockstep, count)
    message = f"the window has grown to {len(lockstep.in_flight)} packets on too few flows"
    Span(count).expect(len(lockstep.windows), message)


@step
def spread_over_ports(lockstep: Lockstep) -> None:
    """Let the window grow until data is in flight on two ports, or on every flow. The first flows may share a port."""
    for flows in range(len(lockstep.windows) + 1, lockstep.settings["tx_flow_count"] + 1):
        if len({sent.packet.port for sent in lockstep.in_flight}) > 1:
            return
        _grow(lockstep, flows)


@window_step
def expect_lowest_flows(lockstep: Lockstep, windows: list[int]) -> None:
    """Each flow that has come into use since these were the `windows` was the lowest that was free."""
    active = {flow for flow, packets in enumerate(windows) if packets}
    added = needed(sorted(lockstep.windows.keys() - active), "no further flow came into use")
    if added != (free := [flow for flow in range(added[-1] + 1) if flow not in active]):
        raise Broken("a flow was activated while a lower one was free", allowed=free[: len(added)], actual=added)


@window_step
def expect_bootstrap(lockstep: Lockstep, mark_elsewhere: bool = False) -> None:
    """Once growth activates a flow, no flow that has the burst already grows until the new one has it too.

    With `mark_elsewhere` an older flow meets congestion first, which is no ground to stop (section 7.4.2).
    """
    burst, old = lockstep.settings["fast_start_burst"], set(lockstep.windows)
    while not (new := lockstep.windows.keys() - old):
        if len(lockstep.in_flight) >= _ample_window(lockstep, len(old) + 1) or not _grow_by_one(lockstep, old):
            raise NotJudged("the device activated no further flow")
    chosen = min(new)
    if mark_elsewhere:
        lockstep.acknowledge(lockstep.oldest(1, max(old, key=lambda flow: lockstep.windows[flow])), marked=1)
        lockstep.settle()
        # The next ack makes good what the mark took, so that it is not mistaken for growth.
        _grow_by_one(lockstep, old)
    while (before := lockstep.windows)[chosen] < burst:
        if not _grow_by_one(lockstep, old):
            raise NotJudged("the window did not grow")
        for flow in sorted(old):
            if burst <= before[flow] < lockstep.windows[flow]:
                message = f"flow {flow} took an increase while the new flow {chosen} had {before[chosen]} of {burst}"
                raise Broken(message, allowed=before[flow], actual=lockstep.windows[flow])


@window_step
def expect_flow_resumes(lockstep: Lockstep, flow: int) -> None:
    """Growth brings this emptied flow back into use, and it goes on from its next FSN."""
    next_fsn = (lockstep.receiver.flows[flow].sent + 1) & SEQUENCE_MASK
    if lockstep.windows[flow]:
        raise NotJudged(f"flow {flow} is still in use")
    lockstep.begin_recent()
    _grow(lockstep, lockstep.settings["tx_flow_count"])
    since = needed([sent for sent in lockstep.recent if sent.flow == flow], f"flow {flow} did not come back into use")
    expect_fields(since[0].packet, {"meth.fsn": next_fsn})


@step
def expect_qps_take_turns(first: Lockstep, locksteps: Locksteps, packets: int) -> None:
    """With so many packets posted on every QP at one instant, none gets much less than its share of the first half."""
    for lockstep in locksteps.values():
        lockstep.post(packets)
    first.settle()
    sent = sorted((sent.time, name) for name, lockstep in locksteps.items() for sent in lockstep.in_flight)
    if len(sent) < packets * len(locksteps):
        raise NotJudged("the QPs were limited by their windows, and did not compete for the link")
    turns = Counter(name for _, name in sent[: len(sent) // 2])
    for name in locksteps:
        message = f"{name} sent too few of the first {len(sent) // 2} packets, with data and window to spare"
        Span(packets // 4).expect(turns[name], message)


@step
def expect_moved_below(lockstep: Lockstep, flow: int) -> None:
    """As the lower flows are acknowledged, all that was in flight on this one comes again on them."""
    refused = looked_at([sent.piece for sent in lockstep.oldest(flow=flow)], f"packet in flight on flow {flow}")
    for _ in range(_ROUNDS_TO_MOVE):
        if not (left := [piece for piece in refused if piece.copies[-1].flow >= flow]):
            return
        lockstep.acknowledge_flows(lambda lower: lower < flow)
        lockstep.settle()
    message = f"{left[0]} was not sent again on a supported flow"
    raise Broken(message, left[0].copies[-1].packet, field="base.flow_id", allowed=span(0, flow - 1))


@step
def expect_data(bench: Bench, lockstep: Lockstep, flow: int | None = None, within_ns: int | None = None) -> None:
    """Data has come since the latest feedback or change, perhaps on this `flow`, or comes within the longest RTO.

    `within_ns` replaces that time.
    """
    longest = lockstep.connection.longest_rto_ns if within_ns is None else bench.latest(within_ns)
    if not bench.run_for(longest, lambda: any(flow in (None, sent.flow) for sent in lockstep.recent)):
        subject = "the QP" if flow is None else f"flow {flow}"
        raise Broken(f"{subject} has data to send, and sends none", allowed=f"within {longest} ns", actual="nothing")
    bench.settle()


@step
def expect_nothing_sent(lockstep: Lockstep) -> None:
    """The device has sent no data since the latest feedback."""
    if sent := lockstep.recent:
        message = f"{sent[0].piece} was sent, though nothing made room or called for a resend"
        raise Broken(message, sent[0].packet, allowed=0, actual=len(sent))


def _ample_window(lockstep: Lockstep, flows: int) -> int:
    """One at which any policy for activating flows wants so many."""
    return int(flows * max(_AVERAGE_WINDOWS * lockstep.bench.profile["average_window"], 64))


def _grow(lockstep: Lockstep, flows: int) -> None:
    ample = _ample_window(lockstep, flows)
    for _ in range(ample):
        if len(lockstep.windows) >= flows or not 0 < len(lockstep.in_flight) < ample:
            return
        if len(lockstep.in_flight) >= lockstep.baseline.cap().low:
            raise Unsupported("the device's link rate caps its window before its policy calls for more flows")
        lockstep.acknowledge(lockstep.oldest(_PACKETS_PER_ACK))
        lockstep.settle()


def _grow_by_one(lockstep: Lockstep, flows: set[int]) -> bool:
    """Acknowledge single packets of these flows until the window is larger."""
    window = len(lockstep.in_flight)
    for _ in range(2 * window):
        lockstep.acknowledge([sent for sent in lockstep.in_flight if sent.flow in flows][:1])
        lockstep.settle()
        if len(lockstep.in_flight) > window:
            return True
    return False
