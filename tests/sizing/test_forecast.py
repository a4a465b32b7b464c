"""How the safe request and the model's weight follow from earlier outcomes."""

import random

import pytest

from rdma_conformance.farm.sizing import Job, Peak, Sizer
from rdma_conformance.farm.sizing.forecast import AIM, Forecaster, Model
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.jobs import Run
from rdma_conformance.farm.sizing.units import MIB


def noisy_runs(spreads):
    """One run for each spread, of one of five scripts. A run's time is its place."""
    chance = random.Random(1)
    return [
        Run(Job(chance.choice("abcde"), "rtl"), Peak(int(500 * MIB * chance.lognormvariate(0, spread))), place)
        for place, spread in enumerate(spreads)
    ]


def taught(runs):
    forecaster = Forecaster("system")
    for run in runs:
        forecaster.learn(run)
    return forecaster


def estimate_of(job, forecaster, model=None):
    return forecaster.estimate(job, forecaster.evidence(job), model)


@pytest.mark.parametrize(
    "spreads", [[0.3] * 500, [1.0] * 500, [0.1] * 200 + [0.8] * 300], ids=["calm", "wild", "turning wild"]
)
def test_the_safe_request_fails_about_as_often_as_it_aims_to(spreads):
    runs = noisy_runs(spreads)
    forecaster, misses = taught(runs[:100]), 0
    for run in runs[100:]:
        misses += run.peak.system_bytes > estimate_of(run.job, forecaster).safe_bytes
        forecaster.learn(run)
    assert misses / 400 == pytest.approx(AIM, abs=0.02)


def test_the_aim_also_holds_where_most_jobs_are_steady():
    chance, forecaster, misses = random.Random(1), taught([]), 0
    for place in range(1200):
        script = chance.choice("abcde")
        run = Run(Job(script, "rtl"), Peak(int(MIB * (chance.uniform(300, 500) if script == "a" else 500))), place)
        if place >= 200:
            misses += run.peak.system_bytes > estimate_of(run.job, forecaster).safe_bytes
        forecaster.learn(run)
    assert misses / 1000 == pytest.approx(AIM, abs=0.02)


def test_the_history_file_is_replayed_in_order(history_file):
    runs = noisy_runs([0.5] * 80)
    History(history_file).add(reversed(runs))
    assert Sizer(history_file).size(runs[0].job, now=80).system == estimate_of(runs[0].job, taught(runs))


def model_off_by(spread):
    chance = random.Random(2)
    return Model(lambda job: 2000 * MIB, lambda run: run.peak.system_bytes * chance.lognormvariate(0, spread))


def test_a_model_that_has_done_better_than_history_takes_over():
    runs = noisy_runs([0.5] * 60)
    estimate = estimate_of(runs[0].job, taught(runs), model_off_by(0.01))
    assert (estimate.source, estimate.peak_bytes) == ("fusion", 2000 * MIB)
    assert 2000 * MIB < estimate.safe_bytes < 2200 * MIB


@pytest.mark.parametrize(
    ("count", "model"),
    [(60, model_off_by(3)), (12, model_off_by(0.01)), (60, Model(lambda job: MIB, lambda run: None))],
    ids=["worse than history", "too few trials", "trained on all of them"],
)
def test_any_other_model_changes_nothing(count, model):
    runs = noisy_runs([0.5] * count)
    assert estimate_of(runs[0].job, taught(runs), model) == estimate_of(runs[0].job, taught(runs))
