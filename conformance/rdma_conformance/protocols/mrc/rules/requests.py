"""Rules that a write packet or probe has to meet by itself, so that they hold in any capture."""

from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.context import Context
from rdma_conformance.protocols.mrc.rules.framing import dscp_field, judge_control
from rdma_conformance.wire.packet import Packet


def judge_write(context: Context, packet: Packet) -> None:
    fields = packet.fields
    if fields["bth.tver"] or fields["bth.reserved"] or fields["bth.invariant_reserved"]:
        field = next(name for name in ("bth.tver", "bth.reserved", "bth.invariant_reserved") if fields[name])
        context.broke("6.2.2.1/bth-fields", f"a write has {field} set", packet, field=field, allowed=0)
    if packet.length & 3 or fields["bth.pad"]:
        if fields["bth.pad"] != (pad := -packet.length & 3):
            message = f"a payload of {packet.length} bytes is not padded to a multiple of four"
            context.broke("6.2.2/padding", message, packet, field="bth.pad", allowed=pad)
        context.held("6.2.2/padding")
    if fields["bth.ts"]:
        if fields["tseth.ftype"] != 1 or fields["tseth.reserved"]:
            field, allowed = ("tseth.reserved", 0) if fields["tseth.ftype"] == 1 else ("tseth.ftype", 1)
            context.broke("6.2.2.3/tseth-format", "a TSETH is malformed", packet, field=field, allowed=allowed)
        context.held("6.2.2.3/tseth-format")
    context.held("6.2.2.1/bth-fields")


def judge_probe(context: Context, packet: Packet) -> None:
    judge_control(context, packet)
    if not context.complete:
        return
    field, settings = dscp_field(packet), context.settings
    data = settings["dscp_no_trim"], settings["dscp_trimmable"], settings["dscp_trimmable_retx"]
    reading = "control" if packet[field] == settings["dscp_control"] else "data" if packet[field] in data else None
    if not (reading and context.follows("probe-class", reading)):
        context.broke("7.5.5.1/data-class", "a probe is in the wrong class", packet, field=field)


def judge_data_class(context: Context, packet: Packet) -> None:
    if "dscp_no_trim" not in context.known:
        return
    field, settings = dscp_field(packet), context.settings
    dscp = packet.fields[field]
    if dscp in (settings["dscp_trimmable"], settings["dscp_no_trim"]):
        context.held("7.5.5.1/data-class")
    elif dscp == settings["dscp_trimmable_retx"] and packet.fields["bth.rtx"]:
        context.held("7.5.5.1/retransmission-class")
    elif context.complete or (dscp == settings["dscp_control"] and "dscp_control" in context.known):
        allowed = f"{settings['dscp_no_trim']} or {settings['dscp_trimmable']}"
        context.broke("7.5.5.1/data-class", "a write is not in a data class", packet, field=field, allowed=allowed)


def judge_ecn_capable(context: Context, packet: Packet) -> None:
    field = "outer.ecn" if "outer.ecn" in packet.fields else "ip.ecn"
    if packet.fields[field] in (0, constants.ECN_MARKED):
        context.broke("9.3.1/ecn-capable", "a write is not sent ECN-capable", packet, field=field, allowed="1 or 2")
    context.held("9.3.1/ecn-capable")
