"""Measuring the parameters of a MetaRoCE profile."""

from collections.abc import Sequence
from functools import partial

from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.measuring import Laboratory, Measurement, Probes, largest
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.steps.connections import configure, open_connection
from rdma_conformance.protocols.metaroce.steps.setup import connect
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Declined, NotJudged
from rdma_conformance.wire.packet import Fields, Packet

_MOST_TAGS, _MOST_FLOWS, _MOST_WINDOW = 256, 4096, 32767
_MOST_TRIED = 64
"""Of transmit flows, and of reads at once."""
_WINDOW_TRIED = 512
_TIMESTAMP_INTERVAL_NS = 400_000
_WORD = 8


def _tags(lab: Laboratory) -> int:
    """So many tags could be created on one QP."""

    def create(count: int, bench: Bench) -> None:
        bench.call("create_qp", qp=MAIN_QP)
        for tag in range(1, count):
            bench.call("create_qp", qp=f"{MAIN_QP}.{tag}", parent=MAIN_QP, tag=tag)

    return largest(range(1, _MOST_TAGS + 1), lambda count: lab.accepts(partial(create, count)))


def _furthest(parameter: str, setting: str, *values: int, needs: Sequence[str] = ()) -> Measurement:
    """The limit of a setting. The values begin with the one that every device takes, and grow more demanding."""
    downwards = values[0] > values[-1]

    def measure(lab: Laboratory) -> int:
        tried = sorted({*values, lab.profile[parameter]}, reverse=downwards)
        return largest(tried, lambda value: lab.accepts(partial(open_connection, settings={setting: value})))

    measure.__doc__ = f"The device accepts this as {setting}. Beyond {values[-1]:,}, only a declared value is tried."
    return Measurement(parameter, measure, "more" if downwards else "less", needs=needs)


def _request(bench: Bench, opcode: str, fields: Fields) -> None:
    """Send a message of one packet that asks for an ack. It is a QP's first, unless `fields` say otherwise."""
    if "probed" not in bench.memory.regions:
        access = ["local_write", "remote_write", *["remote_read"] * (opcode == "read_request")]
        bench.memory.region("probed", _WORD, access)
    region = bench.memory.named("probed")
    aim = {} if opcode == "send" else {"reth.address": region.address, "reth.r_key": region.rkey, "reth.length": _WORD}
    payload = b"" if opcode == "read_request" else bytes(_WORD)
    connection_of(bench).transmit(opcode, {"meth.a": 1} | aim | fields, payload)


def _ack_for(lab: Laboratory, opcode: str, fields: Fields, settings: Settings | None = None) -> Fields:
    """The fields of the ack that one packet draws from a new QP, or none. An HRNR is retried once."""
    bench = lab.bench()
    try:
        open_connection(bench, settings=settings)
    except Declined:
        return {}

    def acks() -> list[Packet]:
        return [packet for packet in bench.received if packet.opcode == "ack" and not packet.problem]

    for _ in range(2):
        bench.received.clear()
        _request(bench, opcode, fields)
        if bench.settle(DATA_PATH_NS, acks) and not constants.is_hrnr(acks()[0]):
            return acks()[0].fields
        bench.run_for(DATA_PATH_NS)
    return {}


def _is_taken(lab: Laboratory, fields: Fields, settings: Settings | None = None) -> bool:
    ack = _ack_for(lab, "write", fields, settings)
    return ack.get("saeth.status") in (0, constants.SACK) and ack["saeth.max_fsn"] == fields.get("meth.fsn", 0)


def _rx_window(lab: Laboratory) -> int:
    """The device took a packet so many FSNs after the Cumulative FSN, and none further ahead."""
    return largest(range(1, _MOST_WINDOW + 1), lambda size: _is_taken(lab, {"meth.fsn": size - 1}))


def _msn_window(lab: Laboratory) -> int:
    """The device took a message so many MSNs after the CDMSN, and none further ahead."""
    return largest(range(1, _MOST_WINDOW + 1), lambda size: _is_taken(lab, {"meth.msn": size - 1}))


def _rnr_window(lab: Laboratory) -> int:
    """The RNR vector marked a send without a receive so many FSNs after the Cumulative FSN."""
    sizes = range(1, min(lab.profile["rx_window"], 8 * constants.VECTOR_BYTES) + 1)
    return largest(sizes, lambda size: _ack_for(lab, "send", {"meth.fsn": size - 1}).get("saeth.rnr_vector"))


def _default_rx_flows(lab: Laboratory) -> int:
    """After a reset, the device took packets on so many flows."""
    return largest(range(1, _MOST_FLOWS + 1), lambda count: _is_taken(lab, {"base.flow_id": count - 1}))


def _max_rx_flows(lab: Laboratory) -> int:
    """When asked to, the device took packets on so many flows."""
    adaptive = lab.accepts(partial(configure, adaptive_rx_flows=True))

    def takes(count: int) -> bool:
        settings = {"adaptive_rx_flows": True} if adaptive else {"rx_flow_count": count}
        return count <= lab.profile["default_rx_flow_count"] or _is_taken(lab, {"base.flow_id": count - 1}, settings)

    return largest(range(1, _MOST_FLOWS + 1), takes)


def _responder_resources(lab: Laboratory) -> int:
    """So many reads were taken before an HRNR, while no response was acknowledged. At most 64 are tried."""
    bench = lab.bench()
    open_connection(bench)
    connection_of(bench).receiver.acknowledges = False
    most = min(_MOST_TRIED, lab.profile["msn_window"])
    for number in range(most):
        _request(bench, "read_request", {"meth.fsn": number, "meth.msn": number})
    bench.settle(DATA_PATH_NS)
    turned_away = [packet["saeth.cumulative_fsn"] for packet in bench.received if constants.is_hrnr(packet)]
    if not bench.received or 0 in turned_away:
        raise NotJudged("not even one read was taken")
    return int(min(turned_away, default=most))


