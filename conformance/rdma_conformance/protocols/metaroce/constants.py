"""Sequence arithmetic (chapter 2), families of opcodes (Table 8.1) and ack statuses (Table 8.3)."""

from collections.abc import Iterable, Iterator

from rdma_conformance.protocols.common.sequence import sequence_space
from rdma_conformance.wire.packet import Packet

SEQUENCE_MASK, HALF_SPACE, distance, unwrap = sequence_space(16)
TIMESTAMP_MASK = (1 << 32) - 1
VECTOR_BITS = 256
VECTOR_BYTES = 32
MAX_CNP = 15
LONGEST_BACKOFF = 15
ATOMIC_BYTES = 8
QP_TIMEOUT_UNIT_NS = 4096
MAX_UNDISCLOSED_PADDING = 3

ACK, SACK, HRNR, BRNR = 0x00, 0x01, 0x20, 0x40
FLOW_ID_UNSUPPORTED, INVALID_REQUEST, ADDRESS_INVALID, OPERATIONAL_ERROR = 0x60, 0x61, 0x62, 0x63
STATUS_CLASS, BACKOFF_FIELD = 0xE0, 0x1F

ECHO_REQUEST, ECHO_RESPONSE = 0, 1
FLUSHED = "wr_flush_err"

SEND_ENDINGS = frozenset({"send_imm", "send_invalidate", "send_last"})
SENDS = SEND_ENDINGS | {"send"}
WRITES = frozenset({"write", "write_imm", "write_imm_last"})
READ_REQUESTS = frozenset({"read_request", "read_request_imm"})
ATOMICS = frozenset({"fetch_add", "compare_swap"})
RESPONSES = frozenset({"read_response", "atomic_ack"})
ANSWERED = READ_REQUESTS | ATOMICS
DATA_OPCODES = SENDS | WRITES | ANSWERED | RESPONSES | {"reliable_control"}
"""Those that have a METH."""
DATA_IDENTITY = ("meth.tag", "meth.msn", "meth.posn", "base.opcode")
"""The fields that say which data a packet has, whatever its FSN."""

OPCODES_OF_WORK = {
    "write": ("write", "write"),
    "write_imm": ("write_imm", "write_imm_last"),
    "send": ("send", "send"),
    "send_imm": ("send", "send_imm"),
    "send_invalidate": ("send", "send_invalidate"),
    "read": ("read_request", "read_request"),
    "read_imm": ("read_request_imm", "read_request_imm"),
    "fetch_add": ("fetch_add", "fetch_add"),
    "compare_swap": ("compare_swap", "compare_swap"),
}
"""For a work request's opcode, that of its earlier packets and that of its final one."""
WORK_WITH_RECEIVE = frozenset({"write_imm", "send", "send_imm", "send_invalidate", "read_imm"})
WORK_WITH_RESPONSE = frozenset({"read", "read_imm", "fetch_add", "compare_swap"})


def is_cumulative(status: int) -> bool:
    """Whether an ack's sequence fields describe the flow, rather than name a refused packet (Table 8.5)."""
    return status <= SACK or status & STATUS_CLASS == BRNR


def is_refusal(ack: Packet) -> bool:
    """Whether it is a BRNR, an HRNR or an error NAK."""
    return bool(ack["saeth.status"] > SACK)


def is_brnr(packet: Packet) -> bool:
    return bool(packet.fields.get("saeth.status", 0) & STATUS_CLASS == BRNR)


def is_hrnr(packet: Packet) -> bool:
    return bool(packet.fields.get("saeth.status", 0) & STATUS_CLASS == HRNR)


def backoff_of(rnr: Packet) -> int:
    return backoff_ns(rnr["saeth.status"] & BACKOFF_FIELD)


def backoff_ns(code: int) -> int:
    return 5000 << code if code else 0


def vector_of(fsns: Iterable[int], cumulative: int) -> int:
    return sum(1 << fsn - cumulative - 1 for fsn in set(fsns) if 0 < fsn - cumulative <= VECTOR_BITS)


def fsns_in(vector: int, cumulative: int) -> Iterator[int]:
    while vector:
        lowest = vector & -vector
        yield cumulative + lowest.bit_length()
        vector ^= lowest
