"""What the suite sends to a responder."""

from collections.abc import Sequence
from functools import partial
from typing import Literal, Unpack

from rdma_conformance.protocols.common.contents import judge_memory
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.work import Order, each_message, in_order
from rdma_conformance.protocols.mrc.peer.messages import Write
from rdma_conformance.protocols.mrc.peer.node import Encapsulation, Node, stranger
from rdma_conformance.protocols.mrc.peer.peer import requester_of
from rdma_conformance.protocols.mrc.peer.requester import SendOptions, Stamp
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Refused, Unsupported
from rdma_conformance.runner.steps import core_step, public_step, step
from rdma_conformance.wire import switch

_BATCH = 64
_ETHERNET_BYTES = 14
_BTH_AND_METH_BYTES, _TSETH_BYTES, _RETH_BYTES = 16, 4, 16


@core_step
def prepare(
    bench: Bench,
    batch: Sequence[Write] | None = None,
    receive: bool = True,
    qp: str = MAIN_QP,
    receives: int | None = None,
    **message: Unpack[Write],
) -> None:
    """`receives` posts exactly that many receives, however many are needed.

    `align: 3` puts the address 3 bytes beyond a multiple of 8. `overhang: 1` makes the write reach one byte beyond the
    end of its region, and a negative number makes it start before the region. `key` makes the R_Key invalid in the
    named way. `never_sent: 5` builds no write, and skips five PSNs instead.
    """
    requester = requester_of(bench, qp)
    before = len(requester.plan.immediates)
    requester.plan.add(each_message(message, batch, requester.connection.settings["mtu"]))
    post_receives(bench, receive * (len(requester.plan.immediates) - before) if receives is None else receives, qp)


@core_step
def post_receives(bench: Bench, count: int | None = None, qp: str = MAIN_QP, buffer: int = 0) -> None:
    """`count` posts exactly that many receives, however many are needed.

    `buffer: 64` gives each a buffer of 64 bytes, which the device must leave unchanged. A WriteIMM needs no buffer, so
    the test is unsupported if the device does not accept a receive that has one.
    """
    plan, node = requester_of(bench, qp).plan, bench.state(Node)
    count = max(len(plan.immediates) - plan.receives_posted, 0) if count is None else count
    plan.receives_posted += count
    for _ in range(count):
        if buffer:
            _post_with_buffer(bench, qp, buffer)
        else:
            bench.queue("post_recv", qp=qp, id=next(node.work_ids))
    if count:
        bench.settle()


def _post_with_buffer(bench: Bench, qp: str, length: int) -> None:
    node = bench.state(Node)
    region = bench.memory.region(node.region_name("receive"), length, ["local_write"])
    local = {"region": region.name, "offset": 0, "length": length}
    bench.call_many()
    try:
        bench.call("post_recv", qp=qp, id=next(node.work_ids), local=local)
    except (Refused, Unsupported) as refusal:
        raise Unsupported(f"the device takes no receive with a buffer: {refusal}") from None


@core_step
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
    through: int | None = None,
    pace: Literal["pause_before_last", "burst", "one_by_one"] = "pause_before_last",
    rtx: bool = False,
    stamp: Stamp = "none",
    stamp_value: int | None = None,
    form: Encapsulation | None = None,
) -> None:
    """`through: 3` sends the unsent packets only up to number 3.

    The packets are spread over the QP's planes, unless you give a `port`. By default the suite pauses for the reaction
    time before the last packet, so that only one SACK is correct after it. `pace` changes that.

    `rtx` sets the retransmission bit, `stamp` adds a timestamp header (TSETH), and `form` uses a different
    encapsulation from the QP's.
    """
    requester = requester_of(bench, qp, about_to_send=True)
    planned = requester.plan.packets
    if packets is None:
        packets = [n for n, packet in planned.items() if not packet.sent and (through is None or n <= through)]
    numbers = in_order([number for number in packets if number not in skip], order, bench.rng)
    requester.begin()
    for place, number in enumerate(numbers):
        last = place == len(numbers) - 1
        if place and (pace == "one_by_one" or (pace == "pause_before_last" and last)):
            bench.settle()
        plane = number % requester.connection.planes if port is None else port
        ask = ack_request == "all" or (ack_request == "last" and last)
        how = SendOptions(ask, rtx, marked, stamp, stamp_value, form, plane)
        requester.send(requester.plan.packet(number), how, fields)


