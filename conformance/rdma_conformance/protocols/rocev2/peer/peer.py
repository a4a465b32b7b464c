"""The suite's requester and responder for each QP of the device."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP, Peer
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.protocols.rocev2.peer.connection import Connection
from rdma_conformance.protocols.rocev2.peer.requester import ScriptedRequester
from rdma_conformance.protocols.rocev2.peer.responder import ReactiveResponder
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged, Unsupported
from rdma_conformance.wire.packet import Fields, Packet


class Ends(NamedTuple):
    connection: Connection
    requester: ScriptedRequester
    responder: ReactiveResponder


class Rocev2Peer(Peer):
    def __init__(self, bench: Bench) -> None:
        self.ends: dict[str, Ends] = {}
        """By the name of the device's QP."""
        self.latest_qp = MAIN_QP
        """The one to which the suite's requester has sent last."""
        self.connections_made = 0
        self._bench = bench
        self._work_ids = count(100)
        bench.on_packet.append(self._hear)
        bench.on_completion.append(self._completed)

    def add(self, connection: Connection) -> None:
        requester, responder = (
            ScriptedRequester(connection, self._work_ids),
            ReactiveResponder(connection, self._work_ids),
        )
        self.ends[connection.name] = Ends(connection, requester, responder)
        self.connections_made += 1

    def of(self, qp: str) -> Ends:
        if qp not in self.ends:
            raise NotJudged(f"the QP {qp} is not connected")
        return self.ends[qp]

    def send_packet(self, qp: str, opcode: str, fields: Fields, payload: bytes, port: int, bad_crc: bool) -> None:
        require_first_port(port)
        connection, requester, responder = self.of(qp)
        if opcode in constants.RESPONSES:
            fields = responder.before_scripted_response(opcode, fields)
        elif opcode == "cnp":
            fields = {"bth.m": 0, "bth.becn": 1} | fields
        else:
            self.latest_qp = qp
            requester.begin([])
        self._bench.send(connection.frame(opcode, fields, payload, bad_crc=bad_crc))

    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        """RC sets no deadline for a response, so every wait is as long as one for firmware."""
        return await_firmware(self._bench, until, extra_ns)

    def pause(self) -> None:
        self._bench.settle()

    def _hear(self, packet: Packet) -> None:
        if packet.problem or not packet.crc_ok or packet.opcode == "cnp":
            return
        for connection, requester, responder in self.ends.values():
            if connection.peer_qpn == packet["bth.dqp"]:
                (requester if packet.opcode in constants.RESPONSES else responder).hear(packet)

    def _completed(self, completion: Completion) -> None:
        if ends := self.ends.get(completion["qp"]):
            (ends.responder if completion["queue"] == "send" else ends.requester.targets).completed(completion)


def require_first_port(port: int | None) -> None:
    if port:
        raise Unsupported("a RoCEv2 connection has one path, on the first port")


def requester_of(bench: Bench, qp: str | None = None, about_to_send: bool = False) -> ScriptedRequester:
    """The suite's requester, which faces the device's responder. Without a `qp`, the one that has sent last."""
    peer = bench.state(Rocev2Peer)
    if qp and about_to_send:
        peer.latest_qp = qp
    return peer.of(qp or peer.latest_qp).requester


def responder_of(bench: Bench, qp: str) -> ReactiveResponder:
    """The suite's responder, which faces the device's requester."""
    return bench.state(Rocev2Peer).of(qp).responder
