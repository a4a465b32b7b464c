"""A set of packets that have arrived."""


class Received:
    """Packets go by number: their PSN's distance from the connection's first, which never wraps."""

    __slots__ = ("above", "cumulative")

    def __init__(self) -> None:
        self.cumulative = -1
        self.above = 0
        """Bit i stands for packet `cumulative + 1 + i`, so bit 0 is always clear."""

    def __contains__(self, number: int) -> bool:
        return number <= self.cumulative or bool(self.above >> number - self.cumulative - 1 & 1)

    def add(self, number: int) -> None:
        ahead = number - self.cumulative - 1
        if ahead == 0 and not self.above:
            self.cumulative = number
        elif ahead >= 0:
            self.merge(self.cumulative, 1 << ahead)

    def merge(self, cumulative: int, above: int = 0) -> None:
        """Add all up to `cumulative`, and those that `above` names after it."""
        ahead = cumulative - self.cumulative
        if ahead >= 0:
            above |= self.above >> ahead
        else:
            cumulative, above = self.cumulative, self.above | above >> -ahead
        run = (~above & above + 1).bit_length() - 1
        self.cumulative, self.above = cumulative + run, above >> run

    def remove(self, number: int) -> None:
        origin = min(number - 1, self.cumulative)
        self.cumulative, self.above = origin, self.after(origin) & ~(1 << number - origin - 1)

    def after(self, number: int) -> int:
        """The set as bits, of which bit 0 stands for packet `number + 1`."""
        behind = self.cumulative - number
        return (self.above + 1 << behind) - 1 if behind >= 0 else self.above >> -behind

    @property
    def highest(self) -> int:
        return self.cumulative + self.above.bit_length()
