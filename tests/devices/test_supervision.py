"""The process that gives the verdict outlives the device, and the device does not outlive it."""

import os
import signal

import psutil
import pytest

from tests.runner.running import an_arrival
from tests.runs import RELEASED, outcomes_in, results_in, start, wait_until

UNRULY = "python:tests.devices.unruly"
ONE = ["--protocol", "mrc", "--select", an_arrival("mrc")["id"], "--out", "out"]
QUICKLY = ["--timeout", 2]


@pytest.mark.parametrize(
    ("source", "code", "cause"),
    [
        ("import sys; sys.exit(0)", 2, "cannot be loaded: SystemExit"),
        ("import os; os._exit(0)", 3, "exited with status 0"),
        ("import time; time.sleep(600)", 3, "no reply within 2 s"),
        ("from tests.devices.unruly import slow_to_make as Nic", 3, "no reply within 2 s"),
    ],
)
def test_a_model_that_exits_or_hangs_while_it_is_loaded(command, tmp_path, source, code, cause):
    (tmp_path / "unloadable.py").write_text(source)
    got, shown = command("run", "--device", "python:unloadable:Nic", *ONE, *QUICKLY)
    assert (got, cause in shown) == (code, True), shown


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        ("Finishing", [], "exited with status 0"),
        ("Cancelled", [], "raised CancelledError"),
        ("Deaf", QUICKLY, "no reply within 2 s"),
        ("Deaf", [*QUICKLY, "--jobs", 2], "no reply within 2 s"),
        ("Shrugging", QUICKLY, "no reply within 2 s"),
    ],
)
def test_a_model_that_exits_or_hangs_midway_is_an_error(command, tmp_path, model, options, cause):
    assert command("run", "--device", f"{UNRULY}:{model}", *ONE, *options)[0] == 3
    [test] = results_in(tmp_path / "out")["tests"]
    assert (test["outcome"], cause in test["cause"]) == ("error", True), test["cause"]


@pytest.mark.parametrize(
    "words",
    [
        ["explore", "--protocol", "mrc", "--episodes", 1, "--device"],
        ["fabric", RELEASED / "fabric.yaml", "--device"],
        ["interop", "--protocol", "mrc"],
        ["init", "--check", "--protocol", "mrc", "--device"],
    ],
)
def test_no_command_passes_a_model_that_exits_with_0(command, words):
    code, shown = command(*words, f"{UNRULY}:Finishing")
    assert (code, "exited with status 0" in shown) == (3, True), shown


def test_a_run_stops_after_three_hangs_in_a_row(command, tmp_path):
    chosen = ["--protocol", "mrc", "--select", "responder/order", "--out", "out"]
    code, shown = command("run", "--device", f"{UNRULY}:Hanging", *chosen, "--timeout", 1.5)
    outcomes = list(outcomes_in(tmp_path / "out").values())
    assert (code, outcomes.count("error"), "hung in 3 tests in a row" in shown) == (3, 3, True)
    assert outcomes.count("not_judged") > 3


@pytest.mark.parametrize("debugging", ["", "1"])
def test_a_model_runs_in_the_suites_process_only_for_a_debugger(command, tmp_path, monkeypatch, debugging):
    from tests.devices.unruly import Telling

    monkeypatch.setenv("RDMA_CONFORM_DEBUG", debugging)
    assert command("run", "--device", f"{UNRULY}:Telling", *ONE)[0] == 0
    if debugging:
        Telling.log.close()
    assert (int((tmp_path / "pid").read_text()) == os.getpid()) == bool(debugging)


def test_a_devices_text_cannot_pass_for_the_suites_or_command_a_ci_runner(command):
    code, shown = command("run", "--device", f"{UNRULY}:Forging", *ONE)
    assert (code, shown.count("forged") >= 3, "##vso[" in shown) == (3, True, False)
    assert not [line for line in shown.splitlines() if line.lstrip().startswith("::")]
    assert [line[:19] for line in shown.splitlines() if line.startswith("Verdict")] == ["Verdict: INCOMPLETE"]


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("device", "ending"),
    [
        ("exec:sh -c 'sleep 600 & touch busy; wait'", signal.SIGKILL),
        ("exec:sh -c 'sleep 600 & touch busy; wait'", signal.SIGHUP),
        (f"{UNRULY}:busy_with_a_helper", signal.SIGKILL),
    ],
)
def test_a_busy_device_and_all_that_it_started_end_with_the_run(tmp_path, device, ending):
    run = start(tmp_path, "run", "--device", device, "--timeout", 600)
    wait_until((tmp_path / "busy").exists)
    children = psutil.Process(run.pid).children(recursive=True)
    run.send_signal(ending)
    run.communicate(timeout=60)
    assert (len(children) >= 2, run.returncode) == (True, 3 if ending == signal.SIGHUP else -signal.SIGKILL)
    wait_until(lambda: all(map(has_ended, children)), seconds=20)
