"""What a schema cannot check in the wire sections: widths, references and duplicates."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rdma_conformance.wire.model import WIRE_SECTIONS, Entry, Header, Sections, WireFormat

_ADDRESS_BITS = {"mac": 48, "ipv4": 32, "ipv6": 128}


def check(sections: Sections) -> list[str]:
    """Every fault found, each as a sentence. The sections must have passed their schemas."""
    if missing := [name for name in WIRE_SECTIONS if name not in sections]:
        return [f"the section {name} is missing" for name in missing]
    faults = [*_duplicates(sections), *_unknown_headers(sections)]
    if faults:
        return faults
    wire = WireFormat(sections)
    for entry in sections["headers"]:
        faults += [f"header {entry['name']}: {fault}" for fault in _header_faults(wire, entry)]
    return [*faults, *_opcode_faults(wire), *_encapsulation_faults(wire), *_framing_faults(wire)]


def _repeated(what: str, items: Iterable[object]) -> Iterator[str]:
    return (f"{what} {item} is defined {count} times" for item, count in Counter(items).items() if count > 1)


def _duplicates(sections: Sections) -> Iterator[str]:
    for name in WIRE_SECTIONS[1:]:
        yield from _repeated(f"{name}:", (entry["name"] for entry in sections[name]))
    yield from _repeated("opcode", (hex(entry["code"]) for entry in sections["opcodes"]))
    for header in sections["headers"]:
        yield from _repeated(f"header {header['name']}: field", (field["name"] for field in header["fields"]))
    for table in sections["codes"]:
        values = table["values"]
        codes = (hex(code) for value in values for code in range(value["code"], value.get("last", value["code"]) + 1))
        yield from _repeated(f"codes {table['name']}: name", (value["name"] for value in values))
        yield from _repeated(f"codes {table['name']}: value", codes)


def _unknown_headers(sections: Sections) -> Iterator[str]:
    framing = sections["framing"]
    first = framing["opcode"].partition(".")[0]
    uses = [("framing", first), ("framing", framing["traffic"].get("data_header", first))]
    uses += [(f"opcode {entry['name']}", name) for entry in sections["opcodes"] for name in entry["headers"]]
    uses += [(f"header {entry['name']}", name) for entry in sections["headers"] for name in entry.get("may_follow", ())]
    for entry in sections["encapsulations"]:
        uses += [(f"encapsulation {entry['name']}", layer.split()[0]) for layer in entry["layers"]]
    known = {entry["name"] for entry in sections["headers"]}
    return (f"{user}: there is no header {name}" for user, name in uses if name not in known)


def _header_faults(wire: WireFormat, entry: Entry) -> Iterator[str]:
    header = wire.headers[entry["name"]]
    bits = sum(field.bits for field in header.fields.values())
    if bits != header.size * 8:
        yield f"its fields add up to {bits} bits, not the {header.size * 8} of {header.size} bytes"
    named = [entry[part]["field"] for part in ("length", "tail", "checksum") if part in entry]
    for name in [*named, *entry.get("swap", {}).get("fields", ()), *header.fragment, *entry.get("next", {}).values()]:
        if name not in header.fields:
            yield f"there is no field {name}"
    for when in header.bit_vectors.called_for.values() if header.bit_vectors else ():
        if when.field not in _keys([header]):
            yield f"there is no field {when.field}"
    yield from _field_faults(wire, header)


def _field_faults(wire: WireFormat, header: Header) -> Iterator[str]:
    for field in header.fields.values():
        if field.is_bytes and (field.offset % 8 or field.bits % 8):
            yield f"{field.name} is not made of whole bytes"
        if _ADDRESS_BITS.get(field.type, field.bits) != field.bits:
            yield f"{field.name} has {field.bits} bits, not the {_ADDRESS_BITS[field.type]} of its type"
        table = wire.codes.get(field.codes or "")
        if field.codes and not table:
            yield f"{field.name}: there are no codes {field.codes}"
        largest = max([field.default, *(field.valid or ()), *(table.names if table else ())])
        if largest >> field.bits:
            yield f"{field.name}: {largest} does not fit in {field.bits} bits"


def _keys(headers: Iterable[Header]) -> set[str]:
    return {f"{header.name}.{name}" for header in headers for name in header.fields}


def _opcode_faults(wire: WireFormat) -> Iterator[str]:
    for opcode in wire.opcodes.values():
        headers = (wire.first, *opcode.headers)
        if opcode.code not in wire.own_codes:
            yield f"opcode {opcode.name}: {opcode.code:#x} lacks the opcode prefix"
        if opcode.pad and opcode.pad not in _keys(header for header in headers if not header.when):
            yield f"opcode {opcode.name}: there is no field {opcode.pad}"
        yield from _repeated(f"opcode {opcode.name}: header", (header.name for header in headers))
        for place, header in enumerate(headers):
            # The decoder finds a condition at a fixed offset, so nothing conditional may come before it.
            fixed = next((at for at, before in enumerate(headers) if before.when), place)
            if header.when and header.when.field not in _keys(headers[:fixed]):
                yield f"opcode {opcode.name}: {header.name} depends on {header.when.field}, which is not before it"
            if header.bit_vectors and header is not headers[-1]:
                yield f"opcode {opcode.name}: {header.name} has bit vectors and is not the last header"


def _encapsulation_faults(wire: WireFormat) -> Iterator[str]:
    for encapsulation in wire.encapsulations.values():
        where = f"encapsulation {encapsulation.name}"
        names = [layer.name for layer in encapsulation.layers]
        yield from _repeated(f"{where}: layer", names)
        headers = [layer.header for layer in encapsulation.layers]
        for header, following in zip(headers, [*headers[1:], wire.first], strict=True):
            numbers = (wire if following is wire.first else following).announced_by
            if header.next_space and header.next_space not in numbers:
                yield f"{where}: {following.name} has no {header.next_space} by which {header.name} could announce it"
        if encapsulation.trailer == "crc" and wire.crc.get("from", wire.first.name) not in [*names, wire.first.name]:
            yield f"{where}: the CRC starts at {wire.crc['from']}, which is not among its layers"
        if (encapsulation.trailer == "psp") != (names[-1] == "psp"):
            yield f"{where}: the psp layer and the psp trailer go together"


def _framing_faults(wire: WireFormat) -> Iterator[str]:
    field = wire.first.fields.get(wire.opcode_field.partition(".")[2])
    if field is None or (field.offset, field.bits) != (0, 8):
        yield f"framing: {wire.opcode_field} is not the first byte of its header"
    known = {f"{name}.{field}" for name, header, _ in wire.layers() for field in header.fields}
    named = [*wire.crc.get("masked", ()), *filter(None, map(wire.traffic.get, ("qp", "stream", "sequence", "resent")))]
    yield from (f"framing: there is no field {key}" for key in named if key not in known)
