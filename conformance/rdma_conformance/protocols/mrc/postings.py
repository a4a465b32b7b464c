"""The work requests that the suite gives a requester, and the bytes that they must put on the wire."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.network import Connection, Network
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.wire.packet import Packet

_ALIGNMENT = 8


class Posting(TypedDict, total=False):
    """Its size is `packets` path MTUs plus `length` bytes."""

    packets: int
    length: int
    count: int
    """As many work requests like this one."""
    immediate: bool | int
    """True for a random value."""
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
    opcode: str


@dataclass(frozen=True)
class _Posted:
    first: int
    region: Region
    offset: int
    length: int


class Postings:
    def __init__(self, bench: Bench, connection: Connection) -> None:
        self.packets = 0
        self.signalled: list[int] = []
        """The ids of the work requests that give a completion when they succeed."""
        self.completions: list[dict[str, Any]] = []
        self.refill: Posting | None = None
        """Posted anew whenever a work request completes."""
        self._bench = bench
        self._connection = connection
        self._posted: list[_Posted] = []
        self._source: Region | None = None
        bench.on_completion.append(self._completed)

    def post(self, postings: list[Posting]) -> None:
        """Their buffers overlap, each starting a little later, so that the same memory gives each other bytes."""
        each = [posting for posting in postings for _ in range(posting.get("count", 1))]
        longest = max(self._length(posting) for posting in each) + _ALIGNMENT * (len(each) + 1)
        if self._source is None or self._source.length < longest:
            name = self._bench.state(Network).region_name("source")
            self._source = self._bench.memory.region(name, longest, ["local_write"])
            self._source.blame = "6.2.2/payload"
        for place, posting in enumerate(each):
            self._post(posting, self._source, place * _ALIGNMENT + posting.get("align", 0))

    def all_completed(self) -> bool:
        return len(self.completions) >= len(self.signalled)

    def withdraw(self) -> None:
        """The device has refused the last work request."""
        self.packets = self._posted.pop().first
        self.signalled.pop()

    def judge_payload(self, number: int, packet: Packet, again: bool) -> None:
        """A wrong length is left to the rules, which do not know the bytes."""
        posted = self._posted[bisect_right(self._posted, number, key=lambda posted: posted.first) - 1]
        mtu, ledger = self._connection.settings["mtu"], self._bench.ledger
        start = (number - posted.first) * mtu
        length = min(mtu, posted.length - start)
        if posted.offset + start + length > posted.region.length and packet.length:
            ledger.broke("6.2.4/local-protection", "bytes from beyond the local region were sent", packet)
        elif packet.length == length > 0:
            if packet.payload != posted.region.initial(posted.offset + start, length):
                for requirement in ["7.4.4/retransmission-unchanged"] * again + ["6.2.2/payload"]:
                    ledger.broke(requirement, f"packet {number} does not have the local buffer's bytes", packet)
            ledger.held("6.2.2/payload")

    def _post(self, posting: Posting, region: Region, offset: int) -> None:
        rng, length, immediate = self._bench.rng, self._length(posting), posting.get("immediate", False)
        if length < 0:
            raise ValueError(f"a work request cannot have {length} bytes")
        if "pd" in posting:
            name = self._bench.state(Network).region_name("source")
            region = self._bench.memory.region(name, offset + length, ["local_write"], posting["pd"])
        if "overhang" in posting:
            offset = region.length + posting["overhang"] - length
        identifier = next(self._bench.state(Network).work_ids)
        op: dict[str, Any] = {
            "qp": self._connection.name,
            "id": identifier,
            "opcode": posting.get("opcode", "write" if immediate is False else "write_imm"),
            "remote_address": posting.get("address", rng.getrandbits(44) << 3),
            "rkey": posting.get("rkey", rng.getrandbits(32)),
        }
        if length:
            op["local"] = {"region": region.name, "offset": offset, "length": length}
        if immediate is not False:
            op["immediate"] = rng.getrandbits(32) if immediate is True else immediate
        if "flags" in posting:
            op["flags"] = posting["flags"]
        if "unsignalled" not in posting.get("flags", ()):
            self.signalled.append(identifier)
        self._posted.append(_Posted(self.packets, region, offset, length))
        self.packets += terms.packets_in(length, self._connection.settings["mtu"])
        self._bench.queue("post_send", **op)

    def _completed(self, completion: dict[str, Any]) -> None:
        current = self._bench.state(Network).connections.get(completion["qp"]) is self._connection
        if current and completion["queue"] == "send":
            self.completions.append(completion)
            if self.refill and completion["status"] == "success":
                self.post([self.refill])

    def _length(self, posting: Posting) -> int:
        return int(posting.get("packets", 0) * self._connection.settings["mtu"] + posting.get("length", 0))
