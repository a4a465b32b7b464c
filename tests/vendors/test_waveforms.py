"""Repeating a failing vector in a simulator that records it."""

import shlex
import sys

import pytest

from rdma_conformance.devices.opening import open_device
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import Bench
from rdma_conformance.session import waveforms
from rdma_conformance.session.waveforms import Recorder
from rdma_conformance.spec.profile import Profile

SIMULATOR = """
import json, os, sys
if stem := os.environ.get("RDMA_CONFORM_WAVEFORM"):
    if sys.argv[1] == "one-licence":
        sys.exit(4)
    open(stem + ".vcd", "w").write("signals")
for line in sys.stdin:
    print(json.dumps({"results": [{"version": 1, "profiles": [], "waveforms": sys.argv[1] != "cannot"}]}), flush=True)
"""


def failing(requirement, epoch=5000):
    return {"outcome": "fail", "findings": [{"requirement": requirement}], "epoch": epoch}


@pytest.fixture
def record(tmp_path):
    """Gives, for each pair of a test and its repeat, the test's epoch and the texts of the files that it gained."""

    def record(kind, *pairs):
        address = "exec:" + shlex.join([sys.executable, "-Sc", SIMULATOR, kind])
        recorder, gained = Recorder(address, 60), []
        with open_device(address, 60) as device:
            for number, (test, again) in enumerate(pairs):
                logs = tmp_path / f"it's test {number}"
                recorder.add_waveform(test, logs, device, lambda *_, again=again: again)
                gained.append((test["epoch"], {path.name: path.read_text() for path in logs.glob("*")}))
        return gained

    return record


def test_a_test_takes_the_epoch_of_its_waveform_and_one_bug_does_not_fill_the_disk(record, monkeypatch):
    monkeypatch.setattr(waveforms, "MANY_WAVEFORMS", 2)
    recorded, left_out = (7, {"waveform.vcd": "signals"}), (5000, {})
    pairs = [(failing(name), failing(name, epoch=7)) for name in "aaabb"]
    assert record("can", *pairs) == [recorded, recorded, left_out, recorded, left_out]


def test_a_waveform_that_does_not_show_the_failure_is_not_kept(record):
    [(epoch, files)] = record("can", (failing("a"), {"outcome": "pass", "findings": [], "epoch": 7}))
    assert (epoch, list(files)) == (5000, ["no-waveform.txt"])
    assert "keep state across a reset" in files["no-waveform.txt"]


def test_a_second_simulator_that_does_not_start_is_tried_once(record):
    (_, first), (_, second) = record("one-licence", (failing("a"), None), (failing("b"), None))
    assert "did not start: the device exited with status 4" in first["no-waveform.txt"]
    assert second == {}


def test_a_device_that_cannot_record_is_not_started_again(record):
    assert record("cannot", (failing("a"), None)) == [(5000, {})]


def test_the_epoch_moves_with_the_time_that_setting_up_takes():
    class Simulator:
        def reset(self, **_):
            return {"epoch": 10}

        def create_qp(self, qp):
            return {"qpn": 1, "epoch": 60}

    bench = Bench(protocol("mrc"), PythonDevice(Simulator), Profile.from_dict({"protocol": "mrc"}), seed=0)
    bench.reset("mrc/any", "logs", seed=0)
    assert bench.epoch == 10
    bench.call("create_qp", qp="qp")
    assert bench.epoch == 60
