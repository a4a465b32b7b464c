"""Evidence from a capture, which may miss frames.

A QP can be connected anew at any moment, with the same numbers, and the capture may miss every packet that would give
that away. The new connection's packets then contradict the old one's. So a contradiction between two packets is held
back, in case a sign of a new connection follows. And if the connection has paused for long enough to have been made
anew, the rules forget it and start again: only a contradiction that keeps coming is then a finding.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.wire.packet import Fields, Packet

HELD_NS = 200_000_000
WEAK_ONES_NEEDED = 3
SHORTEST_RECONNECTION_NS = 20_000
"""Taking two QPs through their states needs several commands to each NIC's firmware, and far longer than this."""

_VERBS_MTUS = (256, 512, 1024, 2048, 4096, 8192)
_MOST_KEPT = 10
_EXPLAINED = "a new connection or a reset, of which the capture shows signs, would explain a contradiction"
_TOO_WEAK = "a frame or a new connection that the capture missed would explain a contradiction"


class Connections(NamedTuple):
    """How the packets between two endpoints fall into connections, each of which has its own rules.

    By default they are all one. That suits a protocol in which no packet names both QPs.
    """

    fields: Sequence[str] = ()
    """Those that `key` reads, besides the destination QP."""
    key: Callable[[Fields, bool], Hashable] = lambda fields, is_forward: None
    """Equal for all packets that the rules compare. It is told in which of the two directions the packet goes."""
    sender_qp: str = ""
    """The field that names the sender's QP, if there is one."""


@dataclass(slots=True)
class _Pending:
    blames: list[Callable[[], None]] = field(default_factory=list)
    count: int = 0
    stands_since: int | None = None
    """When it became more than a missed frame can explain."""


class PendingFindings:
    """Of one endpoint on one connection. `forget` makes the rules forget the packets that they have seen."""

    def __init__(self, ledger: Ledger, forget: Callable[[], None] = lambda: None) -> None:
        self._ledger = ledger
        self._forget = forget
        self._open: dict[str, _Pending] = {}
        self._has_paused = False
        """Since the rules last forgot."""
        self._first_after_pause: Packet | None = None
        self._latest_sign = -HELD_NS

    def paused(self) -> None:
        self._has_paused = True

    def add(
        self,
        requirements: str | Sequence[str],
        message: str,
        packet: Packet,
        *,
        weak: bool = False,
        apart_ns: int = HELD_NS,
        **details: Any,
    ) -> None:
        """A weak one needs no more than missed frames to explain it, so it counts only if it keeps coming.

        `apart_ns` is the time since the packet that it contradicts. If that is short, no pause lies between the two.
        """
        if self._has_paused and apart_ns >= SHORTEST_RECONNECTION_NS:
            self._has_paused, self._first_after_pause = False, packet
            self._forget()
        # Where taps with different clocks are merged, an old connection's packets go on after the new one's have begun.
        weak = weak or packet is self._first_after_pause or packet.time - self._latest_sign < HELD_NS
        for requirement in (requirements,) if isinstance(requirements, str) else requirements:
            pending = self._open.get(requirement)
            if pending is None:
                pending = self._open[requirement] = _Pending()
                pending.blames.append(self._ledger.later(requirement, message, packet, **details))
            elif pending.count < _MOST_KEPT:
                pending.blames.append(partial(self._ledger.broke, requirement, message, packet, **details))
            pending.count += 1
            if pending.stands_since is None and (not weak or pending.count >= WEAK_ONES_NEEDED):
                pending.stands_since = packet.time

    def dismiss(self, time: int) -> None:
        """There is a sign that something began anew. It explains all but what has stood for long."""
        self._latest_sign = time
        if self._open:
            self.time_passed(time)
            self.excuse(tuple(self._open), _EXPLAINED)

    def excuse(self, requirements: tuple[str, ...], cause: str) -> None:
        for requirement in requirements:
            if self._open.pop(requirement, None):
                self._ledger.undecided(requirement, cause)

    def time_passed(self, time: int) -> None:
        """Blames what has stood for so long that no sign can explain it any more."""
        for requirement, pending in list(self._open.items()):
            if pending.stands_since is not None and pending.stands_since <= time - HELD_NS:
                del self._open[requirement]
                for blame in pending.blames:
                    blame()
                self._ledger.breaches[requirement].count += pending.count - len(pending.blames)

    def settle(self, time: int) -> None:
        """Nothing more will be seen."""
        self.time_passed(time + HELD_NS)
        self.excuse(tuple(self._open), _TOO_WEAK)


class HoldingBack(Rules):
    """Rules for a capture, which keep their contradictions in `_pending`."""

    _pending: PendingFindings

    def paused(self) -> None:
        self._pending.paused()

    def time_passed(self, time: int) -> None:
        self._pending.time_passed(time)

    def finish(self, time: int) -> None:
        self._pending.settle(time)


def first_changed_field(names: Sequence[str], earlier: Sequence[Any], later: Sequence[Any]) -> dict[str, Any]:
    """The details of a finding about two packets that should agree in the named fields, and do not."""
    differing = (each for each in zip(names, earlier, later, strict=False) if each[1] != each[2])
    return dict(zip(("field", "allowed", "actual"), next(differing), strict=True))


def possible_mtus(endpoint: WatchedEndpoint) -> tuple[int, ...]:
    """From the smallest up: the one that the user states, or else those of the profile, or else any."""
    if mtu := endpoint.site.get("mtu"):
        return (mtu,)
    return tuple(sorted(endpoint.profile["mtus"])) if endpoint.profile else _VERBS_MTUS


def forget_older_half(remembered: dict[Any, Any]) -> None:
    for key in list(islice(remembered, len(remembered) // 2)):
        del remembered[key]
