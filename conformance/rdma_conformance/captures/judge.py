"""Feeds a capture's packets to the rules of the live suite.

Each connection gets its own rules, so connections can be judged apart, in several processes. Every process reads the
whole capture and meets the same connections in the same order; it decodes and judges only those of its `Share`.

Forgetting a connection is always safe, since rules must cope with a capture that starts in mid-connection. That is how
memory is bounded.

Rules are not called as each frame is read. The calls wait in queues and are made in batches: first those to the ends
that send data, then those to the ends that acknowledge it, and then the figures are counted. Each end still sees its
packets in order, and nothing that rules do affects the reading. A processor runs the same short code many times over
much faster than it runs all of the code once for each frame, so this saves about a quarter of the time.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.endpoints import EndpointLedger, OnFinding
from rdma_conformance.captures.evidence import Recent
from rdma_conformance.captures.figures import ConnectionFigures, Figures, Traffic
from rdma_conformance.captures.finder import Finder
from rdma_conformance.captures.left_out import LeftOut
from rdma_conformance.captures.reading import Record
from rdma_conformance.captures.routes import Route
from rdma_conformance.captures.stream import SILENCE_NS, Stream
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.common.capture import SHORTEST_RECONNECTION_NS
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.packet import Packet

MAX_CONNECTIONS = 16_384
MAX_ENDPOINTS = 10_000
FRESH_START_PACKETS = 200_000
"""All connections start afresh after this many, which caps what rules remember however many QPs there are."""
TIMING_ERROR_NS = 1_000_000
BATCH_PACKETS = 64
"""Few enough to stay in the processor's cache."""

_SWEEP_NS = 50_000_000
_CLOSED = -2 * SILENCE_NS

_Calls = list[tuple[Callable[[Any], None], Any]]
"""Calls that are still to be made, each with its argument."""


class Share(NamedTuple):
    """One of the parts into which a capture's connections are divided."""

    part: int = 0
    of: int = 1


@dataclass
class Judged:
    """What one share of a capture showed, or all of them together."""

    endpoints: dict[tuple[str, str], EndpointLedger] = field(default_factory=dict)
    figures: Figures = field(default_factory=Figures)
    left_out: LeftOut = field(default_factory=LeftOut)
    packets: int = 0
    copies: int = 0
    has_too_many_endpoints: bool = False
    senders: dict[str, None] = field(default_factory=dict)
    """Some of those that were seen, judged or not."""

    def absorb(self, other: "Judged") -> None:
        for key, endpoint in other.endpoints.items():
            self.endpoints[key].absorb(endpoint)
        self.figures.absorb(other.figures)
        self.left_out.absorb(other.left_out)
        self.packets += other.packets
        self.copies += other.copies


@dataclass(slots=True, eq=False)
class End:
    """One end of a connection."""

    calls: _Calls
    """The queue for the calls to its rules. Many ends share one."""
    ledger: EndpointLedger | None = None
    """None unless the endpoint is judged."""
    rules: Rules | None = None
    """None also while the connection is closed."""
    sent: Callable[[Packet], None] | None = None
    delivered: Callable[[Packet], None] | None = None
    """The methods of its rules, which are looked up only once."""
    qps: set[int] = field(default_factory=set)
    """The first two to which packets went. With two, nothing says which of them sent a packet."""


@dataclass(slots=True, eq=False)
class Connection:
    is_mine: bool
    ends: tuple[End, End]
    last: int = _CLOSED
    """The time of its latest packet."""
    has_figures: bool = False


@dataclass(slots=True, eq=False)
class Direction:
    """All that a packet on one route is handed to."""

    connection: Connection
    sender: End
    receiver: End
    figures: ConnectionFigures | None


