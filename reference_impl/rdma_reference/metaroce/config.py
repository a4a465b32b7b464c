"""The "Configure" rows of section 9.1: their defaults, their ranges and where each may be set."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from rdma_reference.metaroce.sequence import HALF, MASK
from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.offer import Offer, Setting, check_settings

FLAG = (False, True)
DURATION = range(1 << 40)
PORT_SET = range(1 << 16)

SEQUENCE_STARTS = frozenset({"initial_tx_msn", "initial_tx_csn", "initial_rx_msn", "initial_rx_csn"})
PER_TAG = SEQUENCE_STARTS | {"unordered_send", "unordered_recv"}
DEVICE_ONLY = frozenset({
    "udp_port", "alpha_qp_shift", "alpha_flow_shift", "brnr_backoff", "hrnr_backoff",
    "port_debounce_ns", "drained_ports",
})  # fmt: skip
CONNECT_ONLY = frozenset({
    "mtu", "retry_count", "remote_ports", "disabled_remote_ports",
    "psp_tx_spi", "psp_tx_key", "psp_rx_spi", "psp_rx_key",
})  # fmt: skip


@dataclass(frozen=True, slots=True)
class TagConfig:
    """What each tag has for itself (Table 10.1)."""

    initial_tx_msn: int = 0
    initial_tx_csn: int = 0
    initial_rx_msn: int = 0
    initial_rx_csn: int = 0
    unordered_send: bool = False
    unordered_recv: bool = False


@lru_cache(maxsize=64)
def shared(config: TagConfig) -> TagConfig:
    """An equal one, so that tags which are set alike need only one between them."""
    return config


@dataclass(frozen=True, slots=True)
class Config:
    """The device's settings, or those of a connection, which has its own on top."""

    mtu: int = 4096
    max_rd_atomic: int = 16
    send_last: bool = True
    udp_port: int = 2766
    data_dscp: int = 24
    ack_dscp: int = 46
    psp_tx_spi: int = 0
    psp_tx_key: str = ""
    psp_rx_spi: int = 0
    psp_rx_key: str = ""

    rto_min_ns: int = 25_000
    rto_max_ns: int = 10_000_000
    rto_offset_ns: int = 2000
    rto_packets: int = 0
    rto_entropy_retries: int = 0
    rto_linear_retries: int = 8
    initial_rtt_ns: int = 20_000
    max_ack_age: int = 64
    alpha_qp_shift: int = 3
    alpha_flow_shift: int = 3
    sack_retransmit: bool = True
    sack_delayed: bool = False
    sack_tolerance_permille: int = 250

    brnr_backoff: int = 4
    hrnr_backoff: int = 4
    brnr_retry_limit: int = 10_000
    hrnr_retry_limit: int = 10_000
    wqe_timeout_ns: int = 0
    qp_timeout: int = 14
    retry_count: int = 7
    cq_overflow_fails_tag: bool = False

    epsilon: int = 1
    beta_permille: int = 500
    lambda_permille: int = 1000
    qwnd_min: int = 1
    fwnd_max: int = 128
    skip_high_rtt: bool = False
    initial_qwnd_max: int = 1024
    fast_start_burst: int = 4
    fast_start_idle_ms: int = 0
    fwnd_floor: int = 2
    gamma_permille: int = 1000
    omega_ns: int = 2000
    """Enough to cover the wait for the end of a batch, at 100 Gb/s."""
    rate_limit_gbps: int = 0

    tx_flow_count: int = 8
    rx_flow_count: int = 64
    adaptive_rx_flows: bool = False
    port_migration_limit: int = 1
    port_debounce_ns: int = 5_000_000
    drained_ports: int = 0
    remote_ports: Sequence[int] | None = None
    disabled_remote_ports: int = 0

    @classmethod
    def after_reset(cls, offer: Offer) -> "Config":
        """The defaults that the profile declares, within the limits that it declares."""
        limits = offer.parameters
        config = cls(**{name.removeprefix("default_"): limits[name] for name in limits if name.startswith("default_")})
        return replace(
            config,
            max_rd_atomic=min(config.max_rd_atomic, limits["max_rd_atomic_limit"]),
            tx_flow_count=min(config.tx_flow_count, limits["max_tx_flows"]),
            rx_flow_count=min(config.rx_flow_count, limits["max_rx_flows"]),
            send_last=config.send_last and "send_last" in offer.features,
        )

    def changed(self, settings: Mapping[str, Any]) -> "Config":
        """A copy with `settings`, whose values have been checked one by one."""
        values = {name: value for name, value in settings.items() if name not in PER_TAG}
        if (both := values.pop("flow_count", None)) is not None:
            values = {"tx_flow_count": both, "rx_flow_count": both, **values}
        config = replace(self, **values)
        if config.max_ack_age * config.fwnd_max >= HALF:
            raise Refused("max_ack_age must stay below 32768 / fwnd_max, or the FSN could wrap within it")
        return config


