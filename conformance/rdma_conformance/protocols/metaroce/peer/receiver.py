"""The suite as a receiver. Left alone it takes every packet, acknowledges it and answers reads and atomics."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from typing import Unpack

from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import SEQUENCE_MASK, TIMESTAMP_MASK
from rdma_conformance.protocols.metaroce.peer.link import Encoding, Link
from rdma_conformance.protocols.metaroce.peer.requests import Request, Requests
from rdma_conformance.protocols.metaroce.peer.steering import Piece, Steer, Transmission
from rdma_conformance.protocols.metaroce.rules.live.contents import judge_request_payload
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields, Packet

_PACKETS_IN_ROUND_TRIP = 64
_OLDEST_HONEST_ECHO = 16
"""In round trips. A packet held for longer is echoed as if it were fresh, or its ack would be dropped for its age."""


def usual_round_trip(bench: Bench, mtu: int) -> int:
    """Long enough for the device to react, and to send a window before the first ack."""
    return max(2 * bench.reaction_ns, _PACKETS_IN_ROUND_TRIP * bench.transmission_ns(mtu))


@dataclass
class ReceivingFlow:
    """FSNs are counted on past 65535."""

    accepted: Received = field(default_factory=Received)
    """With those that the device's UNA has given up."""
    highest: int = -1
    """Of those accepted or refused."""
    sent: int = -1
    """The highest that the device has sent, whatever became of it."""
    refused: set[int] = field(default_factory=set)
    marks: int = 0
    unacknowledged: int = 0
    backoff: int = 0

    def note(self, sent: Transmission) -> None:
        """A packet has been accepted or refused. Its UNA gives up the FSNs before it (4.9)."""
        una = min(sent.fsn, constants.unwrap(sent.packet["meth.una"], sent.fsn))
        self.highest = max(self.highest, sent.fsn)
        if una > self.accepted.cumulative + 1:
            self.accepted.merge(una - 1)
            self.refused = {fsn for fsn in self.refused if fsn >= una}


