"""Sequence numbers, which wrap, and the cutting of a message into packets."""

from collections.abc import Callable, Iterable
from itertools import groupby
from typing import NamedTuple


class SequenceSpace(NamedTuple):
    mask: int
    half: int
    distance: Callable[[int, int], int]
    """How far the first number is after the second, which may be any integer. Negative when it is before."""
    unwrap: Callable[[int, int], int]
    """The count that a packet shows as the first number, and that is nearest to the second."""


def sequence_space(bits: int) -> SequenceSpace:
    mask, half = (1 << bits) - 1, 1 << bits - 1
    return SequenceSpace(
        mask,
        half,
        distance=lambda later, earlier: ((later - earlier + half) & mask) - half,
        unwrap=lambda number, near: near + ((number - near + half) & mask) - half,
    )


def packets_in(length: int, mtu: int) -> int:
    """A message of no bytes still takes one packet."""
    return -(-length // mtu) or 1


def span(least: int, most: int) -> int | str:
    """The values that a count may have, as a finding shows them."""
    return least if least == most else f"{least} to {most}"


def one_of(values: Iterable[object]) -> object:
    """The values that a field may have, as a finding shows them. A single one stays a number."""
    distinct = list(dict.fromkeys(values))
    return distinct[0] if len(distinct) == 1 else " or ".join(map(str, distinct)) or "none"


def any_of(numbers: Iterable[int]) -> object:
    """As `one_of`, with each run of numbers as a range, such as `0 to 3 or 8`."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(sorted(numbers)), lambda at: at[1] - at[0])]
    return one_of(span(run[0], run[-1]) for run in runs)
