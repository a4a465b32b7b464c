"""Rules for one endpoint in a capture, which may miss frames. They compare a request only with the one before."""

from dataclasses import dataclass
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.capture import HoldingBack, PendingFindings, possible_mtus
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint, wrong_length
from rdma_conformance.protocols.common.sequence import one_of, packets_in
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.rules.packet import FRAMING, judge_packet
from rdma_conformance.wire.packet import Packet

_LARGEST_MTU = 4096


@dataclass(slots=True)
class _Previous:
    """The last request to one QP."""

    psn: int
    opcode: str
    length: int
    """Of its payload, or of what a read asks for."""
    left: int | None
    """The bytes that its write still owes, if the write's RETH and all since were seen."""


class CaptureRules(HoldingBack):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._endpoint = WatchedEndpoint(view, ledger, {}, FRAMING)
        self._mtus = [mtu for mtu in possible_mtus(self._endpoint) if mtu <= _LARGEST_MTU] or [_LARGEST_MTU]
        self._previous: dict[int, _Previous] = {}
        self._pending = PendingFindings(ledger, self._previous.clear)

    def sent(self, packet: Packet) -> None:
        if not judge_packet(self._endpoint, packet) or packet.opcode in (None, "cnp", "ack", "atomic_ack"):
            return
        if packet.opcode in constants.READ_RESPONSES:
            self._judge_size(packet, "read/responses")
        else:
            self._judge_request(packet, str(packet.opcode))

    def _judge_size(self, packet: Packet, requirement: str) -> None:
        if packet.opcode in constants.FULL_PACKETS:
            is_right, allowed = packet.length in self._mtus, " or ".join(map(str, self._mtus))
        else:
            least = int("_last" in str(packet.opcode))
            is_right, allowed = least <= packet.length <= self._mtus[-1], f"{least} to {self._mtus[-1]}"
        if not is_right:
            message = f"the {packet.opcode} has a payload of {packet.length} bytes"
            self._endpoint.broke(requirement, message, packet, **wrong_length(packet, allowed))
        self._endpoint.held(requirement)

    def _judge_request(self, packet: Packet, opcode: str) -> None:
        fields, left = packet.fields, packet.fields.get("reth.dmalen")
        if opcode not in constants.FETCHES:
            self._judge_size(packet, "requests/segmentation")
        previous = self._previous.get(fields["bth.dqp"])
        if previous and ib.distance(fields["bth.psn"], previous.psn) == 1 and self._follows(previous, packet, opcode):
            left = previous.left if left is None else left
        if opcode in ib.WRITES and left is not None:
            left -= packet.length
            if opcode in ib.ENDS and left:
                message = "the packets of a write do not add up to the length in its RETH"
                self._pending.add("requests/reth", message, packet, **wrong_length(packet, packet.length + left))
            elif opcode in ib.ENDS:
                self._endpoint.held("requests/reth")
        length = fields["reth.dmalen"] if opcode == "read_request" else packet.length
        self._previous[fields["bth.dqp"]] = _Previous(fields["bth.psn"], opcode, length, left)

    def _follows(self, previous: _Previous, packet: Packet, opcode: str) -> bool:
        """Judge a request against that with the PSN before it. Returns whether it may come after that one."""
        goes_on = _goes_on(opcode)
        if not _may_follow(previous.opcode, opcode):
            names = self.view.catalogue.codec().wire.opcodes.keys() - constants.RESPONSES - {"cnp"}
            allowed = one_of(name for name in sorted(names) if _may_follow(previous.opcode, name))
            message = f"the {opcode} follows the {previous.opcode}"
            wrong: dict[str, Any] = {"field": "bth.opcode", "allowed": allowed, "actual": opcode}
            # One new connection that happens to start at the next PSN would explain it.
            self._pending.add("requests/opcode-sequence", message, packet, weak=True, **wrong)
            return False
        self._endpoint.held("requests/opcode-sequence")
        if previous.opcode == "read_request" and opcode != "read_request" and previous.length > self._mtus[-1]:
            message = "a request has a PSN that belongs to a response of the read before it"
            least = previous.psn + packets_in(previous.length, self._mtus[-1]) & ib.PSN_MASK
            self._pending.add("sequence/psn-after-read", message, packet, field="bth.psn", allowed=f"{least} or later")
        elif goes_on and packet.length != previous.length and ("_middle" in opcode or packet.length > previous.length):
            message = "the packets of one message show two different path MTUs"
            self._pending.add("requests/segmentation", message, packet, **wrong_length(packet, previous.length))
        return True


def _goes_on(opcode: str) -> bool:
    return "_middle" in opcode or "_last" in opcode


def _may_follow(previous: str, opcode: str) -> bool:
    if previous not in constants.FULL_PACKETS:
        return not _goes_on(opcode)
    return _goes_on(opcode) and opcode.partition("_")[0] == previous.partition("_")[0]
