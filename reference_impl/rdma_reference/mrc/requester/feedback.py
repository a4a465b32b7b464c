"""SACKs and NACKs, which tell of arrival, and Transport ACKs, which tell of outcomes (7.2.1, 7.4.4, 8.4, 8.5)."""

from collections.abc import Iterator

from rdma_reference.mrc.requester.requester import Requester
from rdma_reference.mrc.requester.scoreboard import SentPacket
from rdma_reference.mrc.serial import TICK_NS, ticks, unwrap
from rdma_reference.mrc.wire import codes
from rdma_reference.mrc.wire.packets import Acknowledge, Bth, Nack, Sack

TRIMS = (codes.TRIMMED, codes.TRIMMED_LASTHOP)
RETRIABLE = (*TRIMS, codes.NO_BITMAP, codes.NO_PKT_BUFFER, codes.NO_RESOURCE, codes.PSN_OOR_WINDOW)
NAK_STATUSES = {
    codes.NAK_INVALID_REQUEST: "rem_inv_req_err",
    codes.NAK_REMOTE_ACCESS: "rem_access_err",
    codes.NAK_REMOTE_OPERATION: "rem_op_err",
}


def set_bits(bitmap: int) -> Iterator[int]:
    while bitmap:
        lowest = bitmap & -bitmap
        yield lowest.bit_length() - 1
        bitmap ^= lowest


