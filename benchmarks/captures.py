"""`check` against tshark, and its memory. Run: python -m benchmarks.captures speed|memory

The capture is two reference devices at work, with writes of 256 and 4,096 bytes, their acknowledgements, reordering,
marks and a little loss. It is repeated, a second apart, to reach its length.
"""

import itertools
import json
import os
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

from proof.conversation import Seen, Workload, converse
from rdma_conformance.spec import catalogue
from rdma_reference.device import Device

TSHARK_FIELDS = ("frame.number", "ipv6.src", "ipv6.dst", "udp.srcport", "udp.length")
ROUNDS = 3

app = typer.Typer(add_completion=False, no_args_is_help=True)


class Cost(NamedTuple):
    seconds: float
    """Of processor time, start-up and report included."""
    megabytes: float


def traffic(protocol: str, messages: int = 6000) -> list[Seen]:
    work = Workload(messages, sizes=(256, 4096), mixed=False, loss=0.002, marking=0.01, longest_ns=10**9)
    return converse(Device, Device, protocol, 0, work)["network"]


def pcap(frames: list[Seen], count: int) -> Iterator[bytes]:
    yield struct.pack("<IHHiIII", 0xA1B23C4D, 2, 4, 0, 0, 65535, 1)
    repeated = ((2 * turn, seen) for turn in itertools.count() for seen in frames)
    for second, seen in itertools.islice(repeated, count):
        yield struct.pack("<4I", second, seen.time, len(seen.frame), len(seen.frame)) + seen.frame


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


def check(capture: str, folder: Path, frames: int, feed: Iterator[bytes] | None = None) -> Cost:
    spent = cost([sys.executable, "-m", "rdma_conformance", "check", capture, "--out", str(folder)], feed)
    assert json.loads((folder / "results.json").read_text())["capture"]["packets"] == frames
    return spent


@app.command()
def speed(frames: int = 400_000) -> None:
    """Both read the same file, in turns; each one's best round counts."""
    for protocol in catalogue.default_protocol_names():
        with tempfile.TemporaryDirectory() as name:
            capture = Path(name, "capture.pcap")
            with capture.open("wb") as file:
                file.writelines(pcap(traffic(protocol), frames))
            tshark = ["tshark", "-n", "-r", str(capture), "-T", "fields", *(f"-e{field}" for field in TSHARK_FIELDS)]
            rounds = [(check(str(capture), Path(name), frames), cost(tshark)) for _ in range(ROUNDS)]
        ours, theirs = (min(spent.seconds for spent in side) / frames * 1e6 for side in zip(*rounds, strict=True))
        print(f"{protocol}: check {ours:.1f} us a frame, tshark {theirs:.1f}: {theirs / ours:.2f} times as fast")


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