class Receiver:
    def __init__(self, link: Link, requests: Requests) -> None:
        self._requests = requests
        self._link = link
        self._bench = bench = link.bench
        self._pieces: dict[tuple[int, bool, int, int], Piece] = {}
        self._cdmsn = {number: tag.tx_msn - 1 for number, tag in link.tags.items()}
        self.flows: defaultdict[int, ReceivingFlow] = defaultdict(ReceivingFlow)
        self.transmissions: list[Transmission] = []
        self.pieces: list[Piece] = []
        """By their number."""
        self.responses: dict[tuple[int, int], list[Piece]] = {}
        """The pieces of each response, by its tag and MSN."""
        self.held: list[Transmission] = []
        self.steering: list[Steer] = []
        self.round_trip_ns = usual_round_trip(bench, link.mtu)
        """From a packet's last bit until the reply leaves."""
        self.ack_every = 1
        """Acknowledge each nth packet of a flow, and any that has to be. 0: only those."""
        self.ignores_requests = False
        """Whether an ack request leaves the ack to `ack_every`, unless the packet is the last of its message."""
        self.acknowledges = True
        """When false it acknowledges nothing, and still takes packets."""
        self.responds = True
        self.short_vectors = False
        self.cdmsn_lag = 0
        self.ack_fields: Fields = {}
        """Put into every ack that is not a NAK: a rate hint, say, or an active port set."""
        self.dead_paths: set[int] = set()
        self.last_reply_at = 0
        """When the latest ack or NAK reaches the device."""
        self.rnr_bits_sent = 0
        self.hold_began_at = 0
        """When the RNR that a scenario is timing reached the device."""
        self.timeout_burst: list[Transmission] = []
        """What the latest timeout resent."""
        self.rtt_samples: list[tuple[int, int]] = []
        """Those that a scenario has given the device, each with its flow."""

    def restart_count(self) -> None:
        """Number the next new packet 0."""
        for piece in self._pieces.values():
            piece.number -= len(self.pieces)
        self.pieces, self.transmissions, self.responses = [], [], {}

    def forget_delivered(self) -> None:
        """Keep a long run small."""
        self._pieces = {key: piece for key, piece in self._pieces.items() if not piece.accepted}

    def cdmsn(self, tag: int) -> int:
        return (self._cdmsn.get(tag, -1) - self.cdmsn_lag) & SEQUENCE_MASK

    def restart_tag(self, tag: int) -> None:
        self._cdmsn[tag] = self._link.tags[tag].tx_msn - 1
        self._pieces = {key: piece for key, piece in self._pieces.items() if piece.tag != tag}

    def take(self, packet: Packet) -> None:
        """Record a packet, and do with it what the steering says. Later steers win over earlier ones."""
        sent = self._record(packet)
        if self._is_tail_probe(sent) and self._follows_its_original(sent):
            return
        remote_port = self._link.paths[self._link.path_of(packet)].remote_port
        for steer in reversed(self.steering):
            if not steer.claims(sent, remote_port):
                continue
            if steer.action == "mark":
                sent.marked = True
            elif steer.action == "delay":
                sent.delay_ns += steer.how.get("ns", 0)
            else:
                self._steered(sent, steer)
                return
        if sent.delay_ns:
            self._bench.at(packet.time + sent.delay_ns, partial(self.arrive, sent))
        else:
            self.arrive(sent)

    def arrive(self, sent: Transmission, reply: bool = True, delay: int | None = None) -> None:
        """The packet gets through. The reply leaves after `delay`, by default a round trip."""
        flow = self.flows[sent.flow]
        in_order = sent.fsn == flow.accepted.cumulative + 1 and not flow.accepted.above and not flow.refused
        finished = self.accept(sent)
        flow.unacknowledged += 1
        asked = sent.packet["meth.a"] and (finished or not self.ignores_requests)
        due = not in_order or asked or flow.marks >= constants.MAX_CNP
        if reply and self.acknowledges and (due or 0 < self.ack_every <= flow.unacknowledged):
            self.acknowledge(sent, delay=delay)
        if finished and finished.response and self.responds:
            for posn in range(len(finished.response)):
                self._requests.respond(finished, posn, delay=self.round_trip_ns if delay is None else delay)

    def accept(self, sent: Transmission) -> Request | None:
        """Take the packet in silence. Returns the work request if this was the last of its packets to come."""
        flow, piece = self.flows[sent.flow], sent.piece
        flow.marks += sent.marked
        if sent.fsn in flow.accepted:
            return None
        # A device without tags may try a refused FSN again (5.1).
        flow.refused.discard(sent.fsn)
        flow.accepted.add(sent.fsn)
        flow.note(sent)
        if piece.accepted:
            return None
        piece.accepted_at = self._bench.now
        if piece.request:
            piece.request.accepted.add(piece.posn)
        self._advance_cdmsn(piece.tag)
        return piece.request if piece.request and piece.request.delivered else None

    def refuse(self, sent: Transmission, backoff: int) -> None:
        """Mark the packet in the RNR vector, in silence."""
        flow = self.flows[sent.flow]
        if sent.fsn not in flow.accepted:
            flow.refused.add(sent.fsn)
            flow.backoff = backoff
            flow.note(sent)

    def state_fields(self, flow_id: int, tag: int) -> Fields:
        """An ack's fields for the flow as it stands. Reading them clears its count of marks."""
        flow = self.flows[flow_id]
        cumulative, above = flow.accepted.cumulative, flow.accepted.above
        status = constants.BRNR | flow.backoff if flow.refused else int(bool(above))
        fields = {
            "saeth.status": status,
            "saeth.cnp": min(flow.marks, constants.MAX_CNP),
            "saeth.tag": tag,
            "saeth.cumulative_fsn": cumulative & SEQUENCE_MASK,
            "saeth.max_fsn": flow.highest & SEQUENCE_MASK,
            "saeth.cdmsn": self.cdmsn(tag),
        }
        if status:
            fields["saeth.fsn_vector"] = above % (1 << constants.VECTOR_BITS)
            fields["saeth.rnr_vector"] = constants.vector_of(flow.refused, cumulative)
        if status == constants.SACK and self.short_vectors:
            fields["saeth.vector_bytes"] = min(constants.VECTOR_BYTES, -((cumulative - flow.highest) // 32) * 4)
        flow.marks = flow.unacknowledged = 0
        return fields | self.ack_fields

    def acknowledge(self, cause: Transmission, changes: Fields | None = None, delay: int | None = None) -> None:
        self.reply(cause, self.state_fields(cause.flow, cause.piece.tag) | (changes or {}), delay)

    def nak(self, cause: Transmission, status: int, changes: Fields | None = None, delay: int | None = None) -> None:
        """An HRNR or an error NAK that names the packet (Table 8.5)."""
        fsn = cause.fsn & SEQUENCE_MASK
        fields = {"saeth.status": status, "saeth.tag": cause.piece.tag, "saeth.cdmsn": cause.piece.msn}
        if status == constants.FLOW_ID_UNSUPPORTED:
            fields["saeth.rate_hints"] = cause.flow
        self.reply(cause, fields | {"saeth.cumulative_fsn": fsn, "saeth.max_fsn": fsn} | (changes or {}), delay)

    def reply(
        self, cause: Transmission, fields: Fields, delay: int | None = None, **encoding: Unpack[Encoding]
    ) -> None:
        """Send any ack back along the packet's flow and, if it works, its path: after `delay` or else a round trip."""
        link, packet = self._link, cause.packet
        delay = self.round_trip_ns if delay is None else delay
        echo = packet["meth.timestamp"]
        if self._bench.now - packet.time - cause.delay_ns > _OLDEST_HONEST_ECHO * self.round_trip_ns:
            echo = self.timestamp_at(cause, self._bench.now + delay - self.round_trip_ns)
        header = {"base.flow_id": cause.flow, "saeth.echo_timestamp": echo}
        if "udp.sport" in packet.fields:
            header["udp.sport"] = packet["udp.sport"]
        self.rnr_bits_sent += fields.get("saeth.rnr_vector", 0).bit_count()
        path = link.path_of(packet)
        if path in self.dead_paths:
            path = min(set(range(len(link.paths))) - self.dead_paths, default=path)
        self.last_reply_at = link.transmit("ack", header | fields, b"", path, delay, **encoding)

    def echo_of_age(self, known: Transmission, age_ns: int) -> Fields:
        """The echo that gives an ack which is sent now a round trip of this length."""
        return {"saeth.echo_timestamp": self.timestamp_at(known, self._bench.sent_by - age_ns)}

    def timestamp_at(self, known: Transmission, time: int) -> int:
        """What the device's clock read at `time`, reckoned from a packet that it stamped."""
        ticks: int = (time - known.time) * self._bench.profile["timestamp_mhz"] // 1000
        return int(known.packet["meth.timestamp"] + ticks) & TIMESTAMP_MASK

    def _record(self, packet: Packet) -> Transmission:
        fields = packet.fields
        tag, msn, posn = fields["meth.tag"], fields["meth.msn"], fields["meth.posn"]
        is_response = packet.opcode in constants.RESPONSES
        piece = self._pieces.get((tag, is_response, msn, posn))
        if piece is None:
            request = None if is_response else self._requests.find(tag, msn)
            piece = self._pieces[tag, is_response, msn, posn] = Piece(len(self.pieces), request, tag, msn, posn)
            self.pieces.append(piece)
            if is_response:
                self.responses.setdefault((tag, msn), []).append(piece)
        flow = self.flows[fields["base.flow_id"]]
        fsn = constants.unwrap(fields["meth.fsn"], flow.sent)
        flow.sent = max(flow.sent, fsn)
        sent = Transmission(packet, piece, len(piece.copies), fields["base.flow_id"], fsn)
        piece.copies.append(sent)
        self.transmissions.append(sent)
        if (request := piece.request) and request.data and not request.response:
            judge_request_payload(self._bench, packet, request.data, self._link.mtu, request)
        return sent

    def _is_tail_probe(self, sent: Transmission) -> bool:
        """The first resend of a flow's last packet, sooner than any timeout and with no loss reported (4.7)."""
        if sent.copy != 1 or "tail_probe" not in self._bench.profile.features:
            return False
        original, flow = sent.piece.copies[0], self.flows[sent.flow]
        is_early = sent.time - original.time < self._link.settings["rto_min_ns"] - self._bench.reaction_ns
        return is_early and original.numbers == sent.numbers and sent.fsn == flow.sent

    def _follows_its_original(self, probe: Transmission) -> bool:
        """A probe cannot overtake a packet that is held on its path, nor find a receive that the packet lacked.

        Were it let through, its ack would undo what the scenario goes on to say of that message (4.10.2).
        """
        if probe.piece.copies[0] in self.held:
            self.held.append(probe)
            return True
        crossed_the_brnr = probe.time <= self.last_reply_at + self._bench.reaction_ns
        return crossed_the_brnr and probe.fsn in self.flows[probe.flow].refused

    def _steered(self, sent: Transmission, steer: Steer) -> None:
        match steer.action:
            case "hold":
                self.held.append(sent)
            case "lose_ack":
                self.arrive(sent, reply=False)
            case "brnr":
                self.refuse(sent, steer.how.get("backoff", 0))
                self.acknowledge(sent)
            case "hrnr":
                self.nak(sent, constants.HRNR | steer.how.get("backoff", 0))
            case "nak":
                self.nak(sent, steer.how.get("status", 0))

    def _advance_cdmsn(self, tag: int) -> None:
        while tag in self._cdmsn:
            first = self._pieces.get((tag, False, (self._cdmsn[tag] + 1) & SEQUENCE_MASK, 0))
            if first is None or not (first.request.delivered if first.request else first.accepted):
                return
            self._cdmsn[tag] += 1
