"""A Wireshark dissector and scapy layers. Each is one file that needs nothing of this package."""

import re
from collections.abc import Sequence
from typing import Any

import jinja2

from rdma_conformance import __version__
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.layout import Slot, layout_of
from rdma_conformance.wire.model import Encapsulation, Field, Header, Layer, WireFormat

TEMPLATES = {"wireshark": "dissector.lua.jinja", "scapy": "layers.py.jinja"}


def export(tool: str, protocols: Sequence[str]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "hex": hex,
        "camel": _camel,
        "text": _text,
        "lua_field": _lua_field,
        "scapy_field": _scapy_field,
    }
    return environment.get_template(TEMPLATES[tool]).render(version=__version__, protocols=list(map(_facts, protocols)))


def _facts(protocol: str) -> dict[str, Any]:
    catalogue = catalogues.load(protocol)
    wire = catalogue.codec().wire
    on_ethernet = [each for each in wire.encapsulations.values() if all(layer.name != "ip" for layer in each.layers)]
    return {
        "name": protocol,
        "title": catalogue.title,
        "version": catalogue.version,
        "wire": wire,
        "transport": wire.transport_headers(),
        # Headers between Ethernet and the transport, which neither tool knows.
        "shims": [layer.header for each in on_ethernet for layer in each.layers[1:]],
        "bare_crc": any(len(each.layers) == 1 and each.trailer == "crc" for each in on_ethernet),
        "crc_masks": _crc_masks(wire),
    }


def _crc_masks(wire: WireFormat) -> dict[int, str]:
    """By IP version, in hex, the bits from the IP header on that the CRC takes as ones. Empty if it covers no IP."""
    plain = [
        each for each in wire.encapsulations.values() if [layer.name for layer in each.layers[1:]] == ["ip", "udp"]
    ]
    if "from" not in wire.crc:
        return {}
    return {each.layers[1].header.fields["version"].default: _crc_mask(wire, each) for each in plain}


def _crc_mask(wire: WireFormat, encapsulation: Encapsulation) -> str:
    layout = layout_of((*encapsulation.layers[1:], Layer(wire.first.name, wire.first)))
    ones = sum(layout.slots[key].mask(layout.size) for key in wire.crc["masked"] if key in layout.slots)
    return ones.to_bytes(layout.size).hex()


def _camel(name: str) -> str:
    return name.title().replace("_", "")


def _text(text: str) -> str:
    """Free text from spec/, escaped alike for Lua and Python so that it cannot end its string or comment."""
    return re.sub(r'["\\\x00-\x1f]', lambda match: f"\\x{ord(match[0]):02x}", text)


def _lua_field(field: Field) -> str:
    """Its bytes within the header, the ProtoField constructor for them, and the mask of its bits if it needs one."""
    slot = Slot(field.name, field, field.offset)
    start, size = slot.span.start, slot.span.stop - slot.span.start
    kind = f"{'int' if field.type == 'signed' else 'uint'}{size * 8 if size <= 4 else 64}"
    entries = [f'name = "{field.name}"', f"at = {start}", f"size = {size}", f'kind = "{kind}"']
    entries += [f"mask = {slot.mask(slot.span.stop):#x}"] if field.bits != size * 8 else []
    entries += [f'codes = "{field.codes}"'] if field.codes else []
    flags = {"hex": field.type == "hex", "brief": field.brief, "flag": field.bits == 1}
    return "{" + ", ".join([*entries, *(f"{name} = true" for name, on in flags.items() if on)]) + "}"


def _scapy_field(field: Field, header: Header, wire: WireFormat, prefix: str) -> str:
    key = f"{header.name}.{field.name}"
    is_pad = any(opcode.pad == key for opcode in wire.opcodes.values())
    arguments = f'"{field.name}", {None if is_pad else field.default!r}'
    if key == wire.opcode_field:
        return f'BitEnumField("{field.name}", {min(wire.opcodes_by_code):#x}, {field.bits}, {prefix}_OPCODES)'
    if field.codes:
        return f"BitEnumField({arguments}, {field.bits}, {prefix}_{field.codes.upper()})"
    if field.type == "signed":
        return f"Signed{ {8: 'Byte', 16: 'Short', 32: 'Int'}[field.bits] }Field({arguments})"
    return f"{'X' if field.type == 'hex' else ''}BitField({arguments}, {field.bits})"
