"""Rules for the BTH, the padding and the iCRC of a packet by itself."""

from collections.abc import Sequence

from rdma_conformance.protocols.common.endpoint import WatchedEndpoint, wrong_length
from rdma_conformance.protocols.common.outer import blame_damage
from rdma_conformance.wire.packet import Packet, Problem


def judge_damaged(endpoint: WatchedEndpoint, packet: Packet) -> None:
    """A packet that is malformed or has a wrong iCRC is blamed, unless only the capture has cut it."""
    cut_short = packet.problem is Problem.BAD_LENGTH and packet.snapped and not endpoint.complete
    if not cut_short and packet.problem not in (Problem.SNAPPED, Problem.ENCRYPTED):
        blame_damage(endpoint, packet, "the iCRC is wrong", "bth.pad")


def judge_padding(endpoint: WatchedEndpoint, packet: Packet) -> None:
    if packet.fields["bth.pad"] != (pad := -packet.length & 3):
        message = f"a payload of {packet.length} bytes is not padded to a multiple of four"
        endpoint.broke(endpoint.framing.padding, message, packet, field="bth.pad", allowed=pad)
    endpoint.held(endpoint.framing.padding)


def blame_set_field(endpoint: WatchedEndpoint, packet: Packet, requirement: str, names: Sequence[str]) -> None:
    """At least one of these fields is set, and all have to be zero."""
    name = next(name for name in names if packet.fields[name])
    endpoint.broke(requirement, f"the {packet.opcode} has {name} set", packet, field=name, allowed=0)


def blame_payload(endpoint: WatchedEndpoint, packet: Packet) -> None:
    """For a packet whose opcode has none."""
    message = f"the {packet.opcode} has bytes after its headers"
    endpoint.broke(endpoint.framing.header_stack, message, packet, **wrong_length(packet, 0))
