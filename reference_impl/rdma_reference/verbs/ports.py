"""Ethernet ports, each of which sends one frame at a time at link rate."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from rdma_reference.verbs.errors import Refused

SHORTEST_FRAME = 60
FRAMING_BYTES = 24  # FCS, preamble and the gap between frames


@lru_cache(maxsize=4096)
def mac_bytes(text: str) -> bytes:
    try:
        address = bytes.fromhex(text.replace(":", ""))
    except ValueError:
        address = b""
    if len(address) != 6:
        raise Refused(f"{text!r} is not a MAC address")
    return address


@lru_cache(maxsize=4096)
def ip_bytes(text: str) -> bytes:
    """The 4 or 16 bytes of an address."""
    try:
        return ip_address(text).packed
    except ValueError:
        raise Refused(f"{text!r} is not an IP address") from None


class Port:
    """One port. Frames in `waiting` leave before the transport is asked for more."""

    __slots__ = ("free_at", "gbps", "index", "ipv4", "ipv6", "mac", "up", "waiting")

    def __init__(self, index: int, addresses: Mapping[str, str], gbps: int) -> None:
        self.index = index
        self.mac = mac_bytes(addresses["mac"])
        self.ipv4 = ip_bytes(addresses.get("ipv4", "0.0.0.0"))
        self.ipv6 = ip_bytes(addresses.get("ipv6", "::"))
        self.gbps = gbps
        self.up = True
        self.free_at = 0
        self.waiting: deque[bytes] = deque()

    def serialisation_ns(self, length: int) -> int:
        """How long a frame of `length` bytes occupies the link."""
        bits = ((length if length > SHORTEST_FRAME else SHORTEST_FRAME) + FRAMING_BYTES) * 8
        return int(-(-bits // self.gbps))


@dataclass(frozen=True, slots=True)
class Path:
    """A local port and the peer's addresses behind it. `ip` is empty when the encapsulation has none."""

    port: Port
    mac: bytes
    ip: bytes

    @classmethod
    def parse(cls, path: Mapping[str, Any], port: Port) -> "Path":
        return cls(port, mac_bytes(path["mac"]), ip_bytes(path["ip"]) if path.get("ip") else b"")
