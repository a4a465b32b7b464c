"""A requester's packets and completions, against the work requests that it was given (sections 6.2.1 and 6.2.2)."""

from bisect import bisect_right
from dataclasses import dataclass

from rdma_conformance.devices.base import Op
from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.verbs import PostedWork, SendQueue, length_of
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Packet

_MOST_COMPLETED = 1024
_ANY_PACKET = frozenset(
    {"6.2.2/opcode-sequence", "6.2.2.1/psn-sequence", "6.2.2.2/rkey", "6.2.2.2/dma-length", "6.2.2.1/destination-qp"}
)
_LATER_PACKET = _ANY_PACKET | {"6.2.2.2/segmentation", "6.2.2.2/address-per-packet"}


@dataclass(slots=True, eq=False)
class Work(PostedWork):
    first: int
    msn: int
    rqmsn: int | None
    """None for a write without an immediate."""


class WorkQueue:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp) -> None:
        self.packets = 0
        """How many the posted work makes."""
        self.doomed_from: int | None = None
        """The first packet of work that has to fail locally. Nothing is known of it or of those after it."""
        self._endpoint = endpoint
        self._mtu: int = qp.settings["mtu"]
        self._posted: list[Work] = []
        self._firsts: list[int] = []
        """Of `_posted`, to search without a key."""
        self.send_queue: SendQueue[Work] = SendQueue(endpoint, "6.2.1/completion-order", "6.2.1/completion")
        self._msn = self._first_msn = constants.first_msn(endpoint.readings) + qp.settings["preset_messages"]
        self._rqmsn = self._first_rqmsn = constants.first_rqmsn(endpoint.readings) + qp.settings["preset_messages"]

    def post(self, op: Op, valid: bool) -> None:
        length, immediate = length_of(op), op["opcode"] == "write_imm"
        packets = packets_in(length, self._mtu)
        work = Work(op, length, packets, self.packets, self._msn, self._rqmsn if immediate else None)
        if not valid and self.doomed_from is None:
            self.doomed_from = self.packets
        self._posted.append(work)
        self._firsts.append(work.first)
        self.send_queue.waiting.append(work)
        self.packets += packets
        self._msn += 1
        self._rqmsn += immediate
        if len(self._posted) > 2 * _MOST_COMPLETED + len(self.send_queue.waiting):
            del self._posted[:_MOST_COMPLETED], self._firsts[:_MOST_COMPLETED]

    def judge_packet(self, packet: Packet, number: int, suspect: tuple[str, ...]) -> bool:
        """Says whether the packet is the right one. If not, `suspect` is blamed before the field's own requirement."""
        place = bisect_right(self._firsts, number) - 1
        if place < 0:
            return True
        work, endpoint = self._posted[place], self._endpoint
        if mismatch := _first_mismatch(packet, work, number - work.first, self._mtu):
            requirement, field, allowed = mismatch
            message = f"packet {number} has the wrong {field or 'payload length'} for work request {work.op['id']}"
            actual = packet.fields[field] if field else packet.length
            if field == "bth.opcode":
                actual = packet.opcode
            elif field == "meth.msn" and work.msn == self._first_msn and actual in (0, 1):
                message += other_reading("first-msn")
            elif field == "meth.rqmsn" and work.rqmsn == self._first_rqmsn and actual in (0, 1):
                message += other_reading("first-rqmsn")
            endpoint.broke((*suspect, requirement), message, packet, field=field, allowed=allowed, actual=actual)
            return False
        endpoint.held(_LATER_PACKET if number > work.first else _ANY_PACKET)
        if place:
            endpoint.held("6.2.2.4/msn")
        if packet.opcode in ib.IMMEDIATES:
            endpoint.held("6.2.2/immediate-sent")
            if work.rqmsn != self._first_rqmsn:
                endpoint.held("6.2.2.4/rqmsn")
            if work.has("solicited"):
                endpoint.held("6.2.2.1/solicited")
        return True


def _first_mismatch(packet: Packet, work: Work, position: int, mtu: int) -> tuple[str, str | None, object] | None:
    """The requirement that a write's packet breaks, the wrong field or None for its length, and the right value."""
    fields, op, offset = packet.fields, work.op, position * mtu
    length = mtu if position + 1 < work.packets else work.length - offset
    if packet.length != length:
        padded = packet.length + fields["bth.pad"] == length + (-length & 3)
        return "6.2.2/padding" if padded else "6.2.2.2/segmentation", None, length
    if packet.opcode != (opcode := ib.write_opcode(position, work.packets, work.rqmsn is not None)):
        return "6.2.2/opcode-sequence", "bth.opcode", opcode
    has_immediate, address = opcode in ib.IMMEDIATES, op.get("remote_address", 0) + offset & ib.ADDRESS_MASK
    for applies, requirement, field, allowed in (
        (True, "6.2.2.2/dma-length", "reth.dmalen", work.length),
        (work.length, "6.2.2.2/address-per-packet", "reth.va", address),
        (work.length, "6.2.2.2/rkey", "reth.r_key", op.get("rkey", 0)),
        (True, "6.2.2.4/msn", "meth.msn", work.msn & 0xFFFF),
        (work.rqmsn is not None, "6.2.2.4/rqmsn", "meth.rqmsn", (work.rqmsn or 0) & 0xFFFF),
        (has_immediate, "6.2.2/immediate-sent", "immdt.value", op.get("immediate", 0)),
        (True, "6.2.2.1/solicited", "bth.se", int(has_immediate and work.has("solicited"))),
    ):
        if applies and fields[field] != allowed:
            return requirement, field, allowed
    return None
