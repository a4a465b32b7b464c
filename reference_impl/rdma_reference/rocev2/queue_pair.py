"""A QP's states, and which of its halves takes a packet."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rdma_reference.rocev2 import packets
from rdma_reference.rocev2.offer import Attributes
from rdma_reference.rocev2.packets import Arrival, Packet, Route
from rdma_reference.rocev2.requester import ATOMICS, Requester
from rdma_reference.rocev2.responder import Responder
from rdma_reference.verbs.errors import Refused, Unsupported
from rdma_reference.verbs.offer import check_settings, defaults
from rdma_reference.verbs.ports import Path
from rdma_reference.verbs.queues import SendRequest
from rdma_reference.verbs.transport import QpResources, QueuePair, Settings

if TYPE_CHECKING:
    from rdma_reference.rocev2.transport import Rocev2Transport

OPCODES = ("send", "send_imm", "write", "write_imm", "read", *ATOMICS)
NEXT_STATES = {"init": ("rtr", "rts"), "rtr": ("rts",), "rts": ("rts",)}
"""Of a connected QP, besides reset and error."""
SOURCE_PORTS = range(0xC000, 0x10000)
PARTITION_BITS = 0x7FFF
ECN_BITS = 3
CNP_CLASS = 48 << 2
CNP_INTERVAL_NS = 1000


class Rocev2QueuePair(QueuePair):
    """Its two halves exist from `connect` until it is reset or fails."""

    def __init__(self, transport: "Rocev2Transport", resources: QpResources) -> None:
        super().__init__(transport.nic, resources)
        self.state = "init"
        self.requester: Requester | None = None
        self._responder: Responder | None = None
        self._transport = transport
        self._next_cnp_at = 0

    def connect(self, peer_qpn: int, encapsulation: str, paths: Sequence[Path], settings: Settings, state: str) -> None:
        """Only the first path is used, with one source port for the connection's life."""
        if encapsulation not in ("ipv4", "ipv6"):
            raise Unsupported(f"RoCEv2 has no encapsulation {encapsulation}")
        self.nic.offer.require(encapsulation)
        check_settings(self._transport.SETTINGS, settings, self.nic.offer)
        path = paths[0]
        source = path.port.ipv4 if encapsulation == "ipv4" else path.port.ipv6
        if self.state not in ("reset", "init"):
            raise Refused(f"a QP in the state {self.state} cannot be connected")
        if len(path.ip) != len(source) or not 0 <= peer_qpn < packets.PSN_SPACE:
            raise Refused(f"the peer needs an {encapsulation} address and a QP number of 24 bits")
        attributes = Attributes(**{**defaults(self._transport.SETTINGS), **settings})
        source_port = self.nic.random.choice(SOURCE_PORTS)
        self._route = Route(path.mac + path.port.mac, source, path.ip, source_port, peer_qpn)
        self._traffic_class = attributes.traffic_class
        self.requester, self._responder = Requester(self, attributes), Responder(self, attributes)
        self.port, self.state = path.port, state

    def set_state(self, state: str) -> None:
        if state == "error":
            self.fail()
        elif state == "reset":
            self._disconnect()
            if not self.receive_queue.shared:
                self.receive_queue.requests.clear()
            self.state = state
        elif self.requester and state in NEXT_STATES[self.state]:
            self.state = state
        else:
            raise Refused(f"a QP cannot go from {self.state} to {state}")

    def fail(self, event: str | None = None, status: str = "wr_flush_err") -> None:
        """Enter the error state. The oldest send completes with `status`, and all other work is flushed."""
        self.state = "error"
        if event is not None:
            self.nic.event(event, qp=self.name)
        if self._responder and (receive := self._responder.close()):
            self.complete_receive(receive, "wr_flush_err")
        for index, request in enumerate(self._disconnect()):
            self.complete_send(request, "wr_flush_err" if index else status)
        self.flush_receives()

    def destroy(self) -> None:
        self._disconnect()
        del self._transport.qps[self.qpn]

    def _disconnect(self) -> list[SendRequest]:
        requester, self.requester, self._responder = self.requester, None, None
        return requester.close() if requester else []

    def configure(self, settings: Settings) -> None:
        check_settings({}, settings, self.nic.offer)

    def counters(self) -> Mapping[str, int]:
        return {}

    def post_send(self, request: SendRequest) -> None:
        if request.opcode not in OPCODES:
            raise Unsupported(f"there is no {request.opcode} operation")
        if request.opcode in ATOMICS:
            self.nic.offer.require("atomics")
            if request.local.length != packets.ATOMIC_BYTES:
                raise Refused(f"an atomic needs a buffer of {packets.ATOMIC_BYTES} bytes")
        if self.state == "error":
            self.complete_send(request, "wr_flush_err")
        elif self.state == "rts" and self.requester is not None:
            self.requester.post(request)
            self.wake()
        else:
            raise Refused(f"a QP in the state {self.state} cannot send")

    def wake(self) -> None:
        """The requester may have something to send."""
        self._transport.senders.setdefault(self)
        self.nic.wake()

    def frame(self, packet: Packet) -> bytes:
        return self._route.frame(packet, self._traffic_class)

    def respond(self, packet: Packet) -> None:
        """An acknowledgment is not subject to congestion control, so it does not ask to be marked."""
        is_ack = packet.opcode == packets.ACKNOWLEDGE
        self.nic.send(self.port, self._route.frame(packet, self._traffic_class & ~(ECN_BITS * is_ack)))

    def receive(self, arrival: Arrival) -> None:
        packet, datagram = arrival.packet, arrival.datagram
        if self.requester is None or self._responder is None or self.state == "init":
            return
        if datagram.source != self._route.destination or datagram.destination != self._route.source:
            return
        if arrival.pkey & PARTITION_BITS != PARTITION_BITS:
            return
        if packet.opcode == packets.CNP and "cnp" in self.nic.offer.features:
            self.requester.slow_down()
        if packet.opcode not in packets.RC_OPCODES:
            return
        if datagram.marked:
            self._notify_of_congestion()
        if packet.opcode in packets.RESPONSES:
            self.requester.take_response(packet)
            self.wake()
        else:
            self._responder.take_request(packet)

    def _notify_of_congestion(self) -> None:
        if "cnp" in self.nic.offer.features and self.nic.clock.now >= self._next_cnp_at:
            self._next_cnp_at = self.nic.clock.now + CNP_INTERVAL_NS
            self.nic.send(self.port, self._route.frame(Packet(packets.CNP, 0, bytes(packets.CNP_BYTES)), CNP_CLASS))
