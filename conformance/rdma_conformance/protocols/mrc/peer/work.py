"""The work requests that the suite gives a requester, and the bytes that they must put on the wire."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.work import Size, each_message
from rdma_conformance.protocols.mrc.peer.node import Connection, Node
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region

_ALIGNMENT = 8


class WorkRequest(Size, total=False):
    opcode: str | Sequence[str]
    immediate: int
    """A random value by default."""
    flags: list[Literal["solicited", "unsignalled", "fence"]]
    address: int
    """The remote address; a random one otherwise."""
    rkey: int
    align: int
    """Its offset in its local region."""
    overhang: int
    """Reach this many bytes beyond the local region."""
    pd: int
    """Give it a local region of its own, in this protection domain."""


@dataclass(frozen=True)
class _Posted:
    first: int
    region: Region
    offset: int
    length: int


class WorkRequests:
    def __init__(self, bench: Bench, connection: Connection) -> None:
        self.packets = 0
        self.signalled: list[int] = []
        """The ids of the work requests that give a completion when they succeed."""
        self.completions: list[Completion] = []
        self.refill: WorkRequest | None = None
        """Posted anew whenever a work request completes."""
        self._bench = bench
        self._connection = connection
        self._posted: list[_Posted] = []
        self._source: Region | None = None
        bench.on_completion.append(self._completed)

    def post(self, batch: Sequence[WorkRequest]) -> None:
        """Their buffers overlap, each starting a little later, so that the same memory gives each other bytes."""
        each = each_message({}, batch, self._connection.settings["mtu"])
        longest = max(request["length"] + request.get("align", 0) for request in each) + _ALIGNMENT * (len(each) + 1)
        if self._source is None or self._source.length < longest:
            name = self._bench.state(Node).region_name("source")
            self._source = self._bench.memory.region(name, longest, ["local_write"])
            self._source.blame = "6.2.2/payload"
        for place, request in enumerate(each):
            self._post(
                request, self._source, place * _ALIGNMENT + request.get("align", self._bench.background.alignment)
            )

    def all_completed(self) -> bool:
        return len(self.completions) >= len(self.signalled)

    def withdraw(self) -> None:
        """The device has refused the last work request."""
        self.packets = self._posted.pop().first
        self.signalled.pop()

    def source_of(self, number: int) -> tuple[Region, int, int]:
        """The region, offset and length of the bytes that this packet has to carry."""
        posted = self._posted[bisect_right(self._posted, number, key=lambda posted: posted.first) - 1]
        mtu = self._connection.settings["mtu"]
        start = (number - posted.first) * mtu
        return posted.region, posted.offset + start, min(mtu, posted.length - start)

    def _post(self, request: WorkRequest, region: Region, offset: int) -> None:
        rng, length = self._bench.rng, request["length"]
        if "pd" in request:
            name = self._bench.state(Node).region_name("source")
            region = self._bench.memory.region(name, offset + length, ["local_write"], request["pd"])
        if "overhang" in request:
            offset = region.length + request["overhang"] - length
        identifier = next(self._bench.state(Node).work_ids)
        op: dict[str, Any] = {
            "qp": self._connection.name,
            "id": identifier,
            "opcode": request["opcode"],
            "remote_address": request.get("address", rng.getrandbits(61) << 3 | self._bench.background.alignment),
            "rkey": request.get("rkey", rng.getrandbits(32)),
        }
        if length:
            op["local"] = {"region": region.name, "offset": offset, "length": length}
        if op["opcode"] == "write_imm":
            op["immediate"] = request["immediate"] if "immediate" in request else rng.getrandbits(32)
        if "flags" in request:
            op["flags"] = request["flags"]
        if "unsignalled" not in request.get("flags", ()):
            self.signalled.append(identifier)
        self._posted.append(_Posted(self.packets, region, offset, length))
        self.packets += packets_in(length, self._connection.settings["mtu"])
        self._bench.queue("post_send", **op)

    def _completed(self, completion: Completion) -> None:
        current = self._bench.state(Node).connections.get(completion["qp"]) is self._connection
        if current and completion["queue"] == "send":
            self.completions.append(completion)
            if self.refill and completion["status"] == "success":
                self.post([self.refill])
