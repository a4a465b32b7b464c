"""Time and memory at ten times the vectors, QPs and message size. Run: python -m benchmarks.scaling"""

import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from benchmarks.suite import cost
from rdma_conformance.spec.catalogue import default_protocol_names

MTU = 4096
Steps = list[dict[str, Any]]


def episode(packets: int) -> Steps:
    work = [{"by": side, "opcode": "write", "length": packets * MTU} for side in ("device", "partner")]
    return [{"step": "episode", "arguments": {"mtu": MTU, "work": work, "impairments": []}}]


def many_qps(count: int) -> Steps:
    work = [{"by": "device", "opcode": "write", "length": MTU, "qp": qp} for qp in range(count)]
    return [{"step": "episode", "arguments": {"mtu": MTU, "work": work, "impairments": []}}]


DIMENSIONS: dict[str, tuple[int, Callable[[int], list[Steps]]]] = {
    "vectors": (300, lambda size: [episode(2)] * size),
    "QPs": (400, lambda size: [many_qps(size)]),
    "packets in a message": (800, lambda size: [episode(size)]),
}


def run(protocol: str, step_lists: list[Steps], folder: Path) -> tuple[float, float]:
    common = {"format": 1, "protocol": protocol, "summary": "Load.", "role": "both", "needs": [], "tags": ["long"]}
    vectors = [common | {"id": f"{protocol}/load/{n}", "steps": steps} for n, steps in enumerate(step_lists)]
    (folder / "load.jsonl").write_text("\n".join(map(json.dumps, vectors)))
    return cost("run", "--protocol", protocol, "--vectors", str(folder / "load.jsonl"), "--out", str(folder))


def main() -> None:
    print("Growth for ten times as much, beyond a run of one small vector; 10 is linear.")
    with tempfile.TemporaryDirectory() as scratch:
        for protocol in default_protocol_names():
            base = min(run(protocol, [episode(1)], Path(scratch)) for _ in range(3))
            for name, (size, make) in DIMENSIONS.items():
                small, large = (run(protocol, make(size * times), Path(scratch)) for times in (1, 10))
                time, memory = ((large[i] - base[i]) / max(small[i] - base[i], 0.01) for i in (0, 1))
                print(f"{protocol}, {size:,} to {size * 10:,} {name}: time x{time:.1f}, memory x{memory:.1f}", end="")
                print(f" ({large[0]:.1f} s, {large[1]:.0f} MB)")


if __name__ == "__main__":
    main()
