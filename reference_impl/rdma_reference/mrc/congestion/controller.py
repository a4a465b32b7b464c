"""The QP congestion controller, which QPs to one destination share (8.3)."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rdma_reference.mrc.congestion.nscc import Feedback, Nscc, NsccConfig
from rdma_reference.mrc.connection import Connection
from rdma_reference.mrc.serial import distance

NSCC = "uet-1.0-nscc"
NO_ALGORITHM = "none"
RCVD_BYTES_SHIFT = 8


@dataclass
class CcProfile:
    """An algorithm and its configuration (10.2.2)."""

    state: str = "online"
    algorithm: str = NSCC
    config: Mapping[str, Any] = field(default_factory=dict)
    controllers: dict[Hashable, "CongestionController"] = field(default_factory=dict)


class CongestionController:
    """One window, the bytes and packets that its QPs have in flight, and the QPs that wait for room."""

    def __init__(self, profile: CcProfile, connection: Connection) -> None:
        node, attributes = connection.node, connection.attributes
        rate = node.limits["link_gbps"] * len(connection.routes) / 8
        config = NsccConfig.derive(profile.config, rate, attributes.mtu, attributes.peer_trim_nack)
        self.nscc = Nscc(config, rate, attributes.mtu, node.nic.clock.now)
        self.enforced = profile.algorithm != NO_ALGORITHM
        self.members = 0
        self.inflight = 0
        self.packets = 0
        self.waiting: dict[Callable[[], None], None] = {}


class Window:
    """One QP's share in a controller (8.3.1, Table 8-3)."""

    def __init__(self, profile: CcProfile, connection: Connection) -> None:
        self._controllers = profile.controllers
        self._destination = (connection.peer_addresses, connection.attributes.mtu)
        if self._destination not in self._controllers:
            self._controllers[self._destination] = CongestionController(profile, connection)
        self.controller = self._controllers[self._destination]
        self.controller.members += 1
        self._clock = connection.node.nic.clock
        self._sack_threshold = connection.attributes.sack_threshold
        self._inflight = 0
        self._packets = 0
        self._prev_rcvd_bytes = connection.attributes.preset_received_bytes

    def close(self) -> None:
        """Leave the controller, which goes with its last QP."""
        self._charge(-self._inflight, -self._packets)
        self.controller.members -= 1
        if not self.controller.members:
            del self._controllers[self._destination]
        self.release()

    def is_open(self) -> bool:
        """With no packet under way no SACK will come, so bytes whose report was lost cannot shut the window."""
        controller = self.controller
        return controller.nscc.cwnd > controller.inflight or not controller.packets or not controller.enforced

    def wants_ack(self) -> bool:
        """Whether the window may close before this QP sends again, or is too small to draw a SACK unasked."""
        controller = self.controller
        nscc = controller.nscc
        tight = nscc.cwnd - controller.inflight < nscc.mtu * (2 * controller.members - 1)
        return controller.enforced and (tight or nscc.cwnd < self._sack_threshold)

    def wait(self, wake: Callable[[], None]) -> None:
        self.controller.waiting[wake] = None

    def release(self) -> None:
        """Wake the QPs that wait, in their order, if there is room."""
        controller = self.controller
        if controller.waiting and self.is_open():
            waiting, controller.waiting = controller.waiting, {}
            for wake in waiting:
                wake()

    def _charge(self, size: int, packets: int) -> None:
        self._inflight += size
        self._packets += packets
        self.controller.inflight += size
        self.controller.packets += packets

    def on_send(self, size: int) -> None:
        """8.7."""
        self._charge(size, 1)

    def on_arrival(self, size: int, written_off: bool) -> None:
        """Bytes come off through rcvd_bytes, so those of a packet that was wrongly given up go back on first."""
        if written_off:
            self._charge(size, 0)
        else:
            self._charge(0, -1)

    def on_sack(self, rcvd_bytes: int, rtt: int | None, marked: bool, penalty: int, restore: bool) -> None:
        """8.4: a count that has not risen is out of date, and frees nothing."""
        rise = max(distance(rcvd_bytes, self._prev_rcvd_bytes), 0)
        self._prev_rcvd_bytes += rise
        newly_received = rise << RCVD_BYTES_SHIFT
        self._charge(-newly_received, 0)
        feedback = Feedback(newly_received, rtt, marked, penalty, restore)
        self.controller.nscc.on_ack(feedback, self.controller.inflight, self._clock.now)

    def on_nack(self, size: int, rtt: int | None, trimmed: bool) -> None:
        """8.5."""
        if rtt is not None:
            self.controller.nscc.on_rtt(rtt)
        self._charge(-size, -1)
        if trimmed:
            self.controller.nscc.on_trim(size, self.controller.inflight, self._clock.now)

    def on_inferred_loss(self, size: int) -> None:
        self._charge(-size, -1)
        self.controller.nscc.on_inferred_loss(size)
