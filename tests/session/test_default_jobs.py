import pytest

from rdma_conformance.session import run
from tests.runs import selecting, some_ids


@pytest.mark.parametrize(
    ("options", "vectors", "processes"),
    [([], 6, [3]), ([], 3, []), (["--jobs", 1], 6, []), (["--device", "python:rdma_reference.device:Device"], 6, [])],
)
def test_only_many_vectors_on_the_reference_take_all_cores_unasked(command, monkeypatch, options, vectors, processes):
    asked, in_processes = [], run.run_in_processes
    monkeypatch.setenv("RDMA_CONFORM_JOBS", "3")
    monkeypatch.setattr(run, "_VECTORS_WORTH_A_PROCESS", 2)
    monkeypatch.setattr(run, "run_in_processes", lambda *work: asked.append(work[-1]) or in_processes(*work))
    code, _ = command("run", "--protocol", "mrc", *selecting(some_ids("mrc", vectors)), *options)
    assert (code, asked) == (0, processes)


def test_a_default_that_is_no_number_is_refused(command, monkeypatch):
    monkeypatch.setenv("RDMA_CONFORM_JOBS", "many")
    code, shown = command("run")
    assert (code, "RDMA_CONFORM_JOBS has to be a number" in shown) == (2, True)
