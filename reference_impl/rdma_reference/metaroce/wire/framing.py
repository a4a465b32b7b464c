"""The encapsulations of Figure 4.1, and the mCRC.

The specification assigns no EtherType, IP protocol or ESUN layout; these are the ones of Meta's software implementation
and the protocol number for experiments.
"""

from collections import Counter
from collections.abc import Container, Hashable
from dataclasses import dataclass
from struct import Struct
from struct import error as Truncated
from zlib import crc32

from rdma_reference.metaroce.wire import psp
from rdma_reference.verbs.ports import SHORTEST_FRAME, Port

ENCAPSULATIONS = ("ipv6", "ipv4", "psp", "ipv6_no_udp", "ipv4_no_udp", "ethernet", "esun")
ADDRESS_BYTES = {"ipv6": 16, "psp": 16, "ipv6_no_udp": 16, "ipv4": 4, "ipv4_no_udp": 4}
SHORTEST_PACKET = {"ethernet": 46, "esun": 40}
"""Where no length field marks the end, the packet itself is padded to fill the shortest frame."""

ETHERNET = Struct("!6s6sH")
IPV6 = Struct("!IHBB16s16s")
IPV4 = Struct("!BBHHHBBH4s4s")
UDP = Struct("!HHHH")
ESUN = Struct("!BHB")

TYPE_IPV4, TYPE_IPV6, TYPE_METAROCE, TYPE_ESUN = 0x0800, 0x86DD, 0x88B6, 0xFC0E
TYPE_VLANS = (0x8100, 0x88A8)
PROTOCOL_UDP, PROTOCOL_METAROCE = 17, 253
NOT_ECT, ECT_0, CE = 0b00, 0b10, 0b11
DONT_FRAGMENT = 0x4000
HOP_LIMIT = 64
ESUN_LABEL_VALID = 0x20
ESUN_TTL = 7
PLAIN_HEADERS = ETHERNET.size + IPV6.size + UDP.size
MOST_KNOWN_HEADERS = 64
CRC_BYTES = 4
CRC_RESIDUE = 0x2144DF1C
"""The CRC of any bytes followed by their own CRC, lowest byte first."""


@dataclass(slots=True)
class Way:
    """How packets get from one local port to one port of a peer."""

    encapsulation: str
    port: Port
    peer_mac: bytes
    own_ip: bytes = b""
    peer_ip: bytes = b""
    keys: psp.Association | None = None


@dataclass(slots=True)
class Arrival:
    """An intact packet, what its outer headers said, and the way back to its sender."""

    way: Way
    entropy: int
    marked: bool
    hop_limit: int
    packet: memoryview


