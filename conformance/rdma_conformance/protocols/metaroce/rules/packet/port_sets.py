"""The Active Port Set of acks and echoes (8.5.7)."""

from rdma_conformance.protocols.common.sequence import one_of
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.rules.endpoint import Endpoint
from rdma_conformance.runner.bench import FIRMWARE_NS
from rdma_conformance.wire.packet import Packet

_MOST_PORTS = 16


def judge_port_set(endpoint: Endpoint, packet: Packet, key: str, requirement: str) -> None:
    """A drained port may count as ready or not, and so may one that the QP does not use."""
    reported, profile = packet[key], endpoint.profile
    if profile is None or profile["ports"] > _MOST_PORTS:
        endpoint.ledger.undecided(requirement, "the device's ports are not known")
        return
    present, qp = (1 << profile["ports"]) - 1, endpoint.qps.get(packet["base.src_qp"])
    used = qp.ports & ~endpoint.ever_drained if qp else 0
    # Firmware may have built an echo or a NAK long before it leaves.
    by_data_path = packet.opcode == "ack" and constants.is_cumulative(packet["saeth.status"])
    built_after = packet.time - (endpoint.reaction_ns if by_data_path else FIRMWARE_NS)
    for since, down in reversed(endpoint.port_states):
        ready = present & ~down
        if not reported & ~ready and not used & ready & ~reported:
            endpoint.held(requirement)
            return
        if since < built_after:
            break
    down = endpoint.port_states[-1][1]
    broken = (
        ("7.5.5/link-down-not-ready", requirement) if reported & down and packet.opcode == "ack" else (requirement,)
    )
    allowed = one_of((present & ~down, 0))
    endpoint.broke(broken, "the Active Port Set is not that of the ready ports", packet, field=key, allowed=allowed)
