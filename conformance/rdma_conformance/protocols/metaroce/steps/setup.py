"""Connecting a QP so that it has the flows, the timers and the window that a scenario needs."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Unpack

from rdma_conformance.protocols.common.checks import require_limits
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.constants import LONGEST_BACKOFF, QP_TIMEOUT_UNIT_NS, backoff_ns
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.peer.receiver import usual_round_trip
from rdma_conformance.protocols.metaroce.settings import nearest_rto
from rdma_conformance.protocols.metaroce.steps.connections import Options, choose_mtu, configure, open_connection
from rdma_conformance.protocols.metaroce.steps.requester.completions import await_completions
from rdma_conformance.protocols.metaroce.steps.requester.round_trips import settling_samples
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step

_ROUND_TRIPS_IN_RTO = 64
_RTOS_IN_QP_TIMEOUT = 2
_FASTEST_INCREASE = 100
_WARM_UP_ROUNDS = 8


@core_step
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    window: int | None = None,
    settings: Settings | None = None,
    scope: Literal["device", "qp"] = "device",
    qp_settings: Settings | None = None,
    flows: int = 1,
    measured: bool = True,
    exact: bool = False,
    **options: Unpack[Options],
) -> dict[str, int]:
    """`settings` are set on the whole device wherever the specification has a global setting.

    With `scope: qp` they are set on the QP instead. `qp_settings` are always set on the QP. The `state` is `rts` by
    default, and with `reset` the QP is created but not connected.

    The QP gets at least this number of `flows`. `wiring` lists pairs of a local and a remote port. `tags: [1, 2]` adds
    those tags, which are then named `qp.1` and `qp.2`. `create` holds further arguments of `create_qp` for tag 0, and
    `tag_create` holds them for each of the `tags` in turn.

    With a `window`, the device sends on exactly `flows` flows. It uses the timers of `choose_timers`, which this step
    then returns too. The step first posts some writes to open the window and to give the device an RTT sample, unless
    `measured` is false. Later steps do not count those packets. The window may grow larger, unless `exact` is true.
    """
    if scope == "qp":
        settings, qp_settings = None, (settings or {}) | (qp_settings or {})
    if window is None:
        timers, settings = {}, _receive_flows(bench, flows, options.get("tags", ())) | (settings or {})
    else:
        timers = _set_timers_and_window(bench, window, flows, exact)
    connection = open_connection(bench, qp, settings=settings, qp_settings=qp_settings, **options)
    receiver = connection.receiver
    if window is not None:
        receiver.round_trip_ns = max(receiver.round_trip_ns, 2 * window * bench.transmission_ns(connection.mtu))
        if measured:
            _warm_up(connection, window)
    numbers = {"qpn": connection.qpn, "peer_qpn": connection.peer_qpn, "mtu": connection.mtu}
    return timers | numbers | {"round_trip_ns": receiver.round_trip_ns}


@public_step
def choose_timers(bench: Bench) -> dict[str, int]:
    """Return the shortest timers that the device accepts and that are well above its reaction time.

    The result has `round_trip_ns`, `rto_ns` and `rto_max_ns`. `qp_timeout` is the code for a QP timeout of at least two
    RTOs, and `qp_timeout_ns` is its length. `backoff` is the code for an RNR backoff of less than half an RTO, and
    `backoff_ns` is its length. `long_backoff` is the code for a backoff of several QP timeouts.
    """
    profile, round_trip = bench.profile, usual_round_trip(bench, choose_mtu(bench, None))
    rto = nearest_rto(profile, "min", _ROUND_TRIPS_IN_RTO * round_trip)
    rto = profile["longest_rto_min_ns"] if bench.background.long_timers else rto
    timeout = max(profile["min_qp_timeout"], (_RTOS_IN_QP_TIMEOUT * rto // QP_TIMEOUT_UNIT_NS).bit_length())
    backoff = _backoff_code(_ROUND_TRIPS_IN_RTO // 4 * round_trip)
    return {
        "round_trip_ns": round_trip,
        "rto_ns": rto,
        "rto_max_ns": nearest_rto(profile, "max", 16 * rto),
        "qp_timeout": timeout,
        "qp_timeout_ns": QP_TIMEOUT_UNIT_NS << timeout,
        "backoff": backoff,
        "backoff_ns": backoff_ns(backoff),
        "long_backoff": _backoff_code(4 * QP_TIMEOUT_UNIT_NS << timeout),
    }


def _backoff_code(at_least_ns: int) -> int:
    return next((code for code in range(1, LONGEST_BACKOFF) if backoff_ns(code) >= at_least_ns), LONGEST_BACKOFF)


def _receive_flows(bench: Bench, flows: int, tags: Sequence[int]) -> Settings:
    profile, qps = bench.profile, len(bench.state(MetaRocePeer).connections) + 1
    require_limits(bench, max_rx_flows=flows, max_tags=max(tags, default=0) + 1, max_qps=qps)
    if flows <= profile["default_rx_flow_count"]:
        return {}
    return {"flow_count" if flows <= profile["max_tx_flows"] else "rx_flow_count": flows}


def _set_timers_and_window(bench: Bench, window: int, flows: int, exact: bool) -> dict[str, int]:
    """Ask for the RTO of `choose_timers`, no QP timeout and immediate SACK retransmission. Returns those timers."""
    timers = choose_timers(bench)
    settings = _usual_settings(bench, timers, window, flows)
    try:
        configure(bench, **settings)
    except (Unsupported, Refused):  # The device may still take some of them.
        for name, value in settings.items():
            with suppress(Unsupported, Refused):
                configure(bench, **{name: value})
    taken = bench.state(MetaRocePeer).device_settings
    if taken["tx_flow_count"] > flows:
        raise Unsupported("the vector needs to set the number of flows")
    largest_windows = taken["fwnd_max"] * flows, "fast_start" in bench.profile.features and taken["initial_qwnd_max"]
    if exact and window not in largest_windows:
        raise Unsupported(f"the vector needs to hold the window to {window} packets")
    return timers


def _usual_settings(bench: Bench, timers: dict[str, int], window: int, flows: int) -> Settings:
    profile = bench.profile
    require_limits(bench, max_tx_flows=flows, tx_window=-(-window // flows))
    settings = {
        "rto_min_ns": timers["rto_ns"],
        "rto_max_ns": timers["rto_max_ns"],
        "rto_offset_ns": 0,
        "rto_packets": 0,
        "qp_timeout": 0,
        "wqe_timeout_ns": 0,
        "sack_retransmit": True,
        "sack_delayed": False,
        "flow_count": min(flows, profile["max_rx_flows"]),
        "initial_rtt_ns": timers["rto_ns"],
        "epsilon": _FASTEST_INCREASE,
        "qwnd_min": window,
        "fwnd_max": window,
    }
    if flows > profile["max_rx_flows"]:
        settings["tx_flow_count"] = flows
    if "fast_start" in profile.features:
        settings |= {"initial_qwnd_max": window, "fast_start_burst": max(1, min(4, window // flows))}
    if "rto_backoff" in profile.features:
        settings["rto_linear_retries"] = 15
    return settings


def _warm_up(connection: Connection, window: int) -> None:
    """Writes open the window and give the device its RTT. Packets and messages are then numbered from 0 again."""
    bench, receiver = connection.bench, connection.receiver
    source = connection.requests.buffer("write", window * connection.mtu)
    settling_rounds = -(-settling_samples(connection) * connection.settings["tx_flow_count"] // window)
    for round_number in range(settling_rounds + _WARM_UP_ROUNDS):
        request = connection.requests.post("write", source.length, region=source)
        if not await_completions(connection, [request]) or request.completions[0]["status"] != "success":
            raise NotJudged("a plain write, posted to open the window, did not succeed")
        bench.run_until(receiver.last_reply_at + bench.reaction_ns)
        times = [piece.copies[0].time for piece in receiver.pieces]
        connection.restart_count()
        if round_number >= settling_rounds and times and times[-1] - times[0] < receiver.round_trip_ns:
            return
