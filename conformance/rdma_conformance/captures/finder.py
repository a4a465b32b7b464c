"""Finds the protocols' packets among a capture's frames, and tells the capture's faults from the sender's.

A port is only a hint: the protocols share opcode values, and other traffic shares their ports. A right CRC proves
whose a packet is. A packet without one counts if its route has proved itself, or if its headers are faultless.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rdma_conformance.captures.bare_frames import FCS_BYTES, BareFrames, ends_in_fcs
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.links import Content, content
from rdma_conformance.captures.reading import Record
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.carriers import Overrides, length_fields
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.layout import layout_of
from rdma_conformance.wire.model import MIN_FRAME_BYTES
from rdma_conformance.wire.packet import Packet, Problem

MAX_ROUTES = 65_536
MAX_TUNNELS = 4
_MAX_LABELS = 200
_NAMED_IN_A_MESSAGE = 5


class Dialect:
    """One protocol as this capture speaks it."""

    def __init__(self, protocol: str, context: Context, ports: tuple[int, ...]) -> None:
        self.protocol = protocol
        sections = catalogues.load(protocol).sections
        numbers: Overrides = {**context.numbers, "udp_port": ports}
        self.codec = Codec(sections, context.readings(protocol), numbers=numbers, psp_keys=context.psp_keys)
        self.wire = wire = self.codec.wire
        self.own_port = wire.announced_by["udp_port"][0]
        trim_settings = wire.trimming["dscp_settings"] if wire.trimming else ()
        self._trim_dscps = {context.settings[name] for name in trim_settings if name in context.settings}
        self._allowed = {
            f"{header.name}.{field.name}": field.valid or {0}
            for header in wire.transport_headers()
            for field in header.fields.values()
            if field.valid or field.reserved
        }

    def read(self, frame: bytes, snapped: int, bare: BareFrames) -> Packet | None:
        """Decodes, undoing what captures do to frames."""
        packet = self.codec.decode(frame, snapped)
        if packet is None:
            return None
        if "ip.src" not in packet.fields:
            return bare.as_sent(self.codec, packet)
        if packet.problem in (Problem.BAD_LENGTH, Problem.TRIMMED) and not self._marked_trimmed(packet):
            # Mirror sessions and taps cut frames without saying so.
            key, base = length_fields(self.codec.outer_layers(packet))[0]
            if packet[key] + base > len(frame) + snapped:
                return self.codec.decode(frame, packet[key] + base - len(frame))
        if (packet.problem or packet.crc_ok is False) and self._marked_trimmed(packet):
            packet.problem, packet.crc_ok = Problem.TRIMMED, None
        return packet

    def has_own_opcode(self, packet: Packet) -> bool:
        return packet.fields.get(self.wire.opcode_field) in self.wire.own_codes

    def is_faultless(self, packet: Packet) -> bool:
        if not packet.opcode or packet.problem not in (None, Problem.TRIMMED, Problem.SNAPPED):
            return False
        if packet.length and self.wire.opcodes[packet.opcode].payload == "none" and "ip.src" in packet.fields:
            return False
        fields = packet.fields
        if "udp.length" in fields and fields["udp.length"] % self.wire.align:
            return False
        return self.wire.opcode_field in fields and all(
            fields[key] in allowed for key, allowed in self._allowed.items() if key in fields
        )

    def _marked_trimmed(self, packet: Packet) -> bool:
        return packet.fields.get("outer.dscp", packet["ip.dscp"]) in self._trim_dscps


class Route:
    """From one address to another, in one protocol."""

    __slots__ = ("addressing", "destination", "dialect", "source", "state")

    def __init__(self, dialect: Dialect, packet: Packet) -> None:
        self.dialect = dialect
        self.source, self.destination, _ = _route_key(packet)
        slots = layout_of(dialect.codec.outer_layers(packet)).slots
        self.addressing = packet.start - slots.get("ip.src", slots["eth.dst"]).span.start
        """Bytes from the addresses to the transport's start."""
        self.state: Any = None
        """The caller's, to save a lookup a frame."""


class Other(NamedTuple):
    """A frame that is left out."""

    label: str
    hint: str | None = None


_WRONG_FCS = Other("frames with a wrong FCS")


