"""Where in a capture a requirement was broken: the connection, the frame, and the frames that led to it."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rdma_conformance.captures.routes import Route
from rdma_conformance.captures.stream import Timed
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.packet import Packet

MAX_WITH_FRAMES = 160
"""Only this many findings, the earliest, keep the frames that led to them."""
_FRAMES_BEFORE = 12
_RECENT_PACKETS = 96
"""How far back those frames are looked for, among the packets of all connections."""
_ADDRESS_FILTERS = {4: "ip", 6: "eth", 16: "ipv6"}

Place = tuple[int, int, int]
"""A packet's time, the index of its file and its frame number. Sorted, these are in the order of the capture."""


def place_of(packet: Packet) -> Place:
    return packet.time, packet.port, packet.number


@dataclass
class Sighting:
    """One breach of a requirement, as the capture shows it."""

    place: Place
    source: bytes
    destination: bytes
    qp: int | None
    """The one that the packet goes to."""
    sender_qps: set[int]
    """Those that it may come from. Later packets of the connection may still add to it."""
    qp_bytes: slice | None
    """Where `qp` lies in the UDP payload, if it does so in the clear."""
    packets: list[tuple[Packet, bool]]
    """The last few of the connection up to this one, and whether each has the same sender."""

    @property
    def sender_qp(self) -> int | None:
        return next(iter(self.sender_qps)) if len(self.sender_qps) == 1 else None

    def connection(self) -> str:
        ends = (self.source, self.sender_qp), (self.destination, self.qp)
        return " > ".join(address_text(at) + ("" if qp is None else f" QP {qp}") for at, qp in ends)

    def wireshark_filter(self) -> str:
        """For both directions of the connection. It needs no dissector for the protocol.

        The frame itself is named too, since Wireshark may not look into its wrapper or may show it as a fragment.
        """
        layer = _ADDRESS_FILTERS[len(self.source)]
        terms = [f"{layer}.addr == {address_text(at)}" for at in (self.source, self.destination)]
        if self.qp_bytes and self.qp is not None:
            size = self.qp_bytes.stop - self.qp_bytes.start
            qps = dict.fromkeys(qp for qp in (self.qp, self.sender_qp) if qp is not None)
            choices = [f"udp.payload[{self.qp_bytes.start}:{size}] == {qp.to_bytes(size).hex(':')}" for qp in qps]
            choices += [f"{layer}.src == {address_text(self.destination)}"] if self.sender_qp is None else []
            terms.append(f"({' || '.join(choices)})")
        return f"frame.number == {self.place[2]} || ({' && '.join(terms)})"


def drop_later_frames(sightings: Iterable[Sighting]) -> None:
    """Findings at one place are kept or dropped together, so that their order does not matter."""
    ranked = sorted(sightings, key=lambda sighting: sighting.place)
    for sighting in ranked[MAX_WITH_FRAMES:]:
        if sighting.place > ranked[MAX_WITH_FRAMES - 1].place:
            sighting.packets = []


class Recent:
    """The last packets that were judged. The `state` of each one's route is the judge's `Direction`."""

    def __init__(self, waiting: int = 0) -> None:
        """It also holds the packets that wait to be judged, of which there are at most `waiting`."""
        self.packets: deque[Timed] = deque(maxlen=_RECENT_PACKETS + waiting)
        self._with_frames: dict[Any, Sighting] = {}

    def sight(self, packet: Packet | None) -> tuple[Sighting, Route]:
        """Of a packet that is being judged; without one, of the latest."""
        packet, route, count = next((timed for timed in reversed(self.packets) if timed[0] is packet), self.packets[-1])
        direction, wire = route.state, route.dialect.wire
        # By the count, so that it does not matter which other connections this process judges.
        before = [
            (seen, its_route.state.sender is direction.sender)
            for seen, its_route, its_count in self.packets
            if its_route.state.connection is direction.connection and count - _RECENT_PACKETS < its_count <= count
        ]
        header, _, name = wire.traffic["qp"].partition(".")
        field = wire.headers[header].fields[name]
        is_in_udp = "udp.dport" in packet.fields and packet.encapsulation != "psp"
        qp_bytes = slice(field.offset // 8, (field.offset + field.bits) // 8) if is_in_udp else None
        qp, named = packet.fields.get(wire.traffic["qp"]), packet.fields.get(route.dialect.connections.sender_qp)
        sender_qps = direction.sender.qps if named is None else {named}
        ends = route.source, route.destination
        return Sighting(place_of(packet), *ends, qp, sender_qps, qp_bytes, before[-_FRAMES_BEFORE:]), route

    def keep(self, finding: object, sighting: Sighting) -> None:
        """Notes the first sighting of a finding, and bounds the frames that all of them hold."""
        self._with_frames[finding] = sighting
        if len(self._with_frames) > 2 * MAX_WITH_FRAMES:
            drop_later_frames(self._with_frames.values())
            self._with_frames = {key: kept for key, kept in self._with_frames.items() if kept.packets}
