"""RoCEv2's requirements and vectors, and that they are used only on request."""

import pytest

from proof import trials
from rdma_conformance.spec import catalogue
from rdma_conformance.vectors import load_vectors
from tests.runs import results_in

GHOSTS = "rocev2/requester/responses/ghost"


def test_the_reference_passes_every_vector():
    tests = list(trials.tests_of("reference", "rocev2", load_vectors("rocev2").vectors))
    assert len(tests) >= 400
    assert [test["id"] for test in tests if test["outcome"] != "pass"] == []


def test_a_must_rests_on_two_sources_and_any_other_requirement_on_one():
    requirements = catalogue.load("rocev2").sections["requirements"]
    sources = {entry["id"]: {part.split()[0] for part in entry["basis"].split("; ")} for entry in requirements}
    musts = [entry["id"] for entry in requirements if entry["level"] == "must"]
    assert len(musts) >= 80
    assert all(sources.values())
    assert [name for name in musts if len(sources[name]) < 2] == []


@pytest.mark.end_to_end
def test_a_plain_run_leaves_it_out(command, tmp_path):
    command("run", "--out", "out", "--select", "mrc/connection/ready-to-send-later")
    assert "rocev2" not in [protocol["name"] for protocol in results_in(tmp_path / "out")["protocols"]]
    code, printed = command("run", "--out", "other", "--select", GHOSTS)
    assert code == 2
    assert "needs --protocol rocev2" in " ".join(printed.split())


@pytest.mark.end_to_end
@pytest.mark.parametrize(
    ("device", "exit_code"), [("reference", 0), (trials.variants("rocev2", "faults")["ghost-ack-completes"].address, 1)]
)
def test_the_report_says_that_this_is_no_compliance_test(command, tmp_path, device, exit_code):
    code, printed = command("run", "--protocol", "rocev2", "--device", device, "--out", "out", "--select", GHOSTS)
    assert code == exit_code
    assert "no IBTA compliance test" in " ".join(printed.split())
    assert "no IBTA compliance test" in (tmp_path / "out/index.html").read_text()


@pytest.mark.end_to_end
@pytest.mark.parametrize("words", [("explore", "--episodes", 10), ("interop", "reference", "reference")])
def test_the_reference_survives_random_traffic_and_meets_itself(command, tmp_path, words):
    code, printed = command(*words, "--protocol", "rocev2", "--strict", "--out", "out")
    assert code == 0, printed
    assert {(test["protocol"], test["outcome"]) for test in results_in(tmp_path / "out")["tests"]} == {
        ("rocev2", "pass")
    }
