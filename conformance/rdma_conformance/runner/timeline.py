"""Virtual time: frames on the links, actions that are due, and letting the device run."""

import heapq
import itertools
from collections.abc import Callable
from functools import partial
from time import monotonic

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.judging.rules import Rules
from rdma_conformance.runner.addresses import PortAddress
from rdma_conformance.runner.budget import MAX_NS, Limits
from rdma_conformance.runner.driver import Driver
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.spec.profile import Profile

_FCS_PREAMBLE_AND_GAP = 24
_SHORTEST_FRAME = 60


class Timeline(Driver):
    """Times are nanoseconds since the reset. Time passes only in `run_until`, `run_for` and `settle`."""

    def __init__(
        self, device: DeviceHandle, ports: list[PortAddress], profile: Profile, rules: Rules, limits: Limits
    ) -> None:
        super().__init__(device, ports, profile, rules, limits)
        self.reaction_ns: int = profile["reaction_ns"] + device.timing_error_ns
        self.timers_too_fine = 0
        """How often `latest` was asked about a timer that is shorter than the timing error."""
        self.resend_arrives = 0
        """Set by a peer that resends by itself what the device had no room for, so that `settle` waits for it."""
        self._started = monotonic()
        self._agenda: list[tuple[int, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._link_free = [0] * profile["ports"]

    def transmission_ns(self, frame_bytes: int) -> int:
        """How long a frame holds a link."""
        bits = (max(frame_bytes, _SHORTEST_FRAME) + _FCS_PREAMBLE_AND_GAP) * 8
        return int(-(-bits // self.profile["link_gbps"]))

    def latest(self, timer_ns: int) -> int:
        """The longest that a timer of this nominal length may take to show."""
        self.timers_too_fine += timer_ns < self.timing_error_ns
        return int(timer_ns + timer_ns * self.profile["timer_slack_percent"] // 100 + self.reaction_ns)

    def send(self, frame: bytes, port: int = 0, delay: int = 0) -> int:
        """Put a frame on a link, behind those already on it. Returns the time at which it will have arrived.

        With a delay it joins the link that much later, so others can overtake it, and the time is a lower bound.
        """
        start = self.now
        if answered := self._answering:
            start = max(start, answered.time + self.transmission_ns(len(answered.raw)))
        if delay:
            self.at(start + delay, partial(self.send, frame, port))
            return start + delay + self.transmission_ns(len(frame))
        arrival = self._link_free[port] = max(start, self._link_free[port]) + self.transmission_ns(len(frame))
        self.at(arrival, partial(self.queue, "deliver", frames=[{"port": port, "frame": frame}]))
        return arrival

    @property
    def sent_by(self) -> int:
        """When all that is on the links will have arrived."""
        return max(self.now, *self._link_free)

    def at(self, time: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def run_until(self, deadline: int, stop: Callable[[], object] | None = None) -> bool:
        """Let time pass until `stop()` is true, which is returned, or the deadline's instant is over."""
        agenda, advanced = self._agenda, False
        while True:
            if stop is not None and stop():
                return True
            while agenda and agenda[0][0] <= self.now:
                heapq.heappop(agenda)[2]()
            if advanced and self.now >= deadline and not self._queued:
                return stop is not None and bool(stop())
            until = min(deadline, agenda[0][0] if agenda else deadline, MAX_NS)
            if self._device.vector_seconds:
                until = min(until, self.now + self._real_time_left(self._device.vector_seconds))
            self.call_many({"op": "advance", "until": max(until, self.now)})
            advanced = True

    def run_for(self, duration: int, stop: Callable[[], object] | None = None) -> bool:
        return self.run_until(self.now + duration, stop)

    def settle(self, extra: int = 0, stop: Callable[[], object] | None = None) -> bool:
        """Run until all that is on the links has arrived and the device has had its reaction time, and `extra`."""
        while True:
            resend = self.resend_arrives
            stopped = self.run_until(max(self.sent_by, resend) + self.reaction_ns + extra, stop)
            if stopped or resend == self.resend_arrives:
                return stopped

    def _real_time_left(self, seconds: float) -> int:
        left = round((self._started + seconds - monotonic()) * 1e9)
        if left <= 0 or self._budget.is_half_spent:
            raise NotJudged(f"the host cannot keep up with the device, or finish in {seconds:g} s (vector_seconds)")
        return left
