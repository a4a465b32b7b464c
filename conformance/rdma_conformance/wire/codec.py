"""One protocol's packets, to and from bytes."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from typing import Any, Literal

from rdma_conformance.wire.carriers import Numbers, Overrides
from rdma_conformance.wire.decoder import Decoder, Head
from rdma_conformance.wire.describe import Describer
from rdma_conformance.wire.encoder import Encoder
from rdma_conformance.wire.model import MIN_FRAME_BYTES, WIRE_SECTIONS, Sections, Stack, WireFormat
from rdma_conformance.wire.packet import Fields, Packet

_Order = Literal["little", "big"]
_CRC_ORDERS: dict[str, tuple[_Order, ...]] = {
    "low-first": ("little",),
    "high-first": ("big",),
    "any": ("little", "big"),
}


class _Source:
    """The wire sections, equal to another only if they are the same objects: comparing contents is too slow."""

    def __init__(self, sections: Sections) -> None:
        self.sections = {name: sections[name] for name in WIRE_SECTIONS}
        self._identity = tuple(map(id, self.sections.values()))

    def __hash__(self) -> int:
        return hash(self._identity)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Source) and self._identity == other._identity


@lru_cache(maxsize=16)
def _wire_format(source: _Source, swapped: tuple[str, ...]) -> WireFormat:
    return WireFormat(source.sections, swapped)


class _Compiled:
    """What all codecs with the same arguments share, so that a new codec for each test costs nothing."""

    def __init__(self, wire: WireFormat, overrides: tuple[tuple[str, Any], ...], orders: tuple[_Order, ...]) -> None:
        numbers = Numbers(wire, dict(overrides))
        self.decoder = Decoder(wire, numbers, orders)
        self.encoder = Encoder(wire, numbers, orders[0])
        self.describer = Describer(wire)


_compiled = lru_cache(maxsize=64)(_Compiled)


class Codec:
    """The codec for a specification's `sections`.

    `readings` maps interpretations to readings; those that the wire sections name are read. `udp_port`, and `numbers`
    such as `ethertype`, `ip_protocol` and `esun_ethertype`, replace the defaults in what is sent; the defaults
    are still recognised.
    """

    def __init__(
        self,
        sections: Sections,
        readings: Mapping[str, str] | None = None,
        udp_port: int | None = None,
        *,
        numbers: Overrides | None = None,
        psp_keys: Mapping[int, bytes] | None = None,
    ) -> None:
        readings = readings or {}
        swaps = {entry["name"]: entry["swap"] for entry in sections["headers"] if "swap" in entry}
        swapped = tuple(name for name, swap in swaps.items() if readings.get(swap["interpretation"]) == swap["reading"])
        self.wire = _wire_format(_Source(sections), swapped)
        overrides = {**(numbers or {}), **({} if udp_port is None else {"udp_port": udp_port})}
        reading = readings.get(self.wire.crc.get("byte_order", ""), "low-first")
        self._compiled = _compiled(self.wire, tuple(overrides.items()), _CRC_ORDERS[reading])
        self.psp_keys = dict(psp_keys or {})
        """AES keys by SPI, for both directions. Add to it at any time."""
        self.decode: Callable[..., Packet | None] = partial(self._compiled.decoder.decode, self.psp_keys)
        """`decode(frame, snapped=0)`: the packet, or None when the frame is not this protocol's. It never raises."""

    def encode(
        self,
        encapsulation: str,
        opcode: str | int,
        fields: Fields,
        payload: bytes = b"",
        *,
        headers: Sequence[str] | None = None,
        padding: int | None = None,
        cut: int | None = None,
        bad_crc: bool = False,
        udp_checksum: bool = False,
        runt: bool = False,
    ) -> bytes:
        """An Ethernet frame. Lengths, pad count, IPv4 checksum and CRC are filled in unless `fields` gives them.

        Fields of layers that the packet lacks are ignored, but any `vlan.` or `vlan2.` field adds that tag. A name that
        no layer has, or a value that does not fit, is a ValueError.

        `headers` replaces those that follow the first header. `padding` replaces the number of pad bytes. `cut` keeps
        only that many bytes of the transport, with lengths and CRC to match. `bad_crc` spoils the CRC or the ICV.
        `udp_checksum` sends a real checksum instead of zero. `runt` leaves out the zeros after an IP packet that bring
        a frame to 60 bytes.
        """
        encode = self._compiled.encoder.encode
        return encode(
            self.psp_keys, encapsulation, opcode, fields, payload, headers, padding, cut, bad_crc, udp_checksum, runt
        )

    def rebuild(self, packet: Packet, changes: Fields, payload: bytes | None = None, **options: Any) -> bytes:
        """The packet with other fields or another payload, and with lengths, checksums and CRC to match."""
        opcode = self.wire.opcodes.get(packet.opcode or "")
        fields = {key: value for key, value in packet.fields.items() if key not in self._derived}
        if opcode and opcode.borrows_udp_length:
            fields["udp.length"] = packet["udp.length"]
        fields |= changes
        options.setdefault("runt", len(packet.raw) < MIN_FRAME_BYTES)
        if payload is None:
            payload = packet.payload
            options.setdefault("padding", packet.fields.get(opcode.pad, 0) if opcode and opcode.pad else 0)
        return self.encode(packet.encapsulation, fields[self.wire.opcode_field], fields, payload, **options)

    def right_crc(self, packet: Packet) -> int | None:
        """The CRC that a whole packet should have."""
        return self._compiled.decoder.right_crc(packet)

    def head_of(self, frame: bytes) -> Head | None:
        """For a frame that has just been decoded: a quicker way to read all frames that begin like it, if any."""
        return self._compiled.decoder.head_of(frame)

    def outer_layers(self, packet: Packet) -> Stack:
        return self._compiled.decoder.outer_layers(packet.raw)

    def describe(self, packet: Packet) -> str:
        """The opcode and the fields that matter most, in one line."""
        return self._compiled.describer.line(packet)

    def text(self, key: str, value: Any) -> str:
        """A field's value as people write it: an address, the name of a code, a hex or a decimal number."""
        return self._compiled.describer.text(key, value)

    def plain_fields(self, packet: Packet) -> dict[str, int | str]:
        """The fields for JSON: addresses as text and other bytes as hex."""
        plain = self._compiled.describer.plain
        return {key: plain(key, value) for key, value in packet.fields.items()}

    def code(self, table: str, name: str) -> int:
        """The value, or the first of the values, that a table in `codes` gives a name."""
        return self.wire.codes[table].codes[name]

    def code_name(self, table: str, value: int) -> str | None:
        """None for a value that is reserved."""
        return self.wire.codes[table].names.get(value)

    def reserved_fields(self, opcode: str) -> list[str]:
        """The reserved fields of every transport header that the opcode may have."""
        headers = (self.wire.first, *self.wire.opcodes[opcode].headers)
        return [
            f"{header.name}.{field.name}" for header in headers for field in header.fields.values() if field.reserved
        ]

    @cached_property
    def _derived(self) -> set[str]:
        keys = {self.wire.crc_field, *(opcode.pad for opcode in self.wire.opcodes.values() if opcode.pad)}
        for name, header, _ in self.wire.layers():
            keys |= {f"{name}.{part['field']}" for part in (header.length, header.checksum) if part}
            if header.tail:
                keys.add(f"{name}.{header.tail.field}")
        return keys
