"""MetaRoCE as the rest of the suite sees it."""

from rdma_conformance.protocols.common.protocol import Protocol
from rdma_conformance.protocols.metaroce import steps
from rdma_conformance.protocols.metaroce.migration import UPGRADES
from rdma_conformance.protocols.metaroce.pairing import PAIRING
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.real_time import REAL_TIME
from rdma_conformance.protocols.metaroce.rules.capture.conversations import CONNECTIONS
from rdma_conformance.protocols.metaroce.rules.dispatch import CaptureRules, LiveRules
from rdma_conformance.runner.bench import ReservedBits

_RESERVED_FIELDS = {
    "base.reserved": 0xFF,
    "meth.reserved": 1,
    "saeth.reserved": 0xF,
    "saeth.reserved2": 0xFF,
    "saeth.reserved3": 0xFFFF,
    "rnr_cancel.reserved": 0xFFFF,
    "echo.reserved": 0xFFFF,
}

PROTOCOL = Protocol(
    live_rules=LiveRules,
    capture_rules=CaptureRules,
    peer=MetaRocePeer,
    steps=steps,
    before_connect=("choose_timers", "expect_counter"),
    pairing=PAIRING,
    connections=CONNECTIONS,
    real_time=REAL_TIME,
    upgrades=UPGRADES,
    reserved_bits=ReservedBits("8/accept-reserved", _RESERVED_FIELDS),
    stray_write="2.3/placement",
)
