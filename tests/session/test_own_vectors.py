"""Vector files that a user wrote."""

import json

import pytest

from proof.trials import sample
from rdma_conformance.errors import InputError
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner import execute
from rdma_conformance.runner.budget import USUAL
from rdma_conformance.session import screening
from rdma_conformance.session.own_vectors import vectors_from_files
from rdma_conformance.session.run import Request, Session
from rdma_conformance.vectors import load_vectors
from tests.runs import PROTOCOLS, results_in


def vector_file(folder, *steps, **members):
    vector = {"format": 1, "id": "mrc/own", "protocol": "mrc", "summary": "Own.", "role": "responder", "needs": []}
    (folder / "own.json").write_text(json.dumps(vector | {"steps": steps} | members))
    return folder / "own.json"


def session_of(path):
    return Session(Request(own_vectors=vectors_from_files([path]), vector_files=[path]))


def step(name, **arguments):
    return {"step": name, "arguments": arguments}


@pytest.mark.parametrize(
    ("only", "members", "cause"),
    [
        (step("wait", ns=10**30), {}, "mrc/own: step 1, wait: the vector passed the limit of 104 days"),
        (step("wait"), {"when": "$ports // 0"}, "by zero"),
        (step("wait"), {"protocol": "roce"}, "vector 1: protocol: "),
        (step("call", op="reset", dir="elsewhere"), {}, "not 'reset'"),
    ],
)
def test_a_vector_that_cannot_be_run_is_refused_with_its_cause(tmp_path, only, members, cause):
    with pytest.raises(InputError, match=cause):
        session_of(vector_file(tmp_path, only, **members))


def test_an_expression_cannot_reach_an_operation_that_is_not_for_vectors(conform, tmp_path):
    path = vector_file(tmp_path, step("call", op="['reset'][$ports * 0]", dir="elsewhere"))
    assert conform("run", "--vectors", path, "--out", "out").returncode == 3
    assert "a vector cannot call 'reset'" in results_in(tmp_path / "out")["tests"][0]["cause"]


def hoard(bench, howevermany: int):
    return [bytes(1 << 20) for _ in range(howevermany)]


def spin(bench, howevermany: int):
    return sum(range(howevermany))


def pester(bench, howevermany: int):
    for _ in range(howevermany):
        bench.run_for(1)


@pytest.mark.parametrize(
    ("function", "limit"), [(hoard, "64 MB of memory"), (spin, "0.3 s of work"), (pester, "1,000 requests")]
)
def test_the_limits_hold_for_a_step_and_an_argument_that_they_do_not_know(tmp_path, monkeypatch, function, limit):
    monkeypatch.setitem(steps_of("mrc"), "new", function)
    monkeypatch.setattr(screening, "MAX_MEMORY", 64 << 20)
    monkeypatch.setattr(screening, "MAX_SECONDS_BETWEEN_REQUESTS", 0.3)
    monkeypatch.setattr(execute, "USUAL", USUAL._replace(requests=1000))
    assert session_of(vector_file(tmp_path, step("new", howevermany=3))).vectors
    with pytest.raises(InputError, match=f"mrc/own: .* passed the limit of {limit}"):
        session_of(vector_file(tmp_path, step("new", howevermany="$ports << 40")))


def test_the_suites_own_vectors_may_be_given_as_a_list(tmp_path):
    vectors = [vector for name in PROTOCOLS for vector in sample(name, 10, "own")]
    (tmp_path / "all.json").write_text(json.dumps(vectors))
    assert session_of(tmp_path / "all.json").vectors == vectors


def test_the_list_of_steps_gives_the_members_of_their_mappings(conform):
    listed = conform("spec", "steps", "episode", "--protocol", "mrc").stdout
    assert "work: list[Work]" in listed
    assert "Work is {by: Literal['device', 'partner'], opcode: str, length: int, qp?: int" in listed


def test_a_users_vector_cannot_name_a_file_outside_the_output_folder(conform, tmp_path):
    vector = load_vectors("mrc").vectors[0]
    (tmp_path / "own.json").write_text(json.dumps(vector | {"id": "mrc/../../../escaped"}, indent=2))
    assert conform("run", "--vectors", "own.json", "--all-traces", "--out", "a/out").returncode == 0
    assert [path.parent for path in tmp_path.rglob("*escaped*.json")] == [tmp_path / "a/out/traces"]


def test_a_negative_size_is_blamed_on_the_vector(conform, tmp_path):
    path = vector_file(tmp_path, step("connect"), step("post", writes=[{"length": -8}]), role="requester")
    assert conform("run", "--vectors", path, "--out", "out").returncode == 3
    assert "cannot have -8 bytes" in results_in(tmp_path / "out")["tests"][0]["cause"]


def writing(tmp_path, *further, **write):
    steps = [step("connect", mtu=1024), step("post", writes=[write]), *further]
    return vector_file(tmp_path, *steps, role="requester")


def test_a_vector_far_past_a_limit_is_refused_without_being_run_to_it(tmp_path):
    with pytest.raises(InputError, match=r"with 60,000 in its arguments, the vector would pass the limit of 50,000"):
        session_of(writing(tmp_path, step("expect_completions"), packets=60_000))


def test_a_slow_vector_within_the_limits_is_taken_whatever_it_waits_for(tmp_path):
    assert session_of(writing(tmp_path, step("wait", ns=10**10), packets=2000)).vectors