@core_step
def send_unacceptable(
    bench: Bench,
    packets: Sequence[int] | None = None,
    fields: dict[str, int] | None = None,
    opcode: str | int | None = None,
    cut: int | None = None,
    bad_crc: bool = False,
    qp: str = MAIN_QP,
    ack_request: Literal["all", "none"] = "all",
    resize: int = 0,
    shift: dict[str, int] | None = None,
    may_land: bool = False,
    foreign: Literal["source", "destination"] | None = None,
) -> None:
    """`shift: {bth.psn: 1}` adds 1 to that field, and `resize: 4` adds four bytes to the payload.

    `foreign` replaces the source or destination IP address with that of a third node. With `may_land`, the device is
    allowed to change the packet's target memory.
    """
    requester = requester_of(bench, qp, about_to_send=True)
    plan, widths = requester.plan, {name: field.bits for name, field in bench.codec.wire.fields().items()}
    unsent = [planned for planned in plan.packets.values() if not planned.sent]
    requester.begin()
    for planned in unsent if packets is None else map(plan.packet, packets):
        changes = {name: (planned.fields[name] + by) % (1 << widths[name]) for name, by in (shift or {}).items()}
        if foreign:
            changes |= stranger(requester.connection.encapsulation, foreign)
        data = (planned.data + bench.rng.randbytes(max(resize, 0)))[: len(planned.data) + resize]
        if may_land:
            planned.region.undefine(planned.offset, min(len(data), planned.region.length - planned.offset))
        code = planned.opcode if opcode is None else opcode
        headers = ["meth", "reth"] if isinstance(code, int) else None
        options = {"opcode": code, "data": data, "bad_crc": bad_crc, "cut": cut, "headers": headers}
        requester.offer(planned, SendOptions(ack_request == "all"), changes | (fields or {}), **options)
    bench.settle()


@step
def send_beginnings(bench: Bench, packet: int, qp: str = MAIN_QP) -> None:
    """Send a packet's frame cut off after each of its bytes in turn, and never whole."""
    requester = requester_of(bench, qp)
    frame = requester.frame(requester.plan.packets[packet], SendOptions(ask=True))
    requester.begin()
    for length in range(_ETHERNET_BYTES, len(frame)):
        requester.put(frame[:length])
    bench.settle()


@step
def send_late(bench: Bench, packet: int, after_ns: int, qp: str = MAIN_QP) -> None:
    """Send a packet that stays in the network so long, and must not be executed when it arrives."""
    requester = requester_of(bench, qp)
    bench.send(requester.frame(requester.plan.packets[packet], SendOptions(ask=True)), delay=after_ns)


@public_step
def send_trimmed(
    bench: Bench,
    packets: list[int],
    last_hop: bool = False,
    keep: Literal["tseth", "headers", "some_payload", "all"] = "headers",
    rtx: bool = False,
    stamp: Stamp = "none",
    form: Encapsulation | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Send prepared packets as if a switch had trimmed them.

    They have the DSCP of a trimmed packet, and are cut off after the part that `keep` names.
    """
    requester, settings = requester_of(bench, qp, about_to_send=True), bench.state(Node).settings
    least = _BTH_AND_METH_BYTES + _TSETH_BYTES
    kept = {"tseth": least, "headers": least + _RETH_BYTES + 4, "some_payload": least + 80, "all": 1 << 16}[keep]
    dscp = settings["dscp_trimmed_last_hop" if last_hop else "dscp_trimmed"]
    requester.begin()
    for number in packets:
        planned = requester.plan.packets[number]
        how = SendOptions(ask=True, rtx=rtx, stamp=stamp, encapsulation=form)
        trimmable = dict.fromkeys(("ip.dscp", "outer.dscp"), settings["dscp_trimmable"])
        whole = bench.codec.decode(requester.frame(planned, how, trimmable))
        assert whole
        requester.put(switch.trim(bench.codec, whole, dscp, kept))


@public_step
def finish(bench: Bench, qp: str = MAIN_QP) -> None:
    """Send all that has not been sent, and then one more write, to prove that the QP still works.

    A Transport ACK must cover that write, and all data must be in memory.
    """
    requester = requester_of(bench, qp)
    bench.settle()
    requester.plan.add_tail()
    unsent = [number for number, planned in requester.plan.packets.items() if not planned.sent]
    for start in range(0, len(unsent), _BATCH):
        batch = unsent[start : start + _BATCH]
        send(bench, batch, pace="burst", qp=qp)
        requester.await_ack(batch[-1])
    bench.settle()
    expect_placed = partial(requester.expect_placed, requester.plan.packets.values())
    if not judge_memory(bench, expect_placed, "after its Transport ACK", "6.3.1/direct-placement"):
        expect_placed()


@public_step
def overwrite(bench: Bench, qp: str = MAIN_QP) -> None:
    """Overwrite all memory that the suite's packets wrote to, as an application does when it reuses a buffer."""
    bench.settle()  # An ACK may run ahead of its data.
    for planned in requester_of(bench, qp).plan.packets.values():
        if planned.sent and planned.lands and planned.data:
            planned.region.write(planned.offset, bytes(byte ^ 0x5A for byte in planned.data))
            planned.lands = False
    bench.settle()
