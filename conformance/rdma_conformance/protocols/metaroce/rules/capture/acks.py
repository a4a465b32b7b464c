"""What a capture can prove of an endpoint's acks, from the data packets that were on their way to it."""

from rdma_conformance.protocols.common.capture import forget_older_half
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import HALF_SPACE, SEQUENCE_MASK, distance
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.capture.conversations import (
    KEPT_PACKETS,
    Acked,
    Conversation,
    Conversations,
    SeenData,
    is_far_from,
    repeats_data,
    seen_data,
)
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, RuleGroup
from rdma_conformance.wire.packet import Packet

_KEPT_REQUESTS = 1024
_NEAR_FSNS = 8
_NOTHING_YET = SEQUENCE_MASK
"""The Cumulative FSN of a new connection, and its usual CDMSN."""
_MATCHED_ACK = frozenset({clauses.SWAPS_QPS, clauses.NAMES_FLOW, clauses.ECHO})
_ONWARD = frozenset({clauses.NEVER_BACK, clauses.CUMULATIVE_MSN})


class CapturedAcks(RuleGroup):
    def __init__(self, endpoint: Endpoint, conversations: Conversations) -> None:
        super().__init__(endpoint)
        self._suspect = conversations.pending.add
        self._conversations = conversations

    def delivered(self, packet: Packet) -> None:
        if packet.crc_ok is False:
            return
        fields = packet.fields
        conversation = self._conversations[fields["base.dst_qp"], fields["base.src_qp"]]
        flow_id, fsn, timestamp = fields["base.flow_id"], fields["meth.fsn"], fields["meth.timestamp"]
        flow = conversation.arriving.get(flow_id)
        if flow is None:
            flow = conversation.arriving[flow_id] = {}
            conversation.acked.setdefault(flow_id, Acked())
        this, is_resend = seen_data(packet), fields["meth.r"]
        if earlier := flow.get(fsn):
            is_anew = earlier[:4] != this[:4] or not (is_resend or earlier.is_resend or earlier.timestamp == timestamp)
        else:
            is_anew = fsn - 1 not in flow and not is_resend and is_far_from(flow, fsn)
        if is_anew:
            self._conversations.restart(conversation, packet.time)
        by_timestamp = conversation.acked[flow_id].by_timestamp
        flow[fsn], by_timestamp[timestamp] = this, (fsn, this)
        if len(flow) > KEPT_PACKETS:
            forget_older_half(flow)
        if len(by_timestamp) > KEPT_PACKETS:
            forget_older_half(by_timestamp)
        if packet.opcode in constants.ANSWERED:
            self._request_came(conversation, packet)

    def delivered_unreadable(self, packet: Packet) -> None:
        """It has no timestamp, so no NAK is ever matched to it."""

    def sent(self, ack: Packet) -> None:
        fields = ack.fields
        conversation = self._conversations[fields["base.src_qp"], fields["base.dst_qp"]]
        acked = conversation.acked.get(fields["base.flow_id"])
        if acked is None:
            acked = conversation.acked[fields["base.flow_id"]] = Acked()
        status, cause = fields["saeth.status"], acked.by_timestamp.get(fields["saeth.echo_timestamp"])
        if cause:
            self._held(_MATCHED_ACK)
        elif not acked.by_timestamp:
            self._unswapped(ack)
        if status > constants.SACK:
            conversation.has_refused = True
            if not constants.is_cumulative(status):
                self._nak(conversation, ack, cause)
                return
        # Refused data comes again under other FSNs, so after a refusal a hole no longer shows that it is missing.
        if status and cause and not (conversation.has_refused or fields["saeth.fsn_vector"] & 1):
            self._past_a_hole(conversation, ack, *cause)
        this = fields["saeth.cumulative_fsn"], fields["saeth.max_fsn"], fields["saeth.tag"], fields["saeth.cdmsn"]
        previous, acked.previous = acked.previous, this
        if previous is None:
            return
        fsn_back = (this[0] - previous[0]) & HALF_SPACE
        if not (fsn_back or (this[2] == previous[2] and (this[3] - previous[3]) & HALF_SPACE)):
            self._held(_ONWARD)
            return
        # A packet beyond a small window draws an ack but is not kept, so it dates only an ack that has forgotten all.
        newest = cause[0] if cause and this[0] == _NOTHING_YET else this[1]
        if any(0 < distance(fsn, previous[1]) <= _NEAR_FSNS for fsn in (this[1], newest)):
            # It knows of a packet that the previous ack did not, so it is the later of the two.
            if fsn_back:
                message, allowed = "the Cumulative FSN went back", f"{previous[0]} or later"
                weak = not cause or this[0] == _NOTHING_YET
                self._suspect(
                    clauses.NEVER_BACK, message, ack, weak=weak, field="saeth.cumulative_fsn", allowed=allowed
                )
            elif cause:
                self._cdmsn_went_back(conversation, ack, previous[3], cause[1])

    def _request_came(self, conversation: Conversation, request: Packet) -> None:
        requests, key = conversation.requests, (request["meth.tag"], request["meth.msn"])
        if (earlier := requests.get(key)) and _asked(earlier) != _asked(request):
            self._conversations.restart_tag(conversation, request.time)
        requests[key] = request
        if len(requests) > _KEPT_REQUESTS:
            del requests[next(iter(requests))]

    def _past_a_hole(self, conversation: Conversation, ack: Packet, fsn: int, cause: SeenData) -> None:
        """The CDMSN cannot cover a message of which the same ack says that a packet is missing."""
        fields = ack.fields
        hole = fields["saeth.cumulative_fsn"] + 1 & SEQUENCE_MASK
        lost = conversation.arriving[fields["base.flow_id"]].get(hole)
        if not lost or fsn == hole or not lost.tag == cause.tag == fields["saeth.tag"]:
            return
        # The packet that drew the ack is of the same message or a later one, unless the tag was reset in between.
        msn = lost.msn
        is_covered = 0 <= distance(fields["saeth.cdmsn"], msn) <= distance(cause.msn, msn)
        if is_covered and constants.RESPONSES.isdisjoint((lost.opcode, cause.opcode)):
            message = f"the CDMSN covers the message of FSN {hole}, which is missing"
            self._suspect_cdmsn(conversation, ack, message, f"{msn - 1 & SEQUENCE_MASK} or earlier", weak=False)

    def _cdmsn_went_back(self, conversation: Conversation, ack: Packet, previous: int, cause: SeenData) -> None:
        """Had the tag been reset, the MSNs of its packets would have gone back too."""
        tag, msn, _, opcode, *_ = cause
        cdmsn = ack["saeth.cdmsn"]
        is_request = tag == ack["saeth.tag"] and opcode not in constants.RESPONSES
        if is_request and distance(msn, cdmsn) > 1 and distance(msn, previous) > 0:
            self._suspect_cdmsn(conversation, ack, "the CDMSN went back", f"{previous} or later", cdmsn == _NOTHING_YET)

    def _suspect_cdmsn(self, conversation: Conversation, ack: Packet, message: str, allowed: str, weak: bool) -> None:
        if repeats_data(conversation.arriving, ack["saeth.tag"]):
            self._conversations.restart_tag(conversation, ack.time)
        else:
            self._suspect(clauses.CUMULATIVE_MSN, message, ack, weak=weak, field="saeth.cdmsn", allowed=allowed)

    def _unswapped(self, ack: Packet) -> None:
        mirrored = self._conversations.get((ack["base.dst_qp"], ack["base.src_qp"]))
        acked = mirrored.acked.get(ack["base.flow_id"]) if mirrored else None
        if acked and ack["saeth.echo_timestamp"] and ack["saeth.echo_timestamp"] in acked.by_timestamp:
            message = "the ack does not swap the QP fields of the packet that it answers"
            self._suspect(clauses.SWAPS_QPS, message, ack, field="base.dst_qp", allowed=ack["base.src_qp"])

    def _nak(self, conversation: Conversation, nak: Packet, cause: tuple[int, SeenData] | None) -> None:
        conversation.requests.clear()
        fsn = nak["saeth.cumulative_fsn"]
        if not cause or cause[0] != fsn:
            return
        tag, msn, *_ = cause[1]
        if nak["saeth.max_fsn"] != fsn:
            self._suspect(clauses.NAMES_PACKET, "the NAK names two packets", nak, field="saeth.max_fsn", allowed=fsn)
        elif nak["saeth.tag"] != tag:
            self._suspect(clauses.NAMES_PACKET, "the NAK names a wrong tag", nak, field="saeth.tag", allowed=tag)
        elif nak["saeth.cdmsn"] != msn:
            self._suspect(clauses.NAMES_MESSAGE, "the NAK names a wrong MSN", nak, field="saeth.cdmsn", allowed=msn)
        else:
            self._held(frozenset({clauses.NAMES_PACKET, clauses.NAMES_MESSAGE}))


def _asked(request: Packet) -> tuple[str | None, int | None]:
    return request.opcode, request.fields.get("reth.length")
