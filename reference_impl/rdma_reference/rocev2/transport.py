"""RoCEv2 on one NIC: hands what arrives to a QP, and lets the QPs take turns at sending."""

from collections.abc import Mapping
from typing import ClassVar

from rdma_reference.rocev2 import packets
from rdma_reference.rocev2.offer import OFFER, SETTINGS
from rdma_reference.rocev2.queue_pair import Rocev2QueuePair
from rdma_reference.verbs.errors import Unsupported
from rdma_reference.verbs.nic import Nic
from rdma_reference.verbs.offer import Setting, check_settings
from rdma_reference.verbs.ports import Port
from rdma_reference.verbs.transport import QpResources, QueuePair, Settings, Transport


class Rocev2Transport(Transport):
    OFFER = OFFER
    SETTINGS: ClassVar[dict[str, Setting]] = SETTINGS

    def __init__(self, nic: Nic) -> None:
        super().__init__(nic)
        self.qps: dict[int, Rocev2QueuePair] = {}
        self.senders: dict[Rocev2QueuePair, None] = {}
        """QPs that may have something to send, the one that sent longest ago first."""

    def create_qp(self, resources: QpResources, settings: Settings) -> QueuePair:
        check_settings({}, settings, self.nic.offer)
        if resources.parent is not None or resources.tag is not None:
            raise Unsupported("RoCEv2 has no tags")
        self.qps[resources.qpn] = Rocev2QueuePair(self, resources)
        return self.qps[resources.qpn]

    def receive(self, port: Port, frame: bytes) -> None:
        arrival = packets.decode(frame)
        if arrival is None or arrival.version != 0:
            return
        if qp := self.qps.get(arrival.qpn):
            qp.receive(arrival)

    def next_frame(self, port: Port) -> bytes | None:
        for qp in list(self.senders):
            if not (qp.requester and qp.requester.can_send()):
                del self.senders[qp]
            elif qp.port is port and (packet := qp.requester.next_packet()):
                self.senders[qp] = self.senders.pop(qp)
                return qp.frame(packet)
        return None

    def has_frames(self) -> bool:
        return bool(self.senders)

    def configure(self, settings: Settings) -> None:
        check_settings({}, settings, self.nic.offer)

    def counters(self) -> Mapping[str, int]:
        return {}

    def port_changed(self, port: Port) -> None:
        """A single path has nowhere else to go."""
