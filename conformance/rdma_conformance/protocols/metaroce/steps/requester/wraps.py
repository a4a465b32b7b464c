"""The device's timestamp and FSN: how finely they count, and bringing each to its wrap."""

from collections.abc import Sequence
from itertools import pairwise

from rdma_conformance.protocols.common.checks import Span
from rdma_conformance.protocols.metaroce.constants import TIMESTAMP_MASK
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.steps.requester.completions import await_completions
from rdma_conformance.protocols.metaroce.steps.requester.sending import expect_sent
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_MOST_READINGS = 40
_CLOSE_ROUND_TRIPS = 16
_SLOWEST_TICK_NS, _FASTEST_TICKS_IN_NS = 4, 4
_STREAMED_PACKETS, _STREAMED_PACKETS_PER_ACK = 1024, 32


@step
def expect_fine_clock(connection: Connection, gaps_ns: Sequence[int]) -> None:
    """Writes posted so far apart are stamped by a clock that ticks about once a nanosecond, and not in large steps."""
    bench, field, steps = connection.bench, "meth.timestamp", []
    for gap in (0, *gaps_ns):
        bench.run_for(gap)
        connection.requests.post("write", connection.mtu)
        expect_sent(connection)
    for earlier, later in pairwise(piece.copies[0].packet for piece in connection.receiver.pieces):
        elapsed, ticks = later.time - earlier.time, (later[field] - earlier[field]) & TIMESTAMP_MASK
        least = (elapsed - bench.reaction_ns) // _SLOWEST_TICK_NS
        most = (elapsed + bench.reaction_ns) * _FASTEST_TICKS_IN_NS
        Span(least, most).expect(ticks, f"the timestamp advanced by the wrong amount in {elapsed} ns", later, field)
        steps.append(ticks)
    if grain := next((grain for grain in (1000, 100, 64) if not any(ticks % grain for ticks in steps)), None):
        last = connection.receiver.transmissions[-1].packet
        raise Broken("the timestamp advances in coarse steps", last, field=field, allowed=1, actual=grain)


@step
def await_timestamp_wrap(connection: Connection) -> None:
    """Let time pass until a packet that is posted now leaves before the timestamp wraps, and its ack comes after.

    Writes read the clock ever closer to the wrap, so its rate need not be exactly the declared one. Packets and
    messages are then numbered from 0 again.
    """
    bench, receiver, requests = connection.bench, connection.receiver, connection.requests
    if bench.timing_error_ns:
        raise Unsupported("in real time a packet cannot be timed to the wrap of the timestamp")
    source = requests.buffer("write", 8)
    for _ in range(_MOST_READINGS):
        if not await_completions(connection, [requests.post("write", source.length, region=source)]):
            raise NotJudged("a plain write, posted to read the device's clock, did not complete")
        packet = receiver.transmissions[-1].packet
        connection.restart_count()
        ticks_left = TIMESTAMP_MASK + 1 - packet["meth.timestamp"]
        left = packet.time + ticks_left * 1000 // bench.profile["timestamp_mhz"] - bench.now
        if receiver.round_trip_ns <= left <= _CLOSE_ROUND_TRIPS * receiver.round_trip_ns:
            bench.run_for(int(left) - receiver.round_trip_ns * 3 // 4)
            return
        bench.run_for(max(int(left) * 3 // 4, 0))
    raise Unsupported("the timestamp does not come to its wrap at the rate that the profile declares")


@step
def send_up_to_fsn(connection: Connection, fsn: int) -> None:
    """Have the device send writes, acknowledged sparingly, until this is the next FSN of its one flow.

    Packets and messages are then numbered from 0 again.
    """
    receiver, requests = connection.receiver, connection.requests
    source = requests.buffer("write", _STREAMED_PACKETS * connection.mtu)
    receiver.ack_every, receiver.ignores_requests = _STREAMED_PACKETS_PER_ACK, True
    while (left := fsn - 1 - receiver.flows[0].sent) > 0:
        request = requests.post("write", min(left, _STREAMED_PACKETS) * connection.mtu, region=source)
        if not await_completions(connection, [request]) or not request.delivered:
            raise Broken("the writes stop before the last FSN", allowed=fsn - 1, actual=receiver.flows[0].sent)
        connection.restart_count()
        receiver.forget_delivered()
        connection.packets.clear()
        connection.bench.received.clear()
    receiver.ack_every, receiver.ignores_requests = 1, False
