"""Ethernet, SRv6, IP and UDP around a transport packet, and the iCRC behind it (6.2.2.1, 7.5.5, 9.3.5)."""

from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from struct import Struct
from typing import Any
from zlib import crc32

ETHERTYPE_IPV4 = b"\x08\x00"
ETHERTYPE_IPV6 = b"\x86\xdd"
VLAN_ETHERTYPES = (b"\x81\x00", b"\x88\xa8")
NEXT_IPV4, NEXT_UDP, NEXT_IPV6, NEXT_ROUTING = 4, 17, 41, 43
SEGMENT_ROUTING = 4
DONT_FRAGMENT = 0x4000
HOP_LIMIT = 64
NOT_ECT, ECT0, CE = 0, 2, 3

IPV4 = Struct("!BBHHHBBH4s4s")
IPV6 = Struct("!IHBB16s16s")
SRH = Struct("!BBBBBBH")
UDP = Struct("!HHHH")
BTH_SIZE = 12
ICRC_SIZE = 4
PLAIN_HEADERS = 14 + IPV6.size + UDP.size
CRC_OF_LEADING_ONES = crc32(b"\xff" * 8)


def invariant_crc(ip: bytes, udp: bytes, packet: bytes) -> bytes:
    """RoCEv2's iCRC, in which the fields that may change on the way count as ones."""
    return crc32(memoryview(packet)[5:], _crc_of_headers(ip, udp, packet[:4])).to_bytes(ICRC_SIZE, "little")


@lru_cache(maxsize=4096)
def _crc_of_headers(ip: bytes, udp: bytes, start_of_bth: bytes) -> int:
    if ip[0] >> 4 == 6:
        masked_ip = b"\x6f\xff\xff\xff" + ip[4:7] + b"\xff" + ip[8:]
    else:
        masked_ip = ip[:1] + b"\xff" + ip[2:8] + b"\xff" + ip[9:10] + b"\xff\xff" + ip[12:]
    return crc32(masked_ip + udp[:6] + b"\xff\xff" + start_of_bth + b"\xff", CRC_OF_LEADING_ONES)


def ipv4_checksum(header: bytes) -> int:
    """The ones' complement sum of 16-bit words is the remainder by 0xFFFF. A valid header gives 0."""
    return -int.from_bytes(header) % 0xFFFF


def ipv4_header(traffic_class: int, payload_length: int, source: bytes, destination: bytes) -> bytes:
    length = IPV4.size + payload_length
    header = IPV4.pack(0x45, traffic_class, length, 0, DONT_FRAGMENT, HOP_LIMIT, NEXT_UDP, 0, source, destination)
    return header[:10] + ipv4_checksum(header).to_bytes(2) + header[12:]


def ipv6_header(traffic_class: int, label: int, length: int, inside: int, source: bytes, destination: bytes) -> bytes:
    return IPV6.pack(6 << 28 | traffic_class << 20 | label, length, inside, HOP_LIMIT, source, destination)


def routing_header(inside: int, segments: tuple[bytes, ...]) -> bytes:
    """An SRH that holds the second container, still to be visited, or else a copy of the only one (9.2)."""
    segments_left = len(segments) - 1
    return SRH.pack(inside, 2, SEGMENT_ROUTING, segments_left, 0, 0, 0) + segments[-1]


@lru_cache(maxsize=4096)
def _headers(
    source: bytes,
    destination: bytes,
    udp_port: int,
    traffic_class: int,
    entropy: int,
    length: int,
    udp_length: int | None,
) -> tuple[bytes, bytes, bytes]:
    """The EtherType, IP header and UDP header, which repeat from packet to packet of a path."""
    udp = UDP.pack(entropy & 0xFFFF, udp_port, length if udp_length is None else udp_length, 0)
    if len(source) == 4:
        return ETHERTYPE_IPV4, ipv4_header(traffic_class, length, source, destination), udp
    return ETHERTYPE_IPV6, ipv6_header(traffic_class, entropy >> 16, length, NEXT_UDP, source, destination), udp


@dataclass(frozen=True, slots=True)
class Route:
    """The addresses between one local port and a peer. `outer_source` is set under SRv6."""

    macs: bytes
    source: bytes
    destination: bytes
    outer_source: bytes | None = None
    with_srh: bool = False

    def frame(
        self,
        packet: bytes,
        udp_port: int,
        traffic_class: int,
        entropy: int,
        segments: tuple[bytes, ...],
        udp_length: int | None = None,
    ) -> bytes:
        """Wrap a packet, putting its entropy into the fields of Table 7-2."""
        length = UDP.size + len(packet) + ICRC_SIZE
        ethertype, ip, udp = _headers(
            self.source, self.destination, udp_port, traffic_class, entropy, length, udp_length
        )
        icrc = invariant_crc(ip, udp, packet)
        if self.outer_source is None:
            return b"".join((self.macs, ethertype, ip, udp, packet, icrc))
        inside, label = NEXT_IPV4 if ethertype == ETHERTYPE_IPV4 else NEXT_IPV6, entropy >> 16
        segments = segments or (self.destination.rjust(16, b"\0"),)
        srh = routing_header(inside, segments) if self.with_srh else b""
        length += len(srh) + len(ip)
        outer = ipv6_header(
            traffic_class, label, length, NEXT_ROUTING if srh else inside, self.outer_source, segments[0]
        )
        return b"".join((self.macs, ETHERTYPE_IPV6, outer, srh, ip, udp, packet, icrc))


