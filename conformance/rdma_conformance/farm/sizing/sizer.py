"""History first; the model only where history is weak, and the model has done better."""

import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.evidence import MOST_RUNS
from rdma_conformance.farm.sizing.forecast import (
    REQUEST_REASON,
    Estimate,
    Forecaster,
    Model,
    make_estimate,
)
from rdma_conformance.farm.sizing.guesses import Guesses
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.jobs import KINDS, Job, Kind, Peak, Run
from rdma_conformance.farm.sizing.model_card import encoder_installed

RECENT_SECONDS = 90 * 24 * 3600
REPLAYED_RUNS = 1500


@dataclass(frozen=True)
class Sizing:
    """`gpu` is None for a job with no sign of using one. `model_use` says whether the model was asked, or why not."""

    system: Estimate
    gpu: Estimate | None
    model_use: str


class Sizer:
    def __init__(self, history: Path, model: Path | None = None) -> None:
        self._history = History(history)
        self._guesses = Guesses(model) if model else None

    def size(self, job: Job, now: float | None = None) -> Sizing:
        if not job.script.strip():
            raise InputError("a job cannot be sized without its script")
        since = (time.time() if now is None else now) - RECENT_SECONDS
        # A job that passes the gate needs neither the model nor the rest of the farm's runs.
        relatives = self._history.around(job, since, 0, MOST_RUNS)
        estimates = {kind: _estimate(job, kind, relatives, None) for kind in KINDS}
        if not estimates["system"] or any(each.source != "history" for each in estimates.values() if each):
            runs = self._history.around(job, since, REPLAYED_RUNS, MOST_RUNS)
            guesses = self._guesses if encoder_installed() else None
            estimates = {kind: _estimate(job, kind, runs, guesses) for kind in KINDS}
        if self._guesses:
            self._guesses.keep()
        model_use = self._model_use({kind: estimate for kind, estimate in estimates.items() if estimate})
        if estimates["system"] is None:
            raise InputError(
                f"nothing to size this job from: {self._history.path} has no recent run, "
                f"no memory was requested, and the model is {model_use}"
            )
        return Sizing(estimates["system"], estimates["gpu"], model_use)

    def record(self, job: Job, peak: Peak, finished_at: float | None = None) -> None:
        """Keep the peak of a job that ran to its end. That of a killed job says too little of what it needs."""
        if peak.system_bytes <= 0:
            raise InputError("the job ended before its memory could be sampled, so it was not recorded")
        self._history.add([Run(job, peak, time.time() if finished_at is None else finished_at)])

    def _model_use(self, estimates: dict[Kind, Estimate]) -> str:
        sources = {estimate.source for estimate in estimates.values()}
        if sources == {"history"} and "system" in estimates:
            return "not loaded: history is enough"
        if self._guesses is None:
            return "not used: none was given"
        if not encoder_installed():
            return "not used: the `sizing` extra is not installed"
        if sources & {"model", "fusion"}:
            return f"{self._guesses.folder}, adapted from {self._guesses.card.base}"
        if all(each.source == "history" for kind, each in estimates.items() if kind in self._guesses.card.headroom):
            return "not used: it was trained without GPU figures"
        return "not used: it has not yet done better than history on jobs like this"


def _estimate(job: Job, kind: Kind, runs: list[Run], guesses: Guesses | None) -> Estimate | None:
    forecaster = Forecaster(kind)
    for run in runs:
        forecaster.learn(run)
    evidence, requested = forecaster.evidence(job), job.requested(kind)
    if kind == "gpu" and not requested and (evidence is None or evidence.is_unrelated or not evidence.highest):
        return None
    if guesses and kind in guesses.card.headroom:
        if evidence is None:
            peak = guesses.guess(job, kind)
            return make_estimate(peak, peak * guesses.card.headroom[kind], "model", "the model, with no history")
        model = Model(partial(guesses.guess, kind=kind), partial(guesses.blind_guess, kind=kind))
        return forecaster.estimate(job, evidence, model)
    if evidence:
        return forecaster.estimate(job, evidence)
    return make_estimate(requested, requested, "request", REQUEST_REASON) if requested else None
