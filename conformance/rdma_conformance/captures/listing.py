"""A capture's frames as text, for `decode`."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from typing import Any

from rdma_conformance.captures import hex_dumps
from rdma_conformance.captures.context import Context
from rdma_conformance.captures.finder import Finder
from rdma_conformance.captures.left_out import Other
from rdma_conformance.captures.links import frame_from_ip
from rdma_conformance.captures.reading import Record
from rdma_conformance.captures.routes import Route
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.wire.describe import address_text
from rdma_conformance.wire.model import CRC_BYTES
from rdma_conformance.wire.packet import Packet

FORMAT = 1
_PAYLOAD_SHOWN = 32


def is_hex_frame(argument: str) -> bool:
    """Whether what was given as a capture's name can only be meant as a frame."""
    is_hex = bool(re.fullmatch(r"(0x)?[0-9a-fA-F\s:]{24,}", argument)) or hex_dumps.is_dump(argument)
    return is_hex and not os.path.exists(argument)


def hex_records(text: str, context: Context) -> list[Record]:
    frames = hex_dumps.frames_in(text, "--hex")
    return [(0, number, *as_frame(context, data), 0) for number, data in enumerate(frames, 1)]


def as_frame(context: Context, data: bytes) -> tuple[bytes, int]:
    """A frame and its missing bytes, of data that starts at the Ethernet, the IP or the transport's first header."""
    records: list[Record] = [(0, 1, data, 0, 0), (0, 1, frame_from_ip(data), 0, 0)]
    for name in context.protocols:
        codec = catalogues.load(name).codec()
        frame = codec.encode("ipv6", 0, {}, bytes(len(data)), padding=0, cut=max(0, len(data) - CRC_BYTES))
        frame = frame[: -len(data)] + data
        # A CRC over outer headers that are made up cannot be checked, so it is left off as a capture would.
        left_off = CRC_BYTES if "from" in codec.wire.crc else 0
        records.append((0, 1, frame[: len(frame) - left_off], left_off, 0))
    found = [(record, packet) for record, packet, _ in Finder(context).frames(records) if isinstance(packet, Packet)]
    _, _, frame, missing, _ = max(found, key=lambda each: bool(each[1].crc_ok))[0] if found else records[0]
    return frame, missing


class Listing:
    def __init__(self, context: Context) -> None:
        self._hosts = context.hosts
        self.finder = Finder(context)
        self.packets = 0

    def text(self, records: Iterable[Record], all_fields: bool) -> Iterator[str]:
        origin = None
        for (time, number, *_), found, route in self.finder.frames(records):
            origin = time if origin is None else origin
            place = f"{number:>6} {(time - origin) / 1e9:>12.9f}"
            if isinstance(found, Other):
                yield f"{place}  ({found.label})"
                continue
            assert found and route
            self.packets += 1
            source, destination = self._ends(route)
            yield f"{place}  {source} > {destination}  {route.dialect.protocol} {route.dialect.codec.describe(found)}"
            if all_fields:
                yield from _field_lines(found, route)

    def json_lines(self, records: Iterable[Record]) -> Iterator[str]:
        for (time, number, *_), found, route in self.finder.frames(records):
            entry: dict[str, Any] = {"format": FORMAT, "frame": number, "time_ns": time}
            if isinstance(found, Other):
                entry |= {"protocol": None, "content": found.label}
            else:
                assert found and route
                self.packets += 1
                entry |= {"protocol": route.dialect.protocol, "encapsulation": found.encapsulation}
                entry |= {"opcode": found.opcode, "crc_ok": found.crc_ok}
                entry |= {"problem": found.problem.name.lower() if found.problem else None, "snapped": found.snapped}
                entry |= {"fields": route.dialect.codec.plain_fields(found)}
                entry |= {"payload_length": found.length, "payload": found.payload.hex()}
            yield json.dumps(entry)

    def _ends(self, route: Route) -> list[str]:
        if route.state is None:
            route.state = [self._hosts.get(at) or address_text(at) for at in (route.source, route.destination)]
        ends: list[str] = route.state
        return ends


def _field_lines(packet: Packet, route: Route) -> Iterator[str]:
    width = max(map(len, packet.fields))
    for key, value in packet.fields.items():
        yield f"{'':8}{key:<{width}}  {route.dialect.codec.text(key, value)}"
    if packet.length:
        more = " ..." if packet.length > _PAYLOAD_SHOWN else ""
        yield f"{'':8}{'payload':<{width}}  {packet.payload[:_PAYLOAD_SHOWN].hex()}{more}"
