"""The work requests that the suite posts on the device, and the data that each has to move."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from rdma_conformance.devices.base import Completion, Op
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.verbs import PostedWork
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.link import Link
from rdma_conformance.protocols.metaroce.peer.retries import Retries
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing, Sender
from rdma_conformance.protocols.metaroce.rules.live.contents import judge_result
from rdma_conformance.runner.memory import Region


@dataclass(eq=False)
class Request(PostedWork):
    number: int
    """Its place in the order of posting on this QP. Those before the count was restarted are negative."""
    tag: int
    msn: int
    data: bytes
    """What it sends or, for a read or an atomic, what the response will put into its buffer."""
    region: Region | None
    offset: int
    posted_at: int
    accepted: set[int] = field(default_factory=set)
    """The POSNs that the suite's receiver has taken."""
    response: list[Outgoing] = field(default_factory=list)
    completions: list[Completion] = field(default_factory=list)

    @property
    def delivered(self) -> bool:
        return len(self.accepted) >= self.packets


class Requests:
    def __init__(self, link: Link, sender: Sender, retries: Retries) -> None:
        self._sender, self._retries = sender, retries
        self._link = link
        self._bench = link.bench
        self._by_msn: dict[tuple[int, int], Request] = {}
        self._by_id: list[Request] = []
        self.posted: list[Request] = []
        """By their number."""
        self._bench.on_completion.append(self.take_completion)

    def restart_count(self) -> None:
        """Number the next work request 0."""
        for request in self._by_id:
            request.number -= len(self.posted)
        self.posted = []

    def buffer(self, opcode: str, length: int) -> Region:
        return self._link.new_region(length, ["local_write"] if opcode in constants.WORK_WITH_RESPONSE else [])

    def huge_buffer(self, length: int, access: list[str]) -> tuple[int, int, Op]:
        """Zeros that are never read whole, and so cost next to nothing. Gives their address, R_Key and extent."""
        extent = {"region": "huge", "offset": 0, "length": length}
        address = self._bench.call("allocate", buffer="huge", length=length)["address"]
        return address, self._bench.call("register", buffer="huge", access=access, **extent)["rkey"], extent

    def post(
        self,
        opcode: str,
        length: int,
        *,
        tag: int = 0,
        flags: Sequence[str] = (),
        region: Region | None = None,
        offset: int = 0,
        changes: Op | None = None,
    ) -> Request:
        """Post a work request with random operands, which `changes` may replace. Raises Refused if it is."""
        bench, numbering = self._bench, self._link.tags[tag]
        answered = opcode in constants.WORK_WITH_RESPONSE
        length = constants.ATOMIC_BYTES if opcode in constants.ATOMICS else length
        op = {"qp": numbering.name, "id": len(self._by_id), "opcode": opcode, **self._operands(opcode)}
        data = b""
        if length:
            region = region or self.buffer(opcode, offset + length)
            data = bench.rng.randbytes(length) if answered else region.initial(offset, length)
            op["local"] = {"region": region.name, "offset": offset, "length": length}
        if flags:
            op["flags"] = list(flags)
        bench.call("post_send", **(op | (changes or {})))

        packets = 1 if answered else packets_in(length, self._link.mtu)
        request = Request(op, length, packets, len(self.posted), tag, numbering.tx_msn, data, region, offset, bench.now)
        if answered:
            request.response = self._response(request)
        numbering.tx_msn += 1
        numbering.tx_csn += opcode in constants.WORK_WITH_RECEIVE
        self.posted.append(request)
        self._by_id.append(request)
        self._by_msn[tag, request.msn & constants.SEQUENCE_MASK] = request
        return request

    def find(self, tag: int, msn: int) -> Request | None:
        return self._by_msn.get((tag, msn & constants.SEQUENCE_MASK))

    def respond(self, request: Request, posn: int, **options: Any) -> None:
        """Send one packet of the response; `options` are those of `Sender.send`."""
        packet = request.response[posn]
        if request.region:
            offset = posn * self._link.mtu
            request.region.permit(request.offset + offset, request.data[offset : offset + self._link.mtu])
        self._retries.send(packet, **options)

    def take_completion(self, completion: Completion) -> None:
        tags, number = self._link.tags, completion["id"]
        if completion["queue"] != "send" or type(number) is not int or not 0 <= number < len(self._by_id):
            return
        request = self._by_id[number]
        if completion["qp"] != tags[request.tag].name:
            return
        request.completions.append(completion)
        if completion["status"] == "success" and request.response and request.region:
            arrived = all(packet.timestamps and packet.arrival <= self._bench.now for packet in request.response)
            expect = partial(request.region.expect, request.offset, request.data)
            judge_result(self._bench, expect, str(request), arrived)

    def _operands(self, opcode: str) -> dict[str, int]:
        bits = self._bench.rng.getrandbits
        operands = {} if opcode.startswith("send") else {"remote_address": bits(61) << 3, "rkey": bits(32)}
        if opcode.endswith("_imm"):
            operands["immediate"] = bits(32)
        if opcode == "send_invalidate":
            operands["invalidate_rkey"] = bits(32)
        if opcode in constants.ATOMICS:
            operands["operand"] = bits(64)
        if opcode == "compare_swap":
            operands["compare"] = bits(64)
        return operands

    def _response(self, request: Request) -> list[Outgoing]:
        sender = self._sender
        if request.opcode not in constants.ATOMICS:
            return sender.read_response(request.tag, request.msn, request.data)
        original = int.from_bytes(request.data, self._bench.profile["atomic_byte_order"])
        return [sender.atomic_ack(request.tag, request.msn, original)]
