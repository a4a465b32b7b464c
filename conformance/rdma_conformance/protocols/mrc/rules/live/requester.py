"""Rules for one QP as a requester, when all that it was told is known (sections 7.2.1, 7.4.4, 7.4.5 and 7.5.4)."""

from collections import deque
from dataclasses import dataclass

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.ib.packets import blame_set_field
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.psn_window import PsnWindow
from rdma_conformance.protocols.mrc.rules.live.work import WorkQueue
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_pdcids
from rdma_conformance.protocols.mrc.rules.packet.requests import judge_ecn_capable
from rdma_conformance.wire.packet import Packet

_FRESH_NS = 500
_STAMPED = frozenset({"7.4.4/may-stamp", "6.2.2.3/stamp-is-fresh", "6.2.2.3/clock-resolution"})


@dataclass(slots=True)
class _InFlight:
    first_sent: int
    nacks: int = 0
    """Those that no retransmission has answered yet."""
    inferred: int = 0
    """Retransmissions that neither a NACK nor the timer explains."""


class RequesterRules:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp) -> None:
        self._endpoint = endpoint
        self._qp = qp
        self.work = WorkQueue(endpoint, qp)
        self._first_psn: int = qp.settings["sq_psn"]
        self._sent = Received()
        self._highest = -1
        self._in_flight: dict[int, _InFlight] = {}
        self._reported = Received()
        """All that any feedback has said to have arrived."""
        self._executed = self._long_executed = -1
        self._recent_acks: deque[tuple[int, int]] = deque()
        self._timed_out_through = -1
        self._window = PsnWindow(endpoint, qp)
        self._stamp_phase: int | None = None
        self._ghost: str | None = None
        """The requirement by which the latest feedback that had to be ignored was so."""
        self._disturbed = False
        self._derailed = False
        """Whether a packet was wrong, after which the rest cannot be told apart."""

    def feedback_arrived(self, packet: Packet, invalid: bool) -> None:
        fields, opcode = packet.fields, packet.opcode
        number = self._number(fields["seth.cack_psn"] if opcode == "sack" and not invalid else fields["bth.psn"])
        if invalid or number > self._highest:
            self._ghost = "6.2.4/response-validation" if invalid else "6.2.4/ghost-acknowledge"
        elif opcode == "sack":
            self._sack_arrived(packet, number)
        elif opcode == "nack":
            self._disturbed = True
            if record := self._in_flight.get(self._number(fields["neth.nack_psn"])):
                record.nacks += 1
        else:
            self._ack_arrived(number if ib.is_ack(fields["aeth.syndrome"]) else number - 1, packet.time)

    def judge_write(self, packet: Packet) -> None:
        endpoint, qp, fields = self._endpoint, self._qp, packet.fields
        self._judge_connection(packet)
        number, doomed = self._number(fields["bth.psn"]), self.work.doomed_from
        if self._derailed or (doomed is not None and number >= doomed):
            return
        if not 0 <= number < self.work.packets:
            allowed = self._first_psn + self._highest + 1 & ib.PSN_MASK
            endpoint.broke(
                self._sequence_requirements(),
                "a write has a PSN that is not due",
                packet,
                field="bth.psn",
                allowed=allowed,
            )
            self._derailed = True
            return
        again = number <= self._highest and number in self._sent
        suspect = qp.reuse_suspected
        if again and fields["bth.rtx"]:
            suspect = ("7.4.4/retransmission-unchanged",)
        elif number != self._highest + 1 and (again or qp.ports.bit_count() == 1):
            suspect = self._sequence_requirements()
        if not self.work.judge_packet(packet, number, suspect):
            self._derailed = True
            return
        if again:
            self._judge_resend(packet, number)
        else:
            self._judge_first(packet, number)
        if number > self._reported.cumulative + self._window.size:
            self._window.judge_beyond(packet, number, self._reported.cumulative, self._ghost)
        if fields["bth.ts"] or qp.settings["timestamps"]:
            self._judge_stamp(packet)

    def judge_probe(self, packet: Packet) -> None:
        judge_pdcids(self._endpoint, packet, "peth", (self._qp.qpn, self._qp.peer_qpn), "7.5.5.7/probe-format")

    def judge_completion(self, completion: Completion) -> None:
        work = self.work.send_queue.complete(completion)
        if work is None or completion["status"] != "success" or self._derailed:
            return
        last = work.first + work.packets - 1
        if last <= self._executed:
            self._endpoint.held("6.2.1/completion")
            return
        blamed = ["7.2.1/outcome-from-transport"]
        if self.work.doomed_from is not None and last >= self.work.doomed_from:
            blamed = ["6.2.4/local-protection" if "write" in work.op["opcode"] else "6.2.4/unsupported-operation"]
        elif self._ghost:
            blamed = [self._ghost]
        elif last in self._reported and self._executed < work.first:
            blamed.insert(0, "7.2.1/no-outcome-from-sack")
        message = f"work request {work.op['id']} succeeded although no Transport ACK covers its packet {last}"
        self._endpoint.blame_completion(blamed, message, completion, "no completion yet", "success")

    def _judge_connection(self, packet: Packet) -> None:
        endpoint, qp, fields = self._endpoint, self._qp, packet.fields
        if qp.ended_at is not None and packet.time > qp.ended_at + endpoint.reaction_ns:
            endpoint.broke("6.2.4/error-state", "a QP in the error state sent a write", packet, allowed="no packet")
        if fields["bth.variant_reserved"]:
            blame_set_field(endpoint, packet, "6.2.2.1/bth-fields", ["bth.variant_reserved"])
        if packet.encapsulation != qp.encapsulation and not (
            qp.settings["ev_profile"] is not None and "outer.dst" in fields
        ):
            requirement = "9.2/srv6-encapsulation" if "srv6" in qp.encapsulation else "7.5.5/framing"
            message = "a write has the wrong encapsulation"
            endpoint.broke(requirement, message, packet, allowed=qp.encapsulation, actual=packet.encapsulation)
        if qp.settings["cc_profile"] is None:
            judge_ecn_capable(endpoint, packet)

    def _judge_first(self, packet: Packet, number: int) -> None:
        endpoint = self._endpoint
        self._sent.add(number)
        if number > self._highest:
            self._highest = number
        self._in_flight[number] = _InFlight(packet.time)
        if packet.fields["bth.rtx"]:
            if any(down for _, down in endpoint.port_states):
                # The first transmission may have been lost at that port, before it could be seen.
                self._disturbed = True
                return
            message = f"packet {number} has the rtx bit when it is first sent"
            endpoint.broke("6.2.2.1/rtx-clear-at-first", message, packet, field="bth.rtx", allowed=0)
        endpoint.held("6.2.2.1/rtx-clear-at-first")
        # With a retransmission still to come, the last new packet need not be the last packet.
        if number == self.work.packets - 1 and not self._disturbed:
            message = "the last packet of all that is posted does not ask for an acknowledgment"
            endpoint.check_field("7.5.2/ack-request-before-idle", message, packet, "bth.a", 1)

    def _judge_resend(self, packet: Packet, number: int) -> None:
        endpoint = self._endpoint
        self._disturbed = True
        message = f"packet {number} is sent again without the rtx bit"
        endpoint.check_field("7.4.4/rtx-flag", message, packet, "bth.rtx", 1)
        endpoint.held("7.4.4/retransmission-unchanged")
        record = self._in_flight.get(number)
        if record is None:
            self._forget_acks_before(packet.time - endpoint.reaction_ns)
            if number <= self._long_executed:
                endpoint.broke(
                    "7.4.4/acknowledged-not-resent",
                    f"packet {number} is resent after its ACK",
                    packet,
                    field="bth.psn",
                    allowed="a PSN that is not acknowledged",
                )
        elif record.nacks:
            record.nacks -= 1
        elif number > self._note_timer(packet.time):
            record.inferred += 1
            if record.inferred > 1:
                message = f"packet {number} is resent a second time with no NACK and before the timer can have expired"
                endpoint.broke(
                    "7.4.5/resent-at-most-once",
                    message,
                    packet,
                    allowed="1 resend",
                    actual=f"{record.inferred} resends",
                )

    def _judge_stamp(self, packet: Packet) -> None:
        """The clock's origin is hidden, so a stamp is fresh if it trails the wire by about as much as the first did."""
        endpoint, fields = self._endpoint, packet.fields
        if not fields["bth.ts"]:
            message = "a write has no TSETH although the QP is set to send one"
            endpoint.broke("7.4.4/may-stamp", message, packet, field="bth.ts", allowed=1)
        if not fields["bth.ts"] or fields["tseth.tsr"]:
            return
        phase = packet.time // constants.TICK_NS - fields["tseth.tx_timestamp"]
        if self._stamp_phase is None:
            self._stamp_phase = phase
            return
        drift = abs(constants.signed16(phase - self._stamp_phase)) * constants.TICK_NS
        if drift > _FRESH_NS + 2 * constants.TICK_NS + endpoint.timing_error_ns:
            message = f"a timestamp is {drift} ns off the time of sending, measured against the QP's first"
            endpoint.broke(
                ("6.2.2.3/stamp-is-fresh", "6.2.2.3/clock-resolution"),
                message,
                packet,
                field="tseth.tx_timestamp",
                allowed="the time at which the packet left",
            )
        endpoint.held(_STAMPED)

    def _sack_arrived(self, packet: Packet, cumulative: int) -> None:
        fields, reported = packet.fields, self._reported
        self._window.offered(packet, cumulative, reported.cumulative, self._highest)
        bitmap, offset = fields["seth.sack_bitmap"], fields["seth.ack_psn_offset"]
        bitmap = bitmap and constants.in_bit_order(bitmap, self._endpoint.bit_orders[0])
        above = constants.above_cumulative(bitmap, fields["seth.sack_offset"])
        if offset > 0 and not fields["seth.pr"]:
            above |= 1 << offset - 1
        if above and cumulative >= self._highest - 0x8000:
            above &= (1 << self._highest - cumulative) - 1
        self._disturbed |= bool(above or fields["seth.pr"] or fields["seth.m"] == constants.ALWAYS_SKIP)
        reported.merge(cumulative, above)

    def _ack_arrived(self, executed: int, time: int) -> None:
        if executed <= self._executed:
            return
        self._note_timer(time + self._endpoint.reaction_ns)
        for number in range(self._executed + 1, executed + 1):
            self._in_flight.pop(number, None)
        self._executed = executed
        self._reported.merge(executed)
        self._recent_acks.append((time, executed))
        self._forget_acks_before(time - self._endpoint.reaction_ns)

    def _forget_acks_before(self, time: int) -> None:
        while self._recent_acks and self._recent_acks[0][0] < time:
            self._long_executed = self._recent_acks.popleft()[1]

    def _note_timer(self, time: int) -> int:
        """The highest packet that the timer may have called for. One timer can serve the QP, so that is generous."""
        if oldest := self._in_flight.get(self._executed + 1):
            timeout = constants.TIMEOUT_UNIT_NS << self._qp.settings["timeout"]
            if time - oldest.first_sent >= timeout - self._endpoint.reaction_ns - constants.TIMEOUT_UNIT_NS:
                self._timed_out_through = self._highest
                self._disturbed = True
        return self._timed_out_through

    def _sequence_requirements(self) -> tuple[str, ...]:
        wrapped = self._first_psn + self._highest >= ib.PSN_MASK
        return (*self._qp.reuse_suspected, *["7.5/psn-arithmetic"] * wrapped, "6.2.2.1/psn-sequence")

    def _number(self, psn: int) -> int:
        return ib.unwrap(psn - self._first_psn, self._highest)
