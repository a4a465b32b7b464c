"""The acks of an endpoint that is seen completely, against the packets that reached it."""

from rdma_conformance.protocols.common.sequence import one_of, span
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK, unwrap
from rdma_conformance.protocols.metaroce.rules.clauses import (
    CNP,
    CUMULATIVE_MSN,
    ECHO,
    MAX_ACCOUNTED,
    NAMES_FLOW,
    NAMES_MESSAGE,
    NAMES_PACKET,
    NEVER_BACK,
    SCOPE,
    SWAPS_QPS,
)
from rdma_conformance.protocols.metaroce.rules.endpoint import QueuePair, RuleGroup, Tag
from rdma_conformance.protocols.metaroce.rules.live.arrivals import record_arrival
from rdma_conformance.protocols.metaroce.rules.trackers import KEPT_ARRIVALS, Arrival, ReceiveFlow
from rdma_conformance.wire.packet import Packet

_ONLY_DELIVERED = "4.2.2/ack-only-delivered"
_EVERY_ACK = frozenset({SWAPS_QPS, NAMES_FLOW, NEVER_BACK, _ONLY_DELIVERED, MAX_ACCOUNTED})
_CDMSN_RIGHT = frozenset({SCOPE, CUMULATIVE_MSN})
_ACK_DELAY_NS = 2000


