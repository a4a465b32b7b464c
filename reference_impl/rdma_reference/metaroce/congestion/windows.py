"""The baseline algorithm: QWND, and its division among flows (6.1.1, 6.1.2, 6.3.3, 7.4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rdma_reference.metaroce.config import Config
from rdma_reference.metaroce.congestion.target_rate import RateLimit
from rdma_reference.metaroce.sending.flow import TxFlow
from rdma_reference.metaroce.wire.packets import Ack

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection

PACKET = 1_000_000_000
"""One packet, in the unit of the fractional window."""
PERMILLE = PACKET // 1000


class Windows:
    """`qwnd` is the whole part of QWND and always the sum of the flow windows."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._sender = connection.sender
        self._counts = connection.counts
        self._bootstrapping: TxFlow | None = None
        self._active_flows = 0
        self.limit = RateLimit(connection)
        self.qwnd = 0
        self.fraction = 0

    @property
    def _config(self) -> Config:
        return self._connection.config

    @property
    def fraction_permille(self) -> int:
        return self.fraction // PERMILLE

    def resize(self, flow: TxFlow, packets: int) -> None:
        """A flow whose window is zero is inactive, and keeps only its place in the FSN space (7.4.1)."""
        self._active_flows += (flow.fwnd + packets > 0) - (flow.fwnd > 0)
        flow.fwnd += packets
        self.qwnd += packets

    def assign(self, windows: Sequence[int]) -> None:
        """Give the first flows these windows, and the others none."""
        self.fraction, self._bootstrapping = 0, None
        for flow in self._sender.flows:
            self.resize(flow, -flow.fwnd)
        for flow_id, window in enumerate(windows):
            self.resize(self._sender.flow(flow_id), window)

    def raise_to_minimum(self) -> None:
        for flow_id in range(self._sender.flow_limit):
            if self.qwnd >= self._config.qwnd_min:
                return
            flow = self._sender.flow(flow_id)
            self.resize(flow, min(self._config.qwnd_min - self.qwnd, self._config.fwnd_max - flow.fwnd))

    def hand_over(self, flow: TxFlow) -> None:
        """Move the window of a flow that cannot be used to one that can."""
        heir = min(self._sender.flows[: self._sender.flow_limit], key=lambda other: other.fwnd)
        self.resize(heir, min(flow.fwnd, self._config.fwnd_max - heir.fwnd))
        self.resize(flow, -flow.fwnd)
        self._bootstrapping = None

    def desired_rate(self) -> int:
        """The rate hint of a data packet (8.2.1)."""
        connection = self._connection
        if "desired_rate" not in connection.features:
            return 0
        if connection.backlog.packets < self.qwnd:
            return 0
        if connection.fast_start.active:
            return self.limit.capacity_gbps
        rate = self.qwnd * self._config.mtu * 8 // max(1, round(connection.rtt.smoothed))
        return max(1, min(rate, self.limit.capacity_gbps))

    def ack_arrived(self, flow: TxFlow, ack: Ack) -> None:
        """Before the ack frees any window."""
        pending = self._connection.backlog.next_source() is not None
        self._connection.fast_start.ack_arrived(pending, ack.cnp)
        if pending and flow.awnd <= 0:
            flow.limited_below = flow.nxt
        self.limit.hear(ack.rate_hint)

    def acknowledged(self, flow: TxFlow, delivered: int, marked: int, window_limited: bool, rtt: int) -> None:
        flow.traffic.delivered += delivered
        flow.traffic.delivered_marked += marked
        if self._connection.fast_start.active:
            return
        if self.qwnd > self.limit.qwnd_max:
            for _ in range(delivered):
                self._approach_target(flow)
            return
        if marked:
            self._congested(flow, marked, self._config.beta_permille)
        if window_limited:
            for _ in range(delivered - marked):
                self._increase(flow, rtt)

    def lost(self, flow: TxFlow, packets: int) -> None:
        if packets:
            self._connection.fast_start.leave()
            self._congested(flow, packets, self._config.lambda_permille)

    def _congested(self, flow: TxFlow, packets: int, permille: int) -> None:
        if flow is self._bootstrapping:
            self._bootstrapping = None
        for _ in range(packets):
            self._decrease(flow, permille * PERMILLE)

    def _decrease(self, flow: TxFlow, amount: int) -> None:
        """By at most a packet, which comes out of this flow's window."""
        if self.fraction >= amount:
            self.fraction -= amount
        elif self.qwnd <= self._config.qwnd_min:
            self.fraction = 0
            self._counts["qwnd_min_hits"] += 1
        elif flow.fwnd == 0:
            self.fraction = 0
        else:
            self.fraction += PACKET - amount
            self.resize(flow, -1)

    def _approach_target(self, flow: TxFlow) -> None:
        """For one acknowledged packet, whether or not it was marked (6.3.3, 6.3.4)."""
        floor, qwnd_max = self._config.fwnd_floor, self.limit.qwnd_max
        protected = self.qwnd > flow.id * floor and flow.fwnd <= floor
        if protected or self.qwnd <= qwnd_max or flow.fwnd == 0:
            return
        self._decrease(flow, PACKET if self.qwnd > 2 * qwnd_max else PACKET // 2)
        self._counts["rcn_reductions"] += 1
        if flow.fwnd == 0:
            self._counts["rcn_flows_emptied"] += 1

    def _increase(self, flow: TxFlow, rtt: int) -> None:
        """For one acknowledged packet that met no congestion."""
        if self.qwnd >= self.limit.qwnd_max:
            self._counts["qwnd_max_hits"] += 1
            return
        # Rounding up lets a whole window of acks add a whole epsilon.
        share = -(-PACKET * min(self._config.epsilon, self.qwnd) // self.qwnd)
        self.fraction = min(self.fraction + share, 2 * PACKET)
        if self.fraction >= PACKET and (claimant := self._claimant(flow, rtt)) is not None:
            self.fraction -= PACKET
            self.resize(claimant, 1)

    def _claimant(self, flow: TxFlow, rtt: int) -> TxFlow | None:
        """The flow that takes a whole packet of increase (6.1.2, 7.4.2)."""
        config = self._config
        chosen = self._bootstrapping or self._activate(flow)
        if chosen is not None:
            grown = chosen.fwnd + 1 >= min(config.fast_start_burst, config.fwnd_max)
            self._bootstrapping = None if grown else chosen
            return chosen
        if flow.fwnd >= config.fwnd_max or (config.skip_high_rtt and rtt > self._connection.rtt.smoothed):
            return None
        return flow

    def _activate(self, asking: TxFlow) -> TxFlow | None:
        """The lowest inactive flow, with new entropy, once the window can feed another (7.4.2)."""
        sender = self._sender
        enough_window = self._connection.limits["average_window"] * (self._active_flows + 1) < self.qwnd
        if not enough_window and asking.fwnd < self._config.fwnd_max:
            return None
        for flow in map(sender.flow, range(sender.flow_limit)):
            if flow.fwnd == 0 and not flow.outstanding:
                if flow.nxt:
                    sender.change_entropy(flow)
                return flow
        return None
