"""What can be held against a MetaRoCE requester on a wire."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.protocols.metaroce.constants import QP_TIMEOUT_UNIT_NS
from rdma_conformance.runner.bench import RealTime
from rdma_conformance.spec.profile import Profile

# Left out are the timers, round trips and the age of acks, backoffs, the choice of flows and ports, counters, and all
# of congestion control.
_BY_ORDER = (
    "2.*",
    "3/*",
    "3.*",
    "4.2.3/discard-unsent-*",
    "4.2.3/discard-max-before-cfsn",
    "4.4.1/una-not-ahead",
    "4.6/resend-r-bit",
    "4.9/*",
    "5.2.4/validate-source-qp",
    "5.2.5/*",
    "5.3/*",
    "5.3.3/*",
    "5.3.5/*",
    "5.4/stray-response-*",
    "5.4/local-protection-fails",
    "5.4/invalid-request-fails",
    "5.4/ghost-ack-dropped",
    "8/*",
    "8.1.1/*",
    "8.1.4/*",
    "8.2/sets-pad-field",
    "8.2/honours-pad-field",
    "8.2/tag-of-work-request",
    "8.3/*",
    "8.4/*",
    "8.5.3/*",
    "8.5.5/*",
    "8.5.6/unknown-status-is-nak",
    "8.8.*",
    "10.3/*",
)


def _shortest_timer_ns(profile: Profile, settings: Mapping[str, Any]) -> int:
    def value(name: str) -> int:
        return int(settings.get(name, profile.symbols.get(f"default_{name}", 0)))

    limits = [value("wqe_timeout_ns"), value("qp_timeout") and QP_TIMEOUT_UNIT_NS << value("qp_timeout")]
    return min(value("rto_min_ns"), value("rto_max_ns"), *filter(None, limits))


REAL_TIME = RealTime(_shortest_timer_ns, _BY_ORDER)
