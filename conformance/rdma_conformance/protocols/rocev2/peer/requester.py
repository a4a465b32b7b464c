"""The suite as a requester: it sends what a step tells it to, and keeps the device's responses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rdma_conformance.protocols.common.contents import judge_payload
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.connection import Connection
from rdma_conformance.protocols.rocev2.peer.targets import Outgoing, Prepared, Targets
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.wire.packet import Fields, Packet

_MOST_RETRIES = 50


@dataclass(eq=False)
class Request:
    """One packet of a message."""

    message: Outgoing
    position: int
    numbers: range
    """A read has the numbers of all its responses."""
    is_last: bool
    was_sent: bool = False

    @property
    def fetches(self) -> bool:
        return self.message.opcode in constants.FETCHES

    @property
    def lacks_receive(self) -> bool:
        return self.message.lacks_receive and (self.is_last or self.message.opcode != "write_imm")


class Response(NamedTuple):
    number: int
    packet: Packet


class ScriptedRequester:
    def __init__(self, connection: Connection, work_ids: Iterator[int]) -> None:
        self.targets = Targets(connection, work_ids)
        self.requests: list[Request] = []
        self.expected = 0
        """The number that a right device expects next."""
        self.responses: list[Response] = []
        self.last_sent: Sequence[Request] = ()
        self.skipped_responses = 0
        """How many of its responses the read that was sent last did not ask for."""
        self.connection, self._bench = connection, connection.bench
        self._before_last_sent = self._frames_before_last_sent = 0
        self._frames: list[tuple[int, bytes]] = []
        self._retries, self._is_retrying = 0, False

    def prepare(self, described: Prepared) -> Outgoing:
        message = self.targets.add(described)
        first = self.requests[-1].numbers.stop if self.requests else 0
        count = packets_in(message.length, self.connection.mtu)
        if message.opcode in constants.FETCHES:
            self.requests.append(Request(message, 0, range(first, first + count), is_last=True))
        else:
            self.requests += [
                Request(message, at, range(first + at, first + at + 1), at == count - 1) for at in range(count)
            ]
        return message

    def chosen(self, packets: Sequence[int] | None, skip: Sequence[int] = ()) -> list[Request]:
        """These packets, or all that have not been sent."""
        if packets is None:
            packets = [index for index, request in enumerate(self.requests) if not request.was_sent]
        if not all(0 <= index < len(self.requests) for index in packets):
            raise NotJudged(f"only {len(self.requests)} packets have been prepared")
        return [self.requests[index] for index in packets if index not in skip]

    def begin(self, requests: Sequence[Request], skipped_responses: int = 0) -> None:
        self.last_sent, self.skipped_responses = requests, skipped_responses
        self._before_last_sent, self._frames_before_last_sent = len(self.responses), len(self._frames)

    def payload_of(self, request: Request) -> bytes:
        start = request.position * self.connection.mtu
        return b"" if request.fetches else request.message.data[start : start + self.connection.mtu]

    def put(self, request: Request, fields: Fields, payload: bytes, opcode: int | None = None, **options: Any) -> None:
        connection, message = self.connection, request.message
        skipped = self.skipped_responses * (message.opcode == "read")
        name, headers = constants.request_headers(
            message.work, message.length, request.position + skipped, connection.mtu
        )
        headers["bth.psn"] = connection.psn("rq_psn", request.numbers.start + skipped)
        headers["bth.se"] = int(message.is_solicited and request.is_last)
        if opcode is not None and opcode not in self._bench.codec.wire.opcodes_by_code:
            options["headers"] = [header.name for header in self._bench.codec.wire.opcodes[name].headers]
        frame = connection.frame(name if opcode is None else opcode, headers | fields, payload, **options)
        self._frames.append((request.numbers.start, frame))
        self._bench.send(frame)

    def note_taken(self, request: Request) -> None:
        """Follow a right device, which takes a sound request if it is the next one and has its receive."""
        request.was_sent = True
        if request.numbers.start == self.expected and not request.lacks_receive:
            self.expected = request.numbers.stop
            self.targets.carry_out(request.message, request.position * self.connection.mtu, self.payload_of(request))
            request.message.is_taken = request.is_last

    def latest_responses(self) -> list[Response]:
        """Those since the last packets were sent. None count while the suite has yet to send them again."""
        return [] if self._is_retrying else self.responses[self._before_last_sent :]

    def hear(self, packet: Packet) -> None:
        number = ib.unwrap(packet["bth.psn"] - self.connection.settings["rq_psn"], self.expected)
        request = next((request for request in self.requests if number in request.numbers), None)
        if request and request.fetches and request.message.is_taken and packet.opcode != "ack":
            self._judge_answer(request, number, packet)
        self.responses.append(Response(number, packet))
        if request and ib.is_rnr_nak(packet.fields.get("aeth.syndrome", ib.ACK)) and not request.lacks_receive:
            self._retry_later(number, constants.rnr_delay_ns(packet["aeth.syndrome"]))

    def _judge_answer(self, request: Request, number: int, packet: Packet) -> None:
        message, ledger = request.message, self._bench.ledger
        if packet.opcode in constants.READ_RESPONSES and message.opcode == "read":
            start = (number - request.numbers.start) * self.connection.mtu
            expected = message.data[start : start + min(packet.length, self.connection.mtu)]
            blamed = "read/sees-earlier-requests" if message.shares_memory else "read/data"
            judge_payload(self._bench, packet, expected, start, "the memory that is read", [blamed])
        elif packet.opcode == "atomic_ack" and message.opcode in constants.ATOMICS:
            is_replay = any(
                earlier.number == number and earlier.packet.opcode == "atomic_ack" for earlier in self.responses
            )
            requirement, allowed = (
                "duplicates/atomic-replayed" if is_replay else "atomic/response",
                int.from_bytes(message.data),
            )
            if packet["atomicacketh.original"] != allowed:
                text = "an atomic acknowledge does not carry what the atomic found in memory"
                ledger.broke(requirement, text, packet, field="atomicacketh.original", allowed=allowed)
            ledger.held(requirement)

    def _retry_later(self, number: int, delay: int) -> None:
        """A device may be not ready for a reason of its own, such as a page fault. Then the suite goes back."""
        places = [place for place, (sent, _) in enumerate(self._frames) if sent == number]
        if self._is_retrying or not places or self._retries == _MOST_RETRIES:
            return
        start = next((place for place in places if place >= self._frames_before_last_sent), places[-1])

        def resend() -> None:
            self._is_retrying, self._before_last_sent = False, len(self.responses)
            for _, frame in self._frames[start:]:
                self._bench.send(frame)

        self._retries, self._is_retrying = self._retries + 1, True
        self._bench.resend_arrives = self._bench.sent_by + self._bench.reaction_ns + delay
        self._bench.at(self._bench.resend_arrives, resend)
