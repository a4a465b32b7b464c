"""Which packet of a QP goes next, on which flow, and with what in its header (7.2, 8.2)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rdma_reference.metaroce.multiport import Route
from rdma_reference.metaroce.sending.backlog import Source
from rdma_reference.metaroce.sending.batches import Batches
from rdma_reference.metaroce.sending.flow import Cause, TxFlow
from rdma_reference.metaroce.sending.messages import Segment, Work
from rdma_reference.metaroce.sending.rtt import RttEstimate
from rdma_reference.metaroce.wire.framing import ECT_0, HOP_LIMIT, SHORTEST_PACKET
from rdma_reference.metaroce.wire.packets import ACK_REQUEST, RETRANSMISSION, TIMEOUT, Data

if TYPE_CHECKING:
    from rdma_reference.metaroce.connection import Connection

SAME_PATH_MARK = 0x80


class Sender:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._span: int = connection.limits["tx_window"]
        self._turns = [connection.transport.turns[port] for port in connection.routes.local_ports]
        self._limiter = connection.clock.timer(self.wake)
        self.flow_limit = connection.config.tx_flow_count
        self.flows: list[TxFlow] = []
        """By flow ID. A context is made when its flow is first needed."""
        self.on_port: dict[int, list[TxFlow]] = {port: [] for port in connection.routes.local_ports}
        """The flows that can send through each local port, the one that has waited longest first."""
        self.batches = Batches(len(self.on_port))
        self.repairing: dict[TxFlow, None] = {}
        self.unanswered: dict[Work, None] = {}
        """The reads and atomics that wait for their responses."""

    def flow(self, flow_id: int) -> TxFlow:
        connection = self._connection
        config = connection.config
        while len(self.flows) <= flow_id:
            rtt = RttEstimate(config.initial_rtt_ns, config.alpha_flow_shift, connection.limits["mdev_gain_shift"])
            home, entropy = connection.routes.home(len(self.flows)), connection.transport.fresh_entropy()
            flow = TxFlow(len(self.flows), home, entropy, rtt, connection.clock, connection.timeouts.expire)
            self.flows.append(flow)
            self.move(flow, home if connection.routes.usable(home) else connection.routes.alternative(home))
        return self.flows[flow_id]

    def move(self, flow: TxFlow, route: Route) -> None:
        """Only the steering changes; the flow ID and its FSNs stay (7.5.4)."""
        if flow in self.on_port[flow.route.local]:
            self.on_port[flow.route.local].remove(flow)
        if route is not flow.route:
            flow.route, flow.moved_at = route, self._connection.clock.now
        if self._connection.routes.usable(route):
            self.on_port[route.local].append(flow)

    def reroute(self) -> None:
        """Ports have changed: take flows off those that cannot be used (7.5.4)."""
        routes = self._connection.routes
        for flow in self.flows:
            self.move(flow, flow.route if routes.usable(flow.route) else routes.alternative(flow.route))
        self._connection.windows.limit.ports_changed()
        self.wake()

    def change_entropy(self, flow: TxFlow) -> None:
        flow.entropy = self._connection.transport.fresh_entropy()
        self._connection.counts["entropy_changes"] += 1

    def has_work(self) -> bool:
        return bool(self.repairing) or self._connection.backlog.next_source() is not None

    @property
    def idle(self) -> bool:
        return not self._connection.backlog.packets and not self.has_work() and not self.in_flight

    @property
    def in_flight(self) -> bool:
        return any(flow.outstanding for flow in self.flows)

    def wake(self) -> None:
        """Ask for a turn on each of the QP's ports."""
        if self.has_work():
            for turns in self._turns:
                turns[self] = None
            self._connection.transport.nic.wake()
            self._connection.timeouts.watch()

    def has_room(self, flow: TxFlow) -> bool:
        """The tracker has to hold a packet's binding before it is sent (4.4.1)."""
        return flow.nxt - flow.una < self._span

    def next_frame(self, port: int) -> bytes | None:
        """Retransmissions go first, and no window holds them back (4.5.3)."""
        connection = self._connection
        if self._limiter.running:
            return None
        if self.repairing and (frame := self._retransmission(port)) is not None:
            return frame
        source = connection.backlog.next_source()
        if source is None:
            return None
        fast_start = connection.fast_start
        flow, batched = (fast_start.open_window(port), 0) if fast_start.lasts() else self._ready_flow(port)
        if flow is None:
            return None
        segment = connection.backlog.take(source)
        fsn = flow.bind(segment)
        may_batch = not (fast_start.active or connection.config.rate_limit_gbps) and self.has_room(flow)
        frame = self._frame(flow, fsn, segment, 0, may_batch and self.batches.extend(flow, segment, batched))
        fast_start.sent()
        return frame

    def _ready_flow(self, port: int) -> tuple[TxFlow | None, int]:
        """With the number of packets that its batch has had."""
        flows = self.on_port[port]
        batch = self.batches.open.pop(port, None)
        if batch and batch[0] in flows and batch[0].awnd > 0:
            return batch
        for place, flow in enumerate(flows):
            if flow.awnd > 0 and self.has_room(flow):
                flows.append(flows.pop(place))
                return flow, 0
        return None, 0

    def _retransmission(self, port: int) -> bytes | None:
        held = self._connection.holds.hardware
        for flow in list(self.repairing):
            if not flow.due:
                del self.repairing[flow]
            elif flow in self.on_port[port]:
                for fsn in flow.due:
                    if not (held and flow.outstanding[fsn].message.source.initiates):
                        return self._retransmit(flow, fsn)
        return None

    def _retransmit(self, flow: TxFlow, fsn: int) -> bytes:
        """The same flow and FSN, marked and counted (4.6)."""
        connection, cause = self._connection, flow.due.pop(fsn)
        if not flow.due:
            del self.repairing[flow]
        self.batches.note_loss()
        connection.counts["retransmissions"] += 1
        flow.traffic.retransmitted += 1
        flags = RETRANSMISSION
        if cause is Cause.SACK:
            connection.counts["sack_retransmissions"] += 1
        elif cause is Cause.TIMEOUT:
            flags |= TIMEOUT
            connection.counts["timeout_retransmissions"] += 1
            flow.traffic.retransmitted_by_timeout += 1
        return self._frame(flow, fsn, flow.outstanding[fsn], flags)

    def _frame(self, flow: TxFlow, fsn: int, segment: Segment, flags: int, more_follow: bool = False) -> bytes:
        connection, message, way = self._connection, segment.message, flow.route.way
        config, transport = connection.config, connection.transport
        opcode, extension = message.headers(segment.posn)
        offset = segment.posn * config.mtu
        ack_request = 0 if more_follow else ACK_REQUEST
        packet = Data(
            opcode=opcode,
            flow=flow.id,
            destination_qp=connection.peer_qpn,
            source_qp=connection.qp.qpn,
            fsn=fsn,
            una=flow.una,
            tag=message.source.tag.number,
            flags=flags | ack_request,
            posn=segment.posn,
            csn=message.csn,
            msn=message.msn,
            desired_rate=connection.windows.desired_rate(),
            timestamp=transport.timestamp(),
            extension=extension,
            payload=message.data[offset : offset + config.mtu],
        ).encode(SHORTEST_PACKET.get(way.encapsulation, 0))
        hop_limit = HOP_LIMIT
        if flags & RETRANSMISSION and segment.entropy == flow.entropy and "hop_limit_marking" in connection.features:
            hop_limit |= SAME_PATH_MARK
        segment.entropy = flow.entropy
        frame = transport.framer.wrap(way, packet, flow.entropy, config.data_dscp, ECT_0, hop_limit)
        flow.timer.start(connection.timeouts.interval(flow))
        if config.rate_limit_gbps:
            self._limiter.start(8 * len(frame) // config.rate_limit_gbps)
        return frame

    def repair(self, flow: TxFlow) -> None:
        if flow.due:
            self.repairing[flow] = None
            self.wake()

    def resend_requests(self) -> None:
        for flow in self.flows:
            flow.due = {
                fsn: flow.due.get(fsn, Cause.HRNR)
                for fsn, segment in flow.outstanding.items()
                if segment.message.source.initiates or fsn in flow.due
            }
            self.repair(flow)

    def abandon(self, source: Source) -> None:
        """The UNA field will carry the receiver past these FSNs, so other tags can go on (4.9)."""
        for flow in self.flows:
            flow.settle([fsn for fsn, segment in flow.outstanding.items() if segment.message.source is source])
        self.wake()

    def keep_flows_below(self, count: int) -> None:
        """The peer has no context for the others, so their data moves to lower flows (8.5.6)."""
        self.flow_limit = min(self.flow_limit, count)
        for flow in self.flows[count:]:
            self._connection.windows.hand_over(flow)
            for segment in flow.settle(list(flow.outstanding)):
                segment.message.source.take_back(segment)
