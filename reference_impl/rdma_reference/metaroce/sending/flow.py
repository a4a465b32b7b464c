"""A transmit flow context (7.3.1): its packet tracker (4.4.1) and its retransmission cursor (4.6)."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum

from rdma_reference.metaroce.congestion.programmable import Traffic
from rdma_reference.metaroce.multiport import Route
from rdma_reference.metaroce.sending.messages import Segment
from rdma_reference.metaroce.sending.rtt import RttEstimate
from rdma_reference.verbs.clock import Clock
from rdma_reference.verbs.queues import free_if_empty


class Cause(Enum):
    """Why a packet is retransmitted."""

    SACK = 1
    TIMEOUT = 2
    HRNR = 3


class TxFlow:
    __slots__ = (
        "_expire", "cur", "due", "entropy", "entropy_changes", "fwnd", "home", "id", "inbound_ttl", "limited_below",
        "moved_at", "nxt", "outstanding", "recover", "route", "rtt", "timeouts", "timeouts_on_entropy", "timer",
        "traffic", "una",
    )  # fmt: skip

    def __init__(
        self, flow_id: int, home: Route, entropy: int, rtt: RttEstimate, clock: Clock, expire: Callable[[TxFlow], None]
    ) -> None:
        self.id = flow_id
        self.home = self.route = home
        self.moved_at = 0
        self.entropy = entropy

        self.una = self.cur = self.nxt = 0
        self.outstanding: dict[int, Segment] = {}
        """What each FSN that is neither acknowledged nor refused is bound to, in ascending order."""
        self.due: dict[int, Cause] = {}
        """FSNs whose retransmission waits for the port."""
        self.recover = 0
        """snd.nxt at the last timeout."""

        self.rtt = rtt
        self._expire = expire
        self.timer = clock.timer(self._time_out)
        self.timeouts = self.timeouts_on_entropy = self.entropy_changes = 0
        """Each counts since the flow last made progress."""

        self.fwnd = 0
        self.limited_below = 0
        """The FSNs below this were in flight while the window held data back."""
        self.traffic = Traffic()
        self.inbound_ttl = 0

    def _time_out(self) -> None:
        self._expire(self)

    @property
    def awnd(self) -> int:
        """6.1.1: the packets that snd.inflate counts are no longer in `outstanding`."""
        return self.fwnd - len(self.outstanding)

    def bind(self, segment: Segment) -> int:
        fsn = self.nxt
        self.outstanding[fsn] = segment
        self.nxt += 1
        return fsn

    def settle(self, fsns: list[int]) -> list[Segment]:
        """Free these FSNs, move snd.una past every free one, and return what they were bound to."""
        segments = [self.outstanding.pop(fsn) for fsn in fsns]
        free_if_empty(self.outstanding)
        if self.due:
            for fsn in fsns:
                self.due.pop(fsn, None)
        self.una = next(iter(self.outstanding), self.nxt)
        self.cur = max(self.cur, self.una)
        if not self.outstanding:
            self.timer.stop()
        return segments

    def through(self, cumulative_fsn: int) -> list[int]:
        return [fsn for fsn in range(self.una, cumulative_fsn + 1) if fsn in self.outstanding]

    def named(self, vector: int, cumulative_fsn: int) -> list[int]:
        """The outstanding FSNs whose bit is set (8.5.9)."""
        first = cumulative_fsn + 1
        return [fsn for fsn in self.outstanding if fsn >= first and vector >> (fsn - first) & 1]

    def advance_cursor(self, below: float, cause: Cause, most: int | None = None) -> int:
        """Have up to `most` missing packets from snd.cur on retransmitted, each once, and return how many."""
        count = 0
        while self.cur < below and count != most:
            if self.cur in self.outstanding:
                self.due[self.cur] = cause
                count += 1
            self.cur += 1
        return count
