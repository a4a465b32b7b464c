"""The usual mistakes in a CRC's recipe, tried on a packet whose CRC is wrong."""

import copy
from collections.abc import Iterator, Mapping
from typing import Any

from rdma_conformance.wire.checksums import compile_crc
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.layout import Layout, layout_of
from rdma_conformance.wire.model import CRC_BYTES, Layer
from rdma_conformance.wire.packet import Packet


def crc_slip(codec: Codec, packet: Packet) -> str | None:
    """The change to the recipe that gives the packet's CRC, in words."""
    wire = copy.copy(codec.wire)
    layout = layout_of((*codec.outer_layers(packet), Layer(wire.first.name, wire.first)))
    for words, recipe in _other_recipes(codec.wire.crc, layout, wire.first.name):
        wire.crc = recipe
        if compile_crc(wire, layout)(packet.raw, packet.start + packet.size - CRC_BYTES) == packet[wire.crc_field]:
            return f"it is the CRC that results if {words}"
    return None


def _other_recipes(recipe: Mapping[str, Any], layout: Layout, first_header: str) -> Iterator[tuple[str, Any]]:
    masked, start = list(recipe.get("masked", ())), recipe.get("from", first_header)
    for key, slot in layout.slots.items():
        if key in masked:
            yield f"{key} is not masked with ones", {**recipe, "masked": [other for other in masked if other != key]}
        elif slot.span.start >= layout.starts[start]:
            yield f"{key} is masked with ones", {**recipe, "masked": [*masked, key]}
    if masked:
        yield "no field is masked", {**recipe, "masked": []}
    if recipe.get("leading_ones"):
        yield "the leading bytes of ones are left out", {**recipe, "leading_ones": 0}
    for layer in layout.starts if not masked else ():
        if layer != start:
            yield f"it starts at the {layer} header", {**recipe, "from": layer}
