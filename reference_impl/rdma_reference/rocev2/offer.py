"""What the reference offers for RoCEv2, and the attributes of a QP."""

from dataclasses import dataclass

from rdma_reference.verbs.offer import Offer, Setting

MTUS = [256, 512, 1024, 2048, 4096]
ECT0_CLASS = 26 << 2 | 2

OFFER = Offer(
    protocol="rocev2",
    features=frozenset({"ipv4", "ipv6", "atomics", "rnr_nak", "cnp"}),
    parameters={
        "ports": 1,
        "link_gbps": 400,
        "mtus": MTUS,
        "max_qps": 65536,
        "max_memory": 1 << 30,
        "reaction_ns": 2000,
        "max_qp_init_rd_atom": 16,
        "max_qp_rd_atom": 16,
        "min_timeout": 1,
        "window": 64,
        "atomic_target_order": "little",
        "atomic_result_order": "little",
    },
    interpretations={},
)

SETTINGS = {
    "mtu": Setting(4096, MTUS),
    "sq_psn": Setting(0, range(1 << 24)),
    "rq_psn": Setting(0, range(1 << 24)),
    "timeout": Setting(18, range(32)),
    "retry_cnt": Setting(7, range(8)),
    "rnr_retry": Setting(7, range(8)),
    "min_rnr_timer": Setting(1, range(32)),
    "max_rd_atomic": Setting(1, range(17)),
    "max_dest_rd_atomic": Setting(1, range(17)),
    "traffic_class": Setting(0, range(256)),
    "allow_remote_write": Setting(True),
    "allow_remote_read": Setting(True),
    "allow_remote_atomic": Setting(True),
}


@dataclass(frozen=True)
class Attributes:
    """The SETTINGS of one connection."""

    mtu: int
    sq_psn: int
    rq_psn: int
    timeout: int
    retry_cnt: int
    rnr_retry: int
    min_rnr_timer: int
    max_rd_atomic: int
    max_dest_rd_atomic: int
    traffic_class: int
    allow_remote_write: bool
    allow_remote_read: bool
    allow_remote_atomic: bool
    timeout_ns: int | None = None
    """This and `window` are for the fabric's baseline, and replace `timeout` and the profile's window."""
    window: int | None = None
