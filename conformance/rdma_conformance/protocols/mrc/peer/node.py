"""The suite's end of the links: its addresses, its connections and the frames that it builds."""

import itertools
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address
from typing import Any, Literal

from rdma_conformance.protocols.common.outer import CE, ECT0, FIRST_SOURCE_PORT, address_fields
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields

Encapsulation = Literal["ipv4", "ipv6", "srv6", "srv6_srh", "srv6_ipv4", "srv6_srh_ipv4"]

DATA_PATH_NS = 2_000_000
"""How long the data path is awaited where the specification sets no deadline. Below the default ACK timeout."""
_STRANGER_IPV4, _STRANGER_IPV6 = IPv4Address("192.0.2.77").packed, IPv6Address("2001:db8::77").packed


@dataclass(frozen=True)
class OuterHeaders:
    """What the headers in front of the BTH say of one frame, and the port that it goes to."""

    encapsulation: str
    dscp: int
    port: int = 0
    source_port: int = FIRST_SOURCE_PORT
    label: int = 0
    marked: bool = False


@dataclass(eq=False)
class Connection:
    name: str
    qpn: int
    peer_qpn: int
    encapsulation: str
    planes: int
    settings: dict[str, Any]

    @property
    def timeout_ns(self) -> int:
        return int(constants.TIMEOUT_UNIT_NS << self.settings["timeout"])


class Node:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.settings = constants.default_settings(bench.profile.catalogue, bench.profile.readings, bench.profile)
        self.connections: dict[str, Connection] = {}
        self.default_encapsulation: Encapsulation = "ipv6" if "ipv6" in bench.profile.features else "ipv4"
        self.default_mtu: int = min(bench.profile["mtus"])
        self.work_ids = itertools.count(100)
        self._regions = 0

    def connection(self, qp: str) -> Connection:
        if qp not in self.connections:
            raise NotJudged(f"the QP {qp} is not connected")
        return self.connections[qp]

    def region_name(self, purpose: str) -> str:
        self._regions += 1
        return f"{purpose}{self._regions}"

    def path(self, encapsulation: str, port: int) -> dict[str, Any]:
        """The suite's addresses behind a port, as `connect` takes them."""
        return self._bench.suite_ports[port].path(port, "ipv4" if encapsulation.endswith("ipv4") else "ipv6")

    def frame(
        self, outer: OuterHeaders, opcode: str | int, fields: Fields, payload: bytes = b"", **options: Any
    ) -> bytes:
        """`options` are the codec's. A switch marks only the outermost header, so that is where a mark goes."""
        suite, device = self._bench.suite_ports[outer.port], self._bench.device_ports[outer.port]
        ipv4, tunnelled = outer.encapsulation.endswith("ipv4"), outer.encapsulation.startswith("srv6")
        ecn = 0 if outer.dscp == self.settings["dscp_control"] else ECT0
        outermost_ecn = CE if outer.marked else ecn
        headers: Fields = {
            **self._bench.background.outer_fields,
            **address_fields(suite, device, ipv4),
            "ip.dscp": outer.dscp,
            "ip.ecn": ecn if tunnelled else outermost_ecn,
            "ip.flow_label": outer.label,
            "udp.sport": outer.source_port,
            "udp.dport": self.settings["udp_port"],
        }
        if opcode in constants.CONTROL:
            headers |= self._bench.reserved_bits
            if (provisioned := self._bench.profile["control_pkey"]) >= 0:
                fields = fields | {"bth.p_key": provisioned}
        if tunnelled:
            headers |= {"outer.src": suite.ipv6, "outer.dst": device.ipv6, "outer.dscp": outer.dscp}
            headers |= {"outer.ecn": outermost_ecn, "outer.flow_label": 0 if ipv4 else outer.label}
            headers["outer.ttl"] = self._bench.background.hop_limit
            if "srh" in outer.encapsulation:
                headers["srh.segments"] = device.ipv6
        return self._bench.codec.encode(outer.encapsulation, opcode, headers | fields, payload, **options)


def stranger(encapsulation: str, end: str) -> Fields:
    """The field that gives a frame's `source` or `destination` an address which neither side has."""
    address = _STRANGER_IPV4 if encapsulation.endswith("ipv4") else _STRANGER_IPV6
    return {"ip.src" if end == "source" else "ip.dst": address}


def scattered(encapsulation: str, dscp: int, seed: int, port: int = 0, marked: bool = False) -> OuterHeaders:
    """Headers whose entropy follows from `seed` and differs from its neighbours' in both halves."""
    mixed = (seed + 1) * 0x9E3779B1
    return OuterHeaders(
        encapsulation, dscp, port, FIRST_SOURCE_PORT | (seed * 37 + 11) & 0x3FFF, mixed >> 8 & 0xFFFFF | 0x10, marked
    )
