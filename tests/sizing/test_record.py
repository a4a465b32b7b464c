import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from rdma_conformance.farm.sizing import PeakMonitor
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.farm.sizing.units import MIB

psutil = pytest.importorskip("psutil", reason="needs the `farm` or the `sizing` extra")

HOLD_80_MIB = f"{sys.executable} -c \"import time; held = b'x' * (80 << 20); time.sleep(0.5)\""


def test_three_recorded_runs_size_the_fourth(size, write):
    script = write("job.sh", f"#!/bin/sh\n#SBATCH --time=5 --mem=4G\n{HOLD_80_MIB}\n")
    assert "4096M\n  from          the request" in size(script)[1]

    for _ in range(3):
        assert size("record", script)[0] == 0

    estimate = json.loads(size(script, "--json")[1])["system"]
    assert estimate["source"] == "history"
    assert 80 * MIB < estimate["peak_bytes"] < estimate["safe_bytes"] < 160 * MIB
    assert "planning aid" in size(script)[1]


def test_the_whole_process_tree_is_added_up():
    nested = f"import subprocess; held = b'x' * (80 << 20); subprocess.run({HOLD_80_MIB!r}, shell=True)"
    monitor = PeakMonitor()
    assert monitor.run([sys.executable, "-c", nested]) == 0
    assert monitor.peak.system_bytes > 160 * MIB


@pytest.mark.parametrize(("text", "words"), [("exit 7", "status 7"), ("kill -9 $$", "perhaps for memory")])
def test_a_job_that_does_not_complete_is_not_recorded(size, write, history_file, text, words):
    status, output = size("record", write("job.sh", text))
    assert status == 1 and words in output
    assert History(history_file).with_scripts(1) == []


@pytest.mark.parametrize(
    ("text", "complaint"),
    [("#!/no/such/shell\ntrue", "cannot start /no/such/shell"), (" \n", "is empty"), ("\0ELF", "not a text file")],
)
def test_a_script_that_cannot_run_is_explained(size, write, text, complaint):
    status, output = size("record", write("job.sh", text))
    assert status == 2 and complaint in output


def test_gpu_memory_is_that_of_our_processes_on_all_gpus(monkeypatch):
    ours = SimpleNamespace(pid=psutil.Process().pid, usedGpuMemory=300)
    theirs = SimpleNamespace(pid=-1, usedGpuMemory=9000)
    nvml = SimpleNamespace(
        NVMLError=RuntimeError,
        nvmlInit=lambda: None,
        nvmlDeviceGetCount=lambda: 2,
        nvmlDeviceGetHandleByIndex=lambda index: index,
        nvmlDeviceGetComputeRunningProcesses=lambda gpu: [ours, theirs],
    )
    monkeypatch.setitem(sys.modules, "pynvml", nvml)
    with PeakMonitor() as monitor:
        ours.usedGpuMemory = 100
    assert monitor.peak.gpu_bytes == 600


def test_gpu_memory_is_unmeasured_without_nvml(monkeypatch):
    monkeypatch.setitem(sys.modules, "pynvml", None)
    with PeakMonitor() as monitor:
        pass
    assert monitor.peak.gpu_bytes is None and monitor.peak.system_bytes > 0


def test_the_gate_answers_without_importing_pytorch(size, write, history_file):
    size("import", write("jobs.jsonl", '{"script": "simulate", "memory_bytes": 1000}\n' * 3))
    card = {"format": 1, "base": "absent", "max_tokens": 64, "adapted_layers": 1, "headroom": {"system": 2}}
    model = write("model/sizing.json", json.dumps(card)).parent
    program = (
        "import sys; from pathlib import Path; from rdma_conformance.farm.sizing import Job, Sizer;"
        "print(Sizer(*map(Path, sys.argv[1:])).size(Job('simulate')).system.source, 'torch' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program, history_file, model], text=True) == "history False\n"


def test_a_name_that_is_not_utf_8_is_stored_escaped(size, write, history_file):
    assert size("record", write("job.sh", "sleep 0.1"), "--name", "caf\udce9")[0] == 0
    assert History(history_file).with_scripts(1)[0].job.name == "caf\\udce9"


def test_a_model_card_with_a_senseless_headroom_is_refused(size, write):
    card = '{"format": 1, "base": "b", "max_tokens": 9, "adapted_layers": 1, "headroom": {"system": NaN}}'
    status, output = size(write("job.sh", "true\n"), "--model", write("model/sizing.json", card).parent)
    assert status == 2 and "is damaged" in output
