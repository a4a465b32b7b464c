"""The one example responder through cocotb, SystemVerilog and UVM, as their guides have it."""

import json
import os
import re
import subprocess
from collections import Counter

import pytest

from tests.runs import ROOT, outcomes_in, results_in
from tests.vendors.guides import first_transcript, follow, lines_of
from tests.vendors.shell import shell


def check_passes(run):
    results = results_in(run)
    outcomes = Counter(test["outcome"] for test in results["tests"])
    assert outcomes.keys() == {"pass", "unsupported"}
    assert outcomes["pass"] > 350
    assert results["attached"] == ["rtl"]
    assert sum(row["outcome"] == "pass" for row in results["requirements"]) > 70
    assert "mandatory features are missing: write_imm, send" in " ".join(results["scope"])
    assert not list(run.glob("logs/*/waveform.*"))


def check_planted_bug(run, waveform):
    """Returns the failed tests."""
    results = results_in(run)
    failed = [test for test in results["tests"] if test["outcome"] == "fail"]
    assert results["conformance"] == "nonconformant"
    assert all("8.5.9" in {finding["section"] for finding in test["findings"]} for test in failed)
    assert (run / failed[0]["logs"] / waveform).stat().st_size
    assert f"./{failed[0]['logs']}/{waveform}" in (run / "index.html").read_text()
    return failed


def check_finding_is_in_the_waveform(run, test):
    """At the simulator's time that the finding gives, the design hands over the last beat of a frame."""
    finding = next(finding for finding in test["findings"] if "frame" in finding)
    vcd = (run / test["logs"] / "waveform.vcd").read_text()
    code = re.search(r"\$var wire +1 (\S+) tx_tvalid ", vcd)[1]
    assert re.search(r"\$timescale\s+1ps", vcd)
    changes = vcd.partition(f"\n#{(test['epoch'] + finding['time']) * 1000}\n")[2].partition("\n#")[0]
    assert f"0{code}" in changes.split()


def check_transcript_repeats(run, failed):
    transcript = first_transcript(run)
    [test] = [test for test in failed if test["transcript"].endswith(transcript.name)]
    trace = json.loads((run / test["trace"]).read_text())
    results = [result for reply in lines_of(transcript.with_suffix(".jsonl.replies")) for result in reply["results"]]
    replayed = [(frame["time"], frame["frame"]) for result in results for frame in result.get("frames", ())]
    assert replayed == [(entry["time"], entry["frame"]) for entry in trace["entries"] if entry.get("from") == "device"]


def check_verilator_under_cocotb_records_without_a_new_build(folder):
    """With the sources as they were, and a driver that sets the wrong DSCP."""
    program = folder / "build/verilator/write_responder"
    built = program.stat().st_mtime_ns
    (folder / "ack_sender.v").write_text((ROOT / "examples/rtl/ack_sender.v").read_text())
    adapter = folder / "adapter.py"
    adapter.write_text(adapter.read_text().replace("name).value = value", "name).value = value ^ (name == 'ack_dscp')"))
    device = '--device "tcp:launch:python simulate.py --simulator verilator" --timeout 60'
    assert (
        shell(
            folder, f"rdma-conform run {device} --select responder/acks/traffic-class/dscp=10 --strict --out dscp"
        ).returncode
        == 1
    )
    [test] = [test for test in results_in(folder / "dscp")["tests"] if test["findings"]]
    check_finding_is_in_the_waveform(folder / "dscp", test)
    assert program.stat().st_mtime_ns == built


@pytest.mark.usefixtures("rtl_tools", "systemverilog_tools")
def test_cocotb_and_systemverilog_agree_on_every_vector_and_catch_a_bug(tmp_path):
    """One test, so that parallel workers do not each build and run the example."""
    printed = follow("systemverilog.md", tmp_path), follow("rtl.md", tmp_path)
    assert all("simulator time" in text and "The adapter follows the device protocol." in text for text in printed)
    testbench, cocotb = tmp_path / "example", tmp_path / "rtl"

    check_passes(testbench / "good")
    check_passes(cocotb / "fast")
    assert outcomes_in(cocotb / "fast") == outcomes_in(testbench / "good")
    assert outcomes_in(cocotb / "bad") == outcomes_in(testbench / "bad")

    check_finding_is_in_the_waveform(testbench / "bad", check_planted_bug(testbench / "bad", "waveform.vcd")[0])
    check_transcript_repeats(cocotb / "bad", check_planted_bug(cocotb / "bad", "waveform.fst"))
    assert (cocotb / "one.fst").stat().st_size
    check_verilator_under_cocotb_records_without_a_new_build(cocotb)


@pytest.mark.skipif("RDMA_CONFORM_UVM_HOME" not in os.environ, reason="needs UVM, in RDMA_CONFORM_UVM_HOME")
@pytest.mark.usefixtures("systemverilog_tools")
def test_uvm(tmp_path, monkeypatch):
    monkeypatch.setenv("UVM_HOME", os.environ["RDMA_CONFORM_UVM_HOME"])
    follow("uvm.md", tmp_path, timeout=3600)
    check_passes(tmp_path / "example/good")


@pytest.mark.usefixtures("verilator")
def test_the_responder_lints_clean():
    sources = sorted((ROOT / "examples/rtl").glob("*.v"))
    command = ["verilator", "--lint-only", "-Wall", "--top-module", "write_responder", *sources]
    done = subprocess.run(command, cwd=ROOT / "examples/rtl", capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
