"""The messages of one vector, their way to the device, and waiting for what they cause."""

from collections.abc import Callable, Sequence
from itertools import chain, islice
from typing import Any, Literal

from rdma_conformance.protocols.common.firmware import PROMPT_TRIES, await_firmware, growing_pauses
from rdma_conformance.protocols.metaroce import constants
from rdma_conformance.protocols.metaroce.peer.acknowledged import Flow
from rdma_conformance.protocols.metaroce.peer.backoff import (
    ACK_DELAY_NS,
    DATA_PATH_NS,
    answers_since,
    back_off,
    backoff_of,
    is_hrnr,
)
from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.messages import Message, Receive
from rdma_conformance.protocols.metaroce.peer.retries import UNMARKED
from rdma_conformance.protocols.metaroce.peer.sender import Outgoing
from rdma_conformance.protocols.metaroce.rules.live.deliveries import DeliveryRules
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Unsupported
from rdma_conformance.wire.packet import Fields, Packet

Treatment = Literal["accepted", "refused", "either"]
Sent = tuple[Message, Outgoing]

_IDLE_NS = 50_000
"""After this long without a packet, a QP may have left the device's cache."""


class Script:
    """`bench.state(Script)`."""

    def __init__(self, bench: Bench) -> None:
        self.bench = bench
        self.messages: list[Message] = []
        self.receives: list[Receive] = []
        self.shared: list[Receive] = []
        self.flows: dict[tuple[Connection, int], Flow] = {}
        self.images: dict[str, bytearray] = {}
        """Each region as it will be once all messages so far have been carried out in order."""
        self.latest: list[Sent] = []
        """The packets of the latest injection."""
        self.first_reply = 0
        self._began = 0
        self._first_unsent = 0
        """All messages before this place have been sent whole."""
        self._out_of_window: dict[Outgoing, int] = {}
        """For each packet that was sent beyond the receive window, the window that it would have needed."""
        self._overcome: set[Packet] = set()
        """HRNRs that a retry has overcome."""
        self.holds = 0
        """How often the suite has backed off after an HRNR and tried again. Each may draw an RNR-Cancel."""
        self.resends: dict[Outgoing, Callable[[Fields], None]] = {}
        """How to send each packet once more as it was last injected, but for these fields."""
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
        return self.flows[connection, number]

    def begin(self, packets: list[Sent]) -> None:
        """Start an injection: later expectations are about these packets, and the replies from now on."""
        self.latest, self.first_reply = packets, len(self.bench.received)
        self._began = self.bench.now

    def replies(self, opcode: str = "ack") -> list[Packet]:
        """What the device has sent since the latest injection began."""
        sent = self.bench.received[self.first_reply :]
        return [
            packet for packet in sent if packet.opcode == opcode and not packet.problem and packet not in self._overcome
        ]

    def not_accepted(self) -> list[Sent]:
        """Those of the latest injection's packets."""
        return [(message, packet) for message, packet in self.latest if packet not in message.accepted]

    def naks(self) -> list[Packet]:
        """HRNRs and error NAKs among the replies."""
        return [ack for ack in self.replies() if not constants.is_cumulative(ack["saeth.status"])]

    def send(self, message: Message, packet: Outgoing, treatment: Treatment, changes: Fields, **options: Any) -> None:
        """Send a packet, and note what the device may and must do with it. `options` are those of `Sender.send`."""
        sender, flow = message.connection.sender, self.flow(message.connection, packet.flow)
        duplicate = packet in message.accepted
        if packet.fsn in flow.refused and not duplicate:
            sender.bind(packet, packet.flow)
        assert packet.fsn is not None
        una = min(sender.flows[packet.flow].una, packet.fsn)
        una = constants.unwrap(changes["meth.una"], una) if "meth.una" in changes else una
        self._out_of_window.pop(packet, None)
        if (ahead := packet.fsn - flow.first_gap + 1) > self.bench.profile["rx_window"]:
            self._out_of_window[packet] = ahead
        if treatment == "accepted" and not duplicate:
            self._require_in_window(packet)
            self._require_tracked(message)
            self.accept(message, packet)
            flow.cleared = max(flow.cleared, una)
        elif not duplicate:
            flow.una_if_refused[packet.fsn] = una
            if treatment == "either":
                flow.optional.add(packet.fsn)
        if treatment != "refused" or message.may_be_placed_early:
            self._permit(message, packet)
        arrival = packet.arrival
        flow.latest_arrival = sender.send(packet, changes, **options)
        if duplicate:
            packet.arrival = arrival

    def accept(self, message: Message, packet: Outgoing) -> None:
        assert packet.fsn is not None
        message.accepted.add(packet)
        self.flow(message.connection, packet.flow).accepted.add(packet.fsn)

    def require_examined(self) -> None:
        """Unsupported if the window is so small that the latest packets are dropped before their message is read."""
        if self.latest and all(packet in self._out_of_window for _, packet in self.latest):
            self._require_in_window(self.latest[0][1])

    def get_through(self) -> None:
        """Repeat the packets to a new or idle QP while they draw HRNRs, as when it is not cached (section 5.2.3).

        The HRNRs stay among the replies only if nothing else ever comes.
        """
        # An HRNR may be the lasting answer to a packet that has to be refused, or to an atomic that has to wait.
        must_be_read = any(
            packet in message.accepted and message.opcode not in constants.ATOMICS for message, packet in self.latest
        )
        for connection in dict.fromkeys(message.connection for message, _ in self.latest):
            recent = answers_since(connection, self._began - _IDLE_NS)
            if all(is_hrnr(packet) for packet in recent if packet.time < self._began):
                self._get_through(connection, must_be_read)

    def wait(self, until: Callable[[], object], extra_ns: int = 0, firmware: bool = False) -> bool:
        """Wait for something that the device must do. With `firmware` it is not the work of the data path.

        A device may answer any packet with an HRNR while it fetches state, so those are retried.
        """
        for pause in chain(growing_pauses(self.bench), [None]):
            hrnrs = self._watch_for_hrnr(until, extra_ns, firmware)
            if not hrnrs or until() or pause is None:
                break
            # A read's resource comes free only when the suite's ack for its response has arrived.
            round_trip = max(flow.connection.receiver.round_trip_ns for flow in self.flows.values())
            self.bench.settle(max(backoff_of(hrnrs[-1]), round_trip))
            if pause:
                self._pause_until_cancel(pause)
            self.holds += 1
            owed = self._unsettled()
            self._overcome.update(filter(is_hrnr, self.naks()))
            for message, packet in owed:
                if packet in self.resends:
                    self.resends[packet](UNMARKED | {"meth.a": 1})
                else:
                    self.send(message, packet, "accepted", {})
        if until():
            return True
        for flow in self.flows.values():
            flow.connection.require_common_numbers()
        return False

    def outlast_hrnrs(self) -> None:
        """For packets that no HRNR can be the lasting answer to: while one comes, they have not been looked at."""
        self.pause()
        for connection in dict.fromkeys(message.connection for message, _ in self.latest):
            if any(map(is_hrnr, self.naks())):
                self._get_through(connection, must_be_read=True)

    def pause(self) -> None:
        """Wait for as long as a device may take to act and to acknowledge, to see that it does not."""
        self.bench.settle(ACK_DELAY_NS)

    def _pause_until_cancel(self, pause_ns: int) -> None:
        before = len(self.replies("rnr_cancel"))
        self.bench.run_for(pause_ns, lambda: len(self.replies("rnr_cancel")) > before)

    def _get_through(self, connection: Connection, must_be_read: bool) -> None:
        def heard() -> list[Packet]:
            return answers_since(connection, since)

        def taken() -> set[Outgoing]:
            return {packet for message, packet in self.latest if message.acknowledged(packet)}

        since, hrnrs, duplicates = self._began, set[Packet](), taken()
        rounds = 0
        for pause in islice(growing_pauses(self.bench), None if must_be_read else PROMPT_TRIES):
            self.bench.settle(DATA_PATH_NS, heard)
            if not (latest := [packet for packet in heard() if is_hrnr(packet)]):
                break
            back_off(connection, latest[0], since, pause)
            rounds += 1
            hrnrs.update(filter(is_hrnr, heard()))
            since, done = self.bench.now, taken() - duplicates
            for message, packet in self.latest:
                refused = packet.fsn in self.flow(message.connection, packet.flow).refused
                if message.connection is connection and not refused and packet not in done:
                    self.resends[packet](UNMARKED)
        if not all(map(is_hrnr, answers_since(connection, self._began))):
            self._overcome |= hrnrs
            self.holds += rounds

    def _watch_for_hrnr(self, until: Callable[[], object], extra_ns: int, firmware: bool) -> list[Packet]:
        def hrnrs() -> list[Packet]:
            found = list(filter(is_hrnr, self.naks()))
            return found if found and self._unsettled() else []

        # Judging half an injection would be wasted work.
        self.bench.run_until(self.bench.sent_by)
        if self.bench.settle(DATA_PATH_NS + extra_ns, lambda: until() or hrnrs()):
            return hrnrs()
        if (earlier := self._earlier_hrnrs()) or not firmware:
            return earlier
        await_firmware(self.bench, lambda: until() or hrnrs())
        return hrnrs()

    def _earlier_hrnrs(self) -> list[Packet]:
        """Those that turned away a packet of any injection, which has not been sent again since."""
        waiting = {packet.timestamps[-1] for _, packet in self._unacknowledged() if packet.timestamps}
        hrnrs = filter(is_hrnr, self.bench.received)
        return [hrnr for hrnr in hrnrs if hrnr["saeth.echo_timestamp"] in waiting]

    def _unsettled(self) -> list[Sent]:
        """The packets that are owed an ack, and those of the latest injection that have only drawn an HRNR."""
        echoed = {nak["saeth.echo_timestamp"] for nak in self.naks() if is_hrnr(nak)}
        turned_away = [sent for sent in self.not_accepted() if echoed.intersection(sent[1].timestamps[-1:])]
        return self._unacknowledged() + turned_away

    def _unacknowledged(self) -> list[Sent]:
        return [
            (message, packet)
            for message in self.messages
            for packet in message.packets
            if packet in message.accepted and not message.acknowledged(packet)
        ]

    def _permit(self, message: Message, packet: Outgoing) -> None:
        if message.region:
            message.region.permit(*message.part(packet))
        elif message.is_send:
            for receive in self.shared:
                if receive.buffer:
                    receive.buffer.permit(packet.fields["meth.posn"] * message.connection.mtu, packet.payload)

    def _require_in_window(self, packet: Outgoing) -> None:
        if packet in self._out_of_window:
            raise Unsupported(f"the vector needs an rx_window of {self._out_of_window[packet]}")

    def _require_tracked(self, message: Message) -> None:
        messages = self.messages
        while self._first_unsent < len(messages) and messages[self._first_unsent].all_sent:
            self._first_unsent += 1
        for oldest in map(messages.__getitem__, range(self._first_unsent, len(messages))):
            if oldest.is_in_sequence_with(message) and not oldest.all_sent:
                if (ahead := constants.distance(message.msn, oldest.msn) + 1) > self.bench.profile["msn_window"]:
                    raise Unsupported(f"the vector needs an msn_window of {ahead}")
                return
