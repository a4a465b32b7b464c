"""What can be held against an MRC requester on a wire."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.protocols.mrc import constants
from rdma_conformance.runner.bench import RealTime
from rdma_conformance.spec.profile import Profile

# Left out are the timers, loss detection, probing and the choice of paths, and all of congestion control.
_BY_ORDER = (
    "6.2.1/*",
    "6.2.2/*",
    "6.2.2.1/*",
    "6.2.2.2/*",
    "6.2.2.3/tseth-format",
    "6.2.2.4/*",
    "6.2.4/*",
    "6.3.*",
    "6.5.1/*",
    "7.2.1/*",
    "7.4.4/rtx-flag",
    "7.4.4/retransmission-unchanged",
    "7.4.4/fatal-nack",
    "7.4.4/psn-window",
    "7.5/psn-arithmetic",
    "7.5.4/mpr-enforced",
    "7.5.5/*",
    "7.5.5.1/*",
    "7.5.5.2/*",
    "7.5.5.3/*",
    "9.2/*",
    "9.3.5/*",
    "10.2.1/*",
)


def _shortest_timer_ns(profile: Profile, settings: Mapping[str, Any]) -> int:
    return int(constants.TIMEOUT_UNIT_NS << settings["timeout"])


REAL_TIME = RealTime(_shortest_timer_ns, _BY_ORDER)
