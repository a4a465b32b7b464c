"""Links and their queues: shallow, with a priority class, an ECN ramp, and trimming or tail drop. There is no PFC.

A queue is the time at which its link falls free, so a hop costs one event. A priority frame goes ahead of all that
waits, and delays the frames that come after it by its own length.
"""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from heapq import heappush
from typing import NamedTuple

from rdma_conformance.fabric import routing
from rdma_conformance.fabric.events import Action, Events
from rdma_conformance.fabric.faults import Fault
from rdma_conformance.fabric.topology import LEAF, NIC, SPINE, Node, Topology
from rdma_conformance.wire.packet import Packet

FRAMING_BYTES = 24
LARGEST_CONTROL_FRAME = 256
"""Workloads keep payloads above this, so that data can be counted without knowing the transport."""
PRIORITY_FROM_DSCP = 40
_IPV6 = b"\x86\xdd"
_ECN_BITS = 0x30
_ROUTES_KEPT = 1 << 13

_RouteKey = tuple[Node, int, bytes, bytes]
"""The sender, its plane, and the bytes of the header that decide a route."""


@dataclass(frozen=True)
class Switches:
    routing: str = "ecmp"
    queue_bytes: int = 200_000
    ecn_from_bytes: int = 40_000
    ecn_to_bytes: int = 160_000
    overflow: str = "trim"
    """`trim` drops too, where a transport has no trimming."""


@dataclass(slots=True)
class Link:
    """One direction."""

    gbps: int
    delay_ns: int
    faults: Sequence[Fault]
    is_leaf_uplink: bool
    far_end: Action
    """What takes a frame that has crossed it."""
    free_at: int = 0
    priority_free_at: int = 0
    data_frames: int = 0
    """Counted on a leaf's uplinks alone."""


@dataclass
class Tally:
    sent: int = 0
    data_sent: int = 0
    delivered: int = 0
    marked: int = 0
    trimmed: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    last_data_lost_ns: int | None = None
    """When a dead link or switch last swallowed data."""
    first_data_back_ns: int | None = None
    """When data first crossed one that had come back."""


class Port(NamedTuple):
    """Where the fabric ends."""

    take: Callable[[bytes, int, Packet | None, int], None]
    """Gets the frame, its plane, its decoding if no switch has changed it, and the time."""
    gbps: int


@dataclass(slots=True)
class _Route:
    links: list[Link]
    port: Port
    plane: int
    rewritten_destination: bytes | None
    is_priority: bool


class _Flight:
    """A frame on its way. It is made for every frame, so it works out once what each hop asks of it."""

    __slots__ = ("bits", "frame", "is_data", "is_priority", "links", "packet", "route")

    def __init__(self, frame: bytes, packet: Packet | None, route: _Route) -> None:
        self.frame, self.packet, self.route = frame, packet, route
        self.links = iter(route.links)
        """Those that it has yet to cross."""
        self.bits = (len(frame) + FRAMING_BYTES) * 8
        self.is_data, self.is_priority = len(frame) > LARGEST_CONTROL_FRAME, route.is_priority

    def trim_to(self, frame: bytes) -> None:
        self.frame, self.packet = frame, None
        self.bits = (len(frame) + FRAMING_BYTES) * 8
        self.is_data, self.is_priority = len(frame) > LARGEST_CONTROL_FRAME, True


