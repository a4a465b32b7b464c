"""What a congestion control algorithm can read, set and store (6.2), compared with what the suite sent and saw."""

from collections import Counter
from typing import NamedTuple

from rdma_conformance.devices.base import Result
from rdma_conformance.protocols.common.checks import Span, expect_equal, looked_at
from rdma_conformance.protocols.metaroce.peer.baseline import Ack
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.lockstep import BYSTANDER, Lockstep
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.steps.congestion.windows import window_step
from rdma_conformance.protocols.metaroce.steps.requester.timeouts import estimate_of, gains_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.steps import step

_STAND_INS = {"target_rate_gbps": "qwnd_max", "since_evaluation_ns": "now_ns"}
"""Either of a pair is enough, since an algorithm can compute the other."""
_DEFAULT_TTL = 64
_SHORTEST_CLOCK = 1 << 32
_WORD_BITS = 32
_COARSEST_STEP = {"omega_ns": 1024, "rate_limit_gbps": 2}
"""The specification gives these no unit, so a device may round them."""

Signals = dict[str, float]


class _Evaluation(NamedTuple):
    """One call of the algorithm, and how far the exchange had got."""

    signals: dict[int | None, Signals]
    """By flow, and under None those of the QP."""
    time: int = 0
    acks: int = 0
    transmissions: int = 0


@step
def evaluate_cc(lockstep: Lockstep) -> Result:
    """An algorithm reads the QP's signals, which clears its counts. Gives them."""
    result = lockstep.connection.control("cc_read")
    flows = result["flows"] if isinstance(result.get("flows"), list | tuple) else []
    signals = {entry.get("flow"): _numbers_in(entry) for entry in flows if isinstance(entry, dict)}
    progress = lockstep.bench.now, len(lockstep.acks), len(lockstep.receiver.transmissions)
    lockstep.bench.state(_evaluations).append(_Evaluation(signals | {None: _numbers_in(result)}, *progress))
    return result


@window_step
def expect_signal(lockstep: Lockstep, signal: str, per_flow: bool = False, optional: bool = False) -> None:
    """A signal of the latest `evaluate_cc`, for the QP or for each flow in use, agrees with the trace.

    If it is `optional` and absent, the vector is unsupported.
    """
    earlier, latest = lockstep.bench.state(_evaluations)[-2:]
    flows: list[int | None] = [*sorted(lockstep.windows)] if per_flow else [None]
    for flow in looked_at(flows, "flow in use"):
        signals, owner = latest.signals.get(flow, {}), "the QP" if flow is None else f"flow {flow}"
        name = signal if signal in signals else _STAND_INS.get(signal, signal)
        if (actual := signals.get(name)) is None:
            problem = f"an algorithm cannot read {signal} of {owner}"
            raise Unsupported(problem) if optional else Broken(problem, allowed=signal, actual="absent")
        if name == "now_ns" and actual < earlier.signals[None].get(name, 0):
            actual += _SHORTEST_CLOCK
        allowed = _Truth(lockstep, earlier, flow, signals).of(name)
        allowed.expect(actual, f"what an algorithm reads on {owner} disagrees with the trace in {name}")


@step
def expect_nothing_remaining(connection: Connection) -> None:
    """An algorithm reads that hardly any packet waits to be sent."""
    if (actual := _numbers_in(connection.control("cc_read")).get("remaining_packets")) is None:
        raise Unsupported("an algorithm cannot read remaining_packets")
    Span(0, 8).expect(actual, "an algorithm reads a wrong number of packets that wait to be sent")


