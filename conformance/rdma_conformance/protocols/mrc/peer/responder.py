"""The suite as a responder. It answers by itself, since a requester picks its own timing; scenarios steer it."""

from collections import defaultdict, deque
from dataclasses import dataclass
from functools import partial
from typing import Any

from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.feedback import Feedback, Policy
from rdma_conformance.protocols.mrc.peer.node import Connection, Node, OuterHeaders
from rdma_conformance.protocols.mrc.peer.paths import Paths
from rdma_conformance.protocols.mrc.peer.work import WorkRequests
from rdma_conformance.protocols.mrc.rules.live.contents import judge_write_payload
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields, Packet

_TRIMS = {"trimming": constants.TRIMMED, "trimming_at_last_hop": constants.TRIMMED_LAST_HOP}
_MARKS = {"congested": constants.SKIP, "reported_bad": constants.ALWAYS_SKIP}
_SILENT_ROUND_TRIPS = 2


@dataclass(frozen=True)
class Treatment:
    """What becomes of one transmission: it is lost, held, NACKed, or late."""

    lost: bool = False
    held: bool = False
    nack: int | None = None
    delay: int = 0


@dataclass(eq=False, slots=True)
class Transmission:
    number: int
    packet: Packet
    path: int
    size: int
    """Its nominal size."""
    in_flight: int
    """The nominal bytes before it that no feedback had accounted for. The device's own count is no lower."""
    answered_at: int | None = None


