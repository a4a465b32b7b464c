"""Rules for any packet that is sent, whatever connection it belongs to (sections 6.2.2, 7.5.5 and 9.3.5)."""

from collections.abc import Callable
from operator import itemgetter

from rdma_conformance.protocols.common.endpoint import other_reading
from rdma_conformance.protocols.common.outer import blame_udp_port, datagram_in, dscp_field, judge_as_sent
from rdma_conformance.protocols.common.sequence import one_of, span
from rdma_conformance.protocols.ib.packets import blame_payload, blame_set_field, judge_damaged
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.wire.packet import Fields, Packet, Problem

_WELL_FORMED = frozenset({"6.2.2/header-stack", "6.2.2.1/icrc", "7.5.5.2/udp-checksum-zero"})
_ZERO_IN_CONTROL = ("bth.se", "bth.m", "bth.pad", "bth.tver", "bth.reserved", "bth.invariant_reserved")
_UNUSED_IN_CONTROL = itemgetter(*_ZERO_IN_CONTROL)
_RESERVED: dict[str | None, tuple[list[str], Callable[[Fields], tuple[int, ...]]]] = {
    opcode: (names, itemgetter(*names))
    for opcode, names in {
        "sack": ["seth.reserved2", "seth.reserved3", "seth.reserved4", "cc_state.reserved"],
        "nack": ["neth.reserved2", "neth.reserved3"],
        "probe": ["peth.reserved2", "peth.reserved3"],
        "endpoint_request": ["erth.reserved2", "erth.reserved3", "erth.reserved4"],
        "endpoint_response": [f"eeth.reserved{word}" for word in range(2, 8)],
    }.items()
}
_REPLIES = frozenset({"sack", "nack", "endpoint_response"})
_SEGMENT_BYTES, _SEGMENT_ROUTING = 16, 4
_OAM_FLAG = 0x20
"""The only flag of an SRH that is assigned (RFC 9259). RFC 8754 has the others sent as zero."""
_OPCODE_PREFIX = 0b110


def readable(endpoint: Endpoint, packet: Packet) -> bool:
    """Judge the outer layers, and say whether the packet's own headers are worth judging."""
    fields = packet.fields
    if packet.problem or packet.crc_ok is False:
        if not _may_be_trimmed_on_the_way(endpoint, packet):
            judge_damaged(endpoint, packet)
        return False
    if fields["udp.checksum"]:
        endpoint.broke("7.5.5.2/udp-checksum-zero", "the UDP checksum is set", packet, field="udp.checksum", allowed=0)
    if packet.crc_ok:
        endpoint.held(_WELL_FORMED)
    if endpoint.complete:
        judge_as_sent(endpoint, packet)
        if fields["ip.version"] != (version := 4 if "ip.ihl" in fields else 6):
            endpoint.broke("7.5.5/framing", "the IP version is wrong", packet, field="ip.version", allowed=version)
        elif not fields["ip.ttl"]:
            endpoint.broke("7.5.5/framing", "the packet has no hops left", packet, field="ip.ttl", allowed="1 to 255")
    if "srh.routing_type" in fields:
        _judge_srh(endpoint, packet)
    return True


def judge_control(endpoint: Endpoint, packet: Packet) -> None:
    """Table 7-11, for a SACK, NACK, probe or endpoint packet."""
    fields = packet.fields
    if any(_UNUSED_IN_CONTROL(fields)):
        blame_set_field(endpoint, packet, "7.5.5.3/control-bth", _ZERO_IN_CONTROL)
    names, reserved = _RESERVED[packet.opcode]
    if any(reserved(fields)):
        blame_set_field(endpoint, packet, "7.5.5/reserved-fields", names)
    if fields["bth.ts"] and packet.opcode in _REPLIES:
        blame_set_field(endpoint, packet, "7.5.5.3/control-bth", ["bth.ts"])
    if endpoint.complete and fields["bth.variant_reserved"]:
        blame_set_field(endpoint, packet, "7.5.5.3/control-bth", ["bth.variant_reserved"])
    if packet.length:
        blame_payload(endpoint, packet)
    endpoint.held("7.5.5.3/control-bth")


def judge_control_class(endpoint: Endpoint, packet: Packet, requirement: str = "7.5.5.1/control-class") -> None:
    if "dscp_control" not in endpoint.known:
        return
    field, allowed = dscp_field(packet), endpoint.settings["dscp_control"]
    message = f"the {packet.opcode} is not in the control class"
    endpoint.check(requirement, packet.fields[field] == allowed, message, packet, field, allowed)


def judge_pdcids(endpoint: Endpoint, packet: Packet, header: str, qpns: tuple[int, int], requirement: str) -> None:
    """A probe, SACK or NACK has the low 16 bits of these two QP numbers in its spdcid and dpdcid."""
    found = packet.fields[f"{header}.spdcid"], packet.fields[f"{header}.dpdcid"]
    if found != (allowed := (qpns[0] & 0xFFFF, qpns[1] & 0xFFFF)):
        message = f"the {packet.opcode} has the wrong spdcid and dpdcid"
        message += other_reading("pdcid-order") if found == allowed[::-1] and header != "peth" else ""
        field = f"{header}.{'spdcid' if found[0] != allowed[0] else 'dpdcid'}"
        endpoint.broke(requirement, message, packet, field=field, allowed=allowed, actual=found)
    endpoint.held(requirement)


def judge_foreign(endpoint: Endpoint, frame: bytes, time: int) -> None:
    """A device may send ARP and the like, but not an MRC packet to some other UDP port."""
    port, payload = datagram_in(frame)
    if payload and payload[0] >> 5 == _OPCODE_PREFIX:
        if port == endpoint.settings["udp_port"]:
            message = "the outer headers of a packet cannot be read"
            endpoint.broke("7.5.5/framing", message, allowed="an encapsulation of section 7.5.5", time=time)
        else:
            blame_udp_port(endpoint, port, time)


def _may_be_trimmed_on_the_way(endpoint: Endpoint, packet: Packet) -> bool:
    if endpoint.complete or endpoint.at_endpoint:
        return False
    return packet.problem is Problem.TRIMMED or packet.fields.get(dscp_field(packet)) in endpoint.trim_code_points


def _judge_srh(endpoint: Endpoint, packet: Packet) -> None:
    fields = packet.fields
    segments = fields["srh.last_entry"] + 1
    present = len(fields["srh.segments"]) // _SEGMENT_BYTES
    for field, is_right, allowed in (
        ("srh.routing_type", fields["srh.routing_type"] == _SEGMENT_ROUTING, _SEGMENT_ROUTING),
        ("srh.last_entry", segments <= present, span(0, max(present - 1, 0))),
        ("srh.flags", not fields["srh.flags"] & ~_OAM_FLAG, one_of((0, _OAM_FLAG))),
        ("srh.segments_left", fields["srh.segments_left"] <= segments, span(0, segments)),
    ):
        endpoint.check("9.3.5/srh-encoding", is_right, "the SRH is malformed", packet, field, allowed)
        if not is_right:
            return
