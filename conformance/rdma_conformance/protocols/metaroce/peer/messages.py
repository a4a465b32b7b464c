"""A message that the suite sends, and the receive that it lands in."""

from dataclasses import dataclass, field

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.peer.steering import Piece
from rdma_conformance.runner.memory import Region


def wire_fsn(packet: Outgoing) -> int:
    return (packet.fsn or 0) & constants.SEQUENCE_MASK


@dataclass(eq=False)
class Receive:
    id: int
    buffer: Region | None
    message: "Message | None" = None
    """On a shared queue, unknown until it completes."""
    completions: list[Completion] = field(default_factory=list)


@dataclass(eq=False)
class Message:
    name: str
    opcode: str
    """As a work request has it."""
    connection: Connection
    tag: int
    packets: list[Outgoing]
    data: bytes
    """What it leaves in memory: a write's or send's payload, or an atomic's result."""
    answer: bytes
    """What a read or an atomic returns."""
    region: Region | None
    """Where `data` goes or `answer` comes from. For a send it is the receive's buffer, once that is known."""
    offset: int
    stray: bool
    """Whether it was given an MSN out of turn."""
    receive: Receive | None = None
    accepted: set[Outgoing] = field(default_factory=set)
    """The packets that have been sent in such a way that the device has to take them."""
    missing_at_completion: list["Message"] = field(default_factory=list)
    """Of its tag's messages up to itself, those not yet delivered when it completed."""
    _seen_in_memory: bool = False

    def __str__(self) -> str:
        return f"the {self.opcode} '{self.name}' (tag {self.tag}, MSN {self.msn})"

    @property
    def msn(self) -> int:
        number: int = self.packets[0].fields["meth.msn"]
        return number

    @property
    def is_send(self) -> bool:
        return self.opcode.startswith("send")

    @property
    def takes_receive(self) -> bool:
        return self.opcode in constants.WORK_WITH_RECEIVE

    @property
    def may_be_placed_early(self) -> bool:
        """Nothing forbids placing a write's data before finding that its immediate has no receive."""
        return self.opcode == "write_imm" and not self.receive

    @property
    def completion(self) -> Completion | None:
        return self.receive.completions[0] if self.receive and self.receive.completions else None

    @property
    def all_sent(self) -> bool:
        return len(self.accepted) == len(self.packets)

    @property
    def arrived(self) -> bool:
        now = self.connection.bench.now
        return self.all_sent and all(packet.arrival <= now for packet in self.packets)

    @property
    def response(self) -> list[Piece]:
        """The packets of its response that the device has sent so far."""
        return self.connection.receiver.responses.get((self.tag, self.msn), [])

    @property
    def answered(self) -> bool:
        """Whether any response that it calls for has reached the suite whole."""
        if self.opcode not in constants.WORK_WITH_RESPONSE:
            return True
        wanted = range(packets_in(len(self.answer), self.connection.mtu))
        return {piece.posn for piece in self.response if piece.accepted}.issuperset(wanted)

    def is_in_sequence_with(self, other: "Message") -> bool:
        return self.connection is other.connection and self.tag == other.tag and not self.stray

    def acknowledged(self, packet: Outgoing) -> bool:
        return self.connection.sender.acknowledged(packet)

    def describe(self, packet: Outgoing) -> str:
        return f"packet {packet.fields['meth.posn']} of {self}, FSN {wire_fsn(packet)} on flow {packet.flow}"

    def part(self, packet: Outgoing) -> tuple[int, bytes]:
        """The offset in `region` and the bytes that this packet puts there, as far as they fit."""
        mtu = self.connection.mtu
        start = packet.fields["meth.posn"] * mtu
        offset = self.offset + start
        fits = max(0, self.region.length - offset) if self.region else 0
        skipped = max(0, -offset)
        return offset + skipped, self.data[start : start + mtu][skipped:fits]

    def was_delivered(self) -> bool:
        """Whether its data is in memory now, or was when last asked."""
        if not self._seen_in_memory:
            if self.region and self.data:
                self._seen_in_memory = self.region.read(self.offset, len(self.data)) == self.data
            else:
                self._seen_in_memory = self.arrived
        return self._seen_in_memory