class LiveAcks(RuleGroup):
    def delivered(self, packet: Packet) -> None:
        record_arrival(self._endpoint.qp(packet.fields["base.dst_qp"]), packet)

    def delivered_unreadable(self, packet: Packet) -> None:
        qp = self._endpoint.qp(packet["base.dst_qp"])
        qp.sources.add(packet["base.src_qp"])
        qp.receive.setdefault(packet["base.flow_id"], ReceiveFlow()).unreadable = True

    def sent(self, ack: Packet) -> None:
        fields = ack.fields
        qp = self._endpoint.qps.get(fields["base.src_qp"])
        if qp and ack.time < qp.judged_from:
            return
        if qp is None or not (fields["base.dst_qp"] == qp.peer_qpn or fields["base.dst_qp"] in qp.sources):
            key = "base.dst_qp" if qp else "base.src_qp"
            numbers = [*sorted(qp.sources), qp.peer_qpn] if qp else list(self._endpoint.qps)
            message = "the ack's QP numbers are not those of any packet that arrived, swapped"
            self._broke(SWAPS_QPS, message, ack, field=key, allowed=one_of(numbers))
            return
        flow = qp.receive.get(fields["base.flow_id"])
        if not qp.receive:
            self._undecided(NAMES_FLOW, "the ack answers a frame that is no packet of this protocol")
        elif flow is None:
            flows = one_of(qp.receive)
            self._broke(NAMES_FLOW, "no packet has arrived on the ack's flow", ack, field="base.flow_id", allowed=flows)
        elif not constants.is_cumulative(fields["saeth.status"]):
            if constants.is_hrnr(ack):
                _note_hrnr(qp)
            self._nak(flow, ack)
        elif (covered := self._sequence_fields(qp, flow, ack)) is not None:
            self._held(_EVERY_ACK)
            self._echo(flow, ack, covered)
            self._marks(qp, flow, ack, covered)
            if not flow.unreadable:
                self._cdmsn(qp, ack)

    def _sequence_fields(self, qp: QueuePair, flow: ReceiveFlow, ack: Packet) -> list[list[Arrival]] | None:
        """The copies of each packet that this ack is the first to show as received. None if it is not to be used."""
        fields = ack.fields
        status, before = fields["saeth.status"], flow.cumulative
        cumulative = unwrap(fields["saeth.cumulative_fsn"], before)
        if cumulative < before:
            # Acks that wait at different ports can leave out of turn.
            if ack.port == flow.ack_port:
                message, least = "the Cumulative FSN went back", f"{before & SEQUENCE_MASK} or later"
                self._inconsistent(qp, ack, NEVER_BACK, message, "saeth.cumulative_fsn", least)
            return None
        vector = fields["saeth.fsn_vector"] if status else 0
        fresh = vector & ~(flow.vector >> cumulative - before)
        covered = []
        for fsn in (*range(before + 1, cumulative + 1), *constants.fsns_in(fresh, cumulative)):
            copies = flow.pending.get(fsn, [])
            sound = [arrival for arrival in copies if not arrival.drop_clause]
            if not sound and fsn >= flow.una and (copies or not flow.unreadable):
                self._undelivered(qp, flow, ack, cumulative, fsn)
                return None
            if sound and not sound[0].reported and fsn >= flow.una:
                sound[0].reported = True
                covered.append(sound)
            if fsn <= cumulative and copies:
                del flow.pending[fsn]
        flow.cumulative, flow.vector, flow.ack_port = cumulative, vector, ack.port
        highest = unwrap(fields["saeth.max_fsn"], cumulative)
        if highest > cumulative and highest >= flow.una and highest not in flow.pending and not flow.unreadable:
            message, arrived = "Max FSN names a packet that has not arrived", max(flow.pending, default=cumulative)
            self._broke(MAX_ACCOUNTED, message, ack, field="saeth.max_fsn", allowed=arrived & SEQUENCE_MASK)
        if status > constants.SACK:
            for fsn in constants.fsns_in(fields["saeth.rnr_vector"], cumulative):
                for arrival in flow.pending.get(fsn, ()):
                    _note_brnr(qp, arrival.tag)
        return covered

    def _undelivered(self, qp: QueuePair, flow: ReceiveFlow, ack: Packet, cumulative: int, fsn: int) -> None:
        """The ack shows this FSN as received, in its Cumulative FSN or in its vector."""
        field, allowed = "saeth.cumulative_fsn", (fsn - 1) & SEQUENCE_MASK
        if fsn > cumulative:
            sound = (other for other, copies in flow.pending.items() if not all(copy.drop_clause for copy in copies))
            field, allowed = "saeth.fsn_vector", constants.vector_of(sound, cumulative)
        acknowledged = f"the ack shows FSN {fsn & SEQUENCE_MASK} as received"
        if (copies := flow.pending.get(fsn)) and (clause := copies[0].drop_clause):
            self._broke(clause, f"{acknowledged}, though it had to be dropped", ack, field=field, allowed=allowed)
        elif not flow.unreadable:
            self._inconsistent(qp, ack, _ONLY_DELIVERED, f"{acknowledged}, though it has not arrived", field, allowed)

    def _inconsistent(self, qp: QueuePair, ack: Packet, clause: str, message: str, field: str, allowed: object) -> None:
        """An ack that does not fit its flow, and echoes a packet of another, has the wrong Flow ID."""
        timestamp = ack["saeth.echo_timestamp"]
        echoed = [n for n, other in qp.receive.items() if any(item.timestamp == timestamp for item in other.arrivals)]
        if echoed and ack["base.flow_id"] not in echoed:
            self._broke(NAMES_FLOW, "the ack is about another flow", ack, field="base.flow_id", allowed=echoed[0])
        else:
            self._broke(clause, message, ack, field=field, allowed=allowed)

    def _echo(self, flow: ReceiveFlow, ack: Packet, covered: list[list[Arrival]]) -> None:
        """The echo is of the packet that caused the ack or of a later one, so it never goes back among the arrivals."""
        timestamp = ack["saeth.echo_timestamp"]
        unechoed: list[Arrival] = []
        for arrival in reversed(flow.arrivals):
            if arrival.index < flow.echoed:
                break
            if arrival.timestamp == timestamp:
                if self._superseded(flow, ack, arrival, unechoed, covered):
                    break
                flow.echoed = _first_with_timestamp(flow, arrival)
                self._held(ECHO)
                return
            unechoed.append(arrival)
        if flow.arrivals and not flow.unreadable and len(unechoed) < KEPT_ARRIVALS:
            message = "the ack echoes the timestamp neither of the packet that caused it nor of a later one"
            self._broke(ECHO, message, ack, field="saeth.echo_timestamp", allowed=flow.arrivals[-1].timestamp)

    def _superseded(
        self, flow: ReceiveFlow, ack: Packet, echoed: Arrival, later: list[Arrival], covered: list[list[Arrival]]
    ) -> bool:
        """Whether a later packet asked for this ack, while the echoed one cannot still have been waiting for one."""
        longest_delay = self._endpoint.reaction_ns + _ACK_DELAY_NS
        for arrival in later:
            if not arrival.asks or arrival.drop_clause:
                continue
            is_covered = any(copies[0] is arrival for copies in covered)
            if echoed.index == flow.echoed and (is_covered or ack.time - arrival.time > longest_delay):
                return True
            if is_covered and not echoed.asks and arrival.time - echoed.time > longest_delay:
                return True
        return False

    def _marks(self, qp: QueuePair, flow: ReceiveFlow, ack: Packet, covered: list[list[Arrival]]) -> None:
        count = ack["saeth.cnp"]
        if qp.ports.bit_count() > 1:  # An earlier ack may still wait at another port, with the marks that it reports.
            covered = []
        due = flow.marks_due + len([copies for copies in covered if copies[0].marked and _all_marked(copies)])
        if not min(due, constants.MAX_CNP) <= count <= flow.marks_unreported:
            most = min(flow.marks_unreported, constants.MAX_CNP)
            allowed = span(min(max(due, 0), most), most)
            message = "CNP is not the number of marks since the previous ack"
            broken = (CNP, "8.5.1/counts-ce-marks") if count < due else (CNP,)
            self._broke(broken, message, ack, field="saeth.cnp", allowed=allowed)
        elif flow.marks_unreported:
            self._held(CNP)
        flow.marks_unreported = max(0, flow.marks_unreported - count)
        flow.marks_due = min(0, due - count)
        if count == constants.MAX_CNP:
            _excuse_marks(flow)

    def _cdmsn(self, qp: QueuePair, ack: Packet) -> None:
        number, cdmsn = ack["saeth.tag"], ack["saeth.cdmsn"]
        tag = qp.tags.get(number)
        if tag is None:
            if not any(arrival.tag == number for flow in qp.receive.values() for arrival in flow.arrivals):
                message = "the ack names a tag that the QP does not have"
                self._broke(SCOPE, message, ack, field="saeth.tag", allowed=one_of(qp.tags))
        elif _fits(tag, cdmsn):
            tag.reported = unwrap(cdmsn, tag.reported)
            self._held(_CDMSN_RIGHT)
        elif tag.numbered and not _only_overtaken(qp, tag, cdmsn):
            of_another = any(_fits(other, cdmsn) for other in qp.tags.values())
            allowed = span(tag.reported & SEQUENCE_MASK, tag.arrived_through & SEQUENCE_MASK)
            message = f"the CDMSN of tag {number} goes back, or covers a message that has not arrived whole"
            broken = (SCOPE, CUMULATIVE_MSN) if of_another else (*_unset_initial_msn(tag, cdmsn), CUMULATIVE_MSN)
            self._broke(broken, message, ack, field="saeth.cdmsn", allowed=allowed)

    def _nak(self, flow: ReceiveFlow, ack: Packet) -> None:
        _excuse_marks(flow)
        if flow.unreadable:
            return
        fsn, stateless = ack["saeth.cumulative_fsn"], ack["saeth.status"] != constants.ADDRESS_INVALID
        by_una = stateless and self._endpoint.accepts("stateless-nak-fsn", "una-minus-one")
        named = [
            arrival
            for arrival in flow.arrivals
            if (arrival.fsn & SEQUENCE_MASK == fsn or (by_una and (arrival.una - 1) & SEQUENCE_MASK == fsn))
            and ack["saeth.max_fsn"] in (fsn, arrival.fsn & SEQUENCE_MASK)
        ]
        latest = flow.arrivals[-1]
        if not named:
            key = "saeth.max_fsn" if fsn == latest.fsn & SEQUENCE_MASK else "saeth.cumulative_fsn"
            message = "the NAK names no packet that has arrived"
            self._broke(NAMES_PACKET, message, ack, field=key, allowed=latest.fsn & SEQUENCE_MASK)
        elif all(arrival.tag != ack["saeth.tag"] for arrival in named):
            self._broke(NAMES_PACKET, "the NAK has the wrong tag", ack, field="saeth.tag", allowed=named[-1].tag)
        elif all(arrival.msn != ack["saeth.cdmsn"] for arrival in named):
            self._broke(NAMES_MESSAGE, "the NAK has the wrong MSN", ack, field="saeth.cdmsn", allowed=named[-1].msn)
        else:
            self._held(frozenset({NAMES_PACKET, NAMES_MESSAGE, SWAPS_QPS, NAMES_FLOW}))
        echoed = [arrival for arrival in flow.arrivals if arrival.timestamp == ack["saeth.echo_timestamp"]]
        for arrival in echoed:
            arrival.asks = False  # The NAK is its answer, so a later ack need not echo it.
        if not echoed:
            message = "the NAK echoes no packet of its flow"
            self._broke(ECHO, message, ack, field="saeth.echo_timestamp", allowed=latest.timestamp)


