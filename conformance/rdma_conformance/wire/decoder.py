"""Frames to packets."""

import struct
from collections.abc import Callable, Mapping
from operator import itemgetter
from typing import Any

from zlib_ng.zlib_ng import crc32

from rdma_conformance.wire import psp
from rdma_conformance.wire.bit_vectors import VectorCodec
from rdma_conformance.wire.carriers import Carriers, Numbers, length_fields
from rdma_conformance.wire.checksums import compile_crc
from rdma_conformance.wire.layout import layout_of
from rdma_conformance.wire.model import CRC_BYTES, ICV_BYTES, Encapsulation, Layer, Opcode, Stack, WireFormat
from rdma_conformance.wire.packet import Fields, Packet, Problem

_MOST_VARIANTS = 1024
_MOST_HEADS = 8192
_new = object.__new__
_read_crc = struct.Struct("<I").unpack_from


class _Plan:
    """How to read one whole stack, outer layers included."""

    __slots__ = ("blank_rest", "name", "pad", "settled", "size", "unpack", "unpack_rest", "vectors")

    def __init__(self, stack: Stack, opcode: Opcode | None, whole: bool = True) -> None:
        layout = layout_of(stack)
        self.unpack = layout.unpack
        self.unpack_rest: Callable[..., Fields] = layout.unpack
        self.blank_rest: Fields = {}
        self.settled = False
        """Whether a frame's head decides that this is its plan."""
        self.size = layout.size
        self.name = opcode.name if opcode else None
        self.pad = opcode.pad if opcode and whole else None
        self.vectors = VectorCodec(stack[-1].header) if whole and stack[-1].header.bit_vectors else None


class _Carrier:
    """One stack of outer layers, and the plans for the packets that it has carried."""

    def __init__(self, wire: WireFormat, encapsulation: Encapsulation, stack: Stack) -> None:
        self.wire = wire
        self.stack = stack
        self.name = encapsulation.name
        self.trailer = encapsulation.trailer
        self.trailer_bytes = encapsulation.trailer_bytes
        self.start = layout_of(stack).size
        self.lengths = length_fields(stack)
        (self.outer_length, self.outer_base), *self.inner_lengths = self.lengths or [("", 0)]
        layout = layout_of((*stack, Layer(wire.first.name, wire.first)))
        self.crc = compile_crc(wire, layout)
        sequence = layout.slots.get(wire.traffic["sequence"])
        masked = [layout.slots[key].span.stop for key in wire.crc.get("masked", ()) if key in layout.slots]
        self.reach = max([sequence.span.start if sequence else layout.size, *masked])
        """Where a head ends: at the sequence number or the end of the first header, and after the CRC's masks."""
        self.plans: dict[int, tuple[Any, dict[Any, _Plan]]] = {}
        """By opcode: a getter of the bytes that decide which headers are present, and the plans by those bytes."""

    def plan(self, frame: bytes, limit: int) -> tuple[_Plan, bool]:
        """The plan for the headers that end by `limit`, and whether those are all that the opcode calls for."""
        opcode = self.wire.opcodes_by_code.get(frame[self.start]) if limit > self.start else None
        stack = self.stack
        deciding = [self.start]
        for header in (self.wire.first, *(opcode.headers if opcode else ())):
            layout = layout_of(stack)
            if header.when:
                slot = layout.slots[header.when.field]
                deciding += range(slot.span.start, slot.span.stop)
                if slot.read(frame) not in header.when.values:
                    continue
            if layout.size + header.size > limit:
                return _Plan(stack, opcode, whole=False), False
            stack = (*stack, Layer(header.name, header))
        plan = _Plan(stack, opcode)
        if opcode:
            plan.settled = max(deciding) < self.reach < plan.size
            if plan.settled:
                plan.unpack_rest = layout_of(stack).unpack_after(self.reach)
                plan.blank_rest = layout_of(stack).blank_after(self.reach)
            select, variants = self.plans.get(opcode.code) or (itemgetter(*deciding), {})
            if len(variants) < _MOST_VARIANTS:
                variants[select(frame)] = plan
            self.plans[opcode.code] = select, variants
        return plan, True


class _CrcCheck:
    """Compares a packet's CRC with the right one, in each byte order that is admitted."""

    __slots__ = ("field", "high_first", "low_first")

    def __init__(self, field: str, orders: tuple[str, ...]) -> None:
        self.field, self.low_first, self.high_first = field, "little" in orders, "big" in orders

    def __call__(self, packet: Packet, right: int, stop: int) -> None:
        (stored,) = _read_crc(packet.raw, stop)
        if self.high_first and not (self.low_first and stored == right):
            swapped = int.from_bytes(packet.raw[stop : stop + CRC_BYTES])
            if swapped == right or not self.low_first:
                stored = swapped
        packet.fields[self.field] = stored
        packet.crc_ok = stored == right


