"""Setting the scene: connections, regions, receives and messages."""

from collections.abc import Sequence
from typing import Any, Literal

from rdma_conformance.protocols.metaroce import numbers
from rdma_conformance.protocols.metaroce.initiator.message import Message, Receive
from rdma_conformance.protocols.metaroce.initiator.script import Script
from rdma_conformance.protocols.metaroce.peer.connection import MAIN_QP, Peer, connection_of
from rdma_conformance.protocols.metaroce.peer.requests import ATOMIC_BYTES
from rdma_conformance.protocols.metaroce.steps.connect import connect
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.runner.outcomes import Refused, Unsupported
from rdma_conformance.runner.steps import step

Operation = Literal[
    "write", "write_imm", "send", "send_last", "send_imm", "send_invalidate",
    "read", "read_imm", "fetch_add", "compare_swap",
]  # fmt: skip
Access = Literal["local_write", "remote_write", "remote_read", "remote_atomic", "remote_invalidate"]

_ACCESS: dict[str, list[Access]] = {
    "write": ["local_write", "remote_write"],
    "write_imm": ["local_write", "remote_write"],
    "send_invalidate": ["local_write", "remote_write", "remote_invalidate"],
    "read": ["remote_read"],
    "read_imm": ["remote_read"],
    "fetch_add": ["local_write", "remote_atomic"],
    "compare_swap": ["local_write", "remote_atomic"],
}
_ADDRESS_MASK = _OPERAND_MASK = (1 << 64) - 1


@step
def connect_responder(
    bench: Bench, flows: int = 1, tags: Sequence[int] = (), settings: dict[str, Any] | None = None, **options: Any
) -> dict[str, int]:
    """As `connect`, with at least `flows` receive flows. Unsupported beyond the profile's flows, tags or QPs."""
    profile = bench.profile
    qps = len(bench.state(Peer).connections) + 1
    for limit, needed in (("max_rx_flows", flows), ("max_tags", max(tags, default=0) + 1), ("max_qps", qps)):
        if needed > profile[limit]:
            raise Unsupported(f"the vector needs a {limit} of {needed}")
    if flows > profile["default_rx_flow_count"]:
        settings = {"flow_count" if flows <= profile["max_tx_flows"] else "rx_flow_count": flows, **(settings or {})}
    return connect(bench, tags=tags, settings=settings, **options)


@step
def register_region(
    bench: Bench, name: str, access: Sequence[Access], length: int = 64, pd: int = 0, value: int | None = None
) -> None:
    """Register a region of random bytes. `value` goes into its first eight, as an atomic sees them.

    In verbs only a memory window can be invalidated, and it is bound through a QP of its own protection domain. So a
    region with `remote_invalidate` in another domain is given such a QP first.
    """
    if pd and "remote_invalidate" in access and len(bench.state(Peer).connections) < bench.profile["max_qps"]:
        connect(bench, qp=f"binds_{name}", create={"pd": pd})
    region = bench.memory.region(name, length, access, pd)
    if value is not None:
        region.write(0, value.to_bytes(ATOMIC_BYTES, bench.profile["atomic_byte_order"]))


@step
def prepare(
    bench: Bench,
    op: Operation,
    name: str = "message",
    packets: int = 1,
    tail: int = 64,
    length: int | None = None,
    count: int = 1,
    flows: Sequence[int] = (0,),
    first: Sequence[int] = (),
    skip_fsns: int = 0,
    region: str | None = None,
    offset: int = 0,
    receive: bool = True,
    offered: bool = True,
    tag: int = 0,
    qp: str = MAIN_QP,
    **header: int,
) -> None:
    """Make `count` messages of this name, whose packets take FSNs on `flows` in turn and wait for `inject`.

    Each moves `length` bytes, or else `packets` packets of which the last holds `tail` bytes; a `tail` of 0 or less
    counts back from the MTU. It acts on `region` at `offset`, by default on a new region of just its size; for
    `send_invalidate` that is the region to invalidate. A receive of just its size is posted, unless `receive` is false.
    The POSNs in `first` get their FSNs before the others, and `skip_fsns` are left out before any, as if lost.
    `offered: false` is for an operation that the device lacks. `header` may give `msn`, `csn`, `immediate`, `operand`
    and `compare`.
    """
    connection, script = connection_of(bench, qp), bench.state(Script)
    feature = "atomics" if op in numbers.ATOMICS else op
    if offered and feature not in bench.profile.features:
        raise Unsupported(f"the profile lacks the feature {feature}")
    if op in numbers.ATOMICS:
        length = ATOMIC_BYTES
    elif length is None:
        length = (packets - 1) * connection.mtu + (tail if tail > 0 else connection.mtu + tail)
    connection.sender.flows[flows[0]].next_fsn += skip_fsns
    for index in range(count):
        target = bench.memory.regions[region] if region else _own_region(bench, op, offset + length)
        message = _message(bench, name, op, qp, tag, length, target, offset, header)
        in_turn = sorted(message.packets, key=lambda packet: packet.fields["meth.posn"] not in first)
        for turn, packet in enumerate(in_turn, index * len(message.packets)):
            connection.sender.bind(packet, flows[turn % len(flows)])
        script.messages.append(message)
        if receive and message.takes_receive:
            _post(bench, message)


