"""What a capture wraps around a frame: other link layers, mirror sessions and tunnels."""

from collections.abc import Callable
from typing import NamedTuple

Converter = Callable[[bytes], bytes]

VLAN_TAGS = (0x8100, 0x88A8, 0x9100)

_NO_ADDRESS = bytes(6)
_IPV4, _IPV6, _ARP, _LLDP, _PAUSE = 0x0800, 0x86DD, 0x0806, 0x88CC, 0x8808
_LARGEST_802_3_LENGTH = 1500
_UDP, _GRE, _FRAGMENT = 17, 47, 44
_IP_IN_IP = (4, 41)
_IPV6_EXTENSIONS = (0, 43, 60)
_ERSPAN_I_OR_II, _ERSPAN_III, _BRIDGED_ETHERNET = 0x88BE, 0x22EB, 0x6558
_GRE_CHECKSUM, _GRE_KEY, _GRE_SEQUENCE = 0x80, 0x20, 0x10
_ERSPAN_IP_FRAME = 2
_ETHERTYPE_NAMES = {_ARP: "ARP", _LLDP: "LLDP", _PAUSE: "pause frames"}
_PROTOCOL_NAMES = {1: "ICMP", 6: "TCP", _FRAGMENT: "IP fragments", _GRE: "GRE", 58: "ICMPv6"}


def frame_from_ip(packet: bytes) -> bytes:
    ethertype = _IPV6 if packet[:1] >= b"\x60" else _IPV4
    return _NO_ADDRESS * 2 + ethertype.to_bytes(2) + packet


LINK_TYPES: dict[int, Converter | None] = {
    1: None,
    **dict.fromkeys((0, 108), lambda frame: frame_from_ip(frame[4:])),  # BSD loopback
    **dict.fromkeys((12, 14, 101, 228, 229), frame_from_ip),
    113: lambda frame: _NO_ADDRESS + frame[6:12] + frame[14:],  # SLL
    276: lambda frame: _NO_ADDRESS + frame[12:18] + frame[:2] + frame[20:],  # SLL2
}
"""By link type, what makes an Ethernet frame of a record; None where it is one."""


class Content(NamedTuple):
    """What a frame holds, one tunnel deep."""

    label: str
    inner: bytes | None = None
    """The frame that it mirrors or tunnels."""
    udp_port: int | None = None
    udp_payload: bytes = b""


def content(frame: bytes) -> Content:
    try:
        return _content(frame)
    except IndexError:
        return Content("frames too short to read")


def _word(frame: bytes, at: int) -> int:
    return frame[at] << 8 | frame[at + 1]


def _content(frame: bytes) -> Content:
    at = 14
    while (ethertype := _word(frame, at - 2)) in VLAN_TAGS:
        at += 4
    if ethertype == _IPV4:
        protocol = _FRAGMENT if _word(frame, at + 6) & 0x3FFF else frame[at + 9]
        end, at = at + _word(frame, at + 2), at + max(20, (frame[at] & 0xF) * 4)
    elif ethertype == _IPV6:
        protocol, end, at = frame[at + 6], at + 40 + _word(frame, at + 4), at + 40
        while protocol in _IPV6_EXTENSIONS:
            protocol, at = frame[at], at + 8 + frame[at + 1] * 8
    elif ethertype <= _LARGEST_802_3_LENGTH:
        return Content("LLC")
    else:
        return Content(_ETHERTYPE_NAMES.get(ethertype, f"EtherType {ethertype:#06x}"))
    if protocol == _UDP:
        port = _word(frame, at + 2)
        return Content(f"UDP to port {port}", udp_port=port, udp_payload=frame[at + 8 : end])
    if protocol in _IP_IN_IP:
        return Content("IP in IP", frame_from_ip(frame[at:end]))
    label = _PROTOCOL_NAMES.get(protocol, f"IP protocol {protocol}")
    return Content(label, _mirrored(frame[at:end]) if protocol == _GRE else None)


def _mirrored(gre: bytes) -> bytes | None:
    flags, kind = gre[0], _word(gre, 2)
    at = 4 + 4 * (flags & (_GRE_CHECKSUM | _GRE_KEY | _GRE_SEQUENCE)).bit_count()
    if kind == _ERSPAN_I_OR_II:
        # Only type II has a sequence number, and a header of its own.
        return gre[at + 8 :] if flags & _GRE_SEQUENCE else gre[at:]
    if kind == _ERSPAN_III:
        has_platform_header, frame_type = gre[at + 11] & 1, gre[at + 10] >> 2 & 0x1F
        inner = gre[at + 12 + 8 * has_platform_header :]
        return frame_from_ip(inner) if frame_type == _ERSPAN_IP_FRAME else inner
    return gre[at:] if kind == _BRIDGED_ETHERNET else None
