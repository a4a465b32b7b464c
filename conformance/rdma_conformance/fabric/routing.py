"""How switches choose a port from a frame's outer IPv6 header: by hash, by structured EV, or by SRv6 uSID."""

import zlib
from collections.abc import Mapping, Sequence
from ipaddress import IPv6Address
from typing import NamedTuple

from rdma_conformance.fabric.topology import LEAF, NIC, Hop, Node, Topology

FLOW = slice(22, 56)
"""Addresses and UDP source port. With the flow label, it is all that a switch routes by."""
FLOW_LABEL = slice(15, 18)
TYPE_TO_FLOW_LABEL = slice(12, 18)
DESTINATION = slice(38, 54)

_LOCATOR = bytes.fromhex("fcbbbb00")
_UP, _DOWN = 0xE000, 0xD000
"""A uSID names the port of the switch that consumes it."""
_LEAF_FIELD_BITS, _SPINE_FIELD_BITS = 10, 8
_LEAF_FIELD_SHIFT = 32 - _LEAF_FIELD_BITS
_SPINE_FIELD_SHIFT = _LEAF_FIELD_SHIFT - _SPINE_FIELD_BITS
_EPHEMERAL_PORT = 0x2000


class Way(NamedTuple):
    nodes: list[Node]
    """From the sender's leaf to the NIC where it ends."""
    destination: bytes
    """The outer destination address on arrival, which uSID shifts have changed."""


def route(topology: Topology, mode: str, source: Node, owners: Mapping[bytes, Node], frame: bytes) -> Way | None:
    """None when some switch has no port for the frame."""
    node, address = topology.leaf_of(source), frame[DESTINATION]
    nodes = [node]
    while node.tier != NIC:
        if address.startswith(_LOCATOR):
            usid = int.from_bytes(address[4:6])
            hop, address = Hop(usid & 0xF000 == _UP, usid & 0xFFF), _LOCATOR + address[6:] + bytes(2)
            ports = {_UP: topology.uplinks(node), _DOWN: topology.downlinks(node)}.get(usid & 0xF000, 0)
            if hop.port >= ports:
                return None
        elif address not in owners:
            return None
        elif (down := topology.port_down_to(node, owners[address])) is not None:
            hop = Hop(False, down)
        else:
            choice = _own_field(node, frame) if mode == "structured" else _hash(node, frame)
            hop = Hop(True, choice % topology.uplinks(node))
        node = topology.neighbour(node, hop)
        nodes.append(node)
    return Way(nodes, address)


def entropy_value(mode: str, hops: Sequence[Hop]) -> int | list[str]:
    """What a sender puts in a packet to have it take this path."""
    if mode == "srv6":
        usids = b"".join(((_UP if hop.is_up else _DOWN) | hop.port).to_bytes(2) for hop in hops)
        return [str(IPv6Address((_LOCATOR + usids).ljust(16, b"\0")))]
    spine, core, *_ = [hop.port for hop in hops if hop.is_up] + [0, 0]
    return spine << _LEAF_FIELD_SHIFT | core << _SPINE_FIELD_SHIFT | _EPHEMERAL_PORT


def _own_field(switch: Node, frame: bytes) -> int:
    """The EV is the low 16 bits of the flow label, then the UDP source port."""
    value = int.from_bytes(frame[16:18] + frame[54:56])
    return value >> _LEAF_FIELD_SHIFT if switch.tier == LEAF else value >> _SPINE_FIELD_SHIFT & 0xFF


def _hash(switch: Node, frame: bytes) -> int:
    label = int.from_bytes(frame[FLOW_LABEL]) & 0xFFFFF
    seed = switch.tier << 28 ^ switch.pod << 16 ^ switch.number
    # A CRC is linear: unmixed, every tier would split the flows in the same way.
    return (zlib.crc32(frame[FLOW], label) ^ seed) * 0x9E3779B97F4A7C15 >> 32 & 0xFFFFFFFF
