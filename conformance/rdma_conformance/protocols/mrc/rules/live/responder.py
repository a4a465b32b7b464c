"""Rules for one QP as a responder, when all that reached it is known (sections 6.3.1, 7.4.6 and 7.5)."""

from collections import deque

from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.arrivals import Arrivals
from rdma_conformance.protocols.mrc.rules.live.execution import Execution
from rdma_conformance.protocols.mrc.rules.live.sack_state import SackState
from rdma_conformance.protocols.mrc.rules.packet import replies
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_pdcids
from rdma_conformance.protocols.mrc.rules.triggers import REMEMBERED, Trigger, Triggers, judge_entropy, judge_timestamp
from rdma_conformance.wire.packet import Packet

_OUTSIDE = "6.3.1/outside-window-dropped"
_FAILED = "6.3.5/error-state"
_NACK_REFLECTS = "7.5.5.6/nack-reflects-request"
_TRIM_REASON = "7.5.3/trim-nack-reason"
_ANSWERED = "7.4.6/probe-answered"
_LARGEST_MPR = 255
_SUSPECTS = 8


class ResponderRules:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp) -> None:
        self._endpoint = endpoint
        self._qp = qp
        self._first_psn: int = qp.settings["rq_psn"]
        # With Dynamic MPR the responder sizes its window as it likes.
        dynamic, mpr = qp.settings["dynamic_mpr"], qp.settings["mpr_dest"]
        self._narrowest: int = (1 if dynamic else mpr) * constants.MPR_UNIT
        self._widest: int = (_LARGEST_MPR if dynamic else mpr) * constants.MPR_UNIT
        self._arrivals = Arrivals(qp.settings["preset_received_bytes"] * constants.BYTE_COUNT_UNIT)
        self._dropped: dict[int, str] = {}
        self._state = SackState(endpoint, qp, self._arrivals, self._dropped)
        self.execution = Execution(endpoint, qp, self._arrivals.possible)
        self._triggers: Triggers[Trigger] = Triggers()
        self._probes: Triggers[Trigger] = Triggers()
        self._recent: deque[Trigger] = deque(maxlen=_SUSPECTS)
        self._nothing_repeated = True
        """No request has come twice or with the rtx bit, and no Transport ACK has gone yet."""
        self._untraceable = False
        """Whether a packet has come whose SACK cannot name it: a trimmed one, or a duplicate from far behind."""

    def request_arrived(self, packet: Packet, trim: int | None, invalid: str | None) -> None:
        """`invalid` is the requirement by which the packet is dropped before its PSN is looked at."""
        arrivals, psn = self._arrivals, packet.fields["bth.psn"]
        expected = arrivals.possible.cumulative + 1
        ahead = ib.distance(psn, self._first_psn + expected)
        number = expected + ahead
        refusal = invalid or (_OUTSIDE if ahead >= self._widest else None)
        trigger = Trigger(packet, "tseth" if packet.fields["bth.ts"] else None, trim, refusal)
        self._recent.append(trigger)
        known = ahead != 0 and number in arrivals.possible
        if trigger.rtx or known:
            self._nothing_repeated = False
        self._endpoint.receiving.add(self._qp.qpn)
        self._triggers.add(psn & 0xFFFF, trigger)
        if trigger.refusal or trim is not None:
            self._untraceable |= trim is not None and not self._qp.settings["trim_nack"]
            if ahead >= 0 and len(self._dropped) < REMEMBERED:
                self._dropped[number] = trigger.refusal or "7.5.3/trim-detected"
            return
        self._untraceable |= ahead < -0x7FFF
        if number > arrivals.certain.cumulative + self._narrowest:
            arrivals.advance(packet.time - self._endpoint.reaction_ns)
        valid = known or self.execution.arrived(number, packet)
        safe = valid and not self.execution.troubled and self._qp.ended_at is None
        sure = safe and number <= arrivals.certain.cumulative + self._narrowest
        if arrivals.add(number, trigger.udp + constants.NOMINAL_HEADER_BYTES, packet.time, sure) and self._dropped:
            self._dropped.pop(number, None)

    def probe_arrived(self, packet: Packet, trim: int | None, invalid: str | None) -> None:
        self._probes.add(packet.fields.get("peth.probe_id", 0), Trigger(packet, "peth", trim, invalid))
        self._untraceable |= trim is not None
        self._state.probed = True

    def judge_ack(self, packet: Packet) -> None:
        number = self._number(packet.fields["bth.psn"])
        if self._nothing_repeated:
            self._nothing_repeated = False
            message = "a Transport ACK has the rtx bit although nothing was sent twice"
            self._endpoint.check_field("6.2.2.1/ack-rtx-clear", message, packet, "bth.rtx", 0)
        if not ib.is_ack(packet.fields["aeth.syndrome"]):
            self.execution.judge_nak(packet, number)
        else:
            self.execution.judge_ack(packet, number, self._dropped)
            self._arrivals.confirmed(number, packet.time)

    def judge_sack(self, packet: Packet) -> None:
        fields = packet.fields
        self._judge_addressing(packet, "seth")
        breaches = len(self._endpoint.ledger.breaches)
        cumulative, offset = self._number(fields["seth.cack_psn"]), fields["seth.ack_psn_offset"]
        if fields["seth.pr"]:
            candidates, named = self._probes_answered(packet), None
        else:
            candidates, named = self._requests_sacked(packet), cumulative + offset
        trigger = self._judge_reflection(packet, candidates) if candidates else None
        since = trigger.time - self._endpoint.reaction_ns if trigger else None
        counted = named if trigger and trigger.trim is None else None
        if self._state.judge(packet, cumulative, since, counted):
            self._arrivals.confirmed(cumulative, packet.time)
        self._judge_mpr(packet)
        if fields["seth.pr"] and len(self._endpoint.ledger.breaches) > breaches:
            message = "the answer to a probe breaks a rule for SACKs"
            self._endpoint.broke("7.4.6/probe-follows-sack-rules", message, packet, allowed="a SACK like any other")
        if since is not None:
            self._judge_penalty(packet, since)

    def judge_nack(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
        self._judge_addressing(packet, "neth")
        reason, psn = fields["neth.nack_reason"], fields["neth.nack_psn"]
        candidates = self._triggers.get(psn & 0xFFFF)
        if not candidates:
            if not (self._triggers.forgetful or self._untraceable or self._probes.get(0)):
                message, allowed = "a NACK names a packet that never came", "the PSN of a packet that has arrived"
                endpoint.broke(_NACK_REFLECTS, message, packet, field="neth.nack_psn", allowed=allowed)
            return
        candidates = judge_entropy(endpoint, packet, candidates, endpoint.broke) or candidates
        candidates = self._judge_rtx(packet, candidates, _NACK_REFLECTS)
        judge_timestamp(endpoint, packet, candidates, self._qp.settings["service_time"], endpoint.broke)
        replies.judge_nack_length(endpoint, packet, [trigger.udp for trigger in candidates], endpoint.broke)
        endpoint.held(_NACK_REFLECTS)
        if reason in constants.TRIMS:
            self._judge_trim_nack(packet, [trigger.trim for trigger in candidates if trigger.trim is not None])
        else:
            self._judge_drop(packet, self._number(psn), candidates[-1])

    def _judge_trim_nack(self, packet: Packet, code_points: list[int]) -> None:
        endpoint, field = self._endpoint, "neth.nack_reason"
        last_hop = packet.fields[field] == constants.TRIMMED_LAST_HOP
        if not code_points:
            message = "a whole packet was NACKed as trimmed"
            endpoint.broke("7.5.3/trim-detected", message, packet, field=field, allowed="no trim")
        elif not self._qp.settings["trim_nack"]:
            message = "a trim NACK was sent although they are off"
            endpoint.broke("7.5.3/trim-nack-only-if-agreed", message, packet, field=field, allowed="no trim NACK")
        elif last_hop and endpoint.settings["dscp_trimmed_last_hop"] not in code_points:
            message = "a trim before the last hop was reported as one at the last hop"
            endpoint.broke(_TRIM_REASON, message, packet, field=field, allowed=constants.TRIMMED)
        else:
            endpoint.held(_TRIM_REASON)

    def _judge_drop(self, packet: Packet, number: int, trigger: Trigger) -> None:
        endpoint, reason = self._endpoint, packet.fields["neth.nack_reason"]
        outside, never_starved = reason == constants.PSN_OUTSIDE_WINDOW, self._qp.since("starve", 0) == {"none"}
        if trigger.refusal == _FAILED:
            return  # Section 7.5.3 lets any other error draw a NACK, if its sender is known.
        if trigger.refusal:
            if not (outside and trigger.refusal == _OUTSIDE and endpoint.follows("beyond-window", "nack")):
                self._blame_reply(packet, trigger.refusal)
        elif trigger.trim is not None:
            if self._qp.settings["trim_nack"] and not outside and never_starved:
                message = "a trimmed packet was NACKed for another reason"
                allowed = "the reason that the code point of the trimmed packet calls for"
                endpoint.broke(_TRIM_REASON, message, packet, field="neth.nack_reason", allowed=allowed)
        else:
            if outside and never_starved and self._arrivals.size_if_on_the_way(number) is not None:
                message, allowed = f"packet {number} lies in the window and was NACKed", "a PSN outside the window"
                endpoint.broke("6.3.1/window-accepted", message, packet, field="neth.nack_psn", allowed=allowed)
            self._arrivals.dropped(number)
            if number not in self._arrivals.possible:
                self.execution.dropped(number)
            self.execution.troubled |= reason == constants.UNEXPECTED_EVENT

    def _blame_reply(self, reply: Packet, refusal: str) -> None:
        message = f"a packet that has to be dropped silently was {str(reply.opcode).upper()}ed"
        self._endpoint.broke(refusal, message, reply, allowed="no reply")

    def _judge_rtx(self, reply: Packet, candidates: list[Trigger], requirement: str) -> list[Trigger]:
        """Gives those of the candidates whose rtx bit the reply reflects. With none it is blamed, and gives all."""
        rtx = reply.fields["bth.rtx"]
        if not (fitting := [trigger for trigger in candidates if trigger.rtx == rtx]):
            message = f"a {str(reply.opcode).upper()} does not reflect the rtx bit"
            self._endpoint.broke(requirement, message, reply, field="bth.rtx", allowed=1 - rtx)
        elif rtx:
            self._endpoint.held(requirement)
        return fitting or candidates

    def _probes_answered(self, packet: Packet) -> list[Trigger]:
        endpoint = self._endpoint
        probes = self._probes.get(packet.fields["seth.ack_psn_offset"] & 0xFFFF, [])
        if probes:
            endpoint.held("7.4.6/probe-id-echoed")
        elif self._probes.forgetful or self._untraceable:
            pass
        elif self._reflects_latest(packet):
            endpoint.broke(_ANSWERED, "the SACK for a write has the pr bit", packet, field="seth.pr", allowed=0)
        else:
            message, allowed = "the answer to a probe has an id that no probe had", "the id of a probe that has arrived"
            endpoint.broke("7.4.6/probe-id-echoed", message, packet, field="seth.ack_psn_offset", allowed=allowed)
        return probes

    def _requests_sacked(self, packet: Packet) -> list[Trigger]:
        endpoint, fields = self._endpoint, packet.fields
        entropy, offset = fields["seth.entropy"], fields["seth.ack_psn_offset"]
        named = self._triggers.get(fields["seth.cack_psn"] + offset & 0xFFFF, [])
        for trigger in named:
            if trigger.reflected_by(endpoint, entropy):
                endpoint.held("7.5.2.2/trigger-offset")
                return named
        if self._untraceable or self._triggers.forgetful:
            return []
        if any(probe.reflected_by(endpoint, entropy) for probe in self._probes.get(offset & 0xFFFF, [])):
            endpoint.broke(_ANSWERED, "the answer to a probe lacks the pr bit", packet, field="seth.pr", allowed=1)
        elif not named or self._reflects_latest(packet):
            message = "a SACK does not name the packet that caused it"
            allowed = "the offset of a packet that has arrived"
            endpoint.broke("7.5.2.2/trigger-offset", message, packet, field="seth.ack_psn_offset", allowed=allowed)
        else:
            return named
        return []

    def _judge_reflection(self, packet: Packet, candidates: list[Trigger]) -> Trigger | None:
        """The earliest arrival that can have caused this SACK."""
        endpoint = self._endpoint
        fitting = judge_entropy(endpoint, packet, candidates, endpoint.broke, self._recent) or candidates
        if refusal := fitting[0].refusal:
            fitting = [trigger for trigger in fitting if not trigger.refusal]
            if not fitting:
                self._blame_reply(packet, refusal)
                return None
        fitting, mark = self._judge_rtx(packet, fitting, "7.5.2.3/rtx-reflected"), packet.fields["seth.m"]
        if mark < constants.ALWAYS_SKIP:
            if not any(trigger.marked == mark for trigger in fitting):
                message = f"the SACK for a packet {'without' if mark else 'with'} an ECN mark says otherwise"
                endpoint.broke("7.5.2.3/ecn-reflected", message, packet, field="seth.m", allowed=1 - mark)
            elif mark:
                endpoint.held("7.5.2.3/ecn-reflected")
        judge_timestamp(endpoint, packet, fitting, self._qp.settings["service_time"], endpoint.broke)
        return fitting[0]

    def _judge_addressing(self, packet: Packet, header: str) -> None:
        own, peer = self._qp.qpn, self._qp.peer_qpn
        qpns = (own, peer) if self._endpoint.pdcid_orders[0] == "sender-first" else (peer, own)
        judge_pdcids(self._endpoint, packet, header, qpns, "7.5.1.1/reply-addressing")

    def _judge_mpr(self, packet: Packet) -> None:
        endpoint, settings, mpr = self._endpoint, self._qp.settings, packet.fields["seth.mpr"]
        assert endpoint.profile
        if settings["dynamic_mpr"]:
            endpoint.check("7.5.4/dynamic-mpr-nonzero", mpr, "a SACK has no MPR", packet, "seth.mpr", "1 or more")
            if mpr > (most := endpoint.profile["max_mpr"]):
                message = "a SACK offers more than the largest MPR"
                endpoint.broke("7.5.2/mpr-field", message, packet, field="seth.mpr", allowed=f"1 to {most}")
            return
        populated = endpoint.readings["static-mpr-field"] == "populated"
        if mpr != (allowed := settings["mpr_dest"] if populated else 0):
            message = "a SACK has the wrong MPR for a QP without Dynamic MPR"
            message += other_reading("static-mpr-field") if mpr in (0, settings["mpr_dest"]) else ""
            requirement = "7.5.2/mpr-field" if populated else "7.5.4/static-mpr-zero"
            endpoint.broke(requirement, message, packet, field="seth.mpr", allowed=allowed)
        endpoint.held("7.5.4/static-mpr-zero")

    def _judge_penalty(self, packet: Packet, since: int) -> None:
        if packet.fields["cc_state.rcv_cwnd_pen"] and self._qp.since("flow_control", since) == {False}:
            message = "a SACK has a penalty although flow control is off"
            self._endpoint.broke("7.5.1/flow-control-off", message, packet, field="cc_state.rcv_cwnd_pen", allowed=0)

    def _reflects_latest(self, sack: Packet) -> bool:
        return bool(self._recent) and self._recent[-1].reflected_by(self._endpoint, sack.fields["seth.entropy"])

    def _number(self, psn: int) -> int:
        return ib.unwrap(psn - self._first_psn, self._arrivals.possible.cumulative)