class Head:
    """All that a frame's first `reach` bytes settle. They repeat from packet to packet of a connection's path."""

    __slots__ = (
        "body", "carrier", "check", "covered", "crc", "encapsulation", "end", "fields", "opcode", "pad", "reach",
        "room", "size", "start", "stop", "unpack", "vectors",
    )  # fmt: skip

    def __init__(self, carrier: _Carrier, plan: _Plan, frame: bytes, end: int, check: _CrcCheck) -> None:
        self.carrier, self.check = carrier, check
        self.encapsulation, self.start, self.reach = carrier.name, carrier.start, carrier.reach
        self.opcode, self.body, self.pad, self.vectors = plan.name, plan.size, plan.pad, plan.vectors
        self.unpack = plan.unpack_rest
        self.fields: Fields = {}
        self.end, self.size, self.stop = end, end - carrier.start, end - carrier.trailer_bytes
        self.room = self.stop - plan.size
        """For the payload and its padding."""
        self.crc = carrier.crc(frame, self.reach)
        self.covered = slice(self.reach, self.stop) if carrier.trailer_bytes else None
        """What the CRC covers after the head."""

    def read(self, frame: bytes, snapped: int, fields: Fields | None = None) -> Packet | None:
        """The packet in a frame that has this head, or None if the frame is too short for what the head announces."""
        covered, length = self.covered, self.room
        if len(frame) < self.end:
            if len(frame) < self.body or len(frame) + snapped < self.end:
                return None
            covered = None
        if fields is None:
            fields = self.unpack(frame, self.fields)
        if self.pad and fields[self.pad] and (length := length - fields[self.pad]) < 0:
            return None
        packet = _new(Packet)  # Setting its members here is twice as fast as calling its constructor.
        packet.raw, packet.fields, packet.snapped = frame, fields, snapped
        packet.opcode, packet.encapsulation = self.opcode, self.encapsulation
        packet.start, packet.size = self.start, self.size
        packet.body, packet.length = self.body, length
        packet.crc_ok = packet.problem = None
        packet.time = packet.port = packet.number = 0
        if length and self.vectors:
            _take_vectors(packet, self.vectors)
        if covered:
            right, check = crc32(frame[covered], self.crc), self.check
            if _read_crc(frame, self.stop)[0] == right and check.low_first:
                fields[check.field], packet.crc_ok = right, True
            else:
                check(packet, right, self.stop)
        return packet


