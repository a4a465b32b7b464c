"""Which flows a sender uses, and how it takes turns (7.2 to 7.4)."""

from collections import Counter
from contextlib import suppress
from typing import Any

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps, lockstep_of
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import step

_PACKETS_PER_ACK = 4
_AVERAGE_WINDOWS = 4


@step
def try_to_configure(bench: Bench, settings: dict[str, Any]) -> None:
    """Ask for these settings of the whole device, which may refuse them."""
    with suppress(Refused):
        bench.call("configure", settings=settings)


@step
def expect_flow_ids_below(bench: Bench, count: int) -> None:
    """No packet so far has gone on a flow with this ID or a higher one."""
    for sent in looked_at(lockstep_of(bench).receiver.transmissions, "data packet"):
        if sent.flow >= count:
            message = f"{sent.piece} went on flow {sent.flow} of a QP with {count} transmit flows"
            raise Broken(message, sent.packet, field="base.flow_id", allowed=f"below {count}")


@step
@needs_full_window
def expect_flows_to_reach(bench: Bench, count: int) -> None:
    """While clean acks let the window grow, so many flows come into use."""
    lockstep = lockstep_of(bench)
    lockstep.begin_recent()
    _grow(lockstep, count)
    if len(lockstep.windows) < count:
        used, window = len(lockstep.windows), len(lockstep.in_flight)
        raise Broken(f"the window has grown to {window} packets on only {used} flows", allowed=count, actual=used)


@step
def spread_over_ports(bench: Bench) -> None:
    """Let the window grow until data is in flight on two ports, or on every flow. The first flows may share a port."""
    lockstep = lockstep_of(bench)
    for flows in range(len(lockstep.windows) + 1, lockstep.connection.settings["tx_flow_count"] + 1):
        if len({sent.packet.port for sent in lockstep.in_flight}) > 1:
            return
        _grow(lockstep, flows)


@step
@needs_full_window
def expect_lowest_flows(bench: Bench, windows: list[int]) -> None:
    """Each flow that has come into use since these were the `windows` was the lowest that was free."""
    lockstep = lockstep_of(bench)
    active = {flow for flow, packets in enumerate(windows) if packets}
    added = sorted(lockstep.windows.keys() - active)
    if not added:
        raise NotJudged("no further flow came into use")
    free = [flow for flow in range(added[-1] + 1) if flow not in active]
    if added != free:
        raise Broken("a flow was activated while a lower one was free", allowed=free[: len(added)], actual=added)


@step
@needs_full_window
def expect_bootstrap(bench: Bench, mark_elsewhere: bool = False) -> None:
    """Once growth activates a flow, no flow that has the burst already grows until the new one has it too.

    With `mark_elsewhere` an older flow meets congestion first, which is no ground to stop (section 7.4.2).
    """
    lockstep = lockstep_of(bench)
    burst, old = lockstep.connection.settings["fast_start_burst"], set(lockstep.windows)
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


@step
@needs_full_window
def expect_flow_resumes(bench: Bench, flow: int) -> None:
    """Growth brings this emptied flow back into use, and it goes on from its next FSN."""
    lockstep = lockstep_of(bench)
    expected = (lockstep.receiver.flows[flow].sent + 1) & SEQUENCE_MASK
    if lockstep.windows[flow]:
        raise NotJudged(f"flow {flow} is still in use")
    lockstep.begin_recent()
    _grow(lockstep, lockstep.connection.settings["tx_flow_count"])
    first = next((sent.packet for sent in lockstep.recent if sent.flow == flow), None)
    if first is None:
        raise NotJudged(f"flow {flow} did not come back into use")
    if first["meth.fsn"] != expected:
        raise Broken(f"flow {flow} did not go on where it had stopped", first, field="meth.fsn", allowed=expected)


@step
def expect_qps_take_turns(bench: Bench, packets: int) -> None:
    """With so many packets posted on every QP at one instant, none gets much less than its share of the first half."""
    locksteps = bench.state(Locksteps)
    for lockstep in locksteps.values():
        lockstep.post(packets)
    lockstep_of(bench).settle()
    sent = sorted((sent.time, name) for name, lockstep in locksteps.items() for sent in lockstep.in_flight)
    if len(sent) < packets * len(locksteps):
        raise NotJudged("the QPs were limited by their windows, and did not compete for the link")
    turns = Counter(name for _, name in sent[: len(sent) // 2])
    for name in locksteps:
        if turns[name] < packets // 4:
            message = f"{name} had {turns[name]} of the first {len(sent) // 2} packets, with data and window to spare"
            raise Broken(message, allowed=f"about {packets // 2}", actual=turns[name])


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
