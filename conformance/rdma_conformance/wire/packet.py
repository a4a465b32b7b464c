"""A decoded frame."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

Fields = dict[str, Any]


class Problem(StrEnum):
    """Why a frame cannot be read as a whole packet. A wrong CRC is not among them: see `Packet.crc_ok`."""

    SHORT = "too short for its headers"
    UNKNOWN_OPCODE = "undefined opcode"
    BAD_LENGTH = "an IP or UDP length disagrees with the frame"
    BAD_PAD = "the pad count exceeds what follows the headers"
    BAD_ICV = "wrong PSP integrity check value"
    TRIMMED = "trimmed"
    """Shorter than its UDP length says, and without its CRC. Only the DSCP shows that a switch did it."""
    SNAPPED = "headers cut off by the capture"
    ENCRYPTED = "encrypted with a key that is not known"


@dataclass(slots=True, eq=False)
class Packet:
    """One frame of a protocol under test, with when and where it was seen."""

    raw: bytes
    fields: Fields
    """By `layer.field`, in wire order. Numbers, except that MAC and IP addresses are bytes."""
    opcode: str | None
    """The opcode's name in spec/, or None when it is undefined or missing."""
    encapsulation: str
    start: int
    """Where the transport's first header begins in `raw`."""
    size: int
    """Bytes from `start` to the end of the packet as it was sent, CRC included."""
    body: bytes | int
    """The payload, or where it starts in `raw`. Most payloads are never looked at, and so need no copy."""
    crc_ok: bool | None
    """None when the encapsulation has no CRC, or a capture or a switch cut it off."""
    problem: Problem | None = None
    """Why it is no well-formed packet. `fields` then holds the headers that were whole."""
    snapped: int = 0
    """Bytes that a capture left off the end."""
    length: int = 0
    """The payload's length as it was sent: `len(payload)`, unless a capture cut it."""
    time: int = 0
    port: int = 0
    number: int = 0
    """Its place in the trace or capture, from 1."""

    @property
    def payload(self) -> bytes:
        """What follows the headers, without the CRC and without the padding that a pad field announces."""
        body = self.body
        return self.raw[body : body + self.length] if isinstance(body, int) else body

    def __getitem__(self, field: str) -> Any:
        return self.fields[field]

    def seen(self, time: int, port: int, number: int) -> "Packet":
        """The same packet at another time and place."""
        return Packet(
            self.raw, self.fields, self.opcode, self.encapsulation, self.start, self.size, self.body,
            self.crc_ok, self.problem, self.snapped, self.length, time, port, number,
        )  # fmt: skip
