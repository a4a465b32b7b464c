"""Waiting for what a device's firmware may be slow to report."""

from collections.abc import Callable
from typing import TypeVar

from rdma_conformance.runner.bench import FIRMWARE_NS, Bench

_T = TypeVar("_T")

_FIRST_PAUSE_NS = 10_000


def poll(bench: Bench, read: Callable[[], _T], is_final: Callable[[_T], bool]) -> _T:
    """Read after the reaction time, and after ever longer pauses, until the value is final or firmware's time is up."""
    bench.settle()
    deadline, pause = bench.now + FIRMWARE_NS, _FIRST_PAUSE_NS
    while not is_final(value := read()) and bench.now < deadline:
        bench.run_until(min(bench.now + pause, deadline))
        pause *= 2
    return value


def await_events(bench: Bench, have_come: Callable[[], object]) -> None:
    """Wait for events or error completions, and then as long again, since one too many would be as slow as they."""
    start = bench.now
    if bench.settle(FIRMWARE_NS, have_come):
        bench.settle(bench.now - start)
