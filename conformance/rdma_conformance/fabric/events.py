"""The fabric's clock."""

import itertools
from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from typing import Any

Action = Callable[[Any, int], None]
"""Is given its argument and the time."""


class Events:
    def __init__(self) -> None:
        self.now = 0
        self._heap: list[tuple[int, int, Action, Any]] = []
        self.order = itertools.count()
        self.push = partial(heappush, self._heap)
        """Takes (time, next(order), action, argument): `at` without a call in Python, for the busiest caller."""
        self._stopped = False

    def at(self, time: int, action: Action, argument: Any = None) -> None:
        self.push((time, next(self.order), action, argument))

    def stop(self) -> None:
        self._stopped = True

    def run(self, deadline: int) -> None:
        """Until `stop`, the deadline, or there is nothing left to happen."""
        heap = self._heap
        while heap and not self._stopped and heap[0][0] <= deadline:
            now, _, action, argument = heappop(heap)
            self.now = now
            action(argument, now)
        self._stopped = False

    def waiting_for(self, action: Action) -> int:
        return sum(event[2] == action for event in self._heap)
