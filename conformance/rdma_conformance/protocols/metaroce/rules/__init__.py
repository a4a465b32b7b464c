"""The rules that watch one MetaRoCE endpoint: all of section 9.2, and whatever else its frames and verbs decide.

Rules give the endpoint the benefit of every doubt. A packet that reached it counts as received and an ack as
believed, even one that it should have dropped: whether it did is for a scenario to judge, under the proper clause.
"""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.metaroce.rules.ack_format import AckFormat
from rdma_conformance.protocols.metaroce.rules.acks import TrackedAcks
from rdma_conformance.protocols.metaroce.rules.cancels import Cancels
from rdma_conformance.protocols.metaroce.rules.captured_acks import CapturedAcks
from rdma_conformance.protocols.metaroce.rules.captured_data import CapturedData
from rdma_conformance.protocols.metaroce.rules.conversations import Conversations
from rdma_conformance.protocols.metaroce.rules.data import TrackedData
from rdma_conformance.protocols.metaroce.rules.echoes import Echoes
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint
from rdma_conformance.protocols.metaroce.rules.framing import Framing
from rdma_conformance.protocols.metaroce.rules.verbs import Verbs
from rdma_conformance.wire.packet import Packet


class MetaRoceRules(Rules):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        endpoint = Endpoint(view, ledger)
        self._framing = Framing(endpoint)
        self._ack_format = AckFormat(endpoint)
        conversations = Conversations(endpoint)
        self._data = TrackedData(endpoint) if view.complete else CapturedData(endpoint, conversations)
        self._acks = TrackedAcks(endpoint) if view.complete else CapturedAcks(endpoint, conversations)
        self._cancels = Cancels(endpoint)
        self._echoes = Echoes(endpoint)
        self._verbs = Verbs(endpoint)

    def sent(self, packet: Packet) -> None:
        if not self._framing.sent(packet):
            return
        opcode = packet.opcode
        if opcode == "ack":
            if self._ack_format.sent(packet):
                self._acks.sent(packet)
        elif opcode == "rnr_cancel":
            self._cancels.sent(packet)
        elif opcode == "unreliable_control":
            self._echoes.sent(packet)
        else:
            self._data.sent(packet)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        self._framing.sent_foreign(frame, time)

    def delivered(self, packet: Packet) -> None:
        fields = packet.fields
        if "meth.fsn" in fields:
            self._acks.delivered(packet)
            if "control.type" in fields:
                self._echoes.delivered(packet)
        elif "saeth.status" in fields:
            self._data.acknowledged(packet)
        elif "control.type" in fields:
            self._echoes.delivered(packet)
        elif "base.src_qp" in fields:
            self._acks.delivered_unreadable(packet)

    def operation(self, op: Mapping[str, Any], result: Mapping[str, Any], time: int) -> None:
        self._verbs.operation(op, result, time)

    def completion(self, completion: Mapping[str, Any]) -> None:
        self._verbs.completion(completion)

    def event(self, event: Mapping[str, Any]) -> None:
        self._verbs.event(event)

    def finish(self, time: int) -> None:
        self._data.finish(time)
