"""Every output says what was attached, and the reference never carries a product's name."""

import json
import zipfile

import pytest

from tests.reporting.builders import conformant_results, store
from tests.runs import RELEASED, exec_device, results_in, some_ids

RUN = ["run", "--protocol", "mrc", "--select", some_ids("mrc", 1)[0], "--out", "out"]
THE_REFERENCE = "own reference, not a vendor"


@pytest.fixture
def acme(tmp_path):
    (tmp_path / "acme.yaml").write_text("format: 1\nprotocol: mrc\nname: Acme NIC\nvendor: Acme\nversion: B0\n")
    return ["--profile", "acme.yaml"]


@pytest.mark.parametrize("words", [RUN, ["explore"], ["fabric", RELEASED / "fabric.yaml"]])
def test_a_named_profile_without_a_device_is_refused(command, acme, words):
    code, shown = command(*words, *acme)
    assert (code, "acme.yaml:3: name: " in shown, "no --device" in shown) == (2, True, True)


@pytest.mark.parametrize(
    "device", ["reference", "python:rdma_reference.device:Device", exec_device("rdma_conformance", "serve")]
)
def test_the_reference_keeps_its_name_however_it_is_reached(command, acme, tmp_path, device):
    code, shown = command(*RUN, *acme, "--device", device, "--format", "all")
    command("bundle", "out")
    names = ("index.html", "junit.xml", "summary.md", "ocp.jsonl", "allure-results/environment.properties")
    texts = [shown, command("verify", "out/submission.zip")[1], *((tmp_path / "out" / n).read_text() for n in names)]
    assert code == 0
    assert all(THE_REFERENCE in text and "Acme" not in text for text in texts)
    assert (tmp_path / "out/requirements.csv").read_text().splitlines()[1].endswith('"reference"')
    with zipfile.ZipFile(tmp_path / "out/submission.zip") as bundle:
        manifest = json.loads(bundle.read("manifest.json"))
    assert (manifest["attached"], manifest["protocols"][0]["device"]) == (["reference"], "reference")


def test_a_model_takes_the_name_of_its_profile(command, acme, tmp_path):
    assert "Attached: a model" in command(*RUN, *acme, "--device", "python:tests.devices.troubled:slow")[1]
    assert results_in(tmp_path / "out")["protocols"][0]["profile"]["name"] == "Acme NIC"
    command(*RUN[:-1], "later")
    assert "The earlier run judged a model, and the later one the suite's own" in command("diff", "out", "later")[1]


@pytest.mark.parametrize(
    ("attached", "demand", "code"),
    [("reference", "", 1), ("model", "", 0), ("model", "attached: [rtl, card]", 1), ("rtl", "attached: [rtl]", 0)],
)
def test_a_policy_demands_what_is_attached(command, tmp_path, attached, demand, code):
    command("bundle", store(tmp_path, conformant_results() | {"attached": [attached]}))
    (tmp_path / "policy.yaml").write_text(f"format: 1\n{demand}\n")
    got, shown = command("verify", "submission.zip", "--policy", "policy.yaml")
    assert (got, "what was attached is" in shown) == (code, bool(code))
