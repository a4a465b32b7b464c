"""The messages of one vector, their way to the device, and waiting for what they cause.

A device may answer any packet with an HRNR while it fetches state (sections 5.2.3 and 5.5), so waiting includes
backing off and sending again. An HRNR may also be the lasting answer that a scenario is about.
"""

from collections.abc import Callable, Sequence
from itertools import chain, islice, takewhile
from typing import Any, Literal

from rdma_conformance.protocols.common.checks import looked_at, require_limits
from rdma_conformance.protocols.common.firmware import PROMPT_TRIES, await_firmware, growing_pauses
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.constants import backoff_of, is_hrnr
from rdma_conformance.protocols.metaroce.peer.acknowledged import Flow
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.link import DATA_PATH_NS
from rdma_conformance.protocols.metaroce.peer.messages import Message, Receive, ScriptedPacket
from rdma_conformance.protocols.metaroce.peer.retries import UNMARKED
from rdma_conformance.protocols.metaroce.rules.live.deliveries import DeliveryRules
from rdma_conformance.runner.bench import Bench
from rdma_conformance.wire.packet import Fields, Packet

Treatment = Literal["accepted", "refused", "either"]

_ACK_DELAY_NS = 2_000
"""Section 4.2.2 only recommends this."""
_IDLE_NS = 50_000
"""After this long without a packet, a QP may have left the device's cache."""
_UNPROMPTED = ("rnr_cancel", "unreliable_control")


