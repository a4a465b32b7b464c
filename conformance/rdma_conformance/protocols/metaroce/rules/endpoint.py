"""What the rules know of the endpoint that they watch."""

from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.endpoint import FramingClauses, Settings, WatchedEndpoint
from rdma_conformance.protocols.common.queue_pairs import QpAttributes
from rdma_conformance.protocols.metaroce import settings as known_settings
from rdma_conformance.protocols.metaroce.rules.trackers import Message, ReceiveFlow, TransmitFlow, Work
from rdma_conformance.wire.packet import Packet

MOST_GBPS = 16 * 12_800
"""Sixteen of the fastest ports that a profile can declare."""
_FRAMING = FramingClauses(
    udp_port="4.1/configure-udp-port",
    ip_header="8.1.1/well-formed",
    lengths="8.1.1/well-formed",
    crc="4.1/mcrc-correct",
    padding="8/pad-count-exact",
    header_stack="8.1.1/well-formed",
)


class AskedEcho(NamedTuple):
    """An echo request that the endpoint was told to send."""

    id: int
    tag: int
    flow: int


@dataclass(slots=True, eq=False)
class Tag:
    """MSNs and CSNs are counted on past 65535."""

    number: int
    initial: Settings
    shared_receives: bool = False
    numbered: bool = True
    """Whether its initial MSNs and CSNs are known."""
    next_msn: int = 0
    next_csn: int = 0
    work: dict[int, Work] = field(default_factory=dict)
    """Posted and not completed, in the order of posting, by the MSN on the wire."""
    fence: list[Work] = field(default_factory=list)
    """What was outstanding when the latest fence was posted."""
    receives: int = 0
    receives_at_brnr: int = 0
    """How many had been posted at the first BRNR that no cancel has followed."""
    cancels: int = 0
    receives_posted_at: deque[int] = field(default_factory=lambda: deque(maxlen=256))
    arrived_through: int = -1
    """Every message up to this MSN may have arrived whole."""
    arriving: dict[int, tuple[set[int], int]] = field(default_factory=dict)
    """For later MSNs, the POSNs that have arrived and the fewest packets that the message can have."""
    reported: int = -1
    """The latest CDMSN sent."""

    def __post_init__(self) -> None:
        self.begin({})

    def begin(self, settings: Settings) -> None:
        self.initial = self.initial | settings
        self.next_msn, self.next_csn = self.initial.get("initial_tx_msn", 0), self.initial.get("initial_tx_csn", 0)
        self.arrived_through = self.reported = self.initial.get("initial_rx_msn", 0) - 1


@dataclass(slots=True, eq=False)
class QueuePair(QpAttributes):
    """A QP of an endpoint that is seen completely, or a QP number that it does not have and is sent packets for."""

    tags: dict[int, Tag] = field(default_factory=dict)
    own_settings: Settings = field(default_factory=dict)
    mtu: int = 0
    judged_from: int = 0
    """Before this time, frames may stem from before a reset."""

    transmit: dict[int, TransmitFlow] = field(default_factory=dict)
    messages: dict[tuple[int, bool, int], Message] = field(default_factory=dict)
    unsent: int = 0
    """Packets of work requests that wait for an FSN."""
    unasking_last: Packet | None = None
    """A packet that left nothing unsent and asked for no ack."""
    had_ack: bool = False
    failed_tags: set[int] = field(default_factory=set)
    """Those that may have been in error, whose FSNs the flows have to give up."""
    worked_at: dict[int, int] = field(default_factory=dict)
    """When each tag last sent data or completed a work request without error."""
    supported_flows: int = 1 << 12
    """After a Flow ID Unsupported NAK, data may leave every flow from this one up (8.5.6)."""
    marks_undefined: bool = False
    """After an HRNR or a flow ID NAK, R and T tell nothing."""

    receive: dict[int, ReceiveFlow] = field(default_factory=dict)
    sources: set[int] = field(default_factory=set)
    asked: dict[tuple[int, int], tuple[str, int | None]] = field(default_factory=dict)
    """The opcode and length of the reads and atomics that arrived, by tag and MSN."""
    refused_tags: set[int] = field(default_factory=set)
    sent_hrnr: bool = False
    receives_at_hrnr: int = 0
    """How many receives tag 0 had at the first HRNR that no cancel has followed."""
    echoes: list[AskedEcho] = field(default_factory=list)


class Endpoint(WatchedEndpoint):
    def __init__(self, view: View, ledger: Ledger) -> None:
        profile = view.profile
        super().__init__(view, ledger, known_settings.after_reset(profile) if profile else {}, _FRAMING)
        self.capacity_gbps: int = profile["link_gbps"] * profile["ports"] if profile else MOST_GBPS
        self.qps: dict[int, QueuePair] = {}
        self.ever_drained = 0

    def configure(self, changes: Settings) -> None:
        super().configure(changes)
        self.ever_drained |= changes.get("drained_ports", 0)

    def changed(self, settings: Settings, changes: Settings) -> Settings:
        return known_settings.changed(settings, changes)

    def qp(self, qpn: int) -> QueuePair:
        found = self.qps.get(qpn)
        if found is None:
            found = self.qps[qpn] = QueuePair(qpn)
        return found

    def flow_counts(self, qp: QueuePair | None, direction: str) -> range | None:
        """The counts of `rx` or `tx` flows that the endpoint may announce. None when nothing tells."""
        if self.profile is None:
            return None
        most: int = self.profile[f"max_{direction}_flows"]
        if not self.complete or qp is None or qp.peer_qpn is None:
            return range(most + 1)
        count: int = qp.settings[f"{direction}_flow_count"]
        allocates_unasked = "adaptive_rx_flows" in self.features and self.accepts("flow-id-unsupported", "allocate")
        adaptive = direction == "rx" and (qp.settings["adaptive_rx_flows"] or allocates_unasked)
        return range(min(count, most), max(count, most if adaptive else 0) + 1)


class RuleGroup:
    """Some of the rules for one endpoint."""

    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._held, self._broke, self._undecided = endpoint.held, endpoint.broke, endpoint.ledger.undecided
