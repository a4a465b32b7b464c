"""What a capture can prove of a responder's SACKs and NACKs.

A PSN is sent only once without the rtx bit, so a reply without that bit is about that one packet, whatever else the
capture has missed, unless the QP was connected anew.
"""

from collections.abc import Sequence
from typing import Any

from rdma_conformance.protocols.common.capture import PendingFindings, forget_older_half
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules import triggers
from rdma_conformance.protocols.mrc.rules.capture.writes import NOT_EVERY_FRAME, REMEMBERED, SAME_CONNECTION_NS
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet import replies
from rdma_conformance.protocols.mrc.rules.triggers import Trigger, judge_entropy, judge_timestamp
from rdma_conformance.wire.packet import Packet, Problem

_ADDRESSING = "7.5.1.1/reply-addressing"
_ENTROPY_WITHOUT_LABEL = triggers.SACK_ENTROPY | {triggers.ABSENT_ZERO}
_NEED_EVERY_FRAME = (
    "6.3.1/ack-only-executed",
    "6.3.1/duplicate-acknowledged",
    "6.3.1/transport-ack",
    "7.5.2/sack-on-ack-request",
    "7.5.2/sack-when-gap-closes",
    "7.5.5.4/received-bytes",
)
_LONG_DELAY_NS = 20_000
_LONG_DELAY_FACTOR = 4
_CACK, _COUNT, _BITMAP = "seth.cack_psn", "cc_state.ooo_count", "seth.sack_bitmap"
_MARK = "7.5.2.3/ecn-reflected"
_STAMP = "7.4.4/timestamp-returned"


