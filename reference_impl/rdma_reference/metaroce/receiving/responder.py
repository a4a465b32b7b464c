"""A tag's incoming messages: which are tracked (5.5), and in what order they execute and complete (3.3, 3.4)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rdma_reference.metaroce.receiving.operations import KINDS, Inbound
from rdma_reference.metaroce.receiving.receives import FencedReceive
from rdma_reference.metaroce.receiving.verdicts import (
    BufferNotReady,
    HardwareNotReady,
    Rejected,
    forbidden_request,
    invalid_request,
)
from rdma_reference.metaroce.sending.backlog import Source
from rdma_reference.metaroce.sending.messages import Headers, Message
from rdma_reference.metaroce.sequence import MASK, packet_count, unwrap
from rdma_reference.metaroce.wire import codes
from rdma_reference.metaroce.wire.framing import Arrival
from rdma_reference.metaroce.wire.packets import Data
from rdma_reference.verbs.queues import free_if_empty

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection
    from rdma_reference.metaroce.queue_pair import Tag


class Responder:
    def __init__(self, connection: Connection, tag: Tag, responses: Source) -> None:
        self.connection = connection
        self.tag = tag
        self.cdmsn = tag.config.initial_rx_msn - 1
        self.serving = 0
        """This tag's part of the QP's reads and atomics."""
        self._responses = responses
        self._responding = 0
        self._oldest = tag.config.initial_rx_msn
        """The lowest MSN that is not complete."""
        self._messages: dict[int, Inbound] = {}
        self._fatal: tuple[int, int] | None = None

    @property
    def used(self) -> bool:
        return bool(self._messages) or self._oldest != self.tag.config.initial_rx_msn

    def receive(self, arrival: Arrival, packet: Data) -> bool:
        """The second and third levels of 5.5. Returns whether the packet is its message's final or last missing one."""
        msn = unwrap(packet.msn, self.cdmsn)
        message = self._messages.get(msn)
        try:
            kind, feature = KINDS.get(packet.opcode, (None, None))
            if kind is None or feature not in self.connection.features:
                raise forbidden_request()
            if not 0 < msn - self.cdmsn <= self.connection.limits["msn_window"]:
                raise BufferNotReady
            if message is None:
                message = kind(self, msn, arrival, packet)
                message.admit(packet)
                self._messages[msn] = message
            elif type(message) is not kind:
                raise invalid_request()
            if packet.posn not in message.posns:
                message.place(arrival, packet)
                message.posns.add(packet.posn)
        except Rejected as rejection:
            self._fail(msn, message, rejection)
            raise
        if whole := message.whole:
            self._progress(message)
        return whole or packet.posn + 1 == message.packets

    def _progress(self, message: Inbound) -> None:
        """Complete all that can be, and bring the CDMSN up to date (3.3.1, 3.3.2, 4.2.4)."""
        unordered = self.tag.config.unordered_recv and not isinstance(message.receive, FencedReceive)
        try:
            if unordered and message.receive is not None and message.ready:
                message.complete()
            while (oldest := self._messages.get(self._oldest)) is not None and oldest.whole:
                message = oldest
                message.take_turn()
                if not message.ready:
                    break
                message.complete()
                del self._messages[self._oldest]
                free_if_empty(self._messages)
                self._oldest += 1
        except Rejected as rejection:
            self.connection.receiver.nak(message.arrival, message.packet, rejection.status)
            self._fail(message.msn, message, rejection)
        self.cdmsn = max(self.cdmsn, self._oldest - 1)
        while (following := self._messages.get(self.cdmsn + 1)) is not None and following.delivered:
            self.cdmsn += 1

    def check_resources(self, msn: int) -> None:
        """5.5. Requests that wait for an earlier one must not lock that one out."""
        connection = self.connection
        others_wait_for_it = msn == self._oldest and self.serving and not self._responding
        if connection.receiver.serving >= connection.limits["responder_resources"] and not others_wait_for_it:
            raise HardwareNotReady

    def occupy(self, resources: int) -> None:
        self.serving += resources
        self.connection.receiver.serving += resources
        if resources < 0:
            self.connection.cancels.qp_is_ready()

    def respond(self, request: Inbound, headers: Headers, data: memoryview) -> None:
        """A response has the MSN of its request (2.2)."""

        def acknowledged(_: Message) -> None:
            self._responding -= 1
            self.occupy(-1)
            request.response_acknowledged = True
            self._progress(request)

        self._responding += 1
        packets = packet_count(len(data), self.connection.config.mtu)
        self._responses.add(Message(self._responses, request.msn, headers, headers, data, packets, acknowledged))

    def _fail(self, msn: int, message: Inbound | None, rejection: Rejected) -> None:
        """Complete the message's receive in error; where it has none, the error is an event (5.3)."""
        self._fatal = msn & MASK, rejection.status
        if message is not None and message.receive is not None and not message.completed:
            self.tag.receives.blame(message.receive_place, rejection.completion)
        else:
            self.tag.report("qp_access_error" if rejection.status == codes.ADDRESS_INVALID else "qp_request_error")
        if rejection.fails_qp:
            self.connection.qp.fail()
        else:
            self.tag.fail()

    def status_for(self, msn_field: int) -> int:
        """The NAK of a tag in error. The message that caused it gets the same one again, in case the first was lost."""
        return self._fatal[1] if self._fatal and self._fatal[0] == msn_field else codes.OPERATIONAL_ERROR

    def close(self) -> None:
        self._messages.clear()
        if self.serving:
            self.occupy(-self.serving)
