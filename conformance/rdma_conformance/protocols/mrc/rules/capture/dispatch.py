"""Hands each frame of one endpoint in a capture to the rules for its kind."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.capture import HoldingBack, PendingFindings
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc.rules.capture.replies import CapturedReplies
from rdma_conformance.protocols.mrc.rules.capture.writes import CapturedWrites
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.packet import framing, replies, requests
from rdma_conformance.protocols.mrc.rules.packet.endpoint_ops import EndpointOperations
from rdma_conformance.wire.packet import Packet


class CaptureRules(HoldingBack):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._endpoint = endpoint = Endpoint(view, ledger)
        self._pending = PendingFindings(ledger, self._forget)
        self._writes = CapturedWrites(endpoint, self._pending)
        self._replies = CapturedReplies(endpoint, self._pending)
        self._operations = EndpointOperations(endpoint)

    def sent(self, packet: Packet) -> None:
        endpoint, opcode = self._endpoint, packet.opcode
        if not framing.readable(endpoint, packet):
            return
        if opcode in ib.WRITES:
            requests.judge_write(endpoint, packet)
            self._writes.judge_write(packet)
            requests.judge_data_class(endpoint, packet)
        elif opcode == "sack":
            self._replies.judge_sack(packet)
            replies.judge_sack(endpoint, packet)
        elif opcode == "ack":
            replies.judge_ack(endpoint, packet)
        elif opcode == "nack":
            replies.judge_nack(endpoint, packet)
            self._replies.judge_nack(packet)
        elif opcode == "probe":
            requests.judge_probe(endpoint, packet)
        else:
            self._operations.judge(packet)

    def delivered(self, packet: Packet) -> None:
        if packet.opcode == "sack" or packet.crc_ok is False:
            return
        if packet.opcode in ib.WRITES:
            self._replies.write_arrived(packet)
        elif packet.opcode == "probe" and not packet.problem:
            self._replies.probe_arrived(packet)
        elif packet.opcode == "nack" and not packet.problem:
            self._writes.nack_arrived(packet)

    def _forget(self) -> None:
        self._writes.forget()
        self._replies.forget()
