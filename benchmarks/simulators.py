"""Vectors a second for each way to attach RTL or SystemC. Run: python -m benchmarks.simulators [ROUTE ...]

It needs the tools that the guides name, and for `uvm` the variable UVM_HOME.
"""

import json
import os
import resource
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "rdma_conformance"]
SIMULATE = shlex.join([sys.executable, "simulate.py", "--simulator"])


class Route(NamedTuple):
    example: str
    build: str
    device: str


ROUTES = {
    "systemc": Route("systemc", "make", "exec:build/model"),
    "systemverilog": Route("systemverilog", "make", "tcp:launch:build/simulator"),
    "uvm": Route("uvm", "make", "tcp:launch:build/simulator"),
    "cocotb-verilator": Route("rtl", f"{SIMULATE} verilator --build-only", f"tcp:launch:{SIMULATE} verilator"),
    "cocotb-icarus": Route("rtl", f"{SIMULATE} icarus --build-only", f"tcp:launch:{SIMULATE} icarus"),
}


def processor_seconds(folder: str, *command: str) -> float:
    """Of the command and all that it starts. The suite and a simulator take turns, so this is also the wait."""

    def so_far() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = so_far()
    subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)
    return so_far() - before


def measure(name: str, route: Route) -> None:
    with tempfile.TemporaryDirectory() as folder:
        processor_seconds(folder, *COMMAND, "init", "--example", route.example)
        build = processor_seconds(folder, *shlex.split(route.build))
        options = ["--device", route.device, "--timeout", "120", "--skip-long", "--out", "out"]
        seconds = processor_seconds(folder, *COMMAND, "run", *options)
        tests = json.loads(Path(folder, "out/results.json").read_text())["tests"]
    passed = [test for test in tests if test["outcome"] == "pass"]
    frames = sum(test["frames"] for test in passed)
    rates = f"{len(passed) / seconds:.0f} vectors and {frames / seconds:,.0f} frames a second"
    print(f"{name:<17} built in {build:.1f} s; {len(passed)} vectors in {seconds:.1f} s: {rates}", flush=True)


def main() -> None:
    names = sys.argv[1:] or [name for name in ROUTES if name != "uvm" or "UVM_HOME" in os.environ]
    if unknown := set(names) - ROUTES.keys():
        sys.exit(f"there is no route {min(unknown)}; choose from {', '.join(ROUTES)}")
    for name in names:
        measure(name, ROUTES[name])


if __name__ == "__main__":
    main()
