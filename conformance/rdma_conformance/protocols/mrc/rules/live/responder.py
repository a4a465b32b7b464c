"""Rules for one QP as a responder, when all that reached it is known (sections 6.3.1, 7.4.6 and 7.5)."""

from collections import deque
from typing import Any

from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.common.queue_pairs import Attributes
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.arrivals import Arrivals
from rdma_conformance.protocols.mrc.rules.live.execution import Execution
from rdma_conformance.protocols.mrc.rules.live.sack_state import SackState
from rdma_conformance.protocols.mrc.rules.packet import replies
from rdma_conformance.protocols.mrc.rules.triggers import Recent, Trigger, judge_entropy, judge_timestamp, remember
from rdma_conformance.wire.packet import Packet

_REMEMBERED = 1024
_OUTSIDE = "6.3.1/outside-window-dropped"
_FAILED = "6.3.5/error-state"
_LARGEST_MPR = 255
_SUSPECTS = 8


class ResponderRules:
    def __init__(self, endpoint: Endpoint, qp: Attributes, receives: deque[Any]) -> None:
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
        self.execution = Execution(endpoint, qp, self._arrivals.possible, receives)
        self._triggers: Recent[list[Trigger]] = Recent(_REMEMBERED)
        """By the low 16 bits of the PSN, which is all that a SACK tells."""
        self._probes: Recent[list[Trigger]] = Recent(_REMEMBERED)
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
        trigger = Trigger(packet, "tseth" if packet.fields["bth.ts"] else None, trim)
        self._recent.append(trigger)
        known = ahead != 0 and number in arrivals.possible
        if trigger.rtx or known:
            self._nothing_repeated = False
        self._endpoint.receiving.add(self._qp.qpn)
        trigger.refusal = invalid or (_OUTSIDE if ahead >= self._widest else None)
        remember(self._triggers, psn & 0xFFFF, trigger)
        if trigger.refusal or trim is not None:
            self._untraceable |= trim is not None and not self._qp.settings["trim_nack"]
            if ahead >= 0 and len(self._dropped) < _REMEMBERED:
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
        trigger = Trigger(packet, "peth", trim)
        trigger.refusal = invalid
        remember(self._probes, packet.fields.get("peth.probe_id", 0), trigger)
        self._untraceable |= trim is not None
        self._state.probed = True

    def judge_ack(self, packet: Packet) -> None:
        number = self._number(packet.fields["bth.psn"])
        if self._nothing_repeated:
            self._judge_first_ack(packet)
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
        requirement = "7.5.5.6/nack-reflects-request"
        candidates = self._triggers.get(psn & 0xFFFF)
        if not candidates:
            if not (self._triggers.forgetful or self._untraceable or self._probes.get(0)):
                endpoint.broke(
                    requirement,
                    "a NACK names a packet that never came",
                    packet,
                    field="neth.nack_psn",
                    allowed="the PSN of a packet that has arrived",
                )
            return
        candidates = judge_entropy(endpoint, packet, "neth.entropy", candidates, endpoint.broke) or candidates
        if not (fitting := [trigger for trigger in candidates if trigger.rtx == fields["bth.rtx"]]):
            endpoint.broke(
                requirement,
                "a NACK does not reflect the rtx bit",
                packet,
                field="bth.rtx",
                allowed=1 - fields["bth.rtx"],
            )
        candidates = fitting or candidates
        judge_timestamp(
            endpoint,
            packet,
            "neth.tx_timestamp",
            candidates,
            self._qp.settings["service_time"],
            requirement,
            endpoint.broke,
        )
        replies.judge_nack_length(endpoint, packet, [trigger.udp for trigger in candidates], endpoint.broke)
        endpoint.held(requirement)
        if reason in (constants.TRIMMED, constants.TRIMMED_LAST_HOP):
            self._judge_trim_nack(packet, [trigger.trim for trigger in candidates if trigger.trim is not None])
        else:
            self._judge_drop(packet, self._number(psn), candidates[-1])

    def _judge_first_ack(self, packet: Packet) -> None:
        self._nothing_repeated = False
        if packet.fields["bth.rtx"]:
            message = "a Transport ACK has the rtx bit although nothing was sent twice"
            self._endpoint.broke("6.2.2.1/ack-rtx-clear", message, packet, field="bth.rtx", allowed=0)
        self._endpoint.held("6.2.2.1/ack-rtx-clear")

    def _judge_trim_nack(self, packet: Packet, code_points: list[int]) -> None:
        endpoint = self._endpoint
        last_hop = packet.fields["neth.nack_reason"] == constants.TRIMMED_LAST_HOP
        if not code_points:
            endpoint.broke(
                "7.5.3/trim-detected",
                "a whole packet was NACKed as trimmed",
                packet,
                field="neth.nack_reason",
                allowed="no trim",
            )
        elif not self._qp.settings["trim_nack"]:
            endpoint.broke(
                "7.5.3/trim-nack-only-if-agreed",
                "a trim NACK was sent although they are off",
                packet,
                field="neth.nack_reason",
                allowed="no trim NACK",
            )
        elif last_hop and endpoint.settings["dscp_trimmed_last_hop"] not in code_points:
            message = "a trim before the last hop was reported as one at the last hop"
            endpoint.broke(
                "7.5.3/trim-nack-reason", message, packet, field="neth.nack_reason", allowed=constants.TRIMMED
            )
        else:
            endpoint.held("7.5.3/trim-nack-reason")

    def _judge_drop(self, packet: Packet, number: int, trigger: Trigger) -> None:
        endpoint, reason = self._endpoint, packet.fields["neth.nack_reason"]
        outside = reason == constants.PSN_OUTSIDE_WINDOW
        if trigger.refusal == _FAILED:
            return  # Section 7.5.3 lets any other error draw a NACK, if its sender is known.
        if trigger.refusal:
            if not (outside and trigger.refusal == _OUTSIDE and endpoint.follows("beyond-window", "nack")):
                endpoint.broke(
                    trigger.refusal, "a packet that has to be dropped silently was NACKed", packet, allowed="no reply"
                )
        elif trigger.trim is not None:
            if self._qp.settings["trim_nack"] and not outside and self._qp.since("starve", 0) == {"none"}:
                message = "a trimmed packet was NACKed for another reason"
                endpoint.broke(
                    "7.5.3/trim-nack-reason",
                    message,
                    packet,
                    field="neth.nack_reason",
                    allowed="the reason that the code point of the trimmed packet calls for",
                )
        else:
            owed = self._arrivals.size_if_on_the_way(number) is not None
            if outside and owed and self._qp.since("starve", 0) == {"none"}:
                endpoint.broke(
                    "6.3.1/window-accepted",
                    f"packet {number} lies in the window and was NACKed",
                    packet,
                    field="neth.nack_psn",
                    allowed="a PSN outside the window",
                )
            self._arrivals.dropped(number)
            if number not in self._arrivals.possible:
                self.execution.dropped(number)
            self.execution.troubled |= reason == constants.UNEXPECTED_EVENT

    def _probes_answered(self, packet: Packet) -> list[Trigger]:
        endpoint = self._endpoint
        probes = self._probes.get(packet.fields["seth.ack_psn_offset"] & 0xFFFF)
        if probes:
            endpoint.held("7.4.6/probe-id-echoed")
        elif not (self._probes.forgetful or self._untraceable):
            latest = self._latest
            if latest and latest.reflected_by(endpoint, packet.fields["seth.entropy"]):
                endpoint.broke(
                    "7.4.6/probe-answered", "the SACK for a write has the pr bit", packet, field="seth.pr", allowed=0
                )
            else:
                message = "the answer to a probe has an id that no probe had"
                endpoint.broke(
                    "7.4.6/probe-id-echoed",
                    message,
                    packet,
                    field="seth.ack_psn_offset",
                    allowed="the id of a probe that has arrived",
                )
        return probes or []

    def _requests_sacked(self, packet: Packet) -> list[Trigger]:
        endpoint, fields, latest = self._endpoint, packet.fields, self._latest
        entropy, offset = fields["seth.entropy"], fields["seth.ack_psn_offset"]
        named = self._triggers.get(fields["seth.cack_psn"] + offset & 0xFFFF) or []
        for trigger in named:
            if trigger.reflected_by(endpoint, entropy):
                endpoint.held("7.5.2.2/trigger-offset")
                return named
        if self._untraceable or self._triggers.forgetful:
            return []
        probes = self._probes.get(offset & 0xFFFF) or []
        if any(probe.reflected_by(endpoint, entropy) for probe in probes):
            endpoint.broke(
                "7.4.6/probe-answered", "the answer to a probe lacks the pr bit", packet, field="seth.pr", allowed=1
            )
        elif not named or (latest and latest not in named and latest.reflected_by(endpoint, entropy)):
            message = "a SACK does not name the packet that caused it"
            endpoint.broke(
                "7.5.2.2/trigger-offset",
                message,
                packet,
                field="seth.ack_psn_offset",
                allowed="the offset of a packet that has arrived",
            )
        else:
            return named
        return []

    def _judge_reflection(self, packet: Packet, candidates: list[Trigger]) -> Trigger | None:
        """The earliest arrival that can have caused this SACK."""
        endpoint, fields = self._endpoint, packet.fields
        fitting = (
            judge_entropy(endpoint, packet, "seth.entropy", candidates, endpoint.broke, self._recent) or candidates
        )
        if fitting[0].refusal:
            if not (accepted := [trigger for trigger in fitting if not trigger.refusal]):
                endpoint.broke(
                    fitting[0].refusal,
                    "a packet that has to be dropped silently was SACKed",
                    packet,
                    allowed="no reply",
                )
                return None
            fitting = accepted
        rtx, mark = fields["bth.rtx"], fields["seth.m"]
        if not (same := [trigger for trigger in fitting if trigger.rtx == rtx]):
            message = "a SACK does not reflect the rtx bit"
            endpoint.broke("7.5.2.3/rtx-reflected", message, packet, field="bth.rtx", allowed=1 - rtx)
        elif rtx:
            endpoint.held("7.5.2.3/rtx-reflected")
        fitting = same or fitting
        if mark < constants.ALWAYS_SKIP:
            if not any(trigger.marked == mark for trigger in fitting):
                message = f"the SACK for a packet {'without' if mark else 'with'} an ECN mark says otherwise"
                endpoint.broke("7.5.2.3/ecn-reflected", message, packet, field="seth.m", allowed=1 - mark)
            elif mark:
                endpoint.held("7.5.2.3/ecn-reflected")
        service_time = self._qp.settings["service_time"]
        judge_timestamp(
            endpoint, packet, "cc_state.tx_timestamp", fitting, service_time, "7.4.4/timestamp-returned", endpoint.broke
        )
        return fitting[0]

    def _judge_addressing(self, packet: Packet, header: str) -> None:
        found = packet.fields[header + ".spdcid"], packet.fields[header + ".dpdcid"]
        allowed = self._qp.peer_qpn & 0xFFFF, self._qp.qpn & 0xFFFF
        if self._endpoint.pdcid_orders[0] == "sender-first":
            allowed = allowed[::-1]
        if found != allowed:
            message = f"the {packet.opcode} has the wrong spdcid and dpdcid"
            message += other_reading("pdcid-order") if found == allowed[::-1] else ""
            field = f"{header}.{'spdcid' if found[0] != allowed[0] else 'dpdcid'}"
            self._endpoint.broke(
                "7.5.1.1/reply-addressing", message, packet, field=field, allowed=allowed, actual=found
            )
        self._endpoint.held("7.5.1.1/reply-addressing")

    def _judge_mpr(self, packet: Packet) -> None:
        endpoint, settings, mpr = self._endpoint, self._qp.settings, packet.fields["seth.mpr"]
        assert endpoint.profile
        if settings["dynamic_mpr"]:
            if not mpr:
                endpoint.broke(
                    "7.5.4/dynamic-mpr-nonzero", "a SACK has no MPR", packet, field="seth.mpr", allowed="1 or more"
                )
            elif mpr > (most := endpoint.profile["max_mpr"]):
                message = "a SACK offers more than the largest MPR"
                endpoint.broke("7.5.2/mpr-field", message, packet, field="seth.mpr", allowed=f"1 to {most}")
            endpoint.held("7.5.4/dynamic-mpr-nonzero")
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

    @property
    def _latest(self) -> Trigger | None:
        return self._recent[-1] if self._recent else None

    def _number(self, psn: int) -> int:
        return ib.unwrap(psn - self._first_psn, self._arrivals.possible.cumulative)
