"""The fabric's baseline: RoCEv2 with the timeout and window that the fabric gives it, and no limit on retries."""

from dataclasses import replace

from rdma_reference.rocev2.offer import ECT0_CLASS, OFFER, SETTINGS
from rdma_reference.rocev2.transport import Rocev2Transport
from rdma_reference.verbs.offer import Setting

_FOR_EVER = 1 << 62


class BaselineTransport(Rocev2Transport):
    OFFER = replace(OFFER, protocol="roce", parameters={**OFFER.parameters, "ports": 8})
    SETTINGS = SETTINGS | {
        "timeout_ns": Setting(100_000),
        "window": Setting(64),
        "retry_cnt": Setting(_FOR_EVER),
        "traffic_class": Setting(ECT0_CLASS),
    }


TRANSPORT = BaselineTransport
