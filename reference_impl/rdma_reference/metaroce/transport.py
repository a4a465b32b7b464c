"""The device as a whole: its QPs, its settings, and which QP sends next."""

from collections import OrderedDict
from collections.abc import Mapping
from typing import Any

from rdma_reference.metaroce import calls, validation
from rdma_reference.metaroce.config import PER_TAG, Config, Scopes, TagConfig
from rdma_reference.metaroce.congestion.target_rate import FairShare
from rdma_reference.metaroce.counters import PER_DEVICE, Tally, totals
from rdma_reference.metaroce.offer import OFFER
from rdma_reference.metaroce.queue_pair import Qp, Tag
from rdma_reference.metaroce.sending.sender import Sender
from rdma_reference.metaroce.wire.framing import Framer, Way
from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.nic import Nic
from rdma_reference.verbs.ports import Port
from rdma_reference.verbs.transport import QpResources, Settings, Transport

EPHEMERAL_PORTS = range(49152, 65536)


class MetaRoce(Transport):
    OFFER = OFFER

    def __init__(self, nic: Nic) -> None:
        super().__init__(nic)
        self.features = nic.offer.features
        self.limits = nic.offer.parameters
        self.scopes = Scopes(nic.offer)
        self.config = self._latest_connected = Config.after_reset(nic.offer)
        self.tally = Tally()
        self.tallies = [self.tally]
        self.framer = Framer(self.features, self.config.udp_port, self.tally.counts)
        self.qps: dict[int, Qp] = {}
        self.tags: dict[str, Tag] = {}
        self.fair_share = FairShare(nic.clock, self.limits["qp_capacity_gbps"])
        self.telemetry = [0] * self.limits["cc_counters"]
        self.port_seed = nic.random.getrandbits(32)
        self.turns: list[OrderedDict[Sender, None]] = [OrderedDict() for _ in nic.ports]
        """For each port, the QPs that may have something to send on it."""
        self._entropy = nic.random.choice(EPHEMERAL_PORTS)
        self._update_ports()

    def create_qp(self, resources: QpResources, settings: Settings) -> Tag:
        self.scopes.check(PER_TAG, settings)
        if resources.receive_queue.shared:
            self.nic.offer.require("srq")
        if isinstance(resources.parent, Tag):
            return resources.parent.qp.add_tag(resources, TagConfig(**settings))
        if resources.tag:
            raise Refused("a further tag needs the QP that it belongs to")
        qp = self.qps[resources.qpn] = Qp(self, resources, TagConfig(**settings))
        self.tallies.append(qp.tally)
        return qp.tags[0]

    def configure(self, settings: Settings) -> None:
        self.scopes.check(self.scopes.device, settings)
        self.config = self.config.changed(settings)
        self.framer.udp_port = self.config.udp_port
        if "drained_ports" in settings:
            self._update_ports()

    def shared(self, config: Config) -> Config:
        """An equal one. The QPs of a job are mostly connected alike, and then need only one between them."""
        if config != self._latest_connected:
            self._latest_connected = config
        return self._latest_connected

    def counters(self) -> Mapping[str, int]:
        return totals(self.tallies, PER_DEVICE)

    def control(self, call: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        return calls.run(self, call, arguments)

    def receive(self, port: Port, frame: bytes) -> None:
        arrival = self.framer.unwrap(port, frame)
        if arrival is not None:
            validation.dispatch(self, arrival)

    def has_frames(self) -> bool:
        return any(self.turns)

    def next_frame(self, port: Port) -> bytes | None:
        """Ready QPs take turns, one batch each (7.2)."""
        turns = self.turns[port.index]
        while turns:
            sender, _ = turns.popitem(last=False)
            frame = sender.next_frame(port.index)
            if frame is not None:
                in_batch = port.index in sender.batches.open
                if in_batch or sender.has_work():
                    turns[sender] = None
                    if in_batch:
                        turns.move_to_end(sender, last=False)
                return frame
        return None

    def send_ahead(self, way: Way, packet: bytes, entropy: int, dscp: int) -> None:
        """Send a packet that no window holds back."""
        self.nic.send(way.port, self.framer.wrap(way, packet, entropy, dscp))

    def fresh_entropy(self) -> int:
        """One counter over the ephemeral ports serves every flow (7.1)."""
        self._entropy = self._entropy + 1 if self._entropy + 1 in EPHEMERAL_PORTS else EPHEMERAL_PORTS.start
        return self._entropy

    def timestamp(self) -> int:
        """Nanoseconds, in 32 bits (8.2.2)."""
        return self.nic.clock.now & 0xFFFF_FFFF

    def port_changed(self, port: Port) -> None:
        if not port.up:
            self.nic.event("port_down", port=port.index)
        self._update_ports()

    def _update_ports(self) -> None:
        """A port is ready when it has a link and is not drained (7.5.2, 7.5.5)."""
        ports = self.nic.ports
        self.ready_ports = sum(1 << port.index for port in ports if port.up) & ~self.config.drained_ports
        self.active_port_set = self.ready_ports & 0xFFFF if "active_port_set" in self.features else 0
        self.fair_share.link_gbps = sum(port.gbps for port in ports if port.up)
        for qp in self.qps.values():
            if qp.connection is not None:
                qp.connection.sender.reroute()
