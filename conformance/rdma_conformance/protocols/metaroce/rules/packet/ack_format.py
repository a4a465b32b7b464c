"""Rules that an acknowledgment meets by itself."""

from collections.abc import Iterator

from rdma_conformance.protocols.common.sequence import any_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import HALF_SPACE, SEQUENCE_MASK, VECTOR_BITS, VECTOR_BYTES
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.endpoint import MOST_GBPS, Endpoint, RuleGroup
from rdma_conformance.protocols.metaroce.rules.packet.framing import is_filled
from rdma_conformance.protocols.metaroce.rules.packet.port_sets import judge_port_set
from rdma_conformance.wire.packet import Packet

BIT_ORDER = "8.5.9/vector-bit-order"
RATE_HEADROOM = 4
"""The offset in a target rate is the device's own (6.3.1), so only this many times its capacity is a wrong unit."""

_DEFINED = "8.5.6/ack-status-defined"
_NOT_INVERTED = "4.2.3/max-fsn-not-before-cfsn"
_RATE = "8.5.8/rate-hint-gbps"
_PORTS = "8.5.7/active-port-set"
_FULL_VECTOR = ("8.5.10/brnr-full-fsn-vector", "8.5/sends-full-vector-on-brnr")
_HAS_VECTOR = ("8.5/vector-present", "8.5/sends-fsn-vector")
_EVERY_SACK = frozenset(_HAS_VECTOR)
_EVERY_BRNR = frozenset({*_FULL_VECTOR, "8.5/sends-rnr-vector", "8.5.10/vectors-disjoint", "8.5/vector-present"})
_ERROR_NAKS = range(constants.FLOW_ID_UNSUPPORTED, constants.OPERATIONAL_ERROR + 1)
_RNRS = [kind + code for kind in (constants.HRNR, constants.BRNR) for code in range(constants.LONGEST_BACKOFF + 1)]
_STATUSES = any_of({constants.ACK, constants.SACK, *_RNRS, *_ERROR_NAKS})


class AckFormat(RuleGroup):
    def __init__(self, endpoint: Endpoint) -> None:
        super().__init__(endpoint)
        self._highest_rate = min(RATE_HEADROOM * endpoint.capacity_gbps, MOST_GBPS)
        self._judges_ports = True
        """Without a profile the answer is the same every time: undecided."""
        self._always = frozenset({_DEFINED, _NOT_INVERTED, *([_RATE] if endpoint.profile else [])})

    def sent(self, ack: Packet) -> bool:
        """Returns whether its sequence fields mean anything."""
        fields = ack.fields
        status = fields["saeth.status"]
        if not fields["saeth.active_port_set"]:
            self._held(_PORTS)
        elif self._judges_ports:
            judge_port_set(self._endpoint, ack, "saeth.active_port_set", _PORTS)
            self._judges_ports = self._endpoint.profile is not None
        if status > constants.SACK:
            if not self._refusal(ack, status):
                return False
            if not constants.is_cumulative(status):
                return True
        span = (fields["saeth.max_fsn"] - fields["saeth.cumulative_fsn"]) & SEQUENCE_MASK
        if span >= HALF_SPACE:
            allowed = f"{fields['saeth.cumulative_fsn']} or later"
            self._broke(
                _NOT_INVERTED, "Max FSN is before the Cumulative FSN", ack, field="saeth.max_fsn", allowed=allowed
            )
            return False
        if fields["saeth.rate_hints"] > self._highest_rate:
            message, allowed = "the rate hint is far beyond the capacity of the links", f"0 to {self._highest_rate}"
            self._broke(_RATE, message, ack, field="saeth.rate_hints", allowed=allowed)
        self._held(self._always)
        if status:
            return self._vectors(ack, status, span)
        return True

    def _refusal(self, ack: Packet, status: int) -> bool:
        check, kind = self._endpoint.check, status & constants.STATUS_CLASS
        if kind in (constants.HRNR, constants.BRNR):
            is_defined, allowed = status & constants.BACKOFF_FIELD < 16, f"{kind} to {kind + 15}"
            check("8.5.6/backoff-below-16", is_defined, "the backoff code is reserved", ack, "saeth.status", allowed)
        elif status not in _ERROR_NAKS:
            self._broke(_DEFINED, "the status is reserved", ack, field="saeth.status", allowed=_STATUSES)
            return False
        if kind == constants.HRNR:
            self._hrnr_vectors(ack)
        if status == constants.FLOW_ID_UNSUPPORTED:
            self._flow_nak(ack)
        elif kind != constants.BRNR:
            self._endpoint.check_field("8.5.8/nak-hint-reserved", "a NAK has a rate hint", ack, "saeth.rate_hints", 0)
        return True

    def _hrnr_vectors(self, ack: Packet) -> None:
        zeroed_will_do = is_filled(ack) or self._endpoint.accepts("uncalled-vectors", "zeroed")
        has_vector = ack["saeth.fsn_vector"] or ack["saeth.rnr_vector"]
        is_right = not has_vector and (zeroed_will_do or not ack["saeth.vector_bytes"])
        message = "an HRNR carries a bit vector"
        self._endpoint.check("8.5.6/hrnr-without-vectors", is_right, message, ack, "saeth.vector_bytes", 0)

    def _flow_nak(self, ack: Packet) -> None:
        endpoint, flow, count = self._endpoint, ack["base.flow_id"], ack["saeth.rate_hints"]
        message = "a flow ID NAK names flow 0"
        endpoint.check("8.5.6/no-flow-nak-for-flow-0", flow, message, ack, "base.flow_id", "1 or more")
        if not flow:
            return
        counts = endpoint.flow_counts(endpoint.qps.get(ack["base.src_qp"]), "rx")
        # A receiver that refuses a flow which it was given has ignored the setting, and may well tell its true count.
        is_right = 0 < count <= flow and (counts is None or count in counts or flow < counts.start)
        allowed = counts[0] if counts and len(counts) == 1 else f"1 to {flow}"
        message = "the NAK does not give the number of supported flows"
        endpoint.check("8.5.8/flow-nak-hint-is-count", is_right, message, ack, "saeth.rate_hints", allowed)

    def _vectors(self, ack: Packet, status: int, span: int) -> bool:
        length, received = ack["saeth.vector_bytes"], ack["saeth.fsn_vector"]
        refused = 0 if status == constants.SACK else ack["saeth.rnr_vector"]
        if broken := _missing_vectors(status, length, span, received, refused):
            message = "a bit vector is missing or too short"
            whole = VECTOR_BYTES if status == constants.SACK else 2 * VECTOR_BYTES
            self._broke(broken, message, ack, field="saeth.vector_bytes", allowed=whole)
            return False
        if received & refused:
            fsn = next(constants.fsns_in(received & refused, ack["saeth.cumulative_fsn"])) & SEQUENCE_MASK
            message, allowed = f"FSN {fsn} is marked in both vectors", refused & ~received
            self._broke("8.5.10/vectors-disjoint", message, ack, field="saeth.rnr_vector", allowed=allowed)
            return False
        self._held(_EVERY_SACK if status == constants.SACK else _EVERY_BRNR)
        if _ends_at(span, received, refused):
            self._held(clauses.MAX_ACCOUNTED)
            if received | refused and span <= VECTOR_BITS:
                self._held(BIT_ORDER)
            return True
        pairs = list(zip(_other_orders(received), _other_orders(refused), strict=True))
        # A vector that is off by one bit looks like a Max FSN that is off by one. Only the arrivals tell them apart.
        if self._shows_what_never_arrived(ack, received | refused):
            pairs += [(received << 1, refused << 1), (received >> 1, refused >> 1)]
        if span and received | refused and (meant := next((pair for pair in pairs if _ends_at(span, *pair)), None)):
            field, allowed = ("saeth.fsn_vector", meant[0]) if meant[0] != received else ("saeth.rnr_vector", meant[1])
            message = "the vector does not end at Max FSN, but it would with its bits in other places"
            self._broke(BIT_ORDER, message, ack, field=field, allowed=allowed)
            return False
        highest = (ack["saeth.cumulative_fsn"] + (received or refused).bit_length()) & SEQUENCE_MASK
        message = "Max FSN is not the last packet that the vector shows"
        self._broke(clauses.MAX_ACCOUNTED, message, ack, field="saeth.max_fsn", allowed=highest)
        return False

    def _shows_what_never_arrived(self, ack: Packet, vector: int) -> bool:
        """Always false in a capture, which may have missed the packet."""
        qp = self._endpoint.qps.get(ack["base.src_qp"])
        if not qp or not (flow := qp.receive.get(ack["base.flow_id"])):
            return False
        shown = constants.fsns_in(vector, constants.unwrap(ack["saeth.cumulative_fsn"], flow.cumulative))
        return any(fsn > flow.cumulative and fsn not in flow.pending for fsn in shown)


