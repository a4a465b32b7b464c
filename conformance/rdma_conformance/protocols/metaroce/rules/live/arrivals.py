"""Recording the data packets that reach an endpoint that is seen completely."""

from rdma_conformance.protocols.common.outer import CE
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import unwrap
from rdma_conformance.protocols.metaroce.rules.endpoint import QueuePair, Tag
from rdma_conformance.protocols.metaroce.rules.trackers import KEPT_REQUESTS, Arrival, ReceiveFlow
from rdma_conformance.wire.packet import Packet, Problem


def record_arrival(qp: QueuePair, packet: Packet) -> None:
    fields = packet.fields
    qp.sources.add(fields["base.src_qp"])
    flow = qp.receive.get(fields["base.flow_id"])
    if flow is None:
        flow = qp.receive[fields["base.flow_id"]] = ReceiveFlow()
    fsn, una = unwrap(fields["meth.fsn"], flow.cumulative), unwrap(fields["meth.una"], flow.cumulative)
    marked = fields.get("ip.ecn", fields.get("esun.ecn")) == CE
    tag, msn, timestamp = fields["meth.tag"], fields["meth.msn"], fields["meth.timestamp"]
    drop_clause = _drop_clause(qp, packet)
    arrival = Arrival(flow.count, packet.time, fsn, una, tag, msn, timestamp, fields["meth.a"], marked, drop_clause)
    flow.count += 1
    flow.arrivals.append(arrival)
    flow.marks_unreported += marked
    if fsn > flow.cumulative:
        flow.pending.setdefault(fsn, []).append(arrival)
    if una > flow.una and not drop_clause:
        flow.una = una
    if tag not in qp.tags:
        return
    if packet.opcode in constants.RESPONSES:
        if work := qp.tags[tag].work.get(msn):
            work.confirmed = True
            work.answered.add(fields["meth.posn"])
        return
    if packet.opcode in constants.ANSWERED:
        _record_request(qp, packet)
    _record_progress(qp, qp.tags[tag], packet)


def _drop_clause(qp: QueuePair, packet: Packet) -> str | None:
    fields = packet.fields
    if packet.crc_ok is False:
        return "4.1/discard-bad-crc"
    if fields["base.version"]:
        return "8.1.2/discard-bad-version"
    if packet.problem and packet.problem is Problem.SHORT:
        return "8.1.5/discard-short"
    if qp.peer_qpn is not None and qp.peer_qpn != fields["base.src_qp"]:
        return "5.2.4/validate-source-qp"
    return None


def _record_request(qp: QueuePair, packet: Packet) -> None:
    key, opcode = (packet["meth.tag"], packet["meth.msn"]), packet.opcode or ""
    length = packet.fields.get("reth.length")
    is_ambiguous = key in qp.asked and qp.asked[key][1] != length
    qp.asked[key] = opcode, None if is_ambiguous else length
    if len(qp.asked) > KEPT_REQUESTS:
        del qp.asked[next(iter(qp.asked))]


def _record_progress(qp: QueuePair, tag: Tag, packet: Packet) -> None:
    """Moves the bound on the CDMSN. A plain send may end at any packet, since it may fill its buffer there."""
    msn, posn = unwrap(packet.fields["meth.msn"], tag.arrived_through), packet.fields["meth.posn"]
    if msn <= tag.arrived_through:
        return
    needed = posn + 1
    if packet.opcode in constants.WRITES and qp.mtu:
        needed = packets_in(packet.fields.get("reth.length", 0), qp.mtu)
    posns, earlier = tag.arriving.get(msn) or (set(), needed)
    posns.add(posn)
    if needed != earlier:
        needed = max(needed, earlier) if packet.opcode in constants.SEND_ENDINGS else min(needed, earlier)
    tag.arriving[msn] = posns, needed
    while (message := tag.arriving.get(tag.arrived_through + 1)) and len(message[0]) >= message[1]:
        tag.arrived_through += 1
        del tag.arriving[tag.arrived_through]
