"""Reading pcap and pcapng files and hex dumps, gzipped or not, a frame at a time."""

import gzip
import heapq
import io
import os
import struct
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain, islice
from operator import itemgetter
from typing import BinaryIO, cast

from rdma_conformance.captures import hex_dumps, pcapng
from rdma_conformance.captures.links import LINK_TYPES, Converter, frame_or_ip
from rdma_conformance.errors import InputError
from rdma_conformance.files import decode_text

STANDARD_INPUT = "-"
MAX_BLOCK_BYTES = 16 << 20
MAX_INTERFACES = 65_536

Record = tuple[int, int, bytes, int, int]
"""Time in ns, number as Wireshark counts, Ethernet frame, bytes that the capture cut off, and index of the file."""

_BUFFER_BYTES = 1 << 18
_SAMPLE_BYTES = 1 << 16
_GZIP_MAGIC = b"\x1f\x8b"
_PCAP_MAGICS = {
    b"\xd4\xc3\xb2\xa1": ("<", 1000),
    b"\xa1\xb2\xc3\xd4": (">", 1000),
    b"\x4d\x3c\xb2\xa1": ("<", 1),
    b"\xa1\xb2\x3c\x4d": (">", 1),
}
_SECTION_MAGIC = pcapng.SECTION_HEADER.to_bytes(4)
_BYTE_ORDERS = {pcapng.BYTE_ORDER_MAGIC.to_bytes(4, "little"): "<", pcapng.BYTE_ORDER_MAGIC.to_bytes(4): ">"}
_OTHER_COMPRESSION = {b"\x28\xb5\x2f\xfd": "zstd", b"\x04\x22\x4d\x18": "lz4", b"\xfd7zX": "xz", b"PK\3\4": "zip"}
_OBSOLETE_PACKET, _SIMPLE_PACKET = 2, 3
_NUMBERED_BLOCKS = (9, 0xBAD, 0x40000BAD)
"""Journal entries and custom blocks hold no packet, and Wireshark gives them frame numbers."""
_OPTION_TIME_OFFSET = 14
_LINK_ERRORS = 1 << 24 | 1 << 28 | 1 << 31
"""A packet's flags for a wrong FCS, a broken last byte and a symbol error."""
_BILLION = 10**9


class _Damaged(Exception):
    """The rest of the file makes no sense."""


@dataclass
class _Interface:
    link_type: int
    snap_length: int
    ticks_a_second: int = 10**6
    offset_ns: int = 0