def _missing_vectors(status: int, length: int, span: int, received: int, refused: int) -> tuple[str, ...]:
    if status == constants.SACK:
        beyond_its_end = span <= VECTOR_BITS and length * 8 < span
        return _HAS_VECTOR if not length or beyond_its_end else ()
    if not length:
        return (*_FULL_VECTOR, "8.5/vector-present", "8.5/sends-rnr-vector")
    if length == VECTOR_BYTES:
        return ("8.5/sends-rnr-vector",)
    # A short RNR vector with no bit set is legal, so the FSN vector also has to contradict Max FSN.
    rnr_bits_in_its_place = (
        length < 2 * VECTOR_BYTES and not refused and received >> 32 and not _ends_at(span, received, refused)
    )
    return _FULL_VECTOR if length < VECTOR_BYTES or rnr_bits_in_its_place else ()


def _ends_at(span: int, received: int, refused: int) -> bool:
    """Whether Max FSN is the last packet received or, as 8.5.4 allows, the last received or refused."""
    if span > VECTOR_BITS:
        return True
    last = received.bit_length()
    return span == last or (span > last and bool(refused >> span - 1 & 1))


def _other_orders(vector: int) -> Iterator[int]:
    """What the vector would mean if its sender had put its bytes, bits or words in another order."""
    data = vector.to_bytes(VECTOR_BYTES, "little")
    words = [data[start : start + 4] for start in range(0, VECTOR_BYTES, 4)]
    yield int.from_bytes(b"".join(word[::-1] for word in words), "little")
    yield int.from_bytes(b"".join(reversed(words)), "little")
    yield int.from_bytes(b"".join(words[place ^ 1] for place in range(len(words))), "little")
    yield int.from_bytes(
        bytes(int(f"{byte:08b}"[::-1], 2) for byte in b"".join(word[::-1] for word in words)), "little"
    )
    yield sum(int(f"{int.from_bytes(word, 'little'):032b}"[::-1], 2) << 32 * n for n, word in enumerate(words))
