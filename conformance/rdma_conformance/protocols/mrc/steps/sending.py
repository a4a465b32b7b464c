"""What the suite sends to a responder."""

from typing import Literal

from rdma_conformance.protocols.mrc.network import Form, Network, stranger
from rdma_conformance.protocols.mrc.peers import MAIN_QP, requester_of
from rdma_conformance.protocols.mrc.plans import Write
from rdma_conformance.protocols.mrc.requester import Manner, Stamp
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.runner.steps import step
from rdma_conformance.wire import switch

_BATCH = 64
_ETHERNET_BYTES = 14
_BTH_AND_METH_BYTES, _TSETH_BYTES, _RETH_BYTES = 16, 4, 16


@step
def plan(bench: Bench, writes: list[Write], receives: int | None = None, qp: str = MAIN_QP) -> None:
    """Cut writes into packets, which take the next numbers, and post a receive for each immediate or `receives`."""
    requester = requester_of(bench, qp)
    before = len(requester.plan.immediates)
    requester.plan.add(writes)
    post_receives(bench, len(requester.plan.immediates) - before if receives is None else receives, qp)


@step
def post_receives(bench: Bench, count: int, qp: str = MAIN_QP) -> None:
    """Post receives without a buffer."""
    for _ in range(count):
        bench.queue("post_recv", qp=qp, id=next(bench.state(Network).work_ids))
    if count:
        bench.settle()


