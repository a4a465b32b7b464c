"""The suite on one core, on two, through `exec:`, and at start-up. Run: python -m benchmarks.suite [start-up]"""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "rdma_conformance"]
ONE_VECTOR = "mrc/connection/no-exchange-on-the-wire"


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def cost(*words: str, processor_time: bool = False) -> Cost:
    started = time.perf_counter()
    child = subprocess.Popen([*COMMAND, *words], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"rdma-conform {shlex.join(words)} exited with {child.returncode}")
    seconds = usage.ru_utime + usage.ru_stime if processor_time else time.perf_counter() - started
    return Cost(seconds, usage.ru_maxrss / 1024)


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        run = ("run", "--skip-long", "--out", out)
        alone = cost(*run, "--jobs", "1")
        tests = json.loads(Path(out, "results.json").read_text())["tests"]
        frames = sum(test["frames"] for test in tests)
        print(f"one core: {alone.seconds:.1f} s and {alone.megabytes:.0f} MB for {len(tests):,} vectors")
        print(f"          {len(tests) / alone.seconds:,.0f} vectors and {frames / alone.seconds:,.0f} frames a second")
        print(f"--jobs 2: {alone.seconds / cost(*run, '--jobs', '2').seconds:.2f} times as fast")
        served = cost(*run, "--device", f"exec:{shlex.join([*COMMAND, 'serve'])}")
        print(f"exec:     {served.seconds / alone.seconds:.2f} times as long")
        start_up()


def start_up() -> None:
    with tempfile.TemporaryDirectory() as out:
        for name, words in {"a vector": ("run", "--select", ONE_VECTOR, "--out", out), "--help": ("--help",)}.items():
            best = min(cost(*words, processor_time=True).seconds for _ in range(7))
            print(f"{name + ':':<9} {best:.2f} s of processor time, best of 7")


if __name__ == "__main__":
    start_up() if sys.argv[1:] == ["start-up"] else main()
