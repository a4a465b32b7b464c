"""A tag's send queue: numbering, fences and the order of completions (chapter 3)."""

from __future__ import annotations

from collections import OrderedDict
from functools import partial
from typing import TYPE_CHECKING

from rdma_reference.metaroce.sending.backlog import Source
from rdma_reference.metaroce.sending.holds import BufferHold
from rdma_reference.metaroce.sending.messages import (
    ANSWERED_BY,
    CONSUME_A_RECEIVE,
    FEATURES,
    NO_DATA,
    Headers,
    Message,
    Segment,
    Work,
    request_headers,
)
from rdma_reference.metaroce.sequence import MAX_PACKETS, packet_count, unwrap
from rdma_reference.metaroce.wire import codes
from rdma_reference.metaroce.wire.packets import ATOMIC_ACK, CONTROL
from rdma_reference.verbs.errors import Refused, Unsupported
from rdma_reference.verbs.memory import AccessFault
from rdma_reference.verbs.queues import SendRequest, free_if_empty

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection
    from rdma_reference.metaroce.queue_pair import Tag


class SendQueue(Source):
    initiates = True

    def __init__(self, connection: Connection, tag: Tag) -> None:
        super().__init__(connection, tag)
        self.next_msn = tag.config.initial_tx_msn
        self.next_csn = tag.config.initial_tx_csn
        self.hold = BufferHold(self)
        self._incomplete: OrderedDict[int, Work] = OrderedDict()
        self._cdmsn = self.next_msn - 1

    def post(self, request: SendRequest) -> None:
        config = self.connection.config
        self._check_supported(request)
        last, body = request_headers(request, config.send_last)
        data, failure = self._local_data(request)
        work = self._number(last, body, NO_DATA if request.opcode in ANSWERED_BY else data)
        work.request, work.failure = request, failure
        if request.opcode in CONSUME_A_RECEIVE:
            work.message.csn = self.next_csn
            self.next_csn += 1
        self.add(work.message)
        if failure:
            self._complete()

    def post_control(self, control_type: int, identifier: int, payload: bytes) -> None:
        """8.7."""
        headers = codes.RELIABLE_CONTROL, CONTROL.pack(control_type, identifier, self.connection.transport.timestamp())
        self.add(self._number(headers, headers, memoryview(payload)).message)

    def _check_supported(self, request: SendRequest) -> None:
        if FEATURES.get(request.opcode) not in self.connection.features:
            raise Unsupported(f"the device lacks the opcode {request.opcode}")
        if "completion_fence" in request.flags:
            self.tag.nic.offer.require("completion_fence")
        if request.opcode == "write" and request.local.length == 0:
            raise Refused("a write cannot be empty")

    def _local_data(self, request: SendRequest) -> tuple[memoryview, str]:
        """The request's memory, or the status with which it fails when its turn comes (5.4)."""
        response = ANSWERED_BY.get(request.opcode)
        if request.local.length > MAX_PACKETS * self.connection.config.mtu:
            return NO_DATA, "loc_len_err"
        if response == codes.ATOMIC_ACK and request.local.length != ATOMIC_ACK.size:
            return NO_DATA, "loc_len_err"
        try:
            return request.local.view(self.tag.pd, writable=response is not None), ""
        except AccessFault:
            return NO_DATA, "loc_prot_err"

    def _number(self, last: Headers, body: Headers, data: memoryview) -> Work:
        packets = packet_count(len(data), self.connection.config.mtu)
        work = Work(Message(self, self.next_msn, last, body, data, packets, self._request_delivered))
        self._incomplete[self.next_msn] = work
        self.next_msn += 1
        return work

    def find(self, msn_field: int) -> Work | None:
        """The incomplete work that a packet from the peer names, if it has been started."""
        work = self._incomplete.get(unwrap(msn_field, next(iter(self._incomplete), self.next_msn)))
        return work if work is not None and work.message.sent else None

    def can_send(self) -> bool:
        if self.connection.holds.hardware or self.hold.blocks:
            return False
        if self._returned:
            return True
        return bool(self._unsent) and (self._unsent[0].sent > 0 or self._may_start(self._unsent[0].msn))

    def _may_start(self, msn: int) -> bool:
        work, connection = self._incomplete[msn], self.connection
        ahead = msn - next(iter(self._incomplete))
        if work.failure or ahead >= connection.limits["msn_window"]:
            return False
        if ahead and work.has_flag("fence"):
            return False
        return not work.awaits_response or len(connection.sender.unanswered) < connection.config.max_rd_atomic

    def take(self) -> Segment:
        fresh = not self._returned
        segment = super().take()
        self.hold.sending(segment)
        if fresh and segment.posn == 0:
            self._start(self._incomplete[segment.message.msn])
        return segment

    def _start(self, work: Work) -> None:
        connection = self.connection
        if work.awaits_response:
            connection.sender.unanswered[work] = None
        if connection.config.wqe_timeout_ns:
            connection.clock.after(connection.config.wqe_timeout_ns, partial(self._time_out, work))

    def _time_out(self, work: Work) -> None:
        """5.4."""
        if not work.finished and not self.closed:
            self.fail(work.message, "general_err")

    def delivered(self, segment: Segment) -> None:
        self.hold.accepted(segment.message)
        super().delivered(segment)

    def _request_delivered(self, message: Message) -> None:
        work = self._incomplete.get(message.msn)
        if work is not None and not work.awaits_response:
            self.finish(work)

    def is_unsent(self, cdmsn_field: int) -> bool:
        """Whether a CDMSN is at or beyond the next transmit MSN (4.2.3)."""
        return unwrap(cdmsn_field, self._cdmsn) >= self.next_msn

    def delivered_through(self, cdmsn_field: int) -> None:
        """Complete sends and writes from the CDMSN, whatever acks are still on their way (4.2.5)."""
        for msn in range(self._cdmsn + 1, unwrap(cdmsn_field, self._cdmsn) + 1):
            work = self._incomplete.get(msn)
            if work is not None:
                if work.message.sent < work.message.packets:
                    return
                self._request_delivered(work.message)
            self._cdmsn = max(self._cdmsn, msn)

    def finish(self, work: Work) -> None:
        """All of its data has been acknowledged, or its response has arrived."""
        work.finished = True
        self._free_slot(work)
        if self.tag.config.unordered_send and not work.has_flag("completion_fence"):
            self._report(work)
        self._complete()
        self.refresh()

    def _complete(self) -> None:
        """Complete from the oldest on, as far as the work is finished (3.3.1)."""
        while self._incomplete:
            work = next(iter(self._incomplete.values()))
            if work.failure:
                self.tag.fail()
            if not work.finished:
                return
            self._report(work)
            self._cdmsn = max(self._cdmsn, work.message.msn)

    def _report(self, work: Work) -> None:
        del self._incomplete[work.message.msn]
        free_if_empty(self._incomplete)
        if work.request is not None:
            self.tag.complete_send(work.request)

    def _free_slot(self, work: Work) -> None:
        """All tags share max_rd_atomic (Table 10.1)."""
        unanswered = self.connection.sender.unanswered
        if work in unanswered:
            del unanswered[work]
            for channel in self.connection.channels.values():
                channel.requests.refresh()

    def blame(self, message: Message | None, status: str) -> None:
        """Have the next flush complete `message`, or else the oldest, with `status`."""
        work = next(iter(self._incomplete.values()), None) if message is None else self._incomplete.get(message.msn)
        if work is not None:
            work.failure = status

    def fail(self, message: Message, status: str) -> None:
        """Complete the work request in error, and confine the error to its tag (5.3.2)."""
        self.blame(message, status)
        self.tag.fail()

    def flush(self) -> None:
        """5.3.3. Verbs has one status for both kinds of flush."""
        failure_reported = False
        while self._incomplete:
            _, work = self._incomplete.popitem(last=False)
            status = work.failure if work.failure and not failure_reported else "wr_flush_err"
            failure_reported = failure_reported or bool(work.failure)
            if work.request is not None:
                self.tag.complete_send(work.request, status)

    def close(self) -> None:
        super().close()
        self.hold.stop()
        for work in self._incomplete.values():
            self._free_slot(work)
