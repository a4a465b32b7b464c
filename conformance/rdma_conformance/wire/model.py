"""The wire sections of a specification as objects. docs/packet-formats.md describes the YAML behind each attribute."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

Sections = Mapping[str, Any]
Entry = Mapping[str, Any]

BYTES_TYPES = ("mac", "ipv4", "ipv6", "bytes")
WIRE_SECTIONS = ("framing", "headers", "opcodes", "codes", "encapsulations")
CRC_BYTES = 4
ICV_BYTES = 16
MIN_FRAME_BYTES = 60


def value_set(values: Sequence[int | Sequence[int]]) -> frozenset[int]:
    """The numbers in a list of single values and `[first, last]` pairs."""
    spans = [(value, value) if isinstance(value, int) else value for value in values]
    return frozenset(number for first, last in spans for number in range(first, last + 1))


@dataclass(frozen=True, slots=True)
class Condition:
    field: str
    values: frozenset[int]

    @classmethod
    def parse(cls, entry: Entry) -> "Condition":
        return cls(entry["field"], value_set(entry["is"]))


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    offset: int
    """Bits from the start of the header."""
    bits: int
    type: str = "unsigned"
    default: int = 0
    reserved: bool = False
    brief: bool = False
    codes: str | None = None
    valid: frozenset[int] | None = None

    @property
    def is_bytes(self) -> bool:
        return self.type in BYTES_TYPES


class Tail(NamedTuple):
    """Bytes after a header's fixed part. The whole header is `field * unit + plus` bytes long."""

    name: str
    field: str
    unit: int
    plus: int
    default_bytes: int = 0


class BitVectors(NamedTuple):
    """Bit sets after a header, of `size` bytes each, that the sender may cut short."""

    length: str
    size: int
    called_for: dict[str, Condition]


class Header:
    def __init__(self, entry: Entry, swapped: bool = False) -> None:
        self.name: str = entry["name"]
        self.title: str = entry["title"]
        self.section: str = entry["section"]
        self.size: int = entry["bytes"]
        self.fields: dict[str, Field] = {}
        offset = 0
        fields = list(entry["fields"])
        if swapped:
            one, other = (at for at, field in enumerate(fields) if field["name"] in entry["swap"]["fields"])
            fields[one], fields[other] = fields[other], fields[one]
        for field in fields:
            valid = value_set(field["valid"]) if "valid" in field else None
            self.fields[field["name"]] = Field(**{**field, "valid": valid}, offset=offset)
            offset += field["bits"]
        self.when = Condition.parse(entry["when"]) if "when" in entry else None
        self.announced_by: Mapping[str, Sequence[int]] = entry.get("announced_by", {})
        self.may_follow: Sequence[str] = entry.get("may_follow", ())
        self.next_space: str | None
        self.next_field: str | None
        self.next_space, self.next_field = next(iter(entry.get("next", {}).items()), (None, None))
        self.length: Mapping[str, str] | None = entry.get("length")
        self.checksum: Mapping[str, str] | None = entry.get("checksum")
        self.fragment: Sequence[str] = entry.get("fragment", ())
        self.tail = Tail(**entry["tail"]) if "tail" in entry else None
        self.bit_vectors: BitVectors | None = None
        if vectors := entry.get("bit_vectors"):
            called_for = {vector["name"]: Condition.parse(vector["when"]) for vector in vectors["vectors"]}
            self.bit_vectors = BitVectors(vectors["length"], vectors["bytes"], called_for)

    def field_names(self) -> list[str]:
        """Every name that decoding the header yields."""
        names = list(self.fields)
        if self.tail:
            names.append(self.tail.name)
        if self.bit_vectors:
            names += [self.bit_vectors.length, *self.bit_vectors.called_for]
        return names


class Layer(NamedTuple):
    """A header in a stack, under the name that prefixes its fields."""

    name: str
    header: Header
    tail_bytes: int = 0

    @property
    def size(self) -> int:
        return self.header.size + self.tail_bytes


