"""The addresses of a test's ports."""

from dataclasses import dataclass, replace
from functools import lru_cache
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

    @staticmethod
    def from_text(text: dict[str, Any]) -> "PortAddress":
        return _parsed(text["mac"], text["ipv4"], text["ipv6"])

    def text(self) -> dict[str, str]:
        """As the device protocol writes them."""
        return dict(_text(self))

    def path(self, port: int, family: str = "ipv6") -> dict[str, Any]:
        """An item of `paths` for a QP that reaches this address through its own `port`."""
        return {"port": port, "mac": _text(self)["mac"], "ip": _text(self)[family]}


@dataclass(frozen=True)
class AddressPlan:
    """The leading bytes of private addresses. Each port's plane is a subnet of its own."""

    mac: bytes = bytes([2, 0, 0])
    ipv4: bytes | None = None
    """Three bytes, to the last of which the plane is added. By default the plane is the second byte, after 10."""
    ipv6: bytes = bytes([0xFD, 0, 0])
    interface: bytes = bytes(10)
    """In IPv6, what lies between the plane and the host."""

    def address(self, host: int, port: int) -> PortAddress:
        if self.ipv4 is None:
            ipv4 = bytes([10, port]) + host.to_bytes(2)
        else:
            ipv4 = self.ipv4[:2] + bytes([(self.ipv4[2] + port) % 256, host])
        plane, own = bytes([port]), host.to_bytes(2)
        return PortAddress(self.mac + plane + own, ipv4, self.ipv6 + plane + self.interface + own)

    def ports_of_peer(self, host: int, ports: int, one_address: bool) -> list[PortAddress]:
        """Those of a node that others connect to. With `one_address`, its ports differ only in their MAC."""
        each = [self.address(host, port) for port in range(ports)]
        return [replace(each[0], mac=port.mac) for port in each] if one_address else each


address_of = AddressPlan().address


def own_addresses(given: list[PortAddress], reset: dict[str, Any]) -> list[PortAddress]:
    """Those that a device was given, unless the result of its reset names others."""
    addresses = list(given)
    try:
        for port, own in enumerate(reset.get("ports") or ()):
            addresses[port] = PortAddress.from_text(given[port].text() | own)
    except (IndexError, TypeError, ValueError, AttributeError) as error:
        raise DeviceError(f"reset gave ports that cannot be read: {error}") from None
    return addresses


@lru_cache(maxsize=4096)
def _text(address: PortAddress) -> dict[str, str]:
    return {"mac": address.mac.hex(":"), "ipv4": str(IPv4Address(address.ipv4)), "ipv6": str(IPv6Address(address.ipv6))}


@lru_cache(maxsize=4096)
def _parsed(mac: str, ipv4: str, ipv6: str) -> PortAddress:
    return PortAddress(bytes.fromhex(mac.replace(":", "")), IPv4Address(ipv4).packed, IPv6Address(ipv6).packed)
