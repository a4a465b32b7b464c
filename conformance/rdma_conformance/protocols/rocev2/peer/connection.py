"""One connection between the suite and the device, and the frames that the suite sends on it."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rdma_conformance.protocols.common.outer import FIRST_SOURCE_PORT, address_fields
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.wire.packet import Fields

ByteOrder = Literal["little", "big"]


class Placement(NamedTuple):
    """Where the bytes of a message lie in the device's memory."""

    alignment: int
    """How far their region starts beyond a multiple of 8."""
    lead: int
    """The bytes of that region in front of them."""


@dataclass(eq=False)
class Connection:
    bench: Bench
    name: str
    qpn: int
    peer_qpn: int
    encapsulation: str
    settings: dict[str, Any]
    """The device's, defaults included. So its `sq_psn` is the first PSN that the suite expects."""

    @property
    def mtu(self) -> int:
        return int(self.settings["mtu"])

    @property
    def timeout_ns(self) -> int:
        return constants.timeout_ns(self.settings["timeout"], self.bench.profile["min_timeout"])

    def frame(self, opcode: str | int, fields: Fields, payload: bytes = b"", **options: Any) -> bytes:
        """`options` are the codec's."""
        bench = self.bench
        headers = {
            **address_fields(bench.suite_ports[0], bench.device_ports[0], self.encapsulation == "ipv4"),
            **bench.background.outer_fields,
            **bench.reserved_bits,
            "ip.dscp": self.settings["traffic_class"] >> 2,
            "udp.sport": FIRST_SOURCE_PORT | self.peer_qpn & 0x3FFF,
            "bth.m": 1,
            "bth.dqp": self.qpn,
        }
        return bench.codec.encode(self.encapsulation, opcode, headers | fields, payload, **options)

    def psn(self, first: Literal["sq_psn", "rq_psn"], number: int) -> int:
        return int(self.settings[first] + number & ib.PSN_MASK)

    def new_region(self, purpose: str, length: int, access: list[str], pd: int = 0, alignment: int = 0) -> Region:
        """It has at least one byte, since verbs may refuse an empty one."""
        memory = self.bench.memory
        return memory.region(f"{purpose}{len(memory.regions)}", max(length, 1), access, pd, alignment)

    def placement(self, opcode: str, align: int | None, access: list[str]) -> Placement:
        """Unless a scenario gives `align`, the vector's seed chooses. What an atomic may use stays aligned."""
        if opcode in constants.ATOMICS:
            return Placement(0, (align or 0) // constants.ATOMIC_BYTES * constants.ATOMIC_BYTES)
        if align is not None or "remote_atomic" in access:
            return Placement(0, align or 0)
        return Placement(self.bench.background.alignment, 0)


def local_buffer(region: Region, offset: int, length: int) -> dict[str, Any]:
    """The `local` argument of a work request, if it needs one."""
    return {"local": {"region": region.name, "offset": offset, "length": length}} if length else {}