@dataclass(slots=True)
class Envelope:
    """What the headers up to UDP say."""

    source_mac: bytes
    outer_source: bytes | None
    source: bytes
    destination: bytes
    dscp: int
    marked: bool
    entropy: int
    udp_port: int
    udp_length: int
    length_is_true: bool
    extent: tuple[bytes, bytes, int, int]
    """The IP and UDP headers, and where the packet after them begins and ends."""


@dataclass(slots=True)
class Datagram(Envelope):
    """A UDP datagram as it arrived. `packet` lacks the iCRC if `intact`, and is whatever is left otherwise."""

    intact: bool
    packet: bytes


_envelope_fields = attrgetter(*(field.name for field in fields(Envelope)))


def parse(frame: bytes) -> Datagram | None:
    """The datagram in a frame, with or without its outer SRv6 header (9.3.5.1); None if it has none."""
    if frame[12:14] == ETHERTYPE_IPV6 and len(frame) > PLAIN_HEADERS and frame[20] == NEXT_UDP:
        members = _repeated_members(frame[:PLAIN_HEADERS], len(frame))
    else:
        members = _envelope_members(frame, len(frame))
    if members is None:
        return None
    ip_header, udp_header, packet_at, end = members[-1]
    packet = frame[packet_at : end - ICRC_SIZE]
    icrc = invariant_crc(ip_header, udp_header, packet)
    intact = len(packet) >= BTH_SIZE and icrc == frame[end - ICRC_SIZE : end]
    members += intact, packet if intact else frame[packet_at:end]
    return Datagram(*members)


def _envelope_members(frame: bytes, size: int) -> tuple[Any, ...] | None:
    envelope = _parse_ethernet(frame, size)
    return None if envelope is None else _envelope_fields(envelope)


_repeated_members = lru_cache(maxsize=4096)(_envelope_members)
"""For headers alone, which repeat from packet to packet of a path."""


def _parse_ethernet(frame: bytes, size: int) -> Envelope | None:
    at = 12
    while frame[at : at + 2] in VLAN_ETHERTYPES:
        at += 4
    ethertype = frame[at : at + 2]
    at += 2
    if ethertype == ETHERTYPE_IPV4:
        return _parse_ip(frame, at, size, NEXT_IPV4)
    if ethertype != ETHERTYPE_IPV6 or size < at + IPV6.size:
        return None
    if frame[at + 6] == NEXT_UDP:
        return _parse_ip(frame, at, size, NEXT_IPV6)
    return _parse_srv6(frame, at)


def _parse_srv6(frame: bytes, at: int) -> Envelope | None:
    """Switches mark and trim the outer header alone, so its class and length are the ones that count."""
    first_word, length, inside, _, outer_source, _ = IPV6.unpack_from(frame, at)
    at += IPV6.size
    end = min(at + length, len(frame))
    if inside == NEXT_ROUTING and at + SRH.size <= end:
        inside = frame[at]
        at += SRH.size + 8 * frame[at + 1]
    datagram = _parse_ip(frame, at, end, inside)
    if datagram is not None:
        datagram.outer_source = outer_source
        datagram.dscp = first_word >> 22 & 0x3F
        datagram.marked |= first_word >> 20 & 3 == CE
    return datagram


def _parse_ip(frame: bytes, at: int, end: int, family: int) -> Envelope | None:
    if family == NEXT_IPV6 and at + IPV6.size <= end and frame[at] >> 4 == 6:
        first_word, length, inside, _, source, destination = IPV6.unpack_from(frame, at)
        traffic_class, label = first_word >> 20 & 0xFF, first_word & 0xFFFF
        udp_at = at + IPV6.size
    elif family == NEXT_IPV4 and at + IPV4.size <= end and frame[at] == 0x45:
        _, traffic_class, length, _, fragment, _, inside, _, source, destination = IPV4.unpack_from(frame, at)
        label, length, udp_at = 0, length - IPV4.size, at + IPV4.size
        if fragment & ~DONT_FRAGMENT or ipv4_checksum(frame[at:udp_at]):
            return None
    else:
        return None
    end = min(udp_at + length, end)
    packet_at = udp_at + UDP.size
    if inside != NEXT_UDP or end < packet_at + BTH_SIZE:
        return None
    source_port, udp_port, udp_length, _ = UDP.unpack_from(frame, udp_at)
    return Envelope(
        source_mac=frame[6:12],
        outer_source=None,
        source=source,
        destination=destination,
        dscp=traffic_class >> 2,
        marked=traffic_class & 3 == CE,
        entropy=label << 16 | source_port,
        udp_port=udp_port,
        udp_length=udp_length,
        length_is_true=udp_length == end - udp_at,
        extent=(frame[at:udp_at], frame[udp_at:packet_at], packet_at, end),
    )
