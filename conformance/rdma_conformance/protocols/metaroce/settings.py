"""Which settings hold on a device or a QP."""

from collections.abc import Mapping
from typing import Any, Literal

from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.spec.profile import Profile


def after_reset(profile: Profile) -> Settings:
    """The specification's defaults and those that the profile declares. A setting with neither is absent."""
    named = profile.catalogue.names["settings"]
    fixed = {name: entry["default"] for name, entry in named.items() if "default" in entry}
    return fixed | {name: profile[f"default_{name}"] for name in named if f"default_{name}" in profile.parameters}


def changed(settings: Settings, changes: Mapping[str, Any]) -> Settings:
    both_ways = (
        dict.fromkeys(("tx_flow_count", "rx_flow_count"), changes["flow_count"]) if "flow_count" in changes else {}
    )
    return settings | both_ways | dict(changes)


def nearest_rto(profile: Profile, bound: Literal["min", "max"], wanted_ns: int) -> int:
    """The value nearest to the wanted one that the device takes for this bound of its RTO."""
    return int(min(max(wanted_ns, profile[f"shortest_rto_{bound}_ns"]), profile[f"longest_rto_{bound}_ns"]))
