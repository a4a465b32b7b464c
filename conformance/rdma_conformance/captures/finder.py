"""Finds the protocols' packets among a capture's frames, and tells the capture's faults from the sender's.

A port is only a hint: the protocols share opcode values, and other traffic shares their ports. A right CRC proves
whose a packet is. A packet without one counts if its addresses have proved themselves, or if its headers are faultless.

Several processes may read one capture, each wanting other routes. So that all of them see the same routes, only
`_identify` may learn anything: every process runs it on the same frames.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from rdma_conformance.captures import tunnels
from rdma_conformance.captures.bare_frames import BareFrames
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.dialects import Dialect
from rdma_conformance.captures.fcs import FCS_BYTES, ends_in_fcs
from rdma_conformance.captures.left_out import LeftOut, Other, snap_advice
from rdma_conformance.captures.reading import Record
from rdma_conformance.captures.routes import Route, Routes, address_key
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.model import MIN_FRAME_BYTES
from rdma_conformance.wire.packet import Packet, Problem

MAX_ROUTES = 131_072
MAX_TUNNELS = 4

Found = tuple[Record, Packet | Other | None, Route | None]
"""A frame, what it is, and its route if it has one. What it is, is None on a route that is not wanted."""

_MAX_LABELS = 200
_WRONG_FCS = Other("frames with a wrong FCS")
_CUT_SHORT = "frames cut off within their headers"
_WHOLE_FRAMES = "capture whole frames (tcpdump -s 0)"
_FRAGMENTED = "came in IP fragments: only the first fragment was judged, and no CRC was checked"


class Finder:
    def __init__(
        self, context: Context, on_route: Callable[[Route], None] = lambda route: None, counts_others: bool = True
    ) -> None:
        """`on_route` is shown each new route. Of several processes, one `counts_others`: the frames without a route."""
        specs = [catalogues.load(protocol) for protocol in catalogues.protocol_names()]
        known = [port for spec in specs for port in spec.sections["framing"]["announced_by"]["udp_port"]]
        given = (*context.udp_ports, *filter(None, [context.settings.get("udp_port")]))
        self._ports = (*given, *known)
        self._wanted = context.protocols
        self._dialects = [Dialect(spec.protocol, context, given, known) for spec in specs]
        self._likeliest = self._dialects[0]
        self._proved: dict[tuple[Any, ...], Dialect] = {}
        """The protocol that is spoken between two addresses on a port."""
        self._bare: dict[int, BareFrames] = defaultdict(BareFrames)
        self._counts_others = counts_others
        self._labels: set[str] = set()
        self._reach = 0
        """The length of the latest head, which is likely that of the next."""
        self._was_in_a_tunnel = False
        self.routes = Routes(on_route)
        self._shortcuts = self.routes.shortcuts
        self.left_out = LeftOut()

    def frames(self, records: Iterable[Record], batch: int = 1) -> Iterator[Found]:
        """It reads up to `batch` frames ahead, which is faster, but never past one from which it may learn a route."""
        ready: list[Found] = []
        for record in records:
            frame, snapped = record[2], record[3]
            if found := (
                (self._was_in_a_tunnel and self._through_tunnel(record))
                or self._by_shortcut(record, frame, snapped)
                or self._by_route(record, frame, snapped)
            ):
                ready.append(found)
                if len(ready) < batch:
                    continue
            yield from ready
            ready.clear()
            if not found:
                yield self._identify(record)
        yield from ready

    def _through_tunnel(self, record: Record) -> Found | None:
        """For a frame of a known route in one wrapper. A capture that has one such frame usually has nothing else."""
        label, inner, snapped, _, _, _ = tunnels.content(record[2], record[3])
        if inner is None or label in (tunnels.IP_IN_IP, tunnels.FIRST_FRAGMENT):
            self._was_in_a_tunnel = False
            return None
        return self._by_shortcut(record, inner, snapped) or self._by_route(record, inner, snapped)

    def _by_shortcut(self, record: Record, frame: bytes, snapped: int) -> Found | None:
        """For a frame that begins like an earlier one. `frame` is that of the record, without its wrappers."""
        if (shortcut := self._shortcuts.get(frame[: self._reach])) is None:
            return None
        route, rest, at, head = shortcut
        if rest and not frame.startswith(rest, at):
            return None
        if head is None:
            return record, None, route
        if (packet := head.read(frame, snapped)) is None:
            return None
        if packet.crc_ok and packet.problem is None:
            return record, packet, route
        return record, self._on_known_route(record, packet, route.dialect), route

    def _by_route(self, record: Record, frame: bytes, snapped: int) -> Found | None:
        if (route := self.routes.recognise(frame)) is None:
            return None
        if not route.is_wanted:
            if self._reach:
                self.routes.add_shortcut(frame, route, self._reach, None)
            return record, None, route
        packet: Any = route.dialect.codec.decode(frame, snapped)
        if head := route.dialect.codec.head_of(frame):
            self._reach = head.reach
            self.routes.add_shortcut(frame, route, head.reach, head)
        return record, self._on_known_route(record, packet, route.dialect), route

    def _on_known_route(self, record: Record, packet: Packet, dialect: Dialect) -> Packet | Other:
        # Without a CRC, a snap length has cut it, unless a packet broker has and put an FCS there.
        if packet.problem is None and (packet.crc_ok or (packet.crc_ok is None and not ends_in_fcs(packet.raw))):
            return packet
        packet = dialect.mended(packet)
        other = _WRONG_FCS if _damaged_on_the_link(packet) else None
        for rival in self._dialects if packet.crc_ok is False else ():
            if rival is not dialect and (theirs := rival.codec.decode(packet.raw)) and theirs.crc_ok:
                label = f"packets of another protocol with the addresses and QPs of a {dialect.protocol} connection"
                other = Other(label, "--protocol chooses which to judge", may_be_ours=True)
        if other:
            self.left_out.others[other] += 1
            return other
        self._note_a_cut(record, packet)
        return packet

    def _note_a_cut(self, record: Record, packet: Packet) -> None:
        if packet.problem is Problem.SNAPPED:
            self.left_out.in_part[f"could not be judged: {_advice_on_cut(record, packet)}"] += 1

    def _identify(self, record: Record) -> Found:
        """Takes off one wrapper after another. One protocol's encapsulation may be just a tunnel to another."""
        _, _, frame, snapped, file = record
        read: dict[Dialect, Packet] = {}
        was_fragmented = False
        for depth in range(MAX_TUNNELS + 1):
            if depth and (found := self._by_shortcut(record, frame, snapped) or self._by_route(record, frame, snapped)):
                self._was_in_a_tunnel = depth == 1
                return self._found(*found, was_fragmented)
            held = tunnels.content(frame, snapped)
            if held.inner is None or held.label == tunnels.IP_IN_IP:
                dialect = self._proved_by_crc(frame, snapped, self._bare[file], read)
                if dialect or held.inner is None:
                    break
            frame, snapped = held.inner, held.snapped
            was_fragmented |= held.label == tunnels.FIRST_FRAGMENT
        else:
            return self._leave_out(record, Other("tunnels nested too deep", "take some off first", may_be_ours=True))

        is_bare = any("ip.src" not in packet.fields for packet in read.values())
        if not dialect and is_bare and self._bare[file].is_damaged(frame, snapped):
            return self._leave_out(record, _WRONG_FCS)
        chosen = dialect or self._unproved(read) or self._other(record, held, read)
        if isinstance(chosen, Other):
            return self._leave_out(record, chosen)
        packet = read[chosen]
        if unwanted := self._unwanted(chosen, packet):
            return self._leave_out(record, unwanted)
        route = self._route(chosen, packet)
        if not route.is_wanted:
            return record, None, route
        self._note_a_cut(record, packet)
        return self._found(record, packet, route, was_fragmented)

    def _found(self, record: Record, packet: Packet | Other | None, route: Route | None, was_fragmented: bool) -> Found:
        if was_fragmented and isinstance(packet, Packet) and packet.snapped:
            self.left_out.in_part[_FRAGMENTED] += 1
        return record, packet, route

    def _leave_out(self, record: Record, other: Other) -> Found:
        if len(self._labels) < _MAX_LABELS:
            self._labels.add(other.label)
        if self._counts_others:
            is_named = other.label in self._labels
            rest = Other("other traffic", other.hint if other.may_be_ours else None, other.may_be_ours)
            self.left_out.others[other if is_named else rest] += 1
        return record, other, None

    def _proved_by_crc(
        self, frame: bytes, snapped: int, bare: BareFrames, read: dict[Dialect, Packet]
    ) -> Dialect | None:
        """Adds to `read` what each protocol makes of the frame, until one finds its CRC right."""
        for dialect in dict.fromkeys([self._likeliest, *self._dialects]):
            if dialect not in read and (packet := dialect.read(frame, snapped, bare)):
                read[dialect] = packet
                # MRC and RoCEv2 have the same CRC, so only the opcode tells them apart.
                may_be_anothers = dialect.wire.shares_port_with and not dialect.has_own_opcode(packet)
                if (packet.crc_ok and not may_be_anothers) or (packet.encapsulation == "psp" and packet.opcode):
                    return dialect
        return next((dialect for dialect in reversed(self._dialects) if dialect in read and read[dialect].crc_ok), None)

    def _unproved(self, read: dict[Dialect, Packet]) -> Dialect | Other | None:
        if any(packet.problem is Problem.ENCRYPTED for packet in read.values()):
            return Other("PSP with unknown keys", "--site FILE can give PSP keys", may_be_ours=True)
        if any(packet.problem is Problem.BAD_ICV for packet in read.values()):
            hint = "see that the site file has the right PSP keys"
            return Other("PSP that its key does not open", hint, may_be_ours=True)
        if any(map(_damaged_on_the_link, read.values())):
            return _WRONG_FCS
        own = {dialect: packet for dialect, packet in read.items() if dialect.has_own_opcode(packet)}
        for dialect, packet in own.items():
            if self._proved.get(address_key(packet)) is dialect:
                return dialect
        likely = [dialect for dialect, packet in own.items() if dialect.is_faultless(packet)]
        at_home = [dialect for dialect, packet in own.items() if packet.fields.get("udp.dport") == dialect.own_port]
        if at_home and (at_home[0] in likely or at_home[0].protocol in self._wanted):
            likely = [dialect for dialect in likely if dialect in at_home]
        elif len(likely) > 1:
            likely = [dialect for dialect in likely if dialect.protocol in self._wanted]
        if len(likely) > 1:
            return Other("packets that fit either protocol", "--protocol says which they are", may_be_ours=True)
        return likely[0] if likely else None

    def _unwanted(self, dialect: Dialect, packet: Packet) -> Other | None:
        if dialect.wire.shares_port_with and not dialect.has_own_opcode(packet):
            return Other(dialect.wire.shares_port_with)
        if dialect.protocol not in self._wanted and dialect.is_on_request:
            return Other(dialect.title, f"--protocol {dialect.protocol} judges it", may_be_ours=True)
        if dialect.protocol not in self._wanted:
            return Other(dialect.protocol, f"leave out --protocol to take {dialect.protocol} too")
        return None

    def _route(self, dialect: Dialect, packet: Packet) -> Route:
        if max(len(self.routes), len(self._proved)) >= MAX_ROUTES:
            self.routes.clear()
            self._proved.clear()
        self._likeliest = self._proved[address_key(packet)] = dialect
        return self.routes.of(dialect, packet)

    def _other(self, record: Record, held: tunnels.Content, read: dict[Dialect, Packet]) -> Other:
        if not record[2]:
            return Other("empty frames")  # A report's excerpt has them in place of the frames that it leaves out.
        if cut := next((packet for packet in read.values() if packet.problem is Problem.SNAPPED), None):
            return Other(_CUT_SHORT, _advice_on_cut(record, cut), may_be_ours=True)
        if record[3] and (held.label == tunnels.TOO_SHORT or (held.udp_port in self._ports and not held.udp_payload)):
            return Other(_CUT_SHORT, snap_advice(len(record[2])), may_be_ours=True)
        if held.is_opaque:
            return Other(held.label, "this wrapper cannot be taken off, so capture without it", may_be_ours=True)
        first = held.udp_payload[:1]
        if not read and first and any(first[0] in dialect.wire.opcodes_by_code for dialect in self._dialects):
            return Other(held.label, f"try --udp-port {held.udp_port}")
        return Other(held.label)


def _advice_on_cut(record: Record, packet: Packet) -> str:
    if packet.encapsulation == "psp":
        return f"a PSP packet that is cut cannot be decrypted, so {_WHOLE_FRAMES}"
    if "ip.src" not in packet.fields:
        return f"a frame without IP does not show its length once it may have been cut, so {_WHOLE_FRAMES}"
    return snap_advice(len(record[2]))


def _damaged_on_the_link(packet: Packet) -> bool:
    """Whether the frame has an FCS, and that is wrong as well as the packet's own CRC."""
    frame = packet.raw
    has_fcs = len(frame) == packet.start + packet.size + FCS_BYTES and len(frame) > MIN_FRAME_BYTES
    return packet.crc_ok is False and has_fcs and not ends_in_fcs(frame)
