import json
import subprocess
import sys

from tests.runner.running import an_arrival
from tests.runs import environment, some_ids

IDS = some_ids("mrc", 3)
SELECT = [f"--rdma-select={name}" for name in IDS]


def run_pytest(folder, *words):
    command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider", *words]
    return subprocess.run(command, cwd=folder, env=environment(), capture_output=True, text=True)


def test_the_plugin_is_inert_until_asked_for(tmp_path):
    (tmp_path / "test_own.py").write_text("def test_own():\n    assert True\n")
    assert "1 passed" in run_pytest(tmp_path).stdout
    assert "3 passed" in run_pytest(tmp_path, "--rdma-device", "reference", *SELECT).stdout
    assert "4 passed" in run_pytest(tmp_path, "--rdma-device", "reference", *SELECT, "test_own.py").stdout


def test_it_works_under_xdist(tmp_path):
    assert "3 passed" in run_pytest(tmp_path, "--rdma-device", "reference", *SELECT, "-n", "2").stdout


def test_a_failure_reaches_allure_with_labels_steps_and_attachments(tmp_path):
    device = "python:tests.devices.troubled:corrupting"
    done = run_pytest(tmp_path, "--rdma-device", device, SELECT[0], "--alluredir", "allure")
    assert done.returncode == 1
    assert "mrc/6.2.2.1/icrc (MUST)" in done.stdout
    [result] = [json.loads(path.read_text()) for path in (tmp_path / "allure").glob("*-result.json")]
    assert (result["name"], result["status"]) == (IDS[0], "failed")
    assert {"feature", "story"} <= {label["name"] for label in result["labels"]}
    assert result["steps"][0]["name"].startswith("1. ")
    assert {"findings", "trace"} <= {attachment["name"] for attachment in result["attachments"]}


def test_a_wrong_option_is_a_usage_error(tmp_path):
    done = run_pytest(tmp_path, "--rdma-device", "reference", "--rdma-select", "nothing-like-it")
    assert done.returncode == 4
    assert "matches no vector" in done.stderr


def test_a_run_in_which_every_vector_is_skipped_fails(tmp_path):
    (tmp_path / "p.yaml").write_text("protocol: mrc\nroles: [responder]\n")
    options = ["--rdma-device=reference", "--rdma-profile=p.yaml", "--rdma-select=mrc/requester/write/psn-wrap"]
    for workers in ("0", "1"):
        done = run_pytest(tmp_path, *options, "-n", workers)
        assert (done.returncode, "nothing was judged" in done.stdout) == (1, True), done.stdout


def test_a_model_that_exits_fails_and_its_node_id_runs_it_again(tmp_path):
    device = "--rdma-device=python:tests.devices.unruly:Finishing"
    done = run_pytest(tmp_path, device, "--rdma-select", an_arrival("mrc")["id"])
    assert (done.returncode, "exited with status 0" in done.stdout) == (1, True)
    [node_id] = [line.split()[1] for line in done.stdout.splitlines() if line.startswith("FAILED")]
    assert "1 passed" in run_pytest(tmp_path, "--rdma-device=reference", node_id).stdout


def test_a_failure_that_is_blamed_on_the_profile_is_not_skipped(tmp_path):
    (tmp_path / "p.yaml").write_text("protocol: mrc\nparameters: {sack_threshold: 2048}\n")
    options = ["--rdma-device=reference", "--rdma-profile=p.yaml", "--rdma-strict"]
    done = run_pytest(tmp_path, *options, "--rdma-select=mrc/responder/sack/threshold-of-small-packets")
    assert "1 failed" in done.stdout and "fits the device" in done.stdout
