"""RoCEv2 packets, with their Ethernet, IP and UDP headers."""

from dataclasses import dataclass
from struct import Struct
from typing import NamedTuple

from rdma_reference.mrc.wire import framing
from rdma_reference.mrc.wire.framing import IPV4, IPV6, NEXT_UDP, UDP

UDP_PORT = 4791
PSN_SPACE = 1 << 24
DEFAULT_PKEY = 0xFFFF

BTH = Struct("!BBHII")
RETH = Struct("!QII")
ATOMIC_ETH = Struct("!QIQQ")
WORD = Struct("!I")
ATOMIC_BYTES = 8
CNP_BYTES = 16
_SOLICITED, _MIGRATED, _ACK_REQUEST, _BECN = 0x80, 0x40, 1 << 31, 1 << 30

FIRST, MIDDLE, LAST, ONLY = 0, 1, 2, 4
WITH_IMMEDIATE = 1
SEND, WRITE = 0x00, 0x06
"""The opcode of a send or write is the sum of one of these, a place in the message, and perhaps WITH_IMMEDIATE."""
READ_REQUEST, READ_FIRST, READ_MIDDLE, READ_LAST, READ_ONLY = range(0x0C, 0x11)
ACKNOWLEDGE, ATOMIC_ACKNOWLEDGE, COMPARE_SWAP, FETCH_ADD = range(0x11, 0x15)
RESPONSES = range(READ_FIRST, ATOMIC_ACKNOWLEDGE + 1)
RC_OPCODES = range(0x20)
CNP = 0x81

ACK, RNR_NAK = 0x1F, 0x20
"""An ACK with these credits gives none. The low five bits of an RNR NAK are its timer."""
SEQUENCE_ERROR, INVALID_REQUEST, REMOTE_ACCESS_ERROR, REMOTE_OPERATIONAL_ERROR = range(0x60, 0x64)


class Packet(NamedTuple):
    opcode: int
    psn: int
    """On the wire it has 24 bits. Before it is sent it may have more."""
    body: bytes = b""
    """All that follows the BTH, without the padding."""
    ack_request: bool = False
    solicited: bool = False


class Arrival(NamedTuple):
    packet: Packet
    qpn: int
    pkey: int
    version: int
    datagram: framing.Datagram


def packets_for(length: int, mtu: int) -> int:
    return max(-(-length // mtu), 1)


def unwrap(psn: int, near: int) -> int:
    """The unbounded number closest to `near` that a PSN stands for. Half the space away counts as ahead."""
    return near - (near - psn + PSN_SPACE // 2) % PSN_SPACE + PSN_SPACE // 2


def rnr_delay_ns(code: int) -> int:
    """From 10 µs, doubling with every second code. 0 is the longest."""
    code = code or 32
    return 10_000 if code == 1 else (20_000 + 10_000 * (code % 2)) << code // 2 - 1


@dataclass(frozen=True, slots=True)
class Route:
    """What all packets of a connection share."""

    macs: bytes
    source: bytes
    destination: bytes
    source_port: int
    peer_qpn: int

    def frame(self, packet: Packet, traffic_class: int) -> bytes:
        padding, is_cnp = -len(packet.body) % 4, packet.opcode == CNP
        flags = _SOLICITED * packet.solicited | _MIGRATED * (not is_cnp) | padding << 4
        sequence = packet.psn % PSN_SPACE | _ACK_REQUEST * packet.ack_request
        bth = BTH.pack(packet.opcode, flags, DEFAULT_PKEY, self.peer_qpn | _BECN * is_cnp, sequence)
        transport = bth + packet.body + bytes(padding)
        length = UDP.size + len(transport) + framing.ICRC_SIZE
        udp = UDP.pack(self.source_port, UDP_PORT, length, 0)
        ethertype, ip = self._ip_header(length, traffic_class)
        return b"".join((self.macs, ethertype, ip, udp, transport, framing.invariant_crc(ip, udp, transport)))

    def _ip_header(self, length: int, traffic_class: int) -> tuple[bytes, bytes]:
        addresses = self.source, self.destination
        if len(self.source) == 16:
            first_word = 6 << 28 | traffic_class << 20
            return framing.ETHERTYPE_IPV6, IPV6.pack(first_word, length, NEXT_UDP, framing.HOP_LIMIT, *addresses)
        start = 0x45, traffic_class, IPV4.size + length, 0, framing.DONT_FRAGMENT, framing.HOP_LIMIT, NEXT_UDP
        checksum = framing.ipv4_checksum(IPV4.pack(*start, 0, *addresses))
        return framing.ETHERTYPE_IPV4, IPV4.pack(*start, checksum, *addresses)


def decode(frame: bytes) -> Arrival | None:
    """None unless it is a whole RoCEv2 packet with the right iCRC."""
    datagram = framing.parse(frame)
    if datagram is None or datagram.udp_port != UDP_PORT or datagram.outer_source or not datagram.length_is_true:
        return None
    if not datagram.intact:
        return None
    transport = datagram.packet
    opcode, flags, pkey, destination, sequence = BTH.unpack_from(transport)
    body = transport[BTH.size : len(transport) - (flags >> 4 & 3)]
    packet = Packet(opcode, sequence % PSN_SPACE, body, bool(sequence & _ACK_REQUEST), bool(flags & _SOLICITED))
    return Arrival(packet, destination % PSN_SPACE, pkey, flags & 0xF, datagram)
