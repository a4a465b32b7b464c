"""The checks that steps are made of. Each ends its step with one of `runner.outcomes` unless it holds."""

import math
from collections.abc import Iterator, Mapping, Sequence, Sized
from contextlib import contextmanager
from typing import NamedTuple, TypedDict, TypeVar

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Refused, Unobserved, Unsupported
from rdma_conformance.wire.packet import Packet

_T = TypeVar("_T")
_Items = TypeVar("_Items", bound=Sized)


def looked_at(items: _Items, what: str, at_least: int = 1) -> _Items:
    """Gives the items that a step is about to judge, or ends the step without credit if there are too few."""
    if len(items) < at_least:
        raise Unobserved(f"there is no {what} to look at" if not items else f"it takes more than one {what} to tell")
    return items


def needed(found: _T | None, otherwise: str) -> _T:
    """Gives what a step cannot go on without. If that is missing or empty, the vector is not judged."""
    if not found:
        raise NotJudged(otherwise)
    return found


def require_limits(bench: Bench, **least: int) -> None:
    """The vector is unsupported unless each of these parameters of the profile is at least so large."""
    for limit, value in least.items():
        if value > bench.profile[limit]:
            raise Unsupported(f"the vector needs {limit} of {value}, and the profile has {bench.profile[limit]}")


def require_feature(bench: Bench, *features: str) -> None:
    if lacking := bench.profile.lacks([], features):
        raise Unsupported(lacking)


@contextmanager
def unsupported_if_refused(what: str, may_refuse: bool = True) -> Iterator[None]:
    """For an operation that a device is free to refuse, if `may_refuse` is true."""
    try:
        yield
    except Refused as refusal:
        if may_refuse:
            raise Unsupported(f"the device does not take {what}: {refusal}") from None
        raise


def expect_equal(actual: object, allowed: object, problem: str, packet: Packet | None = None) -> None:
    if actual != allowed:
        raise Broken(problem, packet, allowed=allowed, actual=actual)


class Span(NamedTuple):
    """The numbers from `low` to `high`."""

    low: float
    high: float = math.inf

    @classmethod
    def of(cls, at_least: int, at_most: int | None) -> "Span":
        return cls(at_least, math.inf if at_most is None else at_most)

    def expect(self, actual: float, problem: str, packet: Packet | None = None, field: str | None = None) -> None:
        if not self.admits(actual):
            raise Broken(problem, packet, field=field, allowed=self, actual=actual)

    def including(self, other: "Span") -> "Span":
        return Span(min(self.low, other.low), max(self.high, other.high))

    def admits(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        low = math.ceil(self.low)
        if self.high == math.inf:
            return f"at least {low}"
        return str(low) if low == math.floor(self.high) else f"{low} to {math.floor(self.high)}"


class Range(TypedDict, total=False):
    min: int
    max: int
    bits_set: Sequence[int]
    bits_clear: Sequence[int]


Allowed = int | Sequence[int] | Range
"""A field has this value, one of these values, or a value in this range and with these bits, counted from 0."""


def expect_fields(packet: Packet, fields: Mapping[str, Allowed | bytes]) -> None:
    """An address is given as bytes."""
    for field, allowed in fields.items():
        if not allows(allowed, packet.fields.get(field)):
            raise Broken(f"the {packet.opcode} has the wrong {field}", packet, field=field, allowed=shown(allowed))


def allows(allowed: Allowed | bytes, value: object) -> bool:
    if isinstance(allowed, int | bytes) or not isinstance(value, int):
        return value == allowed
    if not isinstance(allowed, Mapping):
        return value in allowed
    return (
        allowed.get("min", value) <= value <= allowed.get("max", value)
        and all(value >> bit & 1 for bit in allowed.get("bits_set", ()))
        and not any(value >> bit & 1 for bit in allowed.get("bits_clear", ()))
    )


def shown(allowed: Allowed | bytes) -> object:
    """As a finding gives it."""
    if isinstance(allowed, int | bytes):
        return allowed
    if not isinstance(allowed, Mapping):
        return one_of(allowed)
    parts = [f"bit {bit} set" for bit in allowed.get("bits_set", ())]
    parts += [f"bit {bit} clear" for bit in allowed.get("bits_clear", ())]
    if parts and not allowed.keys() & {"min", "max"}:
        return ", ".join(parts)
    return ", ".join([str(Span.of(allowed.get("min", 0), allowed.get("max"))), *parts])
