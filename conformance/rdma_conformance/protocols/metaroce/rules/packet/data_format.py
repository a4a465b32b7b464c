"""Rules on data packets that are the same however much of the endpoint is seen."""

from collections.abc import Callable

from rdma_conformance.protocols.common.endpoint import wrong_length
from rdma_conformance.protocols.common.outer import CE, ECT0
from rdma_conformance.protocols.common.sequence import packets_in, span
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import ANSWERED, HALF_SPACE, SEQUENCE_MASK
from rdma_conformance.protocols.metaroce.rules import clauses
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, RuleGroup
from rdma_conformance.protocols.metaroce.rules.packet.framing import is_filled
from rdma_conformance.wire.packet import Packet

HOP_LIMIT_MARK = 0x80
ENDS_AT_LENGTH = "8.3/last-packet-ends-at-length"

_RIGHT_END = frozenset({ENDS_AT_LENGTH, clauses.WITHIN_LENGTH})
_UNA = "4.9/una-not-after-fsn"
_RATE = "8.2.1/desired-rate-range"
_ECT0 = "6.1/data-is-ect0"
_SHORT_ASKS = "4.2.1/request-on-short-packet"
_SINGLE_PACKET = ANSWERED | {"atomic_ack"}
_WITHOUT_MCRC = {"psp": "4.1/psp-without-mcrc", "ethernet": "4.1/ethernet-without-mcrc"}
_CRC_BYTES = 4


