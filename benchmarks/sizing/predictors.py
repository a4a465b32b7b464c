"""The predictors that are compared. Each answers for every future job, knowing the peaks of all jobs before it."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

import numpy
from sklearn.ensemble import HistGradientBoostingRegressor

from benchmarks.sizing.datasets import Split
from rdma_conformance.farm.sizing import Job
from rdma_conformance.farm.sizing.forecast import AIM, WEAK_HEADROOM, Forecaster, Model
from rdma_conformance.farm.sizing.units import from_scale, to_scale

REFIT_EVERY = 40


@dataclass(frozen=True)
class Answer:
    estimate: float
    request: float
    source: str = ""


def size(split: Split, model: Model | None = None) -> Iterator[Answer]:
    """The product's forecaster. `size` replays the history into a new one for every job, with the same result."""
    forecaster = Forecaster("system")
    for run in split.past:
        forecaster.learn(run)
    for run in split.future:
        estimate = forecaster.estimate(run.job, forecaster.evidence(run.job), model)
        yield Answer(estimate.peak_bytes, estimate.safe_bytes, estimate.source)
        forecaster.learn(run)


def _groups(job: Job) -> dict[str, Hashable]:
    # Nextflow names a task by its whole path; only the last part recurs in other workflows.
    task = job.family.rpartition(".")[2]
    return {"script": job.script, "name": (job.user, job.family), "task": task, "user": job.user, "anyone": None}


def _earlier_peaks(split: Split) -> Iterator[dict[str, list[int]]]:
    """For every job, past and future, the peaks before it in each of its groups."""
    peaks = defaultdict(list)
    for run in split.past + split.future:
        groups = _groups(run.job)
        yield {name: list(peaks[name, key]) for name, key in groups.items()}
        for name, key in groups.items():
            peaks[name, key].append(run.peak.system_bytes)


def _from_first_group(split: Split, groups: tuple[str, ...], pick: Callable[[list[int]], float]) -> Iterator[Answer]:
    for earlier in list(_earlier_peaks(split))[len(split.past) :]:
        peak = pick(next(earlier[group] for group in groups if earlier[group]))
        yield Answer(peak, peak * WEAK_HEADROOM)


def last_value(split: Split) -> Iterator[Answer]:
    return _from_first_group(split, ("script", "name", "user", "anyone"), lambda peaks: peaks[-1])


def last_value_by_task(split: Split) -> Iterator[Answer]:
    return _from_first_group(split, ("name", "task", "user", "anyone"), lambda peaks: peaks[-1])


def user_median(split: Split) -> Iterator[Answer]:
    return _from_first_group(split, ("user", "anyone"), statistics.median)


def boosted(split: Split, with_history: bool) -> Iterator[Answer]:
    """Gradient-boosted trees, fitted again as jobs finish. A second model, of a quantile, makes the request.

    With history the estimate is a correction to the closest last value, which does better than the peak itself.
    """
    runs = split.past + split.future
    labels = sorted({(name, _groups(run.job)[name]) for run in runs for name in ("user", "task")})
    rows, starts = [], []
    for run, earlier in zip(runs, _earlier_peaks(split), strict=True):
        job, groups = run.job, _groups(run.job)
        row = [groups[name] == label for name, label in labels]
        row += [math.log1p(job.requested_bytes or 0), len(job.script), job.script.count("\n")]
        if with_history:
            for peaks in earlier.values():
                recent = [to_scale(peak) for peak in peaks[-5:]] or [-1]
                row += [len(peaks), recent[-1], statistics.median(recent), max(recent)]
        rows.append(row)
        starts.append(to_scale(next(filter(None, earlier.values()), [0])[-1]) if with_history else 0)
    inputs = numpy.column_stack([rows, starts])
    targets, starts = numpy.array([to_scale(run.peak.system_bytes) for run in runs]), numpy.array(starts)
    for known in range(len(split.past), len(runs), REFIT_EVERY):
        varying, coming = inputs[:, inputs[:known].std(axis=0) > 0], slice(known, known + REFIT_EVERY)
        estimates = _trees(0.5).fit(varying[:known], (targets - starts)[:known]).predict(varying[coming])
        requests = _trees(1 - AIM).fit(varying[:known], targets[:known]).predict(varying[coming])
        yield from map(Answer, map(from_scale, estimates + starts[coming]), map(from_scale, requests))


def _trees(quantile: float) -> HistGradientBoostingRegressor:
    return HistGradientBoostingRegressor(loss="quantile", quantile=quantile, min_samples_leaf=3, max_depth=5)
