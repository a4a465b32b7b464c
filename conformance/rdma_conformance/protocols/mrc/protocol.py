"""MRC as the rest of the suite sees it."""

from rdma_conformance.protocols.common.protocol import Protocol
from rdma_conformance.protocols.mrc import steps
from rdma_conformance.protocols.mrc.migration import UPGRADES
from rdma_conformance.protocols.mrc.pairing import PAIRING
from rdma_conformance.protocols.mrc.peer.peer import MrcPeer
from rdma_conformance.protocols.mrc.real_time import REAL_TIME
from rdma_conformance.protocols.mrc.rules.capture.connections import CONNECTIONS
from rdma_conformance.protocols.mrc.rules.capture.dispatch import CaptureRules
from rdma_conformance.protocols.mrc.rules.live.dispatch import LiveRules
from rdma_conformance.runner.bench import ReservedBits

PROTOCOL = Protocol(
    live_rules=LiveRules,
    capture_rules=CaptureRules,
    peer=MrcPeer,
    steps=steps,
    before_connect=("nscc", "explicit_evs", "path", "set_ev"),
    pairing=PAIRING,
    connections=CONNECTIONS,
    real_time=REAL_TIME,
    upgrades=UPGRADES,
    reserved_bits=ReservedBits(
        "7.5.5.3/unused-bits-ignored", {"bth.variant_reserved": 0xFF, "bth.invariant_reserved": 0xF}
    ),
    stray_write="6.3.1/direct-placement",
    # mrc.h gives a QP one address vector, and section 11.5 shows one address on all planes.
    one_address=True,
)