class ReactiveResponder:
    def __init__(self, bench: Bench, connection: Connection) -> None:
        self.connection = connection
        self.policy = Policy()
        self.feedback = Feedback(bench, connection, self.policy)
        self.work = WorkRequests(bench, connection)
        self.log: list[Transmission] = []
        self.copies: dict[int, list[Transmission]] = defaultdict(list)
        self.treatments: dict[int, deque[Treatment]] = defaultdict(deque)
        self.losses_of_each = 0
        """So many transmissions of every packet are lost."""
        self.reported_at: dict[int, int] = {}
        """When the device was first told that a packet has arrived."""
        self.highest = -1
        self.held: list[Transmission] = []
        self.bench = bench
        self._node = bench.state(Node)
        self._paths = bench.state(Paths)
        self._asked = self._acknowledged = -1
        self._unreported: set[int] = set()
        self._last_reply = self._silent_since = 0
        self._sent_bytes = self._freed_bytes = 0
        self._counted = constants.byte_count(self.feedback.bytes)
        self._freeing: deque[tuple[int, int]] = deque()

    def hear(self, packet: Packet) -> None:
        path = self._paths.index(packet)
        if packet.opcode == "probe":
            self._answer_probe(packet, path)
            return
        number = self.highest + ib.distance(packet["bth.psn"], self.feedback.psn(self.highest))
        if not 0 <= number < self.work.packets:
            return
        while self._freeing and self._freeing[0][0] <= packet.time:
            self._freed_bytes += self._freeing.popleft()[1]
        size = packet["udp.length"] + constants.NOMINAL_HEADER_BYTES
        if (earlier := self.copies[number]) and earlier[-1].answered_at is None:
            # A device that resends a packet has written its last transmission off.
            self._freed_bytes += earlier[-1].size
        elif not earlier and self.held and packet.time - self._silent_since >= _SILENT_ROUND_TRIPS * self.policy.rtt:
            # After a long silence a device may take a packet for lost, and send a new one before it resends that.
            self._freed_bytes += self.held[-1].size
        self._silent_since = max(self._silent_since, packet.time)
        sent = Transmission(number, packet, path, size, self._sent_bytes - self._freed_bytes)
        self._sent_bytes += size
        judge_write_payload(self.bench, packet, *self.work.source_of(number), again=bool(self.copies[number]))
        self.log.append(sent)
        self.copies[number].append(sent)
        self.highest = max(self.highest, number)
        self._decide(sent)

    def last_copy(self, number: int) -> Transmission:
        if not self.copies.get(number):
            raise NotJudged(f"packet {number} has not been sent")
        return self.copies[number][-1]

    def release(self) -> None:
        held, self.held = self.held, []
        for sent in held:
            self._receive(sent)

    def reply(self, opcode: str, fields: Fields, port: int = 0, delay: int = 0, **options: Any) -> int:
        """Returns when it will have arrived."""
        policy = self.policy
        port = (port + policy.other_plane) % self.connection.planes
        outer = OuterHeaders(
            policy.form or self.connection.encapsulation, self._node.settings["dscp_control"], port, label=0x5A5A5
        )
        # Table 7-11 is about the reliability layer's packets, so a Transport ACK keeps its BTH.
        extra = {} if opcode == "ack" else policy.fields
        frame = self._node.frame(
            outer, opcode, {"bth.p_key": self.connection.settings["pkey"]} | fields | extra, **options
        )
        arrival = min(self.bench.send(frame, port, delay) for _ in range(policy.copies))
        self._silent_since = max(self._silent_since, arrival)
        return arrival

    def take(self, sent: Transmission) -> bool:
        """Let a packet arrive, without a reply. Says whether it is new."""
        if sent in self.held:
            self.held.remove(sent)
        if sent.packet["bth.a"]:
            self._asked = max(self._asked, sent.number)
        new = self.feedback.accept(sent.number, sent.packet)
        if new:
            self._unreported.add(sent.number)
        return new

    def send_sack(self, sent: Transmission, mark: int = constants.NO_MARK, delay: int = 0) -> None:
        arrival = sent.answered_at = self.reply(
            "sack", self.feedback.sack(sent.packet, sent.number, mark), sent.packet.port, delay
        )
        self._note_bytes(arrival)
        base, cumulative = self.feedback.anchor(sent.number), self.feedback.received.cumulative
        shown = [
            n for n in self._unreported if n <= cumulative or n == sent.number or 0 <= n - base < constants.BITMAP_BITS
        ]
        self._unreported.difference_update(shown)
        self.reported_at |= dict.fromkeys(shown, arrival)

    def send_nack(self, sent: Transmission, reason: int, delay: int = 0) -> None:
        if sent in self.held:
            self.held.remove(sent)
        sent.answered_at = self.reply(
            "nack", self.feedback.nack(sent.packet, sent.number, reason), sent.packet.port, delay
        )
        self._freeing.append((sent.answered_at, sent.size))

    def _decide(self, sent: Transmission) -> None:
        policy, condition = self.policy, self._paths.condition(sent.path)
        treatments = self.treatments.get(sent.number)
        lost = condition == "dead" or len(self.copies[sent.number]) <= self.losses_of_each
        treatment = treatments.popleft() if treatments else Treatment(lost=lost, nack=_TRIMS.get(condition))
        if policy.trims and not sent.packet["bth.rtx"]:
            policy.trims -= 1
            treatment = Treatment(nack=constants.TRIMMED_LAST_HOP)
        if treatment.nack is not None:
            self.send_nack(sent, treatment.nack, self._delay(sent) + treatment.delay)
        elif treatment.delay:
            self.bench.at(self.bench.now + treatment.delay, partial(self._receive, sent))
        elif (policy.holding or treatment.held) and not treatment.lost:
            self.held.append(sent)
        elif not treatment.lost:
            self._receive(sent)

    def _receive(self, sent: Transmission) -> None:
        policy, received = self.policy, self.feedback.received
        before = received.cumulative
        new = self.take(sent)
        cumulative = received.cumulative
        asked = bool(sent.packet["bth.a"]) or before < self._asked <= cumulative
        mark = _MARKS.get(self._paths.condition(sent.path), constants.NO_MARK)
        if policy.marks and not (policy.spare_every and sent.number % policy.spare_every == 0):
            policy.marks -= 1
            mark = mark or constants.SKIP
        due = policy.sacks == "always" and len(self._unreported) >= policy.sack_every
        delay = self._delay(sent)
        if policy.sacks != "never" and (due or asked or mark or not new or sent.packet["bth.rtx"]):
            self.send_sack(sent, mark, delay)
        if policy.acks == "never" or cumulative < 0:
            return
        unasked = policy.acks == "always" and (not new or self.feedback.ends_between(self._acknowledged, cumulative))
        if unasked or (asked and sent.number <= cumulative):
            self._acknowledged = cumulative
            # Section 7.2.1 lets a requester take this as proof of arrival, and so free the bytes.
            self._note_bytes(self.reply("ack", self.feedback.ack(cumulative), sent.packet.port, delay))

    def _answer_probe(self, packet: Packet, path: int) -> None:
        policy, condition = self.policy, self._paths.condition(path)
        self._paths.probed.append(path)
        # A requester may probe before its first packet, and is answered then whatever the scenario holds back.
        if condition != "dead" and not (self.log and (policy.holding or policy.sacks == "never" or not policy.probes)):
            fields = self.feedback.sack(packet, None, _MARKS.get(condition, constants.NO_MARK))
            delay = max(policy.rtt + policy.service, self._last_reply - self.bench.now)
            self._note_bytes(self.reply("sack", fields, packet.port, delay))

    def _note_bytes(self, arrival: int) -> None:
        counted = constants.byte_count(self.feedback.bytes)
        self._freeing.append((arrival, (counted - self._counted) * constants.BYTE_COUNT_UNIT))
        self._counted = counted

    def _delay(self, sent: Transmission) -> int:
        """Replies keep their order, and `spacing` makes the path a bottleneck with a queue."""
        policy, now = self.policy, max(self.bench.now, sent.packet.time)
        self._last_reply = max(now + policy.rtt + policy.service, self._last_reply + policy.spacing)
        return self._last_reply - now
