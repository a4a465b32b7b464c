"""The Ethernet, IP and UDP headers in front of a transport's own: building them, and judging them."""

from typing import Any

from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.common.sequence import any_of, span
from rdma_conformance.runner.addresses import PortAddress
from rdma_conformance.wire.carriers import length_fields
from rdma_conformance.wire.checksums import internet_checksum
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Fields, Packet, Problem

ECT0, CE = 0b10, 0b11
"""The ECN codes for a packet that may be marked, and for one that has been (RFC 3168)."""
UDP_BYTES = 8
FIRST_SOURCE_PORT = 0xC000

_UDP = 17
_PLACES_OF_UDP = {b"\x08\x00": (23, 34), b"\x86\xdd": (20, 54)}
"""By EtherType: where the protocol number is in a plain frame, and where the UDP header starts."""


def address_fields(source: PortAddress, destination: PortAddress, ipv4: bool) -> Fields:
    ips = (source.ipv4, destination.ipv4) if ipv4 else (source.ipv6, destination.ipv6)
    return {"eth.src": source.mac, "eth.dst": destination.mac, "ip.src": ips[0], "ip.dst": ips[1]}


def dscp_field(packet: Packet) -> str:
    """Switches see the outermost header."""
    return "outer.dscp" if "outer.dscp" in packet.fields else "ip.dscp"


def datagram_in(frame: bytes) -> tuple[int, bytes]:
    """The UDP destination port and payload of a frame that the codec did not take. No bytes if it is not UDP."""
    protocol_at, udp_at = _PLACES_OF_UDP.get(frame[12:14], (0, len(frame)))
    if len(frame) <= udp_at or frame[protocol_at] != _UDP:
        return 0, b""
    return int.from_bytes(frame[udp_at + 2 : udp_at + 4]), frame[udp_at + UDP_BYTES :]


def blame_udp_port(endpoint: WatchedEndpoint, port: int, seen: Packet | int) -> None:
    """`seen` is the packet or, for a frame that the codec did not take, its time."""
    packet, time = (seen, None) if isinstance(seen, Packet) else (None, seen)
    details = {"field": "udp.dport", "allowed": endpoint.settings.get("udp_port"), "actual": port, "time": time}
    endpoint.broke(endpoint.framing.udp_port, "a packet went to the wrong UDP port", packet, **details)


def blame_damage(endpoint: WatchedEndpoint, packet: Packet, crc_message: str, pad_field: str) -> None:
    """For a packet with a wrong CRC, or with a `problem` that neither a capture nor a switch has caused."""
    codec = Codec(endpoint.catalogue.sections, udp_port=packet.fields.get("udp.dport"))
    fields, clauses = packet.fields, endpoint.framing
    requirement = clauses.header_stack
    wrong: dict[str, Any]
    if packet.problem in (Problem.BAD_LENGTH, Problem.TRIMMED):
        requirement, message = clauses.lengths, "an IP or UDP length disagrees with the frame"
        end = packet.start + packet.size
        lengths = ((name, end - base) for name, base in length_fields(codec.outer_layers(packet)))
        wrong = next(({"field": name, "allowed": due} for name, due in lengths if fields.get(name) != due), {})
    elif packet.crc_ok is False:
        requirement, message = clauses.crc, crc_message
        wrong = {"field": codec.wire.crc_field, "allowed": codec.right_crc(packet)}
    elif packet.problem is Problem.BAD_PAD:
        requirement, message = clauses.padding, "the pad count is larger than what follows the headers"
        wrong = {"field": pad_field, "allowed": span(0, packet.length)}
    elif packet.problem is Problem.UNKNOWN_OPCODE:
        message = "the opcode is not defined"
        wrong = {"field": codec.wire.opcode_field, "allowed": any_of(codec.wire.opcodes_by_code)}
    elif packet.problem is Problem.BAD_ICV:
        message, wrong = "the PSP integrity check value is wrong", {"allowed": "the value that the key gives"}
    else:
        message = "the packet ends within its headers"
        wrong = {"allowed": "all of the headers that its opcode calls for", "actual": f"{packet.size} bytes"}
    endpoint.broke(requirement, message, packet, **wrong)


def judge_as_sent(endpoint: WatchedEndpoint, packet: Packet) -> None:
    """What a tap cannot tell, since checksum offload and the site's configuration lie between it and the device."""
    fields, port = packet.fields, endpoint.settings.get("udp_port")
    if port and fields.get("udp.dport", port) != port:
        blame_udp_port(endpoint, fields["udp.dport"], packet)
    if "ip.ihl" in fields:
        end = packet.start - UDP_BYTES * ("udp.dport" in fields)
        if internet_checksum(header := packet.raw[end - 4 * fields["ip.ihl"] : end]):
            message, right = "the IPv4 header checksum is wrong", internet_checksum(header[:10] + header[12:])
            endpoint.broke(endpoint.framing.ip_header, message, packet, field="ip.checksum", allowed=right)
