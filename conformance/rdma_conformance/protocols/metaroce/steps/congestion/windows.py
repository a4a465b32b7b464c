"""Judging windows by the packets in flight."""

import math
from typing import Literal

from rdma_conformance.protocols.common.checks import Span, looked_at
from rdma_conformance.protocols.metaroce.peer.baseline import SLACK_PACKETS
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.runner.outcomes import Broken, NotJudged
from rdma_conformance.runner.steps import step

_ROUNDS_TO_CONVERGE = 12


@window_step
def expect_window(lockstep: Lockstep) -> int:
    """The packets in flight are as many as chapter 6 gives for all feedback since the window was last measured.

    It allows one packet either way, and every order of updates that the chapter leaves open. Gives their number.
    """
    baseline, actual = lockstep.baseline, len(lockstep.in_flight)
    _require_no_timeout(lockstep)
    history = f"after a window of {baseline.history}, with QWND_max at {baseline.cap()}"
    baseline.allowed.expect(actual, f"{history}, the wrong number of packets is in flight though more are waiting")
    baseline.measured(actual)
    return actual


@step
def expect_window_of_rtt(lockstep: Lockstep, rtt_percent: int, ports: int | None = None) -> None:
    """After many acks at this RTT and one target rate, the window is at the QWND_max that they give.

    `ports` is the number that still work.
    """
    baseline, link = lockstep.baseline, lockstep.bench.profile["link_gbps"]
    if ports:
        baseline.capacity_gbps = Span(link, link * ports)
    baseline.rtt = lockstep.sample(lockstep.rtt_ns * rtt_percent // 100)
    cap = baseline.cap()
    expect_in_flight(lockstep, math.floor(cap.low) - SLACK_PACKETS, math.ceil(cap.high) + SLACK_PACKETS)


@window_step
def expect_in_flight(
    lockstep: Lockstep, at_least: int = 0, at_most: int | None = None, flow: int | Literal["each"] | None = None
) -> int:
    """So many packets are in flight: on the QP, on one `flow`, or on `each` that is in use. Gives their number."""
    _require_no_timeout(lockstep)
    if flow == "each":
        in_use = looked_at(lockstep.windows, "flow in use")
        return sum(expect_in_flight(lockstep, at_least, at_most, one) for one in in_use)
    actual, owner = (len(lockstep.in_flight), "the QP") if flow is None else (lockstep.windows[flow], f"flow {flow}")
    Span.of(at_least, at_most).expect(actual, f"{owner} has the wrong number of packets in flight")
    return actual


@window_step
def note_flows(lockstep: Lockstep, at_least: int = 2) -> dict[str, object]:
    """Gives the `lowest`, `highest` and `fullest` flow in use, their `count`, their `windows` and the `total`."""
    if len(windows := lockstep.windows) < at_least:
        raise NotJudged(f"the device uses {len(windows)} flows, and the vector needs {at_least} in use")
    by_flow = [windows[flow] for flow in range(max(windows) + 1)]
    ends = {"lowest": min(windows), "highest": max(windows), "fullest": windows.most_common(1)[0][0]}
    return ends | {"count": len(windows), "total": windows.total(), "windows": by_flow}


@step
def expect_others_unchanged(lockstep: Lockstep, flow: int, windows: list[int], may_grow: bool = False) -> None:
    """Each other flow that was in use has as many packets in flight as `windows` says, or with `may_grow` no fewer."""
    others = {other: packets for other, packets in enumerate(windows) if other != flow and packets}
    for other, packets in looked_at(others, "other flow in use").items():
        expect_in_flight(lockstep, packets, None if may_grow else packets, other)


@step
def expect_protected(lockstep: Lockstep, windows: list[int]) -> None:
    """No flow that fwnd_floor protects at the present QWND has gone from its entry in `windows` to below the floor."""
    floor, total = lockstep.settings["fwnd_floor"], len(lockstep.in_flight)
    # Flow 0 is always protected, so a window that has gone altogether is judged too.
    protected = {flow: packets for flow, packets in enumerate(windows) if packets and max(total, 1) > flow * floor}
    for flow, packets in looked_at(protected, "protected flow").items():
        expect_in_flight(lockstep, min(packets, floor), flow=flow)


@window_step
def expect_only_protected_above_cap(lockstep: Lockstep) -> None:
    """With further rounds of acks under a low target, the window comes to QWND_max or has only protected flows left."""

    def reducible() -> list[int]:
        floor, total = lockstep.settings["fwnd_floor"], len(lockstep.in_flight)
        if total <= lockstep.baseline.cap().high + SLACK_PACKETS:
            return []
        return [
            flow for flow, held in lockstep.windows.items() if held > floor or total + SLACK_PACKETS <= flow * floor
        ]

    if not lockstep.rounds_until(lambda: not reducible(), _ROUNDS_TO_CONVERGE):
        message = f"above QWND_max, flow {reducible()[0]} keeps a window that fwnd_floor does not protect"
        raise Broken(message, allowed=lockstep.baseline.cap(), actual=len(lockstep.in_flight))


def _require_no_timeout(lockstep: Lockstep) -> None:
    if lockstep.endless and lockstep.timed_out_by_surprise:
        raise NotJudged("a retransmission timeout came before the window could be measured")
