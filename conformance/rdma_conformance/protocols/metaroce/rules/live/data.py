"""The flows of an endpoint that is seen completely: FSNs, UNA, retransmissions and ack requests."""

from operator import itemgetter

from rdma_conformance.protocols.common.capture import first_changed_field
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK, TIMESTAMP_MASK, unwrap
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, QueuePair, RuleGroup
from rdma_conformance.protocols.metaroce.rules.live.messages import Messages
from rdma_conformance.protocols.metaroce.rules.packet.data_format import HOP_LIMIT_MARK, DataFormat
from rdma_conformance.protocols.metaroce.rules.packet.framing import Framing
from rdma_conformance.protocols.metaroce.rules.trackers import Message, Sent, TransmitFlow
from rdma_conformance.runner.bench import FIRMWARE_NS
from rdma_conformance.wire.packet import Packet

_SEQUENTIAL = "2.5/fsn-sequential"
_UNMARKED = "8.2/marks-only-on-resend"
_UNA_SETTLED = "4.4.1/una-not-ahead"
_DRAINED = "4.2.1/request-when-drained"
_EVERY_NEW_PACKET = frozenset({clauses.QP_FIELDS, _SEQUENTIAL, _UNMARKED})
_EVERY_RESEND = frozenset({clauses.SAME_FSN, clauses.FRESH_TIMESTAMP})
_BITS = {"meth.r": "R bit", "meth.t": "T bit", "meth.a": "ack request bit"}
_identity = itemgetter(*constants.DATA_IDENTITY)
_CLOCK_HALF_TURN_NS = 1 << 30


