"""What a congestion control algorithm can set and store (6.2.1, 6.2.3)."""

from typing import Any

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.lockstep import lockstep_of
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.steps.congestion.opening import BYSTANDER
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_WORD_BITS = 32
_COARSEST_STEP = {"omega_ns": 1024, "rate_limit_gbps": 2}
"""The specification gives these no unit, so a device may round them."""


def control(bench: Bench, call: str, **arguments: Any) -> dict[str, Any]:
    return bench.call("control", call=call, arguments=arguments)


@step
def program_cc(bench: Bench, parameter: str, value: int, optional: bool = False) -> None:
    """An algorithm reads the QP's parameter as it was configured, sets it, and reads the new value.

    A second QP keeps its own. If the parameter is `optional` and cannot be read, the vector is unsupported.
    """
    settings = lockstep_of(bench).connection.settings
    before = settings.get(parameter, 0)
    if optional and parameter not in control(bench, "cc_read", qp=MAIN_QP):
        raise Unsupported(f"an algorithm cannot read {parameter}")
    _expect_parameter(bench, MAIN_QP, parameter, before)
    control(bench, "cc_write", qp=MAIN_QP, **{parameter: value})
    bench.settle()
    settings[parameter] = _expect_parameter(bench, MAIN_QP, parameter, value)
    if BYSTANDER in bench.state(MetaRocePeer).connections:
        _expect_parameter(bench, BYSTANDER, parameter, before)


@step
def switch_off(bench: Bench, parameter: str) -> None:
    """An algorithm sets the QP's epsilon, beta or lambda to 0."""
    control(bench, "cc_write", qp=MAIN_QP, **{parameter: 0})
    lockstep_of(bench).connection.settings[parameter] = 0
    bench.settle()


@step
@needs_full_window
def program_windows(bench: Bench, windows: list[int]) -> None:
    """An algorithm writes the flow windows. Each flow then has that many packets in flight, or what it had before."""
    lockstep = lockstep_of(bench)
    before, lockstep.opening = lockstep.windows, sum(windows)
    lockstep.settle()
    control(bench, "cc_write", qp=MAIN_QP, fwnd=windows)
    lockstep.baseline.measured(sum(windows))
    lockstep.settle()
    written = dict(enumerate(windows))
    # A sender may hold back altogether while AWND.QP is not positive (7.2).
    blocked = any(packets > written.get(flow, 0) for flow, packets in before.items())
    for flow in sorted({*written, *lockstep.windows}):
        packets, most = lockstep.windows[flow], max(written.get(flow, 0), before[flow])
        if packets > most or (packets < most and not blocked):
            message = f"flow {flow} has {packets} packets in flight after its window was set to {written.get(flow, 0)}"
            raise Broken(message, allowed=most, actual=packets)


@step
@needs_full_window
def expect_paced(bench: Bench, gbps: int) -> None:
    """The later half of the packets since the latest acks left at about this rate. A limiter may allow a first burst.

    A device that paces by itself may be as slow as one window in a round trip.
    """
    lockstep = lockstep_of(bench)
    packets = [sent.packet for sent in lockstep.recent]
    packets = packets[len(packets) // 2 :]
    if len(packets) < 8:
        raise NotJudged("the device sent too few packets to show their rate")
    rate = 8 * sum(len(packet.payload) for packet in packets[1:]) // max(1, packets[-1].time - packets[0].time)
    window_rate = 8 * lockstep.connection.mtu * len(lockstep.in_flight) // lockstep.rtt_ns
    if not min(gbps, window_rate) // 2 <= rate <= gbps * 3 // 2:
        raise Broken(f"the QP sent at {rate} Gb/s with its rate limit at {gbps}", allowed=gbps, actual=rate)


@step
def write_scratch(bench: Bench, words: int, qp: str = MAIN_QP, clock: bool = False) -> list[int]:
    """Fill so many words of the QP's scratch state with random values, or the first with the clock. Gives them."""
    values = [bench.rng.getrandbits(_WORD_BITS) for _ in range(words)]
    if clock:
        now = control(bench, "cc_read", qp=qp).get("now_ns")
        if not isinstance(now, int):
            raise Broken("an algorithm cannot read the device's clock")
        values[0] = now % (1 << _WORD_BITS)
    control(bench, "cc_scratch", qp=qp, words=values)
    return values


@step
def expect_scratch(bench: Bench, words: list[int], qp: str = MAIN_QP) -> None:
    """The QP's scratch state begins with these words."""
    looked_at(words, "word of scratch state")
    stored = _numbers(control(bench, "cc_scratch", qp=qp), "words")[: len(words)]
    if stored != words:
        raise Broken("the scratch state does not hold what was written", allowed=words, actual=stored)


@step
def expect_telemetry(bench: Bench, counters: list[int]) -> None:
    """An algorithm sets each of these counters, and software reads them all back."""
    values = {index: bench.rng.getrandbits(_WORD_BITS - 1) for index in looked_at(counters, "telemetry counter")}
    for index, value in values.items():
        control(bench, "cc_telemetry", index=index, value=value)
    read = dict(enumerate(_numbers(control(bench, "cc_telemetry"), "values")))
    for index, value in values.items():
        if read.get(index) != value:
            raise Broken(f"telemetry counter {index} lost its value", allowed=value, actual=read.get(index, "absent"))


def _expect_parameter(bench: Bench, qp: str, parameter: str, value: int) -> int:
    actual = control(bench, "cc_read", qp=qp).get(parameter, "absent")
    if not isinstance(actual, int | float) or abs(actual - value) >= _COARSEST_STEP.get(parameter, 1):
        raise Broken(f"an algorithm reads {parameter} of {qp} as {actual}", allowed=value, actual=actual)
    return round(actual)


def _numbers(result: dict[str, Any], key: str) -> list[Any]:
    found = result.get(key)
    return list(found) if isinstance(found, list | tuple) else []
