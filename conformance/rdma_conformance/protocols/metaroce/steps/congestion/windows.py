"""Judging windows by the packets in flight."""

import math

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.metaroce.peer.baseline import SLACK_PACKETS, Span
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, lockstep_of
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step

_ROUNDS_TO_CONVERGE = 12


@step
@needs_full_window
def expect_window(bench: Bench) -> int:
    """The packets in flight are as many as chapter 6 gives for all feedback since the window was last measured.

    It allows one packet either way, and every order of updates that the chapter leaves open. Gives their number.
    """
    lockstep = lockstep_of(bench)
    baseline, actual = lockstep.baseline, len(lockstep.in_flight)
    _require_no_timeout(lockstep)
    if not baseline.allowed.admits(actual):
        message = (
            f"{actual} packets are in flight with more waiting; from a window of {baseline.history}, "
            f"with QWND_max at {baseline.cap()}, it should be {baseline.allowed}"
        )
        raise Broken(message, allowed=baseline.allowed, actual=actual)
    baseline.measured(actual)
    return actual


@step
def expect_window_of_rtt(bench: Bench, rtt_percent: int, ports: int | None = None) -> None:
    """After many acks at this RTT and one target rate, the window is at the QWND_max that they give.

    `ports` is the number that still work.
    """
    lockstep = lockstep_of(bench)
    if ports:
        lockstep.baseline.capacity_gbps = Span(bench.profile["link_gbps"], bench.profile["link_gbps"] * ports)
    lockstep.baseline.rtt = lockstep.sample(lockstep.rtt_ns * rtt_percent // 100)
    cap = lockstep.baseline.cap()
    expect_in_flight(bench, math.floor(cap.low) - SLACK_PACKETS, math.ceil(cap.high) + SLACK_PACKETS)


@step
@needs_full_window
def expect_in_flight(bench: Bench, at_least: int = 0, at_most: int | None = None, flow: int | None = None) -> int:
    """So many packets are in flight, on the QP or on one flow. Gives their number."""
    lockstep = lockstep_of(bench)
    _require_no_timeout(lockstep)
    actual = len(lockstep.in_flight) if flow is None else lockstep.windows[flow]
    allowed = Span(at_least, math.inf if at_most is None else at_most)
    if not allowed.admits(actual):
        where = "" if flow is None else f" on flow {flow}"
        message = f"{actual} packets are in flight{where}, where {allowed} should be"
        raise Broken(message, allowed=allowed, actual=actual)
    return actual


@step
@needs_full_window
def note_flows(bench: Bench, at_least: int = 2) -> dict[str, object]:
    """Gives the `lowest`, `highest` and `fullest` flow in use, their `count`, their `windows` and the `total`."""
    windows = lockstep_of(bench).windows
    if len(windows) < at_least:
        raise NotJudged(f"the device uses {len(windows)} flows, and the vector needs {at_least} in use")
    by_flow = [windows[flow] for flow in range(max(windows) + 1)]
    ends = {"lowest": min(windows), "highest": max(windows), "fullest": windows.most_common(1)[0][0]}
    return ends | {"count": len(windows), "total": windows.total(), "windows": by_flow}


@step
def expect_flows_within(bench: Bench, at_most: int) -> None:
    """No flow has more packets than this in flight."""
    for flow in looked_at(lockstep_of(bench).windows, "flow in use"):
        expect_in_flight(bench, at_most=at_most, flow=flow)


@step
def expect_others_unchanged(bench: Bench, flow: int, windows: list[int], may_grow: bool = False) -> None:
    """Each other flow that was in use has as many packets in flight as `windows` says, or with `may_grow` no fewer."""
    others = {other: packets for other, packets in enumerate(windows) if other != flow and packets}
    for other, packets in looked_at(others, "other flow in use").items():
        expect_in_flight(bench, packets, None if may_grow else packets, other)


@step
def expect_protected(bench: Bench, windows: list[int]) -> None:
    """No flow that fwnd_floor protects at the present QWND has gone from its entry in `windows` to below the floor."""
    lockstep = lockstep_of(bench)
    floor, total = lockstep.connection.settings["fwnd_floor"], len(lockstep.in_flight)
    # Flow 0 is always protected, so a window that has gone altogether is judged too.
    protected = {flow: packets for flow, packets in enumerate(windows) if packets and max(total, 1) > flow * floor}
    for flow, packets in looked_at(protected, "protected flow").items():
        expect_in_flight(bench, min(packets, floor), flow=flow)


@step
@needs_full_window
def expect_only_protected_above_cap(bench: Bench) -> None:
    """With further rounds of acks under a low target, the window comes to QWND_max or has only protected flows left."""
    lockstep = lockstep_of(bench)
    if not lockstep.rounds_until(lambda: not _reducible_flows(lockstep), _ROUNDS_TO_CONVERGE):
        flow, total = _reducible_flows(lockstep)[0], len(lockstep.in_flight)
        message = f"flow {flow} keeps a window that fwnd_floor does not protect, at a QWND of {total}"
        raise Broken(message, allowed=lockstep.baseline.cap(), actual=total)


def _reducible_flows(lockstep: Lockstep) -> list[int]:
    floor, total = lockstep.connection.settings["fwnd_floor"], len(lockstep.in_flight)
    if total <= lockstep.baseline.cap().high + SLACK_PACKETS:
        return []
    windows = lockstep.windows.items()
    return [flow for flow, packets in windows if packets > floor or total + SLACK_PACKETS <= flow * floor]


def _require_no_timeout(lockstep: Lockstep) -> None:
    if lockstep.endless and lockstep.timed_out_by_surprise:
        raise NotJudged("a retransmission timeout came before the window could be measured")
