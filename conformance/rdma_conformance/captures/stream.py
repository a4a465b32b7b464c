"""Making one stream of a capture's packets: with a clock that only moves forward, and without the tap's own copies."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from rdma_conformance.captures.finder import Route
from rdma_conformance.captures.reading import Record
from rdma_conformance.wire.packet import Packet

SILENCE_NS = 200_000_000
"""After this long a pair of endpoints starts afresh, and so do all when the clock steps back by as much."""
COPY_WITHIN_NS = 1_000_000

_COPIES_REMEMBERED = 512
_LONGEST_HEADERS = 104


def with_times(frames: Iterable[tuple[Record, Any, Route | None]]) -> Iterator[tuple[Packet, Route]]:
    """The packets among these frames, each with its number, its file as its port, and its time since the first frame.

    Rules need time to move forward, and the frames of several interfaces may be stored out of order.
    """
    origin, now = None, 0
    for (time, number, _, _, file), packet, route in frames:
        if origin is None:
            origin = time
        if route is None:
            continue
        if time - origin > now:
            now = time - origin
        elif time - origin < now - SILENCE_NS:
            now += SILENCE_NS + 1
            origin = time - now
        packet.time, packet.number, packet.port = now, number, file
        yield packet, route


class CopyFilter:
    """Drops a packet that was seen a moment ago, as it is when a switch mirrors two of its hops."""

    def __init__(self, on_own_link: bool) -> None:
        self.copies = 0
        self._on_own_link = on_own_link

    def originals(self, packets: Iterable[tuple[Packet, Route]]) -> Iterator[tuple[Packet, Route]]:
        seen: dict[bytes, int] = {}
        for found in packets:
            packet, route = found
            # From the addresses on: a copy from another hop has its own TTL and ECN bits.
            fingerprint = packet.raw[packet.start - route.addressing : packet.start + _LONGEST_HEADERS]
            if self._on_own_link:
                # There is no other hop, and the device's reply has to reflect the mark.
                fingerprint += bytes([packet.fields.get("ip.ecn", 0), packet.fields.get("outer.ecn", 0)])
            if fingerprint in seen and packet.time - seen[fingerprint] < COPY_WITHIN_NS:
                self.copies += 1
                continue
            seen[fingerprint] = packet.time
            if len(seen) == 4 * _COPIES_REMEMBERED:
                seen = dict(islice(seen.items(), 3 * _COPIES_REMEMBERED, None))
            yield found