class LiveData(RuleGroup):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._format = DataFormat(endpoint)
        self._framing = Framing(endpoint)
        self._messages = Messages(endpoint, self._format)
        self._plain_hop_limit_seen = "hop_limit_marking" in endpoint.features
        self._passed: list[tuple[Sent, Packet]] = []
        """What another tag's UNA has passed. Its own tag may have failed, with the report still on its way."""

    def sent(self, packet: Packet) -> None:
        fields = packet.fields
        self._format.header(packet)
        qp = self._endpoint.qps.get(fields["base.src_qp"])
        if qp and qp.judged_from and qp.peer_qpn is None:
            if packet.time >= qp.judged_from:
                message = "a QP that has been reset sends data"
                self._broke("5.3.3/reset-starts-afresh", message, packet, allowed="no packet", actual=packet.opcode)
            return
        if qp is None or qp.peer_qpn != fields["base.dst_qp"]:
            key, allowed = ("base.dst_qp", qp.peer_qpn) if qp else ("base.src_qp", one_of(self._endpoint.qps))
            message = "the QP fields are not those of a connection"
            self._broke(clauses.QP_FIELDS, message, packet, field=key, allowed=allowed)
            return
        self._framing.addressed(packet, qp)
        if qp.unasking_last:
            self._settle_unasking_last(qp, packet.time)
        qp.worked_at[fields["meth.tag"]] = packet.time
        if self._passed:
            self._settle_passed(packet.time)
        flow = qp.transmit.get(fields["base.flow_id"])
        if flow is None:
            flow = qp.transmit[fields["base.flow_id"]] = TransmitFlow()
            self._first_of_flow(qp, packet)
        fsn = unwrap(fields["meth.fsn"], flow.next)
        is_resend = fsn < flow.next and not self._skips_back(flow, fsn, packet)
        if is_resend:
            self._resent(qp, flow, fsn, packet)
        else:
            self._new(qp, flow, fsn, packet, self._messages.sent(qp, packet))
        if "ip.flow_label" in fields:
            self._hop_limit(qp, flow, packet, is_resend)
        una = unwrap(fields["meth.una"], fsn)
        if una > flow.una and (una := min(fsn, una)) > flow.una:
            self._una_advanced(flow, una, packet)

    def acknowledged(self, ack: Packet) -> None:
        fields = ack.fields
        qp = self._endpoint.qps.get(fields["base.dst_qp"])
        flow = qp.transmit.get(fields["base.flow_id"]) if qp else None
        if qp is None or flow is None:
            return
        qp.had_ack = True
        status, through = fields["saeth.status"], unwrap(fields["saeth.cumulative_fsn"], flow.next)
        if not constants.is_cumulative(status):
            if status == constants.FLOW_ID_UNSUPPORTED and fields["base.flow_id"] and fields["saeth.rate_hints"]:
                qp.supported_flows = min(qp.supported_flows, fields["saeth.rate_hints"])
            self._refused(qp, flow, status, through)
            return
        if status > constants.SACK:
            for fsn in constants.fsns_in(fields.get("saeth.rnr_vector", 0), through):
                if (sent := flow.sent.get(fsn)) and not sent.refused:
                    sent.refused = True
                    _await_new_fsn(qp, sent)
        if status:
            flow.highest_reported = max(flow.highest_reported, unwrap(fields["saeth.max_fsn"], flow.next))
        for fsn in constants.fsns_in(fields.get("saeth.fsn_vector", 0), through):
            _acknowledge(flow.sent.get(fsn))
        _acknowledge_through(flow, through)
        if tag := qp.tags.get(fields["saeth.tag"]):
            for work in tag.work.values():
                if constants.distance(fields["saeth.cdmsn"], work.msn) < 0:
                    break
                work.confirmed = True

    def finish(self, time: int) -> None:
        self._settle_passed(time)
        if self._passed:
            self._undecided(_UNA_SETTLED, "UNA passed a packet of a tag that may have failed")
        for qp in self._endpoint.qps.values():
            self._settle_unasking_last(qp, time)

    def _refused(self, qp: QueuePair, flow: TransmitFlow, status: int, fsn: int) -> None:
        if status == constants.FLOW_ID_UNSUPPORTED:
            released = list(flow.sent.values())
            for sent in released:
                _await_new_fsn(qp, sent)
        elif status & constants.STATUS_CLASS == constants.HRNR:
            released = [flow.sent[fsn]] if fsn in flow.sent else []
        else:
            qp.failed_tags.update(qp.tags)
            _acknowledge_through(flow, fsn - 1)
            return
        qp.marks_undefined = True
        for sent in released:
            sent.refused = True

    def _skips_back(self, flow: TransmitFlow, fsn: int, packet: Packet) -> bool:
        """Whether an FSN from the past is used for what looks like new data."""
        sent = flow.sent.get(fsn)
        return not packet["meth.r"] and (sent is None or _identity(packet.fields) != sent.data)

    def _new(self, qp: QueuePair, flow: TransmitFlow, fsn: int, packet: Packet, message: Message) -> None:
        fields = packet.fields
        earlier = message.copies.get(fields["meth.posn"])
        if earlier and not earlier.refused and earlier.flow < qp.supported_flows:
            broken = (clauses.SAME_FSN, clauses.TIMEOUT_MARKS) if fields["meth.t"] else (clauses.SAME_FSN,)
            moved = earlier.flow != fields["base.flow_id"]
            key, allowed = ("base.flow_id", earlier.flow) if moved else ("meth.fsn", earlier.fsn & SEQUENCE_MASK)
            self._broke(broken, "data is resent under another flow or FSN", packet, field=key, allowed=allowed)
        elif fsn != flow.next:
            broken = ("7.4.1/reactivation-continues-fsn", _SEQUENTIAL) if flow.next and not fsn else (_SEQUENTIAL,)
            allowed = flow.next & SEQUENCE_MASK
            self._broke(broken, "a new packet does not take the next FSN", packet, field="meth.fsn", allowed=allowed)
        elif (fields["meth.r"] or fields["meth.t"]) and not qp.marks_undefined:
            key = "meth.r" if fields["meth.r"] else "meth.t"
            self._broke(_UNMARKED, "the first packet under an FSN is marked as resent", packet, field=key, allowed=0)
        self._held(_EVERY_NEW_PACKET)
        flow.next = fsn + 1
        time, asks, timestamp = packet.time, fields["meth.a"], fields["meth.timestamp"]
        sent = Sent(_identity(fields), fields["base.flow_id"], fsn, time, asks, time, timestamp, message.work)
        flow.newest = flow.sent[fsn] = message.copies[fields["meth.posn"]] = sent
        if message.work is None or (earlier and not earlier.awaits_new_fsn):
            return
        qp.unsent -= 1
        if not qp.unsent and packet.opcode not in constants.ANSWERED:
            if fields["meth.a"] or self._overtaken_by_last(qp, packet):
                self._held(_DRAINED)
            else:
                qp.unasking_last = packet

    def _overtaken_by_last(self, qp: QueuePair, packet: Packet) -> bool:
        """Whether a packet that was scheduled later, and asks for an ack, has just left on another flow (4.5.2)."""
        return any(
            other.asks
            and packet.time - other.first_time <= self._endpoint.reaction_ns
            and _may_be_scheduled_after(other, packet)
            for other in (flow.newest for flow in qp.transmit.values())
            if other
        )

    def _resent(self, qp: QueuePair, flow: TransmitFlow, fsn: int, packet: Packet) -> None:
        sent = flow.sent.get(fsn)
        if sent is None:
            return
        fields = packet.fields
        if _identity(fields) != sent.data:
            broken = (clauses.TIMEOUT_MARKS, clauses.SAME_FSN) if fields["meth.t"] else (clauses.SAME_FSN,)
            wrong = first_changed_field(constants.DATA_IDENTITY, sent.data, _identity(fields))
            self._broke(broken, "an FSN is resent with other data", packet, **wrong)
            return
        self._messages.sent(qp, packet)
        ticks = (fields["meth.timestamp"] - sent.timestamp) & TIMESTAMP_MASK
        if packet.time - sent.time < _CLOCK_HALF_TURN_NS and not 0 < ticks <= TIMESTAMP_MASK // 2:
            message, allowed = "a retransmission has no new timestamp", f"later than {sent.timestamp}"
            self._broke(clauses.FRESH_TIMESTAMP, message, packet, field="meth.timestamp", allowed=allowed)
        if not sent.refused and not qp.marks_undefined:
            self._resend_marks(qp, flow, fsn, sent, packet)
        sent.time, sent.timestamp = packet.time, fields["meth.timestamp"]
        if sent.refused and "tags" not in self._endpoint.features:
            sent.refused = False

    def _resend_marks(self, qp: QueuePair, flow: TransmitFlow, fsn: int, sent: Sent, packet: Packet) -> None:
        fields = packet.fields
        may_probe = fsn == flow.next - 1 and "tail_probe" in self._endpoint.features
        other_cause = may_probe or sent.acknowledged or fsn < flow.highest_reported or fsn <= flow.timed_out_through
        waited = packet.time - sent.time >= qp.settings.get("rto_min_ns", 0)
        by_timeout = fields["meth.t"] or (waited and not other_cause)
        marks = (clauses.R_BIT, clauses.TIMEOUT_MARKS) if by_timeout else (clauses.R_BIT,)
        self._bit_set(packet, "meth.r", "a retransmission", *marks)
        self._bit_set(packet, "meth.a", "a retransmission", clauses.RESEND_ASKS)
        self._held(_EVERY_RESEND)
        if by_timeout:
            flow.timed_out_through = flow.next - 1
            self._held(clauses.TIMEOUT_MARKS)
            self._bit_set(packet, "meth.t", "a retransmission after a timeout", "4.6/resend-t-bit")

    def _bit_set(self, packet: Packet, field: str, subject: str, *requirements: str) -> None:
        if packet[field]:
            self._held(frozenset(requirements))
        else:
            self._broke(requirements, f"{subject} does not have the {_BITS[field]} set", packet, field=field, allowed=1)

    def _una_advanced(self, flow: TransmitFlow, una: int, packet: Packet) -> None:
        for fsn in range(flow.una, una):
            sent = flow.sent.pop(fsn, None)
            if sent and not (sent.acknowledged or sent.refused or self._given_up(sent, packet)):
                if sent.tag == packet["meth.tag"]:
                    self._blame_una(sent, packet)
                else:
                    self._passed.append((sent, packet))
        flow.una = una
        self._held(_UNA_SETTLED)

    def _settle_passed(self, time: int) -> None:
        self._passed = [(sent, packet) for sent, packet in self._passed if not self._given_up(sent, packet)]
        while self._passed and self._cannot_have_failed(*self._passed[0], time):
            self._blame_una(*self._passed.pop(0))

    def _cannot_have_failed(self, sent: Sent, passing: Packet, time: int) -> bool:
        """Whether the tag has worked since its packet was passed, or even firmware would have reported its failure."""
        worked_at = self._endpoint.qps[passing["base.src_qp"]].worked_at.get(sent.tag, 0)
        return worked_at > passing.time + self._endpoint.reaction_ns or time > passing.time + FIRMWARE_NS

    def _blame_una(self, sent: Sent, packet: Packet) -> None:
        message, allowed = "UNA passes a packet that is not acknowledged", f"up to {sent.fsn & SEQUENCE_MASK}"
        self._broke(_UNA_SETTLED, message, packet, field="meth.una", allowed=allowed)

    def _given_up(self, sent: Sent, packet: Packet) -> bool:
        """Whether its work request was settled in another way: by a response, a CDMSN or an error."""
        work, qp = sent.work, self._endpoint.qps[packet["base.src_qp"]]
        return sent.tag in qp.failed_tags or (work is not None and work.confirmed)

    def _first_of_flow(self, qp: QueuePair, packet: Packet) -> None:
        if "fast_start" not in self._endpoint.features or qp.had_ack or packet.opcode in constants.ANSWERED:
            return
        if packet.opcode in constants.RESPONSES or packet.opcode == "reliable_control":
            return
        asking = ("4.2.1/request-on-first-packet",) * (len(qp.transmit) == 1) + ("4.2.1/request-on-first-of-flow",)
        self._bit_set(packet, "meth.a", "a flow's first packet in fast start", *asking)

    def _settle_unasking_last(self, qp: QueuePair, time: int) -> None:
        """A response or a resend that follows at once shows that there was something to send after all."""
        last, qp.unasking_last = qp.unasking_last, None
        if last and time - last.time > self._endpoint.reaction_ns:
            self._bit_set(last, "meth.a", "the last packet that there was to send", _DRAINED)

    def _hop_limit(self, qp: QueuePair, flow: TransmitFlow, packet: Packet, is_resend: bool) -> None:
        """A device whose hop limit is always 128 or more is not marking anything."""
        before, flow.entropy = flow.entropy, (packet.fields.get("udp.sport"), packet.fields["ip.flow_label"])
        if packet.fields["ip.ttl"] < HOP_LIMIT_MARK:
            self._plain_hop_limit_seen = True
            self._held(clauses.HOP_LIMIT)
            return
        if not self._plain_hop_limit_seen or qp.marks_undefined:
            return
        if is_resend and before == flow.entropy:
            self._held("4.6/resend-hop-limit")
        else:
            what = "a retransmission on new entropy" if is_resend else "a first transmission"
            message = f"{what} has the high bit of its hop limit set"
            self._broke(clauses.HOP_LIMIT, message, packet, field="ip.ttl", allowed=f"below {HOP_LIMIT_MARK}")


def _may_be_scheduled_after(later: Sent, earlier: Packet) -> bool:
    if later.tag != earlier["meth.tag"]:
        return True
    messages_apart = constants.distance(later.msn, earlier["meth.msn"])
    return bool(messages_apart > 0 if messages_apart else later.posn > earlier["meth.posn"])


def _await_new_fsn(qp: QueuePair, sent: Sent) -> None:
    if not (sent.awaits_new_fsn or sent.acknowledged):
        sent.awaits_new_fsn = True
        qp.unsent += 1


def _acknowledge(sent: Sent | None) -> None:
    if sent and not sent.acknowledged:
        sent.acknowledged = True
        if sent.work:
            sent.work.acknowledged.add(sent.posn)


def _acknowledge_through(flow: TransmitFlow, through: int) -> None:
    """Once UNA has passed a refused FSN it is forgotten, so the Cumulative FSN that follows does not deliver it."""
    for fsn in range(max(flow.cumulative + 1, flow.una), min(through + 1, flow.next)):
        _acknowledge(flow.sent.get(fsn))
    if through < flow.next:
        flow.cumulative = max(flow.cumulative, through)
