"""Hands each frame and verb of one endpoint to the rules for its kind and its connection."""

from functools import partial

from rdma_conformance.devices.base import Completion, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.outer import dscp_field
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp, FollowingConnections
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.requester import RequesterRules
from rdma_conformance.protocols.mrc.rules.live.responder import ResponderRules
from rdma_conformance.protocols.mrc.rules.packet import framing, replies, requests
from rdma_conformance.protocols.mrc.rules.packet.endpoint_ops import EndpointOperations
from rdma_conformance.wire.packet import Packet, Problem

_FRAMING = "7.5.5/framing"
_FEEDBACK = frozenset({"ack", "sack", "nack"})
_UNDAMAGED = (None, Problem.UNKNOWN_OPCODE)


class ConnectionRules:
    def __init__(self, endpoint: Endpoint, qp: ConnectedQp) -> None:
        self.qp = qp
        self.requester = RequesterRules(endpoint, qp)
        self.responder = ResponderRules(endpoint, qp)

    def post(self, request: Op, has_local_buffer: bool) -> None:
        self.requester.work.post(request, has_local_buffer and request["opcode"] in ("write", "write_imm"))

    def judge_completion(self, completion: Completion) -> None:
        (self.requester if completion["queue"] == "send" else self.responder.execution).judge_completion(completion)


class LiveRules(FollowingConnections[ConnectionRules]):
    _endpoint: Endpoint

    def __init__(self, view: View, ledger: Ledger) -> None:
        self._endpoint = endpoint = Endpoint(view, ledger)
        super().__init__(view, ledger, partial(ConnectionRules, endpoint), "10.2.1/reset-forgets")
        self._operations = EndpointOperations(endpoint)

    def sent(self, packet: Packet) -> None:
        endpoint, opcode = self._endpoint, packet.opcode
        if not framing.readable(endpoint, packet):
            return
        if opcode in ib.WRITES:
            requests.judge_write(endpoint, packet)
            if connection := self._connection_of(packet):
                connection.requester.judge_write(packet)
            requests.judge_data_class(endpoint, packet)
        elif opcode in _FEEDBACK:
            self._judge_feedback(packet)
        elif opcode == "probe":
            requests.judge_probe(endpoint, packet)
            if connection := self._connection_of(packet):
                connection.requester.judge_probe(packet)
        else:
            self._operations.judge(packet)
            # A response may leave by another port, behind which the device alone knows its neighbour.
            if any(port == packet.port for port, _ in self._neighbours):
                self._judge_addresses(packet, _FRAMING)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        framing.judge_foreign(self._endpoint, frame, time)

    def delivered(self, packet: Packet) -> None:
        fields, opcode = packet.fields, packet.opcode
        if "bth.psn" not in fields:
            return
        self._neighbours.add((packet.port, fields["eth.src"]))
        dscp = fields[dscp_field(packet)]
        trim = dscp if dscp in self._endpoint.trim_code_points else None
        invalid = self._invalidity(packet, trim is not None)
        if opcode == "endpoint_request":
            self._operations.request_arrived(packet, invalid)
            return
        connection = self._by_qpn.get(fields["bth.dqp"])
        if connection is None or connection.qp.closed or opcode == "endpoint_response":
            return
        qp = connection.qp
        if opcode in _FEEDBACK:
            connection.requester.feedback_arrived(packet, bool(invalid or packet.problem))
            return
        if fields["ip.src"] not in qp.peers:
            invalid = "6.3.1/validation"
        elif qp.state == "init":
            invalid = invalid or "10.2.1/qp-states"
        elif qp.ended_at is not None and packet.time > qp.ended_at + self._endpoint.reaction_ns:
            invalid = invalid or "6.3.5/error-state"
        if opcode == "probe":
            connection.responder.probe_arrived(packet, trim, invalid)
            return
        if not ib.pkeys_match(fields["bth.p_key"], qp.settings["pkey"]):
            invalid = "6.3.1/validation"
        connection.responder.request_arrived(packet, trim, invalid)

    def operation(self, op: Op, result: Result, time: int) -> None:
        super().operation(op, result, time)
        if op["op"] == "control" and (path := op.get("arguments", {}).get("path")):
            self._add_neighbour(path)

    def _judge_feedback(self, packet: Packet) -> None:
        connection = self._connection_of(packet)
        if packet.opcode == "sack":
            if connection:
                connection.responder.judge_sack(packet)
            replies.judge_sack(self._endpoint, packet)
        elif packet.opcode == "ack":
            if connection:
                connection.responder.judge_ack(packet)
            replies.judge_ack(self._endpoint, packet)
        else:
            replies.judge_nack(self._endpoint, packet)
            if connection:
                connection.responder.judge_nack(packet)

    def _connection_of(self, packet: Packet) -> ConnectionRules | None:
        """The connection on which a packet is sent, unless it is misaddressed or a straggler of a closed one."""
        endpoint, fields = self._endpoint, packet.fields
        connection = self._by_peer.get((fields["ip.dst"], fields["bth.dqp"]))
        if connection is None:
            self._blame_destination(packet)
            return None
        self._judge_addresses(packet, _FRAMING)
        qp = connection.qp
        if not qp.closed:
            if fields["bth.p_key"] != qp.settings["pkey"]:
                self._judge_partition(packet, qp.settings["pkey"])
            return connection
        if endpoint.is_long_after(qp.ended_at, packet):
            message = f"the {packet.opcode} was sent on a connection that is closed"
            endpoint.broke(self._reset_forgets, message, packet, allowed="no packet")
        return None

    def _blame_destination(self, packet: Packet) -> None:
        if any(qpn == packet["bth.dqp"] for _, qpn in self._by_peer):
            requirement, field, allowed = _FRAMING, "ip.dst", "an address of the peer"
            fault = "does not go to the peer"
        else:
            requirement = "7.5.1.1/reply-addressing" if packet.opcode in _FEEDBACK else "6.2.2.1/destination-qp"
            fault, field, allowed = "goes to a QP that is no peer", "bth.dqp", "the QP number of the peer"
        self._endpoint.broke(requirement, f"the {packet.opcode} {fault}", packet, field=field, allowed=allowed)

    def _judge_partition(self, packet: Packet, pkey: int) -> None:
        if packet.opcode in ib.WRITES:
            requirement = "6.2.2.1/bth-fields"
        elif packet.opcode == "ack":
            requirement = "6.3.1/transport-ack"
        elif self._endpoint.accepts("control-pkey", "provisioned"):
            return
        else:
            requirement = "7.5.5.3/control-bth"
        message = f"the {packet.opcode} has another P_Key than its QP"
        self._endpoint.broke(requirement, message, packet, field="bth.p_key", allowed=pkey)

    def _invalidity(self, packet: Packet, trimmed: bool) -> str | None:
        """The requirement by which a packet is dropped before any QP sees it."""
        fields = packet.fields
        if fields["udp.dport"] != self._endpoint.settings["udp_port"]:
            return "7.5.5.2/udp-port"
        if (own := self._endpoint.own_addresses) and fields["ip.dst"] not in own:
            return "6.3.1/validation"
        damaged = packet.crc_ok is False or packet.problem not in _UNDAMAGED
        return "6.3.1/validation" if fields["bth.tver"] or (damaged and not trimmed) else None
