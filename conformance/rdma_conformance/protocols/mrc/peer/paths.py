"""The paths that a requester's EVs select, and what the network does to packets on each."""

from collections.abc import Hashable
from ipaddress import IPv6Address
from typing import Any, Literal

from rdma_conformance.protocols.mrc import constants
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Packet

Format = Literal["ecmp", "structured", "srv6", "srv6_srh"]
Condition = Literal["good", "dead", "congested", "reported_bad", "trimming", "trimming_at_last_hop"]
Ev = dict[str, Any]
"""As the controller's calls take it."""

_SEGMENT_BYTES = 16


class Paths:
    """A path goes by its index: its EV's place in the profile, or else the order in which it was first seen."""

    def __init__(self, bench: Bench) -> None:
        self.format: Format | None = None
        """None while the device picks its own EVs."""
        self.evs: list[Ev] = []
        self.conditions: dict[int, Condition] = {}
        self.probed: list[int] = []
        self._layout = bench.profile.readings["entropy-layout"]
        self._indices: dict[Hashable, int] = {}

    def declare(self, ev: Ev) -> int:
        value = ev["value"]
        if isinstance(value, list):
            segments = [IPv6Address(segment).packed for segment in value]
            value = (segments[0], segments[-1] if self.format == "srv6_srh" else None)
        self.evs.append(ev)
        return self._indices.setdefault((ev["port"], value), len(self._indices))

    def index(self, packet: Packet) -> int:
        return self._indices.setdefault((packet.port, self.value(packet)), len(self._indices))

    def condition(self, index: int) -> Condition:
        return self.conditions.get(index, "good")

    def value(self, packet: Packet) -> Hashable:
        """The EV that a packet carries."""
        fields = packet.fields
        port, label = fields["udp.sport"], fields.get("ip.flow_label", 0)
        if self.format == "ecmp":
            return int(port)
        if self.format == "structured":
            return constants.entropy(label, port, self._layout)
        if self.format is None:
            return port, label, fields.get("outer.dst")
        # An SRH lists its segments last first.
        return fields.get("outer.dst"), fields["srh.segments"][:_SEGMENT_BYTES] if "srh.segments" in fields else None
