"""A queue pair and its tags as software sees them: states, creation and errors (5.3, 10.3, 10.6)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rdma_reference.metaroce.config import SEQUENCE_STARTS, TagConfig, shared
from rdma_reference.metaroce.connection import Connection
from rdma_reference.metaroce.counters import PER_QP, Tally, totals
from rdma_reference.metaroce.receiving.receives import Receives
from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.ports import Path
from rdma_reference.verbs.queues import ReceiveRequest, SendRequest
from rdma_reference.verbs.transport import QpResources, QueuePair, Settings

if TYPE_CHECKING:
    from rdma_reference.metaroce.transport import MetaRoce

STATES_BEFORE = {"rtr": ("init", "rtr"), "rts": ("init", "rtr", "rts")}


class Qp:
    """What the tags of a queue pair share. From Init until Reset it has a connection."""

    def __init__(self, transport: MetaRoce, resources: QpResources, config: TagConfig) -> None:
        self.transport = transport
        self.qpn = resources.qpn
        self.pd = resources.pd
        self.state = "reset"
        self.tally = Tally()
        self.connection: Connection | None = None
        self.owes_cancel = False
        """Whether the peer has been sent an HRNR that no RNR-Cancel has followed (4.10.1)."""
        self.tags = {0: Tag(self, 0, resources, config)}

    def add_tag(self, resources: QpResources, config: TagConfig) -> Tag:
        """10.6.1 and 10.6.3."""
        self.transport.nic.offer.require("tags")
        number = resources.tag
        if self.state != "reset":
            raise Refused("tags are created while the QP is in reset")
        if resources.pd != self.pd:
            raise Refused("a tag shares the protection domain of its QP")
        if number is None or not 0 < number <= 0xFF or number in self.tags:
            raise Refused(f"the QP cannot have a further tag {number}")
        if len(self.tags) >= self.transport.limits["max_tags"]:
            raise Refused("the QP has no more tags")
        self.tags[number] = Tag(self, number, replace(resources, qpn=self.qpn), config)
        return self.tags[number]

    def connected(self) -> Connection:
        if self.connection is None:
            raise Refused("the QP is not connected")
        return self.connection

    def enter(self, state: str) -> None:
        """Move every tag that has not failed by itself (10.3)."""
        self.state = state
        for tag in self.tags.values():
            if tag.state != "error" or state == "reset":
                tag.state = state
        if state in ("rtr", "rts"):
            self.connected().cancels.qp_is_ready()

    def fail(self) -> None:
        """Place the QP in error, and with it every work queue that it owns (5.3.4)."""
        self.state = "error"
        for tag in self.tags.values():
            tag.fail()
        if self.connection is not None:
            self.connection.close()

    def reset(self) -> None:
        """Forget the connection and all work, without completions."""
        if self.connection is not None:
            self.connection.close()
            self.connection.forget_keys()
        self.connection = None
        self.owes_cancel = False
        for tag in self.tags.values():
            tag.clear()
        self.enter("reset")


class Tag(QueuePair):
    """A pair of work queues. Tag 0 also stands for the QP."""

    def __init__(self, qp: Qp, number: int, resources: QpResources, config: TagConfig) -> None:
        super().__init__(qp.transport.nic, resources)
        self.qp = qp
        self.number = number
        self.config = config
        self.clear()
        qp.transport.tags[self.name] = self
        if self.receive_queue.shared:
            self.receive_queue.watchers.append(self._receive_posted)

    def clear(self) -> None:
        self.receives = Receives(self)
        self._lost_a_completion = False

    def connect(self, peer_qpn: int, encapsulation: str, paths: Sequence[Path], settings: Settings, state: str) -> None:
        """On a further tag this sets its sequence numbers and nothing else (10.3)."""
        qp, transport = self.qp, self.qp.transport
        transport.scopes.check(transport.scopes.connect, settings)
        if self.number:
            self._start_at(settings)
            return
        if qp.state != "reset":
            raise Refused("only a QP in reset can be connected")
        qp.connection = Connection(qp, transport.config.changed(settings), peer_qpn, encapsulation, paths)
        self.config = shared(replace(self.config, **_sequence_starts(settings)))
        for tag in qp.tags.values():
            qp.connection.open_channel(tag)
        qp.enter(state)

    def _start_at(self, settings: Settings) -> None:
        connection = self.qp.connection
        if connection is not None and connection.channels[self.number].used:
            raise Refused("the tag's sequence numbers are in use")
        self.config = replace(self.config, **_sequence_starts(settings))
        if connection is not None:
            connection.open_channel(self)

    def set_state(self, state: str) -> None:
        """A further tag has no transitions of its own, except into error (10.6.3)."""
        qp = self.qp
        if self.number:
            if state == "error":
                self.fail()
        elif state == "error":
            qp.fail()
        elif state == "reset":
            qp.reset()
        elif self.state in STATES_BEFORE.get(state, ()):
            qp.enter(state)
        else:
            raise Refused(f"a QP cannot go from {self.state} to {state}")

    def reestablish(self, settings: Settings) -> None:
        """Take this tag alone through Reset (5.3.3)."""
        connection = self.qp.connected()
        self.qp.transport.scopes.check(SEQUENCE_STARTS, settings)
        if self.qp.state == "error":
            raise Refused("the whole QP is in error")
        connection.channels[self.number].close()
        self.clear()
        self.config = replace(self.config, **settings)
        connection.open_channel(self)
        self.state = self.qp.state

    def configure(self, settings: Settings) -> None:
        self.qp.transport.scopes.check({"disabled_remote_ports"}, settings)
        connection = self.qp.connected()
        if settings:
            connection.change("disabled_remote_ports", settings["disabled_remote_ports"])
            connection.sender.reroute()

    def counters(self) -> Mapping[str, int]:
        return totals([self.qp.tally], PER_QP)

    def destroy(self) -> None:
        """The QP goes with its last tag (10.6.3)."""
        qp = self.qp
        del qp.tags[self.number], qp.transport.tags[self.name]
        if self.receive_queue.shared:
            self.receive_queue.watchers.remove(self._receive_posted)
        if qp.connection is not None:
            qp.connection.channels.pop(self.number).close()
        if not qp.tags:
            qp.reset()
            del qp.transport.qps[qp.qpn]

    def post_send(self, request: SendRequest) -> None:
        if self.state == "error":
            self.complete_send(request, "wr_flush_err")
        elif self.state == "rts":
            self.qp.connected().channels[self.number].requests.post(request)
        else:
            raise Refused(f"a QP in {self.state} takes no sends")

    def post_recv(self, request: ReceiveRequest) -> None:
        if self.state == "error":
            self.complete_receive(request, "wr_flush_err")
        else:
            self.receives.post(request)
            self._receive_posted()

    def _receive_posted(self) -> None:
        if self.qp.connection is not None:
            self.qp.connection.cancels.receive_posted(self)

    def fail(self) -> None:
        """Place this tag's work queues in error, and flush them (5.3.3)."""
        if self.state == "error":
            return
        self.state = "error"
        if self.qp.connection is not None:
            channel = self.qp.connection.channels[self.number]
            channel.close()
            channel.requests.flush()
        self.receives.flush()

    def report(self, event: str, **members: Any) -> None:
        self.nic.event(event, qp=self.name, **members)

    def complete_send(self, request: SendRequest, status: str = "success") -> bool:
        return super().complete_send(request, status) or self._completion_lost()

    def complete_receive(self, request: ReceiveRequest, status: str = "success", **members: Any) -> bool:
        return super().complete_receive(request, status, **members) or self._completion_lost()

    def _completion_lost(self) -> bool:
        """5.3.5. The failure waits until the completions in hand have been dealt with."""
        if not self._lost_a_completion:
            self._lost_a_completion = True
            self.report("completion_lost")
            if self.qp.connection is not None and self.qp.connection.config.cq_overflow_fails_tag:
                self.nic.clock.after(0, self._fail_unless_cleared)
        return False

    def _fail_unless_cleared(self) -> None:
        if self._lost_a_completion and self.qp.tags.get(self.number) is self:
            self.fail()


def _sequence_starts(settings: Settings) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if name in SEQUENCE_STARTS}
