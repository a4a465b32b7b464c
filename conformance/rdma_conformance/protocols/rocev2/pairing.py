"""Connecting two RoCEv2 devices to each other."""

from collections.abc import Sequence
from typing import Any

from rdma_conformance.protocols.common.outer import ECT0
from rdma_conformance.protocols.common.pairing import ConnectionGoals, End, Invariants, Pairing
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.rocev2 import constants
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.packet import Packet

_USUAL_FETCHES = 4
_DATA_CLASS = 26 << 2
_RETRIES = 7


def _end(own: Profile, peer: Profile, goals: ConnectionGoals) -> End:
    timeout = constants.timeout_of_at_least(goals.timeout_ns)
    connect: dict[str, Any] = {
        "mtu": goals.mtu,
        "rq_psn": -goals.first_number & ib.PSN_MASK,
        "traffic_class": _DATA_CLASS | ECT0 * ("cnp" in own.features & peer.features),
    }
    if "requester" in own.roles:
        connect |= {"sq_psn": connect["rq_psn"], "timeout": timeout, "retry_cnt": _RETRIES}
        connect["max_rd_atomic"] = min(own["max_qp_init_rd_atom"], peer["max_qp_rd_atom"], _USUAL_FETCHES)
    if "responder" in own.roles:
        connect["max_dest_rd_atomic"] = min(own["max_qp_rd_atom"], _USUAL_FETCHES)
    return End({}, connect, constants.timeout_ns(timeout, own["min_timeout"]))


def _opcodes(profile: Profile) -> list[str]:
    return ["write", "write_imm", "send", "send_imm", "read", *["fetch_add"] * ("atomics" in profile.features)]


def _excuse(status: str, packets: Sequence[Packet]) -> str | None:
    """A duplicate draws an ACK with the latest PSN, which may be that of a read or an atomic."""
    acked, fetched = (
        {(packet["bth.dqp"], packet["bth.psn"]) for packet in packets if packet.opcode in opcodes}
        for opcodes in ({"ack"}, constants.RESPONSES - {"ack"})
    )
    if status == "bad_resp_err" and acked & fetched:
        return "the device took a plain ACK with the PSN of a read or an atomic for a bad response, as it may"
    return None


PAIRING = Pairing(
    end=_end,
    opcodes=_opcodes,
    invariants=Invariants(
        sends_right_bytes="requests/payload",
        places_right_bytes="write/placement",
        executes_once="duplicates/write-not-executed",
        completes_sends_after_delivery="completion/after-ack",
        completes_sends_in_order="completion/in-order",
        completes_receives_after_data="receives/after-data",
        completes_receives_in_order="receives/in-order",
        requester_progress="retry/on-timeout",
        responder_progress="ack/on-request",
    ),
    waits_for_receives=True,
    most_retries=_RETRIES,
    excuse=_excuse,
)
