"""Rules for a packet by itself, which hold in a run and in a capture alike."""

from rdma_conformance.protocols.common.endpoint import FramingClauses, WatchedEndpoint
from rdma_conformance.protocols.common.sequence import any_of
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.packets import blame_payload, blame_set_field, judge_damaged, judge_padding
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.wire.packet import Packet, Problem

FRAMING = FramingClauses(
    udp_port="framing/udp-port",
    ip_header="framing/ip-header",
    lengths="framing/lengths",
    crc="framing/icrc",
    padding="framing/padding",
    header_stack="framing/header-stack",
)
_WELL_FORMED = frozenset(
    {"framing/lengths", "framing/header-stack", "framing/ip-header", "framing/version", "framing/reserved-bits"}
    | {"framing/udp-checksum-zero"}
)
_ZERO_FIELDS = {
    "framing/version": ("bth.tver",),
    "framing/reserved-bits": ("bth.variant_reserved", "bth.invariant_reserved"),
    "framing/udp-checksum-zero": ("udp.checksum",),
}
_ZERO_IN_A_CNP = ("bth.psn", "bth.se", "bth.m", "cnp.reserved", "cnp.reserved2")
_WITHOUT_PAYLOAD = constants.FETCHES | {"ack", "atomic_ack", "cnp"}
_OF_LATER_RELEASES = (0x1C, 0x1D)
"""Flush and Atomic Write."""
_PLAIN_IPV4_WORDS = 5
_UDP = 17
_POSITIVE = frozenset(filter(ib.is_ack, range(256)))
_DEFINED = frozenset(filter(constants.is_defined, range(256)))


def judge_packet(endpoint: WatchedEndpoint, packet: Packet) -> bool:
    """Returns whether it is whole, and so worth judging against its connection."""
    fields = packet.fields
    if packet.problem is Problem.UNKNOWN_OPCODE and fields["bth.opcode"] in _OF_LATER_RELEASES and packet.crc_ok:
        return False
    if packet.problem or packet.crc_ok is False:
        judge_damaged(endpoint, packet)
        return False
    if packet.crc_ok:
        endpoint.held(FRAMING.crc)
    endpoint.held(_WELL_FORMED)
    _judge_ip_header(endpoint, packet)
    for requirement, names in _ZERO_FIELDS.items():
        if any(map(fields.get, names)):
            blame_set_field(endpoint, packet, requirement, names)
    if packet.opcode in _WITHOUT_PAYLOAD and packet.length:
        blame_payload(endpoint, packet)
    else:
        judge_padding(endpoint, packet)
    if "aeth.syndrome" in fields:
        _judge_syndrome(endpoint, packet)
    if packet.opcode == "cnp":
        if any(map(fields.get, _ZERO_IN_A_CNP)):
            blame_set_field(endpoint, packet, "congestion/cnp-format", _ZERO_IN_A_CNP)
        endpoint.held("congestion/cnp-format")
    return True


def _judge_ip_header(endpoint: WatchedEndpoint, packet: Packet) -> None:
    fields = packet.fields
    if fields.get("ip.ihl", _PLAIN_IPV4_WORDS) != _PLAIN_IPV4_WORDS or "ipv6_options.protocol" in fields:
        field, allowed = ("ip.ihl", _PLAIN_IPV4_WORDS) if "ip.ihl" in fields else ("ip.protocol", _UDP)
        endpoint.broke("framing/ip-header", "the IP header has options", packet, field=field, allowed=allowed)
    elif not fields.get("ip.dont_fragment", 1):
        endpoint.broke("framing/ip-header", "the DF bit is not set", packet, field="ip.dont_fragment", allowed=1)


def _judge_syndrome(endpoint: WatchedEndpoint, packet: Packet) -> None:
    syndrome, allowed = packet["aeth.syndrome"], _DEFINED if packet.opcode == "ack" else _POSITIVE
    if syndrome not in allowed:
        message = f"the {packet.opcode} carries {'a NAK' if syndrome in _DEFINED else 'a reserved syndrome'}"
        endpoint.broke("ack/syndrome", message, packet, field="aeth.syndrome", allowed=any_of(allowed))
    endpoint.held("ack/syndrome")