@step
def send(
    bench: Bench,
    packets: list[int] | None = None,
    through: int | None = None,
    skip: list[int] | None = None,
    order: Literal["forward", "reverse", "odd_first", "shuffled"] = "forward",
    ask: Literal["last", "all", "none"] = "last",
    pace: Literal["pause_before_last", "burst", "one_by_one"] = "pause_before_last",
    rtx: bool = False,
    marked: bool = False,
    stamp: Stamp = "none",
    stamp_value: int | None = None,
    form: Form | None = None,
    port: int | None = None,
    fields: dict[str, int] | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Send `packets`, or else those not yet sent `through` a number, less those to `skip`.

    `ask` says which have the ack request bit. A pause lasts the reaction time, so the SACK after it has one right
    answer. Packets are spread over the QP's planes unless a `port` is given. `form` is another encapsulation.
    """
    requester = requester_of(bench, qp)
    planned = requester.plan.packets
    if packets is None:
        packets = [n for n, packet in planned.items() if not packet.sent and (through is None or n <= through)]
    numbers = _ordered(bench, [number for number in packets if number not in (skip or ())], order)
    requester.begin()
    for place, number in enumerate(numbers):
        last = place == len(numbers) - 1
        if place and (pace == "one_by_one" or (pace == "pause_before_last" and last)):
            bench.settle()
        plane = number % requester.connection.planes if port is None else port
        manner = Manner(ask == "all" or (ask == "last" and last), rtx, marked, stamp, stamp_value, form, plane)
        requester.send(planned[number], manner, fields)


@step
def send_unacceptable(
    bench: Bench,
    packet: int,
    opcode: str | int | None = None,
    resize: int = 0,
    fields: dict[str, int] | None = None,
    shift: dict[str, int] | None = None,
    bad_crc: bool = False,
    cut: int | None = None,
    may_land: bool = False,
    ask: bool = True,
    qp: str = MAIN_QP,
    foreign: Literal["source", "destination"] | None = None,
) -> None:
    """Send a packet that the device must not execute, as it is or spoilt, and let the reaction time pass.

    `fields` replaces fields and `shift` adds to them, `resize` adds bytes to the payload, and `cut` keeps only so
    many bytes from the BTH on. With `may_land`, the bytes that it is aimed at are undefined afterwards. `foreign`
    names an IP address that is to be a third node's.
    """
    requester = requester_of(bench, qp)
    planned = requester.plan.packets[packet]
    widths = {name: field.bits for name, field in bench.codec.wire.fields().items()}
    changes = {name: (planned.fields[name] + by) % (1 << widths[name]) for name, by in (shift or {}).items()}
    if foreign:
        changes |= stranger(requester.connection.form, foreign)
    data = (planned.data + bench.rng.randbytes(max(resize, 0)))[: len(planned.data) + resize]
    if may_land:
        planned.region.undefine(planned.offset, min(len(data), planned.region.length - planned.offset))
    code = planned.opcode if opcode is None else opcode
    headers = ["meth", "reth"] if isinstance(code, int) else None
    options = {"opcode": code, "data": data, "bad_crc": bad_crc, "cut": cut, "headers": headers}
    requester.begin()
    requester.offer(planned, Manner(ask), changes | (fields or {}), **options)
    bench.settle()


@step
def send_beginnings(bench: Bench, packet: int, qp: str = MAIN_QP) -> None:
    """Send a packet's frame cut off after each of its bytes in turn, and never whole."""
    requester = requester_of(bench, qp)
    frame = requester.frame(requester.plan.packets[packet], Manner(ask=True))
    requester.begin()
    for length in range(_ETHERNET_BYTES, len(frame)):
        requester.put(frame[:length])
    bench.settle()


@step
def send_late(bench: Bench, packet: int, after_ns: int, qp: str = MAIN_QP) -> None:
    """Send a packet that stays in the network so long, and must not be executed when it arrives."""
    requester = requester_of(bench, qp)
    bench.send(requester.frame(requester.plan.packets[packet], Manner(ask=True)), delay=after_ns)


@step
def send_trimmed(
    bench: Bench,
    packets: list[int],
    last_hop: bool = False,
    keep: Literal["tseth", "headers", "some_payload", "all"] = "headers",
    rtx: bool = False,
    stamp: Stamp = "none",
    form: Form | None = None,
    qp: str = MAIN_QP,
) -> None:
    """Send packets as a switch leaves them that trims: with its code point, and cut after what `keep` says."""
    requester, settings = requester_of(bench, qp), bench.state(Network).settings
    least = _BTH_AND_METH_BYTES + _TSETH_BYTES
    kept = {"tseth": least, "headers": least + _RETH_BYTES + 4, "some_payload": least + 80, "all": 1 << 16}[keep]
    dscp = settings["dscp_trimmed_last_hop" if last_hop else "dscp_trimmed"]
    requester.begin()
    for number in packets:
        planned = requester.plan.packets[number]
        manner = Manner(ask=True, rtx=rtx, stamp=stamp, form=form)
        trimmable = dict.fromkeys(("ip.dscp", "outer.dscp"), settings["dscp_trimmable"])
        whole = bench.codec.decode(requester.frame(planned, manner, trimmable))
        assert whole
        requester.put(switch.trim(bench.codec, whole, dscp, kept))


@step
def finish(bench: Bench, qp: str = MAIN_QP) -> None:
    """Send what has not been sent, then one more write: a Transport ACK covers it, and all data is in place."""
    requester = requester_of(bench, qp)
    bench.settle()
    requester.plan.add_tail()
    unsent = [number for number, planned in requester.plan.packets.items() if not planned.sent]
    for start in range(0, len(unsent), _BATCH):
        batch = unsent[start : start + _BATCH]
        send(bench, batch, pace="burst", qp=qp)
        requester.await_ack(batch[-1])
    bench.settle()
    try:
        requester.expect_placed(requester.plan.packets.values())
    except Broken as broken:
        message = f"after its Transport ACK, {broken}"
        bench.ledger.broke(
            "6.3.1/direct-placement", message, allowed=broken.allowed, actual=broken.actual, time=bench.now
        )
        raise


@step
def overwrite(bench: Bench, qp: str = MAIN_QP) -> None:
    """Let the host write new bytes over all that was sent, as an application does that reuses its buffer."""
    bench.settle()  # An ACK may run ahead of its data.
    for planned in requester_of(bench, qp).plan.packets.values():
        if planned.sent and planned.lands and planned.data:
            planned.region.write(planned.offset, bytes(byte ^ 0x5A for byte in planned.data))
            planned.lands = False
    bench.settle()


def _ordered(bench: Bench, numbers: list[int], order: str) -> list[int]:
    if order == "shuffled":
        return bench.rng.sample(numbers, len(numbers))
    return {"forward": numbers, "reverse": numbers[::-1], "odd_first": numbers[1::2] + numbers[::2]}[order]
