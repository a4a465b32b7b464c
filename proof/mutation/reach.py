"""Which vectors run which lines of the reference. A mutant can only be killed by those that reach it."""

import hashlib
import json
import sys
from collections import defaultdict
from pathlib import Path
from types import FrameType
from typing import Any

from proof import trials
from proof.mutation.mutants import Mutant
from proof.patched import REFERENCE, source_of
from rdma_conformance.devices.opening import REFERENCE as REFERENCE_DEVICE
from rdma_conformance.files import write_whole
from rdma_conformance.vectors import Vector

_STORE = Path("build/reach")
_PREFIX = f"{REFERENCE}/"
_MOST_STARTS = 20
"""A line that runs only on import is seen in one vector of each tracing."""


class Reach:
    """Tracing takes minutes. So the result is stored, and only new vectors are traced until the reference changes."""

    def __init__(self, protocol: str) -> None:
        self._protocol = protocol
        self._vectors = {vector["id"]: vector for vector in trials.short_vectors(protocol)}
        reference = hashlib.sha256(b"".join(path.read_bytes() for path in sorted(REFERENCE.rglob("*.py"))))
        path = _STORE / f"{protocol}-{reference.hexdigest()[:16]}.json"
        stored = json.loads(path.read_bytes()) if path.exists() else {"traced": [], "lines": {}}
        self._traced: list[str] = stored["traced"]
        self._by_line = defaultdict(int, {line: int(bits, 16) for line, bits in stored["lines"].items()})
        """For each `file:line`, a bit for each of the traced vectors that ran it."""
        self._lines: set[tuple[str, int]] = set()
        self._trace(sorted(self._vectors.keys() - self._traced))
        lines = {line: f"{bits:x}" for line, bits in self._by_line.items()}
        write_whole(path, json.dumps({"traced": self._traced, "lines": lines}))

    def vectors_for(self, mutant: Mutant) -> list[Vector]:
        """Those that reach it, spread over the scenarios. A line that runs on import or fills a cache reaches all."""
        bits = 0
        for line in mutant.lines:
            bits |= self._by_line[f"{mutant.file}:{line}"]
        reaching = {name for index, name in enumerate(self._traced) if bits >> index & 1}
        first = [vector for name, vector in self._vectors.items() if name in reaching]
        if len(first) > _MOST_STARTS and "cache" not in source_of(mutant.file):
            return trials.spread(first)
        rest = [vector for name, vector in self._vectors.items() if name not in reaching]
        return trials.spread(first) + trials.spread(rest)

    def _trace(self, names: list[str]) -> None:
        tests = trials.tests_of(REFERENCE_DEVICE, self._protocol, [self._vectors[name] for name in names])
        sys.settrace(self._on_call)
        try:
            for name, _ in zip(names, tests, strict=False):
                for file, line in self._lines:
                    self._by_line[f"{file.removeprefix(_PREFIX)}:{line}"] |= 1 << len(self._traced)
                self._traced.append(name)
                self._lines.clear()
        finally:
            sys.settrace(None)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        return self._on_line if frame.f_code.co_filename.startswith(_PREFIX) else None

    def _on_line(self, frame: FrameType, event: str, argument: Any) -> Any:
        self._lines.add((frame.f_code.co_filename, frame.f_lineno))
        return self._on_line
