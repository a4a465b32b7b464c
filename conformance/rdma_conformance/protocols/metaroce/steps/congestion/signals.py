"""What a congestion control algorithm can read (6.2.2), compared with what the suite sent and saw."""

import math
from dataclasses import dataclass
from typing import Any

from rdma_conformance.protocols.common.evidence import looked_at
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.metaroce.peer.baseline import Ack, Span
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, lockstep_of
from rdma_conformance.protocols.metaroce.steps.congestion.programmable import control
from rdma_conformance.protocols.metaroce.steps.congestion.waiting import needs_full_window
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.runner.steps import step

_STAND_INS = {"target_rate_gbps": "qwnd_max", "since_evaluation_ns": "now_ns"}
"""Either of a pair is enough, since an algorithm can compute the other."""
_DEFAULT_TTL = 64
_SHORTEST_CLOCK = 1 << 32


@dataclass(frozen=True)
class _Evaluation:
    """One call of the algorithm, and how far the exchange had got."""

    signals: dict[str, Any]
    time: int = 0
    acks: int = 0
    transmissions: int = 0


class _Evaluations(list[_Evaluation]):
    def __init__(self, bench: Bench) -> None:
        super().__init__([_Evaluation({})])


@step
def evaluate_cc(bench: Bench) -> dict[str, Any]:
    """An algorithm reads the QP's signals, which clears its counts. Gives them."""
    lockstep, signals = lockstep_of(bench), control(bench, "cc_read", qp=MAIN_QP)
    progress = len(lockstep.acks), len(lockstep.receiver.transmissions)
    bench.state(_Evaluations).append(_Evaluation(_usable(signals), bench.now, *progress))
    return signals


@step
@needs_full_window
def expect_signal(bench: Bench, signal: str, per_flow: bool = False, optional: bool = False) -> None:
    """A signal of the latest `evaluate_cc`, for the QP or for each flow in use, agrees with the trace.

    If it is `optional` and absent, the vector is unsupported.
    """
    lockstep = lockstep_of(bench)
    earlier, latest = bench.state(_Evaluations)[-2:]
    by_flow = _signals_by_flow(latest.signals.get("flows"))
    flows: list[int | None] = [*sorted(lockstep.windows)] if per_flow else [None]
    for flow in looked_at(flows, "flow in use"):
        signals, owner = (latest.signals, "the QP") if flow is None else (by_flow.get(flow, {}), f"flow {flow}")
        name = signal if signal in signals else _STAND_INS.get(signal, signal)
        if (actual := signals.get(name)) is None:
            raise (Unsupported if optional else Broken)(f"an algorithm cannot read {signal} of {owner}")
        if name == "now_ns" and actual < earlier.signals.get(name, 0):
            actual += _SHORTEST_CLOCK
        allowed = _Truth(lockstep, earlier, flow, signals).of(name)
        if not allowed.admits(actual):
            message = f"an algorithm reads {name} of {owner} as {actual}, and the trace gives {allowed}"
            raise Broken(message, allowed=allowed, actual=actual)


@step
def set_ack_ttl(bench: Bench, ttl: int) -> None:
    """The suite's acks arrive with this hop limit from now on."""
    lockstep_of(bench).ack_fields["ip.ttl"] = ttl


def _usable(signals: dict[str, Any]) -> dict[str, Any]:
    """A signal that is not a number counts as absent."""
    return {name: value for name, value in signals.items() if name == "flows" or isinstance(value, int | float)}


def _signals_by_flow(flows: object) -> dict[int | None, dict[str, Any]]:
    entries = [_usable(entry) for entry in flows if isinstance(entry, dict)] if isinstance(flows, list | tuple) else []
    return {entry.get("flow"): entry for entry in entries}


class _Truth:
    """The values that the signals of a QP, or of one flow, may have."""

    def __init__(self, lockstep: Lockstep, earlier: _Evaluation, flow: int | None, signals: dict[str, Any]) -> None:
        self._lockstep, self._earlier, self._flow, self._signals = lockstep, earlier, flow, signals
        self._latency = 2 * lockstep.bench.reaction_ns

    def of(self, signal: str) -> Span:
        if (exact := self._exact().get(signal)) is not None:
            return Span(exact, exact)
        lockstep, samples = self._lockstep, self._samples()
        match signal:
            case "qwnd_max":
                return Span(lockstep.baseline.cap().low - 1, lockstep.baseline.cap().high + 1)
            case "srtt_ns":
                return self._smoothed_rtt()
            case "mdev_ns":
                return Span(self._deviation() / 3, 3 * self._deviation() + self._latency)
            case "min_rtt_ns":
                # It may or may not have been cleared by the earlier evaluation.
                return Span(0.99 * min(samples), min(self._samples(self._earlier.acks)) + self._latency)
            case "qwnd_fraction_permille":
                return self._fraction()
            case "remaining_packets":
                return Span(0.75 * lockstep.waiting - 8, 1.25 * lockstep.waiting + 8)
            case "since_evaluation_ns" | "now_ns":
                elapsed = lockstep.bench.now - self._earlier.time
                origin = self._earlier.signals.get("now_ns", 0) if signal == "now_ns" else 0
                return Span(origin + 0.9 * elapsed - self._latency, origin + 1.1 * elapsed + self._latency)
        return Span(0, math.inf)

    def _exact(self) -> dict[str, int]:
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
            "inbound_ttl": lockstep.ack_fields.get("ip.ttl", _DEFAULT_TTL),
        }

    def _acks(self, start: int) -> list[Ack]:
        return [ack for flow, ack in self._lockstep.acks[start:] if self._flow in (None, flow)]

    def _samples(self, start: int = 0) -> list[float]:
        return [ack.rtt.low for ack in self._acks(start)] or [self._lockstep.rtt_ns]

    def _gain(self) -> float:
        setting = "alpha_qp_shift" if self._flow is None else "alpha_flow_shift"
        return float(2 ** -self._lockstep.connection.settings[setting])

    def _smoothed_rtt(self) -> Span:
        """A sender need not take a sample from every ack (6.3.2), so the gain is taken loosely."""
        estimates = [_averages(self._samples(), gain)[-1] for gain in (self._gain() / 4, min(1, self._gain() * 2))]
        return Span(0.99 * min(estimates), max(estimates) + self._latency)

    def _fraction(self) -> Span:
        """After clean acks alone, far below QWND_max."""
        before, whole = self._earlier.signals, self._signals.get("qwnd", 1)
        start = before.get("qwnd_fraction_permille", 0) - 1000 * (whole - before.get("qwnd", whole))
        growth = 1000 * self._lockstep.connection.settings["epsilon"] * self._exact()["delivered"] / max(1, whole)
        return Span(start + 0.75 * growth, start + 1.25 * growth)

    def _deviation(self) -> float:
        samples = self._samples()
        errors = [
            abs(sample - mean) for sample, mean in zip(samples[1:], _averages(samples, self._gain()), strict=False)
        ]
        return _averages([samples[0] / 2, *errors], 2 ** -self._lockstep.bench.profile["mdev_gain_shift"])[-1]


def _averages(samples: list[float], gain: float) -> list[float]:
    """The moving average after each sample (4.5.1)."""
    averages = samples[:1]
    for sample in samples[1:]:
        averages.append(averages[-1] + gain * (sample - averages[-1]))
    return averages