class CaptureFile:
    def __init__(
        self,
        path: str,
        index: int = 0,
        name: str | None = None,
        from_hex: Callable[[bytes], tuple[bytes, int]] = lambda data: (frame_or_ip(data), 0),
    ) -> None:
        """`from_hex` makes a frame of the bytes in a hex dump, and says how many are missing from its end."""
        self.path = path
        self.name = name or ("standard input" if path == STANDARD_INPUT else path)
        self._from_hex = from_hex
        self.frames = 0
        self.warnings: list[str] = []
        self._index = index
        self._unreadable: dict[int, int] = {}
        """Frames by link type, for those that are not known."""
        self._link_errors = 0
        self._records = self._read()

    @property
    def size(self) -> int | None:
        """In bytes. None for a pipe, which only one process can read."""
        return os.path.getsize(self.path) if self.path != STANDARD_INPUT and os.path.isfile(self.path) else None

    def start(self) -> None:
        self._records = chain(list(islice(self._records, 1)), self._records)

    def records(self) -> Iterator[Record]:
        return self._records

    def _read(self) -> Iterator[Record]:
        with ExitStack() as stack:
            started = False
            try:
                stream = self._open(stack)
                reader = self._reader(stream)
                started = True
                yield from reader
            except (EOFError, _Damaged, zlib.error, gzip.BadGzipFile, struct.error) as error:
                what = "is cut short" if isinstance(error, EOFError) else f"is damaged ({error})"
                if not (started and self.frames):
                    raise InputError(f"{self.name}: the file {what} before its first frame") from None
                self.warnings.append(f"{self.name} {what} after frame {self.frames:,}, and was read up to there")
        if self._link_errors:
            self.warnings.append(f"{self.name}: left out frames marked as damaged on the link: {self._link_errors:,}")
        for link_type, count in self._unreadable.items():
            if sum(self._unreadable.values()) == self.frames:
                raise self._unknown_link(link_type)
            self.warnings.append(f"{self.name}: {count:,} frames of the unknown link type {link_type} were left out")

    def _open(self, stack: ExitStack) -> BinaryIO:
        try:
            source = sys.stdin.fileno() if self.path == STANDARD_INPUT else self.path
            file = stack.enter_context(io.FileIO(source, closefd=self.path != STANDARD_INPUT))
        except OSError as error:
            raise InputError(f"{self.name}: {error.strerror}") from None
        stream = io.BufferedReader(file, _BUFFER_BYTES)
        if stream.peek(2)[:1] == _GZIP_MAGIC[:1]:
            # Not buffered again: a buffer would lose its content to the error at a cut.
            return cast(BinaryIO, stack.enter_context(gzip.GzipFile(fileobj=stream)))
        return stream

    def _reader(self, stream: BinaryIO) -> Iterator[Record]:
        magic = stream.read(4)
        if magic in _PCAP_MAGICS:
            return self._pcap(stream, *_PCAP_MAGICS[magic])
        if magic == _SECTION_MAGIC:
            return self._pcapng(stream, magic + _exactly(stream, 8))
        if not magic:
            raise InputError(f"{self.name}: the file is empty")
        if magic in _OTHER_COMPRESSION:
            raise InputError(f"{self.name}: unpack this {_OTHER_COMPRESSION[magic]} file first; only gzip is read")
        data = magic + stream.read(MAX_BLOCK_BYTES - 3)
        start = decode_text(data[:_SAMPLE_BYTES])
        if not (hex_dumps.is_dump(start) or hex_dumps.is_hex_text(start)):
            raise InputError(
                f"{self.name}: not a pcap or pcapng capture, or a hex dump (it starts with {magic.hex(' ')})"
            )
        if len(data) > MAX_BLOCK_BYTES:
            raise InputError(f"{self.name}: a hex dump may have at most {MAX_BLOCK_BYTES >> 20} MB; save it as pcap")
        return self._hex(hex_dumps.frames_in(decode_text(data), self.name))

    def _hex(self, frames: list[bytes]) -> Iterator[Record]:
        """A dump has no times, so its frames are put a second apart, and each is judged by itself."""
        for data in frames:
            self.frames += 1
            yield (self.frames - 1) * _BILLION, self.frames, *self._from_hex(data), self._index

    def _unknown_link(self, link_type: int) -> InputError:
        return InputError(
            f"{self.name}: link type {link_type} is not known; Ethernet, raw IP, loopback, SLL and SLL2 are"
        )

    def _pcap(self, stream: BinaryIO, order: str, tick_ns: int) -> Iterator[Record]:
        link_type = struct.unpack(order + "16xI", _exactly(stream, 20))[0] & 0xFFFF
        if link_type not in LINK_TYPES:
            raise self._unknown_link(link_type)
        convert, read, unpack = LINK_TYPES[link_type], stream.read, struct.Struct(order + "4I").unpack
        number, index, second, start = 0, self._index, 0, 0
        while len(head := read(16)) == 16:
            seconds, ticks, kept, length = unpack(head)
            if kept > MAX_BLOCK_BYTES:
                raise _Damaged(f"a frame claims {kept:,} bytes")
            if len(frame := read(kept)) < kept:
                raise EOFError
            if seconds != second:
                second, start = seconds, seconds * _BILLION
            self.frames = number = number + 1
            snapped = length - kept if length > kept else 0
            yield start + ticks * tick_ns, number, convert(frame) if convert else frame, snapped, index
        if head:
            raise EOFError

    def _pcapng(self, stream: BinaryIO, head: bytes) -> Iterator[Record]:
        """Every block has at least 12 bytes: its type, its length, and a word that is the first of `body`."""
        interfaces: list[_Interface] = []
        order, time, read = "<", 0, stream.read
        while len(head) == 12:
            if head.startswith(_SECTION_MAGIC):
                if head[8:] not in _BYTE_ORDERS:
                    raise _Damaged("a section has no byte-order mark")
                order, interfaces = _BYTE_ORDERS[head[8:]], []
                unpack_head, unpack_packet = struct.Struct(order + "3I").unpack, struct.Struct(order + "4I").unpack_from
            kind, size, word = unpack_head(head)
            if not 12 <= size <= MAX_BLOCK_BYTES or size % 4:
                raise _Damaged(f"a block claims {size:,} bytes")
            rest = _exactly(stream, size - 12)
            if (rest[-4:] or head[8:]) != head[4:8]:
                raise _Damaged("a block's two lengths differ")
            if kind == pcapng.SECTION_HEADER and (major := struct.unpack_from(order + "H", rest)[0]) != 1:
                raise _Damaged(f"a section is of pcapng version {major}, and only 1 is known")
            if kind == pcapng.INTERFACE_DESCRIPTION and len(interfaces) < MAX_INTERFACES:
                interfaces.append(_interface(head[8:] + rest[:-4], order))
            elif kind in _NUMBERED_BLOCKS:
                self.frames += 1
            elif kind in (pcapng.ENHANCED_PACKET, _OBSOLETE_PACKET, _SIMPLE_PACKET):
                index = word if kind == pcapng.ENHANCED_PACKET else _short_index(kind, head, order)
                if index >= len(interfaces):
                    raise _Damaged(f"a frame names interface {index}, which is not described")
                interface = interfaces[index]
                if kind == _SIMPLE_PACKET:
                    at, length, kept = 0, word, min(word, interface.snap_length or word)
                else:
                    at, (high, low, kept, length) = 16, unpack_packet(rest)
                    time = (high << 32 | low) * _BILLION // interface.ticks_a_second + interface.offset_ns
                if at + kept > size - 16:
                    raise _Damaged("a frame is longer than its block")
                self.frames += 1
                options = rest[at + kept + -kept % 4 : -4]
                if options and kind != _SIMPLE_PACKET and _had_link_error(options, order):
                    self._link_errors += 1
                elif convert := self._converter(interface.link_type):
                    yield time, self.frames, convert(rest[at : at + kept]), max(0, length - kept), self._index
            head = read(12)
        if head:
            raise EOFError

    def _converter(self, link_type: int) -> Converter | None:
        if link_type in LINK_TYPES:
            return LINK_TYPES[link_type] or bytes
        self._unreadable[link_type] = self._unreadable.get(link_type, 0) + 1
        return None


