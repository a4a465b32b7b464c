"""Connecting a requester so that its timers and its window are known."""

from contextlib import suppress
from typing import Any

from rdma_conformance.protocols.metaroce.constants import QP_TIMEOUT_UNIT_NS, backoff_ns
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer, connection_of
from rdma_conformance.protocols.metaroce.peer.receiver import usual_round_trip
from rdma_conformance.protocols.metaroce.steps.connections import choose_mtu, configure
from rdma_conformance.protocols.metaroce.steps.requester.completions import await_completions
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unsupported
from rdma_conformance.runner.steps import public_step, step

_ROUND_TRIPS_IN_RTO = 64
_RTOS_IN_QP_TIMEOUT = 2
_FASTEST_INCREASE = 100
_WARM_UP_ROUNDS = 8
_TIME_CONSTANTS = 12
_LONGEST_BACKOFF = 15
_STREAMED_PACKETS = 1024
_STREAMED_PACKETS_PER_ACK = 32


@public_step
def choose_timers(bench: Bench) -> dict[str, int]:
    """Give the shortest timers that this device takes and that stand well clear of its reaction time.

    They are `round_trip_ns`, `rto_ns` and `rto_max_ns`; the code `qp_timeout`, of two RTOs or more, with its
    `qp_timeout_ns`; the RNR code `backoff`, of under half an RTO, with its `backoff_ns`; and the RNR code
    `long_backoff`, of several QP timeouts.
    """
    profile, round_trip = bench.profile, usual_round_trip(bench, choose_mtu(bench, None))
    rto = min(max(profile["shortest_rto_min_ns"], _ROUND_TRIPS_IN_RTO * round_trip), profile["longest_rto_min_ns"])
    rto = profile["longest_rto_min_ns"] if bench.background.long_timers else rto
    timeout = max(profile["min_qp_timeout"], (_RTOS_IN_QP_TIMEOUT * rto // QP_TIMEOUT_UNIT_NS).bit_length())
    backoff = _backoff_of(_ROUND_TRIPS_IN_RTO // 4 * round_trip)
    return {
        "round_trip_ns": round_trip,
        "rto_ns": rto,
        "rto_max_ns": min(max(profile["shortest_rto_max_ns"], 16 * rto), profile["longest_rto_max_ns"]),
        "qp_timeout": timeout,
        "qp_timeout_ns": QP_TIMEOUT_UNIT_NS << timeout,
        "backoff": backoff,
        "backoff_ns": backoff_ns(backoff),
        "long_backoff": _backoff_of(4 * QP_TIMEOUT_UNIT_NS << timeout),
    }


def _backoff_of(at_least_ns: int) -> int:
    return next((code for code in range(1, _LONGEST_BACKOFF) if backoff_ns(code) >= at_least_ns), _LONGEST_BACKOFF)


def set_known_timers_and_window(bench: Bench, window: int, flows: int, exact: bool) -> dict[str, int]:
    """Ask for the RTO of `choose_timers`, no QP timeout and immediate SACK retransmission. Returns those timers."""
    timers = choose_timers(bench)
    _prefer(bench, _usual_settings(bench, timers, window, flows))
    taken = bench.state(MetaRocePeer).device_settings
    largest_windows = taken["fwnd_max"] * flows, "fast_start" in bench.profile.features and taken["initial_qwnd_max"]
    if exact and window not in largest_windows:
        raise Unsupported(f"the vector needs to hold the window to {window} packets")
    return timers


@step
def send_up_to_fsn(bench: Bench, fsn: int) -> None:
    """Have the device send writes, acknowledged sparingly, until this is the next FSN of its one flow.

    Packets and messages are then numbered from 0 again.
    """
    connection = connection_of(bench)
    receiver, requests = connection.receiver, connection.requests
    source = requests.buffer("write", _STREAMED_PACKETS * connection.mtu)
    receiver.ack_every, receiver.ignores_requests = _STREAMED_PACKETS_PER_ACK, True
    while (left := fsn - 1 - receiver.flows[0].sent) > 0:
        request = requests.post("write", min(left, _STREAMED_PACKETS) * connection.mtu, region=source)
        if not await_completions(bench, connection, [request]) or not request.delivered:
            raise Broken(f"the writes stop at FSN {receiver.flows[0].sent}")
        receiver.forget_delivered()
        requests.restart_count()
        connection.packets.clear()
        bench.received.clear()
    receiver.ack_every, receiver.ignores_requests = 1, False


@step
def restart_tag(bench: Bench, tag: int) -> None:
    """Return one tag to Reset and establish it again, numbering from 0."""
    connection = connection_of(bench)
    bench.call("control", call="reset_tag", arguments={"qp": connection.tags[tag].name})
    connection.tags[tag].restart({})
    connection.receiver.restart_tag(tag)


def _usual_settings(bench: Bench, timers: dict[str, int], window: int, flows: int) -> dict[str, Any]:
    profile = bench.profile
    if flows > profile["max_tx_flows"] or window > flows * profile["tx_window"]:
        raise Unsupported(f"the vector needs {window} packets in flight on {flows} flows")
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


def _prefer(bench: Bench, settings: dict[str, Any]) -> None:
    """A device is asked for them one by one if it does not take them all."""
    try:
        configure(bench, **settings)
    except (Unsupported, Refused):
        for name, value in settings.items():
            with suppress(Unsupported, Refused):
                configure(bench, **{name: value})
    if bench.state(MetaRocePeer).device_settings["tx_flow_count"] > settings.get(
        "tx_flow_count", settings["flow_count"]
    ):
        raise Unsupported("the vector needs to set the number of flows")


def settling_samples(connection: Connection) -> int:
    """How many equal samples leave nothing of the default RTT, on a device that filters its first one (4.5.1)."""
    if connection.bench.profile["first_rtt_sample"] == "replaces":
        return 0
    shift: int = max(connection.settings["alpha_qp_shift"], connection.settings["alpha_flow_shift"])
    return _TIME_CONSTANTS << shift


def warm_up(bench: Bench, connection: Connection, window: int) -> None:
    """Writes open the window and give the device its RTT. Packets and messages are then numbered from 0 again."""
    receiver, requests = connection.receiver, connection.requests
    source = requests.buffer("write", window * connection.mtu)
    settling_rounds = -(-settling_samples(connection) * connection.settings["tx_flow_count"] // window)
    for round_number in range(settling_rounds + _WARM_UP_ROUNDS):
        request = requests.post("write", source.length, region=source)
        completed = await_completions(bench, connection, [request]) and request.completions[0]["status"] == "success"
        if not completed:
            raise NotJudged("a plain write, posted to open the window, did not succeed")
        bench.run_until(receiver.last_reply_at + bench.reaction_ns)
        times = [piece.copies[0].time for piece in receiver.pieces]
        receiver.restart_count()
        requests.restart_count()
        if round_number >= settling_rounds and times and times[-1] - times[0] < receiver.round_trip_ns:
            return
