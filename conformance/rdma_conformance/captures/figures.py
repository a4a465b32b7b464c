"""Goodput, retransmissions, reordering and spread over paths, for each connection in a capture."""

from collections.abc import Hashable
from typing import Any

from rdma_conformance.wire.model import WireFormat
from rdma_conformance.wire.packet import Packet

MAX_CONNECTIONS = 2_000
MAX_PATHS = 512
MAX_STREAMS = 256
_REMEMBERED = 4096
"""Sequence numbers behind a stream's highest that are remembered. Older ones count as seen."""
_REMEMBERED_BITS = (1 << _REMEMBERED) - 1

_Names = tuple[str, str, str, int]
"""The protocol, the sender, the receiver and its QP."""

_COLUMNS = (
    "Protocol",
    "From",
    "To",
    "QP",
    "Data packets",
    "Payload bytes",
    "Goodput (Gb/s)",
    "Retransmitted",
    "Reordered",
    "Deepest reordering",
    "Paths",
    "Busiest path (%)",
)
_NOTE = (
    "As seen at the tap. Payload counts each sequence number once; goodput is that over the time from the first data "
    "packet to the last. A packet is reordered when its first transmission comes after a later one of its sequence. "
    "A path is a pair of addresses with its UDP source port, flow label and SRv6 destination."
)


class Traffic:
    """The fields that the figures of one protocol rest on."""

    def __init__(self, wire: WireFormat) -> None:
        names = wire.traffic
        data_header = wire.headers.get(names.get("data_header", ""))
        self.opcodes = frozenset(
            opcode.name
            for opcode in wire.opcodes.values()
            if (data_header in opcode.headers if data_header else opcode.payload != "none")
        )
        self.qp, self.sequence, self.resent = names["qp"], names["sequence"], names.get("resent")
        self.own_sequence = frozenset(names.get("own_sequence", ()))
        self.stream = names.get("stream", self.qp)
        self.modulus = 1 << wire.fields()[self.sequence].bits
        self.half = self.modulus >> 1


class ConnectionFigures:
    """The data that flows to one QP."""

    __slots__ = "bytes", "depth", "first", "last", "paths", "reordered", "resent", "streams", "traffic", "unlisted"

    def __init__(self, traffic: Traffic) -> None:
        self.traffic = traffic
        self.first = self.last = 0
        self.bytes = self.resent = self.reordered = self.depth = self.unlisted = 0
        self.paths: dict[tuple[Any, ...], list[int]] = {}
        """The count of each is in a list, so that a packet needs only one lookup."""
        self.streams: dict[int, list[int]] = {}
        """The highest sequence number, and a bit for each one behind it that is missing."""

    def add(self, packet: Packet, addresses: bytes) -> None:
        traffic, fields, paths = self.traffic, packet.fields, self.paths
        self.last = packet.time
        path = addresses, fields.get("udp.sport"), fields.get("ip.flow_label"), fields.get("outer.dst")
        if count := paths.get(path):
            count[0] += 1
        elif len(paths) < MAX_PATHS:
            self.first = self.first if paths else packet.time
            paths[path] = [1]
        else:
            self.unlisted += 1
        sequence = fields[traffic.sequence]
        key = -1 if packet.opcode in traffic.own_sequence else fields[traffic.stream]
        stream = self.streams.get(key)
        # Without a mark on what is resent, a number far behind the others is that of a new connection.
        if stream is None or not (
            traffic.resent or (sequence - stream[0] + _REMEMBERED) % traffic.modulus < traffic.half
        ):
            stream = [sequence - 1, _REMEMBERED_BITS]
            if len(self.streams) < MAX_STREAMS or key in self.streams:
                self.streams[key] = stream
        ahead = (sequence - stream[0]) % traffic.modulus
        is_newest = ahead and ahead < traffic.half
        # A transport that does not mark what it resends keeps to one path, so what comes late was resent.
        if resent := fields[traffic.resent] if traffic.resent else not is_newest:
            self.resent += 1
        if is_newest:
            stream[0] = sequence
            if ahead == 1 and sequence & 0xFF:
                stream[1] <<= 1  # What is too old is cut off only now and then, since that takes as long again.
            else:
                ahead = ahead if ahead < _REMEMBERED else _REMEMBERED
                stream[1] = (stream[1] << ahead | (1 << ahead) - 2) & _REMEMBERED_BITS
            self.bytes += packet.length
        elif (behind := -ahead % traffic.modulus) < _REMEMBERED and stream[1] & 1 << behind:
            stream[1] ^= 1 << behind
            self.bytes += packet.length
            if not resent:
                self.reordered += 1
                self.depth = max(self.depth, behind)

    def figures(self) -> list[Any]:
        counts = [count for (count,) in self.paths.values()]
        packets = sum(counts) + self.unlisted
        goodput = round(self.bytes * 8 / (self.last - self.first), 3) if self.last > self.first else None
        paths = f"over {MAX_PATHS}" if self.unlisted else len(self.paths)
        busiest = round(100 * max(counts) / packets, 1)
        return [packets, self.bytes, goodput, self.resent, self.reordered, self.depth, paths, busiest]


class Figures:
    def __init__(self) -> None:
        self._connections: dict[tuple[_Names, Hashable], ConnectionFigures] = {}
        self._full = False

    def connection(self, names: _Names, connection: Hashable, traffic: Traffic) -> ConnectionFigures | None:
        """None when there are too many."""
        key = names, connection
        if key not in self._connections:
            if len(self._connections) >= MAX_CONNECTIONS:
                self._full = True
                return None
            self._connections[key] = ConnectionFigures(traffic)
        return self._connections[key]

    def absorb(self, other: "Figures") -> None:
        """Each process lists every connection, and only one has counted its packets."""
        self._connections |= {key: figures for key, figures in other._connections.items() if figures.paths}

    def measurement(self) -> dict[str, Any]:
        """An entry of `measurements` in results.json, the busiest connection first."""
        ranked = sorted(self._connections.items(), key=lambda item: -item[1].bytes)
        note = _NOTE + (f" Only the first {MAX_CONNECTIONS:,} connections are listed." if self._full else "")
        rows = [[*names, *connection.figures()] for (names, _), connection in ranked if connection.paths]
        return {"title": "Connections", "note": note, "columns": list(_COLUMNS), "rows": rows}