class Script:
    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.messages: list[Message] = []
        self.receives: list[Receive] = []
        self.shared: list[Receive] = []
        self.flows: dict[tuple[Connection, int], Flow] = {}
        self.images: dict[str, bytearray] = {}
        """Each region as it will be once all messages so far have been carried out in order."""
        self.latest: list[ScriptedPacket] = []
        """The packets that were sent last."""
        self.first_reply = 0
        self._began = 0
        self._naks: list[Packet] = []
        self._sifted = 0
        """`naks` is asked after every packet of a wait, so it goes on from this place among the device's packets."""
        self._first_unsent = 0
        """All messages before this place have been sent whole."""
        self._overcome: set[Packet] = set()
        """HRNRs that a retry has overcome."""
        self.holds = 0
        """How often the suite has backed off after an HRNR and tried again. Each may draw an RNR-Cancel."""
        self.marks_repeated = 0
        """CE marks on packets that were sent again after an HRNR, which a device may count each time."""
        self.deliveries = DeliveryRules(bench, self.messages, self.receives)

    def named(self, names: Sequence[str] | None) -> list[Message]:
        """The messages with these names, in that order; all for None."""
        if names is None:
            return list(self.messages)
        groups = {name: [message for message in self.messages if message.name == name] for name in names}
        if unknown := [name for name, group in groups.items() if not group]:
            raise LookupError(f"no message is named {unknown[0]}")
        return [message for name in names for message in groups[name]]

    def flow(self, connection: Connection, number: int) -> Flow:
        if (connection, number) not in self.flows:
            self.flows[connection, number] = Flow(connection, number)
            connection.retries.before_resuming = self._resend_if_turned_away
        return self.flows[connection, number]

    def flow_of(self, packet: ScriptedPacket) -> Flow:
        return self.flow(packet.message.connection, packet.flow)

    def latest_by_flow(self) -> dict[Flow, ScriptedPacket]:
        """The flows that the latest packets went on, each with the last of them."""
        return {self.flow_of(packet): packet for packet in looked_at(self.latest, "sent packet")}

    def begin(self, packets: list[ScriptedPacket]) -> None:
        """Later expectations are about these packets, and about the replies from now on."""
        self.latest, self.first_reply = packets, len(self.bench.received)
        self._began = self.bench.now
        self._naks, self._sifted = [], self.first_reply

    def replies(self, opcode: str = "ack") -> list[Packet]:
        """What the device has sent since `begin`."""
        sent = self.bench.received[self.first_reply :]
        return [
            packet for packet in sent if packet.opcode == opcode and not packet.problem and packet not in self._overcome
        ]

    def refusals(self) -> list[Packet]:
        """BRNRs, HRNRs and error NAKs among the replies."""
        return [ack for ack in self.replies() if constants.is_refusal(ack)]

    def naks(self) -> list[Packet]:
        """HRNRs and error NAKs among the replies."""
        new, self._sifted = self.bench.received[self._sifted :], len(self.bench.received)
        acks = (packet for packet in new if packet.opcode == "ack" and not packet.problem)
        self._naks += (ack for ack in acks if not constants.is_cumulative(ack["saeth.status"]))
        return [nak for nak in self._naks if nak not in self._overcome]

    def not_accepted(self) -> list[ScriptedPacket]:
        """Those of the latest packets."""
        return [packet for packet in self.latest if not packet.accepted]

    def all_acknowledged(self) -> bool:
        return all(packet.acknowledged for packet in self.latest)

    def send(self, packet: ScriptedPacket, treatment: Treatment, changes: Fields, **options: Any) -> None:
        """Send a packet, and note what the device may and must do with it. `options` are those of `Sender.send`."""
        sender, flow, duplicate = packet.message.connection.sender, self.flow_of(packet), packet.accepted
        if packet.fsn in flow.refused and not duplicate:
            sender.bind(packet, packet.flow)
        assert packet.fsn is not None
        una = min(sender.flows[packet.flow].una, packet.fsn)
        una = constants.unwrap(changes["meth.una"], una) if "meth.una" in changes else una
        packet.needed_window = packet.fsn - flow.first_gap + 1
        if treatment == "accepted" and not duplicate:
            require_limits(self.bench, rx_window=packet.needed_window, msn_window=self._msns_ahead(packet.message))
            require_limits(self.bench, msn_window=_msns_from_held_response(packet.message))
            self.accept(packet)
            flow.cleared = max(flow.cleared, una)
        elif not duplicate:
            flow.una_if_refused[packet.fsn] = una
            if packet.message.takes_receive and not packet.message.receive and "meth.una" not in changes:
                flow.una_without_receive = max(flow.una_without_receive, una)
            if treatment == "either":
                flow.optional.add(packet.fsn)
        if treatment != "refused" or packet.message.may_be_placed_early:
            self._permit(packet)
        arrival = packet.arrival
        flow.latest_arrival = sender.send(packet, changes, **options)
        if duplicate:
            packet.arrival = arrival

    def accept(self, packet: ScriptedPacket) -> None:
        assert packet.fsn is not None
        packet.message.accepted.add(packet)
        self.flow_of(packet).accepted.add(packet.fsn)

    def require_examined(self) -> None:
        """Unsupported if the window is so small that the latest packets are dropped before their message is read."""
        require_limits(self.bench, rx_window=min((packet.needed_window for packet in self.latest), default=0))

    def get_through(self, packets: list[ScriptedPacket]) -> None:
        """Repeat these latest packets to a new or idle QP while they draw HRNRs, as when it is not cached (5.2.3).

        The HRNRs stay among the replies only if nothing else ever comes.
        """
        # An HRNR may be the lasting answer to a packet that has to be refused, or to an atomic that has to wait.
        must_be_read = any(packet.accepted and packet.message.opcode not in constants.ATOMICS for packet in packets)
        for connection in dict.fromkeys(packet.message.connection for packet in packets):
            recent = _answers_since(connection, self._began - _IDLE_NS)
            if all(is_hrnr(packet) for packet in recent if packet.time < self._began):
                self._get_through(connection, packets, must_be_read)

    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        """Wait for something that the device must do. With `firmware` it is not the work of the data path."""
        for pause in chain(growing_pauses(self.bench), [None]):
            hrnrs = self._watch_for_hrnr(until, extra_ns, firmware)
            if not hrnrs or until() or pause is None:
                break
            # A read's resource comes free only when the suite's ack for its response has arrived.
            round_trip = max(flow.connection.receiver.round_trip_ns for flow in self.flows.values())
            self.bench.settle(max(backoff_of(hrnrs[-1]), round_trip))
            if pause:
                self._pause_until_cancel(pause)
            self._resend_unsettled()
        if until():
            return True
        for flow in self.flows.values():
            flow.connection.require_common_numbers()
        return False

    def wait_and_pause(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> None:
        """Wait for something, and then for anything more that the device may do."""
        self.wait(until, extra_ns, firmware)
        self.pause()

    def outlast_hrnrs(self) -> None:
        """For packets that no HRNR can be the lasting answer to: while one comes, they have not been looked at."""
        self.pause()
        for connection in dict.fromkeys(packet.message.connection for packet in self.latest):
            if any(map(is_hrnr, self.naks())):
                self._get_through(connection, self.latest, must_be_read=True)

    def catch_up(self) -> None:
        """Get through what the device has to take, but has turned away. Reads and atomics may have to wait longer."""

        def is_done() -> bool:
            due = [
                packet for packet in self._unacknowledged() if packet.message.opcode not in constants.WORK_WITH_RESPONSE
            ]
            return not (due and self._hrnrs_for(due))

        if not is_done():
            self.wait_and_pause(is_done)

    def pause(self) -> None:
        """Wait for as long as a device may take to act and to acknowledge, to see that it does not."""
        self.bench.settle(_ACK_DELAY_NS)

    def _resend_if_turned_away(self) -> None:
        if self._earlier_hrnrs():
            self._resend_unsettled()

    def _resend_unsettled(self) -> None:
        self.holds += 1
        unsettled = self._unsettled()
        self._overcome.update(filter(is_hrnr, self.naks()))
        for packet in unsettled:
            packet.resend(UNMARKED | {"meth.a": 1})

    def _pause_until_cancel(self, pause_ns: int) -> None:
        before = len(self.replies("rnr_cancel"))
        self.bench.run_for(pause_ns, lambda: len(self.replies("rnr_cancel")) > before)

    def _get_through(self, connection: Connection, packets: list[ScriptedPacket], must_be_read: bool) -> None:
        def heard() -> list[Packet]:
            return _answers_since(connection, since)

        def cancelled() -> bool:
            return any(packet.opcode == "rnr_cancel" for packet in _sent_since(connection, since))

        def taken() -> set[ScriptedPacket]:
            return {packet for packet in packets if packet.acknowledged}

        since, hrnrs, duplicates = self._began, set[Packet](), taken()
        rounds = 0
        for pause in islice(growing_pauses(self.bench), None if must_be_read else PROMPT_TRIES):
            self.bench.settle(DATA_PATH_NS, heard)
            if not (latest := [packet for packet in heard() if is_hrnr(packet) and packet not in self._overcome]):
                break
            self.bench.settle(max(backoff_of(latest[0]), pause), cancelled)
            self.pause()
            rounds += 1
            hrnrs.update(filter(is_hrnr, heard()))
            since, done = self.bench.now, taken() - duplicates
            # The packets that ask for an ack may be among those that are not sent now.
            asks = {"meth.a": 1} if done or len(packets) < len(self.latest) else {}
            for packet in packets:
                refused = packet.fsn in self.flow_of(packet).refused
                if packet.message.connection is connection and not refused and packet not in done:
                    packet.resend(UNMARKED | asks)
        if not all(map(is_hrnr, _answers_since(connection, self._began))):
            self._overcome |= hrnrs
            self.holds += rounds

    def _watch_for_hrnr(self, until: Callable[[], object], extra_ns: int, firmware: bool) -> list[Packet]:
        def hrnrs() -> list[Packet]:
            found = list(filter(is_hrnr, self.naks()))
            return found if found and self._unsettled() else []

        # Judging while packets are still on their way would be wasted work.
        self.bench.run_until(self.bench.sent_by)
        if self.bench.settle(DATA_PATH_NS + extra_ns, lambda: until() or hrnrs()):
            return hrnrs()
        if (earlier := self._earlier_hrnrs()) or not firmware:
            return earlier
        await_firmware(self.bench, lambda: until() or hrnrs())
        return hrnrs()

    def _earlier_hrnrs(self) -> list[Packet]:
        """Those that turned away any packet which has not been sent again since."""
        return self._hrnrs_for(self._unacknowledged())

    def _hrnrs_for(self, packets: list[ScriptedPacket]) -> list[Packet]:
        waiting = {packet.timestamps[-1] for packet in packets if packet.timestamps}
        return [hrnr for hrnr in filter(is_hrnr, self.bench.received) if hrnr["saeth.echo_timestamp"] in waiting]

    def _unsettled(self) -> list[ScriptedPacket]:
        """The packets whose ack is due, and those of the latest that have only drawn an HRNR."""
        echoed = {nak["saeth.echo_timestamp"] for nak in self.naks() if is_hrnr(nak)}
        turned_away = [packet for packet in self.not_accepted() if echoed.intersection(packet.timestamps[-1:])]
        return self._unacknowledged() + turned_away

    def _unacknowledged(self) -> list[ScriptedPacket]:
        packets = chain.from_iterable(message.packets for message in self.messages)
        return [packet for packet in packets if packet.accepted and not packet.acknowledged]

    def _permit(self, packet: ScriptedPacket) -> None:
        message = packet.message
        if message.region:
            message.region.permit(*packet.part())
        elif message.is_send:
            for receive in self.shared:
                if receive.buffer:
                    receive.buffer.permit(packet.posn * message.connection.mtu, packet.payload)

    def _msns_ahead(self, message: Message) -> int:
        """How many MSNs the device has to track, from the tag's oldest unfinished message up to this one."""
        messages = self.messages
        while self._first_unsent < len(messages) and messages[self._first_unsent].all_sent:
            self._first_unsent += 1
        for oldest in map(messages.__getitem__, range(self._first_unsent, len(messages))):
            if oldest.is_in_sequence_with(message) and not oldest.all_sent:
                return constants.distance(message.msn, oldest.msn) + 1
        return 0


def _msns_from_held_response(message: Message) -> int:
    """A device may track a read, and so all later messages of its tag, until the response is acknowledged."""
    connection = message.connection
    if not connection.bench.accepts("read-holds-completions", "holds"):
        return 0
    responses = (sent.piece for sent in connection.receiver.held if sent.packet.opcode in constants.RESPONSES)
    spans = (constants.distance(message.msn, piece.msn) + 1 for piece in responses if piece.tag == message.tag)
    return max(spans, default=0)


def _answers_since(connection: Connection, since: int) -> list[Packet]:
    """What the QP has sent from that time on, but for RNR-Cancels and control packets, which answer no data."""
    return [packet for packet in _sent_since(connection, since) if packet.opcode not in _UNPROMPTED]


def _sent_since(connection: Connection, since: int) -> list[Packet]:
    return list(takewhile(lambda packet: packet.time >= since, reversed(connection.packets)))[::-1]
