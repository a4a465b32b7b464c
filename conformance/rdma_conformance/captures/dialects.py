"""Decoding one protocol's packets in a capture, with the user's ports and keys and despite the capture's cuts."""

from collections.abc import Sequence

from rdma_conformance.captures.bare_frames import BareFrames
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.fcs import FCS_BYTES, was_sliced
from rdma_conformance.protocols.registry import protocol as protocol_named
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.carriers import Overrides, length_fields
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet, Problem


class Dialect:
    """One protocol as this capture speaks it."""

    def __init__(self, protocol: str, context: Context, given_ports: Sequence[int], usual_ports: Sequence[int]) -> None:
        """`given_ports` are the user's, and `usual_ports` those of all the protocols."""
        self.protocol = protocol
        sections = catalogues.load(protocol).sections
        self.title = catalogues.load(protocol).title
        self.is_on_request = protocol not in catalogues.default_protocol_names()
        usual_ports = sections["framing"]["announced_by"]["udp_port"] if self.is_on_request else usual_ports
        numbers: Overrides = {**context.numbers, "udp_port": (*given_ports, *usual_ports)}
        self.codec = Codec(sections, context.readings(protocol), numbers=numbers, psp_keys=context.psp_keys)
        self.wire = wire = self.codec.wire
        self.own_port = wire.announced_by["udp_port"][0]
        self.connections = protocol_named(protocol).connections
        self.qp_fields = tuple(dict.fromkeys((wire.traffic["qp"], *self.connections.fields)))
        trim_settings = wire.trimming["dscp_settings"] if wire.trimming else ()
        self._trim_dscps = {context.settings[name] for name in trim_settings if name in context.settings}
        self._allowed = {
            f"{header.name}.{field.name}": field.valid or {0}
            for header in wire.transport_headers()
            for field in header.fields.values()
            if field.valid or field.reserved
        }

    def read(self, frame: bytes, snapped: int, bare: BareFrames) -> Packet | None:
        """Decodes, undoing what captures do to frames."""
        packet = self.codec.decode(frame, snapped)
        if packet is None:
            return None
        return self.mended(packet) if "ip.src" in packet.fields else bare.as_sent(self.codec, packet)

    def mended(self, packet: Packet) -> Packet:
        """An IP packet, decoded again if it was cut on its way to the capture and the file does not say so."""
        if packet.crc_ok and not packet.problem:
            return packet
        frame = packet.raw
        key, base = length_fields(self.codec.outer_layers(packet))[0]
        end, is_marked = packet[key] + base, self._marked_trimmed(packet)
        if was_sliced(frame, end):
            frame = frame[:-FCS_BYTES]
        if frame is not packet.raw or (end > len(frame) + packet.snapped and not is_marked):
            packet = self.codec.decode(frame, end - len(frame)) or packet
        if (packet.problem or packet.crc_ok is False) and is_marked:
            packet.problem, packet.crc_ok = Problem.TRIMMED, None
        return packet

    def has_own_opcode(self, packet: Packet) -> bool:
        return packet.fields.get(self.wire.opcode_field) in self.wire.own_codes

    def is_faultless(self, packet: Packet) -> bool:
        if not packet.opcode or packet.problem not in (None, Problem.TRIMMED, Problem.SNAPPED):
            return False
        if packet.length and self.wire.opcodes[packet.opcode].payload == "none" and "ip.src" in packet.fields:
            return False
        fields = packet.fields
        if "udp.length" in fields and fields["udp.length"] % self.wire.align:
            return False
        return self.wire.opcode_field in fields and all(
            fields[key] in allowed for key, allowed in self._allowed.items() if key in fields
        )

    def _marked_trimmed(self, packet: Packet) -> bool:
        return packet.fields.get("outer.dscp", packet["ip.dscp"]) in self._trim_dscps
