"""What the packets of one message in a capture prove about each other."""

from collections.abc import Callable
from typing import Any

from rdma_conformance.protocols.common.capture import first_changed_field, forget_older_half
from rdma_conformance.protocols.common.endpoint import wrong_length
from rdma_conformance.protocols.common.sequence import one_of, span
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEND_ENDINGS, SENDS, SEQUENCE_MASK, WRITES
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.capture.conversations import (
    KEPT_PACKETS,
    Conversation,
    Conversations,
    places_in,
    repeats_data,
)
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, RuleGroup
from rdma_conformance.protocols.metaroce.rules.packet.data_format import DataFormat
from rdma_conformance.wire.packet import Packet

_RECENT_NS = 100_000_000
_KEPT_MESSAGES = 64
_RETH = ("reth.address", "reth.r_key", "reth.length")
_WRITE_IMM = "8.1.1/write-imm-opcodes"
_LAST_ONLY = "8.8.3/last-opcode-only-last"
_IMMEDIATE_LAST = "8.4/immediate-in-last-packet"
_SAME_WRITE = frozenset({*clauses.SAME_RETH, clauses.WHOLE_LENGTH, clauses.WITHIN_LENGTH, "8.2.3/write-has-payload"})


class CapturedMessages(RuleGroup):
    def __init__(self, endpoint: Endpoint, conversations: Conversations) -> None:
        super().__init__(endpoint)
        self._conversations = conversations
        self._format = DataFormat(endpoint, self._misplaced)
        self.judges: dict[str | None, Callable[[Conversation, Packet], None]] = {
            **dict.fromkeys(WRITES, self._write),
            **dict.fromkeys(SENDS, self._send),
            **dict.fromkeys(constants.RESPONSES, self._response),
        }
        """By the opcode of a packet that the endpoint sent."""

    def _response(self, conversation: Conversation, packet: Packet) -> None:
        request = conversation.requests.get((packet["meth.tag"], packet["meth.msn"]))
        if request is None or packet.time - request.time > _RECENT_NS:
            self._undecided(clauses.RESPONSE_MSN, "the request is not in the capture")
        elif (request.opcode in constants.ATOMICS) != (packet.opcode == "atomic_ack"):
            due = "atomic_ack" if request.opcode in constants.ATOMICS else "read_response"
            message = f"the {packet.opcode} has the MSN of the {request.opcode}"
            self._contradicts(clauses.RESPONSE_MSN, message, packet, **_wrong_opcode(packet, due))
        else:
            self._held(clauses.RESPONSE_MSN)
            if (length := request.fields.get("reth.length")) is not None:
                self._format.placed(packet, length, self._mtu(conversation, packet, length))

    def _write(self, conversation: Conversation, packet: Packet) -> None:
        fields, opcode, writes = packet.fields, packet.opcode, conversation.writes
        key, length, posn = fields["meth.tag"] << 16 | fields["meth.msn"], fields["reth.length"], fields["meth.posn"]
        this = fields["reth.address"], fields["reth.r_key"], length, opcode != "write"
        first = writes.setdefault(key, this)
        if first is this:
            if len(writes) > KEPT_PACKETS:
                forget_older_half(writes)
        elif first == this:
            self._held(_SAME_WRITE)
        elif not self._differs(packet, first, this):
            writes[key] = this
        mtus = conversation.mtus
        mtu = mtus[0] if not posn and length <= mtus[0] else self._mtu(conversation, packet, length)
        is_final = (posn + 1) * mtu >= length
        if is_final or packet.length != mtu:
            if posn and length == packet.length:
                message, least = "the RETH gives the length of the packet, and not of the message", posn * mtu + 1
                self._misplaced(clauses.WHOLE_LENGTH, message, packet, field="reth.length", allowed=f"{least} or more")
                return
            self._format.placed(packet, length, mtu)
        if opcode != "write":
            self._write_with_immediate(packet, is_final)

    def _differs(self, packet: Packet, first: tuple[int, ...], this: tuple[int, ...]) -> bool:
        """Returns whether it is surely the same message. With another R_Key and more, the tag may have been reset."""
        differing = [index for index in range(len(_RETH)) if first[index] != this[index]]
        if not differing:
            wrong = _wrong_opcode(packet, "write_imm or write_imm_last" if first[3] else "write")
            return self._contradicts(_WRITE_IMM, "a write mixes plain and immediate opcodes", packet, **wrong)
        posn = packet["meth.posn"]
        is_beyond_the_first = this[2] > posn * packet.length >= first[2]
        if not posn or is_beyond_the_first or (1 in differing and differing != [1]):
            return False
        wrong = first_changed_field(_RETH, first, this)
        return self._contradicts(clauses.SAME_RETH, "the RETH changes within a write", packet, **wrong)

    def _contradicts(self, requirements: str | tuple[str, ...], message: str, packet: Packet, **details: Any) -> bool:
        """The packet does not fit others with its tag and MSN. Returns whether nothing hints at a reset of the tag."""
        conversation, fsn = self._conversation_of(packet), packet["meth.fsn"]
        if repeats_data(conversation.sent, packet["meth.tag"]):
            self._conversations.restart_tag(conversation, packet.time)
            return False
        follows_a_gap = bool(fsn) and fsn - 1 & SEQUENCE_MASK not in conversation.sent[packet["base.flow_id"]]
        self._conversations.pending.add(requirements, message, packet, weak=follows_a_gap, **details)
        return not follows_a_gap

    def _misplaced(self, requirements: str | tuple[str, ...], message: str, packet: Packet, **details: Any) -> None:
        """A response's length, and an MTU that is not the only one possible, are known from other packets."""
        if packet.opcode in constants.RESPONSES:
            self._contradicts(requirements, message, packet, **details)
        elif any(_fits(packet, mtu) for mtu in self._conversations.possible_mtus):
            conversation = self._conversation_of(packet)
            weak = self._may_have_another_mtu(conversation, packet)
            self._conversations.pending.add(requirements, message, packet, weak=weak, **details)
            if weak:
                conversation.mtus = self._conversations.possible_mtus
        else:
            self._broke(requirements, message, packet, **details)

    def _may_have_another_mtu(self, conversation: Conversation, packet: Packet) -> bool:
        """Whether it is the first to be seen of its message, and may be that of a new connection with its own MTU."""
        ruled_out = set(self._conversations.possible_mtus).difference(conversation.mtus)
        is_telling = packet.length in ruled_out or not any(_fits(packet, mtu) for mtu in conversation.mtus)
        msns = [msn for msn, _, _ in places_in(conversation.sent, packet["meth.tag"])]
        return is_telling and msns.count(packet["meth.msn"]) == 1

    def _conversation_of(self, packet: Packet) -> Conversation:
        return self._conversations[packet["base.src_qp"], packet["base.dst_qp"]]

    def _mtu(self, conversation: Conversation, packet: Packet, length: int) -> int:
        """An MTU under which the packet is right, or else the one under which it is least wrong."""
        mtus = conversation.mtus
        if len(mtus) == 1 or (not packet.fields["meth.posn"] and length <= mtus[0]):
            return mtus[0]
        errors = {mtu: _error(packet, length, mtu, constants.MAX_UNDISCLOSED_PADDING) for mtu in mtus}
        conversation.mtus = tuple(mtu for mtu in mtus if not errors[mtu]) or mtus
        return min(conversation.mtus, key=errors.__getitem__)

    def _write_with_immediate(self, packet: Packet, is_final: bool) -> None:
        if is_final == (packet.opcode == "write_imm_last"):
            self._held(_WRITE_IMM)
            self._held(_IMMEDIATE_LAST)
        elif is_final:
            message = "the last packet of a write with immediate lacks the immediate"
            self._misplaced(_WRITE_IMM, message, packet, **_wrong_opcode(packet, "write_imm_last"))
        else:
            message = "a packet before the last one has the immediate"
            self._misplaced((_IMMEDIATE_LAST, _WRITE_IMM), message, packet, **_wrong_opcode(packet, "write_imm"))

    def _send(self, conversation: Conversation, packet: Packet) -> None:
        fields, sends = packet.fields, conversation.sends
        key, posn = fields["meth.tag"] << 16 | fields["meth.msn"], fields["meth.posn"]
        highest, final = sends.get(key) or (posn, None)
        is_ending = packet.opcode in SEND_ENDINGS
        if (is_ending and posn < highest) or (final is not None and posn > final):
            broken = (_LAST_ONLY, _IMMEDIATE_LAST) if packet.opcode == "send_imm" else (_LAST_ONLY,)
            message = "a send goes on after its last-packet opcode"
            allowed = f"{highest} or more" if final is None or posn <= final else span(0, final)
            if not self._contradicts(broken, message, packet, field="meth.posn", allowed=allowed):
                highest, final = posn, None
        elif is_ending:
            self._held(_LAST_ONLY)
        elif posn < highest and packet.length not in conversation.mtus:
            message = "a packet before the final one is not of MTU size"
            self._contradicts(clauses.FULL_PACKETS, message, packet, **wrong_length(packet, one_of(conversation.mtus)))
        sends[key] = max(highest, posn), posn if is_ending else final
        if len(sends) > _KEPT_MESSAGES:
            del sends[next(iter(sends))]


def _wrong_opcode(packet: Packet, allowed: str) -> dict[str, Any]:
    return {"field": "base.opcode", "allowed": allowed, "actual": packet.opcode}


def _fits(packet: Packet, mtu: int) -> bool:
    return not _error(packet, packet["reth.length"], mtu, most_padding=0)


def _error(packet: Packet, length: int, mtu: int, most_padding: int) -> int:
    """By how many bytes the packet misses its place in a message of this length."""
    remaining = length - packet.fields["meth.posn"] * mtu
    excess = packet.length - min(mtu, remaining)
    return 0 if 0 <= excess <= most_padding and remaining >= 0 else abs(excess) or 1
