"""Turning the signals that ask a command to stop into KeyboardInterrupt, so that it keeps its results."""

import contextlib
import os
import signal
import time
from collections.abc import Iterator

_REPEAT_SECONDS = 1.0
"""A closing terminal and `timeout` each send their signal twice. The second must not cut the saving short."""


@contextlib.contextmanager
def signals_as_interrupts() -> Iterator[None]:
    """SIGINT is taken even in a shell's background job, which ignores it. SIGHUP is not taken under `nohup`."""
    terminals = [descriptor for descriptor in (1, 2) if os.isatty(descriptor)]
    last = -_REPEAT_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal last
        for descriptor in terminals:
            if not os.isatty(descriptor):  # It has hung up, and every write to it would fail.
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
        if time.monotonic() - last >= _REPEAT_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    numbers = [signal.SIGINT, signal.SIGTERM]
    numbers += [signal.SIGHUP] if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN else []
    before = {number: signal.signal(number, interrupt) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
