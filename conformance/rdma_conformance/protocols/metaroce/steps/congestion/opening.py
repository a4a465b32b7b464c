"""Connecting a QP whose packets the suite holds, and bringing its window to a known size."""

from typing import Unpack

from rdma_conformance.protocols.common.checks import Span, needed, require_limits
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.lockstep import BYSTANDER, Lockstep, Locksteps, lockstep_of
from rdma_conformance.protocols.metaroce.settings import nearest_rto
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.protocols.metaroce.steps.connections import Route, configure, open_connection
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import step

FAR_TARGET = 256
USUAL_FWND_MAX = 128
MOST_ROUNDS = 400

_PACKETS_PER_GBPS = 8
_SMALLEST_FWND_MAX = 64
_REACTIONS_IN_RTT = 32
_RTTS_IN_RTO = 40
_WINDOW_FOR_TWO_FLOWS = 24
_SHORT_BYTES = 8
_PLAIN_BASELINE = {
    "epsilon": 1,
    "beta_permille": 500,
    "lambda_permille": 1000,
    "gamma_permille": 1000,
    "omega_ns": 0,
    "qwnd_min": 1,
    "fwnd_floor": 1,
    "skip_high_rtt": False,
    "rto_packets": 0,
    "qp_timeout": 0,
}


@step
def connect_in_lockstep(
    bench: Bench,
    window: int = 16,
    flows: int = 1,
    settings: Settings | None = None,
    per_qp: bool = False,
    usual: Settings | None = None,
    packets_per_gbps: int | None = None,
    rtt_ns: int | None = None,
    omega_percent: int | None = None,
    qp: str = MAIN_QP,
    **route: Unpack[Route],
) -> dict[str, int]:
    """Connect a QP whose data stays in flight until a step acknowledges it. Gives `mtu` and `rtt_ns`.

    Congestion control is set to the defaults of Table 6.1, with `window` as the initial QWND_max, and to `usual`.
    `settings` then replace those, for the device or, with `per_qp`, for this QP alone; the step does not hold if they
    are refused. With `per_qp` a second QP is connected with the usual values, in case they leak. Unless `rtt_ns` is
    given, the RTT is the one at which each Gb/s of a rate hint stands for `packets_per_gbps` packets: by default 8,
    or more on a slow link. `omega_percent` adds omega to `settings`, as a part of that RTT.
    """
    if not rtt_ns and window > (packets_per_gbps or window) * bench.profile["link_gbps"]:
        raise Unsupported(f"the link is too slow to fill a window of {window} packets in this vector's RTT")
    packets_per_gbps = packets_per_gbps or max(_PACKETS_PER_GBPS, -(-3 * window // bench.profile["link_gbps"]))
    mtu = route["mtu"] = route.get("mtu") or _mtu_for_precision(bench, packets_per_gbps)
    rtt_ns = rtt_ns or packets_per_gbps * 8 * mtu
    usual = _usual_settings(bench, window, flows, rtt_ns, mtu) | (usual or {})
    try:
        configure(bench, **usual)
    except Refused as refusal:
        raise NotJudged(str(refusal)) from None
    settings = (settings or {}) | ({} if omega_percent is None else {"omega_ns": rtt_ns * omega_percent // 100})
    of_device, of_qp = (None, settings) if per_qp else (settings, None)
    peer_qpn = bench.rng.randrange(2, 1 << 24)
    connection = open_connection(bench, qp, settings=of_device, qp_settings=of_qp, peer_qpn=peer_qpn, **route)
    if per_qp:
        connect_bystander(bench, {name: usual[name] for name in settings if name in usual})
    bench.state(Locksteps)[qp] = Lockstep(connection, rtt_ns, window)
    return {"mtu": mtu, "rtt_ns": rtt_ns}


@step
def connect_at_capacity(bench: Bench, packets: int, ports: int = 1) -> None:
    """As `connect_in_lockstep`, with only `ports` left working, at the RTT in which each carries so many packets.

    The window starts at what they carry together, and grows fast.
    """
    mtu, link = max(bench.profile["mtus"]), bench.profile["link_gbps"]
    if (rtt_ns := packets * 8 * mtu // link) < bench.reaction_ns:
        raise Unsupported("the device's reaction time hides an RTT so short that its link limits the window")
    keep_only_ports(bench, ports)
    connect_in_lockstep(bench, packets * ports, ports, {"epsilon": 100}, rtt_ns=rtt_ns, mtu=mtu, ports=ports)
    lockstep_of(bench).baseline.capacity_gbps = Span(link, link * ports)


@step
def keep_only_ports(bench: Bench, ports: int) -> None:
    """All but the first so many ports lose their links."""
    for port in range(ports, bench.profile["ports"]):
        bench.call("set_port", port=port, up=False)


@step
def turn_to(locksteps: Locksteps, qp: str) -> None:
    """From here on, the steps that act on one QP in lockstep act on this one."""
    for other in [name for name in locksteps if name != qp]:
        locksteps[other] = locksteps.pop(other)


@step
def connect_bystander(bench: Bench, qp_settings: Settings | None = None) -> None:
    """Connect a second QP, if the device has one, on which nothing is sent and nothing of the first may show."""
    if bench.profile["max_qps"] > 1:
        open_connection(bench, BYSTANDER, qp_settings=qp_settings)


@window_step
def open_window(lockstep: Lockstep, target: int = FAR_TARGET) -> int:
    """Keep the device supplied with writes, and bring it to the window of `connect_in_lockstep`. Gives that window.

    Fast start gets there by itself; any other device is led there with acks and marks. A last ack then gives it an RTT
    sample and the rate hint that stands for a QWND_max of `target` packets, which later acks repeat.
    """
    keep_sending(lockstep)
    _lead_to(lockstep, lockstep.opening)
    lockstep.rate_hint = lockstep.hint_for(target)
    lockstep.acknowledge(lockstep.oldest(1))
    lockstep.settle()
    lockstep.baseline.measured(len(lockstep.in_flight))
    lockstep.begin_recent()
    return len(lockstep.in_flight)


@step
def keep_sending(lockstep: Lockstep) -> None:
    """From now on never let the send queue run dry. Waits until the device has sent all that it may."""
    lockstep.endless = True
    lockstep.settle()
    needed(lockstep.in_flight, "the device sent nothing of the writes that were posted")


@step
def post_packets(
    lockstep: Lockstep,
    packets: int | None = None,
    opcode: str = "write",
    tag: int = 0,
    short: bool = False,
    settle: bool = True,
) -> None:
    """Post one message of so many full packets, by default more than the window, and let the device send what it may.

    With `short`, each packet is a message of a few bytes. Without `settle`, no time passes.
    """
    packets = lockstep.opening + lockstep.opening // 4 if packets is None else packets
    lockstep.begin_recent()
    if short:
        for _ in range(packets):
            lockstep.posted += lockstep.connection.requests.post(opcode, _SHORT_BYTES, tag=tag).packets
    else:
        lockstep.post(packets, opcode, tag)
    if settle:
        lockstep.settle()


@step
def request_read(lockstep: Lockstep, packets: int) -> None:
    """Ask the device for a read response of so many full packets, which the suite holds like any other data."""
    connection = lockstep.connection
    region = connection.new_region(packets * connection.mtu, ["remote_read"])
    (request,) = connection.sender.message("read", address=region.address, rkey=region.rkey, length=region.length)
    connection.deliver(request)
    lockstep.posted += packets
    lockstep.settle()


@step
def await_in_flight(lockstep: Lockstep, packets: int) -> None:
    """Wait until so many packets are in flight, and no longer."""
    bench = lockstep.bench
    if not bench.run_for(lockstep.rtt_ns + bench.reaction_ns, lambda: len(lockstep.in_flight) >= packets):
        raise NotJudged(f"the device did not send {packets} packets without an ack")


def _lead_to(lockstep: Lockstep, wanted: int) -> None:
    lockstep.baseline.measured(len(lockstep.in_flight))
    if wanted >= _WINDOW_FOR_TWO_FLOWS and lockstep.settings["tx_flow_count"] > 1:
        lockstep.rate_hint = lockstep.hint_for(FAR_TARGET)
        lockstep.rounds_until(lambda: _is_spread(lockstep), MOST_ROUNDS)
    lockstep.rate_hint = lockstep.hint_for(max(wanted, len(lockstep.in_flight)) + 1)
    lockstep.rounds_until(lambda: len(lockstep.in_flight) >= wanted, MOST_ROUNDS)
    for _ in range(MOST_ROUNDS):
        if (excess := len(lockstep.in_flight) - wanted) <= 0:
            break
        packets = lockstep.oldest(min(excess, constants.MAX_CNP), lockstep.windows.most_common(1)[0][0])
        lockstep.acknowledge(packets, marked=len(packets))
        lockstep.settle()
    if abs(len(lockstep.in_flight) - wanted) > 1:
        raise NotJudged(f"acks and marks did not bring the window to {wanted} packets: it is {len(lockstep.in_flight)}")


def _is_spread(lockstep: Lockstep) -> bool:
    """Whether two flows have a few packets each, or else growing further is not going to bring that about."""
    windows = lockstep.windows
    well_used = sum(packets >= 4 for packets in windows.values())
    return well_used >= 2 or len(windows) > 2 or windows.total() >= USUAL_FWND_MAX


def _mtu_for_precision(bench: Bench, packets_per_gbps: int) -> int:
    """The smallest at which the RTT dwarfs the device's own latency."""
    offered: list[int] = sorted(bench.profile["mtus"])
    shortest_rtt = _REACTIONS_IN_RTT * bench.reaction_ns
    return next((mtu for mtu in offered if mtu >= 1024 and packets_per_gbps * 8 * mtu >= shortest_rtt), offered[-1])


def _usual_settings(bench: Bench, window: int, flows: int, rtt_ns: int, mtu: int) -> Settings:
    profile = bench.profile
    require_limits(bench, max_tx_flows=flows, tx_window=_SMALLEST_FWND_MAX)
    longest = _RTTS_IN_RTO * max(rtt_ns, 4 * bench.reaction_ns, window * bench.transmission_ns(mtu))
    rto_min = nearest_rto(profile, "min", longest)
    settings = _PLAIN_BASELINE | {
        "flow_count" if flows <= profile["max_rx_flows"] else "tx_flow_count": flows,
        "fwnd_max": USUAL_FWND_MAX if profile["tx_window"] >= USUAL_FWND_MAX else _SMALLEST_FWND_MAX,
        "initial_rtt_ns": rtt_ns,
        "rto_max_ns": nearest_rto(profile, "max", max(longest, rto_min)),
        "rto_min_ns": rto_min,
    }
    if "fast_start" in profile.features:
        settings |= {"initial_qwnd_max": window, "fast_start_burst": 4}
    if "advanced_cc" in profile.features:
        settings["advanced_cc"] = False
    if "fast_start_reentry" in profile.features:
        settings["fast_start_idle_ms"] = 0
    return settings
