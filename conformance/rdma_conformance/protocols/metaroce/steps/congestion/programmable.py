"""What a congestion control algorithm can set and store (6.2.1, 6.2.3)."""

from collections import Counter

from rdma_conformance.devices.base import Result
from rdma_conformance.protocols.common.checks import Span, expect_equal, looked_at
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.lockstep import BYSTANDER, Lockstep
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_WORD_BITS = 32
_COARSEST_STEP = {"omega_ns": 1024, "rate_limit_gbps": 2}
"""The specification gives these no unit, so a device may round them."""


@step
def program_cc(connection: Connection, parameter: str, value: int, optional: bool = False, read: bool = True) -> None:
    """An algorithm reads the QP's parameter as it was configured, sets it, and reads the new value.

    A second QP keeps its own. If the parameter is `optional` and cannot be read, the vector is unsupported.
    Without `read` the algorithm only sets it.
    """
    before = connection.settings.get(parameter, 0)
    if optional and parameter not in connection.control("cc_read"):
        raise Unsupported(f"an algorithm cannot read {parameter}")
    if read:
        _expect_parameter(connection, parameter, before)
    connection.control("cc_write", **{parameter: value})
    connection.bench.settle()
    connection.settings[parameter] = _expect_parameter(connection, parameter, value) if read else value
    if read and (bystander := connection.bench.state(MetaRocePeer).connections.get(BYSTANDER)):
        _expect_parameter(bystander, parameter, before)


@window_step
def program_windows(lockstep: Lockstep, windows: list[int]) -> None:
    """An algorithm writes the flow windows. Each flow then has that many packets in flight, or what it had before."""
    before, lockstep.opening, written = lockstep.windows, sum(windows), Counter(dict(enumerate(windows)))
    lockstep.settle()
    lockstep.connection.control("cc_write", fwnd=windows)
    lockstep.baseline.measured(sum(windows))
    lockstep.settle()
    # A sender may hold back altogether while AWND.QP is not positive (7.2).
    blocked = any(packets > written[flow] for flow, packets in before.items())
    for flow in sorted({*written, *lockstep.windows}):
        most = max(written[flow], before[flow])
        message = f"flow {flow} does not keep to the window of {written[flow]} packets that was written"
        Span(0 if blocked else most, most).expect(lockstep.windows[flow], message)


@window_step
def expect_paced(lockstep: Lockstep, gbps: int) -> None:
    """The later half of the packets since the latest acks left at about this rate. A limiter may allow a first burst.

    A device that paces by itself may be as slow as one window in a round trip.
    """
    packets = [sent.packet for sent in lockstep.recent[len(lockstep.recent) // 2 :]]
    if len(packets) < 8:
        raise NotJudged("the device sent too few packets to show their rate")
    rate = 8 * sum(len(packet.payload) for packet in packets[1:]) // max(1, packets[-1].time - packets[0].time)
    window_rate = 8 * lockstep.connection.mtu * len(lockstep.in_flight) // lockstep.rtt_ns
    Span(min(gbps, window_rate) // 2, gbps * 3 // 2).expect(rate, f"the QP does not keep to its limit of {gbps} Gb/s")


@step
def write_scratch(connection: Connection, words: int, clock: bool = False) -> list[int]:
    """Fill so many words of the QP's scratch state with random values, or the first with the clock. Gives them."""
    values = [connection.bench.rng.getrandbits(_WORD_BITS) for _ in range(words)]
    if clock:
        if not isinstance(now := connection.control("cc_read").get("now_ns"), int):
            raise Broken("an algorithm cannot read the device's clock", allowed="now_ns", actual="absent")
        values[0] = now % (1 << _WORD_BITS)
    connection.control("cc_scratch", words=values)
    return values


@step
def expect_scratch(connection: Connection, words: list[int]) -> None:
    """The QP's scratch state begins with these words."""
    looked_at(words, "word of scratch state")
    stored = _numbers(connection.control("cc_scratch"), "words")[: len(words)]
    expect_equal(stored, words, "the scratch state does not hold what was written")


@step
def expect_telemetry(bench: Bench, counters: list[int]) -> None:
    """An algorithm sets each of these counters, and software reads them all back."""
    values = {index: bench.rng.getrandbits(_WORD_BITS - 1) for index in looked_at(counters, "telemetry counter")}
    for index, value in values.items():
        bench.call("control", call="cc_telemetry", arguments={"index": index, "value": value})
    read = dict(enumerate(_numbers(bench.call("control", call="cc_telemetry", arguments={}), "values")))
    for index, value in values.items():
        expect_equal(read.get(index, "absent"), value, f"telemetry counter {index} lost its value")


def _expect_parameter(connection: Connection, parameter: str, value: int) -> int:
    actual = connection.control("cc_read").get(parameter, "absent")
    if not isinstance(actual, int | float) or abs(actual - value) >= _COARSEST_STEP.get(parameter, 1):
        raise Broken(f"an algorithm reads the wrong {parameter} on {connection.name}", allowed=value, actual=actual)
    return round(actual)


def _numbers(result: Result, key: str) -> list[int]:
    found = result.get(key)
    return list(found) if isinstance(found, list | tuple) else []
