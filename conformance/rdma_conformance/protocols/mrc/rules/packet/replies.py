"""Rules that a SACK, NACK or Transport ACK has to meet by itself, so that they hold in any capture."""

from rdma_conformance.protocols.common.endpoint import Blame
from rdma_conformance.protocols.common.outer import UDP_BYTES
from rdma_conformance.protocols.common.sequence import any_of
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.packets import blame_payload, blame_set_field
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_control, judge_control_class
from rdma_conformance.wire.packet import Packet

_ACK = frozenset({"6.4/credit-field", "6.3.5/no-sequence-errors"})
_SYNDROMES = any_of({ib.ACK, *ib.FATAL_NAKS})
_SACK = frozenset({"7.5.5.5/sack-format", "7.5.5/reply-psn"})
_NACK = frozenset({"7.5.5.6/nack-format", "7.5.5/reply-psn"})


def judge_ack(endpoint: Endpoint, packet: Packet) -> None:
    syndrome = packet.fields["aeth.syndrome"]
    if syndrome == ib.ACK:
        endpoint.held(_ACK)
    elif ib.is_ack(syndrome):
        message = "a Transport ACK advertises credits"
        endpoint.broke("6.4/credit-field", message, packet, field="aeth.syndrome", allowed=ib.ACK)
    elif syndrome == ib.SEQUENCE_ERROR or ib.is_rnr_nak(syndrome):
        message = f"{'a sequence error' if syndrome == ib.SEQUENCE_ERROR else 'an RNR'} NAK was sent"
        endpoint.broke("6.3.5/no-sequence-errors", message, packet, field="aeth.syndrome", allowed=_SYNDROMES)
    elif syndrome not in ib.FATAL_NAKS:
        message = "a NAK has a reserved syndrome"
        endpoint.broke("6.2.2/header-stack", message, packet, field="aeth.syndrome", allowed=_SYNDROMES)
    if packet.length:
        blame_payload(endpoint, packet)
    elif packet["bth.tver"] or packet["bth.pad"] or packet["bth.ts"]:
        blame_set_field(endpoint, packet, "6.2.2/header-stack", ("bth.tver", "bth.pad", "bth.ts"))
    if packet["bth.reserved"] or packet["bth.invariant_reserved"]:
        blame_set_field(endpoint, packet, "7.5.5/reserved-fields", ("bth.reserved", "bth.invariant_reserved"))
    judge_control_class(endpoint, packet)


def judge_sack(endpoint: Endpoint, packet: Packet) -> None:
    fields = packet.fields
    judge_control(endpoint, packet)
    judge_control_class(endpoint, packet)
    if fields["seth.cc_type"]:
        endpoint.broke("7.5.5.5/sack-format", "a SACK has a wrong cc_type", packet, field="seth.cc_type", allowed=0)
    if fields["seth.m"] > constants.ALWAYS_SKIP:
        endpoint.broke("7.5.5.5/sack-format", "a SACK has the reserved mark", packet, field="seth.m", allowed="0 to 2")
    if not fields["seth.pr"]:
        if fields["bth.psn"] != (cumulative := fields["seth.cack_psn"]):
            message = "a SACK's BTH does not have the cumulative PSN"
            endpoint.broke("7.5.5/reply-psn", message, packet, field="bth.psn", allowed=cumulative)
        endpoint.held(_SACK)


def judge_nack(endpoint: Endpoint, packet: Packet) -> None:
    fields = packet.fields
    judge_control(endpoint, packet)
    judge_control_class(endpoint, packet)
    if fields["neth.nack_reason"] not in constants.NACK_REASONS:
        message, reasons = "a NACK has a reserved reason", any_of(constants.NACK_REASONS)
        endpoint.broke("7.5.5.6/nack-format", message, packet, field="neth.nack_reason", allowed=reasons)
    if fields["neth.cc_type"] != 2:
        endpoint.broke("7.5.5.6/nack-format", "a NACK has a wrong cc_type", packet, field="neth.cc_type", allowed=2)
    if fields["bth.psn"] != (refused := fields["neth.nack_psn"]):
        message = "a NACK's BTH does not have the refused packet's PSN"
        endpoint.broke("7.5.5/reply-psn", message, packet, field="bth.psn", allowed=refused)
    endpoint.held(_NACK)


def judge_nack_length(endpoint: Endpoint, packet: Packet, request_lengths: list[int], broke: Blame) -> None:
    length, own = packet.fields["udp.length"], packet.size + UDP_BYTES
    if packet.fields["neth.nack_reason"] in constants.TRIMS:
        if length not in request_lengths:
            message = "a trim NACK does not have the UDP length of the trimmed packet"
            broke("7.5.5.6/nack-udp-length", message, packet, field="udp.length", allowed=request_lengths[-1])
        endpoint.held("7.5.5.6/nack-udp-length")
    elif not (length == own and own in request_lengths):
        reading = "own" if length == own else "request" if length in request_lengths else None
        if not (reading and endpoint.follows("nack-udp-length", reading)):
            broke("7.5.5/framing", "a NACK has a wrong UDP length", packet, field="udp.length", allowed=own)
