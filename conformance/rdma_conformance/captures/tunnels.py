"""What a network wraps around a frame: mirror sessions, tunnels, timestamp headers and IP fragmentation."""

import struct
from typing import NamedTuple

from rdma_conformance.captures.fcs import FCS_BYTES, ends_in_fcs, was_sliced
from rdma_conformance.captures.links import IPV4, IPV6, VLAN_TAGS, frame_from_ip

IP_IN_IP = "IP in IP"
FIRST_FRAGMENT = "first IP fragments"
TOO_SHORT = "frames too short to read"

_LARGEST_802_3_LENGTH = 1500
_UDP, _FRAGMENT, _GRE = 17, 44, 47
_IP_IN_IP = (4, 41)
_IPV6_EXTENSIONS = (0, 43, 60)
_VXLAN_PORTS, _GENEVE_PORT = (4789, 8472), 6081
_ERSPAN_I_OR_II, _ERSPAN_III, _BRIDGED_ETHERNET, _NVIDIA_MIRROR, _ARISTA = 0x88BE, 0x22EB, 0x6558, 0x8949, 0xD28B
_GRE_CHECKSUM, _GRE_KEY, _GRE_SEQUENCE = 0x80, 0x20, 0x10
_ERSPAN_IP_FRAME = 2
_NVIDIA_HEADER_BYTES = 22
_ARISTA_TIMESTAMP_BYTES = {1: 8, 2: 6}
"""By the second digit from the right of the header's version."""

_read_ipv4 = struct.Struct(">BxH2xHxB").unpack_from

_ETHERTYPE_NAMES = {0x0806: "ARP", 0x88CC: "LLDP", 0x8808: "pause frames"}
_PROTOCOL_NAMES = {1: "ICMP", 6: "TCP", 58: "ICMPv6"}
# Tunnels that are known only by name.
_TUNNEL_ETHERTYPES = {0x8847: "MPLS", 0x88E5: "MACsec", 0x88E7: "MAC in MAC", 0x8926: "VN-Tag", 0x894F: "NSH"}
_TUNNEL_PROTOCOLS = {50: "IPsec ESP", 97: "EtherIP", 115: "L2TPv3", 137: "MPLS in IP", 143: "Ethernet in IP"}
_TUNNEL_PORTS = {1701: "L2TP", 2152: "GTP-U", 4754: "GRE in UDP", 4790: "VXLAN-GPE", 6635: "MPLS in UDP", 37008: "TZSP"}


class Content(NamedTuple):
    """What a frame holds, one wrapper deep."""

    label: str
    inner: bytes | None = None
    """The frame without the wrapper."""
    snapped: int = 0
    """How many bytes are missing from the end of `inner`, as far as the wrapper tells."""
    udp_port: int | None = None
    udp_payload: bytes = b""
    is_opaque: bool = False
    """Whether it is a wrapper that cannot be taken off, and so may hide packets of the protocols."""


_Datagram = tuple[int, int, int, int | None]
"""An IP packet's protocol, where its payload starts and ends in the frame, and its offset if it is a fragment."""


def content(frame: bytes, snapped: int = 0) -> Content:
    try:
        return _ethernet(frame, snapped)
    except (IndexError, struct.error):
        return Content(TOO_SHORT)


def _word(frame: bytes, at: int) -> int:
    return frame[at] << 8 | frame[at + 1]


def _ethernet(frame: bytes, snapped: int) -> Content:
    at = 14
    while (ethertype := frame[at - 2] << 8 | frame[at - 1]) in VLAN_TAGS:
        at += 4
    if ethertype in (IPV4, IPV6):
        return _ip(frame, at, _ipv4(frame, at) if ethertype == IPV4 else _ipv6(frame, at))
    if ethertype == _ARISTA:
        return _arista(frame, at, snapped)
    if ethertype in _TUNNEL_ETHERTYPES:
        return Content(_TUNNEL_ETHERTYPES[ethertype], is_opaque=True)
    if ethertype <= _LARGEST_802_3_LENGTH:
        return Content("LLC")
    return Content(_ETHERTYPE_NAMES.get(ethertype, f"EtherType {ethertype:#06x}"))


def _arista(frame: bytes, at: int, snapped: int) -> Content:
    """The header stands before the frame's own EtherType: a subtype, a version and a timestamp."""
    subtype, version = _word(frame, at), _word(frame, at + 2)
    size = _ARISTA_TIMESTAMP_BYTES.get(version >> 4 & 0xF)
    if subtype != 1 or size is None:
        return Content(f"Arista header of subtype {subtype}, version {version:#x}", is_opaque=True)
    end = len(frame) - FCS_BYTES * ends_in_fcs(frame)
    return Content("Arista timestamp", frame[: at - 2] + frame[at + 4 + size : end], snapped)


