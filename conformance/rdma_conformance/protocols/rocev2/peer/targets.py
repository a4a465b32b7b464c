"""The messages that the suite sends, and what they do to the device's memory and receives."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.contents import judge_memory
from rdma_conformance.protocols.common.vocabulary import Access, Message
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.constants import ATOMIC_BYTES
from rdma_conformance.protocols.rocev2.peer.connection import ByteOrder, Connection, local_buffer
from rdma_conformance.runner.memory import Region, random_bytes
from rdma_conformance.runner.outcomes import NotJudged

_OPCODES = ("write", "write_imm", "send", "send_imm", "read", *sorted(constants.ATOMICS))
_NEEDED = {"write": "remote_write", "read": "remote_read", "send": "local_write"}


class Prepared(Message, total=False):
    room: int
    """The size of the region or the receive buffer that it is aimed at, if not its own length."""
    offset: int
    """Where in that region it starts. It may lie outside."""
    align: int
    """Its region has so many more bytes, in front of it."""
    access: Sequence[Access]
    """The rights of that region, if not just those that it needs."""
    pd: int
    deregistered: bool
    same_memory: bool
    """It is aimed at the region of the message before it."""
    operand: int
    differs_in: int
    """The bits in which the compare value of a `compare_swap` differs from memory. By default it is equal."""
    solicited: bool
    """Its last packet has SE set, if it uses a receive."""
    receive_room: int
    """The size of the buffer in the receive of a `write_imm`, which has no use for one."""


@dataclass(eq=False)
class Outgoing:
    """One message of the suite."""

    work: dict[str, Any]
    """As the arguments of `post_send` would describe it."""
    length: int
    data: bytes
    """Its payload or, once a read or an atomic has been taken, the right answer."""
    region: Region
    offset: int
    receive_buffer: dict[str, Any]
    """The arguments of `post_recv` that name its buffer."""
    shares_memory: bool
    is_solicited: bool
    receive_id: int | None = None
    is_taken: bool = False
    is_received: bool = False

    @property
    def opcode(self) -> str:
        return str(self.work["opcode"])

    @property
    def lacks_receive(self) -> bool:
        return self.opcode in constants.USES_A_RECEIVE and self.receive_id is None


class Targets:
    def __init__(self, connection: Connection, work_ids: Iterator[int]) -> None:
        self.messages: list[Outgoing] = []
        self._connection, self._bench, self._work_ids = connection, connection.bench, work_ids
        self._order: ByteOrder = self._bench.profile["atomic_target_order"]
        self._images: dict[Region, bytearray] = {}
        """What each region holds once all that the device had to take has been carried out."""
        self._receives: deque[Outgoing] = deque()

    def add(self, described: Prepared) -> Outgoing:
        rng, opcode = self._bench.rng, str(described["opcode"])
        if opcode not in _OPCODES:
            raise NotJudged(f"RoCEv2 has no message '{opcode}'; there are {', '.join(_OPCODES)}")
        length = ATOMIC_BYTES if opcode in constants.ATOMICS else described["length"]
        needed = ["local_write", _NEEDED.get(opcode.removesuffix("_imm"), "remote_atomic")]
        access: list[str] = list(dict.fromkeys(described.get("access", needed)))
        alignment, lead = self._connection.placement(opcode, described.get("align"), access)
        room, offset = described.get("room", length), lead + described.get("offset", 0)
        shares_memory = described.get("same_memory", False) and bool(self.messages)
        if shares_memory:
            region = self.messages[-1].region
        else:
            region = self._new_region(described, lead + room, access, alignment)
        work = {"opcode": opcode, "remote_address": region.address + offset & ib.ADDRESS_MASK, "rkey": region.rkey}
        work |= {"immediate": rng.getrandbits(32), "operand": described.get("operand", rng.getrandbits(64))}
        if opcode == "compare_swap":
            found = int.from_bytes(self._images[region][offset : offset + ATOMIC_BYTES], self._order)
            work["compare"] = found ^ described.get("differs_in", 0)
        data = b"" if opcode in constants.FETCHES else random_bytes(rng, length)
        buffer = local_buffer(region, lead, room) if opcode.startswith("send") else {}
        if opcode == "write_imm" and (spare := described.get("receive_room")):
            buffer = local_buffer(self._connection.new_region("receive", spare, ["local_write"]), 0, spare)
        is_solicited = described.get("solicited", False) and opcode in constants.USES_A_RECEIVE
        self.messages.append(Outgoing(work, length, data, region, offset, buffer, shares_memory, is_solicited))
        return self.messages[-1]

    def post_receive(self, message: Outgoing) -> None:
        if message.lacks_receive:
            message.receive_id = next(self._work_ids)
            self._bench.call("post_recv", qp=self._connection.name, id=message.receive_id, **message.receive_buffer)
            self._receives.append(message)

    def carry_out(self, message: Outgoing, start: int, payload: bytes) -> None:
        """As the device has to, for one packet of a message."""
        image, at = self._images[message.region], message.offset + start
        if message.opcode in constants.FETCHES:
            message.data = bytes(image[at : at + message.length])
        if message.opcode in constants.ATOMICS:
            found, work = int.from_bytes(message.data, self._order), message.work
            if message.opcode == "fetch_add":
                left = (found + work["operand"]) % (1 << 64)
            else:
                left = work["operand"] if found == work["compare"] else found
            message.data, payload = found.to_bytes(ATOMIC_BYTES), left.to_bytes(ATOMIC_BYTES, self._order)
        if payload:
            image[at : at + len(payload)] = payload
            message.region.permit(at, payload)

    def expect_memory(self, message: Outgoing) -> None:
        """Raise Broken unless the region that it is aimed at holds what it has to."""
        message.region.expect(0, bytes(self._images[message.region]))

    def completed(self, completion: Completion) -> None:
        ledger, time = self._bench.ledger, completion["time"]
        message = next((each for each in self._receives if each.receive_id == completion["id"]), None)
        if message is None:
            return
        if message is not self._receives[0]:
            details: dict[str, Any] = {
                "allowed": self._receives[0].receive_id,
                "actual": completion["id"],
                "time": time,
            }
            ledger.broke("receives/in-order", "a receive completed out of turn", **details)
        elif len(self._receives) > 1:
            ledger.held("receives/in-order")
        self._receives.remove(message)
        if completion["status"] != "success" or not message.is_taken:
            return
        message.is_received = True
        immediate = message.work["immediate"] if message.opcode.endswith("_imm") else None
        for member, allowed in {"opcode": message.opcode, "length": message.length, "immediate": immediate}.items():
            requirement = "receives/immediate" if member == "immediate" else "receives/completion"
            if (actual := completion.get(member)) != allowed:
                text = f"the receive of the {message.opcode} reports the wrong {member}"
                ledger.broke(requirement, text, allowed=allowed, actual=actual, time=time)
            elif allowed is not None:
                ledger.held(requirement)
        expect = partial(message.region.expect, message.offset, message.data)
        if message.data and judge_memory(self._bench, expect, "when its receive completed", "receives/after-data"):
            ledger.held("receives/after-data")

    def _new_region(self, described: Prepared, size: int, access: list[str], alignment: int) -> Region:
        region = self._connection.new_region("target", size, access, described.get("pd", 0), alignment)
        self._images[region] = bytearray(region.initial())
        if described.get("deregistered"):
            self._bench.call("deregister", region=region.name)
        return region
