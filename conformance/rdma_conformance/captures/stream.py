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


def with_times(frames: Iterable[Found], tick: Callable[[int, int], None]) -> Iterator[Timed]:
    """The wanted packets, each with its frame number, its file as its port, and its time since the first frame.

    Rules need time to move forward, and the frames of several interfaces may be stored out of order. `tick` is given
    the time and the count of packets now and then, at the same places in every process.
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
            tick(now, count)
        if type(packet) is Packet:
            packet.time, packet.number, packet.port = now, record[1], record[4]
            yield packet, route, count


class CopyFilter:
    """Drops a packet that was seen a moment ago, as it is when a switch mirrors two of its hops."""

    def __init__(self, on_own_link: bool) -> None:
        self.copies = 0
        self._on_own_link = on_own_link
        self._latest: dict[int, int] = {}
        """When each packet was seen, by a hash of its headers."""
        self._earlier: dict[int, int] = {}
        self._turned_at = 0, 0

    def tick(self, now: int, count: int) -> None:
        then, count_then = self._turned_at
        if now - then >= COPY_WITHIN_NS or count - count_then >= MOST_PACKETS_TO_A_COPY:
            self._earlier, self._latest, self._turned_at = self._latest, {}, (now, count)

    def forget(self) -> None:
        self._earlier, self._latest = {}, {}

    def originals(self, packets: Iterable[Timed]) -> Iterator[Timed]:
        for timed in packets:
            packet, route, _ = timed
            # From the addresses on, and without an FCS: a copy from another hop has its own TTL and ECN bits.
            start, size = packet.start, packet.size if packet.size < _LONGEST_HEADERS else _LONGEST_HEADERS
            headers = packet.raw[start - route.addressing : start + size]
            if self._on_own_link:
                # There is no other hop, and the device's reply has to reflect the mark.
                headers += bytes([packet.fields.get("ip.ecn", 0), packet.fields.get("outer.ecn", 0)])
            fingerprint, latest = hash(headers), self._latest
            if fingerprint in latest or fingerprint in self._earlier:
                seen = latest[fingerprint] if fingerprint in latest else self._earlier[fingerprint]
                if packet.time - seen < COPY_WITHIN_NS:
                    self.copies += 1
                    continue
            latest[fingerprint] = packet.time
            yield timed
