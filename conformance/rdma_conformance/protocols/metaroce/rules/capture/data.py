"""What a capture can prove of an endpoint's data packets.

Frames may be missing, doubled or out of order, a frame that was seen may never have arrived, and QP numbers may be
used again. So a packet is compared only with others that were seen and are surely of the same flow or message.
"""

from rdma_conformance.protocols.common.capture import first_changed_field, forget_older_half
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import TIMESTAMP_MASK, distance
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.capture.conversations import (
    KEPT_PACKETS,
    QP_BITS,
    Conversation,
    Conversations,
    SeenData,
    is_far_from,
    seen_data,
)
from rdma_conformance.protocols.metaroce.rules.capture.messages import CapturedMessages
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, RuleGroup
from rdma_conformance.protocols.metaroce.rules.packet.data_format import HOP_LIMIT_MARK, DataFormat
from rdma_conformance.wire.packet import Packet

_MARKS = (clauses.R_BIT, clauses.RESEND_ASKS, clauses.HOP_LIMIT, clauses.TIMEOUT_MARKS)
_RESENT = frozenset({clauses.SAME_FSN, clauses.FRESH_TIMESTAMP, clauses.R_BIT})
_RECENT_NS = 1 << 30
_AGES_OF_A_MESSAGE = 64
_SHORTEST_BACKOFF_NS = constants.backoff_ns(1)
_NEEDS_THE_DEVICE = (
    "8.2/tag-of-work-request",
    "8.4/immediate-not-swapped",
    "8.4/immediate-position",
    "8.8.1/addend-in-swap-field",
    "8.8.2/original-value",
    "8.2.1/desired-rate-range",
    "8.5.8/rate-hint-gbps",
    clauses.CNP,
    clauses.SCOPE,
)


