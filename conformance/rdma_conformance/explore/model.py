"""What an episode is made of. These are the arguments of its vector's one step."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypedDict

Side = Literal["device", "partner"]

USES_A_RECEIVE = ("write_imm", "send", "send_imm", "read_imm")
ATOMIC_BYTES = 8


class Work(TypedDict):
    """One work request."""

    by: Side
    opcode: str
    length: int
    qp: NotRequired[int]
    """Which of several QPs carries it, from 0."""
    at: NotRequired[int]
    """When it is posted, but not before the earlier ones of its side."""
    receive_at: NotRequired[int]
    """The same for the receive that it takes."""


class Impairment(TypedDict):
    """Something that the network does to the `count` frames of one side, from its `frame`th on."""

    kind: Literal["drop", "delay", "duplicate", "mark", "trim", "corrupt", "outage"]
    of: Side
    frame: int
    count: NotRequired[int]
    ns: NotRequired[int]
    """How late a delayed frame or a duplicate is, or for how long an outage takes that frame's plane down."""


def qp_of(work: Work) -> str:
    return f"qp{work.get('qp', 0)}"


def other(side: Side) -> Side:
    return "partner" if side == "device" else "device"


def packets_of(work: Iterable[Work], mtu: int) -> int:
    """At most."""
    return sum(item["length"] // mtu + 1 for item in work)
