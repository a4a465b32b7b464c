"""Waiting for work that firmware or a driver may do, for which the specification sets no deadline.

Events, flushes, error completions, error NAKs, RNR-Cancels, echo and loading a QP into the cache are such work.
Every wait here ends when the thing arrives, so a quick device is not slowed down.
"""

from collections.abc import Callable, Iterator
from itertools import count

from rdma_conformance.runner.bench import FIRMWARE_NS, Bench

PROMPT_TRIES = 4
_SHORTEST_POLL_NS = 10_000
_MOST_PACKETS = 10_000
"""A device that sends this many during one wait is going on as if nothing had happened."""


def await_firmware(bench: Bench, arrived: Callable[[], object], extra_ns: int = 0) -> bool:
    """Wait until `arrived()`, which is about packets, completions or events. Returns whether it came true."""
    most = len(bench.received) + _MOST_PACKETS
    bench.settle(FIRMWARE_NS + extra_ns, lambda: arrived() or len(bench.received) > most)
    return bool(arrived())


def poll_firmware(bench: Bench, holds: Callable[[], object]) -> bool:
    """The same for something that has to be asked for, such as a state or a counter."""
    for pause in growing_pauses(bench):
        if holds():
            return True
        bench.run_for(max(pause, _SHORTEST_POLL_NS))
    return bool(holds())


def growing_pauses(bench: Bench) -> Iterator[int]:
    """The pause before each further try: none for the first few, then half of the time that has passed so far."""
    began = bench.now
    for tries in count():
        waited = bench.now - began
        if tries < PROMPT_TRIES:
            yield 0
        elif waited < FIRMWARE_NS:
            yield waited // 2 + 1
        else:
            return


def await_events(bench: Bench, have_come: Callable[[], object]) -> None:
    """Wait for events, and then as long again, since one too many would be as slow as they."""
    start = bench.now
    if await_firmware(bench, have_come):
        bench.settle(bench.now - start)
