"""What becomes of an arriving request, and when it draws a reply (6.3.1, 7.5.2, 7.5.3)."""

from typing import TYPE_CHECKING

from rdma_reference.mrc.connection import NOMINAL_HEADER_SIZE, Connection
from rdma_reference.mrc.responder.execution import Execution
from rdma_reference.mrc.responder.replies import RCVD_BYTES_UNIT, Arrival, Replies
from rdma_reference.mrc.responder.tracker import Tracker
from rdma_reference.mrc.serial import MPR_UNIT, unwrap
from rdma_reference.mrc.wire import codes
from rdma_reference.mrc.wire.packets import Probe, Write

if TYPE_CHECKING:
    from rdma_reference.mrc.queue_pair import MrcQueuePair

MIN_ACK_PACKET_SIZE = 1024

SHORTAGE_REASONS = {
    "bitmap": codes.NO_BITMAP,
    "packet_buffer": codes.NO_PKT_BUFFER,
    "resource": codes.NO_RESOURCE,
    "psn_window": codes.PSN_OOR_WINDOW,
    "unexpected_event": codes.UNEXP_EVENT,
}
ERROR_EVENTS = {
    codes.NAK_INVALID_REQUEST: "qp_request_error",
    codes.NAK_REMOTE_ACCESS: "qp_access_error",
    codes.NAK_REMOTE_OPERATION: "qp_fatal",
}


class Responder:
    """The receiving half of a QP."""

    def __init__(self, qp: "MrcQueuePair", connection: Connection) -> None:
        self._qp = qp
        self._attributes = attributes = connection.attributes
        self._tracker = Tracker(
            attributes.rq_psn, attributes.mpr_dest, attributes.preset_received_bytes * RCVD_BYTES_UNIT
        )
        self._execution = Execution(qp, self._attributes)
        self._replies = Replies(connection, self._tracker)
        self._sack_trigger_count = 0
        self._early_ack_requests: set[int] = set()

    def on_mpr_change(self) -> None:
        """The bitmap never shrinks, since packets that the larger MPR allowed may still be under way (7.5.4)."""
        self._tracker.window = max(self._tracker.window, self._attributes.mpr_dest * MPR_UNIT)

    def on_request(self, arrival: Arrival) -> None:
        bth, tracker = arrival.bth, self._tracker
        write = Write.decode(bth, arrival.datagram.packet) if bth.opcode in codes.WRITES else None
        psn = unwrap(bth.psn, tracker.cack_psn + 1)
        if not tracker.is_valid(psn):
            return
        if tracker.has(psn):
            self._on_duplicate(arrival, psn)
        elif self._attributes.starve in SHORTAGE_REASONS:
            self._replies.nack(arrival, SHORTAGE_REASONS[self._attributes.starve])
        else:
            self._on_new(arrival, psn, write)

    def on_trimmed(self, arrival: Arrival, reason: int) -> None:
        """A trimmed packet is neither recorded nor placed. Its NACK borrows its UDP length (7.5.5.6)."""
        self._qp.count["trims_received"] += 1
        if self._attributes.trim_nack and self._tracker.is_valid(unwrap(arrival.bth.psn, self._tracker.cack_psn + 1)):
            self._replies.nack(arrival, reason, arrival.datagram.udp_length)

    def on_probe(self, arrival: Arrival) -> None:
        probe = Probe.decode(arrival.datagram.packet)
        self._sack_trigger_count = 0
        self._replies.answer_probe(arrival, probe.probe_id, probe.stamp)

    def _on_new(self, arrival: Arrival, psn: int, write: Write | None) -> None:
        bth, tracker = arrival.bth, self._tracker
        tracker.record(psn, arrival.datagram.udp_length + NOMINAL_HEADER_SIZE)
        self._execution.accept(psn, bth, write)
        size = len(write.payload) if write else 0
        self._sack_trigger_count += size if size > MIN_ACK_PACKET_SIZE else MIN_ACK_PACKET_SIZE
        gap_closed = self._track_ack_requests(psn, bth.ack_request)
        over_threshold = self._sack_trigger_count > self._attributes.sack_threshold
        if over_threshold or bth.ack_request or arrival.datagram.marked or bth.rtx or gap_closed:
            self._sack(arrival, psn)
        else:
            tracker.note_unsacked(psn)
        ack_wanted, nak = self._execution.run_to(tracker.cack_psn)
        if nak is not None:
            self._replies.acknowledge(arrival, self._execution.executed_psn + 1, nak, self._execution.msn)
            self._qp.fail(ERROR_EVENTS[nak])
        elif ack_wanted:
            self._acknowledge(arrival)

    def _on_duplicate(self, arrival: Arrival, psn: int) -> None:
        """Its sender has missed a reply, so it gets all that can be given yet. Nothing is executed again."""
        self._qp.count["duplicates_received"] += 1
        self._sack(arrival, psn)
        if psn <= self._tracker.cack_psn:
            self._acknowledge(arrival)
        elif arrival.bth.ack_request:
            self._early_ack_requests.add(psn)
            self._execution.want_ack(psn)

    def _track_ack_requests(self, psn: int, ack_request: bool) -> bool:
        """Whether this packet was the last one missing before an ack request that had overtaken it (7.5.2)."""
        cack_psn = self._tracker.cack_psn
        if psn > cack_psn:
            if ack_request:
                self._early_ack_requests.add(psn)
            return False
        if not self._early_ack_requests:
            return False
        reached = self._early_ack_requests.intersection(range(psn, cack_psn + 1))
        self._early_ack_requests -= reached
        return bool(reached)

    def _sack(self, arrival: Arrival, psn: int) -> None:
        self._sack_trigger_count = 0
        self._replies.sack(arrival, psn)

    def _acknowledge(self, arrival: Arrival) -> None:
        execution = self._execution
        self._replies.acknowledge(arrival, execution.executed_psn, codes.ACK_WITHOUT_CREDITS, execution.msn)
