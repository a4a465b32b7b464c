"""Rules for any packet that is sent, whatever connection it belongs to (sections 6.2.2, 7.5.5 and 9.3.5)."""

from collections.abc import Callable, Sequence
from operator import itemgetter

from rdma_conformance.protocols.mrc.rules.context import Context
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
_UDP, _UDP_BYTES, _SEGMENT_BYTES, _SEGMENT_ROUTING = 17, 8, 16, 4
_OAM_FLAG = 0x20
"""The only flag of an SRH that is assigned (RFC 9259). RFC 8754 has the others sent as zero."""
_PLACES_OF_UDP = {b"\x08\x00": (23, 34), b"\x86\xdd": (20, 54)}
"""By EtherType: where the protocol number is, and where the UDP header starts."""


def readable(context: Context, packet: Packet) -> bool:
    """Judge the outer layers, and say whether the packet's own headers are worth judging."""
    fields = packet.fields
    if packet.problem or packet.crc_ok is False:
        _judge_damage(context, packet)
        return False
    if fields["udp.checksum"]:
        context.broke("7.5.5.2/udp-checksum-zero", "the UDP checksum is set", packet, field="udp.checksum", allowed=0)
    if packet.crc_ok:
        context.held(_WELL_FORMED)
    if context.complete:
        _judge_as_sent(context, packet)
    if "srh.routing_type" in fields:
        _judge_srh(context, packet)
    return True


def judge_control(context: Context, packet: Packet) -> None:
    """Table 7-11, for a SACK, NACK, probe or endpoint packet."""
    fields = packet.fields
    if any(_UNUSED_IN_CONTROL(fields)):
        _blame_set_field(context, packet, "7.5.5.3/control-bth", _ZERO_IN_CONTROL)
    names, reserved = _RESERVED[packet.opcode]
    if any(reserved(fields)):
        _blame_set_field(context, packet, "7.5.5/reserved-fields", names)
    if fields["bth.ts"] and packet.opcode in _REPLIES:
        _blame_set_field(context, packet, "7.5.5.3/control-bth", ["bth.ts"])
    if context.complete and fields["bth.variant_reserved"]:
        _blame_set_field(context, packet, "7.5.5.3/control-bth", ["bth.variant_reserved"])
    if packet.length:
        context.broke("6.2.2/header-stack", f"a {packet.opcode} has {packet.length} bytes after its headers", packet)
    context.held("7.5.5.3/control-bth")


def judge_control_class(context: Context, packet: Packet, requirement: str = "7.5.5.1/control-class") -> None:
    if "dscp_control" not in context.known:
        return
    field, allowed = dscp_field(packet), context.settings["dscp_control"]
    if packet.fields[field] == allowed:
        context.held(requirement)
    else:
        context.broke(
            requirement, f"a {packet.opcode} is not in the control class", packet, field=field, allowed=allowed
        )


def dscp_field(packet: Packet) -> str:
    """Switches see the outermost header."""
    return "outer.dscp" if "outer.dscp" in packet.fields else "ip.dscp"


def judge_foreign(context: Context, frame: bytes, time: int) -> None:
    """A device may send ARP and the like, but not an MRC packet to some other UDP port."""
    protocol_at, udp_at = _PLACES_OF_UDP.get(frame[12:14], (0, len(frame)))
    if len(frame) > udp_at + _UDP_BYTES and frame[protocol_at] == _UDP and frame[udp_at + _UDP_BYTES] >> 5 == 0b110:
        port = int.from_bytes(frame[udp_at + 2 : udp_at + 4])
        if port == context.settings["udp_port"]:
            context.broke("7.5.5/framing", "a packet's outer headers cannot be read", time=time)
        else:
            message, allowed = "a packet went to the wrong UDP port", context.settings["udp_port"]
            context.broke("7.5.5.2/udp-port", message, field="udp.dport", allowed=allowed, actual=port, time=time)


def _blame_set_field(context: Context, packet: Packet, requirement: str, names: Sequence[str]) -> None:
    name = next(name for name in names if packet.fields[name])
    context.broke(requirement, f"a {packet.opcode} has {name} set", packet, field=name, allowed=0)


def _judge_damage(context: Context, packet: Packet) -> None:
    problem = packet.problem
    if problem in (Problem.SNAPPED, Problem.ENCRYPTED):
        return
    if not context.complete:
        looks_trimmed = problem is Problem.TRIMMED or packet.fields[dscp_field(packet)] in context.trim_code_points()
        if looks_trimmed and not context.at_endpoint:
            return
        if problem is Problem.BAD_LENGTH and packet.snapped:
            return
    if problem in (Problem.TRIMMED, Problem.BAD_LENGTH):
        context.broke("7.5.5/framing", Problem.BAD_LENGTH.value, packet)
    elif packet.crc_ok is False:
        context.broke("6.2.2.1/icrc", "the iCRC is wrong", packet)
    elif problem is Problem.BAD_PAD:
        context.broke("6.2.2/padding", problem.value, packet, field="bth.pad")
    else:
        context.broke("6.2.2/header-stack", f"a packet is malformed: {problem}", packet, field="bth.opcode")


def _judge_as_sent(context: Context, packet: Packet) -> None:
    """What a tap cannot tell, since checksum offload and the site's configuration lie between it and the device."""
    fields, port = packet.fields, context.settings["udp_port"]
    if fields["udp.dport"] != port:
        context.broke(
            "7.5.5.2/udp-port", "a packet went to the wrong UDP port", packet, field="udp.dport", allowed=port
        )
    if "ip.ihl" in fields:
        end = packet.start - _UDP_BYTES
        if int.from_bytes(packet.raw[end - 4 * fields["ip.ihl"] : end]) % 0xFFFF:
            context.broke("7.5.5/framing", "the IPv4 checksum is wrong", packet, field="ip.checksum")
    if not fields["ip.ttl"] or fields["ip.version"] != (4 if "ip.ihl" in fields else 6):
        context.broke("7.5.5/framing", "the IP header has a wrong version or no hops left", packet)


def _judge_srh(context: Context, packet: Packet) -> None:
    fields = packet.fields
    segments = fields["srh.last_entry"] + 1
    if fields["srh.routing_type"] != _SEGMENT_ROUTING:
        field, allowed = "srh.routing_type", str(_SEGMENT_ROUTING)
    elif segments * _SEGMENT_BYTES > len(fields["srh.segments"]):
        field, allowed = "srh.last_entry", "the index of the last segment"
    elif fields["srh.flags"] & ~_OAM_FLAG:
        field, allowed = "srh.flags", "no flag that is unassigned"
    elif fields["srh.segments_left"] > segments:
        field, allowed = "srh.segments_left", f"at most {segments}"
    else:
        context.held("9.3.5/srh-encoding")
        return
    context.broke("9.3.5/srh-encoding", "the SRH is malformed", packet, field=field, allowed=allowed)
