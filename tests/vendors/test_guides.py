"""Each guide's commands, as written, in an empty folder."""

from collections import Counter

import pytest

from tests.runs import outcomes_in, results_in
from tests.vendors.guides import first_transcript, follow, lines_of


def test_a_module_that_is_not_found_is_told_where_it_has_to_be(command):
    code, printed = command("run", "--device", "python:elsewhere:Nic")
    assert code == 2
    assert "in the current folder or on PYTHONPATH" in printed


def test_python(tmp_path):
    follow("python.md", tmp_path)
    requests = lines_of(first_transcript(tmp_path / "my-nic/first"))
    replies = lines_of(tmp_path / "my-nic/replies.jsonl")
    assert [len(reply["results"]) for reply in replies] == [len(request["ops"]) for request in requests]


@pytest.mark.usefixtures("c_tools")
def test_c(tmp_path):
    assert follow("c.md", tmp_path).count("The adapter follows the device protocol.") == 3
    assert len(lines_of(tmp_path / "my-nic/replies.jsonl")) > 3


@pytest.mark.usefixtures("systemc_tools")
def test_systemc(tmp_path):
    assert "The adapter follows the device protocol." in follow("systemc.md", tmp_path)
    outcomes = Counter(outcomes_in(tmp_path / "example/results").values())
    assert outcomes.keys() == {"pass", "unsupported"}
    assert outcomes["pass"] > 350


@pytest.mark.usefixtures("namespaces")
def test_wire(tmp_path):
    follow("card.md", tmp_path)
    results = results_in(tmp_path / "lab/first")
    assert results["conformance"] == "partial"
    assert any("times were judged only to within" in reason for reason in results["scope"])
