"""PSNs, partitions, AETH syndromes and the opcodes of an RDMA Write."""

from rdma_conformance.protocols.common.sequence import sequence_space

ROCE_PORT = 4791
PSN_MASK, HALF_PSN_SPACE, distance, unwrap = sequence_space(24)
ADDRESS_MASK = (1 << 64) - 1

ACK = 0x1F
"""The syndrome of an ACK that advertises no credits."""
SEQUENCE_ERROR, INVALID_REQUEST, ACCESS_ERROR, OPERATIONAL_ERROR = 0x60, 0x61, 0x62, 0x63
FATAL_NAKS = frozenset({INVALID_REQUEST, ACCESS_ERROR, OPERATIONAL_ERROR})

STARTS = frozenset({"write_first", "write_only", "write_only_imm"})
ENDS = frozenset({"write_last", "write_last_imm", "write_only", "write_only_imm"})
IMMEDIATES = frozenset({"write_last_imm", "write_only_imm"})
WRITES = STARTS | ENDS | {"write_middle"}

_FULL_MEMBER = 0x8000


def is_ack(syndrome: int) -> bool:
    return syndrome >> 5 == 0b000


def is_rnr_nak(syndrome: int) -> bool:
    return syndrome >> 5 == 0b001


def pkeys_match(theirs: int, own: int) -> bool:
    """Both name the same partition, and at least one is a full member of it."""
    return theirs | _FULL_MEMBER == own | _FULL_MEMBER and bool((theirs | own) & _FULL_MEMBER)


def write_opcode(position: int, packets: int, immediate: bool) -> str:
    if position < packets - 1:
        return "write_middle" if position else "write_first"
    return ("write_last" if position else "write_only") + ("_imm" if immediate else "")
