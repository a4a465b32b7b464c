"""Making one stream of a capture's packets: with a clock that only moves forward, and without the tap's own copies."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rdma_conformance.captures.finder import Found
from rdma_conformance.captures.routes import Route
from rdma_conformance.wire.packet import Packet

SILENCE_NS = 200_000_000
"""After this long a connection starts afresh, and so do all when the clock steps back by as much."""
COPY_WITHIN_NS = 1_000_000
MOST_PACKETS_TO_A_COPY = 250_000
"""A millisecond holds fewer unless the capture's clock stands still, and then this bounds the memory."""

Timed = tuple[Packet, Route, int]
"""The number counts the packets of all routes, wanted or not, so it is the same in every process."""

_TICK_NS = 1_000_000
_TICK_PACKETS = 10_000
_LONGEST_HEADERS = 104


class Stream:
    """`tick` is given the time and the count of packets now and then, at the same places in every process."""

    def __init__(self, on_own_link: bool, tick: Callable[[int, int], None]) -> None:
        self.copies = 0
        self._on_own_link, self._on_tick = on_own_link, tick
        self._latest: dict[int, int] = {}
        """When each packet was seen, by a hash of its headers."""
        self._earlier: dict[int, int] = {}
        self._turned_at = 0, 0

    def forget(self) -> None:
        self._earlier, self._latest = {}, {}

    def packets(self, frames: Iterable[Found]) -> Iterator[Timed]:
        """The wanted packets, each with its frame number, its file as its port, and its time since the first frame.

        Rules need time to move forward, and the frames of several interfaces may be stored out of order. A packet that
        was seen a moment ago is dropped, since a switch may mirror two of its hops.
        """
        origin = None
        now = count = tick_time = tick_count = 0
        packet: Any
        for record, packet, route in frames:
            if origin is None:
                origin = record[0]
            if route is None:
                continue
            time = record[0] - origin
            if time > now:
                now = time
            elif time < now - SILENCE_NS:
                now += SILENCE_NS + 1
                origin = record[0] - now
            count += 1
            if now >= tick_time or count >= tick_count:
                tick_time, tick_count = now + _TICK_NS, count + _TICK_PACKETS
                self._tick(now, count)
            if type(packet) is not Packet:
                continue
            # From the addresses on, and without an FCS: a copy from another hop has its own TTL and ECN bits.
            start, size = packet.start, packet.size if packet.size < _LONGEST_HEADERS else _LONGEST_HEADERS
            headers = packet.raw[start - route.addressing : start + size]
            if self._on_own_link:
                # There is no other hop, and the device's reply has to reflect the mark.
                headers += bytes([packet.fields.get("ip.ecn", 0), packet.fields.get("outer.ecn", 0)])
            fingerprint, latest = hash(headers), self._latest
            if fingerprint in latest or fingerprint in self._earlier:
                seen = latest[fingerprint] if fingerprint in latest else self._earlier[fingerprint]
                if now - seen < COPY_WITHIN_NS:
                    self.copies += 1
                    continue
            latest[fingerprint] = packet.time = now
            packet.number, packet.port = record[1], record[4]
            yield packet, route, count

    def _tick(self, now: int, count: int) -> None:
        then, count_then = self._turned_at
        if now - then >= COPY_WITHIN_NS or count - count_then >= MOST_PACKETS_TO_A_COPY:
            self._earlier, self._latest, self._turned_at = self._latest, {}, (now, count)
        self._on_tick(now, count)
