"""The addresses of a test's ports."""

from dataclasses import dataclass, replace
from functools import cache
from ipaddress import IPv4Address, IPv6Address
from typing import Any

from rdma_conformance.errors import DeviceError

DEVICE_HOST = 1
SUITE_HOST = 2


@dataclass(frozen=True)
class PortAddress:
    """As bytes, the way that a packet's fields hold them."""

    mac: bytes
    ipv4: bytes
    ipv6: bytes

    @classmethod
    def from_text(cls, text: dict[str, Any]) -> "PortAddress":
        mac = bytes.fromhex(text["mac"].replace(":", ""))
        return cls(mac, IPv4Address(text["ipv4"]).packed, IPv6Address(text["ipv6"]).packed)

    def text(self) -> dict[str, str]:
        """As the device protocol writes them."""
        return dict(_text(self))

    def path(self, port: int, family: str = "ipv6") -> dict[str, Any]:
        """An item of `paths` for a QP that reaches this address through its own `port`."""
        return {"port": port, "mac": _text(self)["mac"], "ip": _text(self)[family]}


@cache
def address_of(host: int, port: int) -> PortAddress:
    """Private addresses, with one subnet for each port's plane."""
    return PortAddress(
        mac=bytes([2, 0, 0, port, *host.to_bytes(2)]),
        ipv4=bytes([10, port, *host.to_bytes(2)]),
        ipv6=bytes([0xFD, 0, 0, port]) + host.to_bytes(12),
    )


def ports_of_peer(host: int, ports: int, one_address: bool) -> list[PortAddress]:
    """The addresses of a node that others connect to. With `one_address`, its ports differ only in their MAC."""
    each = [address_of(host, port) for port in range(ports)]
    return [replace(each[0], mac=port.mac) for port in each] if one_address else each


def own_addresses(given: list[PortAddress], reset: dict[str, Any]) -> list[PortAddress]:
    """Those that a device was given, unless the result of its reset names others."""
    addresses = list(given)
    try:
        for port, own in enumerate(reset.get("ports") or ()):
            addresses[port] = PortAddress.from_text(given[port].text() | own)
    except (IndexError, TypeError, ValueError, AttributeError) as error:
        raise DeviceError(f"reset gave ports that cannot be read: {error}") from None
    return addresses


@cache
def _text(address: PortAddress) -> dict[str, str]:
    return {"mac": address.mac.hex(":"), "ipv4": str(IPv4Address(address.ipv4)), "ipv6": str(IPv6Address(address.ipv6))}
