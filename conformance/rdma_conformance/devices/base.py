"""The handle through which the suite reaches a device, and the messages that pass through it."""

from abc import ABC, abstractmethod
from typing import Any, NotRequired, Self, TypedDict

VERSION = 1
DEFAULT_TIMEOUT = 10.0
ADDRESS_FORMS = (
    "reference, python:MODULE:FACTORY, exec:COMMAND, tcp:HOST:PORT, tcp:listen:PORT, tcp:launch:COMMAND or wire:FILE"
)
WAVEFORM_VARIABLE = "RDMA_CONFORM_WAVEFORM"
"""Tells a simulator where to record its signals: a path that lacks only the suffix."""

Op = dict[str, Any]
"""An operation of the device protocol. Its `op` decides which other members it has, so the schema describes them."""
Result = dict[str, Any]


class Completion(TypedDict):
    """`devices.replies` has checked the members that are required here, and no others."""

    time: int
    qp: str
    queue: str
    id: int
    status: str
    opcode: NotRequired[str]
    length: NotRequired[int]
    immediate: NotRequired[int]
    solicited: NotRequired[bool]


class Event(TypedDict):
    """An asynchronous event. A protocol's own events have further members."""

    time: int
    event: str
    qp: NotRequired[str]
    cq: NotRequired[str]
    srq: NotRequired[str]


QUEUE_DEPTHS = {"send_depth": 4096, "recv_depth": 4096}
"""What `create_qp` asks for, as verbs need it. No vector of the suite has more work outstanding on a QP."""


class DeviceHandle(ABC):
    timing_error_ns = 0
    """How far the times that it reports may be off. Not zero on a real interface."""
    vector_seconds: float | None = None
    """How long a vector may take, where time is real."""
    process_id: int | None = None
    """Of a program that the suite started."""

    @abstractmethod
    def exchange(self, ops: list[Op]) -> list[Result]:
        """One result for each operation, with frames and data as bytes. Raises DeviceError."""

    def advance(self, until: int) -> Result:
        return self.exchange([{"op": "advance", "until": until}])[0]

    def deliver_at(self, now: int, frames: list[dict[str, Any]]) -> tuple[Result, Result]:
        """In one round trip. The results of an `advance` to `now` before the frames arrive, and of one after."""
        advance = {"op": "advance", "until": now}
        before, _, after = self.exchange([advance, {"op": "deliver", "frames": frames}, advance])
        return before, after

    @abstractmethod
    def close(self) -> None:
        """Leave nothing behind. Safe to call twice."""

    def frames_lost(self) -> int:
        """Frames of the device's that this host has dropped since the last call."""
        return 0

    def real_ns(self) -> int:
        """The time since the reset on the device's own clock, where that runs on while the suite's stands still."""
        return 0

    def log_tail(self) -> str:
        """The last that the device logged, to explain an error."""
        return ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
