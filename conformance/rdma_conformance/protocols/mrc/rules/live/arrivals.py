"""Bounds on what a responder has received.

A reply shows the responder's state at some moment that is hidden. So two sets are kept: `possible`, all that it can
have accepted, and `certain`, all that it has had time to accept and no licence to drop. A true report lies between.
"""

from collections import deque

from rdma_conformance.protocols.common.received import Received

_REMEMBERED = 512


class Arrivals:
    def __init__(self, preset_bytes: int = 0) -> None:
        self.possible = Received()
        self.certain = Received()
        self.possible_bytes = self.certain_bytes = preset_bytes
        self.horizon = -1
        """`certain` holds what had arrived by this time."""
        self._sizes: dict[int, int] = {}
        """Of the packets that are possible and not yet certain."""
        self._on_the_way: deque[tuple[int, int]] = deque()
        self._doubtful: set[int] = set()
        self._repeated: set[int] = set()
        self._early: deque[int] = deque(maxlen=_REMEMBERED)

    def add(self, number: int, size: int, time: int, sure: bool) -> bool:
        """Record an arrival, which the responder is bound to accept if `sure`. Says whether the packet is new."""
        expected = self.possible.cumulative + 1
        new = number == expected or number not in self.possible
        if new:
            if number > expected:
                self._early.append(number)
            self.possible.add(number)
            self.possible_bytes += size
            self._sizes[number] = size
            if not sure:
                self._doubtful.add(number)
        elif number in self._sizes:
            self._repeated.add(number)
        if sure and (new or number in self._doubtful):
            self._doubtful.discard(number)
            self._on_the_way.append((time, number))
        return new

    def dropped(self, number: int) -> None:
        """The responder has said that it dropped one copy of this packet."""
        if number not in self._sizes:
            return
        self._on_the_way = deque(entry for entry in self._on_the_way if entry[1] != number)
        if number in self._repeated:
            self._doubtful.add(number)
        else:
            self._doubtful.discard(number)
            self.possible.remove(number)
            self.possible_bytes -= self._sizes.pop(number)

    def confirmed(self, cumulative: int, time: int) -> None:
        """The responder has said that it has all up to `cumulative`."""
        if self._doubtful:
            settled = [number for number in self._doubtful if number <= cumulative]
            self._doubtful.difference_update(settled)
            self._on_the_way.extend((time, number) for number in settled)

    def advance(self, horizon: int) -> bool:
        """Make certain what arrived by `horizon`. False if `certain` has already gone past it."""
        waiting = self._on_the_way
        while waiting and waiting[0][0] <= horizon:
            self.horizon, number = waiting.popleft()
            self.certain.add(number)
            self.certain_bytes += self._sizes.pop(number, 0)
            self._repeated.discard(number)
        return self.horizon <= max(horizon, -1)

    def came_early(self, number: int) -> bool:
        """Whether a recent packet arrived ahead of a gap."""
        return number in self._early

    def size_if_on_the_way(self, number: int) -> int | None:
        """The nominal size of a packet that has to be accepted, and is not yet counted as certain."""
        return None if number in self._doubtful else self._sizes.get(number)
