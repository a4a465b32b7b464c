"""Judging bytes: the payload of a packet against its source, and memory at the moment of a completion."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.wire.packet import Packet

_BYTES_SHOWN = 8
TOO_EARLY = "completed before its data was in memory"
"""Checks that see this end their messages alike, since triage takes that as a sign of one cause."""


class Difference(NamedTuple):
    """Where two strings of bytes first differ, and a few bytes of each from there on."""

    at: int
    allowed: bytes
    actual: bytes


def first_difference(expected: bytes, actual: bytes) -> Difference | None:
    if actual == expected:
        return None
    at = next(at for at in range(len(expected) + 1) if actual[at : at + 1] != expected[at : at + 1])
    return Difference(at, expected[at : at + _BYTES_SHOWN], actual[at : at + _BYTES_SHOWN])


def expect_bytes(expected: bytes, actual: bytes, problem: str, packet: Packet | None = None) -> None:
    """Raise Broken, with the `problem` and the first bytes that differ, unless the two are equal."""
    if wrong := first_difference(expected, actual):
        message, field = f"{problem}, from byte {wrong.at} on", "payload" if packet else None
        raise Broken(message, packet, field=field, allowed=wrong.allowed, actual=wrong.actual)


def judge_payload(
    bench: Bench, packet: Packet, expected: bytes, start: int, source: object, blamed: Sequence[str]
) -> None:
    """The payload begins with `expected`, which are the bytes of `source` from the offset `start` on.

    The last of the requirements in `blamed` is the one that is credited.
    """
    wrong = first_difference(expected, packet.payload[: len(expected)])
    if wrong is None:
        bench.ledger.held(blamed[-1])
        return
    message = f"a packet does not carry the bytes at offset {start + wrong.at} of {source}"
    for requirement in blamed:
        bench.ledger.broke(requirement, message, packet, field="payload", allowed=wrong.allowed, actual=wrong.actual)


def judge_memory(bench: Bench, expect: Callable[[], None], occasion: str, blamed: str, ending: str = "") -> bool:
    """`expect` compares memory, and raises Broken where it differs. Returns whether it is right."""
    try:
        expect()
    except Broken as wrong:
        message = f"{occasion}, {wrong}{ending}"
        bench.ledger.broke(blamed, message, allowed=wrong.allowed, actual=wrong.actual, time=bench.now)
    except Unsupported as reason:
        bench.ledger.undecided(blamed, str(reason))
    else:
        return True
    return False