# The device as a requester


def _data(bench: Bench) -> list[Packet]:
    return [packet for packet in bench.received if packet.opcode == "write" and not packet.problem]


def _sent_unanswered(bench: Bench, packets: int) -> list[Packet]:
    """Post a write of so many packets, and give those that the device sends without an ack."""
    connection = connection_of(bench)
    connection.receiver.acknowledges = False
    connection.requests.post("write", packets * connection.mtu)
    sent = -1
    while sent < (sent := len(_data(bench))):
        bench.settle(bench.transmission_ns(connection.mtu))
    if not sent:
        raise NotJudged("the device sent nothing")
    return _data(bench)


def _timestamp_mhz(lab: Laboratory) -> int:
    """The timestamps of two writes that were sent 400 µs apart."""
    bench = lab.bench()
    open_connection(bench)
    for _ in range(2):
        connection_of(bench).requests.post("write", _WORD)
        bench.run_for(_TIMESTAMP_INTERVAL_NS)
    firsts = [packet for packet in _data(bench) if not packet["meth.r"]]
    if len(firsts) != 2:
        raise NotJudged("the device did not send the two writes")
    ticks = firsts[1]["meth.timestamp"] - firsts[0]["meth.timestamp"] & constants.TIMESTAMP_MASK
    if not (mhz := round(ticks * 1000 / (firsts[1].time - firsts[0].time))):
        raise NotJudged("the timestamp does not advance")
    return int(mhz)


def _tx_window(lab: Laboratory) -> int:
    """A flow with an open window sent so many packets without an ack. Beyond 512, only a declared value is tried."""
    declared = lab.profile["tx_window"]
    sizes = range(1, max(_WINDOW_TRIED, declared) + 1)
    window = largest(sizes, lambda size: lab.accepts(partial(configure, fwnd_max=size)))
    bench = lab.bench(tx_window=_MOST_WINDOW)
    connect(bench, window=window)
    bench.received.clear()
    sent = len({packet["meth.fsn"] for packet in _sent_unanswered(bench, window)})
    if sent == window < declared:
        raise NotJudged(f"no flow's window can be set above {window}")
    return sent


def _flows_in_a_long_write(bench: Bench) -> int:
    connection = connection_of(bench)
    request = connection.requests.post("write", _WINDOW_TRIED * connection.mtu)
    bench.run_for(_WINDOW_TRIED * connection.receiver.round_trip_ns, lambda: request.completions)
    if not _data(bench):
        raise NotJudged("the device sent nothing")
    return 1 + int(max(packet["base.flow_id"] for packet in _data(bench)))


def _default_tx_flows(lab: Laboratory) -> int:
    """After a reset, a long write used so many flows."""
    bench = lab.bench()
    open_connection(bench)
    return _flows_in_a_long_write(bench)


def _max_tx_flows(lab: Laboratory) -> int:
    """A long write used so many flows when the device was offered the most that it accepts, up to 64."""
    counts = range(1, max(_MOST_TRIED, lab.profile["max_tx_flows"]) + 1)
    offered = largest(counts, lambda count: lab.accepts(partial(configure, tx_flow_count=count)))
    bench = lab.bench(max_tx_flows=offered)
    connect(bench, window=4 * offered, flows=offered, measured=False)
    return int(max(_flows_in_a_long_write(bench), lab.profile["default_tx_flow_count"]))


PROBES = Probes(
    measurements=(
        Measurement("timestamp_mhz", _timestamp_mhz, role="requester", explains_failures=True),
        Measurement("max_tags", _tags, "less"),
        Measurement("rx_window", _rx_window, role="responder"),
        Measurement("msn_window", _msn_window, role="responder"),
        Measurement("rnr_window", _rnr_window, "less", role="responder"),
        Measurement("default_rx_flow_count", _default_rx_flows, role="responder"),
        Measurement("max_rx_flows", _max_rx_flows, "less", role="responder"),
        Measurement("responder_resources", _responder_resources, "less", role="responder", needs=["read"]),
        _furthest("max_rd_atomic_limit", "max_rd_atomic", 1, 2, 4, 8, 16, needs=["read"]),
        _furthest("max_initial_csn", "initial_rx_csn", 255, 65535),
        _furthest("max_fast_start_burst", "fast_start_burst", 16, 100, needs=["fast_start"]),
        _furthest("shortest_rto_min_ns", "rto_min_ns", 5_000_000, 1_000_000, 100_000, 10_000),
        _furthest("shortest_rto_max_ns", "rto_max_ns", 100_000_000, 10_000_000, 1_000_000),
        Measurement("default_tx_flow_count", _default_tx_flows, "more", role="requester"),
        Measurement("max_tx_flows", _max_tx_flows, "less", role="requester"),
        Measurement("tx_window", _tx_window, "less", role="requester"),
    ),
    allowances=("tail_probe", "implicit_ack", "cdmsn_solicitation", "nak_rate_limit", "advanced_cc"),
    witnesses={
        "atomic_byte_order": "responder/atomics/fetch-add",
        "entropy_field": "paths/entropy/one-value-for-each-flow",
        "first_rtt_sample": "requester/rtt",
        "cap_rtt": "congestion/cap/follows-the-rtt",
        "srq_strategy": "responder/shared-queues/no-deadlock",
        "tail_probe": "requester/timeout/lower-bound",
    },
)
