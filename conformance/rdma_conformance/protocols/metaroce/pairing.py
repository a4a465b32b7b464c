"""Connecting two MetaRoCE devices to each other (chapter 10)."""

from rdma_conformance.protocols.common.pairing import ConnectionGoals, End, Invariants, Pairing
from rdma_conformance.protocols.metaroce.constants import is_hrnr
from rdma_conformance.protocols.metaroce.settings import nearest_rto
from rdma_conformance.spec.profile import Profile

_OPCODES = {"write": "write", "write_imm": "write_imm", "send": "send", "send_imm": "send_imm", "read": "read"}
_OPCODES |= {"read_imm": "read_imm", "atomics": "fetch_add"}
_RETRIES = 1000
_RTO_GROWTH = 8
_PRIORITY_DSCP = 46
_AMPLE_WINDOW = 128
"""More packets than an episode has."""


def _end(own: Profile, peer: Profile, goals: ConnectionGoals) -> End:
    rto_min = nearest_rto(own, "min", goals.timeout_ns)
    rto_max = nearest_rto(own, "max", rto_min * _RTO_GROWTH)
    device = {
        "rto_min_ns": rto_min,
        "rto_max_ns": rto_max,
        "tx_flow_count": min(own["default_tx_flow_count"], peer["default_rx_flow_count"]),
        "brnr_retry_limit": _RETRIES,
        "hrnr_retry_limit": _RETRIES,
        "qp_timeout": 0,
    }
    if own.features & {"read", "atomics"}:
        device["max_rd_atomic"] = min(own["max_rd_atomic_limit"], peer["responder_resources"])
    connect = {"mtu": goals.mtu}
    if "send_last" in own.features - peer.features and "requester" in own.roles:
        connect["send_last"] = False  # The peer would refuse that opcode (section 8.8.3).
    if goals.first_number:
        connect |= dict.fromkeys(("initial_tx_msn", "initial_rx_msn"), -goals.first_number % (1 << 16))
    if "requester" not in own.roles:
        device = {}
    elif goals.round_trip_ns:
        device |= {"initial_rtt_ns": goals.round_trip_ns, "ack_dscp": _PRIORITY_DSCP}
    return End(device, connect, rto_max)


def _stalls_after_refusal(sender: Profile, receiver: Profile) -> bool:
    """A refused FSN holds the receive window until a later packet brings a UNA beyond it (section 4.10).

    That never comes from a sender which keeps its FSNs (5.1), and is dropped if it lies beyond a small window (5.5).
    """
    may_keep_fsns = "tags" not in sender.features or sender["max_tags"] == 1
    return (may_keep_fsns and sender.readings["brnr-resend-fsn"] != "new") or receiver["rx_window"] < _AMPLE_WINDOW


PAIRING = Pairing(
    end=_end,
    opcodes=lambda profile: (
        [opcode for feature, opcode in _OPCODES.items() if feature in profile.features] or ["write"]
    ),
    invariants=Invariants(
        sends_right_bytes="2.3/payload-matches-memory",
        places_right_bytes="2.3/placement",
        executes_once="2.5/deliver-once",
        completes_sends_after_delivery="3.1/complete-after-ack",
        completes_sends_in_order="3.3.1/ordered-completion",
        completes_receives_after_data="3.3.1/ordered-completion",
        completes_receives_in_order="3.3.1/ordered-completion",
        requester_progress="4.5.2/resend-on-timeout",
        responder_progress="4.2.2/ack-on-request",
    ),
    is_busy=is_hrnr,
    waits_for_receives=True,
    stalls_after_refusal=_stalls_after_refusal,
    messages_tracked=lambda receiver: receiver["msn_window"],
)
