"""Waiting for the wrap of the device's timestamp."""

from rdma_conformance.protocols.metaroce.constants import TIMESTAMP_MASK
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.steps.requester.completions import await_completions
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_MOST_READINGS = 40
_CLOSE_ROUND_TRIPS = 16


@step
def await_timestamp_wrap(bench: Bench) -> None:
    """Let time pass until a packet that is posted now leaves before the timestamp wraps, and its ack comes after.

    Writes read the clock ever closer to the wrap, so its rate need not be exactly the declared one. Packets and
    messages are then numbered from 0 again.
    """
    if bench.timing_error_ns:
        raise Unsupported("in real time a packet cannot be timed to the wrap of the timestamp")
    connection = connection_of(bench)
    receiver, requests = connection.receiver, connection.requests
    source = requests.buffer("write", 8)
    for _ in range(_MOST_READINGS):
        if not await_completions(bench, connection, [requests.post("write", source.length, region=source)]):
            raise NotJudged("a plain write, posted to read the device's clock, did not complete")
        packet = receiver.transmissions[-1].packet
        receiver.restart_count()
        requests.restart_count()
        ticks_left = TIMESTAMP_MASK + 1 - packet["meth.timestamp"]
        left = packet.time + ticks_left * 1000 // bench.profile["timestamp_mhz"] - bench.now
        if receiver.round_trip_ns <= left <= _CLOSE_ROUND_TRIPS * receiver.round_trip_ns:
            bench.run_for(int(left) - receiver.round_trip_ns * 3 // 4)
            return
        bench.run_for(max(int(left) * 3 // 4, 0))
    raise Unsupported("the timestamp does not come to its wrap at the rate that the profile declares")
