"""Connecting two MRC devices to each other (section 6.1)."""

import math
from collections.abc import Sequence
from typing import Any

from rdma_conformance.protocols.common.pairing import ConnectionGoals, End, Invariants, Pairing, Steering
from rdma_conformance.protocols.ib.transport import PSN_MASK
from rdma_conformance.protocols.mrc.constants import INFINITE_RETRIES, TIMEOUT_UNIT_NS
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire import switch
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet

_USUAL_MPR = 8
_TRIMMABLE_DSCPS = (10, 12)
_TRIMMED_DSCP = 44
_TRIMMED_BYTES = 64


def _end(own: Profile, peer: Profile, goals: ConnectionGoals) -> End:
    timeout = max((goals.timeout_ns // TIMEOUT_UNIT_NS).bit_length(), own["min_timeout"])
    resolution = math.lcm(own["mpr_resolution"], peer["mpr_resolution"])
    mpr = max(min(own["max_mpr"], peer["max_mpr"], _USUAL_MPR) // resolution, 1) * resolution
    connect: dict[str, Any] = {
        "mtu": goals.mtu,
        **dict.fromkeys(("sq_psn", "rq_psn"), -goals.first_number & PSN_MASK),
        **dict.fromkeys(("mpr", "mpr_dest"), mpr),
    }
    if "write_imm" in own.features:
        connect |= dict.fromkeys(("max_wimm", "max_wimm_dest"), min(own["max_wimm"], peer["max_wimm"]))
    if "requester" in own.roles:
        connect |= {"timeout": timeout, "exponential_retries": INFINITE_RETRIES}
        connect |= {"peer_trim_nack": "trim_nack" in peer.features}
    if "trim_nack" in own.features:
        connect["trim_nack"] = "trim_nack" in peer.features or "separate_directions" in own.features
    controls = []
    if goals.round_trip_ns and "nscc" in own.features:
        connect["cc_profile"] = 1
        arguments = {"profile": 1, "config": {"base_rtt": goals.round_trip_ns}}
        controls.append({"call": "modify_cc_profile", "arguments": arguments})
    # What the peer has fixed, this end is set to.
    device = {name: value for name, value in peer.own_defaults.items() if name not in own.own_defaults}
    return End(device, connect, TIMEOUT_UNIT_NS << timeout, controls)


def _steer(routing: str, number: int, paths: Sequence[tuple[int, Any]]) -> Steering:
    evs = [{"port": port, "value": value} for port, value in paths]
    arguments = {"profile": number, "mode": "explicit", "format": routing, "evs": evs}
    control = {"call": "modify_ev_profile", "arguments": arguments}
    return Steering([control], {"ev_profile": number}, "srv6" if routing == "srv6" else "ipv6")


def _opcodes(profile: Profile) -> list[str]:
    return ["write", "write_imm"] if "write_imm" in profile.features and profile["max_wimm"] else ["write"]


def _trim(codec: Codec, packet: Packet) -> bytes | None:
    if packet.fields.get("outer.dscp", packet.fields.get("ip.dscp")) not in _TRIMMABLE_DSCPS:
        return None
    return switch.trim(codec, packet, _TRIMMED_DSCP, _TRIMMED_BYTES)


PAIRING = Pairing(
    end=_end,
    opcodes=_opcodes,
    invariants=Invariants(
        sends_right_bytes="6.2.2/payload",
        places_right_bytes="6.3.1/direct-placement",
        executes_once="6.3.1/duplicate-not-executed",
        completes_sends_after_delivery="7.2.1/no-outcome-from-sack",
        completes_sends_in_order="6.2.1/completion-order",
        completes_receives_after_data="6.3.2/immediate-after-data",
        completes_receives_in_order="6.3.2/immediate-order",
        requester_progress="7.4.1/ack-timer",
        responder_progress="6.3.1/transport-ack",
    ),
    trim=_trim,
    steer=_steer,
)
