"""Rules that each packet meets by itself: CRC, lengths, reserved fields and the headers that carry it."""

from operator import itemgetter

from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint, QueuePair
from rdma_conformance.wire.checksums import internet_checksum, udp_checksum_ok
from rdma_conformance.wire.packet import Packet, Problem

ENCAPSULATION_CLAUSES = {
    "ipv6": "4.1/ipv6-udp",
    "ipv4": "4.1/ipv4-udp",
    "psp": "4.1/ipv6-psp",
    "ipv6_no_udp": "4.1/ipv6-no-udp",
    "ipv4_no_udp": "4.1/ipv4-no-udp",
    "ethernet": "4.1/ethernet",
    "esun": "4.1/esun",
}
MIN_FRAME_BYTES = 60

_WELL_FORMED = "8.1.1/well-formed"
_MCRC = "4.1/mcrc-correct"
_UDP_CHECKSUM = "4.1/udp-checksum-zero-or-right"
_EVERY_PACKET = frozenset({_WELL_FORMED, "8/reserved-zero", "8/length-multiple-of-4", "8.1.2/version-zero"})
_ZERO_FIELDS = {
    **dict.fromkeys(constants.DATA_OPCODES, ("meth.reserved",)),
    "ack": ("saeth.reserved", "saeth.reserved2", "saeth.reserved3"),
    "rnr_cancel": ("rnr_cancel.reserved",),
    "unreliable_control": (),
}
_ZERO_READERS = {opcode: itemgetter("base.version", "base.reserved", *keys) for opcode, keys in _ZERO_FIELDS.items()}
_UDP_HEADER_STARTS = {b"\x86\xdd": (20, 54), b"\x08\x00": (23, 34)}
"""By EtherType, where the IP protocol and a UDP header stand in a plain frame."""
_UDP = 17
_ETHERNET_BYTES = 14


class Framing:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._held = endpoint.ledger.held

    def sent(self, packet: Packet) -> bool:
        """Returns whether the packet's fields can be believed."""
        if packet.crc_ok:
            self._held(_MCRC)
        elif packet.crc_ok is False:
            self._endpoint.blame(_MCRC, "the mCRC is not that of the headers, payload and padding", packet)
            return False
        if packet.problem or packet.opcode is None:
            self._unreadable(packet)
            return False
        fields = packet.fields
        if any(_ZERO_READERS[packet.opcode](fields)):
            self._not_zero(packet)
        if packet.size & 3 or packet.encapsulation == "ethernet":
            self._size(packet)
        self._held(_EVERY_PACKET)
        checksum = fields.get("udp.checksum")
        if checksum == 0:
            self._held(_UDP_CHECKSUM)
        elif checksum:
            self._udp_checksum(packet)
        if self._endpoint.complete:
            self._carrier(packet)
        return not fields["base.version"]

    def sent_foreign(self, frame: bytes, time: int) -> None:
        """A datagram that begins like a packet of one of the endpoint's QPs went to the wrong UDP port."""
        protocol_at, udp = _UDP_HEADER_STARTS.get(frame[12:14], (0, len(frame)))
        base = frame[udp + 8 : udp + 20]
        if len(base) < 12 or frame[protocol_at] != _UDP or int.from_bytes(base[8:]) not in self._endpoint.qps:
            return
        port, wanted = int.from_bytes(frame[udp + 2 : udp + 4]), self._endpoint.settings.get("udp_port")
        if base[0] >> 5 != 0b110:
            self._endpoint.blame(_WELL_FORMED, "an opcode does not begin with 110", None, actual=base[0], time=time)
        elif port != wanted:
            message = "a packet went to another UDP port"
            self._endpoint.blame("4.1/configure-udp-port", message, None, allowed=wanted, actual=port, time=time)

    def addressed(self, packet: Packet, qp: QueuePair) -> None:
        """A data packet is carried, and goes, where its QP was told."""
        destination = packet.fields.get("ip.dst")
        if packet.encapsulation != qp.encapsulation:
            wrong = {"allowed": qp.encapsulation, "actual": packet.encapsulation}
            self._endpoint.blame(ENCAPSULATION_CLAUSES[qp.encapsulation], "wrong encapsulation", packet, **wrong)
        elif destination and destination not in qp.destinations:
            message = "the packet goes to an address that the QP was not given"
            self._endpoint.blame(ENCAPSULATION_CLAUSES[qp.encapsulation], message, packet, field="ip.dst")

    def _unreadable(self, packet: Packet) -> None:
        if packet.problem in (Problem.SNAPPED, Problem.ENCRYPTED):
            self._endpoint.ledger.undecided(_WELL_FORMED, str(packet.problem))
        elif packet.problem is Problem.BAD_PAD:
            self._endpoint.blame("8/pad-count-exact", str(packet.problem), packet, field="meth.pad")
        else:
            self._endpoint.blame(_WELL_FORMED, f"the packet is malformed: {packet.problem}", packet)

    def _not_zero(self, packet: Packet) -> None:
        if packet["base.version"]:
            self._endpoint.blame("8.1.2/version-zero", "the version is not 0", packet, field="base.version", allowed=0)
        for key in ("base.reserved", *_ZERO_FIELDS[packet.opcode or ""]):
            if packet[key]:
                self._endpoint.blame("8/reserved-zero", "a reserved field is set", packet, field=key, allowed=0)

    def _size(self, packet: Packet) -> None:
        endpoint, frame_bytes = self._endpoint, packet.start + packet.size
        if packet.encapsulation == "ethernet" and frame_bytes < MIN_FRAME_BYTES:
            # A capture at the sender shows a frame before the MAC has filled it, which only data may not rely on.
            if endpoint.complete or "meth.pad" in packet.fields:
                sizes = {"allowed": f"at least {MIN_FRAME_BYTES}", "actual": frame_bytes}
                endpoint.blame("4.1/ethernet-minimum-frame", "the frame is too short", packet, **sizes)
        elif packet.encapsulation in ("ethernet", "esun") and frame_bytes == MIN_FRAME_BYTES:
            self._held("4.1/ethernet-minimum-frame" if packet.encapsulation == "ethernet" else _WELL_FORMED)
        elif packet.size & 3:
            broken = ("8/length-multiple-of-4", *(["8/pads-to-4"] if packet.length else []))
            endpoint.blame(broken, "the packet's length is no multiple of 4", packet, actual=packet.size)

    def _udp_checksum(self, packet: Packet) -> None:
        right = udp_checksum_ok(packet, captured=not self._endpoint.complete)
        if right:
            self._held(_UDP_CHECKSUM)
        elif right is None:
            self._endpoint.ledger.undecided(_UDP_CHECKSUM, "the capture cut the datagram, or preceded checksum offload")
        else:
            self._endpoint.blame(_UDP_CHECKSUM, "the UDP checksum is wrong", packet, field="udp.checksum")

    def _carrier(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
        port = endpoint.settings.get("udp_port")
        if port and packet.encapsulation != "psp" and fields.get("udp.dport", port) != port:
            message = "the packet goes to another UDP port"
            endpoint.blame("4.1/configure-udp-port", message, packet, field="udp.dport", allowed=port)
        if "ip.checksum" in fields and "vlan.id" not in fields:
            header = packet.raw[_ETHERNET_BYTES : _ETHERNET_BYTES + 4 * fields["ip.ihl"]]
            if internet_checksum(header):
                endpoint.blame(_WELL_FORMED, "the IPv4 header checksum is wrong", packet, field="ip.checksum")
