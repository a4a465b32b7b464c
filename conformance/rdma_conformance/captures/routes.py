"""Routes, and knowing a frame's route from a few of its bytes, without decoding it."""

import struct
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any

from rdma_conformance.captures.dialects import Dialect
from rdma_conformance.wire.layout import Layout, layout_of
from rdma_conformance.wire.model import Layer
from rdma_conformance.wire.packet import Packet

_MAX_SHAPES = 16
_NUMBER_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}


class Route:
    """The packets of one opcode that go from one address to one QP, in one protocol."""

    __slots__ = ("addresses", "addressing", "destination", "dialect", "is_wanted", "opcode", "qps", "source", "state")

    def __init__(self, dialect: Dialect, packet: Packet) -> None:
        self.dialect = dialect
        self.source, self.destination, _ = address_key(packet)
        self.addresses = self.source + self.destination
        self.opcode = packet.opcode
        self.qps = {name: packet[name] for name in dialect.qp_fields if name in packet.fields}
        """The fields that name the QPs."""
        slots = layout_of(dialect.codec.outer_layers(packet)).slots
        self.addressing = packet.start - slots.get("ip.src", slots["eth.dst"]).span.start
        """Bytes from the addresses to the transport's start."""
        self.is_wanted = True
        """The frames of a route that is not wanted are left undecoded where that is possible."""
        self.state: Any = None
        """The caller's, to save a lookup a frame."""


def address_key(packet: Packet) -> tuple[Any, ...]:
    layer = "ip" if "ip.src" in packet.fields else "eth"
    return packet[f"{layer}.src"], packet[f"{layer}.dst"], packet.fields.get("udp.dport")


class Routes:
    """All that have been seen.

    A shape is the set of bytes that settle a frame's route: those that choose each next layer, the addresses, the
    opcode and the QPs. A capture has few shapes, so a frame is known after one or two dictionary lookups.
    """

    def __init__(self, on_new: Callable[[Route], None]) -> None:
        self._on_new = on_new
        self._routes: dict[tuple[Any, ...], Route] = {}
        self._known: dict[str, dict[tuple[Any, ...], Route]] = {}
        """By the `struct` format of a shape, and then by what that unpacks."""
        self._shapes: list[tuple[int, Callable[[bytes], tuple[Any, ...]], dict[tuple[Any, ...], Route]]] = []

    def __len__(self) -> int:
        return len(self._routes)

    def recognise(self, frame: bytes) -> Route | None:
        for size, unpack, known in self._shapes:
            if len(frame) >= size and (route := known.get(unpack(frame))) is not None:
                return route
        return None

    def of(self, dialect: Dialect, packet: Packet) -> Route:
        """The route of a decoded packet. From now on `recognise` knows frames like it, if their bytes can tell."""
        fields = packet.fields
        key = (dialect, packet.encapsulation, packet.opcode, *address_key(packet), *map(fields.get, dialect.qp_fields))
        route = self._routes.get(key)
        if route is None:
            route = Route(dialect, packet)
            self._on_new(route)
            self._routes[key] = route
        # Under PSP the QPs are encrypted, and a frame without IP has to be seen to learn whether it keeps its FCS.
        if packet.opcode and not packet.problem and "ip.src" in fields and packet.encapsulation != "psp":
            self._learn(_shape_of(dialect, packet), packet.raw, route)
        return route

    def clear(self) -> None:
        for table in (self._routes, self._known, self._shapes):
            table.clear()

    def _learn(self, shape: str, frame: bytes, route: Route) -> None:
        if shape not in self._known:
            if len(self._known) >= _MAX_SHAPES:
                return
            reader = struct.Struct(shape)
            self._shapes.append((reader.size, reader.unpack_from, self._known.setdefault(shape, {})))
        self._known[shape][struct.unpack_from(shape, frame)] = route


def _shape_of(dialect: Dialect, packet: Packet) -> str:
    wire, outer = dialect.wire, dialect.codec.outer_layers(packet)
    names = ["ip.src", "ip.dst", wire.opcode_field, *(name for name in dialect.qp_fields if name in packet.fields)]
    for name, header, _ in outer:
        deciding = (header.next_field, header.tail and header.tail.field, *header.fragment)
        names += [f"{name}.{field}" for field in deciding if field]
    headers = list(wire.opcodes[packet.opcode or ""].headers)
    while headers and not any(name.startswith(f"{headers[-1].name}.") for name in names):
        headers.pop()
    names += [header.when.field for header in headers if header.when]
    present = [header for header in headers if not header.when or packet[header.when.field] in header.when.values]
    layout = layout_of((*outer, *(Layer(header.name, header) for header in (wire.first, *present))))
    return _format_for(layout, tuple(names))


@lru_cache(maxsize=1024)
def _format_for(layout: Layout, names: tuple[str, ...]) -> str:
    """The `struct` format that reads the bytes of these fields and skips the rest."""
    spans = [layout.slots[name].span for name in names]
    wanted = {at for span in spans for at in range(span.start, span.stop)}
    runs = ((is_read, len(list(run))) for is_read, run in groupby(range(max(wanted) + 1), wanted.__contains__))
    return "=" + "".join(_NUMBER_CODES.get(size, f"{size}s") if is_read else f"{size}x" for is_read, size in runs)
