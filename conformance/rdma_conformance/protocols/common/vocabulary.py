"""The core steps that each protocol implements in its own way. Those in `steps/` are core too, and are written once.

Each function here gives a step's name, its meaning, and the arguments that it takes in every protocol. A protocol's own
`@core_step` of that name has at least these arguments, with these defaults. Its docstring describes the further ones.

Packets are numbered from 0 on each QP, in the order in which they are first sent or were prepared.
"""

from collections.abc import Sequence
from typing import Any, Literal, Unpack

from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import Order, Size
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.steps import contract

Times = int | Literal["always"]
Within = Literal["now", "feedback", "timer"]
"""`feedback` ends before the retransmission timer can expire; `timer` leaves room for several timeouts."""
Access = Literal["local_write", "remote_write", "remote_read", "remote_atomic", "remote_invalidate"]


class Message(Size, total=False):
    opcode: str | Sequence[str]
    """`write` by default. A list gives one message of each."""


# Setting up


@contract
def connect(
    bench: Bench,
    qp: str = MAIN_QP,
    encapsulation: str | None = None,
    mtu: int | None = None,
    ports: int = 1,
    state: Literal["init", "rtr", "rts"] = "rts",
    window: int | None = None,
    settings: dict[str, Any] | None = None,
) -> None:
    """Create a QP and connect it to the suite, over the first so many `ports`. Gives `qpn`, `peer_qpn` and `mtu`.

    By default it has a small MTU and the device's plainest encapsulation. `spec names` lists the `settings`.
    Give a `window` if the device has to keep so many packets in flight from the start. A vector that asks for more
    than the profile offers is unsupported.
    """


@contract
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """Change settings of the whole device, or of one connected `qp`."""


# The device as a requester. Left alone, the suite takes every packet and acknowledges it.


@contract
def post(bench: Bench, batch: Sequence[Message] | None = None, qp: str = MAIN_QP, **message: Unpack[Message]) -> None:
    """Post a work request on the device, with random data and operands.

    It moves `length` bytes, or so many `packets` of which the `last` may be shorter, or else 64 bytes. `count` repeats
    it. `batch` posts several at the same instant: each of its entries takes the same arguments.
    """


@contract
def lose(bench: Bench, packets: Sequence[int] | None = None, times: Times = 1, qp: str = MAIN_QP) -> None:
    """The network loses these packets of the device, or all, so many `times` each, or `always` until `heal`."""


@contract
def hold(bench: Bench, packets: Sequence[int] | None = None, qp: str = MAIN_QP) -> None:
    """These packets of the device, or all, stay in the network unanswered until a step acknowledges them or `heal`."""


@contract
def heal(bench: Bench, qp: str = MAIN_QP) -> None:
    """The network loses and holds no more packets. Those that it holds arrive."""


@contract
def send_ack(bench: Bench, through: int, qp: str = MAIN_QP) -> None:
    """Acknowledge the device's packets up to and including this one."""


@contract
def expect_sent(bench: Bench, packets: int | None = None, qp: str = MAIN_QP) -> None:
    """The device sends so many different packets, by default all that was posted, without waiting for a timeout."""


@contract
def expect_resent(
    bench: Bench, packets: Sequence[int], times: int = 1, within: Within = "feedback", qp: str = MAIN_QP
) -> None:
    """Each of these packets has been resent at least so many `times`: by `now`, on `feedback`, or by the `timer`."""


@contract
def expect_not_resent(
    bench: Bench, packets: Sequence[int] | None = None, but: Sequence[int] = (), qp: str = MAIN_QP
) -> None:
    """None of these packets, or of all `but` some, has been resent, though the device has had time to."""


@contract
def expect_completions(bench: Bench, statuses: Sequence[str] | None = None, qp: str = MAIN_QP) -> None:
    """Every work request that was posted completes with success, or they complete with these `statuses` in turn."""


# The device as a responder. The suite sends only what a step tells it to.


@contract
def prepare(
    bench: Bench,
    batch: Sequence[Message] | None = None,
    receive: bool = True,
    qp: str = MAIN_QP,
    **message: Unpack[Message],
) -> None:
    """Make a message for the suite to send, cut it into packets, and register the memory that it is aimed at.

    Its size is given as for `post`. If it consumes a receive, one is posted, unless `receive` is false.
    """


@contract
def post_receives(bench: Bench) -> None:
    """Post the receives that the prepared messages still lack."""


@contract
def send(
    bench: Bench,
    packets: Sequence[int] | None = None,
    skip: Sequence[int] = (),
    order: Order = "forward",
    ack_request: Literal["last", "all", "none"] = "last",
    marked: bool = False,
    fields: dict[str, int] | None = None,
    port: int | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Send these prepared `packets`, or all that have not been sent, less those to `skip`. The device has to take them.

    A packet that is named a second time is a duplicate. `ack_request` says which of them ask for an acknowledgment,
    `marked` sets ECN's congestion mark, and `fields` replaces header fields.
    """


@contract
def send_unacceptable(
    bench: Bench,
    packets: Sequence[int] | None = None,
    fields: dict[str, int] | None = None,
    opcode: int | None = None,
    cut: int | None = None,
    bad_crc: bool = False,
    qp: str = MAIN_QP,
) -> None:
    """Send prepared packets that the device must not carry out, as they are or damaged. They can be sent again later.

    `fields` and `opcode` replace their own, and `cut` keeps only so many bytes of the transport headers and payload.
    """


@contract
def expect_ack(bench: Bench) -> None:
    """The packets that were sent last are acknowledged."""


@contract
def expect_nak(bench: Bench, statuses: Sequence[str]) -> None:
    """The packets that were sent last draw a NAK with one of these statuses, named as the protocol names them."""


@contract
def expect_placed(bench: Bench) -> None:
    """The payload of every packet that the device had to take is in memory."""


@contract
def expect_untouched(bench: Bench) -> None:
    """The memory that the packets which were sent last are aimed at is as it was."""


@contract
def expect_delivered(bench: Bench) -> None:
    """Every message that was sent is acknowledged and in memory, and has completed its receive or been answered."""
