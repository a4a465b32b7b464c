"""The profile that the reference declares, and the settings that it takes."""

from rdma_reference.verbs.offer import Offer, Setting

ENCAPSULATIONS = ("ipv4", "ipv6", "srv6", "srv6_srh", "srv6_ipv4", "srv6_srh_ipv4")
INFINITE_RETRIES = 25
LONGEST_TIMEOUT = 24

OFFER = Offer(
    protocol="mrc",
    features=frozenset(
        {
            *ENCAPSULATIONS,
            "write_imm",
            "timestamps",
            "dynamic_mpr",
            "trimmable",
            "retransmission_class",
            "trim_nack",
            "trim_last_hop",
            "service_time",
            "receiver_penalty",
            "nscc",
            "structured_ev",
            "explicit_evs",
            "generated_evs",
            "deny_ports",
            "multi_plane",
            "ev_events",
            "ev_probes",
            "port_status",
            "zero_mpr_event",
            "test_hooks",
        }
    ),
    parameters={
        "ports": 8,
        "link_gbps": 400,
        "mtus": [256, 512, 1024, 2048, 4096],
        "max_qps": 65536,
        "max_memory": 1 << 30,
        "reaction_ns": 500,
        "timer_slack_percent": 0,
        "max_mpr": 255,
        "max_wimm": 128,
        "min_timeout": 0,
        "sack_threshold": 16384,
        "initial_window": 65536,
        "loss_detection_packets": 3,
        "loss_detection_ns": 10_000,
        "max_evs": 1024,
        "auto_evs": 32,
        "ev_skip_ns": 0,
        "bad_path_losses": 1,
        "ev_probe_interval_ns": 50_000,
    },
    interpretations={
        "default-udp-port": "port-4971",
        "entropy-layout": "label-high",
        "pdcid-order": "requester-first",
        "bitmap-bit-order": "low-first",
        "beyond-window": "silence",
        "backoff-start": "after-linear-retries",
        "timer-under-traffic": "oldest-packet",
        "bth-flag-order": "ibta",
        "control-pkey": "qp-key",
        "first-msn": "one",
        "port-mask-base": "bit-0",
        "window-edge": "last-acknowledged",
        "probe-class": "data",
        "endpoint-response-class": "control",
        "srv6-entropy": "inner",
        "send-gate": "below-window",
        "delay-signal": "queueing-delay",
        "static-mpr-field": "zero",
        "nack-udp-length": "own",
        "nak-psn": "refused-packet",
        "early-nak": "deferred",
        "ecmp-flow-label": "populated",
        "timer-tolerance": "declared-slack",
    },
    attested=("7.5/lowest-unsacked-psn", "8.7/charged-when-committed"),
)

DSCP = range(64)
FLAG = (False, True)
PSN = range(1 << 24)

DEVICE_SETTINGS = {
    "udp_port": Setting(4971, range(1, 1 << 16)),
    "dscp_no_trim": Setting(8, DSCP),
    "dscp_trimmable": Setting(10, DSCP, "trimmable"),
    "dscp_trimmable_retx": Setting(12, DSCP, "retransmission_class"),
    "dscp_trimmed": Setting(44, DSCP),
    "dscp_trimmed_last_hop": Setting(45, DSCP, "trim_last_hop"),
    "dscp_control": Setting(46, DSCP),
    "reply_delay_ns": Setting(0, range(1 << 32), "test_hooks"),
}

SHORTAGES = ("none", "bitmap", "packet_buffer", "resource", "psn_window", "unexpected_event")
CHANGEABLE = ("mpr_dest", "flow_control", "receiver_penalty", "restore_cwnd", "starve")
"""The QP settings that `configure` takes."""


def qp_settings(offer: Offer) -> dict[str, Setting]:
    """The settings of `connect`, within the limits of this device."""
    limits = offer.parameters
    mpr = Setting(1, range(1, limits["max_mpr"] + 1))
    wimm = Setting(1, range(limits["max_wimm"] + 1))
    return {
        "mtu": Setting(4096, limits["mtus"]),
        "sq_psn": Setting(0, PSN),
        "rq_psn": Setting(0, PSN),
        "pkey": Setting(0xFFFF, range(1 << 16)),
        "mpr": mpr,
        "mpr_dest": mpr,
        "max_wimm": wimm,
        "max_wimm_dest": wimm,
        "timeout": Setting(8, range(LONGEST_TIMEOUT + 1)),
        "linear_retries": Setting(7, range(8)),
        "exponential_retries": Setting(INFINITE_RETRIES, range(INFINITE_RETRIES + 1)),
        "ev_profile": Setting(None, range(1 << 64)),
        "cc_profile": Setting(None, range(1 << 64)),
        "dynamic_mpr": Setting(False, FLAG, "dynamic_mpr"),
        "trim_nack": Setting(False, FLAG, "trim_nack"),
        "peer_trim_nack": Setting(True, FLAG),
        "service_time": Setting(False, FLAG, "service_time"),
        "peer_service_time": Setting(False, FLAG, "service_time"),
        "timestamps": Setting(False, FLAG, "timestamps"),
        "sack_threshold": Setting(limits["sack_threshold"], range(1 << 24)),
        "srv6_segments": Setting(None, None, "srv6"),
        "flow_control": Setting(True, FLAG),
        "receiver_penalty": Setting(0, range(128), "receiver_penalty"),
        "restore_cwnd": Setting(False, FLAG, "receiver_penalty"),
        "starve": Setting("none", SHORTAGES, "test_hooks"),
        "preset_received_bytes": Setting(0, range(1 << 24), "test_hooks"),
        "preset_messages": Setting(0, range(1 << 32), "test_hooks"),
    }
