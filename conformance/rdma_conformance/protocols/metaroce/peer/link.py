"""The addresses and numbers of one QP, and the frames that the suite builds for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict

from rdma_conformance.devices.base import Op, Result
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.outer import CE, ECT0, FIRST_SOURCE_PORT, address_fields
from rdma_conformance.protocols.metaroce.peer import psp
from rdma_conformance.runner.addresses import PortAddress
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields, Packet

DATA_PATH_NS = 100_000
"""How long after its reaction time a device has to show what its data path must do."""

_STRANGER_HOST = 0x77
_UNASSIGNED_NUMBER = {
    "ethernet": "ethertype",
    "esun": "esun_ethertype",
    "ipv4_no_udp": "ip_protocol",
    "ipv6_no_udp": "ip_protocol",
    "psp": "psp_next_header",
}
"""For each encapsulation that rests on a number which the specification does not assign, the profile's parameter."""


class Encoding(TypedDict, total=False):
    """How a frame departs from a sound one, as in `Codec.encode`."""

    headers: Sequence[str] | None
    padding: int | None
    cut: int | None
    bad_crc: bool
    udp_checksum: bool


@dataclass(frozen=True)
class Path:
    """A port of the device and a port of the suite that it is wired to."""

    port: int
    remote_port: int
    device: PortAddress
    suite: PortAddress


@dataclass
class Tag:
    """A tag's name in the device protocol, and the next numbers in each direction, as the device sees directions."""

    number: int
    name: str
    tx_msn: int = 0
    tx_csn: int = 0
    rx_msn: int = 0
    rx_csn: int = 0

    def restart(self, settings: Settings) -> None:
        for counter in ("tx_msn", "tx_csn", "rx_msn", "rx_csn"):
            setattr(self, counter, settings.get(f"initial_{counter}", 0))


@dataclass(eq=False)
class Link:
    bench: Bench
    name: str
    qpn: int
    peer_qpn: int
    encapsulation: str
    paths: list[Path]
    tags: dict[int, Tag]
    settings: Settings
    """All that are known to hold on this QP, defaults included."""
    arguments: Op = field(default_factory=dict)
    """Of the `connect` operation."""

    def __post_init__(self) -> None:
        self.mtu: int = self.settings["mtu"]
        self._outer = [self._outer_fields(path) for path in self.paths]
        self._psp_packets = 0

    @property
    def longest_rto_ns(self) -> int:
        """By then a retransmission timer has shown, whatever the device makes of the RTT."""
        return self.bench.latest(self.settings["rto_max_ns"])

    def control(self, call: str, **arguments: Any) -> Result:
        """A control call about this QP, unless `arguments` name one of its tags."""
        return self.bench.call("control", call=call, arguments={"qp": self.name} | arguments)

    def new_region(self, length: int, access: Sequence[str], pd: int = 0, alignment: int = 0) -> Region:
        return self.bench.memory.region(f"region{len(self.bench.memory.regions)}", length, access, pd, alignment)

    def frame(self, opcode: str | int, fields: Fields, payload: bytes = b"", path: int = 0, **encoding: Any) -> bytes:
        """A frame to the device. `fields` win over addresses and QP numbers; `encoding` is as in `Codec.encode`."""
        outer = self._outer[path]
        if self.encapsulation == "psp":
            self._psp_packets += 1
            outer = outer | {
                "psp.protocol": self.bench.profile["psp_next_header"],
                "psp.version": psp.VERSIONS[len(self.settings["psp_rx_key"]) // 2][0],
                "psp.spi": self.settings["psp_rx_spi"],
                "psp.iv": self._psp_packets,
            }
        return self.bench.codec.encode(self.encapsulation, opcode, outer | fields, payload, **encoding)

    def transmit(
        self, opcode: str | int, fields: Fields, payload: bytes = b"", path: int = 0, delay: int = 0, **encoding: Any
    ) -> int:
        """Send any packet, exactly as given. Returns when it will have arrived."""
        return self.bench.send(self.frame(opcode, fields, payload, path, **encoding), self.paths[path].port, delay)

    def entropy_fields(self, value: int) -> Fields:
        """PSP and plain UDP carry entropy in the source port; the others have only a flow label, or nothing."""
        if self.encapsulation == "ipv6_no_udp":
            return {"ip.flow_label": value}
        return {"udp.sport": value}

    def ecn_fields(self, marked: bool = False) -> Fields:
        return {"esun.ecn" if self.encapsulation == "esun" else "ip.ecn": CE if marked else ECT0}

    def address_fields(self, end: str, address: PortAddress) -> Fields:
        """`end` is `src` or `dst`."""
        ip = address.ipv4 if self.encapsulation.startswith("ipv4") else address.ipv6
        return {f"eth.{end}": address.mac, f"ip.{end}": ip}

    def stranger_fields(self, path: int = 0) -> Fields:
        """The source addresses of a host on the path's plane that the QP was never given."""
        return self.address_fields(
            "src", self.bench.background.addresses.address(_STRANGER_HOST, self.paths[path].port)
        )

    def path_to(self, port: int) -> int:
        """The first path that ends at this port of the device."""
        for index, path in enumerate(self.paths):
            if path.port == port:
                return index
        raise NotJudged(f"the QP {self.name} is not connected over port {port}")

    def path_of(self, packet: Packet) -> int:
        """The path that a packet of the device took, or else the first from its port."""
        if len(self.paths) == 1:
            return 0
        from_port = [index for index, path in enumerate(self.paths) if path.port == packet.port]
        return next(
            (index for index in from_port if goes_to(packet, self.paths[index].suite)), min(from_port, default=0)
        )

    def require_common_numbers(self) -> None:
        """Before a device is blamed for silence: it may only use another number than the suite."""
        parameter = _UNASSIGNED_NUMBER.get(self.encapsulation)
        if parameter and not self.bench.received:
            raise NotJudged(
                f"the device sent nothing that can be read as {self.encapsulation}, for which the specification "
                f"assigns no number: check that it uses the profile's {parameter}, {self.bench.profile[parameter]}"
            )

    def _outer_fields(self, path: Path) -> Fields:
        addresses = address_fields(path.suite, path.device, self.encapsulation.startswith("ipv4"))
        own = {"udp.sport": FIRST_SOURCE_PORT, "base.src_qp": self.peer_qpn, "base.dst_qp": self.qpn}
        return self.bench.background.outer_fields | self.bench.reserved_bits | addresses | own


def goes_to(packet: Packet, address: PortAddress) -> bool:
    return (packet.fields.get("ip.dst") or packet["eth.dst"]) in (address.ipv6, address.ipv4, address.mac)
