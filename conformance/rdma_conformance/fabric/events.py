"""The fabric's clock."""

import itertools
from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from rdma_conformance.fabric.faults import FOREVER

Action = Callable[[Any, int], None]
"""Is given its argument and the time."""


class Events:
    def __init__(self) -> None:
        self.now = 0
        self.heap: list[tuple[int, int, Action, Any]] = []
        """Of (time, next(order), action, argument). The network, the busiest caller, pushes its own."""
        self.order = itertools.count()
        self._deadline = FOREVER

    def at(self, time: int, action: Action, argument: Any = None) -> None:
        heappush(self.heap, (time, next(self.order), action, argument))

    def stop(self) -> None:
        self._deadline = -1

    def run(self, deadline: int) -> None:
        """Until `stop`, the deadline, or there is nothing left to happen."""
        heap, self._deadline = self.heap, min(deadline, self._deadline)
        while heap:
            now, order, action, argument = heappop(heap)
            if now > self._deadline:
                heappush(heap, (now, order, action, argument))
                break
            self.now = now
            action(argument, now)
        self._deadline = FOREVER

    def waiting_for(self, action: Action) -> int:
        return sum(event[2] == action for event in self.heap)
