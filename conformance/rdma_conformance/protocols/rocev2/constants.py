"""Opcodes, timers, and the headers that each packet of a work request has."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.wire.packet import Fields, Packet

ATOMICS = frozenset({"compare_swap", "fetch_add"})
"""The names of both the work requests and their opcodes."""
FETCHES = ATOMICS | {"read", "read_request"}
"""The work requests, and their opcodes, that only a response of their own can answer."""
READ_RESPONSES = frozenset(f"read_response_{place}" for place in ("first", "middle", "last", "only"))
RESPONSES = READ_RESPONSES | {"ack", "atomic_ack"}
FULL_PACKETS = frozenset(
    f"{kind}_{place}" for kind in ("send", "write", "read_response") for place in ("first", "middle")
)
"""Those that do not end their message, and so carry exactly the path MTU."""
USES_A_RECEIVE = frozenset({"send", "send_imm", "write_imm"})

ATOMIC_BYTES = 8
RNR_NAK = 0x20
"""The syndrome of an RNR NAK is this plus the code of its timer."""
TIMEOUT_UNIT_NS = 4096
NEVER_NS = 1 << 62


def timeout_ns(timeout: int, min_timeout: int) -> int:
    """For a QP's `timeout` attribute, of which 0 turns the timer off."""
    return TIMEOUT_UNIT_NS << max(timeout, min_timeout) if timeout else NEVER_NS


def timeout_of_at_least(nanoseconds: int) -> int:
    return max(((nanoseconds - 1) // TIMEOUT_UNIT_NS).bit_length(), 1)


def rnr_delay_ns(syndrome: int) -> int:
    """The codes from 1 up stand for 10, 20, 30, 40, 60, 80, 120 µs and so on. 0 comes after 31."""
    code = syndrome & 0x1F or 32
    return 10_000 if code == 1 else (2 + code % 2) * 5_000 << code // 2


def is_positive(response: Packet) -> bool:
    return ib.is_ack(response.fields.get("aeth.syndrome", ib.ACK))


def is_defined(syndrome: int) -> bool:
    return ib.is_ack(syndrome) or ib.is_rnr_nak(syndrome) or syndrome == ib.SEQUENCE_ERROR or syndrome in ib.FATAL_NAKS


def acknowledged_by(response: Packet, number: int) -> int:
    """How many PSNs a response with this number says have been taken. A NAK names the first that has not."""
    return number + is_positive(response)


def response_opcode(position: int, packets: int) -> str:
    return ib.write_opcode(position, packets, immediate=False).replace("write", "read_response")


def request_headers(work: Mapping[str, Any], length: int, position: int, mtu: int) -> tuple[str, Fields]:
    """The opcode and the extended headers of one request packet. `work` has the arguments of `post_send`.

    A read at a `position` above 0 is a retry, which asks for the rest.
    """
    operation, address, rkey = work["opcode"], work.get("remote_address", 0), work.get("rkey", 0)
    if operation in ATOMICS:
        compare = {"atomiceth.compare": work.get("compare", 0)} if operation == "compare_swap" else {}
        operand = {"atomiceth.swap_add": work.get("operand", 0)}
        return operation, {"atomiceth.va": address, "atomiceth.r_key": rkey, **operand, **compare}
    offset = position * mtu
    reth = {"reth.va": address + offset & ib.ADDRESS_MASK, "reth.r_key": rkey, "reth.dmalen": length - offset}
    if operation == "read":
        return "read_request", reth
    opcode = ib.write_opcode(position, packets_in(length, mtu), operation.endswith("_imm"))
    fields = {"immdt.value": work.get("immediate", 0)} if opcode in ib.IMMEDIATES else {}
    if operation.startswith("send"):
        return opcode.replace("write", "send"), fields
    return opcode, (fields if position else reth | fields)
