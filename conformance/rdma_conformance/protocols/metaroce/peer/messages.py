"""A message that the suite sends, its packets, and the receive that it lands in."""

from collections.abc import Callable, Sequence
from dataclasses import InitVar, dataclass, field

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.contents import expect_bytes
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.peer.steering import Piece
from rdma_conformance.runner.memory import Region
from rdma_conformance.wire.packet import Fields


@dataclass(eq=False)
class Receive:
    id: int
    buffer: Region | None
    message: "Message | None" = None
    """On a shared queue, unknown until it completes."""
    completion: Completion | None = None


@dataclass(eq=False, kw_only=True)
class ScriptedPacket(Outgoing):
    message: "Message"
    resend: Callable[[Fields], None] = lambda changes: None
    """Sends it once more as it was last sent, but for these fields."""
    needed_window: int = 0
    """The receive window that it needed when it was last sent."""

    def __str__(self) -> str:
        return f"packet {self.posn} of {self.message}, FSN {self.wire_fsn} on flow {self.flow}"

    @property
    def posn(self) -> int:
        return int(self.fields["meth.posn"])

    @property
    def wire_fsn(self) -> int:
        return (self.fsn or 0) & constants.SEQUENCE_MASK

    @property
    def accepted(self) -> bool:
        return self in self.message.accepted

    @property
    def acknowledged(self) -> bool:
        return self.message.connection.sender.acknowledged(self)

    def part(self) -> tuple[int, bytes]:
        """The offset in its message's region and the bytes that it puts there, as far as they fit."""
        message, mtu = self.message, self.message.connection.mtu
        start = self.posn * mtu
        offset = message.offset + start
        fits = max(0, message.region.length - offset) if message.region else 0
        skipped = max(0, -offset)
        return offset + skipped, message.data[start : start + mtu][skipped:fits]

    def expect_placed(self) -> None:
        if self.message.region:
            self.message.region.expect(*self.part())

    def expect_unplaced(self) -> None:
        region, (offset, data) = self.message.region, self.part()
        if region and data and not self.message.may_be_placed_early:
            expect_bytes(region.initial(offset, len(data)), region.read(offset, len(data)), f"{self} changed memory")


@dataclass(eq=False)
class Message:
    name: str
    opcode: str
    """As a work request has it."""
    connection: Connection
    tag: int
    segments: InitVar[Sequence[Outgoing]]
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
    accepted: set[ScriptedPacket] = field(default_factory=set)
    """The packets that have been sent in such a way that the device has to take them."""
    missing_at_completion: list["Message"] = field(default_factory=list)
    """Of its tag's messages up to itself, those not yet delivered when it completed."""
    _seen_in_memory: bool = False

    def __post_init__(self, segments: Sequence[Outgoing]) -> None:
        self.packets = [ScriptedPacket(each.opcode, each.fields, each.payload, message=self) for each in segments]
        self.msn: int = segments[0].fields["meth.msn"]
        self.is_send = self.opcode.startswith("send")
        self.takes_receive = self.opcode in constants.WORK_WITH_RECEIVE

    def __str__(self) -> str:
        return f"the {self.opcode} '{self.name}' (tag {self.tag}, MSN {self.msn})"

    @property
    def may_be_placed_early(self) -> bool:
        """Nothing forbids placing a write's data before finding that its immediate has no receive."""
        return self.opcode == "write_imm" and not self.receive

    @property
    def status(self) -> str | None:
        """That of its receive's completion, once there is one."""
        return self.receive.completion["status"] if self.receive and self.receive.completion else None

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

    def was_delivered(self) -> bool:
        """Whether its data is in memory now, or was when last asked."""
        if not self._seen_in_memory:
            if self.region and self.data:
                self._seen_in_memory = self.region.read(self.offset, len(self.data)) == self.data
            else:
                self._seen_in_memory = self.arrived
        return self._seen_in_memory
