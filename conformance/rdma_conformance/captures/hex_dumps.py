"""Frames written as hex: plain digits, or a dump with offsets as tcpdump, Wireshark, xxd and `hexdump -C` print it."""

import re

from rdma_conformance.errors import InputError

MAX_FRAME_BYTES = 65_000

# A mail or a spreadsheet may have put a mark before each line.
_LINE = re.compile(r"[\s>,;]*(?:0x)?(?P<offset>[0-9a-f]{4,8})(?P<gap>:\s+|\s+)(?P<rest>[0-9a-f]{2}.*)", re.IGNORECASE)
_PAIRS = re.compile(r"(?:[0-9a-f]{2})+", re.IGNORECASE)
_SEPARATORS = re.compile(r"0[xX]|\\x|[\s:,-]")
_OFFSET_WITHIN_A_LINE = re.compile(r"\s(?=0x[0-9a-f]{4}:\s|0[0-9a-f]{2}0 +[0-9a-f]{2}(?: |$))", re.IGNORECASE)


def is_dump(text: str) -> bool:
    return any(map(_dump_line, text.splitlines()))


def is_hex_text(text: str) -> bool:
    return bool(re.fullmatch(r"[0-9a-fA-F]+", _SEPARATORS.sub("", text)))


def frames_in(text: str, source: str) -> list[bytes]:
    """`source` names the text in messages. A dump may hold several frames, each of which starts at offset 0."""
    if is_dump(text):
        frames = _dumped_frames(text, source)
    elif _PAIRS.fullmatch(_SEPARATORS.sub("", text)):
        frames = [bytes.fromhex(_SEPARATORS.sub("", text))]
    else:
        raise InputError(f"{source}: give pairs of hex digits, or a hex dump as tcpdump or Wireshark prints it")
    if max(map(len, frames)) > MAX_FRAME_BYTES:
        raise InputError(f"{source}: a frame may have at most {MAX_FRAME_BYTES:,} bytes")
    return frames


def _dump_line(line: str) -> tuple[int, str] | None:
    """The offset and what follows it. An offset differs from data by a colon, a wider gap or its number of digits."""
    found = _LINE.fullmatch(line)
    if not found:
        return None
    offset, gap, rest = found.groups()
    group = rest.split()[0]
    # Plain hex in even groups may end in a shorter one.
    has_other_groups = len(group) != len(offset) and (len(rest.split()) > 1 or offset.startswith("0"))
    is_data = _PAIRS.fullmatch(group) and (":" in gap or len(gap) > 1 or has_other_groups)
    return (int(offset, 16), rest) if is_data else None


def _dumped_frames(text: str, source: str) -> list[bytes]:
    """Other lines, such as tcpdump's summary of each packet, are passed over."""
    lines = text.strip().splitlines()
    if len(lines) == 1:  # Pasting may have turned the line ends into spaces.
        lines = _OFFSET_WITHIN_A_LINE.split(lines[0])
    frames: list[bytearray] = []
    for number, line in enumerate(lines, 1):
        if not (found := _dump_line(line)):
            continue
        offset, rest = found
        if not offset:
            frames.append(bytearray())
        if offset != (due := len(frames[-1]) if frames else 0):
            raise InputError(f"{source}: line {number} of the hex dump has offset {offset:#x}, where {due:#x} is due")
        frames[-1] += _bytes_of(rest, f"{source}: line {number} of the hex dump")
    return [bytes(frame) for frame in frames]


def _bytes_of(rest: str, place: str) -> bytes:
    """A wider gap or a bar sets off the column of text. Single bytes may have a gap of two spaces in their middle."""
    is_bytewise = len(rest.split()[0]) == 2
    groups = re.split(r"\s{3}|\|" if is_bytewise else r"\s{2}", rest, maxsplit=1)[0].split()
    if wrong := next((group for group in groups if not _PAIRS.fullmatch(group)), None):
        raise InputError(f"{place} has '{wrong[:20]}' among its bytes; copy the dump without its column of text")
    return bytes.fromhex("".join(groups))
