"""Rules for a device's responses, against the requests that reached it.

A responder may turn any request away, so the rules keep only the furthest that a right one can have got. Whether it
had to take a request, or had to refuse it, is for a scenario's steps to say.
"""

from collections import deque

from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.common.sequence import packets_in
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.wire.packet import Packet

_READS_REMEMBERED = 1024


class ResponderRules:
    def __init__(self, endpoint: WatchedEndpoint, qp: ConnectedQp) -> None:
        self._endpoint = endpoint
        self._first_psn, self._mtu = qp.settings["rq_psn"], qp.settings["mtu"]
        self._reach = self._messages = 0
        """How many PSNs, and how many whole messages, have arrived without a gap."""
        self._ahead: dict[int, tuple[int, bool]] = {}
        """For each request beyond a gap: the number after it, and whether it ends a message."""
        self._to_drop: dict[int, tuple[str, str]] = {}
        """For a number at which a request had to be dropped: the requirement, and what was wrong with it."""
        self._atomics: set[int] = set()
        self._reads: deque[tuple[int, int]] = deque(maxlen=_READS_REMEMBERED)
        """The number and the length of each read request, retries included."""
        self._owed: deque[int] = deque()
        """The number of the last response of each read and atomic that is not yet answered."""
        self._has_duplicates = False
        """A duplicate lets a responder drop the responses that it owes."""

    def take_request(self, packet: Packet) -> None:
        number = self._number(packet)
        if packet.crc_ok is False:
            self._to_drop[number] = "validation/icrc", "a request with a wrong iCRC was acknowledged"
            return
        psns = 1
        if packet.opcode == "read_request" and "reth.dmalen" in packet.fields:
            psns = packets_in(packet["reth.dmalen"], self._mtu)
            self._reads.append((number, packet["reth.dmalen"]))
        elif packet.opcode in constants.ATOMICS:
            self._atomics.add(number)
        if number != self._reach:
            self._has_duplicates = True
        elif packet.opcode in constants.FETCHES:
            self._owed.append(number + psns - 1)
        # A request that had to be dropped may be followed by a longer one with the same PSN.
        if number + psns > self._reach:
            self._ahead[max(number, self._reach)] = number + psns, packet.opcode not in constants.FULL_PACKETS
        while self._reach in self._ahead:
            self._reach, ends_message = self._ahead.pop(self._reach)
            self._messages += ends_message

    def note_stray(self, packet: Packet) -> None:
        """A packet has come for a QP that does not exist."""
        self._to_drop[self._number(packet)] = "validation/destination-qp", "a request for another QP was acknowledged"

    def judge_response(self, packet: Packet) -> None:
        endpoint, number = self._endpoint, self._number(packet)
        acknowledged = constants.acknowledged_by(packet, number)
        if acknowledged > self._reach:
            self._blame_psn(packet, number)
            return
        if acknowledged > 0 and constants.is_positive(packet):
            endpoint.held("ack/only-what-arrived")
        if packet.opcode in constants.READ_RESPONSES:
            self._judge_read_response(packet, number)
        elif packet.opcode == "atomic_ack" and number not in self._atomics:
            endpoint.broke(
                "atomic/response",
                "an atomic acknowledge answers no atomic",
                packet,
                field="bth.psn",
                allowed="the PSN of an atomic request",
            )
        self._judge_order(packet, number, acknowledged)
        if "aeth.msn" in packet.fields and self._messages:
            if ib.distance(packet["aeth.msn"], self._messages) > 0:
                message, allowed = "the MSN counts more messages than have come", f"at most {self._messages}"
                endpoint.broke("ack/msn-not-ahead", message, packet, field="aeth.msn", allowed=allowed)
            endpoint.held("ack/msn-not-ahead")

    def _number(self, packet: Packet) -> int:
        return ib.unwrap(packet["bth.psn"] - self._first_psn, self._reach)

    def _blame_psn(self, packet: Packet, number: int) -> None:
        if not constants.is_positive(packet):
            requirement, message = "ack/nak-psn", "a NAK names a PSN beyond the first that is missing"
        elif number in self._to_drop:
            requirement, message = self._to_drop[number]
        elif number in self._ahead:
            requirement, message = "sequence/gap-not-executed", "a request beyond a gap was acknowledged"
        else:
            requirement, message = "ack/only-what-arrived", "a response acknowledges a PSN that never arrived"
        self._endpoint.broke(
            requirement, message, packet, field="bth.psn", allowed="the PSN of a request that it may answer so"
        )

    def _judge_read_response(self, packet: Packet, number: int) -> None:
        """The response to a retry may be shaped as that of the retry, or as that of the first request."""
        field, allowed = "bth.psn", "no read response"
        for first, length in reversed(self._reads):
            position, count = number - first, packets_in(length, self._mtu)
            if 0 <= position < count:
                shape = constants.response_opcode(position, count), min(length - position * self._mtu, self._mtu)
                if shape == (packet.opcode, packet.length):
                    self._endpoint.held("read/responses")
                    return
                field = "payload" if shape[0] == packet.opcode else "bth.opcode"
                allowed = f"{shape[0]} with {shape[1]} bytes"
        message, actual = "a read response does not fit its PSN", f"{packet.opcode} with {packet.length} bytes"
        self._endpoint.broke("read/responses", message, packet, field=field, allowed=allowed, actual=actual)

    def _judge_order(self, packet: Packet, number: int, acknowledged: int) -> None:
        if not self._owed or self._has_duplicates:
            return
        if packet.opcode != "ack" and number == self._owed[0]:
            self._owed.popleft()
        elif acknowledged > self._owed[0]:
            message = "a response overtakes that of an earlier read or atomic"
            self._endpoint.broke(
                "ack/in-order", message, packet, field="bth.psn", allowed="a PSN that keeps the responses in order"
            )
