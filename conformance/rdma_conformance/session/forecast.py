"""Foreseeing that a vector will pass a limit, without the minute that it takes to get there.

A vector is too large because of a number in it, such as `packets: 10000000`. Run with 4, 16, 64 ... in that place, its
cost grows in a straight line, which tells what the real number would cost.
"""

import contextlib
import signal
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rdma_conformance.runner.budget import Limits
from rdma_conformance.runner.execute import Run
from rdma_conformance.vectors import Vector

_SMALLEST, _GROWTH = 4, 4
_MOST_NUMBERS = 10
_PROBE_SECONDS = 0.1
_ENOUGH_REQUESTS = 250
"""By then the fixed cost of a vector no longer hides its growth."""
_MARGIN = 1.1

Play = Callable[[Vector], Run]


class _TimeIsUp(KeyboardInterrupt):
    """Of this kind, so that neither a step nor the reference takes it for trouble of its own."""


class _Cost(NamedTuple):
    size: int
    requests: int
    outputs: int


def run_within(seconds: float, play: Play, vector: Vector) -> Run | None:
    """None if it takes more processor time than that."""

    def give_up(*_: object) -> None:
        raise _TimeIsUp

    signal.signal(signal.SIGVTALRM, give_up)
    with contextlib.suppress(_TimeIsUp):
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
            return play(vector)
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return None


def foreseen_excess(vector: Vector, play: Play, limits: Limits) -> str | None:
    """The limit that a slow vector is bound to pass, in words. None if it may stay within them all.

    A long wait beside a large transfer also seems to cost in step with its length, but only until the transfer is
    over. So every number that makes the vector slow has to lead past a limit.
    """
    numbers = sorted(set(_numbers_in(vector["steps"])))
    if len(numbers) > _MOST_NUMBERS:
        return None
    excess = None
    for number in numbers:
        if costs := list(_costs_when_smaller(vector, number, play)):
            excess = _excess_at(number, costs, limits)
            if not excess:
                return None
    return excess


def _costs_when_smaller(vector: Vector, number: int, play: Play) -> Iterator[_Cost]:
    """Nothing if the vector is as slow with a small number in this place, or then no longer runs to its end."""
    size = _SMALLEST
    while size < number:
        run = run_within(_PROBE_SECONDS, play, vector | {"steps": _replaced(vector["steps"], number, size)})
        if not (run and run.bench and _ran_to_its_end(run)):
            return
        requests = len(run.bench.transcript.requests)
        yield _Cost(size, requests, run.bench.watch.packets_sent + len(run.bench.completions) + len(run.bench.events))
        if requests >= _ENOUGH_REQUESTS and size > _SMALLEST * _GROWTH:
            return
        size *= _GROWTH


def _ran_to_its_end(run: Run) -> bool:
    stopped = run.test["outcome"] == "unsupported" or run.test.get("cause", "").startswith("step ")
    return not (run.trouble or run.test["findings"] or stopped)


def _excess_at(number: int, costs: list[_Cost], limits: Limits) -> str | None:
    if len(costs) < 3:
        return None
    first, second, last = costs[-3:]
    for kind, words in (("requests", "requests to the device"), ("outputs", "frames, completions and events")):
        early, late = (
            (getattr(b, kind) - getattr(a, kind)) / (b.size - a.size) for a, b in ((first, second), (second, last))
        )
        is_straight, limit = 0 < early / 2 <= late, getattr(limits, kind)
        if is_straight and number > limit * _MARGIN / min(early, late):
            return f"with {number:,} in its arguments, the vector would pass the limit of {limit:,} {words}"
    return None


def _numbers_in(value: Any) -> Iterator[int]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif type(value) is int and value > _SMALLEST * _GROWTH:
        yield value


def _replaced(value: Any, number: int, size: int) -> Any:
    if isinstance(value, dict):
        return {key: _replaced(item, number, size) for key, item in value.items()}
    if isinstance(value, list):
        return [_replaced(item, number, size) for item in value]
    return size if type(value) is int and value == number else value
