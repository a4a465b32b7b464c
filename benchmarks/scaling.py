"""Processor time and memory at ten times the work. Run: python -m benchmarks.scaling [--only WORD]

Each run is a fork of a process that has already played one vector, so that loading the suite does not count.
"""

import contextlib
import json
import os
import statistics
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import typer

from benchmarks.suite import Cost
from rdma_conformance.cli.app import build_app
from rdma_conformance.spec.catalogue import default_protocol_names
from rdma_reference.device import Device

MTU = 4096
Steps = list[dict[str, Any]]


def episode(packets: int) -> Steps:
    work = [{"by": side, "opcode": "write", "length": packets * MTU} for side in ("device", "partner")]
    return [{"step": "episode", "arguments": {"mtu": MTU, "work": work, "impairments": []}}]


def many_qps(count: int) -> Steps:
    work = [{"by": "device", "opcode": "write", "length": MTU, "qp": qp} for qp in range(count)]
    return [{"step": "episode", "arguments": {"mtu": MTU, "work": work, "impairments": []}}]


def own_vectors(make: Callable[[int], list[Steps]], protocol: str, size: int, folder: Path) -> list[str]:
    common = {"format": 1, "protocol": protocol, "summary": "Load.", "role": "both", "needs": [], "tags": ["long"]}
    vectors = [common | {"id": f"{protocol}/load/{n}", "steps": steps} for n, steps in enumerate(make(size))]
    (folder / "load.jsonl").write_text("\n".join(map(json.dumps, vectors)))
    return ["--vectors", str(folder / "load.jsonl")]


def deep_responder() -> Device:
    """The reference, serving as many reads at once as the variable READS says."""
    limits = {"responder_resources": int(os.environ["READS"]), "msn_window": 16_384, "rx_window": 16_384}
    return Device(["metaroce"], parameters=limits)


def reads_at_once(protocol: str, size: int, folder: Path) -> list[str]:
    os.environ["READS"] = str(size)
    vector = f"{protocol}/responder/reads/beyond-the-limit/op=read"
    return ["--select", vector, "--device", "python:benchmarks.scaling:deep_responder"]


Options = Callable[[str, int, Path], list[str]]
"""Gives the options of `run` for a protocol and a size, and may write to the folder."""

DIMENSIONS: dict[str, tuple[int, Options]] = {
    "vectors": (300, partial(own_vectors, lambda size: [episode(2)] * size)),
    "QPs": (400, partial(own_vectors, lambda size: [many_qps(size)])),
    "packets in a message": (800, partial(own_vectors, lambda size: [episode(size)])),
}
OWN_DIMENSIONS: dict[str, dict[str, tuple[int, Options]]] = {
    "metaroce": {"reads at once, in responder/reads/beyond-the-limit": (400, reads_at_once)}
}


def run(protocol: str, options: Options, size: int, folder: Path) -> int:
    words = ["run", "--protocol", protocol, *options(protocol, size, folder), "--jobs", "1", "--out", str(folder)]
    with open(os.devnull, "w") as quiet, contextlib.redirect_stdout(quiet):
        code = build_app("run")(words, standalone_mode=False)
    outcomes = {test["outcome"] for test in json.loads((folder / "results.json").read_text())["tests"]}
    return code or outcomes != {"pass"}


def cost(work: Callable[[], int], rounds: int) -> Cost:
    """The median of some forks."""
    costs = []
    for _ in range(rounds):
        if not (child := os.fork()):
            os._exit(work())
        _, status, usage = os.wait4(child, 0)
        assert status == 0, "a run did not pass"
        costs.append(Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def main(only: str = "", rounds: int = 1) -> None:
    """`only` is a part of the names of the lines that are wanted, such as `metaroce, 400`."""
    print("Growth for ten times as much, beyond a run of the least size; 10 is linear.")
    with tempfile.TemporaryDirectory() as scratch:
        for protocol in default_protocol_names():
            for name, (size, options) in (DIMENSIONS | OWN_DIMENSIONS.get(protocol, {})).items():
                if only not in (title := f"{protocol}, {size:,} to {size * 10:,} {name}"):
                    continue
                at = partial(run, protocol, options, folder=Path(scratch))
                at(2)
                base, small = (cost(partial(at, each), 5 * rounds) for each in (2, size))
                large = cost(partial(at, 10 * size), rounds)
                time, memory = ((large[i] - base[i]) / max(small[i] - base[i], 0.01) for i in (0, 1))
                print(f"{title}: time x{time:.1f}, memory x{memory:.1f} ({large[0]:.1f} s, {large[1]:.0f} MB)")


if __name__ == "__main__":
    typer.run(main)
