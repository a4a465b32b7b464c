"""Evidence from a capture, which may miss frames.

A contradiction between two packets is held back while something that was missed may explain it.
A QP can be connected anew at any moment, with the same numbers, and the capture may miss the new connection's first
packets. What gives it away then comes only after the contradiction.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.wire.packet import Packet

HELD_NS = 200_000_000
WEAK_ONES_NEEDED = 3

_VERBS_MTUS = (256, 512, 1024, 2048, 4096, 8192)
_MOST_KEPT = 10
_EXPLAINED = "a new connection or a reset, of which the capture shows signs, would explain a contradiction"
_TOO_WEAK = "a frame that the capture missed would explain a contradiction"


@dataclass(slots=True)
class _Pending:
    since: int
    blames: list[Callable[[], None]] = field(default_factory=list)
    count: int = 0
    is_strong: bool = False

    @property
    def stands(self) -> bool:
        return self.is_strong or self.count >= WEAK_ONES_NEEDED


class PendingFindings:
    """Of one endpoint, over all its QPs: applications connect them together, so a sign on one speaks for the rest."""

    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._open: dict[str, _Pending] = {}

    def add(
        self, requirements: str | Sequence[str], message: str, packet: Packet, *, weak: bool = False, **details: Any
    ) -> None:
        """A weak one needs no more than a missed frame to explain it, so it counts only if it keeps coming."""
        for requirement in (requirements,) if isinstance(requirements, str) else requirements:
            pending = self._open.get(requirement)
            if pending is None:
                pending = self._open[requirement] = _Pending(packet.time)
                pending.blames.append(self._ledger.later(requirement, message, packet, **details))
            elif pending.count < _MOST_KEPT:
                pending.blames.append(partial(self._ledger.broke, requirement, message, packet, **details))
            pending.count += 1
            pending.is_strong |= not weak

    def dismiss(self, time: int) -> None:
        """There is a sign that something began anew. It explains all but what has stood for long."""
        if self._open:
            self._close(time - HELD_NS, _EXPLAINED)

    def excuse(self, requirements: tuple[str, ...], cause: str) -> None:
        for requirement in requirements:
            if self._open.pop(requirement, None):
                self._ledger.undecided(requirement, cause)

    def settle(self, time: int) -> None:
        """Nothing more will be seen."""
        self._close(time, _TOO_WEAK)

    def _close(self, blamed_until: int, cause: str) -> None:
        for requirement, pending in self._open.items():
            if pending.stands and pending.since <= blamed_until:
                for blame in pending.blames:
                    blame()
                self._ledger.breaches[requirement].count += pending.count - len(pending.blames)
            else:
                self._ledger.undecided(requirement, cause)
        self._open.clear()


def possible_mtus(endpoint: WatchedEndpoint) -> tuple[int, ...]:
    """From the smallest up: the one that the user states, or else those of the profile, or else any."""
    if mtu := endpoint.site.get("mtu"):
        return (mtu,)
    return tuple(sorted(endpoint.profile["mtus"])) if endpoint.profile else _VERBS_MTUS


def forget_older_half(remembered: dict[Any, Any]) -> None:
    for key in list(islice(remembered, len(remembered) // 2)):
        del remembered[key]
