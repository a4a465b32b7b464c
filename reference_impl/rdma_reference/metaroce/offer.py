"""The profile: the optional features that the reference has, its limits, and how it reads the specification."""

from rdma_reference.metaroce.config import Config
from rdma_reference.metaroce.wire.framing import ENCAPSULATIONS, PROTOCOL_METAROCE, TYPE_ESUN, TYPE_METAROCE
from rdma_reference.verbs.offer import Offer

FEATURES = frozenset({
    *ENCAPSULATIONS,
    "write", "write_imm", "send", "send_imm", "send_invalidate", "send_last", "short_send",
    "read", "read_imm", "atomics", "echo", "reliable_control",
    "tags", "tag_reset", "unordered_completion", "completion_fence", "srq",
    "sack_vector", "per_flow_rtt", "rto_backoff", "hop_limit_marking", "cdmsn_completion", "posn_duplicate_filter",
    "unpadded_payloads", "reth_consistency_check", "rnr_cancel", "srq_rnr_cancel", "hrnr_retry_limit",
    "fast_start", "fast_start_reentry", "desired_rate", "programmable_cc", "rate_limiter", "adaptive_rx_flows",
    "multi_port", "port_wiring", "active_port_set",
})  # fmt: skip

DECLARED_DEFAULTS = (
    "tx_flow_count", "rx_flow_count", "rto_min_ns", "rto_max_ns", "rto_offset_ns", "rto_packets", "rto_entropy_retries",
    "initial_rtt_ns", "alpha_qp_shift", "alpha_flow_shift", "qwnd_min", "fwnd_max", "initial_qwnd_max", "fwnd_floor",
    "omega_ns",
)  # fmt: skip

PARAMETERS = {
    "ports": 8,
    "link_gbps": 400,
    "mtus": [1024, 2048, 4096, 8192],
    "max_qps": 1 << 16,
    "max_memory": 1 << 30,
    "reaction_ns": 500,
    "timer_slack_percent": 1,
    "max_tags": 256,
    "max_tx_flows": 128,
    "max_rx_flows": 128,
    # A sender's UNA can run a whole window ahead of a frozen Cumulative FSN (4.10), so the receiver tracks two.
    "tx_window": 256,
    "rx_window": 512,
    "rnr_window": 256,
    "msn_window": 1024,
    "responder_resources": 32,
    "max_rd_atomic_limit": 32,
    "max_initial_csn": 0xFFFF,
    "max_fast_start_burst": 100,
    "shortest_rto_min_ns": 10_000,
    "longest_rto_min_ns": 1_000_000_000,
    "shortest_rto_max_ns": 10_000,
    "longest_rto_max_ns": 1_000_000_000,
    "min_qp_timeout": 1,
    "qp_capacity_gbps": 0,
    "cc_scratch_bytes": 16,
    "cc_counters": 64,
    "mdev_gain_shift": 2,
    "average_window": 8,
    "ethertype": TYPE_METAROCE,
    "esun_ethertype": TYPE_ESUN,
    "ip_protocol": PROTOCOL_METAROCE,
    "psp_next_header": PROTOCOL_METAROCE,
    **{f"default_{name}": getattr(Config(), name) for name in DECLARED_DEFAULTS},
}

INTERPRETATIONS = {
    "brnr-max-fsn": "includes-refused",
    "stale-duplicate-ack": "discarded",
    "zero-byte-write-nak": "required",
    "mcrc-byte-order": "low-first",
    "ethernet-padding": "to-46",
    "uncalled-vectors": "absent",
    "short-rnr-vector": "missing-bits-zero",
    "flow-id-unsupported": "nak",
    "brnr-resend-fsn": "new",
    "stateless-nak-fsn": "packet",
    "write-imm-without-receive": "refuse-all",
    "write-past-region": "address-invalid",
    "echoed-timestamp": "trigger",
    "cdmsn-meaning": "delivered",
    "read-holds-completions": "does-not-hold",
    "rto-timer": "any-transmission",
}

OFFER = Offer("metaroce", FEATURES, PARAMETERS, INTERPRETATIONS)
