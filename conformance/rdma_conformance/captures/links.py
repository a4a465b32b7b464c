"""The link layers of capture files, each turned into Ethernet."""

from collections.abc import Callable

Converter = Callable[[bytes], bytes]

VLAN_TAGS = (0x8100, 0x88A8, 0x9100)
IPV4, IPV6 = 0x0800, 0x86DD

_NO_ADDRESS = bytes(6)


def frame_from_ip(packet: bytes) -> bytes:
    ethertype = IPV6 if packet[:1] >= b"\x60" else IPV4
    return _NO_ADDRESS * 2 + ethertype.to_bytes(2) + packet


def frame_or_ip(data: bytes) -> bytes:
    """An Ethernet frame, of bytes that are one or that start at the IP header, as those of `tcpdump -x` do."""
    is_ipv4, is_ipv6 = data[:1] == b"\x45", b"\x60" <= data[:1] < b"\x70"
    length = int.from_bytes(data[2:4]) if is_ipv4 else 40 + int.from_bytes(data[4:6])
    has_ethertype = int.from_bytes(data[12:14]) in (IPV4, IPV6, *VLAN_TAGS)
    return frame_from_ip(data) if (is_ipv4 or is_ipv6) and (length == len(data) or not has_ethertype) else data


LINK_TYPES: dict[int, Converter | None] = {
    1: None,
    **dict.fromkeys((0, 108), lambda frame: frame_from_ip(frame[4:])),  # BSD loopback
    **dict.fromkeys((12, 14, 101, 228, 229), frame_from_ip),
    113: lambda frame: _NO_ADDRESS + frame[6:12] + frame[14:],  # SLL
    276: lambda frame: _NO_ADDRESS + frame[12:18] + frame[:2] + frame[20:],  # SLL2
}
"""By link type, what makes an Ethernet frame of a record; None where it is one."""
