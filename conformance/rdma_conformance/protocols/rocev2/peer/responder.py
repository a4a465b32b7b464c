"""The suite as a responder: a right one, behind a network that a scenario can make lose or hold packets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.contents import judge_memory, judge_payload
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.vocabulary import Access, Message
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.constants import ATOMIC_BYTES
from rdma_conformance.protocols.rocev2.peer.connection import Connection, local_buffer
from rdma_conformance.runner.memory import Region, random_bytes
from rdma_conformance.wire.packet import Fields, Packet

ALWAYS = 1 << 62


class Posted(Message, total=False):
    flags: Sequence[Literal["fence", "solicited", "unsignalled"]]
    room: int
    """The size of the region that holds its local buffer, if not its own length."""
    access: Sequence[Access]
    """The rights of that region, if not just `local_write`."""
    pd: int
    align: int
    """That region has so many more bytes, in front of the buffer. The remote address is as far from a multiple of 8."""
    address: int
    """The remote address, if not a random one."""


@dataclass(eq=False)
class _Work:
    op: dict[str, Any]
    length: int
    region: Region
    offset: int
    numbers: range
    answer: bytes
    """What the response to a read or an atomic carries."""
    was_answered: bool = False

    @property
    def fetches(self) -> bool:
        return self.op["opcode"] in constants.FETCHES


class ReactiveResponder:
    """A scenario counts request packets, so a read is one *packet* however many numbers it has."""

    def __init__(self, connection: Connection, work_ids: Iterator[int]) -> None:
        self.connection = connection
        self.work: list[_Work] = []
        self.completions: list[Completion] = []
        self.packet_count = 0
        self.transmissions: dict[int, list[Packet]] = defaultdict(list)
        """Of each packet."""
        self.losses: dict[int | None, int] = {}
        """How often each packet is still to be lost. None stands for each of the others."""
        self.holding: set[int | None] = set()
        self.naks: dict[int, tuple[int, int]] = {}
        """For a packet: the syndrome that it draws, and how many more times."""
        self.lost_responses: Counter[int] = Counter()
        """By number."""
        self.acknowledges_unasked = True
        self._bench, self._work_ids = connection.bench, work_ids
        self._numbers: list[tuple[_Work, int]] = []
        """The work and the packet of each number."""
        self._held: dict[int, Packet] = {}
        self._expected = 0
        self._has_sent_nak = False

    def post(self, described: Posted) -> None:
        rng, opcode = self._bench.rng, str(described["opcode"])
        length = ATOMIC_BYTES if opcode in constants.ATOMICS else described["length"]
        access: list[str] = list(described.get("access", ["local_write"]))
        alignment, lead = self.connection.placement(opcode, described.get("align"), access)
        size = lead + described.get("room", length)
        region = self.connection.new_region("local", size, access, described.get("pd", 0), alignment)
        op: dict[str, Any] = {"id": next(self._work_ids), "opcode": opcode, **local_buffer(region, lead, length)}
        if not opcode.startswith("send"):
            address = described.get("address", rng.getrandbits(61) << 3 | (alignment + lead) % 8)
            op |= {"remote_address": address, "rkey": rng.getrandbits(32)}
        op |= {"immediate": rng.getrandbits(32)} if opcode.endswith("_imm") else {}
        op |= {"operand": rng.getrandbits(64)} if opcode in constants.ATOMICS else {}
        op |= {"compare": rng.getrandbits(64)} if opcode == "compare_swap" else {}
        op |= {"flags": list(described["flags"])} if described.get("flags") else {}
        numbers = range(len(self._numbers), len(self._numbers) + packets_in(length, self.connection.mtu))
        work = _Work(op, length, region, lead, numbers, random_bytes(rng, length * (opcode in constants.FETCHES)))
        if not self.work:
            # A requester that obeys credits holds its sends back until it hears that this responder gives none.
            self._respond("ack", -1, {})
        self.work.append(work)
        self._numbers += [(work, self.packet_count + (0 if work.fetches else at)) for at in range(len(numbers))]
        self.packet_count = self._numbers[-1][1] + 1
        self._bench.queue("post_send", qp=self.connection.name, **op)

    def hear(self, packet: Packet) -> None:
        number = ib.unwrap(packet["bth.psn"] - self.connection.settings["sq_psn"], self._expected)
        if not 0 <= number < len(self._numbers):
            return
        work, index = self._numbers[number]
        self.transmissions[index].append(packet)
        start = (number - work.numbers.start) * self.connection.mtu
        if not work.fetches and start + packet.length <= min(work.length, work.region.length - work.offset):
            blamed = "retry/same-packet" if len(self.transmissions[index]) > 1 else "requests/payload"
            expected = work.region.initial(work.offset + start, packet.length)
            judge_payload(self._bench, packet, expected, start, "its buffer", [blamed])
        if losses := self.losses.get(index, self.losses.get(None, 0)):
            self.losses[index] = losses - 1
        elif self._held or self.holding & {None, index}:
            # One path keeps its order, so all behind a held packet wait too.
            self._held[number] = packet
        else:
            self._arrive(number, packet)

    def release(self, through: int | None = None) -> None:
        """The held packets arrive. Up to a given one, they draw a single ACK."""
        arriving = [number for number in sorted(self._held) if through is None or self._numbers[number][1] <= through]
        for number in arriving:
            self._arrive(number, self._held.pop(number), quietly=through is not None)
        if through is not None:
            number, work = next((at, work) for at, (work, index) in enumerate(self._numbers) if index == through)
            if not work.fetches:
                self._respond("ack", number, {})

    def before_scripted_response(self, opcode: str, fields: Fields) -> Fields:
        """Gives its fields with the MSN that fits its PSN. It may leave anything in the buffer of a read or atomic."""
        for work in self.work:
            if work.fetches and opcode != "ack":
                work.region.undefine(0, work.region.length)
        number = ib.unwrap(fields.get("bth.psn", 0) - self.connection.settings["sq_psn"], self._expected)
        return {"aeth.msn": self._msn(number + ib.is_ack(fields.get("aeth.syndrome", ib.ACK)))} | fields

    def completed(self, completion: Completion) -> None:
        self.completions.append(completion)
        work = next((work for work in self.work if work.op["id"] == completion["id"]), None)
        if work and work.was_answered and work.length and completion["status"] == "success":
            requirement = "completion/read-data" if work.op["opcode"] == "read" else "completion/atomic-result"
            expect = partial(work.region.expect, work.offset, self._in_memory(work))
            if judge_memory(self._bench, expect, f"when a {work.op['opcode']} completed", requirement):
                self._bench.ledger.held(requirement)

    def _arrive(self, number: int, packet: Packet, quietly: bool = False) -> None:
        work, index = self._numbers[number]
        syndrome, times = self.naks.get(index, (ib.ACK, 0))
        if number > self._expected:
            if not self._has_sent_nak:
                self._nak(ib.SEQUENCE_ERROR)
        elif number == self._expected and times:
            self.naks[index] = syndrome, times - 1
            self._nak(syndrome)
        else:
            is_duplicate = number < self._expected
            if not is_duplicate:
                self._expected, self._has_sent_nak = work.numbers.stop if work.fetches else number + 1, False
            unasked = self.acknowledges_unasked and number == work.numbers[-1]
            if work.fetches:
                self._answer(work, number, packet)
            elif not quietly and (packet["bth.a"] or unasked):
                self._respond("ack", self._expected - 1, {})

    def _nak(self, syndrome: int) -> None:
        self._has_sent_nak = True
        self._respond("ack", self._expected, {"aeth.syndrome": syndrome, "aeth.msn": self._msn(self._expected)})

    def _answer(self, work: _Work, number: int, request: Packet) -> None:
        work.was_answered, mtu = True, self.connection.mtu
        work.region.permit(work.offset, self._in_memory(work)[: work.region.length - work.offset])
        if work.op["opcode"] != "read":
            self._respond("atomic_ack", number, {"atomicacketh.original": int.from_bytes(work.answer)})
            return
        count = min(packets_in(request.fields.get("reth.dmalen", 0), mtu), work.numbers.stop - number)
        for position in range(count):
            start = (number + position - work.numbers.start) * mtu
            self._respond(
                constants.response_opcode(position, count), number + position, {}, work.answer[start : start + mtu]
            )

    def _in_memory(self, work: _Work) -> bytes:
        is_swapped = work.op["opcode"] != "read" and self._bench.profile["atomic_result_order"] == "little"
        return work.answer[::-1] if is_swapped else work.answer

    def _msn(self, taken: int) -> int:
        return sum(work.numbers.stop <= taken for work in self.work)

    def _respond(self, opcode: str, number: int, fields: Fields, payload: bytes = b"") -> None:
        if self.lost_responses[number]:
            self.lost_responses[number] -= 1
            return
        headers = {"bth.psn": self.connection.psn("sq_psn", number), "aeth.msn": self._msn(number + 1)}
        self._bench.send(self.connection.frame(opcode, headers | fields, payload))