class Framer:
    """Puts packets into frames and takes them out, for one device."""

    def __init__(self, encapsulations: Container[str], udp_port: int, counts: Counter[str]) -> None:
        self.udp_port = udp_port
        self.associations: dict[int, psp.Association] = {}
        self._encapsulations = encapsulations
        self._counts = counts
        self._known: dict[Hashable, tuple[Way, int, bool, int, slice]] = {}
        """What was read from plain IPv6 and UDP headers, which repeat from packet to packet of a flow."""

    def wrap(
        self, way: Way, packet: bytes, entropy: int, dscp: int, ecn: int = NOT_ECT, hop_limit: int = HOP_LIMIT
    ) -> bytes:
        """The frame for a packet. `entropy` goes into the UDP source port, or else a flow label (7.1)."""
        encapsulation = way.encapsulation
        if encapsulation in SHORTEST_PACKET:
            packet = packet.ljust(SHORTEST_PACKET[encapsulation], b"\0")
        if encapsulation == "ethernet":
            return ETHERNET.pack(way.peer_mac, way.port.mac, TYPE_METAROCE) + packet
        if way.keys is not None:
            body, udp_port = way.keys.seal(PROTOCOL_METAROCE, packet), psp.UDP_PORT
        else:
            body, udp_port = packet + crc32(packet).to_bytes(CRC_BYTES, "little"), self.udp_port
        if encapsulation == "esun":
            esun = ESUN.pack(ESUN_LABEL_VALID | dscp >> 3 << 2 | ecn, entropy & 0xFFFF, ESUN_TTL << 4)
            return ETHERNET.pack(way.peer_mac, way.port.mac, TYPE_ESUN) + esun + body
        if encapsulation.endswith("no_udp"):
            udp, protocol, label = b"", PROTOCOL_METAROCE, entropy
        else:
            udp, protocol, label = UDP.pack(entropy, udp_port, UDP.size + len(body), 0), PROTOCOL_UDP, 0
        length, traffic_class = len(udp) + len(body), dscp << 2 | ecn
        if len(way.peer_ip) == 4:
            ethertype, ip = TYPE_IPV4, _ipv4_header(way, traffic_class, length, protocol)
        else:
            first_word = 6 << 28 | traffic_class << 20 | label
            ethertype, ip = TYPE_IPV6, IPV6.pack(first_word, length, protocol, hop_limit, way.own_ip, way.peer_ip)
        frame = b"".join((ETHERNET.pack(way.peer_mac, way.port.mac, ethertype), ip, udp, body))
        return frame.ljust(SHORTEST_FRAME, b"\0")

    def unwrap(self, port: Port, frame: bytes) -> Arrival | None:
        """The packet in a frame, unless the frame is something else or is damaged."""
        key = port, self.udp_port, frame[:PLAIN_HEADERS], len(frame)
        if known := self._known.get(key):
            way, entropy, marked, hop_limit, extent = known
            arrival = Arrival(way, entropy, marked, hop_limit, memoryview(frame)[extent])
        elif opened := self._open_new(port, frame, key):
            arrival = opened
        else:
            return None
        return arrival if self._check_integrity(arrival) else None

    def _open_new(self, port: Port, frame: bytes, key: Hashable) -> Arrival | None:
        try:
            arrival = self._open(port, memoryview(frame))
        except Truncated:
            return None
        if arrival is None or arrival.way.encapsulation not in self._encapsulations:
            return None
        if arrival.way.encapsulation == "ipv6" and int.from_bytes(frame[12:14]) == TYPE_IPV6:
            if len(self._known) >= MOST_KNOWN_HEADERS:
                self._known.clear()
            extent = slice(PLAIN_HEADERS, PLAIN_HEADERS + len(arrival.packet))
            self._known[key] = arrival.way, arrival.entropy, arrival.marked, arrival.hop_limit, extent
        return arrival

    def _open(self, port: Port, frame: memoryview) -> Arrival | None:
        _, peer_mac, ethertype = ETHERNET.unpack_from(frame)
        body = frame[ETHERNET.size :]
        while ethertype in TYPE_VLANS:
            ethertype, body = int.from_bytes(body[2:4]), body[4:]
        if ethertype == TYPE_IPV6:
            first_word, length, protocol, hop_limit, source, destination = IPV6.unpack_from(body)
            way = Way("ipv6", port, peer_mac, destination, source)
            packet = body[IPV6.size : IPV6.size + length]
            return self._open_ip(
                Arrival(way, first_word & 0xFFFFF, first_word >> 20 & 3 == CE, hop_limit, packet), protocol
            )
        if ethertype == TYPE_IPV4:
            first, traffic_class, length, _, _, ttl, protocol, _, source, destination = IPV4.unpack_from(body)
            way = Way("ipv4", port, peer_mac, destination, source)
            return self._open_ip(
                Arrival(way, 0, traffic_class & 3 == CE, ttl, body[4 * (first & 0xF) : length]), protocol
            )
        if ethertype == TYPE_ESUN:
            first, label, last = ESUN.unpack_from(body)
            return Arrival(Way("esun", port, peer_mac), label, first & 3 == CE, last >> 4, body[ESUN.size :])
        if ethertype == TYPE_METAROCE:
            return Arrival(Way("ethernet", port, peer_mac), 0, False, 0, body)
        return None

    def _open_ip(self, arrival: Arrival, protocol: int) -> Arrival | None:
        """The UDP checksum is not looked at (4.1)."""
        way = arrival.way
        if protocol == PROTOCOL_METAROCE:
            way.encapsulation += "_no_udp"
            return arrival
        if protocol != PROTOCOL_UDP:
            return None
        arrival.entropy, udp_port, length, _ = UDP.unpack_from(arrival.packet)
        arrival.packet = arrival.packet[UDP.size : length]
        if udp_port == self.udp_port:
            return arrival
        if udp_port == psp.UDP_PORT and way.encapsulation == "ipv6":
            way.encapsulation = "psp"
            way.keys = self.associations.get(psp.HEADER.unpack_from(arrival.packet)[4])
            return arrival if way.keys else None
        return None

    def _check_integrity(self, arrival: Arrival) -> bool:
        """Check and remove the mCRC or what stands in for it (4.1)."""
        way = arrival.way
        if way.encapsulation == "ethernet":
            return True
        if way.keys is not None:
            clear = way.keys.open(bytes(arrival.packet))
            arrival.packet = memoryview(clear or b"")
            return clear is not None
        if crc32(arrival.packet) != CRC_RESIDUE:
            self._counts["crc_errors"] += 1
            return False
        arrival.packet = arrival.packet[:-CRC_BYTES]
        return True


def _ipv4_header(way: Way, traffic_class: int, length: int, protocol: int) -> bytes:
    fields = (0x45, traffic_class, IPV4.size + length, 0, DONT_FRAGMENT, HOP_LIMIT, protocol)
    # 0x10000 is 1 modulo 0xFFFF, so the header as one number is congruent to the sum of its words.
    checksum = -int.from_bytes(IPV4.pack(*fields, 0, way.own_ip, way.peer_ip)) % 0xFFFF
    return IPV4.pack(*fields, checksum, way.own_ip, way.peer_ip)
