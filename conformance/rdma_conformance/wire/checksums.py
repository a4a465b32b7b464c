"""The transport's CRC and the Internet checksums."""

from collections.abc import Callable

from zlib_ng.zlib_ng import crc32

from rdma_conformance.wire.layout import Layout
from rdma_conformance.wire.model import WireFormat
from rdma_conformance.wire.packet import Fields, Packet

_UDP_PROTOCOL = 17
_UDP_HEADER_BYTES = 8


def compile_crc(wire: WireFormat, layout: Layout) -> Callable[[bytes, int], int]:
    """The CRC of a frame up to an offset, for a layout that reaches at least to the transport's first header."""
    first = layout.starts[wire.crc.get("from", wire.first.name)]
    masked = [layout.slots[key] for key in wire.crc.get("masked", ()) if key in layout.slots]
    leading = wire.crc.get("leading_ones", 0)
    if not masked and not leading:
        return lambda frame, stop: crc32(frame[first:stop])

    plain = max((slot.span.stop for slot in masked), default=first)
    width = leading + plain - first
    ones = sum(slot.mask(plain) for slot in masked) | ((1 << leading * 8) - 1) << (plain - first) * 8

    def crc(frame: bytes, stop: int) -> int:
        return crc32(frame[plain:stop], crc32((int.from_bytes(frame[first:plain]) | ones).to_bytes(width)))

    return crc


def internet_checksum(data: bytes) -> int:
    """RFC 1071. Summing 16-bit words with end-around carry is taking the remainder by 0xFFFF."""
    return -int.from_bytes(data + bytes(len(data) % 2)) % 0xFFFF


def _pseudo_header(fields: Fields, datagram: bytes) -> bytes:
    return b"".join((fields["ip.src"], fields["ip.dst"], _UDP_PROTOCOL.to_bytes(2), datagram[4:6]))


def udp_checksum(fields: Fields, datagram: bytes) -> int:
    """The checksum of a UDP datagram, whatever its own checksum field holds."""
    return internet_checksum(_pseudo_header(fields, datagram) + datagram[:6] + datagram[_UDP_HEADER_BYTES:]) or 0xFFFF


def right_udp_checksum(packet: Packet, captured: bool = False) -> int | None:
    """The one that a packet should have. None when it has zero or none, or the datagram is not all there.

    A sending host captures the sum of the pseudo-header alone, for its NIC to finish; if `captured`, that is None too.
    """
    fields, end = packet.fields, packet.start + packet.size
    if not fields.get("udp.checksum") or end > len(packet.raw) or packet.problem:
        return None
    psp_bytes = (fields["psp.hdr_ext_len"] + 1) * 8 if "psp.hdr_ext_len" in fields else 0
    datagram = packet.raw[packet.start - psp_bytes - _UDP_HEADER_BYTES : end]
    if captured and fields["udp.checksum"] == 0xFFFF - internet_checksum(_pseudo_header(fields, datagram)):
        return None
    return udp_checksum(fields, datagram)
