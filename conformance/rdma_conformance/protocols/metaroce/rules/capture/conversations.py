"""What is remembered of each connection in a capture, and the signs that it, or one of its tags, began anew."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from rdma_conformance.protocols.common.capture import Connections, PendingFindings, possible_mtus
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Fields, Packet

KEPT_PACKETS = 256
"""Packets remembered on each flow; the older half is forgotten when there are more."""

QP_BITS = 24
"""A device that wrongly packs a tag into a QP field puts it above these."""

_NEAR_FSNS = 4096


def _both_qps(fields: Fields, is_forward: bool) -> frozenset[int]:
    """In any order and without a tag, so that a packet which gets either wrong still meets the others."""
    return frozenset(fields[name] % (1 << QP_BITS) for name in ("base.src_qp", "base.dst_qp"))


CONNECTIONS = Connections(["base.src_qp"], _both_qps, sender_qp="base.src_qp")


class SeenData(NamedTuple):
    """A data packet. Its first four members are its `DATA_IDENTITY`."""

    tag: int
    msn: int
    posn: int
    opcode: str | None
    timestamp: int
    is_resend: int
    una: int
    time: int


Flow = dict[int, SeenData]
"""By FSN."""


def seen_data(packet: Packet) -> SeenData:
    fields = packet.fields
    tag, msn, posn, resend = fields["meth.tag"], fields["meth.msn"], fields["meth.posn"], fields["meth.r"]
    members = tag, msn, posn, packet.opcode, fields["meth.timestamp"], resend, fields["meth.una"], packet.time
    return tuple.__new__(SeenData, members)  # Twice as fast as the constructor.


def is_far_from(flow: Flow, fsn: int) -> bool:
    """Whether a first transmission is too far from those remembered for a little loss or reordering to explain it."""
    return (fsn - next(iter(flow), fsn) + KEPT_PACKETS) & SEQUENCE_MASK > _NEAR_FSNS


def places_in(flows: dict[int, Flow], tag: int) -> list[tuple[int, int, bool]]:
    """The MSN and POSN of each packet of a tag, and whether it is a response."""
    packets = (seen for flow in flows.values() for seen in flow.values() if seen.tag == tag)
    return [(seen.msn, seen.posn, seen.opcode in constants.RESPONSES) for seen in packets]


def repeats_data(flows: dict[int, Flow], tag: int) -> bool:
    """Whether a tag has the same data under two FSNs: it was refused, or the tag was reset."""
    places = places_in(flows, tag)
    return len(set(places)) < len(places)


@dataclass(slots=True)
class Acked:
    """What the endpoint's acks on one flow have said, and the packets that they may echo."""

    by_timestamp: dict[int, tuple[int, SeenData]] = field(default_factory=dict)
    """With the FSN of each."""
    previous: tuple[int, int, int, int] | None = None
    """The Cumulative FSN, Max FSN, tag and CDMSN of the latest ack."""


@dataclass(slots=True, eq=False)
class Conversation:
    """Both directions between one of the endpoint's QPs and another."""

    mtus: tuple[int, ...]
    """Those that fit all packets so far."""
    sent: dict[int, Flow] = field(default_factory=dict)
    writes: dict[int, tuple[int, int, int, bool]] = field(default_factory=dict)
    """By tag and MSN: the RETH, and whether the write has an immediate."""
    sends: dict[int, tuple[int, int | None]] = field(default_factory=dict)
    """By tag and MSN: the highest POSN, and that of the packet with a last-packet opcode."""
    holes: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By flow: the Cumulative and Max FSN of the latest SACK that came."""
    plain_hop_limit: int | None = None
    age: int = 0
    had_ack: bool = False
    had_refusal: bool = False

    arriving: dict[int, Flow] = field(default_factory=dict)
    acked: dict[int, Acked] = field(default_factory=dict)
    requests: dict[tuple[int, int], Packet] = field(default_factory=dict)
    """The reads and atomics that came, by tag and MSN."""
    has_refused: bool = False

    @property
    def marks_defined(self) -> bool:
        return self.had_ack and not self.had_refusal

    def forget_messages(self) -> None:
        self.writes.clear()
        self.sends.clear()

    def forget_numbering(self) -> None:
        self.forget_messages()
        self.requests.clear()
        for acked in self.acked.values():
            acked.previous = None

    def forget(self, possible_mtus: tuple[int, ...]) -> None:
        self.forget_numbering()
        self.mtus, self.plain_hop_limit = possible_mtus, None
        self.holes.clear()
        for flow in (*self.sent.values(), *self.arriving.values()):
            flow.clear()
        for acked in self.acked.values():
            acked.by_timestamp.clear()


class Conversations(dict[tuple[int, int], Conversation]):
    """By the endpoint's QP and its peer's."""

    def __init__(self, endpoint: Endpoint, forget_echoes: Callable[[], None]) -> None:
        self._forget_echoes = forget_echoes
        self.pending = PendingFindings(endpoint.ledger, self._forget)
        self.possible_mtus = possible_mtus(endpoint)

    def __missing__(self, qps: tuple[int, int]) -> Conversation:
        conversation = self[qps] = Conversation(self.possible_mtus)
        return conversation

    def _forget(self) -> None:
        self._forget_echoes()
        for conversation in self.values():
            conversation.forget(self.possible_mtus)

    def restart_tag(self, conversation: Conversation, time: int) -> None:
        """There is a sign that a tag began its MSNs again, while the flows go on."""
        conversation.forget_numbering()
        self.pending.dismiss(time)

    def restart(self, conversation: Conversation, time: int) -> None:
        """There is a sign that the QPs were connected anew."""
        self._forget_echoes()
        conversation.forget(self.possible_mtus)
        self.pending.dismiss(time)
