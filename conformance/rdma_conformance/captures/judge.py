"""Feeds a capture's packets to the rules of the live suite.

Each pair of endpoints gets its own rules, because QP numbers are unique only within a host. Forgetting a pair is always
safe, since rules must cope with a capture that starts in mid-connection; that is how memory is bounded.
"""

from collections.abc import Iterable

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.endpoints import EndpointLedger, Recent
from rdma_conformance.captures.figures import ConnectionFigures, Figures, Traffic
from rdma_conformance.captures.finder import Dialect, Finder, Route
from rdma_conformance.captures.reading import Record
from rdma_conformance.captures.stream import SILENCE_NS, CopyFilter, with_times
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.packet import Packet

MAX_PAIRS = 2_048
MAX_ENDPOINTS = 10_000
FRESH_START_PACKETS = 200_000
"""All pairs start afresh after this many, which caps what rules remember however many QPs there are."""
TIMING_ERROR_NS = 1_000_000


class _Pair:
    """Two endpoints, and the rules that watch those of them that are judged."""

    __slots__ = ("last", "rules")

    def __init__(self, time: int) -> None:
        self.last = time
        self.rules: dict[str, Rules] = {}

    def close(self) -> None:
        for rules in self.rules.values():
            rules.finish(self.last)
        self.rules.clear()
        self.last = -2 * SILENCE_NS


class _Direction:
    """All that a packet on one route is handed to."""

    __slots__ = ("connections", "names", "pair", "receiver", "sender", "source", "traffic")

    def __init__(
        self, names: tuple[str, str, str], pair: _Pair, source: EndpointLedger | None, traffic: Traffic
    ) -> None:
        self.names = names
        self.pair = pair
        self.source = source
        self.traffic = traffic
        self.sender = pair.rules.get(names[1])
        self.receiver = pair.rules.get(names[2]) if names[1] != names[2] else None
        self.connections: dict[int, ConnectionFigures] = {}


class Judge:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.finder = Finder(context)
        self.figures = Figures()
        self.endpoints: dict[tuple[str, str], EndpointLedger] = {}
        self.packets = 0
        self.copies = 0
        self.endpoints_left_out = False
        self.senders: dict[str, None] = {}
        """Some of those that were seen, judged or not."""
        self._pairs: dict[tuple[str, ...], _Pair] = {}
        self._recent = Recent()
        self._views: dict[str, View] = {}
        self._traffic: dict[str, Traffic] = {}

    def read(self, records: Iterable[Record]) -> None:
        copy_filter = CopyFilter(self.context.tap_at_device)
        remember, fresh_start = self._recent.append, FRESH_START_PACKETS
        for found in copy_filter.originals(with_times(self.finder.frames(records))):
            packet, route = found
            self.packets += 1
            if self.packets > fresh_start:
                fresh_start += FRESH_START_PACKETS
                self._forget(len(self._pairs))
            direction = route.state
            if direction is None or packet.time - direction.pair.last > SILENCE_NS:
                direction = route.state = self._direction(route, packet.time)
            direction.pair.last = packet.time
            remember(found)
            if direction.sender is not None:
                direction.source.packets_sent += 1
                direction.sender.sent(packet)
            if direction.receiver is not None:
                direction.receiver.delivered(packet)
            if packet.opcode in direction.traffic.opcodes and packet.problem is None:
                qp = packet.fields[direction.traffic.qp]
                if connection := direction.connections.get(qp) or self._connection(direction, packet, qp):
                    connection.add(packet, route)
        self._forget(len(self._pairs))
        self.copies += copy_filter.copies
        self.packets += copy_filter.copies

    def _connection(self, direction: _Direction, packet: Packet, qp: int) -> ConnectionFigures | None:
        connection = self.figures.connection((*direction.names, qp), direction.traffic, packet.time)
        if connection:
            direction.connections[qp] = connection
        return connection

    def _direction(self, route: Route, now: int) -> _Direction:
        name = route.dialect.protocol
        sender, receiver = (self.context.hosts.get(at) or address_text(at) for at in (route.source, route.destination))
        source = self._endpoint(route.dialect, sender, route.source)
        destination = self._endpoint(route.dialect, receiver, route.destination)
        if len(self.senders) < MAX_ENDPOINTS:
            self.senders[address_text(route.source)] = None

        key = (name, *sorted((sender, receiver)))
        pair = self._pairs.get(key)
        if pair is None or now - pair.last > SILENCE_NS:
            if pair is not None:
                pair.close()
            elif len(self._pairs) >= MAX_PAIRS:
                self._forget(MAX_PAIRS // 4)
            pair = self._pairs[key] = _Pair(now)
            pair.rules = {end.name: protocol(name).rules(end.view, end) for end in (source, destination) if end}
        if name not in self._traffic:
            self._traffic[name] = Traffic(route.dialect.wire)
        return _Direction((name, sender, receiver), pair, source, self._traffic[name])

    def _forget(self, count: int) -> None:
        """The quietest first."""
        for key in sorted(self._pairs, key=lambda key: self._pairs[key].last)[:count]:
            self._pairs.pop(key).close()

    def _endpoint(self, dialect: Dialect, name: str, address: bytes) -> EndpointLedger | None:
        if self.context.device and address not in self.context.device:
            return None
        key = dialect.protocol, name
        if key not in self.endpoints:
            if len(self.endpoints) >= MAX_ENDPOINTS:
                self.endpoints_left_out = True
                return None
            self.endpoints[key] = EndpointLedger(name, self._view(dialect.protocol), dialect.codec, self._recent)
        self.endpoints[key].addresses.add(address)
        return self.endpoints[key]

    def _view(self, name: str) -> View:
        context = self.context
        if name not in self._views:
            catalogue = catalogues.load(name)
            self._views[name] = View(
                catalogue,
                context.readings(name),
                context.profiles.get(name),
                complete=False,
                at_endpoint=context.tap_at_device,
                timing_error_ns=TIMING_ERROR_NS,
                site={key: value for key, value in context.settings.items() if key in catalogue.names["settings"]},
            )
        return self._views[name]
