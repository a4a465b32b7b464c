"""Rules for a device's requests and send completions, against the work that was posted and the responses that came."""

from dataclasses import dataclass

from rdma_conformance.devices.base import Completion, Op
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.common.verbs import PostedWork, SendQueue, length_of
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.wire.packet import Packet

_BY_HEADER = {"reth": "requests/reth", "immdt": "requests/immediate", "atomiceth": "requests/atomic-operands"}


@dataclass(slots=True, eq=False)
class _Work(PostedWork):
    first: int
    """The number of its first PSN. The `packets` of a read are its responses."""

    @property
    def fetches(self) -> bool:
        return self.op["opcode"] in constants.FETCHES


class RequesterRules:
    def __init__(self, endpoint: WatchedEndpoint, qp: ConnectedQp) -> None:
        self._endpoint, self._qp = endpoint, qp
        self._first_psn, self._mtu = qp.settings["sq_psn"], qp.settings["mtu"]
        self._queue = SendQueue[_Work](endpoint, "completion/in-order", "completion/signalled")
        self._owners: list[_Work] = []
        """The work of each number."""
        self._unsent = self._acknowledged = 0
        self._answered: set[int] = set()
        """The numbers for which a read's or an atomic's response has come."""
        self._ignorable: str | None = None
        """The requirement to drop the last response that had to be dropped."""
        self._is_astray = self._has_failed = False

    def post(self, request: Op) -> None:
        length = length_of(request)
        work = _Work(request, length, packets_in(length, self._mtu), len(self._owners))
        self._owners += [work] * work.packets
        self._queue.waiting.append(work)

    def judge_request(self, packet: Packet) -> None:
        if self._is_astray:
            return
        number = ib.unwrap(packet["bth.psn"] - self._first_psn, self._unsent)
        work = self._owners[number] if 0 <= number <= min(self._unsent, len(self._owners) - 1) else None
        if work is None or (work.fetches and number > work.first and packet.opcode != "read_request"):
            self._blame_psn(packet)
        elif number == self._unsent:
            self._endpoint.held(self._rule_for_next_psn())
            self._unsent += work.packets if work.fetches else 1
            self._judge_headers(packet, work, number - work.first, resent_under=None)
        else:
            resent_under = "retry/rest-of-read" if work.op["opcode"] == "read" else "retry/same-packet"
            self._judge_headers(packet, work, number - work.first, resent_under)

    def take_response(self, packet: Packet) -> None:
        number = ib.unwrap(packet["bth.psn"] - self._first_psn, self._unsent)
        if packet.crc_ok is False:
            self._ignorable = "validation/response-icrc"
        elif not constants.is_defined(packet.fields.get("aeth.syndrome", ib.ACK)):
            self._ignorable = "ack/reserved-nak-dropped"
        elif not 0 <= number < len(self._owners):
            # On a wire the device may have sent more than was seen yet, so only a PSN beyond all work is a ghost.
            self._ignorable = "ack/ghost-dropped" if number != -1 else self._ignorable
        else:
            self._acknowledged = max(self._acknowledged, constants.acknowledged_by(packet, number))
            if (packet.opcode in constants.READ_RESPONSES and self._owners[number].op["opcode"] == "read") or (
                packet.opcode == "atomic_ack" and self._owners[number].op["opcode"] in constants.ATOMICS
            ):
                self._answered.add(number)
            elif packet.opcode != "ack":
                self._ignorable = "errors/bad-response"

    def judge_completion(self, completion: Completion) -> None:
        endpoint, status, time = self._endpoint, completion["status"], completion["time"]
        if not (work := self._queue.complete(completion)):
            return
        if self._has_failed and status != "wr_flush_err":
            message = f"{work} was not flushed, though work before it had failed"
            endpoint.broke("errors/sends-flushed", message, allowed="wr_flush_err", actual=status, time=time)
        self._has_failed |= status != "success"
        if status != "success":
            return
        numbers = range(work.first, work.first + work.packets)
        if work.fetches:
            requirement, is_due = "completion/needs-own-response", self._answered.issuperset(numbers)
            message = f"{work} succeeded before all of its response had come"
        else:
            requirement, is_due = "completion/after-ack", self._acknowledged >= numbers.stop
            message = f"{work} succeeded before its last packet was acknowledged"
        if is_due:
            endpoint.held(requirement)
        else:
            endpoint.broke(self._ignorable or requirement, message, allowed="no success yet", actual=status, time=time)

    def _rule_for_next_psn(self) -> str:
        if not self._unsent:
            return next(iter(self._qp.reuse_suspected), "sequence/first-psn")
        previous = self._owners[self._unsent - 1]
        if previous.fetches and previous.packets > 1:
            return "sequence/psn-after-read"
        return "sequence/next-psn" if self._first_psn + self._unsent & ib.PSN_MASK else "sequence/psn-wraps"

    def _blame_psn(self, packet: Packet) -> None:
        """What it sends from here on cannot be matched with the work."""
        self._is_astray = True
        allowed = self._first_psn + self._unsent & ib.PSN_MASK
        if self._unsent == len(self._owners) and packet["bth.psn"] == allowed:
            message = "a request belongs to no work that was posted"
            self._endpoint.broke("requests/segmentation", message, packet, field="bth.psn", allowed="an earlier PSN")
        else:
            message = "a request has neither the next PSN nor that of an earlier packet"
            self._endpoint.broke(self._rule_for_next_psn(), message, packet, field="bth.psn", allowed=allowed)

    def _judge_headers(self, packet: Packet, work: _Work, position: int, resent_under: str | None) -> None:
        def compare(requirement: str, field: str, actual: object, allowed: object) -> None:
            if actual != allowed:
                message = f"packet {position} of {work} has the wrong {'length' if field == 'payload' else field}"
                self._endpoint.broke(
                    resent_under or requirement, message, packet, field=field, allowed=allowed, actual=actual
                )
            self._endpoint.held(resent_under or requirement)

        opcode, fields = constants.request_headers(work.op, work.length, position, self._mtu)
        if not work.fetches:
            length = min(work.length - position * self._mtu, self._mtu)
            compare("requests/segmentation", "payload", packet.length, length)
        compare("requests/opcode-sequence", "bth.opcode", packet.opcode, opcode)
        if packet.opcode != opcode:
            return
        if (
            resent_under
            and opcode == "read_request"
            and self._is_leading_part(packet["reth.dmalen"], fields["reth.dmalen"])
        ):
            del fields["reth.dmalen"]
        for field, allowed in fields.items():
            if work.length or field not in ("reth.va", "reth.r_key"):
                compare(_BY_HEADER[field.partition(".")[0]], field, packet.fields[field], allowed)
        if work.op["opcode"] in constants.USES_A_RECEIVE and position == work.packets - 1:
            compare("requests/solicited", "bth.se", packet["bth.se"], int(work.has("solicited")))

    def _is_leading_part(self, length: int, rest: int) -> bool:
        """A retry may ask for less than the rest of a read, in whole packets."""
        return 0 < length < rest and length % self._mtu == 0
