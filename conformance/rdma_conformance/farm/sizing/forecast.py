"""Estimates and safe requests for one kind of memory, learnt from how earlier ones would have fared."""

import math
import statistics
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rdma_conformance.farm.sizing.evidence import MOST_RUNS, Evidence, Precedents
from rdma_conformance.farm.sizing.jobs import Job, Kind, Run
from rdma_conformance.farm.sizing.units import from_scale, round_up_to_mib, to_scale

AIM = 0.05
"""The share of all jobs that may need more than their safe request."""
STEADY_HEADROOM = 1.2
WEAK_HEADROOM = 1.5
USUAL_HEADROOM = 1.05
LEAST_HEADROOM = 1.01
FEWEST_OUTCOMES = 5
MOST_OUTCOMES = 100
LEAST_RISK, MOST_RISK = 0.025, 0.25
RISK_STEP = 0.06
NEW_JOB_RISK_FACTOR = 2
"""Safety costs far more memory for a job that has not run before, so such jobs bear more of the risk."""
FEWEST_TRIALS = 10
MODEL_WEIGHTS = (0.25, 0.5, 0.75, 1.0)
STANDARD_ERRORS = 2
REQUEST_REASON = "the request, as no related job is on record"

Source = Literal["history", "fusion", "model", "weak-history", "related-history", "request"]


@dataclass(frozen=True)
class Estimate:
    """The likely peak of one kind of memory, what to ask for, and where both came from."""

    peak_bytes: int
    safe_bytes: int
    source: Source
    reason: str


@dataclass(frozen=True)
class Model:
    """A code model's guesses, in bytes. `blind_guess` is None for a run that the model may have been trained on."""

    guess: Callable[[Job], float]
    blind_guess: Callable[[Run], float | None]


class _Outcome(NamedTuple):
    run: Run
    estimate: float
    """What history said before the run."""
    peak: int


class Forecaster:
    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        self._precedents = Precedents()
        self._outcomes: defaultdict[str, deque[_Outcome]] = defaultdict(lambda: deque(maxlen=MOST_OUTCOMES))
        """By the relation of the evidence, because a repeat and a stranger are not equally hard to predict."""
        self._shares_used: defaultdict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_RUNS))
        """By user: how much of their requests their jobs used."""
        self._risk = AIM

    def learn(self, run: Run) -> None:
        """Predict the run from those before it, and note how that went. Runs come oldest first."""
        job, peak = run.job, run.peak.of(self._kind)
        if peak is None:
            return
        if evidence := self._precedents.evidence(job):
            estimate = self._from_history(job, evidence)
            # Adaptive conformal inference: a miss makes later requests more careful, and a hit a little less so.
            self._risk = min(max(self._risk + RISK_STEP * (AIM - (peak > estimate.safe_bytes)), -AIM), MOST_RISK)
            if not evidence.passes_gate:
                self._outcomes[evidence.relation].append(_Outcome(run, estimate.peak_bytes, peak))
        self._precedents.add(job, peak)
        if requested := job.requested(self._kind):
            self._shares_used[job.user].append(peak / requested)

    def evidence(self, job: Job) -> Evidence | None:
        return self._precedents.evidence(job)

    def estimate(self, job: Job, evidence: Evidence, model: Model | None = None) -> Estimate:
        """The model has a say only if it would have improved on history for earlier jobs with such evidence."""
        from_history = self._from_history(job, evidence)
        if model is None or evidence.passes_gate:
            return from_history
        guessed = ((outcome, model.blind_guess(outcome.run)) for outcome in self._outcomes[evidence.relation])
        trials = [(outcome, guess) for outcome, guess in guessed if guess is not None]
        if not (weight := _earned_weight(trials)):
            return from_history
        peak = _blend(from_history.peak_bytes, model.guess(job), weight)
        fused = [outcome._replace(estimate=_blend(outcome.estimate, guess, weight)) for outcome, guess in trials]
        reason = f"the model (weight {weight:.2f}, earned on {len(trials)} earlier jobs) and {evidence}"
        return make_estimate(peak, self._safe(peak, evidence, fused), "fusion", reason)

    def _from_history(self, job: Job, evidence: Evidence) -> Estimate:
        if evidence.passes_gate:
            return make_estimate(evidence.typical, evidence.highest * STEADY_HEADROOM, "history", str(evidence))
        if evidence.is_unrelated and (requested := job.requested(self._kind)):
            # The user knows more about a new job than unrelated jobs tell.
            share = min(statistics.median(self._shares_used[job.user] or [1]), 1)
            return make_estimate(requested * share, requested, "request", REQUEST_REASON)
        safe = self._safe(evidence.typical, evidence, self._outcomes[evidence.relation])
        source: Source = "weak-history" if evidence.relation == "script" else "related-history"
        return make_estimate(evidence.typical, safe, source, str(evidence))

    def _safe(self, peak: float, evidence: Evidence, outcomes: Sequence[_Outcome]) -> float:
        """The estimate, raised by enough to have covered all but the accepted share of the outcomes."""
        if len(outcomes) < FEWEST_OUTCOMES:
            least = max(peak, evidence.highest) * WEAK_HEADROOM
        else:
            least = self._least(peak, evidence)
        risk = min(max(self._risk, LEAST_RISK) * (1 if evidence.is_of_this_job else NEW_JOB_RISK_FACTOR), MOST_RISK)
        # In square roots, so that neither the small jobs (as in ratios) nor the large (as in bytes) set the margin.
        shortfalls = sorted(math.sqrt(outcome.peak) - math.sqrt(outcome.estimate) for outcome in outcomes)
        rank = min(math.ceil((len(shortfalls) + 1) * (1 - risk)), len(shortfalls))
        margin = max(shortfalls[rank - 1], 0) if shortfalls else 0
        return max((math.sqrt(peak) + margin) ** 2, least)

    def _least(self, peak: float, evidence: Evidence) -> float:
        """A little more than the job has lately needed. It sinks towards the estimate while too few jobs miss."""
        careful = max(peak, evidence.highest if evidence.is_of_this_job else 0) * USUAL_HEADROOM
        risk_to_spare = max(self._risk - AIM, 0) / (MOST_RISK - AIM)
        return careful - risk_to_spare * (careful - peak * LEAST_HEADROOM)


def make_estimate(peak: float, safe: float, source: Source, reason: str) -> Estimate:
    return Estimate(round(peak), round_up_to_mib(round(safe)), source, reason)


def _blend(from_history: float, guess: float, weight: float) -> float:
    return from_scale((1 - weight) * to_scale(from_history) + weight * to_scale(guess))


def _earned_weight(trials: list[tuple[_Outcome, float]]) -> float:
    """The weight whose gain over history alone is surest, or 0 if every gain could be chance."""
    if len(trials) < FEWEST_TRIALS:
        return 0

    def sure_gain(weight: float) -> float:
        gains = [
            abs(outcome.estimate - outcome.peak) - abs(_blend(outcome.estimate, guess, weight) - outcome.peak)
            for outcome, guess in trials
        ]
        mean = statistics.fmean(gains)
        return mean - STANDARD_ERRORS * statistics.stdev(gains, mean) / math.sqrt(len(gains))

    best = max(MODEL_WEIGHTS, key=sure_gain)
    return best if sure_gain(best) > 1 else 0
