"""Real captures of Linux's Soft-RoCE, and captures of faulty devices."""

import json
import shutil
import subprocess

import pytest

from rdma_conformance.spec import catalogue
from tests.captures.builders import A, B, pcap
from tests.runs import results_in

pytestmark = pytest.mark.end_to_end
each_sample = pytest.mark.parametrize("name", ["rxe-clean.pcap", "rxe-lossy.pcap"])

IN_TSHARK = {
    "bth.opcode": "bth.opcode",
    "bth.dqp": "bth.destqp",
    "bth.psn": "bth.psn",
    "reth.va": "reth.va",
    "reth.r_key": "reth.r_key",
    "reth.dmalen": "reth.dmalen",
    "aeth.syndrome": "aeth.syndrome",
    "aeth.msn": "aeth.msn",
}


@each_sample
def test_a_real_capture_passes_when_rocev2_is_asked_for(command, samples, tmp_path, name):
    code, printed = command("check", samples / "rocev2" / name, "--protocol", "rocev2", "--out", "out")
    assert code == 0, printed
    assert [test["outcome"] for test in results_in(tmp_path / "out")["tests"]] == ["pass", "pass"]


def test_a_plain_check_says_that_rocev2_was_left_out(command, samples, tmp_path):
    code, printed = command("check", samples / "rocev2/rxe-clean.pcap", "--out", "out")
    assert code == 3
    assert "--protocol rocev2 judges it" in " ".join(printed.split())
    assert results_in(tmp_path / "out")["tests"] == []


@each_sample
@pytest.mark.skipif(not shutil.which("tshark"), reason="needs tshark")
def test_decode_agrees_with_tshark(command, samples, name):
    path = samples / "rocev2" / name
    columns = [word for field in IN_TSHARK.values() for word in ("-e", f"infiniband.{field}")]
    tshark = ["tshark", "-r", path, "-Y", "infiniband", "-T", "fields", *columns]
    rows = [line.split("\t") for line in subprocess.check_output(tshark, text=True).splitlines()]
    frames = map(json.loads, command("decode", path, "--json")[1].splitlines())
    packets = [frame["fields"] for frame in frames if frame.get("protocol") == "rocev2"]
    assert len(packets) == len(rows) > 10
    for fields, row in zip(packets, rows, strict=True):
        theirs = {key: int(text, 0) for key, text in zip(IN_TSHARK, row, strict=True) if text}
        # tshark shows an atomic's address and key under the names of the RETH.
        ours = {key.replace("atomiceth.", "reth."): value for key, value in fields.items()}
        assert {key: int(str(ours[key]), 0) for key in IN_TSHARK if key in ours} == theirs


def packet(opcode, psn, size=0, dmalen=None):
    fields = {"ip.src": A, "ip.dst": B, "bth.dqp": 7, "bth.psn": psn, "bth.p_key": 0xFFFF}
    fields |= {} if dmalen is None else {"reth.dmalen": dmalen}
    return catalogue.load("rocev2").codec().encode("ipv6", opcode, fields, bytes(size))


@pytest.mark.parametrize(
    ("packets", "broken"),
    [
        ([("write_first", 0, 256, 300), ("write_last", 1, 44)], []),
        ([("write_first", 0, 256, 556), ("write_last", 2, 44)], []),
        ([("write_first", 0, 256, 304), ("write_last", 1, 44)], ["requests/reth"]),
        ([("send_first", 0, 260), ("send_last", 1, 44)], ["requests/segmentation"]),
        ([("send_first", 0, 256), ("send_middle", 1, 512)], ["requests/segmentation"]),
        ([("send_first", psn, 256) for psn in range(4)], ["requests/opcode-sequence"]),
        ([("read_request", 0, 0, 8192), ("send_only", 1, 4)], ["sequence/psn-after-read"]),
    ],
)
def test_requests_are_compared_with_the_one_before_but_not_across_a_missed_frame(command, tmp_path, packets, broken):
    (tmp_path / "a.pcap").write_bytes(pcap([packet(*each) for each in packets]))
    command("check", "a.pcap", "--protocol", "rocev2", "--out", "out")
    [test] = results_in(tmp_path / "out")["tests"]
    assert [finding["requirement"] for finding in test["findings"]] == [f"rocev2/{name}" for name in broken]
