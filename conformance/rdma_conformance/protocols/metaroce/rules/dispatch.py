"""Hands each frame of one endpoint to the rules for its kind."""

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.common.capture import HoldingBack
from rdma_conformance.protocols.metaroce.rules.capture.acks import CapturedAcks
from rdma_conformance.protocols.metaroce.rules.capture.conversations import Conversations
from rdma_conformance.protocols.metaroce.rules.capture.data import CapturedData
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint
from rdma_conformance.protocols.metaroce.rules.live.acks import LiveAcks
from rdma_conformance.protocols.metaroce.rules.live.data import LiveData
from rdma_conformance.protocols.metaroce.rules.live.verbs import LiveVerbs
from rdma_conformance.protocols.metaroce.rules.packet.ack_format import AckFormat
from rdma_conformance.protocols.metaroce.rules.packet.cancels import Cancels
from rdma_conformance.protocols.metaroce.rules.packet.echoes import Echoes
from rdma_conformance.protocols.metaroce.rules.packet.framing import Framing
from rdma_conformance.wire.packet import Packet


class _PacketRules(Rules):
    """What a live test and a capture have in common. They differ in how data packets and acks are followed."""

    _data: LiveData | CapturedData
    _acks: LiveAcks | CapturedAcks

    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._endpoint = endpoint = Endpoint(view, ledger)
        self._framing = Framing(endpoint)
        self._ack_format = AckFormat(endpoint)
        self._cancels = Cancels(endpoint)
        self._echoes = Echoes(endpoint)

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

    def finish(self, time: int) -> None:
        self._data.finish(time)


class LiveRules(_PacketRules, LiveVerbs):
    _endpoint: Endpoint

    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._data, self._acks = LiveData(self._endpoint), LiveAcks(self._endpoint)


class CaptureRules(_PacketRules, HoldingBack):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        conversations = Conversations(self._endpoint, self._echoes.requests.clear)
        self._data = CapturedData(self._endpoint, conversations)
        self._acks = CapturedAcks(self._endpoint, conversations)
        self._pending = self._echoes.pending = conversations.pending