def _note_hrnr(qp: QueuePair) -> None:
    if not qp.sent_hrnr and (tag := qp.tags.get(0)):
        qp.receives_at_hrnr = tag.receives
    qp.sent_hrnr = True


def _note_brnr(qp: QueuePair, number: int) -> None:
    if number not in qp.refused_tags and (tag := qp.tags.get(number)):
        tag.receives_at_brnr = tag.receives
    qp.refused_tags.add(number)


def _fits(tag: Tag, cdmsn: int) -> bool:
    return tag.reported <= unwrap(cdmsn, tag.reported) <= tag.arrived_through


def _unset_initial_msn(tag: Tag, cdmsn: int) -> tuple[str, ...]:
    """A first CDMSN just below 0, on a tag that was told to begin elsewhere, shows that the setting was ignored."""
    initial = tag.initial.get("initial_rx_msn", 0)
    is_ignored = initial and tag.reported == initial - 1 and cdmsn == SEQUENCE_MASK
    return ("10.3/configure-rx-msn" + "-per-tag" * bool(tag.number),) if is_ignored else ()


def _only_overtaken(qp: QueuePair, tag: Tag, cdmsn: int) -> bool:
    """Acks of different flows are built apart, so one with an older CDMSN can leave after one with a newer."""
    first = tag.initial.get("initial_rx_msn", 0) - 1
    return len(qp.receive) > 1 and first <= unwrap(cdmsn, tag.reported) < tag.reported


def _first_with_timestamp(flow: ReceiveFlow, arrival: Arrival) -> int:
    """A packet that the network doubled may be echoed for either of its arrivals."""
    index = arrival.index
    for earlier in reversed(flow.arrivals):
        if earlier.index <= flow.echoed:
            break
        if earlier.timestamp == arrival.timestamp:
            index = earlier.index
    return index


def _all_marked(copies: list[Arrival]) -> bool:
    return all(arrival.marked for arrival in copies)


def _excuse_marks(flow: ReceiveFlow) -> None:
    """A NAK or a saturated count may have cleared the counter without telling what it held."""
    flow.marks_due = 0
    for copies in flow.pending.values():
        for arrival in copies:
            arrival.marked = False
