"""Hands each frame and verb of one endpoint to the rules for its kind and its connection."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules import framing, replies, requests
from rdma_conformance.protocols.mrc.rules.context import Context
from rdma_conformance.protocols.mrc.rules.endpoint_ops import EndpointOperations
from rdma_conformance.protocols.mrc.rules.glimpsed_replies import GlimpsedReplies
from rdma_conformance.protocols.mrc.rules.glimpses import Glimpses
from rdma_conformance.protocols.mrc.rules.queue_pairs import Connection, QueuePairs
from rdma_conformance.protocols.suspicions import Suspicions
from rdma_conformance.wire.packet import Packet, Problem

_FEEDBACK = frozenset({"ack", "sack", "nack"})
_UNDAMAGED = (None, Problem.UNKNOWN_OPCODE)
_PARTITION = 0x7FFF


class EndpointRules(Rules):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._context = Context(view, ledger)
        self._complete = view.complete
        self._qps = QueuePairs(self._context)
        self._suspicions = Suspicions(ledger)
        self._glimpses = Glimpses(self._context, self._suspicions)
        self._glimpsed_replies = GlimpsedReplies(self._context, self._suspicions)
        self._operations = EndpointOperations(self._context)
        self._trims = self._context.trim_code_points()

    def sent(self, packet: Packet) -> None:
        context, opcode = self._context, packet.opcode
        if not framing.readable(context, packet):
            return
        if opcode in constants.WRITES:
            requests.judge_write(context, packet)
            if not self._complete:
                self._glimpses.judge_write(packet)
            elif connection := self._connection_of(packet):
                connection.requester.judge_write(packet)
            requests.judge_data_class(context, packet)
        elif opcode in _FEEDBACK:
            self._judge_feedback(packet)
        elif opcode == "probe":
            requests.judge_probe(context, packet)
            if self._complete and (connection := self._connection_of(packet)):
                connection.requester.judge_probe(packet)
        else:
            self._judge_endpoint_packet(packet)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        if self._complete:
            framing.judge_foreign(self._context, frame, time)

    def delivered(self, packet: Packet) -> None:
        fields, opcode = packet.fields, packet.opcode
        if not self._complete:
            if opcode != "sack" and packet.crc_ok is not False:
                self._glimpsed(packet)
            return
        if "bth.psn" not in fields:
            return
        self._qps.neighbours.add((packet.port, fields["eth.src"]))
        dscp = fields[framing.dscp_field(packet)]
        trim = dscp if dscp in self._trims else None
        invalid = self._invalidity(packet, trim is not None)
        if opcode == "endpoint_request":
            self._operations.request_arrived(packet, invalid)
            return
        connection = self._qps.by_qpn.get(fields["bth.dqp"])
        if connection is None or connection.closed or opcode == "endpoint_response":
            return
        qp = connection.attributes
        if opcode in _FEEDBACK:
            connection.requester.feedback_arrived(packet, bool(invalid or packet.problem))
            return
        if fields["ip.src"] not in qp.peers:
            invalid = "6.3.1/validation"
        elif qp.state == "init":
            invalid = invalid or "10.2.1/qp-states"
        elif qp.ended_at is not None and packet.time > qp.ended_at + self._context.reaction_ns:
            invalid = invalid or "6.3.5/error-state"
        if opcode == "probe":
            connection.responder.probe_arrived(packet, trim, invalid)
            return
        theirs, own = fields["bth.p_key"], qp.settings["pkey"]
        if (theirs ^ own) & _PARTITION or not (theirs | own) & ~_PARTITION:
            invalid = "6.3.1/validation"
        connection.responder.request_arrived(packet, trim, invalid)

    def operation(self, op: Mapping[str, Any], result: Mapping[str, Any], time: int) -> None:
        self._qps.follow(op, result, time)
        if op["op"] == "configure":
            self._trims = self._context.trim_code_points()
        elif op["op"] == "poll_cq":
            for completion in result["completions"]:
                self._note_failure(completion)

    def completion(self, completion: Mapping[str, Any]) -> None:
        if connection := self._qps.named(completion["qp"]):
            if completion["queue"] == "send":
                connection.requester.judge_completion(completion)
            else:
                connection.responder.execution.judge_completion(completion)
            self._note_failure(completion)

    def event(self, event: Mapping[str, Any]) -> None:
        if event["event"].startswith("qp_") and (connection := self._qps.named(event.get("qp"))):
            connection.attributes.end(event["time"])

    def finish(self, time: int) -> None:
        self._suspicions.settle(time)

    def _glimpsed(self, packet: Packet) -> None:
        """A packet in a capture that was on its way to the endpoint."""
        if packet.opcode in constants.WRITES:
            self._glimpsed_replies.write_arrived(packet)
        elif packet.opcode == "probe" and not packet.problem:
            self._glimpsed_replies.probe_arrived(packet)
        elif packet.opcode == "nack" and not packet.problem:
            self._glimpses.nack_arrived(packet)

    def _note_failure(self, completion: Mapping[str, Any]) -> None:
        if completion["status"] != "success" and (connection := self._qps.named(completion["qp"])):
            connection.attributes.end(completion["time"])

    def _judge_endpoint_packet(self, packet: Packet) -> None:
        if packet.opcode == "endpoint_request":
            self._operations.judge_request(packet)
        else:
            self._operations.judge_response(packet)
        # A response may leave by another port, behind which the device alone knows its neighbour.
        if self._qps.own_addresses and any(port == packet.port for port, _ in self._qps.neighbours):
            self._judge_addresses(packet)

    def _judge_feedback(self, packet: Packet) -> None:
        context, opcode = self._context, packet.opcode
        connection = self._connection_of(packet) if self._complete else None
        if opcode == "sack":
            if connection:
                connection.responder.judge_sack(packet)
            elif not self._complete:
                self._glimpsed_replies.judge_sack(packet)
            replies.judge_sack(context, packet)
        elif opcode == "ack":
            if connection:
                connection.responder.judge_ack(packet)
            replies.judge_ack(context, packet)
        else:
            replies.judge_nack(context, packet)
            if connection:
                connection.responder.judge_nack(packet)
            elif not self._complete:
                self._glimpsed_replies.judge_nack(packet)

    def _connection_of(self, packet: Packet) -> Connection | None:
        """The connection on which a packet is sent, unless it is misaddressed or a straggler of a closed one."""
        context, qps, fields = self._context, self._qps, packet.fields
        connection = qps.by_peer.get((fields["ip.dst"], fields["bth.dqp"]))
        if connection is None:
            if any(qpn == fields["bth.dqp"] for _, qpn in qps.by_peer):
                context.broke("7.5.5/framing", f"a {packet.opcode} does not go to the peer", packet, field="ip.dst")
            else:
                requirement = "7.5.1.1/reply-addressing" if packet.opcode in _FEEDBACK else "6.2.2.1/destination-qp"
                context.broke(requirement, f"a {packet.opcode} goes to a QP that is no peer", packet, field="bth.dqp")
            return None
        if qps.own_addresses:
            self._judge_addresses(packet)
        if not connection.closed:
            if fields["bth.p_key"] != (pkey := connection.attributes.settings["pkey"]):
                self._judge_partition(packet, pkey)
            return connection
        if (
            packet.time
            > (connection.attributes.ended_at or 0) + context.reaction_ns + context.settings["reply_delay_ns"]
        ):
            context.broke("10.2.1/reset-forgets", f"a {packet.opcode} was sent on a connection that is closed", packet)
        return None

    def _judge_partition(self, packet: Packet, pkey: int) -> None:
        if packet.opcode in constants.WRITES:
            requirement = "6.2.2.1/bth-fields"
        elif packet.opcode == "ack":
            requirement = "6.3.1/transport-ack"
        elif "provisioned" in self._context.admitted("control-pkey"):
            return
        else:
            requirement = "7.5.5.3/control-bth"
        message = f"a {packet.opcode} has another P_Key than its QP"
        self._context.broke(requirement, message, packet, field="bth.p_key", allowed=pkey)

    def _judge_addresses(self, packet: Packet) -> None:
        fields, qps = packet.fields, self._qps
        if (packet.port, fields["eth.dst"]) not in qps.neighbours:
            wrong = "eth.dst"
        elif fields["eth.src"] not in qps.own_addresses:
            wrong = "eth.src"
        elif fields["ip.src"] not in qps.own_addresses:
            wrong = "ip.src"
        else:
            self._context.held("7.5.5/framing")
            return
        self._context.broke("7.5.5/framing", f"a {packet.opcode} has the wrong {wrong}", packet, field=wrong)

    def _invalidity(self, packet: Packet, trimmed: bool) -> str | None:
        """The requirement by which a packet is dropped before any QP sees it."""
        fields = packet.fields
        if fields["udp.dport"] != self._context.settings["udp_port"]:
            return "7.5.5.2/udp-port"
        if (own := self._qps.own_addresses) and fields["ip.dst"] not in own:
            return "6.3.1/validation"
        damaged = packet.crc_ok is False or packet.problem not in _UNDAMAGED
        return "6.3.1/validation" if fields["bth.tver"] or (damaged and not trimmed) else None
