"""Hands each frame and verb of a device that the suite drives to the rules for its connection."""

from functools import partial

from rdma_conformance.devices.base import Completion, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common import outer
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.ib.connections import ConnectedQp, FollowingConnections
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.rules.packet import FRAMING, judge_packet
from rdma_conformance.protocols.rocev2.rules.requester import RequesterRules
from rdma_conformance.protocols.rocev2.rules.responder import ResponderRules
from rdma_conformance.wire.packet import Packet

_DEFAULT_PKEY = 0xFFFF
_START_OF_BTH_PKEY = slice(2, 4)
_BYTES_SHOWN = 64
_ADDRESSED = frozenset({"framing/udp-port", "framing/addresses", "framing/destination-qp"})


class ConnectionRules:
    def __init__(self, endpoint: WatchedEndpoint, qp: ConnectedQp) -> None:
        self.qp = qp
        self.requester = RequesterRules(endpoint, qp)
        self.responder = ResponderRules(endpoint, qp)
        self.source_ports: dict[bool, int] = {}
        """Of its requests, and of its responses."""

    def post(self, request: Op, has_local_buffer: bool) -> None:
        self.requester.post(request)

    def judge_completion(self, completion: Completion) -> None:
        if completion["queue"] == "send":
            self.requester.judge_completion(completion)


class LiveRules(FollowingConnections[ConnectionRules]):
    def __init__(self, view: View, ledger: Ledger) -> None:
        defaults = {name: entry["default"] for name, entry in view.catalogue.names["settings"].items()}
        self._endpoint = endpoint = WatchedEndpoint(view, ledger, defaults | {"udp_port": ib.ROCE_PORT}, FRAMING)
        super().__init__(view, ledger, partial(ConnectionRules, endpoint), "states/reset-forgets")

    def sent(self, packet: Packet) -> None:
        endpoint, fields = self._endpoint, packet.fields
        if not judge_packet(endpoint, packet):
            return
        outer.judge_as_sent(endpoint, packet)
        connection = self._by_peer.get((fields["ip.dst"], fields["bth.dqp"]))
        if connection is None:
            is_a_peer = any(address == fields["ip.dst"] for address, _ in self._by_peer)
            requirement, field = ("framing/destination-qp", "bth.dqp") if is_a_peer else ("framing/addresses", "ip.dst")
            endpoint.broke(
                requirement,
                "a packet goes to no QP that is connected",
                packet,
                field=field,
                allowed="the QP number and address of a peer",
            )
            return
        self._judge_addresses(packet, "framing/addresses")
        endpoint.held(_ADDRESSED)
        if packet.opcode == "cnp":
            return
        self._judge_path(connection, packet)
        if packet.opcode in constants.RESPONSES:
            connection.responder.judge_response(packet)
        else:
            connection.requester.judge_request(packet)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        """A device may send ARP and the like, but not a RoCEv2 packet to some other UDP port."""
        port, datagram = outer.datagram_in(frame)
        if port == ib.ROCE_PORT:
            message, allowed = "a packet's outer headers cannot be read", "whole Ethernet, IP and UDP headers"
            self._endpoint.broke(FRAMING.ip_header, message, allowed=allowed, actual=frame[:_BYTES_SHOWN], time=time)
        elif datagram[_START_OF_BTH_PKEY] == _DEFAULT_PKEY.to_bytes(2):
            outer.blame_udp_port(self._endpoint, port, time)

    def delivered(self, packet: Packet) -> None:
        if "bth.psn" not in packet.fields:
            return
        if not (connection := self._by_qpn.get(packet["bth.dqp"])):
            for other in self._by_qpn.values():
                other.responder.note_stray(packet)
        elif packet.opcode in constants.RESPONSES:
            connection.requester.take_response(packet)
        elif packet.opcode != "cnp":
            connection.responder.take_request(packet)

    def operation(self, op: Op, result: Result, time: int) -> None:
        super().operation(op, result, time)
        for completion in result.get("completions", ()):
            self.completion(completion)

    def _judge_path(self, connection: ConnectionRules, packet: Packet) -> None:
        """The fields that the QP's address vector decides."""
        settings, is_response = connection.qp.settings, packet.opcode in constants.RESPONSES
        for requirement, field, allowed in (
            ("framing/partition-key", "bth.p_key", _DEFAULT_PKEY),
            ("framing/traffic-class", "ip.dscp", settings["traffic_class"] >> 2),
            (
                "framing/fixed-source-port",
                "udp.sport",
                connection.source_ports.setdefault(is_response, packet["udp.sport"]),
            ),
        ):
            if packet.fields[field] != allowed:
                self._endpoint.broke(
                    requirement, f"the {packet.opcode} has the wrong {field}", packet, field=field, allowed=allowed
                )
            self._endpoint.held(requirement)
