import re

import pytest
import yaml

from rdma_conformance.onboarding import starter
from rdma_conformance.onboarding.doctor import Doctor
from rdma_conformance.spec import catalogue, profile
from tests.runs import PROTOCOLS


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_line_of_the_profile_can_be_taken_up(protocol):
    text = starter.skeleton(protocol, "python").files["profile.yaml"]
    data = yaml.safe_load(re.sub(r"^( *)# (?=- |[a-z0-9_-]+:)", r"\1", text, flags=re.MULTILINE))
    known = catalogue.load(protocol)
    assert not list(profile.problems(data, known))
    assert data["features"] == list(known.names["features"])
    assert data["parameters"].keys() == known.names["parameters"].keys()
    assert data["interpretations"]
    assert data.get("attested", []) == [name for name, item in known.requirements.items() if item.attested]


def test_nothing_is_written_if_a_file_is_in_the_way(conform, tmp_path):
    (tmp_path / "adapter.py").write_text("mine")
    done = conform("init", "--protocol", "mrc")
    assert (done.returncode, "adapter.py exists" in done.stderr) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def diagnose(folder, monkeypatch, right="", wrong=""):
    files = starter.skeleton("mrc", "python").files
    assert right in files["adapter.py"]
    (folder / f"{folder.name}.py").write_text(files["adapter.py"].replace(right, wrong))
    (folder / "profile.yaml").write_text(files["profile.yaml"])
    monkeypatch.syspath_prepend(folder)
    doctor = Doctor(f"python:{folder.name}:Adapter", 10, folder)
    return [found for found in doctor.examine(None, [folder / "profile.yaml"]) if found.problem]


def test_the_doctor_passes_the_skeleton_and_the_reference(tmp_path, monkeypatch):
    assert diagnose(tmp_path, monkeypatch) == []
    assert [found for found in Doctor("reference", 10, tmp_path).examine(None, []) if found.problem] == []


def method(source):
    return "    def deliver(", f"    def {source}\n\n    def deliver("


@pytest.mark.parametrize(
    ("edit", "operation", "problem"),
    [
        (('"version": 1', '"version": 2'), "hello", "version 2"),
        (("self.now = until", "self.now += until"), "reset, advance", "answered now"),
        (("self.now = until", "pass"), "reset, advance", "time does not advance"),
        (("if unknown :=", "if unknown := set() and"), "connect", "was accepted"),
        (('has arrived."""', 'has arrived."""\n        frame[20]'), "deliver", "IndexError"),
        (method("allocate(self, **_): return {'address': 4}"), "allocate", "multiple of 8"),
        (method("register(self, **_): return {'rkey': 1}"), "register", "two regions"),
        (method("write_memory(self, **_): pass"), "write_memory, read_memory", "other bytes were read"),
        (("self.now = until", "self.now = Model.last = max(until, vars(Model).get('last', 0))"), "reset", "now = "),
    ],
)
def test_the_doctor_names_the_operation_that_misbehaves(tmp_path, monkeypatch, edit, operation, problem):
    first = diagnose(tmp_path, monkeypatch, *edit)[0]
    assert first.operations == operation
    assert problem in first.problem


def test_an_adapter_that_declines_every_argument_it_does_not_name_keeps_working(tmp_path, monkeypatch):
    """As the skeleton of 0.2.0 did, before create_qp had queue depths."""
    named = 'others.keys() & {"parent", "send_cq", "recv_cq", "srq"}'
    assert diagnose(tmp_path, monkeypatch, named, "others") == []