class Network:
    def __init__(
        self, events: Events, topology: Topology, switches: Switches, faults: Sequence[Fault], rng: random.Random
    ) -> None:
        self.tally = Tally()
        self.links: dict[tuple[int, Node, Node], Link] = {}
        self.trim: Callable[[bytes], bytes | None] | None = None
        self._events, self._topology, self._switches, self._faults, self._rng = events, topology, switches, faults, rng
        self._heap, self._order = events.heap, events.order
        self._losses = [fault for fault in faults if fault.kind == "loss"]
        self._owners: dict[bytes, Node] = {}
        self._ports: dict[Node, Port] = {}
        self._routes: dict[_RouteKey, _Route] = {}

    def attach(self, nic: Node, addresses: Sequence[bytes], port: Port) -> None:
        self._owners |= dict.fromkeys(addresses, nic)
        self._ports[nic] = port

    def in_flight(self) -> int:
        return self._events.waiting_for(self._cross) + self._events.waiting_for(self._arrive)

    def send(self, nic: Node, plane: int, frame: bytes, time: int, packet: Packet | None = None) -> None:
        """A frame whose first bit leaves a NIC at `time`."""
        tally = self.tally
        tally.sent += 1
        tally.data_sent += len(frame) > LARGEST_CONTROL_FRAME
        key = nic, plane, frame[routing.FLOW], frame[routing.TYPE_TO_FLOW_LABEL]
        route = self._routes.get(key) or self._find_route(key, frame)
        if route is None:
            tally.dropped["no route"] += 1
        elif self._losses and any(loss.is_active(time) and self._rng.random() < loss.rate for loss in self._losses):
            tally.dropped["random loss"] += 1
        else:
            self._cross(_Flight(frame, packet, route), time)

    def _find_route(self, key: _RouteKey, frame: bytes) -> _Route | None:
        nic, plane, *_ = key
        if frame[12:14] != _IPV6 or len(frame) < routing.FLOW.stop:
            return None
        way = routing.route(self._topology, self._switches.routing, nic, self._owners, frame)
        if not way or way.nodes[-1] not in self._ports:
            return None
        if len(self._routes) >= _ROUTES_KEPT:
            self._routes.clear()
        links = [self._link(plane, *ends) for ends in zip([nic, *way.nodes], way.nodes, strict=False)]
        rewritten = way.destination if way.destination != frame[routing.DESTINATION] else None
        is_priority = (frame[14] & 15) << 2 | frame[15] >> 6 >= PRIORITY_FROM_DSCP
        route = self._routes[key] = _Route(links, self._ports[way.nodes[-1]], plane, rewritten, is_priority)
        return route

    def _link(self, plane: int, one: Node, other: Node) -> Link:
        if (plane, one, other) not in self.links:
            lower = min(one, other)
            gbps = self._ports[lower].gbps if lower.tier == NIC else self._topology.link_gbps
            faults = [fault for fault in self._faults if fault.touches(plane, one, other)]
            delay = self._topology.link_delay_ns(one, other)
            is_leaf_uplink = (one.tier, other.tier) == (LEAF, SPINE)
            far_end = self._arrive if other.tier == NIC else self._cross
            self.links[plane, one, other] = Link(gbps, delay, faults, is_leaf_uplink, far_end)
        return self.links[plane, one, other]

    def _cross(self, flight: _Flight, now: int) -> None:
        link = next(flight.links)
        gbps = link.gbps
        if link.faults and not (gbps := self._rate_under_faults(link, flight, now)):
            self.tally.dropped["dead link"] += 1
            return
        start = link.free_at
        if start <= now:
            start = now
        elif link is not flight.route.links[0] and not self._survives_queue(flight, link, gbps, now):
            self.tally.dropped["full queue"] += 1
            return
        duration = -(-flight.bits // gbps)
        sent = link.free_at = start + duration
        if flight.is_priority:
            sent = link.priority_free_at = (link.priority_free_at if link.priority_free_at > now else now) + duration
        elif link.is_leaf_uplink:
            link.data_frames += flight.is_data
        heappush(self._heap, (sent + link.delay_ns, next(self._order), link.far_end, flight))

    def _rate_under_faults(self, link: Link, flight: _Flight, now: int) -> int:
        gbps, tally, is_data = link.gbps, self.tally, flight.is_data
        for fault in link.faults:
            if fault.kind == "slow_link":
                gbps = fault.gbps if fault.is_active(now) else gbps
            elif fault.is_active(now):
                tally.last_data_lost_ns = now if is_data else tally.last_data_lost_ns
                return 0
            elif is_data and now >= fault.until_ns and tally.first_data_back_ns is None:
                tally.first_data_back_ns = now
        return gbps

    def _survives_queue(self, flight: _Flight, link: Link, gbps: int, now: int) -> bool:
        """A frame that meets a long queue is marked, trimmed or dropped."""
        switches, frame, is_priority = self._switches, flight.frame, flight.is_priority
        queued = ((link.priority_free_at if is_priority else link.free_at) - now) * gbps // 8
        if queued <= switches.ecn_from_bytes:
            return True
        if queued + len(frame) > switches.queue_bytes:
            trimmed = self.trim(frame) if self.trim and switches.overflow == "trim" and not is_priority else None
            if trimmed:
                self.tally.trimmed += 1
                flight.trim_to(trimmed)
            return bool(trimmed)
        ramp = switches.ecn_to_bytes - switches.ecn_from_bytes
        if 0 < frame[15] & _ECN_BITS < _ECN_BITS and self._rng.random() * ramp < queued - switches.ecn_from_bytes:
            self.tally.marked += 1
            flight.frame, flight.packet = frame[:15] + bytes([frame[15] | _ECN_BITS]) + frame[16:], None
        return True

    def _arrive(self, flight: _Flight, now: int) -> None:
        self.tally.delivered += 1
        frame, packet, route = flight.frame, flight.packet, flight.route
        if destination := route.rewritten_destination:
            frame, packet = frame[: routing.DESTINATION.start] + destination + frame[routing.DESTINATION.stop :], None
        route.port.take(frame, route.plane, packet, now)