Stack = tuple[Layer, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Opcode:
    name: str
    code: int
    headers: tuple[Header, ...]
    """Those after the first header, the conditional ones included."""
    payload: str = "none"
    pad: str | None = None
    borrows_udp_length: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Encapsulation:
    name: str
    section: str
    layers: Stack
    trailer: str
    trailer_bytes: int


class CodeTable:
    def __init__(self, entry: Entry) -> None:
        self.section: str = entry["section"]
        self.open: bool = entry.get("open", False)
        self.codes: dict[str, int] = {value["name"]: value["code"] for value in entry["values"]}
        self.names: dict[int, str] = {
            code: value["name"]
            for value in entry["values"]
            for code in range(value["code"], value.get("last", value["code"]) + 1)
        }


class WireFormat:
    """Everything that spec/ says about one protocol's packets. `swapped` names the headers whose `swap` applies."""

    def __init__(self, sections: Sections, swapped: Sequence[str] = ()) -> None:
        framing = sections["framing"]
        self.headers = {entry["name"]: Header(entry, entry["name"] in swapped) for entry in sections["headers"]}
        self.codes = {entry["name"]: CodeTable(entry) for entry in sections["codes"]}
        self.opcodes = {entry["name"]: self._opcode(entry) for entry in sections["opcodes"]}
        self.opcodes_by_code = {opcode.code: opcode for opcode in self.opcodes.values()}
        self.encapsulations = {entry["name"]: self._encapsulation(entry) for entry in sections["encapsulations"]}
        self.section: str = framing["section"]
        self.opcode_field: str = framing["opcode"]
        self.first = self.headers[self.opcode_field.partition(".")[0]]
        prefix = framing["opcode_prefix"]
        with_prefix = (code for code in range(256) if code >> 8 - prefix["bits"] == prefix["value"])
        self.own_codes = frozenset({*with_prefix, *prefix.get("also", ())})
        """The opcode values, defined or not, that mark a packet as this transport's."""
        self.announced_by: Mapping[str, Sequence[int]] = framing["announced_by"]
        self.align: int = framing["align"]
        self.shares_port_with: str | None = framing.get("shares_port_with")
        self.trimming: Entry | None = framing.get("trimming")
        self.traffic: Entry = framing["traffic"]
        self.crc: Entry = framing["crc"]
        self.crc_field = f"{self.crc['name']}.value"

    def _opcode(self, entry: Entry) -> Opcode:
        headers = tuple(self.headers[name] for name in entry["headers"])
        return Opcode(**{**entry, "headers": headers})

    def _encapsulation(self, entry: Entry) -> Encapsulation:
        words = [text.split() for text in entry["layers"]]
        layers = tuple(Layer(layer[-1], self.headers[layer[0]]) for layer in words)
        trailer_bytes = {"crc": CRC_BYTES, "psp": ICV_BYTES, "none": 0}[entry["trailer"]]
        return Encapsulation(entry["name"], entry["section"], layers, entry["trailer"], trailer_bytes)

    def transport_headers(self) -> list[Header]:
        used = {header for opcode in self.opcodes.values() for header in opcode.headers} | {self.first}
        return [header for header in self.headers.values() if header in used]

    def layers(self) -> list[Layer]:
        """Every layer that a packet may have. The second of two optional headers has a 2 after its name."""
        outer = [layer for encapsulation in self.encapsulations.values() for layer in encapsulation.layers]
        optional = [header for header in self.headers.values() if header.may_follow]
        outer += [Layer(header.name + suffix, header) for header in optional for suffix in ("", "2")]
        return [*dict.fromkeys(outer), *(Layer(header.name, header) for header in self.transport_headers())]

    def vector_bits(self) -> dict[str, int]:
        """The width of every bit vector, by `layer.field`."""
        return {
            f"{header.name}.{name}": header.bit_vectors.size * 8
            for header in self.headers.values()
            if header.bit_vectors
            for name in header.bit_vectors.called_for
        }

    def fields(self) -> dict[str, Field]:
        """The fixed fields of every layer, by `layer.field`."""
        return {f"{layer.name}.{name}": field for layer in self.layers() for name, field in layer.header.fields.items()}