class Decoder:
    """Reads a frame in the quickest of three ways: by a head seen before, by a stack seen before, or slowly."""

    def __init__(self, wire: WireFormat, numbers: Numbers, crc_orders: tuple[str, ...]) -> None:
        self._wire = wire
        self._check_crc = _CrcCheck(wire.crc_field, crc_orders)
        self._find = Carriers(wire, numbers, lambda *carrier: _Carrier(wire, *carrier)).find
        self._heads: dict[bytes, Head] = {}
        self._reach = 0
        """The length of the latest head, which is likely that of the next."""

    def decode(self, psp_keys: Mapping[int, bytes], frame: bytes, snapped: int = 0) -> Packet | None:
        if (head := self._heads.get(frame[: self._reach])) is not None:
            packet = head.read(frame, snapped)
            return self._decode_slowly(head.carrier, psp_keys, frame, snapped) if packet is None else packet
        if (carrier := self._find(frame)) is None:
            return None
        return self._with_new_head(carrier, frame, snapped) or self._decode_slowly(carrier, psp_keys, frame, snapped)

    def head_of(self, frame: bytes) -> Head | None:
        return self._heads.get(frame[: self._reach])

    def _with_new_head(self, carrier: _Carrier, frame: bytes, snapped: int) -> Packet | None:
        """None unless the stack has been seen before, the headers are whole and the lengths agree."""
        try:
            select, variants = carrier.plans[frame[carrier.start]]
            plan = variants[select(frame)]
            fields = plan.unpack(frame)
        except (LookupError, struct.error):
            return None
        end = fields[carrier.outer_length] + carrier.outer_base if carrier.outer_length else len(frame) + snapped
        for key, base in carrier.inner_lengths:
            if fields[key] + base != end:
                return None
        if carrier.trailer == "psp" or end - carrier.trailer_bytes < plan.size:
            return None
        if plan.vectors:
            plan.vectors.unpack(b"", fields)
        head = Head(carrier, plan, frame, end, self._check_crc)
        # An IPv4 identification that is in use makes every head a new one.
        if carrier.outer_length and plan.settled and not fields.get("ip.id"):
            if len(self._heads) >= _MOST_HEADS:
                self._heads.clear()
            head.fields = fields | plan.blank_rest
            self._heads[frame[: head.reach]], self._reach = head, head.reach
        return head.read(frame, snapped, fields)

    def right_crc(self, packet: Packet) -> int | None:
        carrier = self._find(packet.raw)
        return carrier.crc(packet.raw, packet.start + packet.size - CRC_BYTES) if carrier else None

    def outer_layers(self, frame: bytes) -> Stack:
        carrier = self._find(frame)
        return carrier.stack if carrier else ()

    def _decode_slowly(
        self, carrier: _Carrier, psp_keys: Mapping[int, bytes], frame: bytes, snapped: int
    ) -> Packet | None:
        start = carrier.start
        if len(frame) < start:
            return None
        outer = layout_of(carrier.stack).unpack(frame)
        claims = [outer[key] + base for key, base in carrier.lengths]
        # The outermost length is believed, because Ethernet may add bytes after it.
        end = max(start, min([len(frame) + snapped, *claims[:1]]))
        stop = max(start, end - carrier.trailer_bytes)
        packet = Packet(frame, outer, None, carrier.name, start, end - start, b"", None, None, snapped)
        if carrier.trailer == "crc" and end <= len(frame) and stop >= start + self._wire.first.size:
            self._check_crc(packet, carrier.crc(frame, stop), stop)
        packet.problem = self._length_problem(packet, carrier, claims)
        if packet.problem is Problem.TRIMMED:
            stop, packet.crc_ok = end, None
            outer.pop(self._check_crc.field, None)
        clear = _unseal(packet, carrier, psp_keys) if carrier.trailer == "psp" else frame
        if clear is not None:
            _read_transport(packet, carrier, clear, stop)
        return packet

    def _length_problem(self, packet: Packet, carrier: _Carrier, claims: list[int]) -> Problem | None:
        end = packet.start + packet.size
        opcode = self._wire.opcodes_by_code.get(packet.raw[packet.start]) if len(packet.raw) > packet.start else None
        if opcode and opcode.borrows_udp_length:
            claims = [claim for claim, (key, _) in zip(claims, carrier.lengths, strict=True) if key != "udp.length"]
        if all(claim == end for claim in claims):
            return None
        if self._wire.trimming and claims[-1] > end and not packet.crc_ok:
            return Problem.TRIMMED
        return Problem.BAD_LENGTH


def _unseal(packet: Packet, carrier: _Carrier, keys: Mapping[int, bytes]) -> bytes | None:
    """The frame in the clear, or None with the reason in the packet."""
    frame, end = packet.raw, packet.start + packet.size
    key = keys.get(packet["psp.spi"])
    if packet.size < ICV_BYTES:
        packet.problem = Problem.SHORT
    elif key is None or end > len(frame):
        packet.problem = Problem.ENCRYPTED if key is None else Problem.SNAPPED
    else:
        first = layout_of(carrier.stack).starts["psp"]
        datagram = psp.unseal(key, frame[first:end], ICV_BYTES, packet.fields)
        if datagram is not None:
            return frame[:first] + datagram
        packet.problem = Problem.BAD_ICV
    return None


def _read_transport(packet: Packet, carrier: _Carrier, clear: bytes, stop: int) -> None:
    """Fills in the headers that are whole and the payload, which ends with its padding at `stop`."""
    plan, whole = carrier.plan(clear, min(stop, len(clear)))
    packet.fields = plan.unpack(clear) | packet.fields
    packet.opcode = plan.name
    pad = packet.fields[plan.pad] if plan.pad and packet.problem is not Problem.TRIMMED else 0
    if not whole:
        packet.problem = packet.problem or (Problem.SNAPPED if len(clear) < stop else Problem.SHORT)
    elif plan.name is None:
        packet.problem = packet.problem or Problem.UNKNOWN_OPCODE
    elif plan.size + pad > stop:
        packet.problem, pad = packet.problem or Problem.BAD_PAD, 0
    packet.length = stop - plan.size - pad
    packet.body = clear[plan.size : stop - pad]
    if plan.vectors:
        _take_vectors(packet, plan.vectors)


def _take_vectors(packet: Packet, vectors: VectorCodec) -> None:
    """Moves the bit vectors from the payload to the fields."""
    payload, most = packet.payload, vectors.most
    vectors.unpack(payload[:most], packet.fields)
    if length := packet.length:
        if len(payload) < length and len(payload) < most:
            packet.problem = packet.problem or Problem.SNAPPED
        packet.body, packet.length = payload[most:], length - most if length > most else 0
