"""`--resume` never lends the results of one build to another."""

import sys

import pytest

from tests.runs import ROOT, results_in, selecting, some_ids

RUN = ["run", "--protocol", "mrc", *selecting(some_ids("mrc", 3)), "--out", "out"]
MODEL = "import rebuilt_part\nfrom rdma_reference.device import Device\nclass Nic(Device): pass\n"


def cut_short(folder):
    """As a kill after the second test leaves it."""
    journal = folder / "journal.jsonl"
    journal.write_text("".join(journal.read_text().splitlines(keepends=True)[:3]))
    (folder / "results.json").unlink()


def test_a_finished_run_is_not_resumed_and_keeps_its_results(command, tmp_path):
    command(*RUN)
    code, shown = command(*RUN, "--resume")
    assert (code, "is finished, with 3 results from 20" in shown) == (2, True)
    assert results_in(tmp_path / "out")["verdict"] == "pass"


def test_a_resumed_run_says_how_many_results_are_old_and_from_when(command, tmp_path):
    command(*RUN)
    sentence = f"2 of the 3 results came from an earlier attempt, begun at {results_in(tmp_path / 'out')['started']}"
    cut_short(tmp_path / "out")
    code, shown = command(*RUN, "--resume", "--format", "markdown,junit")
    command("bundle", "out")
    reports = [(tmp_path / "out" / name).read_text() for name in ("index.html", "summary.md", "junit.xml")]
    assert code == 0
    assert all(sentence in text for text in (shown, command("verify", "out/submission.zip")[1], *reports))


@pytest.mark.parametrize(
    ("device", "rebuilt"), [("python:rebuilt_model:Nic", "rebuilt_part.py"), ("exec:env A=1 ./model", "model")]
)
def test_a_device_that_was_rebuilt_is_not_resumed(command, tmp_path, monkeypatch, device, rebuilt):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    (tmp_path / "rebuilt_model.py").write_text(MODEL)
    (tmp_path / "rebuilt_part.py").write_text("")
    (tmp_path / "model").write_text(f"#!/bin/sh\nexec {sys.executable} -m tests.devices.troubled slow\n")
    (tmp_path / "model").chmod(0o755)
    assert command(*RUN, "--device", device)[0] == 0
    cut_short(tmp_path / "out")
    assert command(*RUN, "--device", device, "--resume")[0] == 0
    cut_short(tmp_path / "out")
    with (tmp_path / rebuilt).open("a") as file:
        file.write("# another build\n")
    code, shown = command(*RUN, "--device", device, "--resume")
    assert (code, "differs in: program." in shown) == (2, True), shown


def test_shards_of_different_builds_say_so(command, tmp_path):
    (tmp_path / "rebuilt_model.py").write_text(MODEL)
    for number in (1, 2):
        (tmp_path / "rebuilt_part.py").write_text(f"BUILD = {number}\n")
        command(*RUN[:-1], number, "--device", "python:rebuilt_model:Nic", "--shard", f"{number}/2")
    assert "the shards ran different builds of the device" in command("merge", 1, 2)[1]
