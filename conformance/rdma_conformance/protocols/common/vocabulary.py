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
    """Create a queue pair (QP) and connect it to the suite. Returns `qpn`, `peer_qpn` and `mtu`.

    By default the QP uses one port, a small MTU and the device's simplest encapsulation. `ports: 2` uses the first two
    ports. `window: 8` sets the device up to keep 8 packets in flight from the start. `rdma-conform spec names` lists
    the `settings`. If the step asks for more than the profile offers, the test is unsupported.
    """


@contract
def configure(bench: Bench, qp: str | None = None, **settings: Any) -> None:
    """Change settings of the whole device, or of one connected `qp`."""


# The device as a requester. Left alone, the suite takes every packet and acknowledges it.


@contract
def post(bench: Bench, batch: Sequence[Message] | None = None, qp: str = MAIN_QP, **message: Unpack[Message]) -> None:
    """Post a work request on the device, with random data and operands.

    Give its size in bytes, as in `length: 100`, or in packets, as in `packets: 3`. The default is 64 bytes. With
    `packets`, `last` is the number of bytes in the last packet. The default `opcode` is `write`.

    `count: 5` posts the request five times. `batch` posts several different requests at the same instant, and each of
    its entries takes the arguments above.
    """


@contract
def lose(bench: Bench, packets: Sequence[int] | None = None, times: Times = 1, qp: str = MAIN_QP) -> None:
    """From now on, the network drops the device's `packets` with these numbers, or by default all of them.

    Each is dropped once. `times: 2` drops its first retransmission too, and `times: always` drops every copy until the
    step `heal`.
    """


@contract
def hold(bench: Bench, packets: Sequence[int] | None = None, qp: str = MAIN_QP) -> None:
    """From now on, the network holds back the device's `packets` with these numbers, or by default all of them.

    They get no answer until a step acknowledges them, or until the step `heal`.
    """


@contract
def heal(bench: Bench, qp: str = MAIN_QP) -> None:
    """Stop dropping and holding packets. The packets that the network holds now arrive."""


@contract
def send_ack(bench: Bench, through: int, qp: str = MAIN_QP) -> None:
    """Acknowledge the device's packets up to and including the one numbered `through`."""


@contract
def expect_sent(bench: Bench, packets: int | None = None, qp: str = MAIN_QP) -> None:
    """Check that the device sends this number of different `packets`, without waiting for a timeout.

    By default it must send everything that was posted.
    """


@contract
def expect_resent(
    bench: Bench, packets: Sequence[int], times: int = 1, within: Within = "feedback", qp: str = MAIN_QP
) -> None:
    """Check that the device retransmits each of these `packets`, at least this number of `times`.

    `within` is the deadline. With `now`, it must have done so already. With `feedback`, it must do so in response to
    acknowledgments, before its timer can expire. With `timer`, it may wait for timeouts.
    """


@contract
def expect_not_resent(
    bench: Bench, packets: Sequence[int] | None = None, but: Sequence[int] = (), qp: str = MAIN_QP
) -> None:
    """Check that the device has retransmitted none of these `packets`, after giving it time to do so.

    Without `packets`, the step checks all packets except those listed under `but`.
    """


@contract
def expect_completions(bench: Bench, statuses: Sequence[str] | None = None, qp: str = MAIN_QP) -> None:
    """Check that every posted work request completes with success.

    To expect errors, list the status of each completion in order, as in `statuses: [success, rem_access_err]`.
    """


# The device as a responder. The suite sends only what a step tells it to.


@contract
def prepare(
    bench: Bench,
    batch: Sequence[Message] | None = None,
    receive: bool = True,
    qp: str = MAIN_QP,
    **message: Unpack[Message],
) -> None:
    """Build a message for the suite to send, cut it into packets, and register its target memory on the device.

    Nothing is sent until the step `send`. Give the size and `opcode` as for `post`. If the message needs a receive, the
    step posts one, unless `receive` is false.
    """


@contract
def post_receives(bench: Bench) -> None:
    """Post a receive for each prepared message that needs one and does not have one yet."""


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
    """Send prepared packets, which the device must accept.

    By default the step sends all that have not been sent yet. `packets: [0, 2]` sends only those, and `skip: [1]`
    leaves that one out. A packet that was sent before is sent again, as a duplicate.

    `order` reorders the packets: `last_first` moves the last one to the front, and `first_last` moves the first one to
    the end. `ack_request` says which of them ask for an acknowledgment. `marked` sets the ECN congestion mark, and
    `fields` overrides header fields.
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
    """Send prepared packets that the device must not execute, either unchanged or damaged.

    `fields` and `opcode` override the packets' own, and `bad_crc` corrupts the CRC. `cut: 20` keeps only the first 20
    bytes of the transport headers and payload. A later `send` can still send the same packets undamaged.
    """


@contract
def expect_ack(bench: Bench) -> None:
    """Check that the device acknowledges the packets that were sent last."""


@contract
def expect_nak(bench: Bench, statuses: Sequence[str]) -> None:
    """Check that the device answers the packets that were sent last with a NAK that has one of these `statuses`."""


@contract
def expect_placed(bench: Bench) -> None:
    """Check that the payload of every packet that the device had to accept is in its memory."""


@contract
def expect_untouched(bench: Bench) -> None:
    """Check that the packets that were sent last have not changed their target memory."""


@contract
def expect_delivered(bench: Bench) -> None:
    """Check that every message that was sent has been delivered.

    It must be acknowledged and in memory. A message that needs a receive must have completed it, and a read or an
    atomic must have been answered.
    """
