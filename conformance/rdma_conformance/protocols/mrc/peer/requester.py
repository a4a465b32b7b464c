"""The suite as a requester: it sends exactly the packets that a scenario names, and reads the replies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from rdma_conformance.devices.base import Completion
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.messages import Plan, Planned
from rdma_conformance.protocols.mrc.peer.node import DATA_PATH_NS, Connection, Node, scattered
from rdma_conformance.protocols.mrc.rules.live.contents import judge_memory_at_immediate
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken
from rdma_conformance.wire.packet import Fields, Packet

Stamp = Literal["none", "standard", "private"]

_MOST_RETRIES = 8
_FIRST_RETRY_NS = 2000
"""Each later one waits twice as long, so that they outlast a shortage of half a millisecond."""
_SEEDS_PER_RESEND = 4099


@dataclass(frozen=True)
class SendOptions:
    """How a packet is sent."""

    ask: bool = False
    rtx: bool = False
    marked: bool = False
    stamp: Stamp = "none"
    stamp_value: int | None = None
    encapsulation: str | None = None
    port: int = 0


@dataclass
class _Resend:
    frame: Callable[[], bytes]
    port: int
    tries: int = 0


class ScriptedRequester:
    def __init__(self, bench: Bench, connection: Connection) -> None:
        self.connection = connection
        self.plan = Plan(bench, connection)
        self.replies: list[Packet] = []
        """Since `begin`."""
        self.latest: list[Planned] = []
        """The packets that were sent since `begin`."""
        self.arrival = 0
        """When the last frame arrives."""
        self._bench = bench
        self._node = bench.state(Node)
        self._resends: dict[int, _Resend] = {}
        self._completed = 0
        bench.on_completion.append(self._check_memory_at_completion)

    def begin(self) -> None:
        """Start a new stimulus, to which later expectations refer."""
        self.replies, self.latest = [], []

    def frame(self, planned: Planned, how: SendOptions, changes: Fields | None = None, **options: Any) -> bytes:
        """A frame that is part of the latest stimulus."""
        self.latest.append(planned)
        return self._frame(planned, how, changes, **options)

    def _frame(self, planned: Planned, how: SendOptions, changes: Fields | None, **options: Any) -> bytes:
        """Without the rtx bit every copy of a packet is alike, as when the network doubles it."""
        planned.resends += how.rtx
        fields = planned.fields | {"bth.a": int(how.ask), "bth.rtx": int(how.rtx)}
        if how.stamp != "none":
            stamp = self._bench.now // constants.TICK_NS + 0x4321 + planned.number + self._bench.background.clock
            if how.stamp_value is not None:
                stamp = how.stamp_value
            if not how.rtx:
                stamp = planned.stamp = stamp if planned.stamp is None else planned.stamp
            fields |= {"bth.ts": 1, "tseth.tx_timestamp": stamp & 0xFFFF, "tseth.tsr": int(how.stamp == "private")}
        seed = planned.number + (planned.resends * _SEEDS_PER_RESEND if how.rtx else 0)
        dscp = self._node.settings["dscp_no_trim"]
        outer = scattered(how.encapsulation or self.connection.encapsulation, dscp, seed, how.port, how.marked)
        opcode, data = options.pop("opcode", planned.opcode), options.pop("data", planned.data)
        return self._node.frame(outer, opcode, fields | (changes or {}), data, **options)

    def send(self, planned: Planned, how: SendOptions, changes: Fields | None = None) -> None:
        """Send a packet that the device is to take."""
        if planned.lands:
            planned.region.permit(planned.offset, planned.data)
        planned.sent = True
        self.offer(planned, how, changes)

    def offer(self, planned: Planned, how: SendOptions, changes: Fields | None = None, **options: Any) -> None:
        """Send a packet, right or damaged, and again whenever the device has no room for it."""
        as_resend = (changes or {}) | {"bth.rtx": 1}
        again = partial(self._frame, planned, replace(how, ask=True, rtx=True), as_resend, **options)
        self._resends[planned.number] = _Resend(again, how.port)
        self.put(self.frame(planned, how, changes, **options), how.port)

    def put(self, frame: bytes, port: int = 0) -> None:
        self.arrival = self._bench.send(frame, port)

    def hear(self, packet: Packet) -> None:
        self.replies.append(packet)
        if packet.opcode == "nack" and packet["neth.nack_reason"] in constants.SHORTAGES:
            self._retry(self.number(packet["neth.nack_psn"]))

    def number(self, psn: int) -> int:
        return ib.distance(psn, self.connection.settings["rq_psn"])

    def wait_for(self, fits: Callable[[Packet], object], within: int = DATA_PATH_NS) -> Packet | None:
        """The first reply since `begin` that fits, if one comes in time."""
        checked, found = 0, None

        def arrived() -> bool:
            nonlocal checked, found
            found = found or next(filter(fits, self.replies[checked:]), None)
            checked = len(self.replies)
            return found is not None

        self._bench.settle(within + self._node.settings["reply_delay_ns"], arrived)
        return found

    def await_ack(self, through: int) -> None:
        reply = self.wait_for(
            lambda packet: (
                packet.opcode == "ack"
                and (packet["aeth.syndrome"] != ib.ACK or self.number(packet["bth.psn"]) >= through)
            )
        )
        allowed = f"a Transport ACK of packet {through} (PSN {self.plan.packets[through].fields['bth.psn']})"
        if reply is None:
            raise Broken(f"no Transport ACK covered packet {through}", allowed=allowed, actual=self.summary())
        if reply["aeth.syndrome"] != ib.ACK:
            raise Broken("a NAK came instead of an ACK", reply, field="aeth.syndrome", allowed=allowed)

    def shows(self, sack: Packet, number: int) -> bool:
        """Whether a SACK says, in any of its three ways, that a packet has arrived."""
        ahead = number - self.number(sack["seth.cack_psn"])
        if ahead <= 0 or (ahead == sack["seth.ack_psn_offset"] and not sack["seth.pr"]):
            return True
        return bool(self.bitmap(sack) >> ahead - 1 & 1)

    def bitmap(self, sack: Packet) -> int:
        """A SACK's bits from the one after its cumulative PSN on."""
        bitmap = constants.in_bit_order(sack["seth.sack_bitmap"], self._bench.profile.readings["bitmap-bit-order"])
        return constants.above_cumulative(bitmap, sack["seth.sack_offset"])

    def summary(self) -> str:
        """What came, for a failure's message."""
        return "; ".join(self._bench.codec.describe(packet) for packet in self.replies[-3:]) or "nothing"

    def expect_placed(self, packets: Iterable[Planned]) -> None:
        images: dict[str, bytes] = {}
        for planned in packets:
            region = planned.region
            if planned.lands:
                image = images.get(region.name) or images.setdefault(region.name, region.read())
                if not image.startswith(planned.data, planned.offset):
                    region.expect(planned.offset, planned.data)

    def _retry(self, number: int) -> None:
        """Any responder may be short of something for a moment. One that a scenario starves is left to it."""
        bench, resend = self._bench, self._resends.get(number)
        if resend is None or resend.tries == _MOST_RETRIES or self.connection.settings["starve"] != "none":
            return
        arrival = bench.send(resend.frame(), resend.port, delay=_FIRST_RETRY_NS << resend.tries)
        bench.resend_arrives = max(bench.resend_arrives, arrival)
        resend.tries += 1

    def _check_memory_at_completion(self, completion: Completion) -> None:
        ours = completion["qp"] == self.connection.name and self._node.connections[completion["qp"]] is self.connection
        if not (ours and completion["queue"] == "recv" and completion["status"] == "success"):
            return
        self._completed += 1
        if self._completed > len(self.plan.immediates):
            return
        last = self.plan.immediates[self._completed - 1].number
        earlier = (planned for planned in self.plan.packets.values() if planned.number <= last)
        judge_memory_at_immediate(self._bench, partial(self.expect_placed, earlier))