class CapturedReplies:
    def __init__(self, endpoint: Endpoint, pending: PendingFindings) -> None:
        self._endpoint = endpoint
        self._pending = pending
        self._delay = 0
        """From the latest reply's request to it."""
        self._latest_request = -SAME_CONNECTION_NS
        self._pace = SAME_CONNECTION_NS
        """The shortest time between two requests."""
        self._held = endpoint.held
        self._requests: dict[tuple[bytes, int], dict[int, Trigger | None]] = {}
        """None once a reply has named it: a second one may be of a new connection."""
        self._probe_ids: dict[int, None] = {}
        profile = endpoint.profile
        self._service_time = False if profile and "service_time" not in profile.features else None
        self._label_high = "label-high" in endpoint.entropy_layouts and "inner" in endpoint.label_sources
        self._requester_first = "requester-first" in endpoint.pdcid_orders
        self._dynamic_mpr = endpoint.settings["dynamic_mpr"] if "dynamic_mpr" in endpoint.known else None
        if profile and "dynamic_mpr" not in profile.features:
            self._dynamic_mpr = False

    def forget(self) -> None:
        for requests in self._requests.values():
            requests.update(dict.fromkeys(requests))

    def write_arrived(self, packet: Packet) -> None:
        fields = packet.fields
        if (packet.problem and packet.problem is not Problem.TRIMMED) or fields.get("bth.rtx", 1):
            return
        key = fields["ip.src"], fields["bth.dqp"] & 0xFFFF
        requests = self._requests.get(key)
        if requests is None:
            requests = self._requests[key] = {}
            for requirement in _NEED_EVERY_FRAME:
                self._endpoint.ledger.undecided(requirement, NOT_EVERY_FRAME)
        if fields["bth.psn"] in requests:
            # A new connection or a duplicate: a reply that names this PSN may be about either packet.
            self._requests[key] = {fields["bth.psn"]: None}
            self._pending.dismiss(packet.time)
            return
        if packet.time - self._latest_request < self._pace:
            self._pace = packet.time - self._latest_request
        self._latest_request = packet.time
        trim = fields["ip.dscp"] if packet.problem else None
        requests[fields["bth.psn"]] = Trigger(packet, "tseth" if fields["bth.ts"] else None, trim)
        if len(requests) > REMEMBERED:
            forget_older_half(requests)

    def probe_arrived(self, packet: Packet) -> None:
        self._probe_ids[packet["peth.probe_id"]] = None
        if len(self._probe_ids) > REMEMBERED:
            forget_older_half(self._probe_ids)

    def judge_sack(self, packet: Packet) -> None:
        fields = packet.fields
        if fields["seth.sack_bitmap"]:
            self._judge_bitmap(packet)
        if self._dynamic_mpr is not None:
            self._judge_mpr(packet)
        psn = fields["seth.cack_psn"] + fields["seth.ack_psn_offset"] & ib.PSN_MASK
        trigger = self._trigger(packet, "seth.spdcid", "seth.dpdcid", psn)
        if fields["seth.pr"]:
            self._judge_probe_answer(packet)
        elif trigger is None:
            return
        elif (
            self._label_high
            and fields["seth.entropy"] == ((trigger.label or 0) & 0xFFFF) << 16 | trigger.port
            and not (fields["seth.m"] or trigger.marked)
            and trigger.stamp in (None, fields["cc_state.tx_timestamp"])
        ):
            # Nearly every SACK of a capture ends here.
            self._held(_ENTROPY_WITHOUT_LABEL if trigger.label is None else triggers.SACK_ENTROPY)
            if trigger.stamp is not None:
                self._held(_STAMP)
        else:
            self._judge_reflection(packet, trigger)

    def judge_nack(self, packet: Packet) -> None:
        if trigger := self._trigger(packet, "neth.spdcid", "neth.dpdcid", packet["neth.nack_psn"]):
            endpoint = self._endpoint
            judge_entropy(endpoint, packet, [trigger], self._suspect)
            # Trimming after the tap may have taken the timestamp away.
            if packet["neth.tx_timestamp"] or packet["neth.nack_reason"] > constants.TRIMMED_LAST_HOP:
                judge_timestamp(endpoint, packet, [trigger], self._service_time, self._suspect)
            replies.judge_nack_length(endpoint, packet, [trigger.udp], self._suspect)

    def _judge_bitmap(self, packet: Packet) -> None:
        """What a SACK says against itself, in every order of bits that is admitted."""
        fields = packet.fields
        faults: list[tuple[str, str, str, object]] = []
        bitmap, offset = fields["seth.sack_bitmap"], fields["seth.sack_offset"]
        named = 0 if fields["seth.pr"] else fields["seth.ack_psn_offset"]
        for order in self._endpoint.bit_orders:
            above = constants.above_cumulative(constants.mirrored(bitmap) if order == "high-first" else bitmap, offset)
            if above & 1:
                in_order = fields["seth.cack_psn"] + (above & ~(above + 1)).bit_length() & ib.PSN_MASK
                faults.append(("7.5/cumulative-psn", "has the packet after the cumulative PSN", _CACK, in_order))
            elif (count := above.bit_count()) > fields["cc_state.ooo_count"]:
                faults.append(("7.5.2.2/ooo-count", "has more packets than ooo_count", _COUNT, f"{count} or more"))
            elif named > 0 and 0 <= named - offset < constants.BITMAP_BITS and not above >> named - 1 & 1:
                bit = constants.in_bit_order(1 << named - offset, order)
                faults.append(("7.5.2.2/bitmap", "lacks the packet that the SACK is for", _BITMAP, bitmap | bit))
            else:
                return
        requirement, fault, field, allowed = faults[0]
        self._endpoint.broke(requirement, f"the bitmap {fault}", packet, field=field, allowed=allowed)

    def _judge_reflection(self, packet: Packet, trigger: Trigger) -> None:
        endpoint, fields = self._endpoint, packet.fields
        # A SACK that a trimmed packet provokes, or one from too far behind, has no way to name it but by 0.
        may_be_about_another = not fields["seth.ack_psn_offset"]
        if (
            may_be_about_another
            and fields["cc_state.ooo_count"]
            and not trigger.reflected_by(endpoint, fields["seth.entropy"])
        ):
            endpoint.ledger.undecided(triggers.OF_TRIGGER, "the SACK may be about a packet that is not seen")
            return
        judge_entropy(endpoint, packet, [trigger], self._suspect)
        # A packet can be marked after a tap that is not on the responder's link, but no mark is ever taken off.
        mark = fields["seth.m"]
        if (trigger.marked or endpoint.at_endpoint) and mark < constants.ALWAYS_SKIP and trigger.trim is None:
            if mark != trigger.marked and (trigger.marked or not may_be_about_another):
                message = "the SACK does not reflect the ECN mark of its request"
                self._suspect(_MARK, message, packet, field="seth.m", allowed=1 - mark)
            elif trigger.marked:
                endpoint.held(_MARK)
        if trigger.stamp is not None:
            judge_timestamp(endpoint, packet, [trigger], self._service_time, self._suspect)

    def _judge_mpr(self, packet: Packet) -> None:
        endpoint, mpr = self._endpoint, packet.fields["seth.mpr"]
        if self._dynamic_mpr:
            requirement, right, allowed = "7.5.4/dynamic-mpr-nonzero", mpr != 0, "1 to 255"
        elif endpoint.accepts("static-mpr-field", "populated"):
            return
        else:
            requirement, right, allowed = "7.5.4/static-mpr-zero", mpr == 0, "0"
        message = f"a SACK has the wrong MPR for a QP {'with' if self._dynamic_mpr else 'without'} Dynamic MPR"
        endpoint.check(requirement, right, message, packet, "seth.mpr", allowed)

    def _judge_probe_answer(self, packet: Packet) -> None:
        if packet["seth.ack_psn_offset"] & 0xFFFF in self._probe_ids:
            self._held("7.4.6/probe-id-echoed")
        else:
            self._endpoint.ledger.undecided("7.4.6/probe-id-echoed", "no probe with the answer's id is in the capture")

    def _trigger(self, packet: Packet, source: str, destination: str, psn: int) -> Trigger | None:
        """The first transmission that a reply is about, if it was seen."""
        fields = packet.fields
        requester = fields["bth.dqp"] & 0xFFFF
        if fields[source] == requester and self._requester_first:
            responder = fields[destination]
        elif fields[destination] == requester and "sender-first" in self._endpoint.pdcid_orders:
            responder = fields[source]
        else:
            message = f"the {packet.opcode} does not name the QP that it goes to"
            self._endpoint.broke(_ADDRESSING, message, packet, field=source, allowed=requester)
            return None
        self._held(_ADDRESSING)
        requests = None if fields["bth.rtx"] else self._requests.get((fields["ip.dst"], responder))
        if not requests or (trigger := requests.get(psn)) is None:
            return None
        if not fields.get("seth.pr"):
            requests[psn] = None
        self._delay = packet.time - trigger.time
        return trigger if self._delay < SAME_CONNECTION_NS else None

    def _suspect(self, requirement: str | Sequence[str], message: str, packet: Packet, **details: Any) -> None:
        """A reply that is late for the traffic's pace may be for a new connection's request, which was missed."""
        weak = self._delay > max(_LONG_DELAY_NS, _LONG_DELAY_FACTOR * self._pace)
        self._pending.add(requirement, message, packet, weak=weak, apart_ns=self._delay, **details)
