"""The device's data packets as the suite's receiver records them, and what a scenario has it do with them."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from rdma_conformance.protocols.metaroce.peer.requests import Request
from rdma_conformance.wire.packet import Packet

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

    @property
    def time(self) -> int:
        return self.packet.time

    @property
    def entropy(self) -> tuple[int | None, ...]:
        fields = self.packet.fields
        return fields.get("udp.sport"), fields.get("ip.flow_label"), fields.get("esun.flow_label")


@dataclass
class Steer:
    """Applies to the transmissions that meet every condition given. Marks and delays add to any other action."""

    action: Action
    packets: Collection[int] | None = None
    messages: Collection[int] | None = None
    posns: Collection[int] | None = None
    tags: Collection[int] | None = None
    flows: Collection[int] | None = None
    ports: Collection[int] | None = None
    remote_ports: Collection[int] | None = None
    copies: int | None = None
    """Only so many first transmissions of each piece."""
    times: int | None = None
    """Only so many transmissions in all."""
    ns: int = 0
    backoff: int = 0
    status: int = 0

    def claims(self, sent: Transmission, remote_port: int) -> bool:
        piece = sent.piece
        conditions = (
            (self.packets, piece.number),
            (self.messages, piece.request.number if piece.request else None),
            (self.posns, piece.posn),
            (self.tags, piece.tag),
            (self.flows, sent.flow),
            (self.ports, sent.packet.port),
            (self.remote_ports, remote_port),
        )
        if self.times == 0 or (self.copies is not None and sent.copy >= self.copies):
            return False
        if any(wanted is not None and value not in wanted for wanted, value in conditions):
            return False
        if self.times is not None:
            self.times -= 1
        return True
