"""Work requests: cut into packets (6.2.2.2), and completed in posting order (6.2.1)."""

from dataclasses import dataclass

from rdma_reference.mrc.connection import Attributes
from rdma_reference.mrc.wire import codes
from rdma_reference.mrc.wire.packets import Write
from rdma_reference.verbs.memory import AccessFault
from rdma_reference.verbs.queues import Fifo, SendRequest
from rdma_reference.verbs.transport import QueuePair


@dataclass(slots=True)
class Message:
    """A work request with its numbers. `data` is None if its local buffer may not be read."""

    request: SendRequest
    data: memoryview | None
    has_immediate: bool
    first_psn: int
    last_psn: int
    msn: int
    rqmsn: int

    def opcode(self, psn: int) -> int:
        if psn < self.last_psn:
            return codes.WRITE_FIRST if psn == self.first_psn else codes.WRITE_MIDDLE
        if psn == self.first_psn:
            return codes.WRITE_ONLY_IMMEDIATE if self.has_immediate else codes.WRITE_ONLY
        return codes.WRITE_LAST_IMMEDIATE if self.has_immediate else codes.WRITE_LAST

    def segment(self, psn: int, mtu: int) -> Write:
        """The headers and payload of one packet, which says for itself where it goes."""
        assert self.data is not None
        request = self.request
        offset = (psn - self.first_psn) * mtu
        immediate = request.immediate if self.has_immediate and psn == self.last_psn else None
        address, payload = request.remote_address + offset, self.data[offset : offset + mtu]
        return Write(self.rqmsn, self.msn, address, request.rkey, len(self.data), immediate, payload)

    def solicits(self, psn: int) -> bool:
        return psn == self.last_psn and self.has_immediate and "solicited" in self.request.flags


class SendQueue:
    """`messages` holds all that are incomplete, and `_unsent` those among them with packets still to go."""

    def __init__(self, qp: QueuePair, attributes: Attributes) -> None:
        self._qp = qp
        self._attributes = attributes
        self.messages: Fifo[Message] = Fifo()
        self._unsent: Fifo[Message] = Fifo()
        self.next_psn = attributes.sq_psn
        self._unassigned_psn = attributes.sq_psn
        self._msn = attributes.preset_messages
        self._rqmsn = attributes.preset_messages
        self._immediates_in_flight = 0

    def post(self, request: SendRequest) -> None:
        try:
            data = request.local.view(self._qp.pd)
        except AccessFault:
            data = None
        has_immediate = request.opcode == "write_imm"
        packets = max(-(-request.local.length // self._attributes.mtu), 1)
        first_psn = self._unassigned_psn
        self._unassigned_psn += packets
        self._msn += 1
        self._rqmsn += has_immediate
        message = Message(request, data, has_immediate, first_psn, first_psn + packets - 1, self._msn, self._rqmsn)
        self.messages.append(message)
        self._unsent.append(message)

    def current(self) -> Message | None:
        """The message that owns `next_psn`, unless it is faulty or would exceed the WriteIMM limit (6.3.3)."""
        if not self._unsent or self._unsent[0].data is None:
            return None
        message = self._unsent[0]
        starts_immediate = message.has_immediate and message.first_psn == self.next_psn
        if starts_immediate and self._immediates_in_flight >= max(self._attributes.max_wimm, 1):
            return None
        return message

    def take_psn(self) -> int:
        """The next packet of the current message goes out."""
        psn, message = self.next_psn, self._unsent[0]
        self.next_psn += 1
        if psn == message.first_psn:
            self._immediates_in_flight += message.has_immediate
        if psn == message.last_psn:
            self._unsent.popleft()
        return psn

    def blocked_by_fault(self) -> bool:
        """Whether the oldest request is one whose local buffer may not be read."""
        return bool(self.messages) and self.messages[0].data is None

    def complete_through(self, psn: int) -> bool:
        """Complete the messages that end at or before `psn`. False means that the CQ has overflowed."""
        while self.messages and self.messages[0].last_psn <= psn:
            message = self.messages.popleft()
            self._immediates_in_flight -= message.has_immediate
            if not self._qp.complete_send(message.request):
                return False
        return True

    def flush(self, status: str) -> None:
        """The oldest request fails with `status`, and the others are flushed (6.2.4)."""
        self._unsent.clear()
        while self.messages:
            self._qp.complete_send(self.messages.popleft().request, status)
            status = "wr_flush_err"
