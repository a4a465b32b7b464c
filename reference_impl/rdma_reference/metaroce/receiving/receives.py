"""Matching messages to receives, on a private queue (3.4) or a shared one (3.4.1)."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rdma_reference.metaroce.receiving.verdicts import BufferNotReady
from rdma_reference.metaroce.sequence import unwrap
from rdma_reference.verbs.queues import ReceiveRequest

if TYPE_CHECKING:
    from rdma_reference.metaroce.queue_pair import Tag


class FencedReceive(ReceiveRequest):
    """A receive that completes only after all earlier messages, even in unordered mode (3.3.3)."""


class Receives:
    """The receives of one tag. A *place* is a CSN counted from the initial one, which is set after the first posts."""

    def __init__(self, tag: Tag) -> None:
        self._tag = tag
        self._queue = tag.receive_queue
        self._posted = 0
        self._incomplete: dict[int, ReceiveRequest] = {}
        self._expected = 0
        """The lowest place that no message has matched."""
        self._matched_ahead: dict[int, None] = {}
        """Used as a set, which would take three times the memory while it is empty."""
        self._failure: tuple[int, str] | None = None
        self.awaited: int | None = None
        """The lowest place that has been refused since the last RNR-Cancel."""

    def post(self, request: ReceiveRequest) -> None:
        self._incomplete[self._posted] = request
        self._posted += 1

    def match(self, csn_field: int) -> tuple[int, ReceiveRequest]:
        """The place and the receive of a new message."""
        place = unwrap(csn_field - self._tag.config.initial_rx_csn, self._expected)
        if place < self._expected or place in self._matched_ahead:
            raise BufferNotReady
        if not self.has_receive_for(place):
            self.awaited = place if self.awaited is None else min(self.awaited, place)
            raise BufferNotReady
        if self._queue.shared:
            self._incomplete[place] = self._queue.requests.popleft()
        self._matched_ahead[place] = None
        while self._expected in self._matched_ahead:
            del self._matched_ahead[self._expected]
            self._expected += 1
        return place, self._incomplete[place]

    def has_receive_for(self, place: int) -> bool:
        """A shared queue admits a message only if it leaves a receive for each earlier one, which avoids deadlock."""
        if not self._queue.shared:
            return place < self._posted
        skipped = place - self._expected - sum(matched < place for matched in self._matched_ahead)
        return max(skipped, 0) < len(self._queue.requests)

    @property
    def posted_csn(self) -> int:
        """For an RNR-Cancel (4.10.1)."""
        return self._tag.config.initial_rx_csn + (self._expected if self._queue.shared else self._posted - 1)

    def complete(self, place: int, **members: Any) -> None:
        self._tag.complete_receive(self._incomplete.pop(place), **members)

    def blame(self, place: int, status: str) -> None:
        """Have the next flush complete this receive with `status`."""
        self._failure = place, status

    def flush(self) -> None:
        """Buffers drawn from a shared queue are flushed too, and the rest of that queue is left alone (5.3.4)."""
        for place in sorted(self._incomplete):
            failed = self._failure is not None and self._failure[0] == place
            self.complete(place, status=self._failure[1] if self._failure and failed else "wr_flush_err")