class Judge:
    def __init__(self, context: Context, share: Share | None = None, on_finding: OnFinding | None = None) -> None:
        self._context, self._share, self._on_finding = context, share or Share(), on_finding
        self._finder = Finder(context, self._admit, counts_others=self._share.part == 0)
        self._judged = Judged(left_out=self._finder.left_out)
        self._stream = Stream(context.tap_at_device, self._tick)
        self._connections: dict[Hashable, Connection] = {}
        self._open: dict[Connection, None] = {}
        self._turns = {True: 0, False: -1}
        """The next share for a connection that begins with data, and for one that does not, which may stay small."""
        self._batch = 1 if on_finding else BATCH_PACKETS
        """Whoever follows a live capture has to be told of a finding at once."""
        self._queues: tuple[_Calls, _Calls] = [], []
        self._uncounted: list[tuple[ConnectionFigures, Packet, bytes]] = []
        self._recent = Recent(self._batch)
        self._views: dict[str, View] = {}
        self._traffic: dict[str, Traffic] = {}
        self._sweep_at, self._fresh_start_at = 0, FRESH_START_PACKETS

    def read(self, records: Iterable[Record]) -> Judged:
        remember, count, judged = self._recent.packets.append, self._uncounted.append, self._judged
        room = self._batch
        for timed in self._stream.packets(self._finder.frames(records, self._batch)):
            packet, route, _ = timed
            direction = route.state
            connection, sender, receiver = direction.connection, direction.sender, direction.receiver
            if packet.time - connection.last >= SHORTEST_RECONNECTION_NS:
                self._after_pause(connection, packet.time)
            connection.last = packet.time
            remember(timed)
            if sender.sent is not None:
                sender.ledger.packets_sent += 1
                sender.calls.append((sender.sent, packet))
            if receiver.delivered is not None:
                receiver.calls.append((receiver.delivered, packet))
            if direction.figures is not None and packet.problem is None:
                count((direction.figures, packet, route.addresses))
            if not (room := room - 1):
                room = self._batch
                judged.packets += room
                self._make_calls()
        self._close(self._open)
        self._make_calls()
        for endpoint in judged.endpoints.values():
            endpoint.close()
        judged.copies = self._stream.copies
        judged.packets += self._batch - room + judged.copies
        return judged

    def _make_calls(self) -> None:
        for queue in self._queues:
            for call, argument in queue:
                call(argument)
            queue.clear()
        for figures, packet, addresses in self._uncounted:
            figures.add(packet, addresses)
        self._uncounted.clear()

    def _after_pause(self, connection: Connection, now: int) -> None:
        if now - connection.last <= SILENCE_NS:
            for end in connection.ends:
                if end.rules:
                    end.calls.append((type(end.rules).paused, end.rules))
            return
        self._close([connection])
        self._open[connection] = None
        for end in connection.ends:
            if end.ledger:
                end.rules = protocol(end.ledger.protocol).rules(self._view(end.ledger.protocol), end.ledger)
                end.sent, end.delivered = end.rules.sent, end.rules.delivered

    def _close(self, connections: Iterable[Connection]) -> None:
        for connection in list(connections):
            for end in connection.ends:
                if end.rules:
                    end.calls.append((end.rules.finish, connection.last))
                    end.rules = end.sent = end.delivered = None
            connection.last = _CLOSED
            self._open.pop(connection, None)

    def _tick(self, now: int, count: int) -> None:
        if count >= self._fresh_start_at:
            self._fresh_start_at = count + FRESH_START_PACKETS
            self._close(self._open)
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_NS
            self._close(connection for connection in self._open if now - connection.last > SILENCE_NS)
            for end in (end for connection in self._open for end in connection.ends):
                if end.rules:
                    end.calls.append((end.rules.time_passed, now))
            self._make_calls()  # The packets of other shares also make time pass, and fill no batch here.

    def _admit(self, route: Route) -> None:
        """Gives a new route its `Direction`. Every process does this for every route."""
        name, wire, judged = route.dialect.protocol, route.dialect.wire, self._judged
        if name not in self._traffic:
            self._traffic[name] = Traffic(wire)
        traffic = self._traffic[name]
        sender, receiver = (self._context.hosts.get(at) or address_text(at) for at in (route.source, route.destination))
        if len(judged.senders) < MAX_ENDPOINTS:
            judged.senders[address_text(route.source)] = None

        is_forward, is_data, qp = sender <= receiver, route.opcode in traffic.opcodes, route.qps.get(traffic.qp)
        qps = route.dialect.connections.key(route.qps, is_forward) if qp is not None else None
        key = (name, *sorted((sender, receiver)), qps)
        connection = self._connections.get(key) or self._new_connection(key, is_data, is_forward)
        near, far = connection.ends if is_forward else connection.ends[::-1]
        near.ledger = near.ledger or self._endpoint(name, sender, route.source)
        if sender != receiver:
            far.ledger = far.ledger or self._endpoint(name, receiver, route.destination)
        figures = None
        if qp is not None and len(far.qps) < 2:
            far.qps.add(qp)
        if qp is not None and is_data:
            figures = judged.figures.connection((name, sender, receiver, qp), key, traffic)
            connection.has_figures |= figures is not None
        route.state, route.is_wanted = Direction(connection, near, far, figures), connection.is_mine

    def _new_connection(self, key: Hashable, is_data: bool, is_forward: bool) -> Connection:
        if len(self._connections) >= MAX_CONNECTIONS:
            # Those with figures are few, and have to stay with the process that counts them.
            self._close(connection for connection in self._open if not connection.has_figures)
            self._connections = {key: kept for key, kept in self._connections.items() if kept.has_figures}
            self._finder.routes.clear()
            self._stream.forget()  # A copy may now go to another process than its original did.
        turn = self._turns[is_data]
        self._turns[is_data] += 1 if is_data else -1
        first, second = self._queues if is_data == is_forward else self._queues[::-1]
        is_mine = turn % self._share.of == self._share.part
        connection = self._connections[key] = Connection(is_mine, (End(first), End(second)))
        return connection

    def _endpoint(self, protocol_name: str, name: str, address: bytes) -> EndpointLedger | None:
        if self._context.device and address not in self._context.device:
            return None
        key, endpoints = (protocol_name, name), self._judged.endpoints
        if key not in endpoints:
            if len(endpoints) >= MAX_ENDPOINTS:
                self._judged.has_too_many_endpoints = True
                return None
            endpoints[key] = EndpointLedger(protocol_name, name, self._recent, self._on_finding)
        return endpoints[key]

    def _view(self, name: str) -> View:
        context = self._context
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