def open_captures(names: Sequence[str]) -> list[CaptureFile]:
    """Each has been read up to its first frame, so one that is missing or no capture has been refused."""
    if names.count(STANDARD_INPUT) > 1:
        raise InputError("standard input can be read only once")
    files = [CaptureFile(name, index) for index, name in enumerate(names)]
    for file in files:
        file.start()
    return files


def merged(files: Sequence[CaptureFile]) -> Iterator[Record]:
    """The records of all files, by time."""
    readers = [file.records() for file in files]
    return readers[0] if len(readers) == 1 else iter(heapq.merge(*readers, key=itemgetter(0)))


def _exactly(stream: BinaryIO, count: int) -> bytes:
    data = stream.read(count)
    if len(data) < count:
        raise EOFError
    return data


def _short_index(kind: int, head: bytes, order: str) -> int:
    return 0 if kind == _SIMPLE_PACKET else int(struct.unpack_from(order + "H", head, 8)[0])


def _interface(body: bytes, order: str) -> _Interface:
    interface = _Interface(*struct.unpack_from(order + "H2xI", body))
    for code, value in _options(body[8:], order):
        if code == pcapng.OPTION_TIME_RESOLUTION and value:
            interface.ticks_a_second = (2 if value[0] & 0x80 else 10) ** (value[0] & 0x7F)
        elif code == _OPTION_TIME_OFFSET:
            interface.offset_ns = struct.unpack(order + "q", value)[0] * _BILLION
    return interface


def _had_link_error(options: bytes, order: str) -> bool:
    flags = dict(_options(options, order)).get(pcapng.OPTION_PACKET_FLAGS, b"")
    return len(flags) == 4 and bool(struct.unpack(order + "I", flags)[0] & _LINK_ERRORS)


def _options(data: bytes, order: str) -> Iterator[pcapng.Option]:
    at = 0
    while at + 4 <= len(data):
        code, length = struct.unpack_from(order + "HH", data, at)
        if not code:
            return
        yield code, data[at + 4 : at + 4 + length]
        at += 4 + length + -length % 4
