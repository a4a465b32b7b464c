"""A packet of an RDMA Write against the work request that it belongs to."""

from typing import NamedTuple

from rdma_conformance.protocols.common.verbs import PostedWork
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.wire.packet import Packet


class WriteClauses(NamedTuple):
    """The requirements of one protocol for these rules."""

    segmentation: str
    padding: str
    opcode_sequence: str
    dma_length: str
    address: str
    rkey: str
    immediate: str
    solicited: str


class Mismatch(NamedTuple):
    requirement: str
    field: str | None
    """None for the length of the payload."""
    allowed: object


def segment_mismatch(
    clauses: WriteClauses, packet: Packet, work: PostedWork, position: int, mtu: int
) -> Mismatch | None:
    """What is wrong with the length, the opcode or the RETH, if it has one, of a write's packet at this position."""
    fields, op, offset = packet.fields, work.op, position * mtu
    length = mtu if position + 1 < work.packets else work.length - offset
    if packet.length != length:
        padded = packet.length + fields["bth.pad"] == length + (-length & 3)
        return Mismatch(clauses.padding if padded else clauses.segmentation, None, length)
    if packet.opcode != (opcode := ib.write_opcode(position, work.packets, op["opcode"] == "write_imm")):
        return Mismatch(clauses.opcode_sequence, "bth.opcode", opcode)
    if "reth.dmalen" not in fields:
        return None
    if fields["reth.dmalen"] != work.length:
        return Mismatch(clauses.dma_length, "reth.dmalen", work.length)
    if work.length:
        if fields["reth.va"] != (address := op.get("remote_address", 0) + offset & ib.ADDRESS_MASK):
            return Mismatch(clauses.address, "reth.va", address)
        if fields["reth.r_key"] != op.get("rkey", 0):
            return Mismatch(clauses.rkey, "reth.r_key", op.get("rkey", 0))
    return None


def immediate_mismatch(clauses: WriteClauses, packet: Packet, work: PostedWork) -> Mismatch | None:
    """Only the packet with the immediate may ask for a solicited event."""
    has_immediate = packet.opcode in ib.IMMEDIATES
    if has_immediate and packet.fields["immdt.value"] != work.op.get("immediate", 0):
        return Mismatch(clauses.immediate, "immdt.value", work.op.get("immediate", 0))
    if packet.fields["bth.se"] != (solicited := has_immediate and work.has("solicited")):
        return Mismatch(clauses.solicited, "bth.se", int(solicited))
    return None
