"""Rules for the BTH, the padding and the iCRC of a packet by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from rdma_conformance.protocols.common.endpoint import WatchedEndpoint, wrong_length
from rdma_conformance.protocols.common.outer import blame_crc, blame_malformed
from rdma_conformance.wire.packet import Packet, Problem


class PacketClauses(NamedTuple):
    """The requirements of one protocol for these rules."""

    lengths: str
    icrc: str
    padding: str
    header_stack: str


def blame_damage(endpoint: WatchedEndpoint, clauses: PacketClauses, packet: Packet) -> None:
    """For a packet that is malformed or has a wrong iCRC, unless only the capture has cut it."""
    problem = packet.problem
    if problem in (Problem.SNAPPED, Problem.ENCRYPTED):
        return
    if problem is Problem.BAD_LENGTH and packet.snapped and not endpoint.complete:
        return
    if problem in (Problem.TRIMMED, Problem.BAD_LENGTH):
        blame_malformed(endpoint, clauses.lengths, packet, "bth.pad")
    elif packet.crc_ok is False:
        blame_crc(endpoint, clauses.icrc, "the iCRC is wrong", packet)
    else:
        requirement = clauses.padding if problem is Problem.BAD_PAD else clauses.header_stack
        blame_malformed(endpoint, requirement, packet, "bth.pad")


def judge_padding(endpoint: WatchedEndpoint, clauses: PacketClauses, packet: Packet) -> None:
    if packet.fields["bth.pad"] != (pad := -packet.length & 3):
        message = f"a payload of {packet.length} bytes is not padded to a multiple of four"
        endpoint.broke(clauses.padding, message, packet, field="bth.pad", allowed=pad)
    endpoint.held(clauses.padding)


def blame_set_field(endpoint: WatchedEndpoint, packet: Packet, requirement: str, names: Sequence[str]) -> None:
    """At least one of these fields is set, and all have to be zero."""
    name = next(name for name in names if packet.fields[name])
    endpoint.broke(requirement, f"the {packet.opcode} has {name} set", packet, field=name, allowed=0)


def blame_payload(endpoint: WatchedEndpoint, clauses: PacketClauses, packet: Packet) -> None:
    """For a packet whose opcode has none."""
    message = f"the {packet.opcode} has bytes after its headers"
    endpoint.broke(clauses.header_stack, message, packet, **wrong_length(packet, 0))
