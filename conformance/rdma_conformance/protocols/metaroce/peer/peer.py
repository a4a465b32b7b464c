"""All of the suite's connections in one vector."""

from collections.abc import Callable

from rdma_conformance.protocols.common.checks import needed
from rdma_conformance.protocols.common.peer import MAIN_QP, Peer
from rdma_conformance.protocols.metaroce import settings as known_settings
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields, Packet


class MetaRocePeer(Peer):
    """All connections of one vector: `bench.state(MetaRocePeer)`."""

    def __init__(self, bench: Bench) -> None:
        self.connections: dict[str, Connection] = {}
        self.device_settings = known_settings.after_reset(bench.profile)
        self._by_qpn: dict[int, Connection] = {}
        self._bench = bench
        bench.on_packet.append(self._take)

    def add(self, connection: Connection) -> None:
        self.connections[connection.name] = connection
        self._by_qpn[connection.qpn] = connection

    def connection(self, qp: str) -> Connection:
        return needed(self.connections.get(qp), f"the QP {qp} is not connected")

    def send_packet(self, qp: str, opcode: str, fields: Fields, payload: bytes, port: int, bad_crc: bool) -> None:
        connection = self.connection(qp)
        connection.transmit(opcode, fields, payload, connection.path_to(port), bad_crc=bad_crc)

    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        return self._bench.state(Script).wait(until, extra_ns, firmware)

    def pause(self) -> None:
        self._bench.state(Script).pause()

    def finish_resending(self) -> None:
        self._bench.state(Script).outlast_hrnrs()

    def _take(self, packet: Packet) -> None:
        if connection := self._by_qpn.get(packet.fields.get("base.src_qp", -1)):
            connection.take(packet)


def connection_of(bench: Bench, qp: str = MAIN_QP) -> Connection:
    return bench.state(MetaRocePeer).connection(qp)
