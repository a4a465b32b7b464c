"""RoCEv2 as the rest of the suite sees it."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.protocols.common.protocol import Protocol
from rdma_conformance.protocols.rocev2 import constants, steps
from rdma_conformance.protocols.rocev2.pairing import PAIRING
from rdma_conformance.protocols.rocev2.peer.peer import Rocev2Peer
from rdma_conformance.protocols.rocev2.rules.capture import CaptureRules
from rdma_conformance.protocols.rocev2.rules.live import LiveRules
from rdma_conformance.runner.bench import RealTime, ReservedBits
from rdma_conformance.spec.profile import Profile


def _shortest_timer_ns(profile: Profile, settings: Mapping[str, Any]) -> int:
    return constants.timeout_ns(settings["timeout"], profile["min_timeout"])


PROTOCOL = Protocol(
    live_rules=LiveRules,
    capture_rules=CaptureRules,
    peer=Rocev2Peer,
    steps=steps,
    pairing=PAIRING,
    reserved_bits=ReservedBits(
        "validation/free-fields", {"bth.variant_reserved": 0x3F, "bth.invariant_reserved": 0x7F}
    ),
    stray_write="protection/no-stray-write",
    # No window of RC follows the round trip. The few vectors that measure a timer are tagged `timed`.
    real_time=RealTime(_shortest_timer_ns, by_order=("*",)),
)
