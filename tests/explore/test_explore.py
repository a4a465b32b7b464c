import json
import shlex

import pytest
import yaml

from proof.catalogue import variants
from rdma_conformance.explore.shrink import shrink
from tests.runs import PROTOCOLS, outcomes_in, results_in

RARE = [fault for protocol in PROTOCOLS for fault in variants(protocol, "rare").values()]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_reference_survives(conform, tmp_path, protocol):
    done = conform("explore", "--protocol", protocol, "--episodes", 300, "--strict", "--out", "out")
    assert done.returncode == 0, done.stdout
    assert list(outcomes_in(tmp_path / "out").values()) == ["pass"] * 300


def test_shrinking_keeps_just_what_the_failure_needs():
    work = [{"by": "device", "opcode": name, "length": 5000, "at": 9} for name in ("write", "send", "write")]
    impairments = [{"kind": kind, "of": "device", "frame": 7, "count": 3} for kind in ("mark", "drop", "trim")]
    arguments = {"mtu": 1024, "ports": 4, "first_number": 3, "work": work, "impairments": impairments}

    def fails(vector):
        left = vector["steps"][0]["arguments"]
        has_long_send = any(item["opcode"] == "send" and item["length"] > 1024 for item in left["work"])
        return has_long_send and any(item["kind"] == "drop" for item in left["impairments"])

    assert shrink({"steps": [{"arguments": arguments}]}, fails)["steps"][0]["arguments"] == {
        "mtu": 1024,
        "ports": 1,
        "first_number": 0,
        "work": [{"by": "device", "opcode": "send", "length": 1928}],
        "impairments": [{"kind": "drop", "of": "device", "frame": 0}],
    }


@pytest.mark.parametrize("fault", RARE, ids=lambda fault: fault.name)
def test_a_rare_interleaving_is_found_shrunk_and_replayed(conform, command, tmp_path, fault):
    device = ["--device", fault.address]
    assert conform("explore", *device, "--episodes", 600, "--fail-fast", "--out", "out").returncode == 1
    tests = results_in(tmp_path / "out")["tests"]
    [failed] = [test for test in tests if test["outcome"] == "fail"]
    assert failed["findings"][0]["requirement"] == f"{fault.protocol}/{fault.breaks}"
    assert tests.index(failed) > 10
    [shrunk] = (tmp_path / "out/shrunk").glob("*.json")
    episode = json.loads(shrunk.read_text())["steps"][0]["arguments"]
    assert len(episode["work"]) + len(episode["impairments"]) <= 6
    assert conform(*shlex.split(failed["rerun"])[1:]).returncode == 1
    assert conform("run", "--vectors", shrunk).returncode == 0
    [editable] = (tmp_path / "out/shrunk").glob("*.yaml")
    assert yaml.safe_load(editable.read_text())["scenarios"][0]["steps"] == [{"episode": episode}]
    assert command("run", *device, "--scenarios", editable, "--select", "house", "--out", "again")[0] == 1
    [again] = results_in(tmp_path / "again")["tests"]
    assert again["findings"][0]["requirement"] == failed["findings"][0]["requirement"]


@pytest.mark.parametrize(("name", "passes"), [("responses-from-firmware", 40), ("plain-ack-for-a-read-is-fatal", 39)])
def test_a_legal_rocev2_device_is_not_failed_for_what_the_partner_does(conform, tmp_path, name, passes):
    device = variants("rocev2", "legal")[name].address
    conform("explore", "--protocol", "rocev2", "--device", device, "--episodes", 40, "--out", "out")
    assert sorted(outcomes_in(tmp_path / "out").values()) == ["not_judged"] * (40 - passes) + ["pass"] * passes
