"""What the rules remember of flows and messages. FSNs are counted on past 65535."""

from collections import deque
from dataclasses import dataclass, field

from rdma_conformance.protocols.common.verbs import PostedWork

KEPT_ARRIVALS = 1024
KEPT_REQUESTS = 1 << 15
"""Reads and atomics that may still be answered: as many as the largest MSN window holds."""


@dataclass(slots=True, eq=False)
class Work(PostedWork):
    tag: int
    msn: int
    csn: int
    response_packets: int
    behind: list["Work"]
    """What a fence has it wait for."""
    started: bool = False
    acknowledged: set[int] = field(default_factory=set)
    confirmed: bool = False
    """By a CDMSN or a response."""
    answered: set[int] = field(default_factory=set)

    @property
    def done(self) -> bool:
        delivered = self.confirmed or len(self.acknowledged) >= self.packets
        return delivered and len(self.answered) >= self.response_packets


@dataclass(slots=True, eq=False)
class Message:
    """A message that the endpoint sends."""

    work: Work | None = None
    length: int | None = None
    copies: dict[int, "Sent"] = field(default_factory=dict)
    """The latest binding of each POSN."""


@dataclass(slots=True, eq=False)
class Sent:
    """The binding of an FSN to data (4.4.1)."""

    data: tuple[int, int, int, int]
    """Tag, MSN, POSN and opcode."""
    flow: int
    fsn: int
    first_time: int
    asks: bool
    """Whether the first copy asked for an ack."""
    time: int
    timestamp: int
    """This and `time` are of the latest copy."""
    work: Work | None
    acknowledged: bool = False
    refused: bool = False
    """By a BRNR, or by a NAK after which the data may move to another FSN."""
    awaits_new_fsn: bool = False
    """Whether it has to move, and so counts as unsent again."""

    @property
    def tag(self) -> int:
        return self.data[0]

    @property
    def msn(self) -> int:
        return self.data[1]

    @property
    def posn(self) -> int:
        return self.data[2]


@dataclass(slots=True, eq=False)
class TransmitFlow:
    next: int = 0
    una: int = 0
    """The furthest UNA sent. Nothing before it is remembered."""
    cumulative: int = -1
    highest_reported: int = -1
    timed_out_through: int = -1
    """The last FSN that was outstanding at a timeout."""
    entropy: tuple[int | None, int | None] | None = None
    newest: Sent | None = None
    """The latest first transmission."""
    sent: dict[int, Sent] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Arrival:
    index: int
    time: int
    fsn: int
    una: int
    tag: int
    msn: int
    timestamp: int
    asks: bool
    marked: bool
    drop_clause: str | None
    """The requirement by which it has to be dropped unread."""
    reported: bool = False


@dataclass(slots=True, eq=False)
class ReceiveFlow:
    arrivals: deque[Arrival] = field(default_factory=lambda: deque(maxlen=KEPT_ARRIVALS))
    count: int = 0
    pending: dict[int, list[Arrival]] = field(default_factory=dict)
    """The copies of each FSN after the Cumulative FSN."""
    una: int = 0
    unreadable: bool = False
    """Whether a packet without a METH has arrived, which a NAK cannot be matched to."""
    cumulative: int = -1
    vector: int = 0
    ack_port: int = 0
    echoed: int = -1
    """The index of the arrival that the latest ack echoed."""
    marks_unreported: int = 0
    marks_due: int = 0
    """Marks on packets that acks have covered, less those reported."""
