"""Frames with their fields, for testing a parser or a packet builder with no runner. See docs/packet-formats.md."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Any

from rdma_conformance.wire import switch
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.model import Field, Header, Opcode, Sections
from rdma_conformance.wire.packet import Fields

_PSP_SPI = 0x1234ABCD
_PSP_KEY = bytes(range(16))
_TRIMMED_DSCP = 47
_WIDEST_JSON_NUMBER = 32
_ADDRESSES = {
    "mac": (bytes.fromhex("020000000001"), bytes.fromhex("020000000002")),
    "ipv4": (ip_address("192.0.2.1").packed, ip_address("198.51.100.2").packed),
    "ipv6": (ip_address("2001:db8:1::1").packed, ip_address("2001:db8:2::2").packed),
}
_FREE_OUTER_FIELDS = ("dscp", "ecn", "flow_label", "ttl", "id", "sport", "cos", "iv")

# By reason: what is wrong, and whether a receiver is bound not to carry the packet out.
_REASONS = {
    "bad_crc": ("The CRC or integrity check value does not match the packet.", True),
    "short": ("The packet ends before the headers that its opcode calls for.", True),
    "undefined_opcode": ("The opcode is not defined.", True),
    "wrong_version": ("The version is not that of this specification.", True),
    "missing_payload": ("The opcode needs a payload.", True),
    "trimmed": ("A switch cut the packet short; the UDP length is that of the original.", True),
    "reserved_code": ("A field holds a value that is not assigned.", False),
    "unaligned": ("The payload is not padded to whole words.", False),
    "bad_pad": ("The pad count exceeds what follows the headers.", False),
    "bad_length": ("An outer length disagrees with the frame.", False),
}


@dataclass
class _Case:
    name: str
    opcode: Opcode | int
    fields: Fields = field(default_factory=dict)
    encapsulation: str | None = None
    payload_bytes: int | None = None
    options: dict[str, Any] = field(default_factory=dict)
    reason: str | None = None
    section: str | None = None
    flip: int | None = None
    """A byte of the transport to corrupt after encoding."""
    keep: int | None = None
    """Bytes of the transport that trimming leaves."""


def codec_vectors(sections: Sections) -> Iterator[dict[str, Any]]:
    maker = _Maker(sections)
    return map(maker.vector, maker.cases())


def _noise(name: str, length: int) -> bytes:
    return hashlib.shake_128(name.encode()).digest(length)


def _boundaries(field: Field) -> list[int]:
    top = 1 << field.bits - 1
    if field.type == "signed":
        return [-top, -1, 0, 1, top - 1]
    return sorted({top, 2 * top - 1} if field.reserved else {0, 1, top, 2 * top - 1})


def _present(*headers: Header) -> Fields:
    """Fields that make conditional headers appear."""
    return {header.when.field: min(header.when.values) for header in headers if header.when}


class _Maker:
    def __init__(self, sections: Sections) -> None:
        self.protocol = sections["protocol"]["name"]
        self.codec = Codec(sections, psp_keys={_PSP_SPI: _PSP_KEY})
        self.wire = self.codec.wire
        self.opcodes = list(self.wire.opcodes.values())
        self.data = next(opcode for opcode in self.opcodes if opcode.payload == "required")
        self.widths = {key: field.bits for key, field in self.wire.fields().items()} | self.wire.vector_bits()

    def cases(self) -> Iterator[_Case]:
        for opcode in self.opcodes:
            yield from self._opcode_cases(opcode)
            yield from self._damaged_cases(opcode)
        for header in self.wire.transport_headers():
            users = [opcode for opcode in self.opcodes if header in (self.wire.first, *opcode.headers)]
            yield from self._field_cases(header, users[0])
            yield from self._bit_vector_cases(header, users[0])
        yield from self._outer_cases()
        yield from self._undefined_opcode_cases()

    def _opcode_cases(self, opcode: Opcode) -> Iterator[_Case]:
        name = f"opcode/{opcode.name}"
        for encapsulation in self.wire.encapsulations:
            yield _Case(f"{name}/{encapsulation}", opcode, encapsulation=encapsulation)
        for header in opcode.headers:
            if when := header.when:
                absent = min(set(range(len(when.values) + 1)) - when.values)
                yield _Case(f"{name}/with-{header.name}", opcode, _present(header))
                yield _Case(f"{name}/without-{header.name}", opcode, {when.field: absent})
        if opcode.borrows_udp_length:
            yield _Case(f"{name}/borrowed-udp-length", opcode, {"udp.length": 4140})
        if opcode.payload == "none":
            return
        missing = "missing_payload" if opcode.payload == "required" else None
        yield _Case(f"{name}/payload=0", opcode, payload_bytes=0, reason=missing)
        for length in (1, 2, 3, 4):
            yield _Case(f"{name}/payload={length}", opcode, payload_bytes=length)
        yield _Case(f"{name}/unaligned", opcode, payload_bytes=5, options={"padding": 0}, reason="unaligned")
        if opcode.pad:
            most = (1 << self.widths[opcode.pad]) - 1
            yield _Case(f"{name}/most-padding", opcode, payload_bytes=5, options={"padding": most})
            yield _Case(f"{name}/bad-pad", opcode, {opcode.pad: 1}, payload_bytes=0, reason="bad_pad")

    def _damaged_cases(self, opcode: Opcode) -> Iterator[_Case]:
        name, present, crc = f"damaged/{opcode.name}", _present(*opcode.headers), self.wire.crc["section"]
        checked = [each.name for each in self.wire.encapsulations.values() if each.trailer_bytes]
        for encapsulation in checked[opcode.code % 2 :: 2]:
            case = _Case(f"{name}/bad-crc/{encapsulation}", opcode, {}, encapsulation, reason="bad_crc", section=crc)
            case.options["bad_crc"] = True
            yield case
        end = 0
        for header in (self.wire.first, *opcode.headers):
            end += header.size
            for cut in (end - 4, end - 1) if header is not self.wire.first or opcode is self.data else ():
                case = _Case(f"{name}/cut={cut}", opcode, present, reason="short", section=header.section)
                case.options["cut"] = cut
                yield case
            if self.wire.trimming and opcode.payload != "none":
                yield _Case(f"{name}/trimmed={end}", opcode, present, reason="trimmed", keep=end)
        yield _Case(f"{name}/flipped-bit", opcode, present, reason="bad_crc", section=crc, flip=end - 1)

    def _field_cases(self, header: Header, opcode: Opcode) -> Iterator[_Case]:
        for each in header.fields.values():
            key = f"{header.name}.{each.name}"
            if key in (self.wire.opcode_field, opcode.pad):
                continue
            table = self.wire.codes[each.codes] if each.codes else None
            values = set(_boundaries(each))
            if table:
                # Each code, the ends of each range, and the unassigned values beside them.
                edges = {code for code, name in table.names.items() if table.names.get(code + 1) != name}
                values |= {code + step for code in edges | set(table.codes.values()) for step in (-1, 0, 1)}
                values = {value for value in values if 0 <= value < 1 << each.bits}
            for value in sorted(values):
                case = _Case(f"field/{key}={value:#x}", opcode, _present(header) | {key: value})
                if each.valid is not None and value not in each.valid:
                    case.reason, case.section = "wrong_version", header.section
                elif table and not table.open and value not in table.names:
                    case.reason, case.section = "reserved_code", table.section
                yield case

    def _bit_vector_cases(self, header: Header, opcode: Opcode) -> Iterator[_Case]:
        if not (vectors := header.bit_vectors):
            return
        for place, (name, when) in enumerate(vectors.called_for.items()):
            key, status = f"{header.name}.{name}", {when.field: min(when.values)}
            for bit in (0, 1, 7, 8, 31, 32, 63, 64, vectors.size * 8 - 1):
                yield _Case(f"vector/{key}/bit={bit}", opcode, status | {key: 1 << bit})
            for length in (4, 8, vectors.size - 4):
                short = {key: 1 << length * 8 - 1, f"{header.name}.{vectors.length}": place * vectors.size + length}
                yield _Case(f"vector/{key}/bytes={length}", opcode, status | short)

    def _outer_cases(self) -> Iterator[_Case]:
        yield _Case("outer/vlan", self.data, {"vlan.id": 4094, "vlan.priority": 7})
        yield _Case("outer/two-vlans", self.data, {"eth.type": 0x88A8, "vlan.id": 1, "vlan2.id": 4094})
        yield _Case("outer/payload=4096", self.data, payload_bytes=4096)
        seen = set()
        for encapsulation in self.wire.encapsulations.values():
            for layer in encapsulation.layers:
                if layer not in seen:
                    seen.add(layer)
                    yield from self._outer_field_cases(encapsulation.name, layer.name, layer.header)

    def _outer_field_cases(self, encapsulation: str, layer: str, header: Header) -> Iterator[_Case]:
        for name in _FREE_OUTER_FIELDS:
            for value in (0, (1 << header.fields[name].bits) - 1) if name in header.fields else ():
                key = f"{layer}.{name}"
                yield _Case(f"outer/{encapsulation}/{key}={value:#x}", self.data, {key: value}, encapsulation)
        if layer == "psp":
            yield _Case("outer/psp/base-header-in-the-clear", self.data, {"psp.crypt_offset": 3}, encapsulation)
        if header.length:
            key = f"{layer}.{header.length['field']}"
            case = _Case(f"outer/{encapsulation}/{key}-too-large", self.data, {key: 2000}, encapsulation)
            case.reason, case.section = "bad_length", header.section
            yield case

    def _undefined_opcode_cases(self) -> Iterator[_Case]:
        foreign = {self.data.code ^ 1 << bit for bit in range(8)} - self.wire.own_codes
        options = {"headers": [header.name for header in self.data.headers if not header.when]}
        for code in sorted(foreign | self.wire.own_codes - self.wire.opcodes_by_code.keys()):
            yield _Case(f"opcode/{code:#04x}", code, payload_bytes=8, options=options, reason="undefined_opcode")

    def _background(self, case: _Case, encapsulation: str) -> Fields:
        """Values unlike each other in the wide fields, so that a parser that mixes two up is found out."""
        fields: Fields = {}
        for layer, header, _ in self.wire.encapsulations[encapsulation].layers:
            if "src" in header.fields:
                fields[f"{layer}.src"], fields[f"{layer}.dst"] = _ADDRESSES[header.fields["src"].type]
            if layer == "psp":
                fields["psp.spi"] = _PSP_SPI
                fields["psp.iv"] = int.from_bytes(_noise(case.name, 8))
        for header in (self.wire.first, *(() if isinstance(case.opcode, int) else case.opcode.headers)):
            for each in header.fields.values():
                key = f"{header.name}.{each.name}"
                if each.bits >= 8 and not (
                    each.reserved or each.codes or each.default or key == self.wire.opcode_field
                ):
                    fields[key] = int.from_bytes(_noise(case.name + key, 8)) >> 64 - each.bits
        return fields

    def _frame(self, case: _Case, encapsulation: str) -> bytes:
        code = case.opcode if isinstance(case.opcode, int) else case.opcode.code
        length = case.payload_bytes
        if length is None:
            length = 0 if isinstance(case.opcode, int) or case.opcode.payload == "none" else 13
        fields = self._background(case, encapsulation) | case.fields
        frame = self.codec.encode(encapsulation, code, fields, _noise(case.name, length), **case.options)
        packet = self.codec.decode(frame)
        assert packet, case.name
        if case.keep is not None:
            return switch.trim(self.codec, packet, _TRIMMED_DSCP, case.keep)
        if case.flip is not None:
            at = packet.start + case.flip
            return frame[:at] + bytes([frame[at] ^ 1]) + frame[at + 1 :]
        return frame

    def vector(self, case: _Case) -> dict[str, Any]:
        encapsulation = case.encapsulation or next(iter(self.wire.encapsulations))
        frame = self._frame(case, encapsulation)
        packet = self.codec.decode(frame)
        assert packet, case.name
        fields = self.codec.plain_fields(packet)
        for key, value in packet.fields.items():
            if isinstance(value, int) and (self.widths.get(key, 0) > _WIDEST_JSON_NUMBER):
                fields[key] = hex(value)
        vector = {
            "format": 1,
            "id": f"{self.protocol}/codec/{case.name}",
            "encapsulation": encapsulation,
            "opcode": packet.opcode,
            "valid": case.reason is None,
            "frame": frame.hex(),
            "transport_offset": packet.start,
            "fields": fields,
            "payload": packet.payload.hex(),
        }
        if "psp.spi" in fields:
            vector["psp_key"] = _PSP_KEY.hex()
        if case.reason:
            text, rejected = _REASONS[case.reason]
            section = case.section or self.wire.section
            vector["reason"] = {"code": case.reason, "section": section, "text": text, "rejected": rejected}
        return vector