class FeedbackHandler:
    """Applies replies to a requester. One that names a PSN never sent is a ghost, and changes nothing (6.2.4)."""

    def __init__(self, requester: Requester) -> None:
        self._requester = requester
        self._qp = requester.qp
        self._attributes = requester.attributes
        self._board = requester.board
        self._zero_mpr_reported = False
        self._last_bitmap = (0, 0)

    def on_sack(self, bth: Bth, sack: Sack) -> None:
        requester, board = self._requester, self._board
        cack_psn = unwrap(sack.cack_psn, board.cack_psn)
        base = cack_psn + sack.sack_offset
        trigger_psn = cack_psn if sack.probe_response else cack_psn + sack.ack_psn_offset
        highest_in_bitmap = base + sack.bitmap.bit_length() - 1 if sack.bitmap else cack_psn
        if max(cack_psn, trigger_psn, highest_in_bitmap) >= requester.queue.next_psn:
            return
        trigger = None if sack.probe_response else board.packets.get(trigger_psn)
        rtt = None if sack.probe_response else self._rtt(trigger, bth.rtx, sack.timestamp)
        current = cack_psn >= board.cack_psn
        self._follow_mpr(sack.mpr, advances=cack_psn > board.cack_psn)
        if trigger is not None:
            self._arrived(trigger)
            requester.detector.on_arrival(trigger, unambiguous=trigger.transmissions == 1 + bth.rtx)
        self._arrived_through(cack_psn)
        self._arrived_in_bitmap(base, sack.bitmap)
        self._judge_path(sack, trigger)
        requester.window.on_sack(sack.rcvd_bytes, rtt, sack.m == codes.M_SKIP, sack.penalty, sack.restore_cwnd)
        if rtt is not None:
            requester.detector.on_rtt(rtt)
        if current:
            requester.detector.on_sack(base, sack.ooo_count)
        requester.proceed()

    def on_nack(self, bth: Bth, nack: Nack) -> None:
        """Table 7-3. A reserved reason has no handling, and is ignored."""
        requester, board = self._requester, self._board
        packet = board.packets.get(unwrap(nack.psn, board.cack_psn))
        if packet is None:
            return
        if nack.reason == codes.UNEXP_EVENT:
            self._qp.fail(status="rem_op_err")
            return
        if nack.reason not in RETRIABLE or packet.psn not in board.in_flight:
            return
        self._qp.count["nacks_received"] += 1
        if not requester.timer.may_retry(packet):
            self._qp.fail(status="retry_exc_err")
            return
        packet.timeouts = 0
        board.mark_for_resend(packet)
        requester.window.on_nack(packet.size, self._rtt(packet, bth.rtx, nack.timestamp), trimmed=nack.reason in TRIMS)
        if nack.reason == codes.TRIMMED and (ev := requester.spray.identify(nack.entropy, packet.ev)):
            requester.spray.on_mark(ev, codes.M_SKIP)
        requester.proceed()

    def on_acknowledge(self, bth: Bth, aeth: Acknowledge) -> None:
        """An ACK covers its PSN and all before it; a NAK covers those before the packet that it refuses."""
        requester, board = self._requester, self._board
        psn = unwrap(bth.psn, board.acknowledged_psn)
        positive = aeth.syndrome >> 5 == 0
        if psn not in board.packets or not (positive or aeth.syndrome in NAK_STATUSES):
            return
        succeeded = psn if positive else psn - 1
        self._arrived_through(succeeded)
        board.forget_through(succeeded)
        if not requester.queue.complete_through(succeeded):
            self._qp.fail("qp_fatal")
        elif positive:
            requester.timer.watch_oldest()
            requester.proceed()
        else:
            self._qp.fail(status=NAK_STATUSES[aeth.syndrome])

    def _rtt(self, trigger: SentPacket | None, rtx: bool, timestamp: int) -> int | None:
        """8.4. With a stamp, the responder has added its service time; without one it reports it (7.5.5.8)."""
        now = self._requester.clock.now
        if self._attributes.timestamps:
            return (ticks(now) - timestamp) % 0x10000 * TICK_NS
        if trigger is None or trigger.transmissions != 1 + rtx:
            return None
        service_time = timestamp * TICK_NS if self._attributes.peer_service_time else 0
        return max(now - trigger.sent_at - service_time, 0)

    def _follow_mpr(self, mpr: int, advances: bool) -> None:
        """7.5.4."""
        if not self._attributes.dynamic_mpr:
            return
        if mpr and advances:
            self._requester.mpr = mpr
        elif not mpr and not self._zero_mpr_reported:
            self._zero_mpr_reported = True
            self._qp.nic.event("zero_mpr", qp=self._qp.name)

    def _judge_path(self, sack: Sack, trigger: SentPacket | None) -> None:
        """9.3.1."""
        spray = self._requester.spray
        if sack.probe_response:
            spray.on_probe_answer(sack.ack_psn_offset & 0xFFFF, sack.m)
        elif sack.m != codes.M_NONE and (ev := spray.identify(sack.entropy, trigger.ev if trigger else None)):
            spray.on_mark(ev, sack.m)

    def _arrived(self, packet: SentPacket) -> None:
        if not packet.arrived:
            requester = self._requester
            requester.window.on_arrival(packet.size, written_off=self._board.note_arrived(packet))
            requester.detector.on_arrival(packet, unambiguous=packet.transmissions == 1)
            requester.spray.on_delivery(packet.ev)

    def _arrived_through(self, cack_psn: int) -> None:
        board = self._board
        if cack_psn > board.cack_psn:
            was_waiting = board.packets[board.acknowledged_psn + 1].message.last_psn <= board.cack_psn
            for psn in range(board.cack_psn + 1, cack_psn + 1):
                self._arrived(board.packets[psn])
            board.advance_cack(cack_psn)
            if not was_waiting:
                self._requester.timer.watch_oldest()

    def _arrived_in_bitmap(self, base: int, bitmap: int) -> None:
        """Bits up to the cumulative PSN, and those that the last bitmap had too, are no news."""
        first = max(base, self._board.cack_psn + 1)
        bitmap >>= first - base
        last_first, last_bitmap = self._last_bitmap
        self._last_bitmap = (first, bitmap)
        if first >= last_first:
            bitmap &= ~(last_bitmap >> first - last_first)
        for bit in set_bits(bitmap):
            self._arrived(self._board.packets[first + bit])
