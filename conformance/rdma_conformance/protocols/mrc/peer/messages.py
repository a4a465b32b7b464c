"""The writes that the suite means to send, cut into packets, and the memory that they are aimed at."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.work import Size
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import Connection, Node
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.runner.outcomes import NotJudged, Unsupported
from rdma_conformance.wire.packet import Fields

_SPARE = 8
_WRITABLE = ("local_write", "remote_write")
_FLIPS = {"low_bit_flipped": 1, "middle_bit_flipped": 1 << 12, "top_bit_flipped": 1 << 31}

Key = Literal["low_bit_flipped", "middle_bit_flipped", "top_bit_flipped", "other_pd", "no_remote_write", "deregistered"]


class Write(Size, total=False):
    opcode: Literal["write", "write_imm"] | Sequence[Literal["write", "write_imm"]]
    immediate: int
    """A random value by default."""
    solicited: bool
    align: int
    """How far its address lies beyond a multiple of 8."""
    overhang: int
    """Aim it at a region of its own, and reach this many bytes beyond the end; below 0, before the start."""
    key: Key
    """Aim it at a region of its own, with an R_Key that is bad in this way."""
    never_sent: int
    """Instead of a write: pass over the PSNs of this many one-packet writes."""


@dataclass(eq=False)
class Planned:
    number: int
    opcode: str
    fields: Fields
    data: bytes
    region: Region
    offset: int
    message: range
    """The numbers of its message's packets."""
    lands: bool
    """Whether a right device places it."""
    sent: bool = False
    resends: int = 0
    stamp: int | None = None


class Plan:
    def __init__(self, bench: Bench, connection: Connection) -> None:
        self.packets: dict[int, Planned] = {}
        self.immediates: list[Planned] = []
        self.receives_posted = 0
        self._bench = bench
        self._connection = connection
        self._next = 0
        self._msn = constants.first_msn(bench.profile.readings) + connection.settings["preset_messages"]
        self._rqmsn = constants.first_rqmsn(bench.profile.readings) + connection.settings["preset_messages"]
        self._spare: tuple[Region, int] | None = None

    def add(self, writes: list[Write]) -> None:
        """Ordinary writes share one new region, and lie side by side in it. Each has its `length` and `opcode`."""
        sizes = [
            write["length"] * ("never_sent" not in write) + 2 * _SPARE
            for write in writes
            if not {"key", "overhang"} & write.keys()
        ]
        region = self._region(sum(sizes) + _SPARE, _WRITABLE)
        self._spare, offset = (region, region.length - _SPARE), 0
        for write in writes:
            if "never_sent" in write:
                self._next += write["never_sent"]
                self._msn += write["never_sent"]
            elif "key" in write or "overhang" in write:
                self._add_apart(write)
            else:
                offset += -offset % 8 + write.get("align", self._bench.background.alignment)
                self._add_message(write, region, offset, region.rkey)
                offset += write["length"]

    def packet(self, number: int) -> Planned:
        if number not in self.packets:
            raise NotJudged(f"packet {number} has not been prepared")
        return self.packets[number]

    def add_tail(self) -> None:
        """One more small write, which needs no new memory. It may cover an earlier one of its kind."""
        if self._spare is None:
            self.add([])
        assert self._spare
        region, offset = self._spare
        for earlier in self.packets.values():
            earlier.lands &= (earlier.region, earlier.offset) != self._spare
        self._add_message({"length": _SPARE}, region, offset, region.rkey)

    def _add_apart(self, write: Write) -> None:
        length, overhang, key = write["length"], write.get("overhang", 0), write.get("key")
        access = ("local_write",) if key == "no_remote_write" else _WRITABLE
        region = self._region(max(length - abs(overhang), 1), access, pd=int(key == "other_pd"))
        region.blame = "6.3.5/rkey-violation" if key else "6.2.2.2/region-bounds"
        rkey = region.rkey
        if key == "deregistered":
            self._bench.call("deregister", region=region.name)
        elif key in _FLIPS:
            taken = {other.rkey for other in self._bench.memory.regions.values()}
            rkey ^= _FLIPS[key]
            while rkey in taken:
                rkey ^= 1 << self._bench.rng.randrange(32)
        offset = overhang if overhang < 0 else region.length + overhang - length
        self._add_message(write, region, offset, rkey)

    def _add_message(self, write: Write, region: Region, offset: int, rkey: int) -> None:
        rng, mtu, length = self._bench.rng, self._connection.settings["mtu"], write["length"]
        has_immediate = write.get("opcode") == "write_imm"
        if has_immediate and not self._bench.profile["max_wimm"]:
            raise Unsupported("the profile's max_wimm allows no WriteIMM")
        message = range(self._next, self._next + packets_in(length, mtu))
        for position, number in enumerate(message):
            start, data = offset + position * mtu, rng.randbytes(min(mtu, length - position * mtu))
            opcode = ib.write_opcode(position, len(message), has_immediate)
            fields: Fields = {
                "bth.p_key": self._connection.settings["pkey"],
                "bth.dqp": self._connection.qpn,
                "bth.psn": self._connection.settings["rq_psn"] + number & ib.PSN_MASK,
                "meth.msn": self._msn & 0xFFFF,
                "meth.rqmsn": self._rqmsn & 0xFFFF if has_immediate else 0,
                "reth.va": region.address + start & ib.ADDRESS_MASK,
                "reth.r_key": rkey,
                "reth.dmalen": length,
            }
            lands = "key" not in write and 0 <= start <= region.length - len(data)
            self.packets[number] = Planned(number, opcode, fields, data, region, start, message, lands)
            if opcode in ib.IMMEDIATES:
                fields["immdt.value"] = write["immediate"] if "immediate" in write else rng.getrandbits(32)
                fields["bth.se"] = int(write.get("solicited", False))
                self.immediates.append(self.packets[number])
        self._next = message.stop
        self._msn += 1
        self._rqmsn += has_immediate

    def _region(self, length: int, access: tuple[str, ...], pd: int = 0) -> Region:
        return self._bench.memory.region(self._bench.state(Node).region_name("target"), length, access, pd)
