"""What was found about one endpoint in one test."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rdma_conformance.wire.packet import Packet

_PACKETS_KEPT = 8


@dataclass(slots=True)
class Breach:
    """The first time that a requirement was broken, and how often it was."""

    requirement: str
    message: str
    allowed: str | None = None
    actual: str | None = None
    field: str | None = None
    frame: int | None = None
    time: int | None = None
    step: str | None = None
    count: int = 1


class Ledger:
    """Requirements go by their ids without the protocol: `4.2.2/ack-out-of-order`."""

    def __init__(self) -> None:
        self._held: set[str | frozenset[str]] = set()
        self.held: Callable[[str | frozenset[str]], None] = self._held.add
        """Credit a requirement, or a constant set of them, whose check met its precondition and held."""
        self._withdrawn: set[str] = set()
        self.breaches: dict[str, Breach] = {}
        self.packets: dict[str, list[Packet]] = {}
        """The first few packets that broke each requirement."""
        self.doubts: dict[str, str] = {}
        self.readings_seen: set[tuple[str, str]] = set()
        self.step: str | None = None
        """The step that is running, where there are steps."""

    def broke(
        self,
        requirement: str,
        message: str,
        packet: Packet | None = None,
        *,
        field: str | None = None,
        allowed: object = None,
        actual: object = None,
        time: int | None = None,
    ) -> None:
        """Blame the endpoint. With a packet and a field, `actual` defaults to that field's value."""
        if packet and len(packets := self.packets.setdefault(requirement, [])) < _PACKETS_KEPT:
            packets.append(packet)
        if earlier := self.breaches.get(requirement):
            earlier.count += 1
            return
        if actual is None and packet and field:
            actual = packet.fields.get(field)
        frame, time = (packet.number, packet.time) if packet else (None, time)
        self.breaches[requirement] = Breach(
            requirement, message, _text(allowed), _text(actual), field, frame, time, self.step
        )

    def later(self, requirement: str, message: str, packet: Packet, **details: Any) -> Callable[[], None]:
        """`broke`, to be called once it is clear that nothing else explains the packet."""
        return partial(self.broke, requirement, message, packet, **details)

    def undecided(self, requirement: str, cause: str) -> None:
        """The check came up, but what was seen cannot decide it."""
        self.doubts.setdefault(requirement, cause)

    def withdraw(self, requirement: str, cause: str) -> None:
        """Take back a breach that may not be the endpoint's doing, and any credit with it."""
        del self.breaches[requirement]
        self._withdrawn.add(requirement)
        self.doubts[requirement] = cause

    def observed(self, interpretation: str, reading: str) -> None:
        """The endpoint did what only this reading explains. It has to hold to one throughout a run."""
        self.readings_seen.add((interpretation, reading))

    def credits(self) -> set[str]:
        groups = ([item] if isinstance(item, str) else item for item in self._held)
        return {name for group in groups for name in group} - self.breaches.keys() - self._withdrawn


def _text(value: object) -> str | None:
    if isinstance(value, bytes | bytearray):
        return value.hex()
    if type(value) is int and value > 9:
        return f"{value} ({value:#x})"
    return None if value is None else str(value)
