"""Making the messages that the suite sends, and the regions that they act on."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Unpack

from rdma_conformance.protocols.common.checks import require_feature
from rdma_conformance.protocols.common.vocabulary import Access
from rdma_conformance.protocols.common.work import Size, each_message
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import ATOMIC_BYTES
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.messages import Message
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.protocols.metaroce.steps.connections import open_connection
from rdma_conformance.protocols.metaroce.steps.responder.receives import post_receive_for
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.steps import core_step, step

Operation = Literal[
    "write", "write_imm", "send", "send_last", "send_imm", "send_invalidate",
    "read", "read_imm", "fetch_add", "compare_swap",
]  # fmt: skip

_ADDRESS_MASK = _OPERAND_MASK = (1 << 64) - 1
_ACCESS: dict[str, list[Access]] = {
    "write": ["local_write", "remote_write"],
    "write_imm": ["local_write", "remote_write"],
    "send_invalidate": ["local_write", "remote_write", "remote_invalidate"],
    "read": ["remote_read"],
    "read_imm": ["remote_read"],
    "fetch_add": ["local_write", "remote_atomic"],
    "compare_swap": ["local_write", "remote_atomic"],
}


@core_step
def register_region(
    bench: Bench, name: str, access: Sequence[Access], length: int = 64, pd: int = 0, value: int | None = None
) -> dict[str, int]:
    """`value` is stored in the region's first eight bytes, in the byte order of the device's atomics.

    In verbs only a memory window can be invalidated, and it is bound through a QP of its own protection domain. So for
    a region with `remote_invalidate` in another domain, the step first creates such a QP.
    """
    if pd and "remote_invalidate" in access and len(bench.state(MetaRocePeer).connections) < bench.profile["max_qps"]:
        open_connection(bench, qp=f"binds_{name}", create={"pd": pd})
    region = bench.memory.region(name, length, access, pd)
    if value is not None:
        region.write(0, value.to_bytes(ATOMIC_BYTES, bench.profile["atomic_byte_order"]))
    return {"address": region.address, "rkey": region.rkey}


class Prepared(Size, total=False):
    opcode: Operation | Sequence[Operation]
    name: str
    tag: int
    flows: Sequence[int]
    first: Sequence[int]
    region: str | None
    offset: int
    offered: bool
    msn: int
    csn: int
    immediate: int
    operand: int
    compare: int


@core_step
def prepare(
    script: Script,
    connection: Connection,
    batch: Sequence[Prepared] | None = None,
    receive: bool = True,
    skip_fsns: int = 0,
    **message: Unpack[Prepared],
) -> None:
    """Give the message a `name` if later steps are to refer to it.

    Its target is `region` at `offset`, and by default a new region of exactly its size. For `send_invalidate`, that is
    the region to invalidate. `msn`, `csn`, `immediate`, `operand` and `compare` override those values. Set
    `offered: false` for an operation that the device does not support.

    `flows: [0, 1]` alternates its packets between those two flows. The packets whose POSNs are listed under `first` get
    their FSNs before the others. `skip_fsns: 2` first leaves out two FSNs, as if those packets were lost.
    """
    turn = 0
    connection.sender.flows[message.get("flows", [0])[0]].next_fsn += skip_fsns
    for wanted in each_message(message, batch, connection.mtu):
        made, flows, first = _message(script, connection, wanted), wanted.get("flows", [0]), wanted.get("first", ())
        for packet in sorted(made.packets, key=lambda packet: packet.posn not in first):
            connection.sender.bind(packet, flows[turn % len(flows)])
            turn += 1
        script.messages.append(made)
        if receive and made.takes_receive:
            post_receive_for(script, made)


@step
def reuse_memory(script: Script, messages: Sequence[str] | None = None) -> None:
    """The application overwrites what these messages, or all, have delivered, as it may once it has seen them."""
    for message in script.named(messages):
        if message.region and message.data:
            message.was_delivered()  # Afterwards its memory no longer tells.
            message.region.write(message.offset, script.bench.rng.randbytes(len(message.data)))


def _message(script: Script, connection: Connection, wanted: Mapping[str, Any]) -> Message:
    bench, op, tag, bits = script.bench, wanted["opcode"], wanted.get("tag", 0), script.bench.rng.getrandbits
    may_be_unaligned = op.startswith(("write", "read")) and not wanted.get("region")
    offset = wanted.get("offset", bench.background.alignment if may_be_unaligned else 0)
    feature, length = ("atomics", ATOMIC_BYTES) if op in constants.ATOMICS else (op, wanted["length"])
    if wanted.get("offered", True):
        require_feature(bench, feature)
    target = bench.memory.named(wanted["region"]) if wanted.get("region") else None
    if target is None and op in _ACCESS:
        target = connection.new_region(offset + length or ATOMIC_BYTES, _ACCESS[op])
    header = {name: wanted[name] for name in ("msn", "csn", "immediate", "operand", "compare") if name in wanted}
    opcode = "send" if op == "send_last" else op
    payload = b"" if op in constants.WORK_WITH_RESPONSE else bench.rng.randbytes(length)
    header = {"immediate": bits(32), "operand": bits(64), **header}
    data, answer = payload, b""
    if target:
        header |= {"address": (target.address + offset) & _ADDRESS_MASK, "rkey": target.rkey}
    if target and op != "send_invalidate":
        image = script.images.setdefault(target.name, bytearray(target.initial()))
        if op in constants.WORK_WITH_RESPONSE:
            answer = bytes(image[offset : offset + length])
        if op in constants.ATOMICS:
            data = _atomic_result(bench, op, answer, header)
        if 0 <= offset <= len(image) - len(data):
            image[offset : offset + len(data)] = data
    packets = connection.sender.message(opcode, payload, tag=tag, length=length, send_last=op == "send_last", **header)
    region = None if op.startswith("send") else target
    name = wanted.get("name", "message")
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
