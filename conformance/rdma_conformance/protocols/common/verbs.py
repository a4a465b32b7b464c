"""Memory regions and work requests as the rules learn of them from an endpoint's operations."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rdma_conformance.devices.base import Completion, Op, Result
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint


@dataclass(frozen=True, slots=True)
class MemoryRegion:
    start: int
    end: int
    access: frozenset[str]
    pd: int

    def grants(self, access: str, pd: int) -> bool:
        return access in self.access and pd == self.pd

    def holds(self, address: int, length: int) -> bool:
        return self.start <= address <= self.end - length


class MemoryRegions(dict[int, MemoryRegion]):
    """Those that are registered, by R_Key."""

    def __init__(self) -> None:
        self._buffers: dict[str, int] = {}
        self._keys: dict[str, int] = {}

    def follow(self, op: Op, result: Result) -> None:
        match op["op"]:
            case "allocate":
                self._buffers[op["buffer"]] = result["address"]
            case "register":
                start = self._buffers.get(op["buffer"], 0) + op["offset"]
                self._keys[op["region"]] = result["rkey"]
                self[result["rkey"]] = MemoryRegion(
                    start, start + op["length"], frozenset(op["access"]), op.get("pd", 0)
                )
            case "deregister":
                self.pop(self._keys.pop(op["region"], -1), None)

    def has_local_buffer(self, request: Op, pd: int) -> bool:
        """Whether a work request's buffer, if it needs one, lies within a region of its QP's protection domain."""
        if not (length := length_of(request)):
            return True
        region = self.get(self._keys.get(request["local"]["region"], -1))
        return (
            region is not None and region.pd == pd and region.holds(region.start + request["local"]["offset"], length)
        )


def length_of(request: Op) -> int:
    return request["local"]["length"] if request.get("local") else 0


@dataclass(slots=True, eq=False)
class PostedWork:
    """A work request on a send queue. Each protocol adds the numbers that it gives to one."""

    op: Op
    length: int
    packets: int

    @property
    def id(self) -> int:
        return int(self.op["id"])

    @property
    def opcode(self) -> str:
        return str(self.op["opcode"])

    def has(self, flag: str) -> bool:
        return flag in self.op.get("flags", ())

    def __str__(self) -> str:
        return f"work request {self.id} ({self.opcode})"


_Work = TypeVar("_Work", bound=PostedWork)


def find_work(waiting: Iterable[_Work], completion: Completion) -> tuple[_Work | None, list[_Work]]:
    """The work that a completion is for, if any, and what waits ahead of it in the order of posting."""
    ahead: list[_Work] = []
    for work in waiting:
        if work.op["id"] == completion["id"]:
            return work, ahead
        ahead.append(work)
    return None, ahead


class SendQueue(Generic[_Work]):
    """Work that completes in the order of posting. The requirements are for that order, and for what is reported."""

    def __init__(self, endpoint: WatchedEndpoint, in_order: str, reported: str) -> None:
        self.waiting: deque[_Work] = deque()
        self._endpoint, self._in_order, self._reported = endpoint, in_order, reported

    def complete(self, completion: Completion) -> _Work | None:
        """The work that this completion is for, if it is the next to be reported."""
        waiting, blame = self.waiting, self._endpoint.blame_completion
        work, ahead = find_work(waiting, completion)
        due = next((other.id for other in ahead if not other.has("unsignalled")), None)
        if work is None or due is not None:
            message, allowed = f"work request {completion['id']} completed out of turn", "none" if due is None else due
            blame(self._in_order, message, completion, allowed, completion["id"])
            return None
        for _ in range(len(ahead) + 1):
            waiting.popleft()
        if completion["status"] == "success":
            if work.has("unsignalled"):
                message = "an unsignalled work request gave a completion"
                blame(self._reported, message, completion, "no completion", "success")
            elif (opcode := completion.get("opcode")) != work.opcode:
                blame(self._reported, "a completion has the wrong opcode", completion, work.opcode, opcode)
        if waiting:
            self._endpoint.held(self._in_order)
        return work
