"""A receiver that keeps every packet in flight until a step acknowledges it, so that windows can be counted.

Each ack echoes the timestamp that gives the round trip which the scenario wants. The suite can therefore wait for a
slow or pacing device after every ack without changing the RTT that the device measures.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence

from rdma_conformance.protocols.common.checks import Span, needed
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.metaroce.peer.baseline import Ack, Baseline
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.steering import Piece, Steer, Transmission
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import Region
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields

BYSTANDER = "bystander"
"""The name of a second QP, on which nothing is sent and nothing of the first may show."""

_MESSAGE_PACKETS = 48
_ACK_FRAME_BYTES = 98
_HIGHEST_HINT = 0xFFFF


class Lockstep:
    def __init__(self, connection: Connection, rtt_ns: int, opening: int) -> None:
        self.connection = connection
        self.receiver = connection.receiver
        self.bench = bench = connection.bench
        self.rtt_ns = rtt_ns
        self.opening = opening
        """The window that the scenario starts from."""
        link = bench.profile["link_gbps"]
        self.baseline = Baseline(connection.settings, self.sample(rtt_ns), Span(link, link * bench.profile["ports"]))
        self.rate_hint = 0
        self.endless = False
        """Whether the send queue is kept from running dry."""
        self.acks: list[tuple[int, Ack]] = []
        """All that were sent, each with its flow."""
        self.acknowledged_at: dict[Piece, int] = {}
        self.marked_at = 0
        """When the latest ack with a mark arrived."""
        self.noted_counters: tuple[str | None, dict[str, int]] = None, {}
        """The QP that they are of, or None for the device, and their values."""
        self._awaited: dict[Piece, int] = {}
        """For each packet, the last copy that a timeout which the scenario brought about accounts for."""
        self._silences: list[tuple[int, float]] = []
        self.mark = 0
        """Where `recent` begins."""
        self._flight: dict[Piece, Transmission] = {}
        self.posted = 0
        self._buffer: Region | None = None
        self._longest_rtt = rtt_ns
        self.receiver.round_trip_ns = rtt_ns
        self.receiver.steering.append(Steer("hold", {}))

    @property
    def settings(self) -> Settings:
        return self.connection.settings

    @property
    def in_flight(self) -> list[Transmission]:
        """The latest copy of each packet that is neither acknowledged nor refused, oldest packet first."""
        self._flight.update((sent.piece, sent) for sent in self.receiver.held if not sent.piece.accepted)
        self.receiver.held.clear()
        return list(self._flight.values())

    @property
    def windows(self) -> Counter[int]:
        """Packets in flight by flow."""
        return Counter(sent.flow for sent in self.in_flight)

    @property
    def waiting(self) -> int:
        """Packets that were posted and not yet sent."""
        return self.posted - len(self.receiver.pieces)

    @property
    def first(self) -> Transmission:
        """The first data packet of the QP."""
        return needed(self.receiver.transmissions, "the device sent nothing of what was posted")[0]

    @property
    def recent(self) -> list[Transmission]:
        return self.receiver.transmissions[self.mark :]

    @property
    def timeouts(self) -> list[Transmission]:
        return [sent for sent in self.receiver.transmissions if self.is_timeout(sent)]

    @property
    def timed_out_by_surprise(self) -> bool:
        return any(sent.copy > self._awaited.get(sent.piece, 0) for sent in self.timeouts)

    def allow_resends(self, since: int) -> None:
        """All in flight is taken for lost at this time. A paced sender may be long in sending it again."""
        for sent in self.in_flight:
            self._awaited[sent.piece] = sent.copy + (sent.time < since)

    def is_timeout(self, sent: Transmission) -> bool:
        """The T bit is only recommended, so a resend that waited out the RTO while the suite was silent counts too."""
        if not sent.copy or sent.packet["meth.t"]:
            return bool(sent.copy)
        waited = sent.time - sent.piece.copies[sent.copy - 1].time
        in_silence = any(start <= sent.time <= end for start, end in self._silences)
        return in_silence and waited >= self.settings["rto_min_ns"] - self.bench.reaction_ns

    def begin_recent(self) -> None:
        self.mark = len(self.receiver.transmissions)

    def sample(self, rtt_ns: int) -> Span:
        """What a device may measure: its timestamps are taken some way from the wire, in both directions."""
        return Span(rtt_ns, rtt_ns + 2 * self.bench.reaction_ns)

    def hint_for(self, packets: int) -> int:
        """The lowest rate hint that stands for a QWND_max of so many packets, at a gamma of 1 and an omega of 0."""
        return min(-(-packets * 8 * self.connection.mtu // self.rtt_ns), _HIGHEST_HINT)

    def post(self, packets: int, opcode: str = "write", tag: int = 0) -> None:
        length, requests = packets * self.connection.mtu, self.connection.requests
        if self._buffer is None or self._buffer.length < length:
            self._buffer = requests.buffer(opcode, length)
        requests.post(opcode, length, tag=tag, region=self._buffer)
        self.posted += packets

    def top_up(self) -> None:
        """A message outlasts the opening window, so that even a device that sends one at a time fills that."""
        while self.endless and self.waiting < 2 * max(self.opening, len(self._flight)) + _MESSAGE_PACKETS:
            self.post(self.opening + _MESSAGE_PACKETS)

    def settle(self) -> None:
        """Run until the device has sent all that it may. A paced packet waits half an RTT at most (6.1.2)."""
        self.top_up()
        pieces = self.receiver.pieces
        quiet_ns = self._longest_rtt // 2 + self.bench.reaction_ns + 2 * self.bench.transmission_ns(self.connection.mtu)
        deadline = self.bench.sent_by + quiet_ns
        while self.bench.now < deadline:
            self.bench.run_until(deadline)
            if pieces:
                deadline = max(deadline, pieces[-1].copies[0].time + quiet_ns)

    def oldest(self, limit: int | None = None, flow: int | None = None, spare: int = 0) -> list[Transmission]:
        """What one ack can cover: the oldest packets of `flow`, or of the flow with the oldest packet."""
        candidates = self.in_flight[spare:]
        if flow is None and candidates:
            flow = candidates[0].flow
        return [sent for sent in candidates if sent.flow == flow][:limit]

    def whole_flow(self, flow: int | None = None) -> list[Transmission]:
        """The same without a limit, for a step that cannot go on without any."""
        where = "" if flow is None else f" on flow {flow}"
        return needed(self.oldest(flow=flow), f"the device has nothing in flight{where}")

    def acknowledge(self, packets: Sequence[Transmission], marked: int = 0, rtt_ns: int | None = None) -> None:
        """Send one ack for these packets of one flow, of which the first `marked` met congestion."""
        needed(packets, "the device has nothing in flight that could be acknowledged")
        flow, rtt_ns = packets[0].flow, rtt_ns or self.rtt_ns
        limited, remaining = self._window_limited(flow), self.windows[flow] - len(packets)
        for index, sent in enumerate(packets):
            sent.marked = index < marked
            self.receiver.accept(sent)
            del self._flight[sent.piece]
        limited = None if self.receiver.flows[flow].accepted.above else limited
        protected = remaining < self.settings["fwnd_floor"]
        ack = Ack(len(packets), min(marked, len(packets)), self.rate_hint, self.sample(rtt_ns), limited, protected)
        self.baseline.acknowledged(ack)
        self.acks.append((flow, ack))
        self._longest_rtt = max(self._longest_rtt, min(rtt_ns, 4 * self.rtt_ns))
        self.report(packets[-1], rtt_ns)
        self.acknowledged_at.update((sent.piece, self.bench.sent_by) for sent in packets)
        if marked:
            self.marked_at = self.bench.sent_by

    def refuse(self, packets: Sequence[Transmission], backoff: int) -> None:
        for sent in packets:
            self.receiver.refuse(sent, backoff)
            del self._flight[sent.piece]
        self.report(packets[-1], self.rtt_ns)

    def report(self, cause: Transmission, rtt_ns: int, changes: Fields | None = None) -> None:
        """Send an ack with the state of the packet's flow."""
        arrival = self.bench.sent_by + self.bench.transmission_ns(_ACK_FRAME_BYTES)
        echo = self.receiver.timestamp_at(cause, arrival - rtt_ns)
        fields = {"saeth.rate_hints": self.rate_hint, "saeth.echo_timestamp": echo}
        self.receiver.acknowledge(cause, fields | (changes or {}), delay=0)

    def acknowledge_flows(self, chosen: Callable[[int], bool] = lambda flow: True) -> None:
        """Acknowledge all that is in flight on the chosen flows, with one ack for each."""
        for flow in filter(chosen, self.windows):
            self.acknowledge(self.oldest(flow=flow))

    def rounds_until(self, done: Callable[[], object], limit: int) -> bool:
        for _ in range(limit):
            if done() or not self.in_flight:
                break
            self.acknowledge_flows()
            self.settle()
        return bool(done())

    def await_timeout(self) -> list[Transmission]:
        """The packets that the next expiry of the retransmission timer sends again."""
        before, transmissions = len(self.timeouts), self.receiver.transmissions
        seen = len(transmissions)
        longest = self.connection.longest_rto_ns
        began = self.bench.now
        self._silences.append((began, math.inf))
        if not self.bench.run_for(longest, lambda: any(map(self.is_timeout, transmissions[seen:]))):
            raise NotJudged("the retransmission timer did not fire")
        self.bench.settle(2 * len(self.in_flight) * self.bench.transmission_ns(self.connection.mtu) + self.rtt_ns)
        self._silences[-1] = began, self.bench.now
        self.allow_resends(began)
        return self.timeouts[before:]

    def _window_limited(self, flow: int) -> bool | None:
        if self.waiting > 0:
            return True
        return False if self.windows[flow] <= self.baseline.least / 4 else None


class Locksteps(dict[str, Lockstep]):
    """By the QP's name: `bench.state(Locksteps)`."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()


def lockstep_of(bench: Bench) -> Lockstep:
    """That of the QP which was connected first, or to which the scenario has turned."""
    return next(iter(bench.state(Locksteps).values()))
