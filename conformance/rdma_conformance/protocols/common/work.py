"""Messages as a scenario describes them: how long they are, how many, and in which order their packets go."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict, TypeVar

_T = TypeVar("_T")

SHORT_MESSAGE_BYTES = 64
Order = Literal["forward", "reverse", "odd_first", "last_first", "first_last", "shuffled"]


class Size(TypedDict, total=False):
    """A message has `length` bytes, or so many `packets`. With neither it has 64 bytes."""

    length: int
    packets: int
    last: int
    """The bytes in the last of the `packets`. It is full by default, and a negative number counts back from that."""
    count: int
    """As many messages like this one."""


def each_message(shared: Mapping[str, Any], batch: Sequence[Mapping[str, Any]] | None, mtu: int) -> list[Any]:
    """One mapping for each message, with its `opcode` and its `length` in bytes filled in."""
    messages = []
    for entry in [{}] if batch is None else batch:
        message = {"opcode": "write", **shared, **entry}
        opcodes = [message["opcode"]] if isinstance(message["opcode"], str) else list(message["opcode"])
        single = message | {"length": _length_of(message, mtu), "count": 1}
        messages += [single | {"opcode": opcode} for opcode in opcodes * message.get("count", 1)]
    return messages


def in_order(items: list[_T], order: Order, rng: random.Random) -> list[_T]:
    match order:
        case "reverse":
            return items[::-1]
        case "odd_first":
            return items[1::2] + items[::2]
        case "last_first":
            return items[-1:] + items[:-1]
        case "first_last":
            return items[1:] + items[:1]
        case "shuffled":
            return rng.sample(items, len(items))
    return items


def _length_of(message: Mapping[str, Any], mtu: int) -> int:
    if "length" in message:
        length = message["length"]
    elif "packets" in message or "last" in message:
        last = message.get("last", 0)
        length = (message.get("packets", 1) - 1) * mtu + (last if last > 0 else mtu + last)
    else:
        length = SHORT_MESSAGE_BYTES
    if length < 0:
        raise ValueError(f"a message cannot have {length} bytes")
    return int(length)