def _ipv4(frame: bytes, at: int) -> _Datagram:
    first, length, flags_and_offset, protocol = _read_ipv4(frame, at)
    header_bytes = (first & 0xF) * 4
    offset = flags_and_offset & 0x1FFF if flags_and_offset & 0x3FFF else None
    return protocol, at + (header_bytes if header_bytes > 20 else 20), at + length, offset


def _ipv6(frame: bytes, at: int) -> _Datagram:
    protocol, start, end = frame[at + 6], at + 40, at + 40 + _word(frame, at + 4)
    while protocol in _IPV6_EXTENSIONS:
        protocol, start = frame[start], start + 8 + frame[start + 1] * 8
    if protocol == _FRAGMENT:
        return frame[start], start + 8, end, _word(frame, start + 2) >> 3
    return protocol, start, end, None


def _ip(frame: bytes, at: int, datagram: _Datagram) -> Content:
    protocol, start, end, fragment_offset = datagram
    if fragment_offset:
        return Content("IP fragments after the first")
    payload = frame[start : len(frame) - FCS_BYTES if was_sliced(frame, end) else end]
    missing = end - start - len(payload) if end > start + len(payload) else 0
    if protocol == _UDP:
        return _udp(payload, missing) if fragment_offset is None else _unfragmented(frame[: at + 40], at, payload)
    if protocol in _IP_IN_IP:
        return Content(IP_IN_IP, frame_from_ip(payload), missing)
    if protocol == _GRE:
        return _gre(payload, missing)
    if protocol in _PROTOCOL_NAMES:
        return Content(_PROTOCOL_NAMES[protocol])
    if fragment_offset is not None:
        # Without UDP, nothing in a first fragment says how long the packet was.
        return Content(f"fragments of IP protocol {protocol}", is_opaque=True)
    return Content(_TUNNEL_PROTOCOLS.get(protocol, f"IP protocol {protocol}"), is_opaque=protocol in _TUNNEL_PROTOCOLS)


def _unfragmented(head: bytes, at: int, udp: bytes) -> Content:
    """A first fragment, as the whole packet would look after a snap length had cut it at the same place.

    Fragments are not reassembled: a capture filter on a UDP port keeps only first ones, and a CRC that covers the
    IPv4 header could no longer be checked, since fragmenting changes that header.
    """
    length = _word(udp, 4)
    if _word(head, at - 2) == IPV6:
        header = head[: at + 4] + length.to_bytes(2) + bytes([_UDP]) + head[at + 7 :]
    else:
        total = min(20 + length, 0xFFFF).to_bytes(2)
        header = head[:at] + bytes([0x45, head[at + 1]]) + total + bytes(4) + head[at + 8 : at + 20]
    return Content(FIRST_FRAGMENT, header + udp, max(0, length - len(udp)))


def _udp(udp: bytes, missing: int) -> Content:
    port = udp[2] << 8 | udp[3]
    if port in _VXLAN_PORTS:
        return Content("VXLAN", udp[16:], missing)
    if port == _GENEVE_PORT:
        return _by_protocol_type("Geneve", _word(udp, 10), udp[16 + 4 * (udp[8] & 0x3F) :], missing)
    label = _TUNNEL_PORTS.get(port, f"UDP to port {port}")
    return Content(label, udp_port=port, udp_payload=udp[8:], is_opaque=port in _TUNNEL_PORTS)


def _gre(gre: bytes, missing: int) -> Content:
    flags, kind = gre[0], _word(gre, 2)
    at = 4 + 4 * (flags & (_GRE_CHECKSUM | _GRE_KEY | _GRE_SEQUENCE)).bit_count()
    if kind == _ERSPAN_I_OR_II:
        # Only type II has a sequence number, and a header of its own.
        return Content("ERSPAN", gre[at + 8 :] if flags & _GRE_SEQUENCE else gre[at:], missing)
    if kind == _ERSPAN_III:
        has_platform_header, frame_type = gre[at + 11] & 1, gre[at + 10] >> 2 & 0x1F
        inner = gre[at + 12 + 8 * has_platform_header :]
        return Content("ERSPAN", frame_from_ip(inner) if frame_type == _ERSPAN_IP_FRAME else inner, missing)
    if kind == _NVIDIA_MIRROR:
        return Content("NVIDIA mirror", gre[at + _NVIDIA_HEADER_BYTES :], missing)
    return _by_protocol_type("GRE", kind, gre[at:], missing)


def _by_protocol_type(tunnel: str, kind: int, inner: bytes, missing: int) -> Content:
    if kind == _BRIDGED_ETHERNET:
        return Content(tunnel, inner, missing)
    if kind in (IPV4, IPV6):
        return Content(tunnel, frame_from_ip(inner), missing)
    return Content(f"{tunnel} of protocol type {kind:#06x}", is_opaque=True)
