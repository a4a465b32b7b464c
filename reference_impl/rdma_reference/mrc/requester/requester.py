"""The sending half of a QP: which packet goes next (7.4.4, 7.5.4, 8.3). feedback.py handles what comes back."""

from typing import TYPE_CHECKING

from rdma_reference.mrc.congestion.controller import CcProfile, Window
from rdma_reference.mrc.connection import NOMINAL_HEADER_SIZE, Connection
from rdma_reference.mrc.entropy.profiles import Ev
from rdma_reference.mrc.entropy.spray import Spray
from rdma_reference.mrc.requester.loss_detection import LossDetector
from rdma_reference.mrc.requester.retries import AckTimer
from rdma_reference.mrc.requester.scoreboard import Scoreboard, SentPacket
from rdma_reference.mrc.requester.send_queue import Message, SendQueue
from rdma_reference.mrc.serial import MPR_UNIT, ticks
from rdma_reference.mrc.wire.framing import ICRC_SIZE, UDP
from rdma_reference.mrc.wire.packets import BTH, Bth, Stamp
from rdma_reference.verbs.queues import SendRequest

if TYPE_CHECKING:
    from rdma_reference.mrc.queue_pair import MrcQueuePair

NOMINAL_OVERHEAD = NOMINAL_HEADER_SIZE + UDP.size + BTH.size + ICRC_SIZE


class Requester:
    """Retransmissions go before new data, and both obey the MPR and the congestion window."""

    def __init__(self, qp: "MrcQueuePair", connection: Connection, cc_profile: CcProfile) -> None:
        self.qp = qp
        self.connection = connection
        self.attributes = attributes = connection.attributes
        self.clock = qp.nic.clock
        self.mpr = attributes.mpr
        self.queue = SendQueue(qp, attributes)
        self.board = Scoreboard(attributes.sq_psn)
        self.timer = AckTimer(self.clock, attributes, self.board, self._on_timeout)
        self.detector = LossDetector(self.clock, connection.node.limits, self.board, self._on_inferred_loss)
        self.window = Window(cc_profile, connection)
        self.spray = Spray(connection, self.wake)
        self._unasked: SentPacket | None = None

    def close(self) -> None:
        self.qp.scheduler.remove(self)
        self.timer.stop()
        self.detector.stop()
        self.spray.close()
        self.window.close()

    def post(self, request: SendRequest) -> None:
        self.queue.post(request)
        self.proceed()

    def proceed(self) -> None:
        """Something has changed: let this QP, and those that share its window, send if they can."""
        if self.queue.blocked_by_fault():
            self.qp.fail(status="loc_prot_err")
            return
        self.window.release()
        self.wake()

    def wake(self) -> None:
        if self.qp.requester is self and self.is_ready():
            self.qp.scheduler.add(self)

    def has_data(self) -> bool:
        return self._next_message() is not None or self._next_resend() is not None

    def is_ready(self) -> bool:
        """The READY state of 8.3. An ACTIVE QP is left waiting for the window."""
        if self.has_data():
            if self.window.is_open():
                return True
            self.window.wait(self.wake)
        self._ask_for_sack()
        return False

    def _ask_for_sack(self) -> None:
        """A window that shrank after a packet left without an ack request would wait for the timer. Probe instead."""
        packet, self._unasked = self._unasked, None
        if packet is not None and not packet.arrived:
            self.spray.prober.send(packet.ev)

    def _window_edge(self) -> int:
        return self.board.cack_psn + self.mpr * MPR_UNIT

    def _next_resend(self) -> SentPacket | None:
        waiting = self.board.to_resend
        if waiting and (psn := min(waiting)) <= self._window_edge():
            return waiting[psn]
        return None

    def _next_message(self) -> Message | None:
        return self.queue.current() if self.queue.next_psn <= self._window_edge() else None

    def next_frame(self, port: int) -> bytes | None:
        """The frame of a ready QP for a free port, if it has an EV there (9.3.2)."""
        packet = self._next_resend()
        ev = self.spray.choose(port, avoid=None if packet is None else packet.ev)
        if ev is None:
            return None
        if packet is None:
            message = self.queue.current()
            assert message is not None
            packet = SentPacket(self.queue.take_psn(), message, ev)
        return self._transmit(packet, ev)

    def _transmit(self, packet: SentPacket, ev: Ev) -> bytes:
        attributes, connection, message, psn = self.attributes, self.connection, packet.message, packet.psn
        rtx = packet.transmissions > 0
        write = message.segment(psn, attributes.mtu)
        body = write.encode(Stamp(ticks(self.clock.now)) if attributes.timestamps else None)
        packet.ev, packet.size, packet.sent_at = ev, NOMINAL_OVERHEAD + len(body), self.clock.now
        self.board.note_sent(packet)
        self.timer.prime(packet)
        if not packet.arrived:
            self.window.on_send(packet.size)
        self.spray.prober.on_data_sent()
        self.qp.count["packets_sent"] += 1
        self.qp.count["retransmissions"] += rtx
        # 7.5.2: whenever this may be the last packet for a while.
        ack_request = rtx or psn == message.last_psn or psn == self._window_edge() or self.window.wants_ack()
        self._unasked = None if ack_request else packet
        bth = Bth(
            message.opcode(psn),
            attributes.pkey,
            connection.peer_qpn,
            psn,
            ack_request=ack_request,
            rtx=rtx,
            has_tseth=attributes.timestamps,
            solicited=message.solicits(psn),
            pad=-len(write.payload) % 4,
        )
        return connection.frame(bth.encode() + body, ev, connection.node.data_class(attributes.peer_trim_nack, rtx))

    def _on_timeout(self, packet: SentPacket) -> bool:
        self.qp.count["timeouts"] += 1
        if not self.timer.may_retry(packet):
            self.qp.fail(status="retry_exc_err")
            return False
        packet.timeouts += 1
        self._give_up(packet)
        return True

    def _on_inferred_loss(self, packet: SentPacket) -> None:
        self.qp.count["inferred_losses"] += 1
        packet.timeouts = 0
        self._give_up(packet)

    def _give_up(self, packet: SentPacket) -> None:
        """One that has arrived is resent only to draw its Transport ACK again, and is no sign of trouble."""
        self.board.mark_for_resend(packet)
        if not packet.arrived:
            self.window.on_inferred_loss(packet.size)
            self.spray.on_loss(packet.ev)
        self.proceed()