class CapturedData(RuleGroup):
    def __init__(self, endpoint: Endpoint, conversations: Conversations) -> None:
        super().__init__(endpoint)
        self._suspect = conversations.pending.add
        self._conversations = conversations
        self._format = DataFormat(endpoint)
        self._judges = CapturedMessages(endpoint, conversations).judges

    def sent(self, packet: Packet) -> None:
        fields = packet.fields
        self._format.header(packet)
        conversation = self._conversations[fields["base.src_qp"], fields["base.dst_qp"]]
        flow = conversation.sent.get(fields["base.flow_id"])
        if flow is None:
            if not conversation.sent:
                self._qp_fields(packet)
            flow = conversation.sent[fields["base.flow_id"]] = {}
        fsn, is_resend, this = fields["meth.fsn"], fields["meth.r"], seen_data(packet)
        earlier = flow.get(fsn)
        if earlier is not None:
            if not self._seen_before(conversation, packet, earlier, this):
                return
        elif fsn - 1 not in flow and not is_resend and is_far_from(flow, fsn):
            self._conversations.restart(conversation, packet.time)
        if is_resend or fields["meth.t"]:
            self._marks(conversation, packet)
        elif "ip.flow_label" in fields and fields["ip.ttl"] != conversation.plain_hop_limit:
            self._first_hop_limit(conversation, packet, is_first=earlier is None and conversation.marks_defined)
        flow[fsn] = this
        if len(flow) > KEPT_PACKETS:
            forget_older_half(flow)
            self._age(conversation)
        if judge := self._judges.get(packet.opcode):
            judge(conversation, packet)

    def acknowledged(self, ack: Packet) -> None:
        fields = ack.fields
        conversation = self._conversations[fields["base.dst_qp"], fields["base.src_qp"]]
        status = fields["saeth.status"]
        conversation.had_ack = True
        if status > constants.SACK:
            conversation.had_refusal = True
            # The two directions may have different clocks, so what it caused may have been seen before it.
            self._conversations.pending.excuse(_MARKS, "the marks are undefined after an HRNR")
            if status >= constants.INVALID_REQUEST:
                conversation.forget_messages()
        elif status:
            conversation.holes[fields["base.flow_id"]] = fields["saeth.cumulative_fsn"], fields["saeth.max_fsn"]

    def finish(self, time: int) -> None:
        self._conversations.pending.settle(time)
        for requirement in _NEEDS_THE_DEVICE:
            self._undecided(requirement, "a capture does not show what the device was given or holds")

    def _age(self, conversation: Conversation) -> None:
        """A flow has forgotten packets. Now and then messages go too, long before their MSNs can come round again."""
        conversation.age += 1
        if not conversation.age % _AGES_OF_A_MESSAGE:
            conversation.forget_messages()

    def _qp_fields(self, packet: Packet) -> None:
        """A QP number may have 32 bits, so only the same QPs under two tags prove that the tag is packed into it."""
        pair, tag = (packet["base.src_qp"], packet["base.dst_qp"]), packet["meth.tag"]
        plain = pair[0] % (1 << QP_BITS), pair[1] % (1 << QP_BITS)
        if pair == plain:
            self._held(clauses.QP_FIELDS)
        elif tag and {qpn >> QP_BITS for qpn in pair} <= {0, tag} and plain in self._conversations:
            key = "base.dst_qp" if pair[1] != plain[1] else "base.src_qp"
            allowed = packet[key] % (1 << QP_BITS)
            self._broke(clauses.QP_FIELDS, "the tag is packed into a QP field", packet, field=key, allowed=allowed)

    def _seen_before(self, conversation: Conversation, packet: Packet, earlier: SeenData, this: SeenData) -> bool:
        """Compares two packets with one FSN. Returns whether this one is news, and not a double or a latecomer."""
        timestamp, was_resend, una, time = earlier[4:]
        ticks, is_resend = (packet["meth.timestamp"] - timestamp) & TIMESTAMP_MASK, packet["meth.r"]
        is_recent = packet.time - time < _RECENT_NS
        if earlier[:4] != this[:4]:
            if is_resend and is_recent and distance(packet["meth.una"], una) >= 0 and ticks:
                broken = (clauses.TIMEOUT_MARKS, clauses.SAME_FSN) if packet["meth.t"] else (clauses.SAME_FSN,)
                wrong = first_changed_field(constants.DATA_IDENTITY, earlier, this) | {"apart_ns": packet.time - time}
                # A new connection whose first packets were lost before the tap begins like this.
                weak = not packet["meth.fsn"] or (not packet["meth.una"] and packet.opcode != earlier.opcode)
                self._suspect(broken, "an FSN is resent with other data", packet, weak=weak, **wrong)
                if weak:
                    conversation.forget(self._conversations.possible_mtus)
                return weak
            self._conversations.restart(conversation, packet.time)
            return True
        if not ticks and is_resend and not was_resend:
            message, least = "a resend has the timestamp of the first attempt", timestamp + 1 & TIMESTAMP_MASK
            self._suspect(clauses.FRESH_TIMESTAMP, message, packet, field="meth.timestamp", allowed=f"{least} or later")
        if (is_resend or was_resend) and not 0 < ticks <= TIMESTAMP_MASK // 2:
            return False
        if is_resend:
            self._held(_RESENT)
            if packet["meth.t"]:
                self._held(clauses.TIMEOUT_MARKS)
        elif (
            ticks
            and is_recent
            and not was_resend
            and conversation.marks_defined
            and _fills_a_hole(conversation, packet)
        ):
            # After an HRNR, which the capture may have missed, there is no mark; but there is a backoff.
            weak = ticks >= _SHORTEST_BACKOFF_NS
            self._suspect(clauses.R_BIT, "a resend lacks the R bit", packet, weak=weak, field="meth.r", allowed=1)
        elif not packet["meth.t"]:
            cause = "an HRNR or a new connection that the capture missed would explain an unmarked resend"
            self._undecided(clauses.R_BIT, cause)
            self._conversations.restart(conversation, packet.time)
        return True

    def _marks(self, conversation: Conversation, packet: Packet) -> None:
        """R and T are undefined after an HRNR, so they count only where acks are seen and none is a refusal."""
        if packet["meth.r"] and packet["meth.a"]:
            self._held(clauses.RESEND_ASKS)
        elif conversation.marks_defined and not packet["meth.r"]:
            message = "the T bit is set without the R bit"
            self._suspect((clauses.TIMEOUT_MARKS, clauses.R_BIT), message, packet, field="meth.r", allowed=1)
        elif conversation.marks_defined:
            self._suspect(clauses.RESEND_ASKS, "a retransmission asks for no ack", packet, field="meth.a", allowed=1)

    def _first_hop_limit(self, conversation: Conversation, packet: Packet, is_first: bool) -> None:
        """A sender may start from any hop limit, and paths differ in length, so only a leap from its own is a mark."""
        hop_limit, plain = packet.fields["ip.ttl"], conversation.plain_hop_limit
        if hop_limit < HOP_LIMIT_MARK:
            conversation.plain_hop_limit = hop_limit
            self._held(clauses.HOP_LIMIT)
        elif is_first and plain is not None and hop_limit - plain > HOP_LIMIT_MARK // 2:
            message, allowed = "a first transmission has the hop limit of a resend", f"1 to {HOP_LIMIT_MARK - 1}"
            self._suspect(clauses.HOP_LIMIT, message, packet, field="ip.ttl", allowed=allowed)


def _fills_a_hole(conversation: Conversation, packet: Packet) -> bool:
    cumulative, highest = conversation.holes.get(packet["base.flow_id"], (0, 0))
    return 0 < distance(packet["meth.fsn"], cumulative) < distance(highest, cumulative)
