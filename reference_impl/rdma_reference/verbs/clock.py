"""Virtual time, in whole nanoseconds, and timers."""

from collections.abc import Callable
from heapq import heappop, heappush

NEVER = 1 << 80


class Clock:
    """The present instant, and the timers that wait for a later one."""

    def __init__(self) -> None:
        self.now = 0
        self.earliest = NEVER
        """No timer expires before this. None may expire then, if the first was stopped or pushed back."""
        self._heap: list[tuple[int, int, Timer]] = []
        self._entries = 0

    def timer(self, action: Callable[[], None]) -> "Timer":
        """A stopped timer that calls `action` when it expires."""
        return Timer(self, action)

    def after(self, delay: int, action: Callable[[], None]) -> None:
        """Call `action` once, `delay` from now."""
        Timer(self, action).start(delay)

    def enqueue(self, timer: "Timer") -> None:
        self._entries += 1
        timer.queued_for = timer.deadline
        heappush(self._heap, (timer.deadline, self._entries, timer))
        self.earliest = self._heap[0][0]

    def _next_deadline(self) -> int:
        heap = self._heap
        while heap:
            time, _, timer = heap[0]
            if time == timer.deadline:
                return time
            heappop(heap)
            if time == timer.queued_for:
                timer.queued_for = NEVER
                if timer.deadline != NEVER:
                    self.enqueue(timer)
        return NEVER

    def fire_due(self) -> None:
        """Run every timer whose deadline has come, oldest first."""
        while (deadline := self._next_deadline()) <= self.now:
            timer = heappop(self._heap)[2]
            timer.deadline = timer.queued_for = NEVER
            timer.action()
        self.earliest = deadline


class Timer:
    """A restartable timer. Stopping it or pushing it back leaves the heap alone, so both are cheap."""

    __slots__ = ("_clock", "action", "deadline", "queued_for")

    def __init__(self, clock: Clock, action: Callable[[], None]) -> None:
        self._clock = clock
        self.action = action
        self.deadline = NEVER
        self.queued_for = NEVER

    @property
    def running(self) -> bool:
        return self.deadline != NEVER

    def start(self, delay: int) -> None:
        """Expire `delay` from now, in place of any earlier deadline."""
        self.start_at(self._clock.now + delay)

    def start_at(self, deadline: int) -> None:
        self.deadline = deadline
        if deadline < self.queued_for:
            self._clock.enqueue(self)

    def stop(self) -> None:
        self.deadline = NEVER
