"""Both of the suite's peers for each QP, and the node behind them that answers endpoint requests."""

from dataclasses import dataclass

from rdma_conformance.protocols.mrc import terms
from rdma_conformance.protocols.mrc.network import Connection, Network, Route
from rdma_conformance.protocols.mrc.paths import Paths
from rdma_conformance.protocols.mrc.requester import ScriptedRequester
from rdma_conformance.protocols.mrc.responder import ReactiveResponder
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Packet

MAIN_QP = "qp"
_ENDPOINT_RTT_NS = 4000


@dataclass(frozen=True)
class _Pair:
    requester: ScriptedRequester
    responder: ReactiveResponder


class Peers:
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
        self._bench = bench
        self._network = bench.state(Network)
        self.by_qpn: dict[int, _Pair] = {}
        """By the number of the suite's own QP."""
        bench.on_packet.append(self._hear)

    def add(self, connection: Connection) -> None:
        self._network.connections[connection.name] = connection
        pair = _Pair(ScriptedRequester(self._bench, connection), ReactiveResponder(self._bench, connection))
        self.by_qpn[connection.peer_qpn] = pair

    def answer(self, request: Packet, delay: int, identifier: int | None = None, service_ns: int = 0) -> int:
        """Send the response to an endpoint request, which reports this service time. Returns when it arrives."""
        in_private_units = request["erth.ftype"] == 1 and request["erth.tsr"]
        stamp = request["erth.tx_timestamp"] if request["erth.ftype"] == 1 else 0
        route = Route(request.encapsulation, self._network.settings["dscp_control"], request.port)
        fields = {
            "bth.dqp": terms.ENDPOINT_QPN,
            "bth.psn": request["bth.psn"] & 0xFFFF if identifier is None else identifier,
            "eeth.op": request["erth.op"],
            "eeth.tx_timestamp": stamp if in_private_units else stamp + service_ns // terms.TICK_NS & 0xFFFF,
        }
        return self._bench.send(self._network.frame(route, "endpoint_response", fields), request.port, delay)

    def _hear(self, packet: Packet) -> None:
        if packet.problem or not packet.crc_ok:
            return
        if packet.opcode == "endpoint_response":
            self.endpoint_responses.append(packet)
        elif packet.opcode == "endpoint_request":
            self._hear_endpoint_request(packet)
        elif pair := self.by_qpn.get(packet["bth.dqp"]):
            if packet.opcode in terms.WRITES or packet.opcode == "probe":
                pair.responder.hear(packet)
            else:
                pair.requester.hear(packet)

    def _hear_endpoint_request(self, packet: Packet) -> None:
        self.endpoint_requests.append(packet)
        if not self.answers_endpoint_requests:
            return
        if packet["erth.op"] == terms.EV_PROBE:
            paths = self._bench.state(Paths)
            paths.probed.append(paths.index(packet))
            if paths.condition(paths.probed[-1]) in ("dead", "reported_bad"):
                return
        self.answer(packet, _ENDPOINT_RTT_NS)


def requester_of(bench: Bench, qp: str) -> ScriptedRequester:
    """The suite's requester, which faces the device's responder."""
    return bench.state(Peers).by_qpn[bench.state(Network).connection(qp).peer_qpn].requester


def responder_of(bench: Bench, qp: str) -> ReactiveResponder:
    """The suite's responder, which faces the device's requester."""
    return bench.state(Peers).by_qpn[bench.state(Network).connection(qp).peer_qpn].responder
