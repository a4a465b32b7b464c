import os
import re
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest

from rdma_conformance.farm.dask_tasks import NoWorkers, run_on
from rdma_conformance.session.worker import Settings
from rdma_conformance.vectors import load_vectors
from tests.runs import (
    all_bytes_in,
    environment,
    exec_device,
    journalled,
    outcomes_in,
    selecting,
    some_ids,
    start,
    wait_until,
)
from tests.scenarios.writing import AFTER, STEPS, WITH_PYTHON, scenario_file

distributed = pytest.importorskip("distributed", reason="needs the extra `farm`")

IDS = some_ids("mrc", 30) + some_ids("metaroce", 30)


@pytest.fixture
def scheduler(tmp_path):
    """A real scheduler on loopback with two worker processes: its address, and the workers."""
    cluster = distributed.LocalCluster(n_workers=0, host="127.0.0.1", protocol="tcp", dashboard_address=None)
    command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
    command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
    workers = [subprocess.Popen(command, cwd=tmp_path, env=environment(), stderr=subprocess.DEVNULL) for _ in range(2)]
    try:
        wait_until(lambda: len(cluster.scheduler.workers) == 2)
        yield cluster.scheduler_address, workers
    finally:
        for worker in workers:
            worker.kill()
            worker.wait()
        cluster.close()


def test_a_users_scenario_and_its_python_reach_the_workers(command, tmp_path, scheduler):
    (tmp_path / "steps.py").write_text(STEPS)
    path = scenario_file(tmp_path, WITH_PYTHON, after=AFTER)
    code, text = command("run", "--scenarios", path, "--select", "house", "--scheduler", scheduler[0], "--out", "out")
    assert (code, "own.yaml:10" in text) == (1, True), text
    assert outcomes_in(tmp_path / "out") == {"mrc/house/mine/most=1": "fail", "mrc/house/mine/most=50": "pass"}
    assert str(tmp_path).encode() not in all_bytes_in(tmp_path / "out")


def test_a_killed_workers_vectors_are_run_elsewhere(conform, tmp_path, scheduler):
    address, workers = scheduler
    device = "python:tests.devices.troubled:slow"
    run = start(tmp_path, "run", *selecting(IDS), "--device", device, "--scheduler", address, "--out", "farm")
    wait_until(lambda: journalled(tmp_path / "farm") >= 10)
    os.kill(workers[0].pid, signal.SIGKILL)
    output, errors = run.communicate(timeout=120)
    assert run.returncode == 0, output + errors
    conform("run", *selecting(IDS), "--out", "serial")
    assert outcomes_in(tmp_path / "farm") == outcomes_in(tmp_path / "serial")

    assert conform("explore", "--episodes", 5, "--scheduler", address, "--out", "explored").returncode == 0
    assert list(outcomes_in(tmp_path / "explored").values()) == ["pass"] * 10


CLUSTER = "{format: 1, kind: local, workers: 1, memory: 2G, max_memory: 4G, history: history.db}"


def test_a_sized_run_learns_what_its_workers_need(conform, tmp_path):
    (tmp_path / "cluster.yaml").write_text(CLUSTER)
    first = conform("run", *selecting(IDS[:2]), "--scheduler", "cluster.yaml")
    assert first.returncode == 0 and "asking for 2048M" in first.stderr

    # A history that cannot be written to must not cost the verdict.
    with closing(sqlite3.connect(tmp_path / "history.db")) as history:
        history.execute("CREATE TRIGGER full BEFORE INSERT ON runs BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    second = conform("run", *selecting(IDS[:2]), "--scheduler", "cluster.yaml")
    assert second.returncode == 0 and "was not recorded" in second.stderr
    assert 50 < int(re.search(r"asking for (\d+)M", second.stderr)[1]) < 1024


def test_a_killed_device_gets_more_memory_up_to_the_limit(conform, tmp_path):
    (tmp_path / "cluster.yaml").write_text(CLUSTER)
    device = exec_device("tests.devices.troubled", "killed", IDS[1])
    done = conform("run", *selecting(IDS[:2]), "--device", device, "--scheduler", "cluster.yaml", "--out", "out")
    assert done.returncode == 3
    assert f"{IDS[1]} runs again, and new jobs ask for 4096M" in done.stderr
    assert list(outcomes_in(tmp_path / "out").values()) == ["pass", "error"]


def test_a_wrong_cluster_file_is_exit_2(conform, tmp_path):
    (tmp_path / "cluster.yaml").write_text(CLUSTER.replace("2G", "lots"))
    done = conform("run", "--scheduler", "cluster.yaml")
    assert done.returncode == 2
    assert "cluster.yaml" in done.stderr
    assert "lots" in done.stderr


@pytest.mark.parametrize("is_replaced", [True, False])
def test_a_result_that_is_lost_with_the_last_worker_is_made_again_or_given_up(tmp_path, is_replaced):
    vectors = [vector for vector in load_vectors("mrc").vectors if vector["id"] in IDS[:2]]
    settings = Settings("reference", {"mrc": {"protocol": "mrc"}}, tmp_path)
    local = {"n_workers": 1, "processes": False, "protocol": "inproc://", "dashboard_address": None}
    with distributed.LocalCluster(threads_per_worker=1, **local) as cluster, distributed.Client(cluster) as client:
        gather, (worker,) = cluster.scheduler.handlers["gather"], cluster.workers.values()

        async def lose_the_worker_first(keys, **options):
            cluster.scheduler.handlers["gather"] = gather
            await worker.close()
            if is_replaced:
                cluster.scale(2)
            return {"status": "error", "keys": keys}

        cluster.scheduler.handlers["gather"] = lose_the_worker_first
        finishing, started = run_on(client, settings, vectors, patience=20 if is_replaced else 0.1), time.monotonic()
        if is_replaced:
            assert {finished.test["id"] for finished in finishing} == set(IDS[:2])
        else:
            with pytest.raises(NoWorkers):
                list(finishing)
        assert time.monotonic() - started < 60, "it waited for the lost result"