class Finder:
    def __init__(self, context: Context) -> None:
        specs = [catalogues.load(protocol) for protocol in catalogues.protocol_names()]
        known = [port for spec in specs for port in spec.sections["framing"]["announced_by"]["udp_port"]]
        given = [*context.udp_ports, *filter(None, [context.settings.get("udp_port")])]
        self._wanted = context.protocols
        self._dialects = [Dialect(spec.protocol, context, (*given, *known)) for spec in specs]
        self._routes: dict[tuple[Any, ...], Route] = {}
        self._bare: dict[int, BareFrames] = defaultdict(BareFrames)
        self.others: Counter[str] = Counter()
        self._hints: Counter[str] = Counter()

    def frames(self, records: Iterable[Record]) -> Iterator[tuple[Record, Packet, Route] | tuple[Record, Other, None]]:
        routes, dialect = self._routes, self._dialects[0]
        for record in records:
            packet = dialect.codec.decode(record[2], record[3])
            if packet is not None and "ip.src" in (fields := packet.fields):
                route = routes.get((fields["ip.src"], fields["ip.dst"], fields.get("udp.dport")))
                if route is not None and route.dialect is not dialect:
                    dialect = route.dialect
                    packet = dialect.codec.decode(record[2], record[3])
                if route is not None and packet is not None and packet.problem is None and packet.crc_ok is not False:
                    yield record, packet, route
                    continue
            found = self._identify(record[2], record[3], dialect, self._bare[record[4]])
            if isinstance(found, Other):
                self._count(found)
                yield record, found, None
            else:
                dialect = found[1].dialect
                yield record, *found

    def why_nothing(self) -> str:
        """What a capture without a packet of the protocols held instead, and what might help."""
        if not self.others:
            return "the capture holds no frames"
        titles = " or ".join(catalogues.load(name).title for name in self._wanted)
        held = ", ".join(f"{label} ({count:,})" for label, count in self.others.most_common(_NAMED_IN_A_MESSAGE))
        hints = [hint for hint, _ in self._hints.most_common(_NAMED_IN_A_MESSAGE)]
        advice = "; ".join(hints) or "--udp-port N names a port other than the usual ones"
        return f"the capture holds no {titles} packet, but {held}; {advice}"

    def _count(self, other: Other) -> None:
        known = other.label in self.others or len(self.others) < _MAX_LABELS
        self.others[other.label if known else "other traffic"] += 1
        if other.hint:
            self._hints[other.hint] += 1

    def _identify(
        self, frame: bytes, snapped: int, likeliest: Dialect, bare: BareFrames
    ) -> tuple[Packet, Route] | Other:
        """Tries each protocol at each depth of tunnel: one's encapsulation may be just a tunnel to another."""
        read: dict[Dialect, Packet] = {}
        for _ in range(MAX_TUNNELS + 1):
            for dialect in dict.fromkeys([likeliest, *self._dialects]):
                if dialect not in read and (packet := dialect.read(frame, snapped, bare)):
                    read[dialect] = packet
                    if packet.crc_ok or (packet.encapsulation == "psp" and packet.opcode):
                        return self._routed(dialect, packet)
            held = content(frame)
            if any("ip.src" not in packet.fields for packet in read.values()) and bare.is_damaged(frame, snapped):
                return _WRONG_FCS
            if held.inner is None:
                return self._unproved(read) or self._other(held, recognised=bool(read))
            frame = held.inner
        return Other("tunnels nested too deep")

    def _unproved(self, read: dict[Dialect, Packet]) -> tuple[Packet, Route] | Other | None:
        if any(packet.problem is Problem.ENCRYPTED for packet in read.values()):
            return Other("PSP with unknown keys", "--site FILE can give PSP keys")
        if any(packet.problem is Problem.BAD_ICV for packet in read.values()):
            return Other("PSP that its key does not open", "see that the site file has the right PSP keys")
        if any(map(_damaged_on_the_link, read.values())):
            return _WRONG_FCS
        own = {dialect: packet for dialect, packet in read.items() if dialect.has_own_opcode(packet)}
        for dialect, packet in own.items():
            if (route := self._routes.get(_route_key(packet))) and route.dialect is dialect:
                return packet, route
        likely = [dialect for dialect, packet in own.items() if dialect.is_faultless(packet)]
        at_home = [dialect for dialect, packet in own.items() if packet.fields.get("udp.dport") == dialect.own_port]
        if at_home and (at_home[0] in likely or at_home[0].protocol in self._wanted):
            likely = [dialect for dialect in likely if dialect in at_home]
        elif len(likely) > 1:
            likely = [dialect for dialect in likely if dialect.protocol in self._wanted]
        if len(likely) > 1:
            return Other("packets that fit either protocol", "--protocol says which they are")
        return self._routed(likely[0], own[likely[0]]) if likely else None

    def _routed(self, dialect: Dialect, packet: Packet) -> tuple[Packet, Route] | Other:
        if dialect.wire.shares_port_with and not dialect.has_own_opcode(packet):
            return Other(dialect.wire.shares_port_with)
        if dialect.protocol not in self._wanted:
            return Other(dialect.protocol, f"leave out --protocol to take {dialect.protocol} too")
        key = _route_key(packet)
        route = self._routes.get(key)
        if route is None or route.dialect is not dialect:
            if len(self._routes) >= MAX_ROUTES:
                self._routes.clear()
            route = self._routes[key] = Route(dialect, packet)
        return packet, route

    def _other(self, held: Content, recognised: bool) -> Other:
        if held.udp_port is None:
            return Other(held.label)
        if recognised and not held.udp_payload:
            return Other(held.label, "capture with a longer snap length")
        first = held.udp_payload[:1]
        if not recognised and first and any(first[0] in dialect.wire.opcodes_by_code for dialect in self._dialects):
            return Other(held.label, f"try --udp-port {held.udp_port}")
        return Other(held.label)


def _route_key(packet: Packet) -> tuple[Any, ...]:
    layer = "ip" if "ip.src" in packet.fields else "eth"
    return packet[f"{layer}.src"], packet[f"{layer}.dst"], packet.fields.get("udp.dport")


def _damaged_on_the_link(packet: Packet) -> bool:
    """Whether the frame has an FCS, and that is wrong as well as the packet's own CRC."""
    frame = packet.raw
    has_fcs = len(frame) == packet.start + packet.size + FCS_BYTES and len(frame) > MIN_FRAME_BYTES
    return packet.crc_ok is False and has_fcs and not ends_in_fcs(frame)
