"""The state of a connected QP, gathered from the modules that each keep a part of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from rdma_reference.metaroce.config import Config
from rdma_reference.metaroce.congestion.fast_start import FastStart
from rdma_reference.metaroce.congestion.programmable import Signals
from rdma_reference.metaroce.congestion.windows import Windows
from rdma_reference.metaroce.multiport import Routes
from rdma_reference.metaroce.receiving.cancels import Cancels
from rdma_reference.metaroce.receiving.receiver import Receiver
from rdma_reference.metaroce.receiving.responder import Responder
from rdma_reference.metaroce.sending.backlog import Backlog, Source
from rdma_reference.metaroce.sending.holds import Holds
from rdma_reference.metaroce.sending.rtt import RttEstimate
from rdma_reference.metaroce.sending.send_queue import SendQueue
from rdma_reference.metaroce.sending.sender import Sender
from rdma_reference.metaroce.sending.timeouts import Timeouts
from rdma_reference.metaroce.wire.framing import ENCAPSULATIONS
from rdma_reference.metaroce.wire.psp import Association
from rdma_reference.verbs.errors import Unsupported
from rdma_reference.verbs.ports import Path

if TYPE_CHECKING:
    from rdma_reference.metaroce.queue_pair import Qp, Tag


class Connection:
    """Flows, windows and timers, which all tags share (10.6)."""

    def __init__(self, qp: Qp, config: Config, peer_qpn: int, encapsulation: str, paths: Sequence[Path]) -> None:
        transport = qp.transport
        if encapsulation not in ENCAPSULATIONS or encapsulation not in transport.features:
            raise Unsupported(f"the device lacks the encapsulation {encapsulation}")
        self.qp = qp
        self.transport = transport
        self.features = transport.features
        self.limits = transport.limits
        self.clock = transport.nic.clock
        self.memory = transport.nic.memory
        self.counts = qp.tally.counts
        self.config = transport.shared(config)
        self.peer_qpn = peer_qpn
        self.keys = None
        if encapsulation == "psp":
            self.keys = Association(config.psp_tx_spi, config.psp_tx_key, config.psp_rx_spi, config.psp_rx_key)
        self.channels: dict[int, Channel] = {}
        self.routes = Routes(self, encapsulation, paths)
        self.rtt = RttEstimate(config.initial_rtt_ns, config.alpha_qp_shift, self.limits["mdev_gain_shift"])
        self.signals = Signals(self.clock.now, self.limits["cc_scratch_bytes"])
        self.backlog = Backlog()
        self.holds = Holds(self)
        self.timeouts = Timeouts(self)
        self.sender = Sender(self)
        self.windows = Windows(self)
        self.fast_start = FastStart(self)
        self.receiver = Receiver(self)
        self.cancels = Cancels(self)
        if self.keys is not None:
            transport.framer.associations[self.keys.rx_spi] = self.keys

    def change(self, setting: str, value: Any) -> None:
        self.config = replace(self.config, **{setting: value})

    def open_channel(self, tag: Tag) -> None:
        self.channels[tag.number] = Channel(self, tag)

    def close(self) -> None:
        """Stop sending for good."""
        for channel in self.channels.values():
            channel.close()
        self.holds.stop()
        self.timeouts.stop()
        self.transport.fair_share.forget(self)

    def forget_keys(self) -> None:
        if self.keys is not None:
            self.transport.framer.associations.pop(self.keys.rx_spi, None)


class Channel:
    """The message streams of one tag, each with its own sequence numbers (3.4.4)."""

    def __init__(self, connection: Connection, tag: Tag) -> None:
        self.tag = tag
        self.requests = SendQueue(connection, tag)
        self.responses = Source(connection, tag)
        self.responder = Responder(connection, tag, self.responses)

    @property
    def used(self) -> bool:
        return self.requests.next_msn != self.tag.config.initial_tx_msn or self.responder.used

    def close(self) -> None:
        self.requests.close()
        self.responses.close()
        self.responder.close()
