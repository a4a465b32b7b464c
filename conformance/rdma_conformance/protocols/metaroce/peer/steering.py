"""The device's data packets as the suite's receiver records them, and what a scenario has it do with them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, TypedDict

from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.wire.packet import Fields, Packet

Action = Literal["drop", "hold", "delay", "mark", "lose_ack", "brnr", "hrnr", "nak"]


@dataclass(eq=False)
class Piece:
    """One packet's worth of a message, however often and under whatever FSN it is sent."""

    number: int
    """Its place in the order of first transmissions. Those before the count was restarted are negative."""
    request: Request | None
    """None for a response, and for a message that the suite did not post."""
    tag: int
    msn: int
    posn: int
    copies: list["Transmission"] = field(default_factory=list)
    accepted_at: int | None = None

    @property
    def accepted(self) -> bool:
        return self.accepted_at is not None

    @property
    def message(self) -> int | None:
        """The number of its work request."""
        return self.request.number if self.request else None

    @property
    def place(self) -> tuple[int, int]:
        """Sorts pieces by the order in which their messages were posted, and then by POSN."""
        return self.request.id if self.request else self.msn, self.posn

    def __str__(self) -> str:
        return f"packet {self.number} (tag {self.tag}, MSN {self.msn}, POSN {self.posn})"


@dataclass(eq=False)
class Transmission:
    packet: Packet
    piece: Piece
    copy: int
    """0 for the first transmission of its piece."""
    flow: int
    fsn: int
    """Counted on past 65535."""
    marked: bool = False
    delay_ns: int = 0
    accounted_for: bool = False
    """Whether it is a retransmission that a step has judged, or has been told to leave out."""

    @property
    def time(self) -> int:
        return self.packet.time

    @property
    def numbers(self) -> tuple[int, int]:
        return self.flow, self.fsn

    @property
    def is_resend(self) -> bool:
        """Data that comes back under another FSN after a BRNR is not a retransmission (4.6)."""
        return self.copy > 0 and self.piece.copies[self.copy - 1].numbers == self.numbers

    @property
    def entropy(self) -> Fields:
        return entropy_of(self.packet)

    def expect_first_numbers(self, problem: str) -> None:
        """Raise Broken unless it has the flow and FSN of its piece's first transmission."""
        first = self.piece.copies[0]
        if self.numbers != first.numbers:
            key = "meth.fsn" if self.flow == first.flow else "base.flow_id"
            raise Broken(problem, self.packet, field=key, allowed=first.packet[key])


def entropy_of(packet: Packet) -> Fields:
    return {key: packet[key] for key in ("udp.sport", "ip.flow_label", "esun.flow_label") if key in packet.fields}


class Steering(TypedDict, total=False):
    """The conditions that a transmission has to meet, and the values that some actions take."""

    packets: Sequence[int] | None
    messages: Sequence[int] | None
    posns: Sequence[int] | None
    tags: Sequence[int] | None
    flows: Sequence[int] | None
    ports: Sequence[int] | None
    remote_ports: Sequence[int] | None
    copies: int | None
    times: int | None
    ns: int
    backoff: int
    status: int


@dataclass
class Steer:
    """The step `steer` says what each part means. Marks and delays add to any other action."""

    action: Action
    how: Steering
    claimed: int = 0

    def claims(self, sent: Transmission, remote_port: int) -> bool:
        how, piece = self.how, sent.piece
        conditions = (
            (how.get("packets"), piece.number),
            (how.get("messages"), piece.message),
            (how.get("posns"), piece.posn),
            (how.get("tags"), piece.tag),
            (how.get("flows"), sent.flow),
            (how.get("ports"), sent.packet.port),
            (how.get("remote_ports"), remote_port),
        )
        if self.claimed == how.get("times") or ((copies := how.get("copies")) is not None and sent.copy >= copies):
            return False
        if any(wanted is not None and value not in wanted for wanted, value in conditions):
            return False
        self.claimed += 1
        return True