@step
def post_receive(
    bench: Bench,
    messages: Sequence[str] | None = None,
    room: int = 0,
    defect: Literal["read_only", "beyond_region", "other_domain"] | None = None,
    fenced: bool = False,
) -> None:
    """Post the receives that these messages, or all, still lack. Each buffer has `room` bytes more than its send.

    A `defect` makes the buffer fail its local checks. `fenced` sets the completion fence.
    """
    script = bench.state(Script)
    script.begin(script.latest)
    for message in script.named(messages):
        if message.takes_receive and not message.receive:
            _post(bench, message, room, defect, fenced)


@step
def post_shared(bench: Bench, count: int = 1, length: int = 64, srq: str = "srq") -> None:
    """Post receives to a shared queue. All the receives of a vector are numbered from 0 in the order of posting."""
    script = bench.state(Script)
    script.begin(script.latest)
    for _ in range(count):
        buffer = _new_region(bench, length, ["local_write"])
        receive = Receive(len(script.receives), buffer)
        script.receives.append(receive)
        script.shared.append(receive)
        bench.call("post_recv", srq=srq, id=receive.id, local={"region": buffer.name, "offset": 0, "length": length})


@step
def reuse_memory(bench: Bench, messages: Sequence[str] | None = None) -> None:
    """The application overwrites what these messages, or all, have delivered, as it may once it has seen them."""
    for message in bench.state(Script).named(messages):
        if message.region and message.data:
            message.region.write(message.offset, bench.rng.randbytes(len(message.data)))


def _new_region(bench: Bench, length: int, access: Sequence[str], pd: int = 0) -> Region:
    return bench.memory.region(f"region{len(bench.memory.regions)}", length, access, pd)


def _own_region(bench: Bench, op: str, length: int) -> Region | None:
    return _new_region(bench, length or ATOMIC_BYTES, _ACCESS[op]) if op in _ACCESS else None


def _message(
    bench: Bench, name: str, op: str, qp: str, tag: int, length: int, target: Region | None, offset: int, header: Any
) -> Message:
    connection, bits = connection_of(bench, qp), bench.rng.getrandbits
    opcode = "send" if op == "send_last" else op
    payload = b"" if op in numbers.WORK_WITH_RESPONSE else bench.rng.randbytes(length)
    header = {"immediate": bits(32), "operand": bits(64), **header}
    data, answer = payload, b""
    if target:
        header |= {"address": (target.address + offset) & _ADDRESS_MASK, "rkey": target.rkey}
    if target and op != "send_invalidate":
        image = bench.state(Script).images.setdefault(target.name, bytearray(target.initial()))
        if op in numbers.WORK_WITH_RESPONSE:
            answer = bytes(image[offset : offset + length])
        if op in numbers.ATOMICS:
            data = _atomic_result(bench, op, answer, header)
        if 0 <= offset <= len(image) - len(data):
            image[offset : offset + len(data)] = data
    packets = connection.sender.message(opcode, payload, tag=tag, length=length, send_last=op == "send_last", **header)
    region = None if op.startswith("send") else target
    return Message(name, opcode, connection, tag, packets, data, answer, region, offset, stray="msn" in header)


def _atomic_result(bench: Bench, op: str, before: bytes, header: dict[str, int]) -> bytes:
    """A CmpSwap for which no `compare` is given gets one that matches."""
    order = bench.profile["atomic_byte_order"]
    original = int.from_bytes(before, order)
    if op == "fetch_add":
        result = (original + header["operand"]) & _OPERAND_MASK
    else:
        result = header["operand"] if header.setdefault("compare", original) == original else original
    return result.to_bytes(ATOMIC_BYTES, order)


def _post(bench: Bench, message: Message, room: int = 0, defect: str | None = None, fenced: bool = False) -> None:
    script = bench.state(Script)
    receive = message.receive = Receive(len(script.receives), None, message)
    script.receives.append(receive)
    arguments: dict[str, Any] = {"qp": message.connection.tags[message.tag].name, "id": receive.id}
    if length := (len(message.data) if message.is_send else 0) + room:
        access = [] if defect == "read_only" else ["local_write"]
        registered = length // 2 if defect == "beyond_region" else length
        receive.buffer = _new_region(bench, registered, access, pd=int(defect == "other_domain"))
        arguments["local"] = {"region": receive.buffer.name, "offset": 0, "length": length}
    if message.is_send:
        message.region = receive.buffer
    if fenced:
        bench.call("control", call="post_fenced_recv", arguments=arguments)
        return
    try:
        bench.call("post_recv", **arguments)
    except Refused as refusal:
        raise Unsupported(f"the device does not take receive {receive.id}: {refusal}") from None
