"""The RNR-Cancel header (8.6)."""

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.rules.endpoint import QueuePair, RuleGroup, Tag
from rdma_conformance.protocols.metaroce.rules.packet.ack_format import RATE_HEADROOM
from rdma_conformance.wire.packet import Packet

_TAG = "8.6/cancel-tag"
_POSTED_CSN = "8.6/cancel-posted-csn"
_AFTER_HRNR = "8.6/cancel-after-hrnr-tag-zero"
_FLOWS = "8.6/cancel-flows-available"
_RATE = "8.6/cancel-rate-hint"
_MOST_FLOWS = 0xFF
_QPS_SHOWN = 8


class Cancels(RuleGroup):
    def sent(self, cancel: Packet) -> None:
        endpoint = self._endpoint
        qp = endpoint.qps.get(cancel["base.src_qp"])
        self._flows(qp, cancel)
        highest = RATE_HEADROOM * endpoint.capacity_gbps
        if cancel["rnr_cancel.rate_hints"] > highest:
            message = "the rate hint is far beyond the capacity of the links"
            endpoint.broke(_RATE, message, cancel, field="rnr_cancel.rate_hints", allowed=f"0 to {highest}")
        elif endpoint.profile:
            self._held(_RATE)
        if not endpoint.complete:
            for clause in (_TAG, _POSTED_CSN, _AFTER_HRNR):
                self._undecided(clause, "a capture does not show which receives were posted")
        elif qp is None or cancel["base.dst_qp"] not in (qp.peer_qpn, *qp.sources):
            message = "the QP fields are not those of a connection"
            key, known = ("base.dst_qp", [qp.peer_qpn, *qp.sources]) if qp else ("base.src_qp", list(endpoint.qps))
            allowed = one_of(qpn for qpn in known[:_QPS_SHOWN] if qpn is not None)
            endpoint.broke("8.1.4/qp-fields-without-tag", message, cancel, field=key, allowed=allowed)
        else:
            self._readiness(qp, cancel)
            if tag := qp.tags.get(cancel["rnr_cancel.tag"]):
                tag.cancels += 1

    def _flows(self, qp: QueuePair | None, cancel: Packet) -> None:
        """The specification does not say what a count beyond the field's eight bits becomes."""
        counts, announced = self._endpoint.flow_counts(qp, "rx"), cancel["rnr_cancel.flows_available"]
        if counts and counts[-1] > _MOST_FLOWS:
            return
        if counts is None:
            self._undecided(_FLOWS, "the device's flow count is not known")
        elif announced and announced in counts:
            self._held(_FLOWS)
        else:
            message, allowed = "the cancel does not give the number of receive flows", max(1, counts[0])
            self._broke(_FLOWS, message, cancel, field="rnr_cancel.flows_available", allowed=allowed)

    def _readiness(self, qp: QueuePair, cancel: Packet) -> None:
        number = cancel["rnr_cancel.tag"]
        tag = qp.tags.get(number)
        if qp.sent_hrnr and not number and not self._ends_brnr(qp, tag, cancel):
            qp.sent_hrnr = False
            self._posted_csn(tag, cancel, _AFTER_HRNR, qp.receives_at_hrnr)
        elif tag and number in qp.refused_tags:
            qp.refused_tags.discard(number)
            self._held(_TAG)
            self._posted_csn(tag, cancel, _POSTED_CSN, tag.receives_at_brnr + 1)
        elif tag and (tag.shared_receives or tag.cancels < tag.receives):
            # A cancel that no RNR called for is allowed when a receive is posted (9.1).
            self._posted_csn(tag, cancel, _POSTED_CSN, tag.cancels + 1)
        elif qp.refused_tags or tag is None:
            allowed = one_of(sorted(qp.refused_tags or qp.tags))
            message = "the cancel names a tag that has not become ready"
            self._broke(_TAG, message, cancel, field="rnr_cancel.tag", allowed=allowed)
        elif qp.sent_hrnr:
            message = "the cancel of an HRNR does not name tag 0"
            self._broke(_AFTER_HRNR, message, cancel, field="rnr_cancel.tag", allowed=0)

    def _ends_brnr(self, qp: QueuePair, tag: Tag | None, cancel: Packet) -> bool:
        """The cancels of an HRNR and of a BRNR on tag 0 differ only in the receives that they can have seen."""
        if tag is None or tag.number not in qp.refused_tags:
            return False
        known = tag.receives_at_brnr + 1
        return tag.shared_receives or (tag.receives >= known and self._is_recent(tag, cancel, _POSTED_CSN, known))

    def _posted_csn(self, tag: Tag | None, cancel: Packet, requirement: str, known: int) -> None:
        if tag is None or tag.shared_receives or not tag.numbered or not tag.receives:
            # There is no Posted CSN to compare, and after an HRNR that is half of the clause.
            if requirement != _AFTER_HRNR:
                self._held(_TAG)
        elif self._is_recent(tag, cancel, requirement, known):
            self._held(requirement)
        else:
            message, allowed = "the Posted CSN is not that of the tag's latest receive", _highest_csn(tag)
            self._broke(requirement, message, cancel, field="rnr_cancel.posted_csn", allowed=allowed)

    def _is_recent(self, tag: Tag, cancel: Packet, requirement: str, known: int) -> bool:
        """Firmware may send a cancel long after its cause, at which time `known` receives had been posted."""
        just_posted = sum(cancel.time - time <= self._endpoint.reaction_ns for time in tag.receives_posted_at)
        # A cancel may be caused by the first of several receives that are posted together.
        unseen = max(0, just_posted - (requirement == _POSTED_CSN), tag.receives - known)
        return bool((_highest_csn(tag) - cancel["rnr_cancel.posted_csn"]) & SEQUENCE_MASK <= unseen)


def _highest_csn(tag: Tag) -> int:
    return int(tag.initial.get("initial_rx_csn", 0) + tag.receives - 1) & SEQUENCE_MASK
