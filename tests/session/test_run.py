import json
import shlex

import pytest

from proof.trials import short_vectors, spread
from proof.trials import tests_of as run_all
from rdma_conformance import schemas
from rdma_conformance.runner.trace import load_trace, rejudge
from rdma_conformance.vectors import load_vectors, shown_by
from tests.runs import PROTOCOLS, outcomes_in, results_in, selecting, some_ids

CORRUPTING = "python:tests.devices.troubled:corrupting"
IDS = some_ids("mrc", 4)


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_reference_conforms_and_every_untested_requirement_has_its_reason(conform, tmp_path, protocol):
    done = conform("run", "--protocol", protocol, "--strict", "--require-conformant", "--out", "out")
    assert done.returncode == 0, done.stdout
    assert set(outcomes_in(tmp_path / "out").values()) <= {"pass", "unsupported"}
    coverage = conform("spec", "coverage", "--results", "out")
    assert coverage.returncode == 0, coverage.stdout


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_device_that_sends_nothing_passes_nothing(protocol):
    tests = list(run_all("python:tests.devices.troubled:Mute", protocol, spread(short_vectors(protocol))[:500]))
    assert {test["outcome"] for test in tests} <= {"fail", "warn", "not_judged", "unsupported"}
    assert not [name for test in tests for name in test["credits"]]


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
    assert all(any(name.startswith("6.3.2/") for name in shown_by(vector)) for vector in chosen)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--select", "mrc/nothing-like-it"], "matches no vector"),
        (["--protocol", "metaroc"], "did you mean 'metaroce'"),
        (["--shard", "3/2"], "I from 1 to N"),
        (["--format", "junt"], "did you mean 'junit'"),
        (["--resume"], "needs the --out folder"),
        (["--profile", "absent.yaml"], "absent.yaml: No such file"),
        (["--out", "/dev/null/out"], "cannot be written"),
    ],
)
def test_a_wrong_option_is_exit_2(conform, words, cause):
    done = conform("run", *words)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("features:\n  - ipv6\n  - write_im", "p.yaml:4: features[1]: mrc has no feature 'write_im'; did you mean"),
        ("parameters:\n  reaction_ns: 999999", "p.yaml:3: parameters.reaction_ns: 999999 is above the most allowed"),
        ("parameters: {ports: two}", "'two' is not a whole number"),
        ("interpretations: {first-msn: seven}", "'seven' is not one of"),
        ("attested: [6.2.2.1/icrc]", "no attestable requirement"),
    ],
)
def test_a_wrong_profile_is_exit_2(conform, tmp_path, text, cause):
    (tmp_path / "p.yaml").write_text(f"protocol: mrc\n{text}\n")
    done = conform("run", "--profile", "p.yaml")
    assert done.returncode == 2
    assert cause in done.stderr


def test_a_profile_selects_vectors_and_nothing_judged_is_incomplete(conform, tmp_path):
    (tmp_path / "p.yaml").write_text("roles: [responder]\n")
    name = next(vector["id"] for vector in load_vectors("mrc").vectors if vector["role"] == "requester")
    done = conform("run", "--protocol", "mrc", "--profile", "p.yaml", "--select", name, "--out", "out")
    assert done.returncode == 3
    assert outcomes_in(tmp_path / "out") == {name: "unsupported"}


def test_a_users_vector_cannot_name_a_file_outside_the_output_folder(conform, tmp_path):
    vector = next(vector for vector in load_vectors("mrc").vectors if vector["id"] == IDS[0])
    (tmp_path / "own.json").write_text(json.dumps(vector | {"id": "mrc/../../../escaped"}, indent=2))
    assert conform("run", "--vectors", "own.json", "--all-traces", "--out", "a/out").returncode == 0
    assert [path.parent for path in tmp_path.rglob("*escaped*.json")] == [tmp_path / "a/out/traces"]
