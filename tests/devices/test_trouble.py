import signal

import psutil
import pytest

from tests.runs import exec_device, journalled, outcomes_in, results_in, selecting, some_ids, start, wait_until

IDS = some_ids("mrc", 3)
TROUBLED = "tests.devices.troubled"


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        ("crash", "exited with status 9"),
        ("killed", "killed by signal 9"),
        ("hang", "no reply within 3 s"),
        ("banner", "not JSON"),
        ("stall", "time does not advance"),
        ("flood", "floods"),
        ("time_travel", "answered now ="),
        ("wrong_port", "left port 99"),
    ],
)
def test_trouble_costs_one_vector_and_the_run_goes_on(conform, tmp_path, trouble, cause):
    device = exec_device(TROUBLED, trouble, IDS[1])
    timeout = 3 if trouble == "hang" else 60
    done = conform("run", "--device", device, *selecting(IDS), "--timeout", timeout, "--out", "out")
    results = results_in(tmp_path / "out")
    assert (done.returncode, results["verdict"]) == (3, "incomplete")
    assert [test["outcome"] for test in results["tests"]] == ["pass", "error", "pass"]
    assert cause in results["tests"][1]["cause"]
    assert "\x1b" not in done.stdout
    if trouble == "crash":
        assert "rx_fifo.c" in results["tests"][1]["stderr"]
        assert "rx_fifo.c" in done.stdout


@pytest.mark.parametrize(("factory", "cause"), [("raising", "ZeroDivisionError"), ("hanging", "no reply within 3 s")])
def test_a_python_device_in_trouble_is_an_error(conform, tmp_path, factory, cause):
    done = conform(
        "run", "--device", f"python:{TROUBLED}:{factory}", "--select", IDS[0], "--timeout", 3, "--out", "out"
    )
    assert done.returncode == 3
    assert cause in results_in(tmp_path / "out")["tests"][0]["cause"]


def test_a_model_that_ends_its_worker_process_costs_only_its_vectors(conform, tmp_path):
    done = conform("run", "--device", f"python:{TROUBLED}:exiting", *selecting(IDS), "--jobs", 2, "--out", "out")
    assert done.returncode == 3
    assert outcomes_in(tmp_path / "out") == dict.fromkeys(IDS, "error")


def test_a_device_that_never_greets_leaves_the_run_incomplete(conform, tmp_path):
    done = conform("run", "--device", "exec:sh -c 'echo no licence >&2; exit 4'", "--protocol", "mrc", "--out", "out")
    assert done.returncode == 3
    assert "status 4" in done.stdout
    assert "no licence" in done.stdout
    assert results_in(tmp_path / "out")["conformance"] == "partial"


@pytest.mark.parametrize(
    ("device", "cause"),
    [
        ("exec:./no-such-model", "No such file"),
        ("exec:'open", "No closing quotation"),
        ("python:no_such_module:make", "No module named"),
        ("python:json", "MODULE:FACTORY"),
        ("refrence", "is not a device"),
    ],
)
def test_a_device_that_cannot_be_named_is_wrong_usage(conform, tmp_path, device, cause):
    done = conform("run", "--device", device)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not (tmp_path / "reports").exists()


@pytest.mark.parametrize(
    ("jobs", "interruption"), [(1, signal.SIGINT), (2, signal.SIGINT), (2, signal.SIGTERM), (1, signal.SIGHUP)]
)
def test_an_interruption_keeps_finished_results_and_leaves_no_child(tmp_path, jobs, interruption):
    device = exec_device(TROUBLED, "slow")
    run = start(tmp_path, "run", "--protocol", "mrc", "--device", device, "--skip-long", "--jobs", jobs, "--out", "out")
    wait_until(lambda: journalled(tmp_path / "out") >= 3)
    children = psutil.Process(run.pid).children(recursive=True)
    run.send_signal(interruption)
    output, errors = run.communicate(timeout=60)
    assert (run.returncode, errors) == (3, "")
    assert "interrupted" in output
    assert list(outcomes_in(tmp_path / "out").values()).count("pass") >= 3
    assert children
    assert not [child for child in children if child.is_running()]
