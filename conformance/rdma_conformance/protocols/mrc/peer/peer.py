"""Both of the suite's peers for each QP, and the node behind them that answers endpoint requests."""

from collections.abc import Callable
from dataclasses import dataclass

from rdma_conformance.protocols.common.firmware import await_firmware
from rdma_conformance.protocols.common.peer import MAIN_QP, Peer
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import DATA_PATH_NS, Connection, Node, OuterHeaders
from rdma_conformance.protocols.mrc.peer.paths import Paths
from rdma_conformance.protocols.mrc.peer.requester import ScriptedRequester
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields, Packet

_ENDPOINT_RTT_NS = 4000


@dataclass(frozen=True)
class _Pair:
    requester: ScriptedRequester
    responder: ReactiveResponder


class MrcPeer(Peer):
    def __init__(self, bench: Bench) -> None:
        self.endpoint_requests: list[Packet] = []
        self.endpoint_responses: list[Packet] = []
        self.answers_endpoint_requests = True
        self.asked_at: dict[int, int] = {}
        """When the controller asked for the endpoint request with each id."""
        self.base_rtt: int | None = None
        """That of the CC profile, if there is one."""
        self.window_bytes = 0
        """The CC profile's largest window."""
        self.latest_qp = MAIN_QP
        """The QP to which the suite's requester has sent last."""
        self._bench = bench
        self._node = bench.state(Node)
        self.by_qpn: dict[int, _Pair] = {}
        """By the number of the suite's own QP."""
        bench.on_packet.append(self._hear)

    def add(self, connection: Connection) -> None:
        self._node.connections[connection.name] = connection
        pair = _Pair(ScriptedRequester(self._bench, connection), ReactiveResponder(self._bench, connection))
        self.by_qpn[connection.peer_qpn] = pair

    def send_packet(self, qp: str, opcode: str, fields: Fields, payload: bytes, port: int, bad_crc: bool) -> None:
        connection, requester = self._node.connection(qp), requester_of(self._bench, qp, about_to_send=True)
        dscp = self._node.settings["dscp_no_trim" if opcode in ib.WRITES else "dscp_control"]
        addressed = {"bth.dqp": connection.qpn, "bth.p_key": connection.settings["pkey"]} | fields
        outer = OuterHeaders(connection.encapsulation, dscp, port)
        requester.begin()
        requester.put(self._node.frame(outer, opcode, addressed, payload, bad_crc=bad_crc), port)

    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        if firmware:
            return await_firmware(self._bench, until, extra_ns)
        return self._bench.settle(DATA_PATH_NS + extra_ns, until)

    def pause(self) -> None:
        self._bench.settle(self._node.settings["reply_delay_ns"])

    def answer(self, request: Packet, delay: int, identifier: int | None = None, service_ns: int = 0) -> int:
        """Send the response to an endpoint request, which reports this service time. Returns when it arrives."""
        in_private_units = request["erth.ftype"] == 1 and request["erth.tsr"]
        stamp = request["erth.tx_timestamp"] if request["erth.ftype"] == 1 else 0
        outer = OuterHeaders(request.encapsulation, self._node.settings["dscp_control"], request.port)
        fields = {
            "bth.dqp": constants.ENDPOINT_QPN,
            "bth.psn": request["bth.psn"] & 0xFFFF if identifier is None else identifier,
            "eeth.op": request["erth.op"],
            "eeth.tx_timestamp": stamp if in_private_units else stamp + service_ns // constants.TICK_NS & 0xFFFF,
        }
        return self._bench.send(self._node.frame(outer, "endpoint_response", fields), request.port, delay)

    def _hear(self, packet: Packet) -> None:
        if packet.problem or not packet.crc_ok:
            return
        if packet.opcode == "endpoint_response":
            self.endpoint_responses.append(packet)
        elif packet.opcode == "endpoint_request":
            self._hear_endpoint_request(packet)
        elif pair := self.by_qpn.get(packet["bth.dqp"]):
            if packet.opcode in ib.WRITES or packet.opcode == "probe":
                pair.responder.hear(packet)
            else:
                pair.requester.hear(packet)

    def _hear_endpoint_request(self, packet: Packet) -> None:
        self.endpoint_requests.append(packet)
        if not self.answers_endpoint_requests:
            return
        if packet["erth.op"] == constants.EV_PROBE:
            paths = self._bench.state(Paths)
            paths.probed.append(paths.index(packet))
            if paths.condition(paths.probed[-1]) in ("dead", "reported_bad"):
                return
        self.answer(packet, _ENDPOINT_RTT_NS)


def requester_of(bench: Bench, qp: str | None, about_to_send: bool = False) -> ScriptedRequester:
    """The suite's requester, which faces the device's responder. Without a `qp`, the one that has sent last."""
    peer = bench.state(MrcPeer)
    qp = qp or peer.latest_qp
    if about_to_send:
        peer.latest_qp = qp
    return peer.by_qpn[bench.state(Node).connection(qp).peer_qpn].requester


def responder_of(bench: Bench, qp: str = MAIN_QP) -> ReactiveResponder:
    """The suite's responder, which faces the device's requester."""
    return bench.state(MrcPeer).by_qpn[bench.state(Node).connection(qp).peer_qpn].responder
