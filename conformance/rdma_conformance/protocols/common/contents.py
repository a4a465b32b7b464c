"""Judging bytes: the payload of a packet against its source, and memory at the moment of a completion."""

from collections.abc import Callable, Sequence

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, Unsupported
from rdma_conformance.wire.packet import Packet

_BYTES_SHOWN = 8
TOO_EARLY = "completed before its data was in memory"
"""Checks that see this end their messages alike, since triage takes that as a sign of one cause."""


def judge_payload(
    bench: Bench, packet: Packet, expected: bytes, start: int, source: object, blamed: Sequence[str]
) -> None:
    """The payload begins with `expected`, which are the bytes of `source` from the offset `start` on.

    The last of the requirements in `blamed` is the one that is credited.
    """
    actual = packet.payload
    if actual.startswith(expected):
        bench.ledger.held(blamed[-1])
        return
    at = next(at for at in range(len(expected)) if actual[at : at + 1] != expected[at : at + 1])
    message, shown = (
        f"a packet does not carry the bytes at offset {start + at} of {source}",
        slice(at, at + _BYTES_SHOWN),
    )
    for requirement in blamed:
        bench.ledger.broke(requirement, message, packet, field="payload", allowed=expected[shown], actual=actual[shown])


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
