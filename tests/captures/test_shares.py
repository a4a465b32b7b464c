"""One capture, judged in several processes, on a cluster or as it arrives."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from proof import captures
from proof.catalogue import factory, variants
from proof.conversation import Workload, converse, on_many_qps
from rdma_conformance.captures import evidence, figures, finder, judge, routes, stream
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.reading import CaptureFile
from rdma_conformance.captures.shares import Job, joined
from rdma_conformance.wire import decoder
from tests.captures.builders import PROTOCOLS, pcap, write, writes
from tests.captures.test_labs import sliced, vxlan

FAULTS = {"mrc": "address-not-advanced", "metaroce": "reth-address-advances"}
MORE_FAULTS = {
    "mrc": ["dmalen-is-remainder", "bitmap-off-by-one", "ecn-not-reflected", "icrc-stale-on-resend"],
    "metaroce": ["una-is-snd-nxt", "resend-keeps-timestamp", "sack-without-vector", "mcrc-skips-padding"],
}


@pytest.fixture(scope="module")
def busy():
    """Faulty devices on five QPs each, among strangers, copies and frames that were cut, damaged or tunnelled."""
    seen = []
    for protocol, name in FAULTS.items():
        make = factory([variants(protocol, "faults")[name]])
        seen += on_many_qps(converse(make, make, protocol, 0, Workload())["network"], protocol, 5)
    seen.sort(key=lambda each: each.time)
    spoil = {
        3: lambda frame: frame[:-1] + bytes([frame[-1] ^ 1]),
        11: lambda frame: bytes(12) + b"\x08\x06" + bytes(46),
        17: lambda frame: bytes(vxlan(frame)),
        18: lambda frame: bytes(vxlan(frame)),
        23: lambda frame: sliced(frame, 84),
    }
    timed = [(each.time, spoil.get(n % 29, bytes)(each.frame)) for n, each in enumerate(seen)]
    timed = [pair for n, pair in enumerate(timed) for _ in range(1 + (n % 13 == 0))]
    return [
        pcap([frame for _, frame in timed[n::2]], nano=True, times=[time for time, _ in timed[n::2]]) for n in (0, 1)
    ]


@pytest.fixture
def outcome(check, busy, tmp_path):
    """All that `check` stores about the busy capture, apart from the command and its duration."""
    for number, data in enumerate(busy):
        (tmp_path / f"{number}.pcap").write_bytes(data)

    def run(*options):
        results = check("0.pcap", "1.pcap", *options).results
        traces = [
            json.loads((tmp_path / "out" / test["trace"]).read_text()) for test in results["tests"] if "trace" in test
        ]
        return json.dumps([results | dict.fromkeys(("started", "seconds", "command")), traces], indent=1).splitlines()

    return run


@pytest.mark.parametrize("at_the_limits", [False, True])
def test_results_are_the_same_for_any_number_of_jobs(outcome, monkeypatch, at_the_limits):
    if at_the_limits:
        monkeypatch.setattr(judge, "MAX_CONNECTIONS", 12)
        monkeypatch.setattr(judge, "FRESH_START_PACKETS", 150)
        monkeypatch.setattr(stream, "_TICK_PACKETS", 50)
        monkeypatch.setattr(figures, "MAX_CONNECTIONS", 4)
        monkeypatch.setattr(evidence, "MAX_WITH_FRAMES", 2)
    alone = outcome("--jobs", 1)
    assert sum('"connection"' in line for line in alone) >= 4
    assert outcome("--jobs", 2) == alone
    assert outcome("--jobs", 3) == alone


@pytest.mark.parametrize("at_the_limits", [False, True])
def test_results_are_the_same_without_batches_or_shortcuts(outcome, monkeypatch, at_the_limits):
    if at_the_limits:
        monkeypatch.setattr(judge, "MAX_CONNECTIONS", 12)
        monkeypatch.setattr(judge, "FRESH_START_PACKETS", 150)
        monkeypatch.setattr(routes, "_MAX_SHORTCUTS", 20)
    quick = outcome("--jobs", 1)
    take_the_slow_path(monkeypatch)
    assert outcome("--jobs", 1) == quick


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_spoilt_captures_of_faulty_devices_are_judged_the_same_on_the_slow_path(protocol, monkeypatch):
    rng, spoilt = random.Random(5), []
    for seed, name in enumerate(MORE_FAULTS[protocol]):
        taps = list(captures.conversations(variants(protocol, "faults")[name], [seed]))
        frames = captures.reconnected(taps[0], taps[1], rng.choice([50_000, 300_000_000])).frames
        for flaw in rng.sample(list(captures.FLAWS.values()), 4):
            snap, timed = rng.choice([None, 128]), sorted(flaw(frames, rng))
            cut = [(each.time, each.frame[:snap], len(each.frame) - len(each.frame[:snap])) for each in timed]
            spoilt.append([(time, number, *frame, 0) for number, (time, *frame) in enumerate(cut, 1)])

    def judged(records):
        whole = judge.Judge(Context(PROTOCOLS)).read(records)
        ends = [(end.test(["file"], strict=True), end.trace({})) for end in whole.endpoints.values()]
        return ends, whole.figures.measurement(), whole.packets, whole.copies, whole.left_out.by_label()

    quick = list(map(judged, spoilt))
    assert sum(len(test["findings"]) for ends, *_ in quick for test, _ in ends) >= 8
    take_the_slow_path(monkeypatch)
    assert list(map(judged, spoilt)) == quick


def take_the_slow_path(monkeypatch):
    """Each frame is decoded from its first byte, and judged before the next is read."""
    monkeypatch.setattr(judge, "BATCH_PACKETS", 1)
    monkeypatch.setattr(finder.Finder, "_through_tunnel", lambda *_: None)
    monkeypatch.setattr(decoder.Decoder, "head_of", lambda *_: None)
    monkeypatch.setattr(decoder.Head, "read", lambda *_: None)


def test_results_are_the_same_on_a_cluster(outcome, tmp_path):
    pytest.importorskip("distributed", reason="needs the extra `farm`")
    (tmp_path / "cluster.yaml").write_text("format: 1\nkind: local\nworkers: 1\nmemory: 1GB\n")
    assert outcome("--scheduler", "cluster.yaml", "--jobs", 2) == outcome()


@pytest.mark.parametrize(("protocol", "field"), [("mrc", "bth.dqp"), ("metaroce", "base.dst_qp")])
def test_the_qps_of_one_pair_of_hosts_are_shared_out(tmp_path, protocol, field):
    path = tmp_path / "pair.pcap"
    path.write_bytes(pcap([write(protocol, n, {field: 100 + qp}) for n in range(3) for qp in range(4)]))
    job = Job.of([CaptureFile(str(path))], Context(PROTOCOLS))
    first = job.judge(judge.Share(0, 2))
    assert [first.judged.packets, job.judge(judge.Share(1, 2)).judged.packets] == [6, 6]
    path.write_bytes(path.read_bytes() + pcap(writes(protocol, 1))[24:])
    assert joined([first, job.judge(judge.Share(1, 2))]) is None, "the file has grown in between"


def test_a_pipe_cannot_be_shared(check, tmp_path):
    reading, writing = os.pipe()
    os.write(writing, pcap(writes("mrc", size=4)))
    os.close(writing)
    done = check(f"/dev/fd/{reading}", "--jobs", 2)
    os.close(reading)
    assert (done.code, "only one process can read" in done.err) == (2, True)


def test_findings_are_printed_while_the_pipe_is_open_and_ctrl_c_gives_the_verdict(tmp_path):
    frames = [write("mrc", 0, {"bth.tver": 1}), write("mrc", 1, {"meth.msn": 99}), write("mrc", 50), write("mrc", 60)]
    command = [sys.executable, "-m", "rdma_conformance", "check", "-", "--out", tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as live:
        live.stdin.write(pcap(frames, times=[0, 1000, 150_000_000, 300_000_000]))
        live.stdin.flush()
        at_once, _, held_back, requirement = (live.stdout.readline().decode() for _ in range(4))
        live.send_signal(signal.SIGINT)
        rest = live.stdout.read().decode()
        assert live.wait() == 1
    assert at_once == "FAIL frame 1, 2001:db8::a > 2001:db8::b QP 17\n"
    assert (held_back[:12], requirement.split()[0]) == ("FAIL frame 2", "mrc/6.2.2.4/msn")
    assert "standard input was read until Ctrl-C" in rest
    assert json.loads((tmp_path / "results.json").read_text())["verdict"] == "fail"
