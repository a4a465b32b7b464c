"""Routes, and knowing a frame's route from a few of its bytes, without decoding it."""

import struct
from bisect import bisect_left
from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from rdma_conformance.captures.dialects import Dialect
from rdma_conformance.wire.decoder import Head
from rdma_conformance.wire.layout import Layout, layout_of
from rdma_conformance.wire.model import Layer
from rdma_conformance.wire.packet import Packet

_MAX_SHORTCUTS = 16_384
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


Shortcut = tuple[Route, bytes, int, Head | None]
"""For frames that begin alike: their route, if they also have these bytes at this offset, and a quick way to decode."""


class _Shape(NamedTuple):
    """The bytes that settle a route: those that choose each next layer, the addresses, the opcode and the QPs."""

    size: int
    unpack: Callable[[bytes], tuple[Any, ...]]
    offsets: tuple[int, ...]


class Routes:
    """All that have been seen. A capture has few shapes, so a frame is known after one or two dictionary lookups."""

    def __init__(self, on_new: Callable[[Route], None]) -> None:
        self._on_new = on_new
        self._routes: dict[tuple[Any, ...], Route] = {}
        self._shapes: dict[tuple[int, ...], tuple[_Shape, dict[tuple[Any, ...], Route]]] = {}
        """By its offsets: each shape, and the routes by what it unpacks."""
        self.shortcuts: dict[bytes, Shortcut] = {}
        """By the first bytes of a frame. They save time, and never lead to another route than `recognise` does."""
        self._latest_offsets: tuple[int, ...] = ()

    def __len__(self) -> int:
        return len(self._routes)

    def recognise(self, frame: bytes) -> Route | None:
        for (size, unpack, offsets), known in self._shapes.values():
            if len(frame) >= size and (route := known.get(unpack(frame))) is not None:
                self._latest_offsets = offsets
                return route
        return None

    def add_shortcut(self, frame: bytes, route: Route, reach: int, head: Head | None) -> None:
        """For all frames with the same first `reach` bytes as this one, which has just been recognised."""
        if len(self.shortcuts) >= _MAX_SHORTCUTS:
            self.shortcuts.clear()
        later = self._latest_offsets[bisect_left(self._latest_offsets, reach) :]
        rest, at = (frame[later[0] : later[-1] + 1], later[0]) if later else (b"", 0)
        self.shortcuts[frame[:reach]] = route, rest, at, head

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
        for table in (self._routes, self._shapes, self.shortcuts):
            table.clear()

    def _learn(self, shape: _Shape, frame: bytes, route: Route) -> None:
        if shape.offsets in self._shapes or len(self._shapes) < _MAX_SHAPES:
            self._shapes.setdefault(shape.offsets, (shape, {}))[1][shape.unpack(frame)] = route


def _shape_of(dialect: Dialect, packet: Packet) -> _Shape:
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
    return _shape_for(layout, tuple(names))


@lru_cache(maxsize=1024)
def _shape_for(layout: Layout, names: tuple[str, ...]) -> _Shape:
    """It reads the bytes of these fields and skips the rest."""
    spans = [layout.slots[name].span for name in names]
    wanted = {at for span in spans for at in range(span.start, span.stop)}
    runs = ((is_read, len(list(run))) for is_read, run in groupby(range(max(wanted) + 1), wanted.__contains__))
    codes = (_NUMBER_CODES.get(size, f"{size}s") if is_read else f"{size}x" for is_read, size in runs)
    reader = struct.Struct("=" + "".join(codes))
    return _Shape(reader.size, reader.unpack_from, tuple(sorted(wanted)))
