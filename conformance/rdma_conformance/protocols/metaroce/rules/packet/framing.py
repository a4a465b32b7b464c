"""Rules that each packet meets by itself: CRC, lengths, reserved fields and the headers that carry it."""

from collections.abc import Iterable
from operator import itemgetter

from rdma_conformance.protocols.common.outer import blame_damage, blame_udp_port, datagram_in, judge_as_sent
from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.rules.endpoint import QueuePair, RuleGroup
from rdma_conformance.wire.checksums import right_udp_checksum
from rdma_conformance.wire.describe import address_text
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
_BASE_BYTES = 12
_FILLED_FRAME_BYTES = 62
_OPCODE_PREFIX = 0b110


def is_filled(packet: Packet) -> bool:
    """Whether it may end in bytes that only bring a frame without IP to the least size."""
    return packet.encapsulation in ("ethernet", "esun") and packet.start + packet.size <= _FILLED_FRAME_BYTES


class Framing(RuleGroup):
    def sent(self, packet: Packet) -> bool:
        """Returns whether the packet's fields can be believed."""
        if packet.crc_ok:
            self._held(_MCRC)
        if packet.problem or packet.opcode is None or packet.crc_ok is False:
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
        if self._endpoint.complete and packet.encapsulation != "psp":
            judge_as_sent(self._endpoint, packet)
        return not fields["base.version"]

    def sent_foreign(self, frame: bytes, time: int) -> None:
        """A datagram that begins like a packet of one of the endpoint's QPs went to the wrong UDP port."""
        port, base = datagram_in(frame)
        if len(base) < _BASE_BYTES or int.from_bytes(base[8:_BASE_BYTES]) not in self._endpoint.qps:
            return
        if base[0] >> 5 != _OPCODE_PREFIX:
            wrong = {"field": "base.opcode", "allowed": "192 to 223", "actual": base[0], "time": time}
            self._broke(_WELL_FORMED, "an opcode does not begin with the bits 110", None, **wrong)
        elif port != self._endpoint.settings.get("udp_port"):
            blame_udp_port(self._endpoint, port, time)

    def addressed(self, packet: Packet, qp: QueuePair) -> None:
        """A data packet is carried, and goes, where its QP was told. Its ack can come back on the same plane."""
        destination = packet.fields.get("ip.dst")
        if packet.encapsulation != qp.encapsulation:
            wrong = {"allowed": qp.encapsulation, "actual": packet.encapsulation}
            message = "the packet has another encapsulation than its QP was given"
            self._broke(ENCAPSULATION_CLAUSES[qp.encapsulation], message, packet, **wrong)
        elif destination and destination not in qp.peers:
            message = "the packet goes to an address that the QP was not given"
            self._wrong_address(ENCAPSULATION_CLAUSES[qp.encapsulation], message, packet, "ip.dst", qp.peers)
        source, endpoint = packet.fields.get("ip.src"), self._endpoint
        if source in endpoint.own_addresses:
            port = endpoint.addresses[packet.port]
            if source not in (own := (port.ipv4, port.ipv6)):
                message = f"the packet leaves port {packet.port} with the source address of another port"
                self._wrong_address("7.5.3/flows-across-ports", message, packet, "ip.src", own)

    def _wrong_address(self, requirement: str, message: str, packet: Packet, key: str, right: Iterable[bytes]) -> None:
        allowed, actual = one_of(map(address_text, sorted(right))), address_text(packet[key])
        self._broke(requirement, message, packet, field=key, allowed=allowed, actual=actual)

    def _unreadable(self, packet: Packet) -> None:
        if packet.problem in (Problem.SNAPPED, Problem.ENCRYPTED) and packet.crc_ok is not False:
            self._undecided(_WELL_FORMED, str(packet.problem))
        else:
            blame_damage(self._endpoint, packet, "the mCRC is not that of the headers, payload and padding", "meth.pad")

    def _not_zero(self, packet: Packet) -> None:
        if packet["base.version"]:
            self._broke("8.1.2/version-zero", "the version is not 0", packet, field="base.version", allowed=0)
        for key in ("base.reserved", *_ZERO_FIELDS[packet.opcode or ""]):
            if packet[key]:
                self._broke("8/reserved-zero", "a reserved field is set", packet, field=key, allowed=0)

    def _size(self, packet: Packet) -> None:
        endpoint, frame_bytes = self._endpoint, packet.start + packet.size
        if packet.encapsulation == "ethernet" and frame_bytes < MIN_FRAME_BYTES:
            # A capture at the sender shows a frame before the MAC has filled it, which only data may not rely on.
            if endpoint.complete or "meth.pad" in packet.fields:
                sizes = {"allowed": f"{MIN_FRAME_BYTES} or more", "actual": frame_bytes}
                endpoint.broke("4.1/ethernet-minimum-frame", "the frame is too short", packet, **sizes)
        elif packet.encapsulation in ("ethernet", "esun") and frame_bytes == MIN_FRAME_BYTES:
            self._held("4.1/ethernet-minimum-frame" if packet.encapsulation == "ethernet" else _WELL_FORMED)
        elif packet.size & 3:
            broken = ("8/length-multiple-of-4", *(["8/pads-to-4"] if packet.length else []))
            sizes = {"allowed": packet.size + -packet.size % 4, "actual": packet.size}
            endpoint.broke(broken, "the length of the packet is not a multiple of 4", packet, **sizes)

    def _udp_checksum(self, packet: Packet) -> None:
        right = right_udp_checksum(packet, captured=not self._endpoint.complete)
        if right == packet["udp.checksum"]:
            self._held(_UDP_CHECKSUM)
        elif right is None:
            self._undecided(_UDP_CHECKSUM, "the capture cut the datagram, or preceded checksum offload")
        else:
            message, allowed = "the UDP checksum is wrong", one_of((0, right))
            self._broke(_UDP_CHECKSUM, message, packet, field="udp.checksum", allowed=allowed)
