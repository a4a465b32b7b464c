"""A requester's packets and completions, against the work requests that it was given (sections 6.2.1 and 6.2.2)."""

from bisect import bisect_right
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.context import Attributes, Context, other_reading
from rdma_conformance.wire.packet import Packet

_MOST_COMPLETED = 1024
_ANY_PACKET = frozenset(
    {"6.2.2/opcode-sequence", "6.2.2.1/psn-sequence", "6.2.2.2/rkey", "6.2.2.2/dma-length", "6.2.2.1/destination-qp"}
)
_LATER_PACKET = _ANY_PACKET | {"6.2.2.2/segmentation", "6.2.2.2/address-per-packet"}


@dataclass(slots=True)
class Work:
    op: Mapping[str, Any]
    first: int
    packets: int
    length: int
    msn: int
    rqmsn: int | None
    """None for a write without an immediate."""
    signalled: bool
    solicited: bool


class WorkQueue:
    def __init__(self, context: Context, qp: Attributes) -> None:
        self.packets = 0
        """How many the posted work makes."""
        self.doomed_from: int | None = None
        """The first packet of work that has to fail locally. Nothing is known of it or of those after it."""
        self._context = context
        self._mtu: int = qp.settings["mtu"]
        self._posted: list[Work] = []
        self._firsts: list[int] = []
        """Of `_posted`, to search without a key."""
        self._uncompleted: deque[Work] = deque()
        self._msn = self._first_msn = constants.first_msn(context.readings) + qp.settings["preset_messages"]
        self._rqmsn = self._first_rqmsn = constants.first_rqmsn(context.readings) + qp.settings["preset_messages"]

    def post(self, op: Mapping[str, Any], valid: bool) -> None:
        length, flags = op["local"]["length"] if op.get("local") else 0, op.get("flags", ())
        immediate, packets = op["opcode"] == "write_imm", constants.packets_in(length, self._mtu)
        rqmsn = self._rqmsn if immediate else None
        work = Work(
            op, self.packets, packets, length, self._msn, rqmsn, "unsignalled" not in flags, "solicited" in flags
        )
        if not valid and self.doomed_from is None:
            self.doomed_from = self.packets
        self._posted.append(work)
        self._firsts.append(work.first)
        self._uncompleted.append(work)
        self.packets += packets
        self._msn += 1
        self._rqmsn += immediate
        if len(self._posted) > 2 * _MOST_COMPLETED + len(self._uncompleted):
            del self._posted[:_MOST_COMPLETED], self._firsts[:_MOST_COMPLETED]

    def judge_packet(self, packet: Packet, number: int, suspect: tuple[str, ...]) -> bool:
        """Says whether the packet is the right one. If not, `suspect` is blamed before the field's own requirement."""
        place = bisect_right(self._firsts, number) - 1
        if place < 0:
            return True
        work, context = self._posted[place], self._context
        if mismatch := self._mismatch(packet, work, number - work.first):
            requirement, field, allowed = mismatch
            message = f"packet {number} has the wrong {field or 'payload length'} for work request {work.op['id']}"
            actual = packet.fields[field] if field else packet.length
            if field == "bth.opcode":
                actual = packet.opcode
            elif field == "meth.msn" and work.msn == self._first_msn and actual in (0, 1):
                message += other_reading("first-msn")
            elif field == "meth.rqmsn" and work.rqmsn == self._first_rqmsn and actual in (0, 1):
                message += other_reading("first-rqmsn")
            for blamed in (*suspect, requirement):
                context.broke(blamed, message, packet, field=field, allowed=allowed, actual=actual)
            return False
        context.held(_LATER_PACKET if number > work.first else _ANY_PACKET)
        if place:
            context.held("6.2.2.4/msn")
        if packet.opcode in constants.IMMEDIATES:
            context.held("6.2.2/immediate-sent")
            if work.rqmsn != self._first_rqmsn:
                context.held("6.2.2.4/rqmsn")
            if work.solicited:
                context.held("6.2.2.1/solicited")
        return True

    def complete(self, completion: Mapping[str, Any]) -> Work | None:
        """The work that this completion is for, if it is the next to be reported."""
        context, waiting, time = self._context, self._uncompleted, completion["time"]
        while waiting and not waiting[0].signalled and waiting[0].op["id"] != completion["id"]:
            waiting.popleft()
        if not waiting or waiting[0].op["id"] != completion["id"]:
            message = f"work request {completion['id']} completed out of turn"
            due = waiting[0].op["id"] if waiting else "none"
            context.broke("6.2.1/completion-order", message, allowed=due, actual=completion["id"], time=time)
            return None
        work = waiting.popleft()
        if completion["status"] == "success":
            if not work.signalled:
                context.broke("6.2.1/completion", "an unsignalled work request gave a completion", time=time)
            elif (opcode := completion.get("opcode")) != work.op["opcode"]:
                message = "a completion has the wrong opcode"
                context.broke("6.2.1/completion", message, allowed=work.op["opcode"], actual=opcode, time=time)
        if waiting:
            context.held("6.2.1/completion-order")
        return work

    def _mismatch(self, packet: Packet, work: Work, position: int) -> tuple[str, str | None, object] | None:
        fields, op, offset = packet.fields, work.op, position * self._mtu
        length = self._mtu if position + 1 < work.packets else work.length - offset
        if packet.length != length:
            padded = packet.length + fields["bth.pad"] == length + (-length & 3)
            return "6.2.2/padding" if padded else "6.2.2.2/segmentation", None, length
        if packet.opcode != (opcode := constants.write_opcode(position, work.packets, work.rqmsn is not None)):
            return "6.2.2/opcode-sequence", "bth.opcode", opcode
        if fields["reth.dmalen"] != work.length:
            return "6.2.2.2/dma-length", "reth.dmalen", work.length
        if work.length:
            if fields["reth.va"] != (address := op.get("remote_address", 0) + offset & (1 << 64) - 1):
                return "6.2.2.2/address-per-packet", "reth.va", address
            if fields["reth.r_key"] != op.get("rkey", 0):
                return "6.2.2.2/rkey", "reth.r_key", op.get("rkey", 0)
        if fields["meth.msn"] != work.msn & 0xFFFF:
            return "6.2.2.4/msn", "meth.msn", work.msn & 0xFFFF
        if work.rqmsn is not None and fields["meth.rqmsn"] != work.rqmsn & 0xFFFF:
            return "6.2.2.4/rqmsn", "meth.rqmsn", work.rqmsn & 0xFFFF
        final = opcode in constants.IMMEDIATES
        if final and fields["immdt.value"] != op.get("immediate", 0):
            return "6.2.2/immediate-sent", "immdt.value", op.get("immediate", 0)
        if fields["bth.se"] != (final and work.solicited):
            return "6.2.2.1/solicited", "bth.se", int(final and work.solicited)
        return None
