"""What an algorithm defined outside the specification can read and set (6.2)."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import TYPE_CHECKING, Any

from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.offer import Setting, check_settings

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection
    from rdma_reference.metaroce.sending.flow import TxFlow

OUTPUTS = {
    "epsilon": Setting(0, range(101)),
    "beta_permille": Setting(0, range(1001)),
    "lambda_permille": Setting(0, range(1001)),
    "gamma_permille": Setting(1000, range(1000, 2001)),
    "omega_ns": Setting(0, range(1 << 40)),
    "rate_limit_gbps": Setting(0, range(1 << 16), "rate_limiter"),
}
"""Unlike configuration, an algorithm may switch the baseline's reactions off (6.2)."""


@dataclass(slots=True)
class Traffic:
    """Packets of one flow since the last evaluation."""

    delivered: int = 0
    delivered_marked: int = 0
    retransmitted: int = 0
    retransmitted_by_timeout: int = 0


class Signals:
    """What is kept for the algorithm alone (6.2.2, 6.2.3)."""

    __slots__ = ("evaluated_at", "min_rtt", "scratch")

    def __init__(self, now: int, scratch_bytes: int) -> None:
        self.evaluated_at = now
        self.min_rtt = 0
        self.scratch = [0] * (scratch_bytes // 4)

    def note_rtt(self, sample: int) -> None:
        if sample < self.min_rtt or not self.min_rtt:
            self.min_rtt = sample


def read(connection: Connection) -> dict[str, Any]:
    """One evaluation (6.2.2). It clears the counts."""
    windows, signals, now = connection.windows, connection.signals, connection.clock.now
    flows = [_read_flow(flow) for flow in connection.sender.flows]
    since, signals.evaluated_at = now - signals.evaluated_at, now
    return {
        **{name: getattr(connection.config, name) for name in OUTPUTS},
        **{count.name: sum(flow[count.name] for flow in flows) for count in fields(Traffic)},
        "qwnd": windows.qwnd,
        "qwnd_fraction_permille": windows.fraction_permille,
        "awnd": sum(flow["awnd"] for flow in flows),
        "qwnd_max": windows.limit.qwnd_max,
        "target_rate_gbps": windows.limit.target_gbps,
        "srtt_ns": round(connection.rtt.smoothed),
        "min_rtt_ns": signals.min_rtt,
        "mdev_ns": round(connection.rtt.mdev),
        "since_evaluation_ns": since,
        "now_ns": now,
        "remaining_packets": connection.backlog.packets,
        "flows": flows,
    }


def _read_flow(flow: TxFlow) -> dict[str, int]:
    traffic, flow.traffic = flow.traffic, Traffic()
    signals = {
        "flow": flow.id,
        "fwnd": flow.fwnd,
        "awnd": flow.awnd,
        "inbound_ttl": flow.inbound_ttl,
        **asdict(traffic),
    }
    if flow.rtt.measured:
        signals |= {"srtt_ns": round(flow.rtt.smoothed), "mdev_ns": round(flow.rtt.mdev)}
    return signals


def write(connection: Connection, fwnd: Sequence[int] | None, values: Mapping[str, int]) -> None:
    """6.2.1."""
    config = connection.config
    check_settings(OUTPUTS, values, connection.transport.nic.offer)
    if fwnd is not None:
        if len(fwnd) > connection.sender.flow_limit or any(size not in range(config.fwnd_max + 1) for size in fwnd):
            raise Refused("fwnd needs a window of at most fwnd_max for each of some of the QP's flows")
        if sum(fwnd) < config.qwnd_min:
            raise Refused("the windows add up to less than qwnd_min")
        connection.fast_start.leave()
        connection.windows.assign(fwnd)
    for name, value in values.items():
        connection.change(name, value)
    connection.windows.limit.update()
    connection.sender.wake()