class DataFormat(RuleGroup):
    def __init__(self, endpoint: Endpoint, blame: Callable[..., None] | None = None) -> None:
        super().__init__(endpoint)
        self._broke = blame or endpoint.broke
        self._capacity = endpoint.capacity_gbps
        self._codepoints = (ECT0,) if endpoint.at_endpoint else (ECT0, CE)
        self._always = frozenset({_UNA, _RATE} if endpoint.profile else {_UNA})

    def header(self, packet: Packet) -> None:
        fields = packet.fields
        if (fields["meth.fsn"] - fields["meth.una"]) & SEQUENCE_MASK >= HALF_SPACE:
            self._una_ahead(packet)
        if fields["meth.rate_hints"] > self._capacity:
            message, allowed = "the desired rate is beyond the capacity of the link", f"0 to {self._capacity}"
            broken = (_RATE, "8.2.1/desired-rate-clamped")
            self._broke(broken, message, packet, field="meth.rate_hints", allowed=allowed)
        self._held(self._always)
        codepoint = fields.get("ip.ecn")
        if codepoint in self._codepoints:
            self._held(_ECT0)
        elif codepoint is not None or fields.get("esun.ecn", ECT0) not in self._codepoints:
            key = "esun.ecn" if codepoint is None else "ip.ecn"
            self._broke(_ECT0, "a data packet is not sent as ECT(0)", packet, field=key, allowed=ECT0)
        if packet.opcode in _SINGLE_PACKET:
            self._single_packet(packet)
        elif not packet.length and packet.opcode in ("write", "write_imm"):
            self._broke(
                "8.2.3/write-has-payload", "a write has no payload", packet, **wrong_length(packet, "1 or more")
            )

    def placed(self, packet: Packet, length: int, mtu: int) -> None:
        """The packet holds what belongs at its POSN in a message of this length."""
        remaining = length - packet.fields["meth.posn"] * mtu
        if remaining > mtu:
            if packet.length != mtu:
                self._misfit(packet, mtu, (clauses.FULL_PACKETS,), "a packet before the final one is not of MTU size")
            return
        has_reth = packet.opcode not in constants.SENDS
        if remaining < 0 or (length and not remaining):
            last = packets_in(length, mtu) - 1
            message = f"the packet lies beyond the end of its {length}-byte message"
            broken = clauses.WITHIN_LENGTH if has_reth else clauses.FULL_PACKETS
            self._broke(broken, message, packet, field="meth.posn", allowed=span(0, last))
        elif packet.length != remaining:
            broken_ones = (clauses.WITHIN_LENGTH, ENDS_AT_LENGTH) if packet.length > remaining else (ENDS_AT_LENGTH,)
            message = f"the final packet does not end where its {length}-byte message does"
            self._misfit(packet, remaining, broken_ones if has_reth else ("8.1.1/send",), message)
        else:
            self._exact_end(packet, has_reth)
        if remaining < mtu:
            if packet.fields["meth.a"]:
                self._held(_SHORT_ASKS)
            elif packet.opcode != "read_response":
                self._broke(_SHORT_ASKS, "a short packet asks for no ack", packet, field="meth.a", allowed=1)

    def _exact_end(self, packet: Packet, has_reth: bool) -> None:
        held = self._held
        if has_reth:
            held(_RIGHT_END)
        if packet.fields["meth.posn"]:
            held(clauses.FULL_PACKETS)
        if packet.encapsulation in _WITHOUT_MCRC:
            held(_WITHOUT_MCRC[packet.encapsulation])
        if packet.fields["meth.pad"]:
            for clause in ("8/pad-count-exact", "8.2/sets-pad-field", "8/pads-to-4"):
                held(clause)
            if packet.encapsulation == "ethernet":
                held("4.1/ethernet-pad-field")

    def _misfit(self, packet: Packet, due: int, otherwise: tuple[str, ...], message: str) -> None:
        """Names the cause when the payload's length is not `due`."""
        pad, carrier, excess = packet["meth.pad"], packet.encapsulation, packet.length - due
        framed = packet.length + pad
        only_padding_follows = framed == due + -due % 4 or (is_filled(packet) and framed >= due)
        if only_padding_follows:
            if carrier == "ethernet":
                broken = ("4.1/ethernet-pad-field", *(["8/pad-count-exact"] if pad else []))
            else:
                broken = ("8/pad-count-exact",) if pad else ("8.2/sets-pad-field",)
            self._broke(broken, "the pad count is wrong", packet, field="meth.pad", allowed=framed - due)
            if not pad and carrier != "ethernet":
                self._held("8/pads-to-4")
        elif excess == _CRC_BYTES and carrier in _WITHOUT_MCRC:
            self._broke(_WITHOUT_MCRC[carrier], "four bytes follow the data", packet, **wrong_length(packet, due))
        elif excess == -_CRC_BYTES and packet.opcode in ("write_imm_last", "send_imm"):
            message = "the packet has no room for its immediate before the data"
            self._broke(("8.4/immediate-position", *otherwise), message, packet, **wrong_length(packet, due))
        else:
            self._broke(otherwise, message, packet, **wrong_length(packet, due))

    def _una_ahead(self, packet: Packet) -> None:
        # A resend that asks for the CDMSN repeats an FSN that is already acknowledged (4.2.5).
        endpoint, message = self._endpoint, "UNA is beyond the FSN"
        if packet["meth.r"] and endpoint.accepts("stale-duplicate-ack", "used"):
            if endpoint.profile is None or "cdmsn_solicitation" in endpoint.features:
                return
            message += "; if this resend asks for the CDMSN, the profile has to list cdmsn_solicitation"
        self._broke(_UNA, message, packet, field="meth.una", allowed=f"{packet['meth.fsn']} or earlier")

    def _single_packet(self, packet: Packet) -> None:
        fields = packet.fields
        clause = "8.1.1/well-formed" if packet.opcode in constants.READ_REQUESTS else "8.8.1/atomic-single-packet"
        if fields["meth.posn"]:
            self._broke(clause, "a message of one packet has a POSN other than 0", packet, field="meth.posn", allowed=0)
        elif packet.length and packet.start + packet.size > 62:
            self._broke(clause, "a packet of fixed size has a payload", packet, **wrong_length(packet, 0))
        else:
            self._held(clause)
        if packet.opcode != "fetch_add":
            return
        if fields["atomiceth.compare"]:
            broken = ("8.8.1/fetch-add-compare-zero",)
            swapped = () if fields["atomiceth.swap_add"] else ("8.8.1/addend-in-swap-field",)
            message = "a FetchAdd has compare data"
            self._broke((*swapped, *broken), message, packet, field="atomiceth.compare", allowed=0)
        else:
            self._held("8.8.1/fetch-add-compare-zero")
