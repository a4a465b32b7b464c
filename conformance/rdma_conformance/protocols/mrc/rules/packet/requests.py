"""Rules that a write packet or probe has to meet by itself, so that they hold in any capture."""

from rdma_conformance.protocols.common.outer import CE, dscp_field
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.ib.packets import blame_set_field, judge_padding
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet.framing import judge_control
from rdma_conformance.wire.packet import Packet


def judge_write(endpoint: Endpoint, packet: Packet) -> None:
    fields = packet.fields
    if fields["bth.tver"] or fields["bth.reserved"] or fields["bth.invariant_reserved"]:
        blame_set_field(endpoint, packet, "6.2.2.1/bth-fields", ("bth.tver", "bth.reserved", "bth.invariant_reserved"))
    if packet.length & 3 or fields["bth.pad"]:
        judge_padding(endpoint, packet)
    if fields["bth.ts"]:
        if fields["tseth.ftype"] != 1 or fields["tseth.reserved"]:
            field, allowed = ("tseth.reserved", 0) if fields["tseth.ftype"] == 1 else ("tseth.ftype", 1)
            endpoint.broke("6.2.2.3/tseth-format", "a TSETH is malformed", packet, field=field, allowed=allowed)
        endpoint.held("6.2.2.3/tseth-format")
    endpoint.held("6.2.2.1/bth-fields")


def judge_probe(endpoint: Endpoint, packet: Packet) -> None:
    judge_control(endpoint, packet)
    if not endpoint.complete:
        return
    field, settings = dscp_field(packet), endpoint.settings
    data = settings["dscp_no_trim"], settings["dscp_trimmable"], settings["dscp_trimmable_retx"]
    reading = "control" if packet[field] == settings["dscp_control"] else "data" if packet[field] in data else None
    if not (reading and endpoint.follows("probe-class", reading)):
        classes = {"control": (settings["dscp_control"],), "data": data}
        allowed = one_of(dscp for name in endpoint.admitted("probe-class") for dscp in classes[name])
        endpoint.broke("7.5.5.1/data-class", "a probe is in the wrong class", packet, field=field, allowed=allowed)


def judge_data_class(endpoint: Endpoint, packet: Packet) -> None:
    if "dscp_no_trim" not in endpoint.known:
        return
    field, settings = dscp_field(packet), endpoint.settings
    dscp = packet.fields[field]
    if dscp in (settings["dscp_trimmable"], settings["dscp_no_trim"]):
        endpoint.held("7.5.5.1/data-class")
    elif dscp == settings["dscp_trimmable_retx"] and packet.fields["bth.rtx"]:
        endpoint.held("7.5.5.1/retransmission-class")
    elif endpoint.complete or (dscp == settings["dscp_control"] and "dscp_control" in endpoint.known):
        allowed = f"{settings['dscp_no_trim']} or {settings['dscp_trimmable']}"
        endpoint.broke("7.5.5.1/data-class", "a write is not in a data class", packet, field=field, allowed=allowed)


def judge_ecn_capable(endpoint: Endpoint, packet: Packet) -> None:
    field = "outer.ecn" if "outer.ecn" in packet.fields else "ip.ecn"
    is_capable = packet.fields[field] not in (0, CE)
    endpoint.check("9.3.1/ecn-capable", is_capable, "a write is not sent ECN-capable", packet, field, "1 or 2")
