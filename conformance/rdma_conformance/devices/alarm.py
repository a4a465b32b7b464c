"""The time limit on a call into a Python model.

SIGALRM breaks most hangs, with a traceback of where the model was. A model can swallow that, or hang in C, so the
deadline is also kept in memory that a supervising process can read.
"""

import contextlib
import mmap
import signal
from collections.abc import Iterator
from time import monotonic

from rdma_conformance.errors import NoReply

DEADLINE, SECONDS = 0, 1
"""The places in a clock: the `monotonic()` time at which the present call is late, or 0, and how long it was given."""


class Hung(BaseException):
    """Not an Exception, so that the model's own handlers let it through."""


def shared_clock() -> "memoryview[float]":
    """One that stays shared with a child after a fork."""
    return memoryview(mmap.mmap(-1, 16)).cast("d")


def no_reply(seconds: float) -> NoReply:
    return NoReply(f"the device gave no reply within {seconds:g} s (--timeout)")


class _Alarm:
    def __init__(self) -> None:
        self.use(memoryview(bytearray(16)).cast("d"))

    def use(self, clock: "memoryview[float]") -> None:
        self._clock, self._rings_at, self._has_rung = clock, 0.0, False

    def start(self, seconds: float) -> None:
        """On the main thread only."""
        clock = self._clock
        clock[SECONDS] = seconds
        clock[DEADLINE] = deadline = monotonic() + seconds
        # The timer is set once for many calls: a system call would cost as much as the call itself.
        if not 0 < self._rings_at <= deadline:
            self._set_timer(seconds)

    def stop(self) -> None:
        """Raises NoReply if the call was late, whatever the model made of the interruption."""
        self._clock[DEADLINE] = 0
        if self._has_rung:
            self._has_rung = False
            raise no_reply(self._clock[SECONDS]) from None

    def cancel(self) -> None:
        if self._rings_at:
            self._rings_at = 0.0
            signal.setitimer(signal.ITIMER_REAL, 0)

    @contextlib.contextmanager
    def without_signal(self, seconds: float) -> Iterator[None]:
        """A limit that only a supervising process enforces. An import must not be interrupted halfway."""
        self.cancel()
        self._clock[SECONDS], self._clock[DEADLINE] = seconds, monotonic() + seconds
        try:
            yield
        finally:
            self._clock[DEADLINE] = 0

    def _set_timer(self, seconds: float) -> None:
        self._rings_at = self._clock[DEADLINE]
        signal.signal(signal.SIGALRM, self._ring)
        signal.setitimer(signal.ITIMER_REAL, min(seconds, 1e8))

    def _ring(self, *_: object) -> None:
        self._rings_at = 0.0
        if deadline := self._clock[DEADLINE]:
            if (left := deadline - monotonic()) <= 0:
                self._has_rung = True
                raise Hung
            self._set_timer(left)


ALARM = _Alarm()
"""A process has one real-time timer, so all its models share one alarm."""
