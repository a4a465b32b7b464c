"""Compiles a stack of headers into one `struct` call each way.

Interpreting the YAML field by field costs several times the rest of a packet's handling, so the shifts and masks of a
stack are written out as Python source, once. The source holds only numbers and quoted field names.
"""

import struct
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from rdma_conformance.wire.model import Field, Stack
from rdma_conformance.wire.packet import Fields

_WORD_CODES = {8: "B", 16: "H", 32: "I", 64: "Q"}


class Slot(NamedTuple):
    """Where a field lies in a frame."""

    key: str
    field: Field
    offset: int
    """In bits."""

    @property
    def span(self) -> slice:
        """The bytes that it touches."""
        return slice(self.offset // 8, (self.offset + self.field.bits + 7) // 8)

    def mask(self, frame_bytes: int) -> int:
        """Its bits in the first `frame_bytes` of a frame, read as one number."""
        return ((1 << self.field.bits) - 1) << (frame_bytes * 8 - self.offset - self.field.bits)

    def read(self, frame: bytes) -> int:
        return int.from_bytes(frame[self.span]) >> -(self.offset + self.field.bits) % 8 & (1 << self.field.bits) - 1

    def write(self, frame: bytearray, value: int | bytes) -> None:
        span, shift, ones = self.span, -(self.offset + self.field.bits) % 8, (1 << self.field.bits) - 1
        number = int.from_bytes(value) if isinstance(value, bytes) else value
        word = int.from_bytes(frame[span]) & ~(ones << shift) | (number & ones) << shift
        frame[span] = word.to_bytes(span.stop - span.start)


class Word(NamedTuple):
    """Adjacent fields that `struct` moves as one item."""

    slots: list[Slot]
    bits: int

    @property
    def is_bytes(self) -> bool:
        return self.slots[0].field.is_bytes

    @property
    def is_native(self) -> bool:
        return self.is_bytes or self.bits in _WORD_CODES

    @property
    def code(self) -> str:
        return _WORD_CODES[self.bits] if self.is_native and not self.is_bytes else f"{self.bits // 8}s"

    def shifts(self) -> Iterator[tuple[Slot, int]]:
        end = self.slots[0].offset + self.bits
        return ((slot, end - slot.offset - slot.field.bits) for slot in self.slots)


class Layout:
    """The fields of a stack that starts at the beginning of a frame."""

    def __init__(self, stack: Stack) -> None:
        self.stack = stack
        self.starts: dict[str, int] = {}
        self.slots: dict[str, Slot] = {}
        self.size = 0
        self._unpackers: dict[int, Callable[..., Fields]] = {}
        for layer in stack:
            self.starts[layer.name] = self.size
            fields = list(layer.header.fields.values())
            if layer.header.tail and layer.tail_bytes:
                fields.append(Field(layer.header.tail.name, layer.header.size * 8, layer.tail_bytes * 8, "bytes"))
            for field in fields:
                key = f"{layer.name}.{field.name}"
                self.slots[key] = Slot(key, field, self.size * 8 + field.offset)
            self.size += layer.size

    def defaults(self) -> Fields:
        return {
            key: bytes(field.bits // 8) if field.is_bytes else field.default for key, field, _ in self.slots.values()
        }

    @cached_property
    def unpack(self) -> Callable[[bytes], Fields]:
        return self.unpack_after(0)

    def unpack_after(self, known_bytes: int) -> Callable[..., Fields]:
        """`unpack(frame, known)`. `known` has the fields of the frame's first bytes, and `blank_after` for the rest."""
        if known_bytes not in self._unpackers:
            words = self._words_after(known_bytes)
            names, start = "".join(f"w{index}, " for index in range(len(words))), words[0].slots[0].span.start
            lines = [f"{names}= layout.unpack_from(frame, {start})", "fields = known.copy()"]
            for index, word in enumerate(words):
                if not word.is_native:
                    lines.append(f"w{index} = from_bytes(w{index})")
                lines.append(f"if w{index}:")  # Many words are zero, which their fields are already.
                for slot, shift in word.shifts():
                    lines.append(f"    fields[{slot.key!r}] = {_extract(f'w{index}', word, slot, shift)}")
            self._unpackers[known_bytes] = self._compile("frame, known=blank", [*lines, "return fields"], words)
        return self._unpackers[known_bytes]

    def blank_after(self, known_bytes: int) -> Fields:
        return {slot.key: 0 for word in self._words_after(known_bytes) for slot in word.slots}

    @cached_property
    def pack(self) -> Callable[[Fields], bytes]:
        """Raises ValueError, TypeError or struct.error for a value that does not fit; `misfit` says which."""
        words = self._words()
        names = {key: f"v{index}" for index, key in enumerate(self.slots)}
        lines = [f"{name} = fields[{key!r}]" for key, name in names.items()]
        # struct itself refuses an unsigned number that overflows a word of its own.
        unchecked = [slot for word in words for slot in word.slots if len(word.slots) > 1 or slot.field.is_bytes]
        overflows = " or ".join(_overflow(names[slot.key], slot.field) for slot in unchecked) or "False"
        lines.append(f"if {overflows}: raise ValueError")
        lines.append(f"return layout.pack({', '.join(_join(word, names) for word in words)})")
        return self._compile("fields", lines, words)

    def misfit(self, fields: Fields) -> str:
        """Says which value `pack` refused."""
        for key, field, _ in self.slots.values():
            value = fields[key]
            if field.is_bytes:
                if not isinstance(value, bytes) or len(value) * 8 != field.bits:
                    return f"{key} takes {field.bits // 8} bytes, not {value!r}"
            elif not isinstance(value, int) or not _lowest(field) <= value < 1 << field.bits:
                return f"{key} takes a number of {field.bits} bits, not {value!r}"
        return "a field has a value of the wrong type"

    def _words_after(self, known_bytes: int) -> list[Word]:
        return [word for word in self._words() if word.slots[-1].span.stop > known_bytes]

    def _words(self) -> list[Word]:
        words: list[Word] = []
        pending: list[Slot] = []
        for slot in self.slots.values():
            pending.append(slot)
            bits = slot.offset + slot.field.bits - pending[0].offset
            if bits % 8:
                continue
            word, pending = Word(pending, bits), []
            if not word.is_native and words and not words[-1].is_bytes and words[-1].bits + bits in _WORD_CODES:
                before = words.pop()
                word = Word(before.slots + word.slots, before.bits + bits)
            words.append(word)
        return words

    def _compile(self, arguments: str, lines: list[str], words: list[Word]) -> Callable[..., Any]:
        scope: dict[str, Any] = {
            "layout": struct.Struct(">" + "".join(word.code for word in words)),
            "blank": dict.fromkeys(self.slots, 0),
            "from_bytes": int.from_bytes,
        }
        exec("\n    ".join([f"def compiled({arguments}):", *lines]), scope)
        compiled: Callable[..., Any] = scope["compiled"]
        return compiled


@lru_cache(maxsize=1024)
def layout_of(stack: Stack) -> Layout:
    return Layout(stack)


def _lowest(field: Field) -> int:
    return -(1 << field.bits - 1) if field.type == "signed" else 0


def _extract(name: str, word: Word, slot: Slot, shift: int) -> str:
    bits = slot.field.bits
    value = f"{name} >> {shift}" if shift else name
    if shift + bits < word.bits:
        value += f" & {(1 << bits) - 1}"
    if slot.field.type == "signed":
        return f"(({value}) ^ {1 << bits - 1}) - {1 << bits - 1}"
    return value


def _overflow(name: str, field: Field) -> str:
    if field.is_bytes:
        return f"len({name}) != {field.bits // 8}"
    if field.type == "signed":
        return f"not {_lowest(field)} <= {name} < {1 << field.bits}"
    return f"{name} >> {field.bits}"


def _join(word: Word, names: dict[str, str]) -> str:
    terms = []
    for slot, shift in word.shifts():
        term = names[slot.key]
        if slot.field.type == "signed":
            term = f"({term} + {1 << slot.field.bits} if {_lowest(slot.field)} <= {term} < 0 else {term})"
        terms.append(f"{term} << {shift}" if shift else term)
    value = " | ".join(terms)
    return value if word.is_native else f"({value}).to_bytes({word.bits // 8})"
