"""The gate and the bundle, on what `run` really writes."""

import json

import pytest

from rdma_conformance import schemas
from rdma_conformance.vectors import load_vectors
from rdma_reference.device import Device
from tests.reporting.builders import exit_code_of


class WrongLastBit(Device):
    """Spoils the CRC of every frame."""

    def advance(self, until):
        result = super().advance(until=until)
        for sent in result.get("frames", ()):
            sent["frame"] = sent["frame"][:-1] + bytes([sent["frame"][-1] ^ 1])
        return result


FAULTY = f"python:{__name__}:WrongLastBit"


def run(out, *options):
    vectors = [vector for vector in load_vectors("mrc").vectors if not vector["needs"] and "when" not in vector]
    selection = [f"--select={vector['id']}" for vector in vectors[:3]]
    return exit_code_of("run", "--protocol", "mrc", *selection, "--out", out, *options)


@pytest.fixture(scope="module")
def failed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("failed")
    assert run(folder, "--device", FAULTY, "--format", "all") == 1
    return folder


def test_results_and_traces_fit_their_schemas(failed):
    results = json.loads((failed / "results.json").read_text())
    assert schemas.problems(results, "results") == []
    for test in results["tests"]:
        assert schemas.problems(json.loads((failed / test["trace"]).read_text()), "trace") == []
    assert (failed / "index.html").read_text().count('class="cause fail"') == 1


def test_known_failures_hold_until_the_device_is_fixed(failed, tmp_path, command):
    known = tmp_path / "known.yaml"
    assert command("known-failures", failed, "--out", known)[0] == 0
    assert run(tmp_path / "same", "--device", FAULTY, "--known-failures", known) == 0
    assert json.loads((tmp_path / "same/results.json").read_text())["conformance"] == "nonconformant"
    assert run(tmp_path / "fixed", "--known-failures", known) == 1
    assert "stale known failure" in json.loads((tmp_path / "fixed/results.json").read_text())["gate"][0]
    assert command("diff", tmp_path / "fixed", failed)[0] == 1


@pytest.mark.parametrize("device", ["reference", FAULTY])
def test_an_honest_bundle_survives_being_judged_again(tmp_path, command, device):
    run(tmp_path, "--device", device, "--all-traces")
    assert command("bundle", tmp_path, "--all-traces")[0] == 0
    code, output = command("verify", tmp_path / "submission.zip")
    assert code == 0, output
    assert "yes  The rules find nothing more in 3 traces\n" in output
    assert "vectors not run" in output and "NO " not in output


def test_findings_left_out_of_the_results_show_in_the_traces(tmp_path, command):
    run(tmp_path, "--device", FAULTY)
    results = json.loads((tmp_path / "results.json").read_text())
    hidden = results["tests"][0]["findings"][0]["requirement"]
    results["tests"][0] |= {"outcome": "pass", "findings": []}
    (tmp_path / "results.json").write_text(json.dumps(results))
    command("bundle", tmp_path, "--all-traces")
    code, output = command("verify", tmp_path / "submission.zip")
    assert (code, f"breaks {hidden}" in output) == (1, True), output


def test_traces_on_another_udp_port_or_under_psp_are_read_as_the_run_read_them(tmp_path, command):
    patterns = ("settings/udp-port-of-requests/port=1,*", "encapsulation/udp-port", "encapsulation/psp")
    assert exit_code_of("run", *(f"--select={item}" for item in patterns), "--all-traces", "--out", tmp_path) == 0
    command("bundle", tmp_path, "--all-traces")
    code, output = command("verify", tmp_path / "submission.zip")
    assert (code, "yes  The rules find nothing more" in output) == (0, True), output


def test_a_reused_folder_keeps_no_report_of_the_run_before(tmp_path):
    run = ("run", "--select=encapsulation/udp-port", "--out", tmp_path)
    (tmp_path / "summary.md").write_text("the user's own")
    assert exit_code_of(*run, "--format=junit,allure") == 0
    assert (tmp_path / "summary.md").exists() and (tmp_path / "junit.xml").exists()
    assert exit_code_of(*run) == 0
    assert not (tmp_path / "junit.xml").exists() and not list(tmp_path.glob("allure-results/*-result.json"))
