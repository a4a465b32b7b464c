"""What a congestion control algorithm can read (6.2.2), compared with what the suite sent and saw."""

from typing import NamedTuple

from rdma_conformance.devices.base import Result
from rdma_conformance.protocols.common.checks import Span, looked_at
from rdma_conformance.protocols.metaroce.peer.baseline import Ack
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import window_step
from rdma_conformance.protocols.metaroce.steps.requester.round_trips import estimate_of, gains_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import step

_STAND_INS = {"target_rate_gbps": "qwnd_max", "since_evaluation_ns": "now_ns"}
"""Either of a pair is enough, since an algorithm can compute the other."""
_DEFAULT_TTL = 64
_SHORTEST_CLOCK = 1 << 32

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


def _evaluations(bench: Bench) -> list[_Evaluation]:
    """For `bench.state`."""
    return [_Evaluation({None: {}})]


def _numbers_in(signals: Result) -> Signals:
    """A signal that is not a number counts as absent."""
    return {name: value for name, value in signals.items() if isinstance(value, int | float)}
