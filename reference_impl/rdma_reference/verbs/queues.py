"""Work requests, receive queues and completion queues."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.memory import LocalBuffer

_Item = TypeVar("_Item")

Completion = dict[str, Any]


@dataclass(slots=True)
class SendRequest:
    """The arguments of `post_send`."""

    id: int
    opcode: str
    local: LocalBuffer
    remote_address: int = 0
    rkey: int = 0
    immediate: int = 0
    invalidate_rkey: int = 0
    compare: int = 0
    operand: int = 0
    flags: tuple[str, ...] = ()


@dataclass(slots=True)
class ReceiveRequest:
    """The arguments of `post_recv`."""

    id: int
    local: LocalBuffer


class Fifo(list[_Item]):
    """A queue that is usually short. An empty `deque` takes 760 bytes, and a large fabric has many idle queues."""

    __slots__ = ()

    def popleft(self) -> _Item:
        return self.pop(0)


def free_if_empty(table: dict[Any, Any]) -> None:
    """A dictionary keeps its room when its last entry is deleted, and a large fabric has many idle QPs."""
    if not table:
        table.clear()


class ReceiveQueue:
    """Posted receives, oldest first: one QP's own, or a shared queue."""

    def __init__(self, pd: int, depth: int | None = None, shared: bool = False) -> None:
        self.pd = pd
        self.depth = depth
        self.shared = shared
        self.requests: Fifo[ReceiveRequest] = Fifo()
        self.watchers: list[Callable[[], None]] = []

    def post(self, request: ReceiveRequest) -> None:
        if self.depth is not None and len(self.requests) >= self.depth:
            raise Refused("the receive queue is full")
        self.requests.append(request)
        for watcher in self.watchers:
            watcher()

    def take(self) -> ReceiveRequest | None:
        return self.requests.popleft() if self.requests else None


class CompletionQueue:
    """Completions that wait to be polled. One that has overflowed takes no more."""

    def __init__(self, name: str, depth: int) -> None:
        self.name = name
        self.depth = depth
        self.overflowed = False
        self._completions: list[Completion] = []

    def add(self, completion: Completion) -> bool:
        """Whether there was room."""
        if len(self._completions) >= self.depth:
            self.overflowed = True
        if not self.overflowed:
            self._completions.append(completion)
        return not self.overflowed

    def poll(self) -> list[Completion]:
        completions, self._completions = self._completions, []
        return completions
