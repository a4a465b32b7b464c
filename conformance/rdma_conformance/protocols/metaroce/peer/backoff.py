"""How long a responder is given, and waiting out its HRNRs (sections 5.2.3 and 5.5)."""

from functools import partial
from itertools import takewhile

from rdma_conformance.protocols.common.firmware import growing_pauses
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.wire.packet import Fields, Packet

ACK_DELAY_NS = 2_000
"""Section 4.2.2 only recommends this."""
DATA_PATH_NS = 100_000
"""How long after its reaction time a device has to show what its data path must do."""
_UNPROMPTED = ("rnr_cancel", "unreliable_control")


def send_through(connection: Connection, packet: Outgoing, changes: Fields | None = None) -> None:
    """Send a packet that belongs to no script, and again while it draws an HRNR, as for a QP that is not cached."""
    bench = connection.bench
    for pause in growing_pauses(bench):
        since = connection.sender.send(packet, changes)
        answers = partial(answers_since, connection, since)
        if not bench.settle(DATA_PATH_NS, answers) or not is_hrnr(answers()[0]):
            return
        back_off(connection, answers()[0], since, pause)


def answers_since(connection: Connection, since: int) -> list[Packet]:
    """What the QP has sent from that time on, but for RNR-Cancels and control packets, which answer no data."""
    return [packet for packet in _sent_since(connection, since) if packet.opcode not in _UNPROMPTED]


def back_off(connection: Connection, hrnr: Packet, since: int, at_least_ns: int) -> None:
    """Wait as an initiator would: for as long as the HRNR asks, or longer, or until it is cancelled."""

    def cancelled() -> bool:
        return any(packet.opcode == "rnr_cancel" for packet in _sent_since(connection, since))

    connection.bench.settle(max(backoff_of(hrnr), at_least_ns), cancelled)
    connection.bench.settle(ACK_DELAY_NS)


def is_hrnr(packet: Packet) -> bool:
    return bool(packet.fields.get("saeth.status", 0) & constants.STATUS_CLASS == constants.HRNR)


def backoff_of(rnr: Packet) -> int:
    return constants.backoff_ns(rnr["saeth.status"] & constants.BACKOFF_FIELD)


def _sent_since(connection: Connection, since: int) -> list[Packet]:
    return list(takewhile(lambda packet: packet.time >= since, reversed(connection.packets)))[::-1]
