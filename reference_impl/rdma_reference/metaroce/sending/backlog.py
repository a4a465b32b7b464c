"""Data that waits for a flow and an FSN."""

from __future__ import annotations

from heapq import heappop, heappush
from typing import TYPE_CHECKING

from rdma_reference.metaroce.sending.messages import Message, Segment
from rdma_reference.verbs.queues import Fifo, free_if_empty

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection
    from rdma_reference.metaroce.queue_pair import Tag


class Source:
    """Messages of one tag, cut into packets in order. By itself it carries responses, which no RNR holds (4.2.2)."""

    initiates = False

    def __init__(self, connection: Connection, tag: Tag) -> None:
        self.connection = connection
        self.tag = tag
        self.closed = False
        self._unsent: Fifo[Message] = Fifo()
        self._returned: list[Segment] = []

    def add(self, message: Message) -> None:
        self.connection.fast_start.message_posted()
        self._unsent.append(message)
        self.connection.backlog.packets += message.packets
        self.refresh()

    def take_back(self, segment: Segment) -> None:
        """Send again, under a new flow and FSN, what the peer did not take (2.5). The oldest goes first."""
        heappush(self._returned, segment)
        self.refresh()

    def can_send(self) -> bool:
        return bool(self._returned or self._unsent)

    def take(self) -> Segment:
        if self._returned:
            return heappop(self._returned)
        message = self._unsent[0]
        segment = Segment(message, message.sent)
        message.sent += 1
        if message.sent == message.packets:
            self._unsent.popleft()
        self.connection.backlog.packets -= 1
        return segment

    def refresh(self) -> None:
        """To be called when `can_send` may have become true."""
        if self.can_send():
            self.connection.backlog.ready[self] = None
            self.connection.sender.wake()

    def delivered(self, segment: Segment) -> None:
        message = segment.message
        message.delivered += 1
        if message.delivered == message.packets:
            message.on_delivered(message)

    def fail(self, message: Message, status: str) -> None:
        """A response has no work request to complete, so its failure is an event (5.3)."""
        self.tag.report("qp_fatal")
        self.tag.fail()

    def close(self) -> None:
        """Give up all data, sent or not."""
        if not self.closed:
            self.closed = True
            self.connection.backlog.packets -= sum(message.packets - message.sent for message in self._unsent)
            self._unsent.clear()
            self._returned.clear()
            self.connection.sender.abandon(self)


class Backlog:
    """The sources of one QP, which take turns so that no tag blocks another (4.10)."""

    def __init__(self) -> None:
        self.ready: dict[Source, None] = {}
        self.packets = 0
        """Packets that have never been sent."""

    def next_source(self) -> Source | None:
        """None means that no data is pending."""
        while self.ready:
            source = next(iter(self.ready))
            if source.can_send():
                return source
            del self.ready[source]
            free_if_empty(self.ready)
        return None

    def take(self, source: Source) -> Segment:
        """Its next packet. It goes to the back of the line."""
        del self.ready[source]
        self.ready[source] = None
        return source.take()
