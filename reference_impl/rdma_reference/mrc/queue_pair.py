"""A QP's states, and which of its halves takes a packet (10.2.1)."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rdma_reference.mrc.connection import Attributes, Connection
from rdma_reference.mrc.controller import Controller
from rdma_reference.mrc.offer import CHANGEABLE, ENCAPSULATIONS
from rdma_reference.mrc.requester.feedback import FeedbackHandler
from rdma_reference.mrc.requester.requester import Requester
from rdma_reference.mrc.responder.replies import Arrival
from rdma_reference.mrc.responder.responder import Responder
from rdma_reference.mrc.scheduler import Scheduler
from rdma_reference.mrc.wire import codes
from rdma_reference.mrc.wire.packets import Acknowledge, Nack, Sack
from rdma_reference.verbs.errors import Refused, Unsupported
from rdma_reference.verbs.offer import Setting, check_settings, defaults
from rdma_reference.verbs.ports import Path
from rdma_reference.verbs.queues import SendRequest
from rdma_reference.verbs.transport import QpResources, QueuePair, Settings

COUNTERS = (
    "packets_sent",
    "retransmissions",
    "timeouts",
    "inferred_losses",
    "nacks_received",
    "duplicates_received",
    "trims_received",
)
NEXT_STATES = {"reset": (), "init": ("rtr", "rts"), "rtr": ("rts",), "rts": ("rts",), "error": ()}
"""Besides reset and error, which any state may go to."""


class MrcQueuePair(QueuePair):
    """Its two halves exist from `connect` until it is reset or fails."""

    def __init__(
        self,
        resources: QpResources,
        controller: Controller,
        scheduler: Scheduler,
        settings: Mapping[str, Setting],
        directory: dict[int, "MrcQueuePair"],
    ) -> None:
        super().__init__(controller.node.nic, resources)
        self.scheduler = scheduler
        self.count: dict[str, int] = defaultdict(int)
        self.connection: Connection | None = None
        self.requester: Requester | None = None
        self._feedback: FeedbackHandler | None = None
        self._responder: Responder | None = None
        self._controller = controller
        self._settings = settings
        self._directory = directory
        directory[self.qpn] = self

    def connect(self, peer_qpn: int, encapsulation: str, paths: Sequence[Path], settings: Settings, state: str) -> None:
        if encapsulation not in ENCAPSULATIONS:
            raise Unsupported(f"MRC has no encapsulation {encapsulation}")
        self.nic.offer.require(encapsulation)
        if len(paths) > 1:
            self.nic.offer.require("multi_plane")
        check_settings(self._settings, settings, self.nic.offer)
        if self.state != "reset":
            raise Refused(f"a QP in the state {self.state} cannot be connected")
        if not 0 <= peer_qpn < 1 << 24:
            raise Refused("a QP number has 24 bits")
        attributes = Attributes(**{**defaults(self._settings), **settings})
        ev_profile, cc_profile = self._controller.profiles_for(attributes)
        node = self._controller.node
        self.connection = Connection(node, self.qpn, peer_qpn, encapsulation, paths, attributes, ev_profile)
        self.requester = Requester(self, self.connection, cc_profile)
        self._feedback = FeedbackHandler(self.requester)
        self._responder = Responder(self, self.connection)
        self.state = state

    def set_state(self, state: str) -> None:
        if state == "error":
            self.fail()
        elif state == "reset":
            self._disconnect()
            if not self.receive_queue.shared:
                self.receive_queue.requests.clear()
            self.state = state
        elif state in NEXT_STATES[self.state]:
            self.state = state
        else:
            raise Refused(f"a QP cannot go from {self.state} to {state}")

    def fail(self, event: str | None = None, status: str = "wr_flush_err") -> None:
        """Enter the error state. The oldest send completes with `status`, and all other work is flushed."""
        self.state = "error"
        if event is not None:
            self.nic.event(event, qp=self.name)
        if self.requester is not None:
            self.requester.queue.flush(status)
        self._disconnect()
        self.flush_receives()

    def destroy(self) -> None:
        self._disconnect()
        del self._directory[self.qpn]

    def _disconnect(self) -> None:
        requester = self.requester
        self.connection = self.requester = self._feedback = self._responder = None
        if requester is not None:
            requester.close()

    def configure(self, settings: Settings) -> None:
        check_settings({name: self._settings[name] for name in CHANGEABLE}, settings, self.nic.offer)
        if self.connection is None or self._responder is None:
            raise Refused("the QP is not connected")
        if "mpr_dest" in settings and not self.connection.attributes.dynamic_mpr:
            raise Refused("the MPR is fixed without Dynamic MPR")
        for name, value in settings.items():
            setattr(self.connection.attributes, name, value)
        self._responder.on_mpr_change()

    def post_send(self, request: SendRequest) -> None:
        if request.opcode not in ("write", "write_imm"):
            raise Refused(f"MRC has no {request.opcode} operation")
        if request.opcode == "write_imm":
            self.nic.offer.require("write_imm")
        if self.state == "error":
            self.complete_send(request, "wr_flush_err")
        elif self.state == "rts" and self.requester is not None:
            self.requester.post(request)
        else:
            raise Refused(f"a QP in the state {self.state} cannot send")

    def counters(self) -> Mapping[str, int]:
        return {name: self.count[name] for name in COUNTERS}

    def receive(self, arrival: Arrival, trim_reason: int | None) -> bool:
        """Returns False if the packet fails RC's checks (6.3.1). The P_Key of reliability packets is not checked."""
        connection, responder, feedback = self.connection, self._responder, self._feedback
        if connection is None or responder is None or feedback is None or self.state == "init":
            return False
        bth, packet = arrival.bth, arrival.datagram.packet
        if arrival.datagram.source not in connection.peer_addresses:
            return False
        if bth.opcode == codes.SACK:
            feedback.on_sack(bth, Sack.decode(packet))
        elif bth.opcode == codes.NACK:
            feedback.on_nack(bth, Nack.decode(packet))
        elif bth.opcode == codes.PROBE:
            responder.on_probe(arrival)
        elif not connection.admits(bth.pkey):
            return False
        elif bth.opcode == codes.ACKNOWLEDGE:
            feedback.on_acknowledge(bth, Acknowledge.decode(packet))
        elif trim_reason is not None:
            responder.on_trimmed(arrival, trim_reason)
        else:
            responder.on_request(arrival)
        return True
