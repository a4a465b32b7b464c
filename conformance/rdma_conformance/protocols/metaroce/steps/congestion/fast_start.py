"""Fast start (6.1.3): what a device sends before it has had any feedback."""

from collections.abc import Iterable
from itertools import groupby

from rdma_conformance.protocols.common.checks import Span, expect_fields, looked_at, needed
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.peer.steering import Transmission
from rdma_conformance.protocols.metaroce.steps.congestion.opening import (
    USUAL_FWND_MAX,
    await_in_flight,
    connect_in_lockstep,
)
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unobserved, Unsupported
from rdma_conformance.runner.steps import step

_OPENED_BY_AN_ACK = 2


@step
def connect_for_long_burst(
    bench: Bench, packets: int, short_estimate: bool = False, per_qp: bool = False, idle_ms: int | None = None
) -> dict[str, int]:
    """As `connect_in_lockstep`, with a QWND_max that lets fast start run well past the time that `packets` take.

    Gives that time as `burst_ns`, and the usual `rtt_ns`. With `short_estimate` the former is the default RTT estimate.
    `idle_ms` is the idle interval.
    """
    mtu = max(bench.profile["mtus"])
    burst_ns = packets * bench.transmission_ns(mtu)
    window = 2 * _exit_deadline(bench, burst_ns) // bench.transmission_ns(mtu)
    settings = {"initial_rtt_ns": burst_ns} if short_estimate else {}
    if idle_ms is not None:
        settings["fast_start_idle_ms"] = idle_ms
    flows = -(-window // min(USUAL_FWND_MAX, bench.profile["tx_window"]))
    rtt_ns = 4 * _exit_deadline(bench, burst_ns)
    connect_in_lockstep(bench, window, flows, settings, per_qp, rtt_ns=rtt_ns, mtu=mtu)
    return {"burst_ns": burst_ns, "rtt_ns": rtt_ns}


@step
def ack_promptly(lockstep: Lockstep, after: int, packets: int = 1, marked: int = 0, rtt_ns: int | None = None) -> int:
    """As soon as `after` packets are in flight, acknowledge the oldest `packets`. Gives the time that the acks arrive.

    Only the device's reaction time passes afterwards, so the estimated RTT of fast start has not run out.
    """
    bench = lockstep.bench
    await_in_flight(lockstep, after)
    bench.run_for(bench.transmission_ns(len(lockstep.in_flight[-1].packet.raw)))
    while packets > 0:
        covered = lockstep.oldest(packets)
        lockstep.acknowledge(covered, marked, rtt_ns)
        packets -= len(covered)
    arrival = bench.sent_by
    bench.settle()
    return arrival


@step
def expect_burst_ends(lockstep: Lockstep, at: int | None = None, after_ns: int = 0) -> None:
    """Fast start ends at the time `at`, or `after_ns` after its first packet: only what an ack frees is sent later."""
    lockstep.settle()
    fresh = needed([sent for sent in lockstep.recent if not sent.copy], "the device sent nothing of what was posted")
    start, most = (fresh[0].time, 0) if at is None else (at, _OPENED_BY_AN_ACK)
    late = [sent for sent in fresh if sent.time > start + _exit_deadline(lockstep.bench, after_ns)]
    if len(late) > most:
        cause = f"an estimated RTT of {after_ns} ns had passed" if at is None else f"an ack arrived at {at} ns"
        raise Broken(f"fast start sent more packets after {cause}", late[0].packet, allowed=most, actual=len(late))


@step
def expect_first_flow(lockstep: Lockstep) -> None:
    """The QP's first packet went on flow 0: the first by POSN, or else the first to leave."""
    if lockstep.first.flow:
        expect_fields(_in_posn_order(lockstep.receiver.transmissions)[0].packet, {"base.flow_id": 0})


@step
def expect_bursts(lockstep: Lockstep) -> None:
    """Fast start put fast_start_burst packets on each flow before it began the next on that port.

    The bursts show in the order of the POSNs, as in Figure 6.2, or else in the order on the wire.
    Figure 6.4 shows a schedule that has no bursts. For a device that follows one, the vector is unsupported.
    """
    transmissions = looked_at(lockstep.receiver.transmissions, "data packet")
    try:
        _check_bursts(_in_posn_order(transmissions), lockstep.settings)
    except Broken as by_posn:
        try:
            _check_bursts(transmissions, lockstep.settings)
        except (Broken, Unobserved, Unsupported):
            raise by_posn from None


def _check_bursts(transmissions: list[Transmission], settings: Settings) -> None:
    burst, ports = settings["fast_start_burst"], sorted({sent.packet.port for sent in transmissions})
    flows_left = len({sent.flow for sent in transmissions}) < settings["tx_flow_count"]
    measured = False
    for port in ports:
        *finished, last = runs = _first_runs(sent for sent in transmissions if sent.packet.port == port)
        if runs[0] == 1 < burst:
            raise Unsupported("the device's fast start interleaves its flows, so the burst does not show in it")
        # The last burst may be cut short by the end of the data, or run on into the turns that follow the bursts.
        if (flows_left and last > 2 * (burst + 1)) or (not finished and len(ports) == 1):
            finished.append(last)
        # The text moves on when the window is greater than the burst, and Figure 6.2 when it is equal.
        for length in finished[:1] if burst == 1 else finished:
            message = "fast start put the wrong number of packets on a flow before the next"
            Span(burst, burst + 1).expect(length, message)
            measured = True
    if not measured:
        raise Unobserved("each port has begun only one flow, so the end of a burst does not show")


def _exit_deadline(bench: Bench, timer_ns: int) -> int:
    """The device notices within its reaction time, and what it had by then chosen to send leaves within another."""
    return bench.latest(timer_ns) + bench.reaction_ns


def _in_posn_order(transmissions: Iterable[Transmission]) -> list[Transmission]:
    """Data is fetched after a packet is scheduled (4.5.2), so packets of different flows can overtake each other."""
    return sorted(transmissions, key=lambda sent: (sent.copy, sent.piece.place))


def _first_runs(transmissions: Iterable[Transmission]) -> list[int]:
    """How many packets in a row each flow had when it was begun."""
    runs: dict[int, int] = {}
    for flow, packets in groupby(sent.flow for sent in transmissions):
        runs.setdefault(flow, len(list(packets)))
    return list(runs.values())