class _Truth:
    """The values that the signals of a QP, or of one flow, may have."""

    def __init__(self, lockstep: Lockstep, earlier: _Evaluation, flow: int | None, signals: Signals) -> None:
        self._lockstep, self._earlier, self._flow, self._signals = lockstep, earlier, flow, signals
        self._latency = 2 * lockstep.bench.reaction_ns

    def of(self, signal: str) -> Span:
        if (exact := self._exact().get(signal)) is not None:
            return Span(exact, exact)
        lockstep, samples = self._lockstep, self._samples()
        gain, deviation_gain = gains_of(lockstep.connection, self._flow)
        match signal:
            case "qwnd_max":
                return Span(lockstep.baseline.cap().low - 1, lockstep.baseline.cap().high + 1)
            case "srtt_ns":
                # A sender need not take a sample from every ack (6.3.2), so the gain is taken loosely.
                estimates = [estimate_of(samples, loose, deviation_gain).rtt for loose in (gain / 4, min(1, gain * 2))]
                return Span(0.99 * min(estimates), max(estimates) + self._latency)
            case "mdev_ns":
                deviation = estimate_of(samples, gain, deviation_gain).deviations[0]
                return Span(deviation / 3, 3 * deviation + self._latency)
            case "min_rtt_ns":
                # It may or may not have been cleared by the earlier evaluation.
                return Span(0.99 * min(samples), min(self._samples(self._earlier.acks)) + self._latency)
            case "qwnd_fraction_permille":
                return self._fraction()
            case "remaining_packets":
                return Span(0.75 * lockstep.waiting - 8, 1.25 * lockstep.waiting + 8)
            case "since_evaluation_ns" | "now_ns":
                elapsed = lockstep.bench.now - self._earlier.time
                origin = self._earlier.signals[None].get("now_ns", 0) if signal == "now_ns" else 0
                return Span(origin + 0.9 * elapsed - self._latency, origin + 1.1 * elapsed + self._latency)
        return Span(0)

    def _exact(self) -> Signals:
        lockstep, acks = self._lockstep, self._acks(self._earlier.acks)
        since = lockstep.receiver.transmissions[self._earlier.transmissions :]
        resent = [sent for sent in since if sent.copy and self._flow in (None, sent.flow)]
        in_flight = len(lockstep.in_flight) if self._flow is None else lockstep.windows[self._flow]
        return {
            "qwnd": in_flight,
            "fwnd": in_flight,
            "awnd": self._signals.get("qwnd" if self._flow is None else "fwnd", 0) - in_flight,
            "target_rate_gbps": lockstep.baseline.rate_hint,
            "delivered": sum(ack.packets for ack in acks),
            "delivered_marked": sum(ack.marked for ack in acks),
            "retransmitted": len(resent),
            "retransmitted_by_timeout": sum(map(lockstep.is_timeout, resent)),
            "inbound_ttl": lockstep.receiver.ack_fields.get("ip.ttl", _DEFAULT_TTL),
        }

    def _acks(self, start: int) -> list[Ack]:
        return [ack for flow, ack in self._lockstep.acks[start:] if self._flow in (None, flow)]

    def _samples(self, start: int = 0) -> list[float]:
        return [ack.rtt.low for ack in self._acks(start)] or [self._lockstep.rtt_ns]

    def _fraction(self) -> Span:
        """After clean acks alone, far below QWND_max."""
        before, whole = self._earlier.signals[None], self._signals.get("qwnd", 1)
        start = before.get("qwnd_fraction_permille", 0) - 1000 * (whole - before.get("qwnd", whole))
        growth = 1000 * self._lockstep.settings["epsilon"] * self._exact()["delivered"] / max(1, whole)
        return Span(start + 0.75 * growth, start + 1.25 * growth)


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


def _evaluations(bench: Bench) -> list[_Evaluation]:
    """For `bench.state`."""
    return [_Evaluation({None: {}})]


def _numbers_in(signals: Result) -> Signals:
    """A signal that is not a number counts as absent."""
    return {name: value for name, value in signals.items() if isinstance(value, int | float)}


def _expect_parameter(connection: Connection, parameter: str, value: int) -> int:
    actual = connection.control("cc_read").get(parameter, "absent")
    if not isinstance(actual, int | float) or abs(actual - value) >= _COARSEST_STEP.get(parameter, 1):
        raise Broken(f"an algorithm reads the wrong {parameter} on {connection.name}", allowed=value, actual=actual)
    return round(actual)


def _numbers(result: Result, key: str) -> list[int]:
    found = result.get(key)
    return list(found) if isinstance(found, list | tuple) else []
