"""The speed and memory of `check`. Run: python -m benchmarks.captures speed|jobs|shares|memory

The capture is two reference devices at work, with writes of 256 and 4,096 bytes, their acknowledgements, reordering,
marks and a little loss. It is repeated, a second apart, to reach its length.
"""

import gc
import itertools
import json
import os
import struct
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

from proof.conversation import Seen, Workload, converse, on_many_qps
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Share
from rdma_conformance.captures.shares import Job
from rdma_conformance.spec import catalogue
from rdma_reference.device import Device

TSHARK_FIELDS = ("frame.number", "ipv6.src", "ipv6.dst", "udp.srcport", "udp.length")
ROUNDS = 3
QPS = 16
SNAP_LENGTH = 256

app = typer.Typer(add_completion=False, no_args_is_help=True)


class Cost(NamedTuple):
    seconds: float
    """Of processor time, start-up and report included."""
    megabytes: float


def traffic(protocol: str, messages: int = 6000) -> list[Seen]:
    work = Workload(messages, sizes=(256, 4096), mixed=False, loss=0.002, marking=0.01, longest_ns=10**9)
    return converse(Device, Device, protocol, 0, work)["network"]


def on_one_pair_of_hosts(protocol: str) -> list[Seen]:
    return on_many_qps(traffic(protocol, messages=1000), protocol, QPS)


def in_vxlan(seen: Seen) -> Seen:
    size = len(seen.frame)
    ip = struct.pack(">BxH4xBB2x4B4B", 0x45, 36 + size, 64, 17, 192, 0, 2, 1, 192, 0, 2, 2)
    udp = struct.pack(">3H2xB7x", 49152, 4789, 16 + size, 8)
    return seen._replace(frame=seen.frame[:12] + b"\x08\x00" + ip + udp + seen.frame)


def pcap(frames: list[Seen], count: int, snap: int | None = None) -> Iterator[bytes]:
    yield struct.pack("<IHHiIII", 0xA1B23C4D, 2, 4, 0, 0, 65535, 1)
    repeated = ((2 * turn, seen) for turn in itertools.count() for seen in frames)
    for second, seen in itertools.islice(repeated, count):
        kept = seen.frame[:snap]
        yield struct.pack("<4I", second, seen.time, len(kept), len(seen.frame)) + kept


def saved(content: Iterator[bytes], folder: Path) -> str:
    with (folder / "capture.pcap").open("wb") as file:
        file.writelines(content)
    return file.name


def cost(command: list[str], feed: Iterator[bytes] | None = None) -> Cost:
    quiet = subprocess.DEVNULL
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
    assert process.stdin
    with process.stdin as pipe:
        pipe.writelines(feed or ())
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, command
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def check(capture: str, folder: Path, frames: int, feed: Iterator[bytes] | None = None, jobs: int = 1) -> Cost:
    options = ["--out", str(folder), "--jobs", str(jobs)]
    spent = cost([sys.executable, "-m", "rdma_conformance", "check", capture, *options], feed)
    assert json.loads((folder / "results.json").read_text())["capture"]["packets"] == frames
    return spent


@app.command()
def speed(frames: int = 1_000_000, rounds: int = ROUNDS, only: str = "") -> None:
    """On one core. Both read the same file, in turns; each one's best round counts. `only` names a kind of capture."""
    for protocol in catalogue.default_protocol_names():
        seen = traffic(protocol)
        kinds = {
            "whole frames": pcap(seen, frames),
            f"a snap length of {SNAP_LENGTH}": pcap(seen, frames, SNAP_LENGTH),
            "VXLAN": pcap(list(map(in_vxlan, seen)), frames),
        }
        for kind, content in kinds.items():
            if only not in kind:
                continue
            with tempfile.TemporaryDirectory() as name:
                capture = saved(content, Path(name))
                tshark = ["tshark", "-n", "-r", capture, "-T", "fields", *(f"-e{field}" for field in TSHARK_FIELDS)]
                costs = [(check(capture, Path(name), frames), cost(tshark)) for _ in range(rounds)]
            ours, theirs = (min(spent.seconds for spent in side) / frames * 1e6 for side in zip(*costs, strict=True))
            print(f"{protocol}, {kind}: {ours:.1f} us a frame, tshark {theirs:.1f}: {theirs / ours:.2f} times as fast")


@app.command()
def jobs(frames: int = 4_000_000, count: int = 2, rounds: int = ROUNDS) -> None:
    """The time from start to verdict with one job and with `count`. It needs that many idle cores, and 5 GB of disk."""
    for protocol in catalogue.default_protocol_names():
        with tempfile.TemporaryDirectory() as name:
            capture, seconds = saved(pcap(on_one_pair_of_hosts(protocol), frames), Path(name)), {}
            for turn, each in itertools.product(range(rounds), (1, count)):
                started = time.perf_counter()
                check(capture, Path(name), frames, jobs=each)
                seconds[each, turn] = time.perf_counter() - started
        alone, shared = (min(seconds[each, turn] for turn in range(rounds)) for each in (1, count))
        print(
            f"{protocol}: {alone:.1f} s with one job, {shared:.1f} s with {count}: {alone / shared:.2f} times as fast"
        )


@app.command()
def shares(frames: int = 200_000, rounds: int = ROUNDS) -> None:
    """The processor time of judging it all over that of one share, without start-up. It needs no idle core."""
    for protocol in catalogue.default_protocol_names():
        with tempfile.TemporaryDirectory() as name:
            capture = saved(pcap(on_one_pair_of_hosts(protocol), frames), Path(name))
            job, seconds = Job([capture], [capture], Context([protocol])), dict.fromkeys((1, 2, QPS), float("inf"))
            for _, count in itertools.product(range(rounds), seconds):
                gc.collect()  # Or this turn would pay for the garbage of earlier ones.
                started = time.process_time()
                job.judge(Share(0, count))
                seconds[count] = min(seconds[count], time.process_time() - started)
        print(f"{protocol}:", ", ".join(f"{seconds[1] / seconds[n]:.2f} times with {n} shares" for n in (2, QPS)))


@app.command()
def memory(frames: int = 2_000_000) -> None:
    """Peak resident memory at a tenth of the frames and at all of them, read from a pipe."""
    for protocol in catalogue.default_protocol_names():
        seen = traffic(protocol)
        for count in (frames // 10, frames):
            with tempfile.TemporaryDirectory() as name:
                spent = check("-", Path(name), count, pcap(seen, count))
            print(f"{protocol}: {spent.megabytes:.0f} MB at {count:,} frames")


if __name__ == "__main__":
    app()
