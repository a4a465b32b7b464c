import json

import pytest

from rdma_conformance.session.shards import Shard
from tests.runs import journalled, outcomes_in, results_in, selecting, some_ids, start, wait_until

IDS = some_ids("mrc", 15) + some_ids("metaroce", 15)
RUN = ["run", *selecting(IDS)]
CORRUPTING = ["--device", "python:tests.devices.troubled:corrupting"]
SLOW = ["--device", "python:tests.devices.troubled:slow"]


def judgement(folder):
    results = results_in(folder)
    return results["verdict"], results["conformance"], results["requirements"], list(outcomes_in(folder).items())


def test_serial_jobs_and_merged_shards_agree(conform, tmp_path):
    assert conform(*RUN, *CORRUPTING, "--out", "serial").returncode == 1
    conform(*RUN, *CORRUPTING, "--jobs", 2, "--out", "jobs")
    for number in (1, 2):
        conform(*RUN, *CORRUPTING, "--shard", f"{number}/2", "--durations", "serial", "--out", f"shard{number}")
    assert conform("merge", "shard2", "shard1", "--out", "merged").returncode == 1
    assert judgement(tmp_path / "serial") == judgement(tmp_path / "jobs") == judgement(tmp_path / "merged")
    traces = [test["trace"] for test in results_in(tmp_path / "merged")["tests"] if test["outcome"] == "fail"]
    assert traces
    assert all((tmp_path / "merged" / trace).is_file() for trace in traces)


def test_merge_refuses_strangers_and_misses_a_shard(conform, tmp_path):
    (tmp_path / "p.yaml").write_text("protocol: mrc\nparameters: {max_qps: 17}\n")
    conform(*RUN, "--shard", "1/2", "--out", "one")
    missing = conform("merge", "one")
    assert missing.returncode == 3
    assert "shard 2/2 is missing" in missing.stdout
    for options, cause in [(SLOW, "different devices"), (["--profile", "p.yaml"], "different profiles")]:
        conform(*RUN, *options, "--shard", "2/2", "--out", "two")
        refused = conform("merge", "one", "two")
        assert refused.returncode == 2
        assert cause in refused.stderr
    assert "are both shard 1/2" in conform("merge", "one", "one").stderr
    other = results_in(tmp_path / "one")
    other["protocols"][0]["vectors"]["sha256"] = "0" * 64
    (tmp_path / "two/results.json").write_text(json.dumps(other))
    assert "different vectors" in conform("merge", "one", "two").stderr


@pytest.mark.parametrize("seconds", [{}, {"v0": 30.0} | {f"v{n}": 1.0 for n in range(1, 50)}])
def test_shards_cover_every_vector_once(seconds):
    vectors = [{"id": f"v{n}"} for n in range(61)]
    parts = [[vector["id"] for vector in Shard(number, 3).take(vectors, seconds)] for number in (1, 2, 3)]
    assert sorted(name for part in parts for name in part) == sorted(vector["id"] for vector in vectors)
    if seconds:
        assert sorted(map(len, parts)) == [1, 30, 30]


def test_resume_after_a_kill_neither_repeats_nor_loses_a_vector(conform, tmp_path, monkeypatch):
    log, out = tmp_path / "resets.log", tmp_path / "out"
    monkeypatch.setenv("TROUBLED_LOG", str(log))
    run = start(tmp_path, *RUN, *SLOW, "--out", "out")
    wait_until(lambda: journalled(out) >= 5)
    run.kill()
    run.communicate()
    finished = journalled(out)
    with (out / "journal.jsonl").open("a") as journal:
        journal.write('{"id": "cut sho')
    log.unlink()

    assert "differs in: options" in conform(*RUN, *SLOW, "--seed", 1, "--resume", "--out", "out").stderr
    assert conform(*RUN, *SLOW, "--resume", "--out", "out").returncode == 0
    assert list(outcomes_in(out)) == IDS
    ran_again = [line.split()[1] for line in log.read_text().splitlines()]
    assert ran_again == [name for name in IDS[finished:] if outcomes_in(out)[name] != "unsupported"]


def test_a_second_run_aimed_at_a_folder_in_use_is_refused(conform, tmp_path):
    run = start(tmp_path, "run", *SLOW, "--skip-long", "--out", "out")
    try:
        wait_until(lambda: journalled(tmp_path / "out") >= 1)
        second = conform(*RUN, "--out", "out")
    finally:
        run.terminate()
        run.communicate()
    assert second.returncode == 2
    assert "another run is writing" in second.stderr
    assert len(outcomes_in(tmp_path / "out")) > len(IDS)
