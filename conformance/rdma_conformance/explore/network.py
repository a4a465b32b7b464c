"""The links between a device and its partner, and what an episode has them do to frames."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from rdma_conformance.explore.model import Impairment, Side
from rdma_conformance.explore.partner import Partner
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire import switch
from rdma_conformance.wire.packet import Packet

LATENCY_NS = 1000
_FRAMES_PER_PACKET = 8
_SPARE_FRAMES = 4000
_SPARE_UNANSWERED_FRAMES = 300


class ImpairedLinks:
    def __init__(self, bench: Bench, partner: Partner, impairments: Sequence[Impairment]) -> None:
        self._bench, self._partner, self._impairments = bench, partner, impairments
        self._partner_frames: list[bytes] = []
        self._frames: Counter[Side] = Counter()
        self._down_until: Counter[int] = Counter()
        self.quiet_from = 0
        """When all that has been sent so far will have arrived."""
        bench.on_packet.append(lambda packet: self._carry("device", packet.raw, packet.port))
        partner.on_frame = partial(self._carry, "partner")

    def is_going_in_circles(self, packets: int) -> bool:
        """Whether the ends have sent many times more frames than work of so many packets needs."""
        spare = _SPARE_FRAMES if self._frames["device"] else _SPARE_UNANSWERED_FRAMES
        return self._frames.total() > spare + _FRAMES_PER_PACKET * packets

    def sent_by_partner(self) -> list[Packet]:
        return [packet for packet in map(self._bench.codec.decode, self._partner_frames) if packet]

    def _carry(self, side: Side, frame: bytes, port: int) -> None:
        bench, number = self._bench, self._frames[side]
        self._frames[side] += 1
        if side == "partner":
            self._partner_frames.append(frame)
        delays = [0]
        for impairment in self._impairments:
            if impairment["of"] == side and 0 <= number - impairment["frame"] < impairment.get("count", 1):
                frame, delays = self._impair(impairment, frame, port, delays)
        for delay in delays if bench.now >= self._down_until[port] else ():
            self.quiet_from = max(self.quiet_from, bench.now + LATENCY_NS + delay + bench.transmission_ns(len(frame)))
            if side == "partner":
                bench.send(frame, port, LATENCY_NS + delay)
            else:
                deliver = partial(self._partner.act, "deliver", frames=[{"port": port, "frame": frame}])
                bench.at(bench.now + LATENCY_NS + delay + bench.transmission_ns(len(frame)), deliver)

    def _impair(self, impairment: Impairment, frame: bytes, port: int, delays: list[int]) -> tuple[bytes, list[int]]:
        """The frame as it goes on, and the extra delay of each copy of it."""
        codec, ns = self._bench.codec, impairment.get("ns", 0)
        packet = codec.decode(frame)
        trim = protocol(self._bench.profile.protocol).pairing.trim
        match impairment["kind"]:
            case "drop":
                return frame, []
            case "delay":
                return frame, [delay + ns for delay in delays]
            case "duplicate":
                return frame, delays + [delay + ns for delay in delays]
            case "outage":
                self._down_until[port] = max(self._down_until[port], self._bench.now + ns)
            case "mark" if packet and packet.fields.get("ip.ecn"):
                return switch.mark_congestion(codec, packet), delays
            case "trim" if packet and trim:
                return trim(codec, packet) or frame, delays
            case "corrupt" if packet and packet.crc_ok:
                # The last byte before the CRC, which every CRC covers.
                at = packet.start + packet.size - 5
                return frame[:at] + bytes([frame[at] ^ 1]) + frame[at + 1 :], delays
        return frame, delays
