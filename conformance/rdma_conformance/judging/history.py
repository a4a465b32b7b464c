"""What happened to one endpoint: the latest entries for its trace, and a tally of its work that forgets nothing."""

import json
from collections import Counter
from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from rdma_conformance.devices.base import Completion, Event, Op, Result


class FrameEntry(NamedTuple):
    time: int
    number: int
    sender: Literal["device", "suite"]
    port: int
    frame: bytes


class OperationEntry(NamedTuple):
    time: int
    op: Op
    result: Result


class OutputEntry(NamedTuple):
    time: int
    kind: Literal["completion", "event"]
    output: Completion | Event


class StepEntry(NamedTuple):
    time: int
    number: int
    name: str
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}: {json.dumps(value, default=str)}" for name, value in self.arguments.items())
        return f"{self.number}. {self.name}" + (f" {{{arguments}}}" if arguments else "")


HistoryEntry = FrameEntry | OperationEntry | OutputEntry | StepEntry


class Tally:
    """Verdicts rest on this and not on the entries, of which a long test keeps only the last."""

    def __init__(self) -> None:
        self.asked: set[str] = set()
        """The names of the operations that were asked for."""
        self.taken: Counter[str] = Counter()
        """How often each was carried out."""
        self.declined = 0
        """How many operations were not."""
        self.completed: Counter[str] = Counter()
        """By queue."""

    def outstanding(self, queue: str) -> int:
        """Work requests on `send` or `recv` queues that have not completed."""
        return self.taken[f"post_{queue}"] - self.completed[queue]
