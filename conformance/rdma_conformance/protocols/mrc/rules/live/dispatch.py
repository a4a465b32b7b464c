"""Hands each frame and verb of one endpoint to the rules for its kind and its connection."""

from collections import deque
from functools import partial
from typing import Any

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.common.outer import dscp_field
from rdma_conformance.protocols.common.queue_pairs import Attributes, QueuePairs
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc.rules.endpoint import Endpoint
from rdma_conformance.protocols.mrc.rules.live.requester import RequesterRules
from rdma_conformance.protocols.mrc.rules.live.responder import ResponderRules
from rdma_conformance.protocols.mrc.rules.packet import framing, replies, requests
from rdma_conformance.protocols.mrc.rules.packet.endpoint_ops import EndpointOperations
from rdma_conformance.wire.packet import Packet, Problem

_FEEDBACK = frozenset({"ack", "sack", "nack"})
_UNDAMAGED = (None, Problem.UNKNOWN_OPCODE)


class ConnectionRules:
    def __init__(self, endpoint: Endpoint, attributes: Attributes, receives: deque[Any]) -> None:
        self.attributes = attributes
        self.requester = RequesterRules(endpoint, attributes)
        self.responder = ResponderRules(endpoint, attributes, receives)

    def post(self, request: Op, has_local_buffer: bool) -> None:
        self.requester.work.post(request, has_local_buffer and request["opcode"] in ("write", "write_imm"))


class LiveRules(Rules):
    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._endpoint = endpoint = Endpoint(view, ledger)
        self._qps = QueuePairs(endpoint, partial(ConnectionRules, endpoint), "10.2.1/reset-forgets")
        self._operations = EndpointOperations(endpoint)
        self._trims = endpoint.trim_code_points()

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
            if self._qps.own_addresses and any(port == packet.port for port, _ in self._qps.neighbours):
                self._judge_addresses(packet)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        framing.judge_foreign(self._endpoint, frame, time)

    def delivered(self, packet: Packet) -> None:
        fields, opcode = packet.fields, packet.opcode
        if "bth.psn" not in fields:
            return
        self._qps.neighbours.add((packet.port, fields["eth.src"]))
        dscp = fields[dscp_field(packet)]
        trim = dscp if dscp in self._trims else None
        invalid = self._invalidity(packet, trim is not None)
        if opcode == "endpoint_request":
            self._operations.request_arrived(packet, invalid)
            return
        connection = self._qps.by_qpn.get(fields["bth.dqp"])
        if connection is None or connection.attributes.closed or opcode == "endpoint_response":
            return
        qp = connection.attributes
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
        self._qps.follow(op, result, time)
        if op["op"] == "configure":
            self._trims = self._endpoint.trim_code_points()
        elif op["op"] == "set_port":
            self._endpoint.port_was_down |= not op["up"]

    def completion(self, completion: Completion) -> None:
        if connection := self._qps.named(completion["qp"]):
            if completion["queue"] == "send":
                connection.requester.judge_completion(completion)
            else:
                connection.responder.execution.judge_completion(completion)
        self._qps.follow_completion(completion)

    def event(self, event: Event) -> None:
        self._qps.follow_event(event)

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
        endpoint, qps, fields = self._endpoint, self._qps, packet.fields
        connection = qps.by_peer.get((fields["ip.dst"], fields["bth.dqp"]))
        if connection is None:
            if any(qpn == fields["bth.dqp"] for _, qpn in qps.by_peer):
                endpoint.broke(
                    "7.5.5/framing",
                    f"the {packet.opcode} does not go to the peer",
                    packet,
                    field="ip.dst",
                    allowed="an address of the peer",
                )
            else:
                requirement = "7.5.1.1/reply-addressing" if packet.opcode in _FEEDBACK else "6.2.2.1/destination-qp"
                endpoint.broke(
                    requirement,
                    f"the {packet.opcode} goes to a QP that is no peer",
                    packet,
                    field="bth.dqp",
                    allowed="the QP number of the peer",
                )
            return None
        if qps.own_addresses:
            self._judge_addresses(packet)
        if not connection.attributes.closed:
            if fields["bth.p_key"] != (pkey := connection.attributes.settings["pkey"]):
                self._judge_partition(packet, pkey)
            return connection
        if (
            packet.time
            > (connection.attributes.ended_at or 0) + endpoint.reaction_ns + endpoint.settings["reply_delay_ns"]
        ):
            endpoint.broke(
                "10.2.1/reset-forgets",
                f"the {packet.opcode} was sent on a connection that is closed",
                packet,
                allowed="no packet",
            )
        return None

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

    def _judge_addresses(self, packet: Packet) -> None:
        if wrong := self._qps.wrong_address(packet):
            self._endpoint.broke(
                "7.5.5/framing",
                f"the {packet.opcode} has the wrong {wrong}",
                packet,
                field=wrong,
                allowed="the address that the port or its path was given",
            )
        else:
            self._endpoint.held("7.5.5/framing")

    def _invalidity(self, packet: Packet, trimmed: bool) -> str | None:
        """The requirement by which a packet is dropped before any QP sees it."""
        fields = packet.fields
        if fields["udp.dport"] != self._endpoint.settings["udp_port"]:
            return "7.5.5.2/udp-port"
        if (own := self._qps.own_addresses) and fields["ip.dst"] not in own:
            return "6.3.1/validation"
        damaged = packet.crc_ok is False or packet.problem not in _UNDAMAGED
        return "6.3.1/validation" if fields["bth.tver"] or (damaged and not trimmed) else None
