"""Choosing vectors, and repeating what failed."""

import shlex

from rdma_conformance import schemas
from rdma_conformance.runner.rejudge import rejudge
from rdma_conformance.runner.trace import load_trace
from rdma_conformance.vectors import load_vectors, shown_by
from tests.runs import outcomes_in, results_in, selecting, some_ids

CORRUPTING = "python:tests.devices.troubled:corrupting"
IDS = some_ids("mrc", 4)


def test_a_failure_is_explained_and_its_rerun_command_repeats_it(conform, tmp_path):
    done = conform("run", "--device", CORRUPTING, *selecting(IDS), "--seed", 5, "--out", "out")
    results = results_in(tmp_path / "out")
    assert (done.returncode, results["conformance"]) == (1, "nonconformant")
    assert not schemas.problems(results, "results")
    test = min(results["tests"], key=lambda test: test["frames"])
    for shown in ("mrc/6.2.2.1/icrc (MUST, section 6.2.2.1)", "frames", test["rerun"]):
        assert shown in done.stdout
    assert done.stdout.splitlines()[-1].startswith("Verdict: FAIL")
    assert rejudge(load_trace(tmp_path / "out" / test["trace"]))[0]["requirement"] == "mrc/6.2.2.1/icrc"

    assert conform(*shlex.split(test["rerun"])[1:], "--out", "again").returncode == 1
    assert [again["findings"] for again in results_in(tmp_path / "again")["tests"]] == [test["findings"]]


def test_fail_fast_stops_and_last_failed_takes_up_the_failure(conform, tmp_path):
    assert conform("run", "--device", CORRUPTING, *selecting(IDS), "--fail-fast", "--out", "out").returncode == 1
    assert list(outcomes_in(tmp_path / "out").values()) == ["fail", *["not_judged"] * 3]
    assert conform("run", "--last-failed", "out", "--out", "again").returncode == 0
    assert outcomes_in(tmp_path / "again") == {IDS[0]: "pass"}


def test_filters_narrow_each_other(conform, tmp_path):
    done = conform(
        "run", "--protocol", "mrc", "--section", "6.3.2", "--role", "responder", "--level", "MUST", "--skip-long"
    )
    [folder] = (tmp_path / "reports").iterdir()
    chosen = [vector for vector in load_vectors("mrc").vectors if vector["id"] in outcomes_in(folder)]
    assert (done.returncode, results_in(folder)["conformance"]) == (0, "partial")
    assert chosen
    assert {vector["role"] for vector in chosen} <= {"responder", "both"}
    assert all(any(name.startswith("6.3.2/") for name in shown_by(vector)) for vector in chosen)


def test_a_profile_selects_vectors_and_nothing_judged_is_incomplete(conform, tmp_path):
    (tmp_path / "p.yaml").write_text("roles: [responder]\n")
    name = next(vector["id"] for vector in load_vectors("mrc").vectors if vector["role"] == "requester")
    done = conform("run", "--protocol", "mrc", "--profile", "p.yaml", "--select", name, "--out", "out")
    assert done.returncode == 3
    assert outcomes_in(tmp_path / "out") == {name: "unsupported"}
