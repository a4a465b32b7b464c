"""Every vector ends, with an outcome that says why, against a device that never falls silent."""

import itertools

import pytest

from proof.trials import sample
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner import budget, execute
from rdma_reference.device import Device
from tests.runner.noisy import NOISES, Noisy
from tests.runner.running import an_arrival, followed_by, run_on
from tests.runs import PROTOCOLS

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)
LIMITS = budget.USUAL._replace(outputs=1000, outputs_once_failed=200)


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(execute, "USUAL", LIMITS)


def with_a_long_wait(protocol):
    return followed_by(an_arrival(protocol), "wait", {"ns": 10**9})


@pytest.mark.parametrize("noise", NOISES)
def test_noise_ends_in_a_verdict_or_is_named_as_a_flood(protocol, noise):
    tests = [run_on(Noisy(noise), vector) for vector in sample(protocol, 8, noise)]
    assert [test["id"] for test in tests if test["outcome"] == "error" and "floods" not in test["cause"]] == []
    assert any(test["outcome"] in ("pass", "fail") for test in tests)


@pytest.mark.parametrize("noise", ["foreign_frames", "events"])
def test_a_flood_that_breaks_no_rule_is_an_error_and_earns_nothing(protocol, noise):
    test = run_on(Noisy(noise), with_a_long_wait(protocol))
    assert (test["outcome"], test["findings"], test["credits"]) == ("error", [], [])
    assert "floods: 1,001 frames" in test["cause"]


def test_a_flood_that_breaks_a_must_is_a_failure_and_ends_sooner(protocol, monkeypatch):
    def garble(bench):
        model.last["frames"] = (last := model.last["frames"]) | {"frame": last["frame"][:-1] + b"?"}
        model.noise = model.repeats
        bench.run_for(10**9)

    monkeypatch.setitem(steps_of(protocol), "garble", garble)
    model = Noisy("events", every_ns=1000)
    test = run_on(model, followed_by(an_arrival(protocol), "garble", {}))
    assert test["outcome"] == "fail"
    assert "stopped after 201 frames" in test["cause"]


def test_a_step_that_spends_ever_longer_on_each_output_is_stopped(protocol, monkeypatch):
    seconds = itertools.count(step=10)
    monkeypatch.setattr(budget, "thread_time", lambda: next(seconds))
    monkeypatch.setattr(budget, "perf_counter", lambda: next(seconds))
    test = run_on(Noisy("events"), with_a_long_wait(protocol))
    assert test["outcome"] == "error"
    assert "limit of processor time" in test["cause"]


def test_the_time_that_a_slow_model_takes_is_not_charged(protocol, monkeypatch):
    class Slow(Device):
        seconds = 0

        def advance(self, until):
            self.seconds += 60
            return super().advance(until=until)

    model = Slow()
    for clock in ("budget.thread_time", "budget.perf_counter", "driver.perf_counter"):
        monkeypatch.setattr(f"rdma_conformance.runner.{clock}", lambda: model.seconds)
    monkeypatch.setitem(steps_of(protocol), "idle", lambda bench: [bench.run_for(1) for _ in range(200)])
    assert run_on(model, followed_by(an_arrival(protocol), "idle", {}))["outcome"] == "pass"
