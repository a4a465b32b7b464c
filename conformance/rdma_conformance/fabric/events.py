"""The fabric's clock."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

Action = Callable[[Any, int], None]
"""Is given its argument and the time."""


class Events:
    def __init__(self) -> None:
        self.now = 0
        self._heap: list[tuple[int, int, Action, Any]] = []
        self._order = 0
        self._stopped = False

    def at(self, time: int, action: Action, argument: Any = None) -> None:
        order = self._order = self._order + 1
        heappush(self._heap, (time, order, action, argument))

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