def _closed(low: int, high: int) -> range:
    return range(low, high + 1)


def _ranges(limits: Mapping[str, Any]) -> dict[str, Container[Any] | None]:
    return {
        "mtu": limits["mtus"],
        "max_rd_atomic": _closed(1, limits["max_rd_atomic_limit"]),
        "udp_port": _closed(1, 0xFFFF),
        "rto_min_ns": _closed(limits["shortest_rto_min_ns"], limits["longest_rto_min_ns"]),
        "rto_max_ns": _closed(limits["shortest_rto_max_ns"], limits["longest_rto_max_ns"]),
        "initial_rtt_ns": DURATION[1:],
        "sack_tolerance_permille": _closed(0, 1000),
        "qp_timeout": _closed(0, 31),
        "retry_count": _closed(0, 7),
        "epsilon": _closed(1, 100),
        "fwnd_max": _closed(1, 256),
        "fast_start_burst": _closed(1, limits["max_fast_start_burst"]),
        "gamma_permille": _closed(1000, 2000),
        "flow_count": _closed(1, min(limits["max_tx_flows"], limits["max_rx_flows"])),
        "tx_flow_count": _closed(1, limits["max_tx_flows"]),
        "rx_flow_count": _closed(1, limits["max_rx_flows"]),
        **dict.fromkeys(("initial_tx_msn", "initial_rx_msn"), _closed(0, MASK)),
        **dict.fromkeys(("initial_tx_csn", "initial_rx_csn"), _closed(0, limits["max_initial_csn"])),
        **dict.fromkeys(("data_dscp", "ack_dscp"), _closed(0, 63)),
        **dict.fromkeys(("psp_tx_spi", "psp_rx_spi"), range(1 << 32)),
        **dict.fromkeys(("psp_tx_key", "psp_rx_key", "remote_ports")),
        **dict.fromkeys(("alpha_qp_shift", "alpha_flow_shift", "brnr_backoff", "hrnr_backoff"), _closed(0, 15)),
        **dict.fromkeys(("beta_permille", "lambda_permille"), _closed(125, 1000)),
        **dict.fromkeys(("max_ack_age", "qwnd_min", "initial_qwnd_max"), range(1, HALF)),
        **dict.fromkeys(("rto_packets", "rto_entropy_retries", "rto_linear_retries", "fwnd_floor"), range(HALF)),
        **dict.fromkeys(("brnr_retry_limit", "hrnr_retry_limit", "port_migration_limit"), range(1 << 32)),
        **dict.fromkeys(
            ("rto_offset_ns", "wqe_timeout_ns", "omega_ns", "port_debounce_ns", "fast_start_idle_ms"), DURATION
        ),
        **dict.fromkeys(("drained_ports", "disabled_remote_ports"), PORT_SET),
        **dict.fromkeys(("send_last", "sack_retransmit", "sack_delayed", "cq_overflow_fails_tag"), FLAG),
        **dict.fromkeys(("skip_high_rtt", "adaptive_rx_flows", "unordered_send", "unordered_recv"), FLAG),
    }


NEEDS = {
    "send_last": "send_last",
    "unordered_send": "unordered_completion",
    "unordered_recv": "unordered_completion",
    "rto_linear_retries": "rto_backoff",
    "alpha_flow_shift": "per_flow_rtt",
    "fast_start_idle_ms": "fast_start_reentry",
    "adaptive_rx_flows": "adaptive_rx_flows",
    "drained_ports": "multi_port",
    "disabled_remote_ports": "multi_port",
}
"""Settings that only a device with this feature can turn on."""


class Scopes:
    """Which settings each operation takes, and the values that this device accepts for them."""

    def __init__(self, offer: Offer) -> None:
        self._offer = offer
        self._ranges = _ranges(offer.parameters)
        self.device = self._ranges.keys() - PER_TAG - CONNECT_ONLY
        self.connect = self._ranges.keys() - DEVICE_ONLY - (PER_TAG - SEQUENCE_STARTS)

    def check(self, scope: Container[str], settings: Mapping[str, Any]) -> None:
        table = {name: Setting(None, self._ranges[name]) for name in settings if name in scope}
        check_settings(table, settings, self._offer)
        for name, value in settings.items():
            if value is None:
                raise Refused(f"{name} needs a value")
            if value and name in NEEDS:
                self._offer.require(NEEDS[name])
