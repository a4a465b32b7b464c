"""One QP of the device and the suite's end of it."""

from rdma_conformance.protocols.metaroce.constants import ECHO_REQUEST, ECHO_RESPONSE
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS, Link
from rdma_conformance.protocols.metaroce.peer.receiver import Receiver
from rdma_conformance.protocols.metaroce.peer.requests import Request, Requests
from rdma_conformance.protocols.metaroce.peer.retries import Retries
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing, Sender
from rdma_conformance.protocols.metaroce.peer.steering import Piece
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields, Packet


class Connection(Link):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.packets: list[Packet] = []
        """All that the device has sent on this QP."""
        self.scripted_echoes: set[int] = set()
        """The identifiers of the echo requests that a scenario asked for. All others are answered here."""
        self.stray_responses: list[Outgoing] = []
        self.control_messages: list[Outgoing] = []
        """The reliable control messages that the suite has sent."""
        self.sender = Sender(self)
        self.retries = Retries(self, self.sender, lambda: self.receiver.round_trip_ns)
        self.requests = Requests(self, self.sender, self.retries)
        self.receiver: Receiver = Receiver(self, self.requests)

    @property
    def turnaround_ns(self) -> int:
        """Time enough for the device to act on what it has and, even if it paces, to send what its window allows."""
        return self.bench.reaction_ns + self.receiver.round_trip_ns

    def piece(self, number: int) -> Piece:
        if number >= len(self.receiver.pieces):
            raise NotJudged(f"the device has not sent packet {number}")
        return self.receiver.pieces[number]

    def first_packet_of(self, request: Request) -> Packet | None:
        return next((piece.copies[0].packet for piece in self.receiver.pieces if piece.request is request), None)

    def restart_count(self) -> None:
        """Number the next new packet and the next work request 0."""
        self.receiver.restart_count()
        self.requests.restart_count()

    def deliver(self, packet: Outgoing, changes: Fields | None = None) -> bool:
        """Send a packet that belongs to no script, and wait for its ack. Returns whether that came."""
        self.retries.send(packet, changes)
        return self.bench.settle(DATA_PATH_NS, lambda: self.sender.acknowledged(packet))

    def take(self, packet: Packet) -> None:
        self.packets.append(packet)
        if packet.problem or packet.crc_ok is False:
            return
        if packet.opcode == "ack":
            self.sender.take_ack(packet)
            self.retries.take_ack(packet)
        elif "meth.fsn" in packet.fields:
            self.receiver.take(packet)
        elif packet.opcode == "rnr_cancel":
            self.retries.take_cancel()
        elif is_echo(packet, ECHO_REQUEST) and packet["control.response_id"] not in self.scripted_echoes:
            self.answer_echo(packet, flows=self.settings["tx_flow_count"], delay=self.receiver.round_trip_ns)

    def answer_echo(self, request: Packet, error_state: int = 0, flows: int = 1, delay: int = 0) -> None:
        copied = ("base.flow_id", "control.response_id", "control.timestamp", "echo.tag")
        fields = {"control.type": ECHO_RESPONSE, "echo.error_state": error_state, "echo.supported_flows": flows}
        fields |= {name: request[name] for name in copied}
        self.transmit("unreliable_control", fields, request.payload, self.path_of(request), delay)


def is_echo(packet: Packet, control_type: int) -> bool:
    """Whether it is a whole echo request, or a whole echo response."""
    return packet.opcode == "unreliable_control" and not packet.problem and packet["control.type"] == control_type
