"""The bench: one device, its links and the clock, as a step sees them."""

import heapq
import itertools
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic, perf_counter
from typing import Any, TypeVar

from rdma_conformance.devices.base import QUEUE_DEPTHS, Completion, Connection, Event, Op, Result
from rdma_conformance.devices.replies import check_advance, check_result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.judging.watch import MAX_HISTORY, Watch
from rdma_conformance.runner.addresses import DEVICE_HOST, SUITE_HOST, address_of, own_addresses, ports_of_peer
from rdma_conformance.runner.budget import MAX_NS, USUAL, Budget, Limits
from rdma_conformance.runner.memory import Memory
from rdma_conformance.runner.outcomes import NotJudged, declined
from rdma_conformance.runner.promises import LinkRate
from rdma_conformance.runner.transcript import Transcript
from rdma_conformance.spec.catalogue import ANY_READING
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet

_T = TypeVar("_T")

FIRMWARE_NS = 100_000_000
"""How long to wait for what may be firmware's work and has no deadline in the specification: events, flushes, error
completions, answers to control packets. The wait ends on arrival, so it is long only for a device that omits it."""

_FCS_PREAMBLE_AND_GAP = 24
_SHORTEST_FRAME = 60


@dataclass(frozen=True, kw_only=True)
class BenchProtocol:
    """The part of a `Protocol` that the bench needs. The bench lies below protocols/, so it is handed this."""

    live_rules: Callable[[View, Ledger], Rules]
    capture_rules: Callable[[View, Ledger], Rules]
    peer: Callable[["Bench"], object]
    """Makes the other end of a bench's connections."""
    stray_write: str
    """The requirement that is broken when memory changes where nothing may change it."""
    one_address: bool = False
    """Whether a node has the same IP address on all of its ports, so that a QP needs to know only one of its peer."""

    def rules(self, view: View, ledger: Ledger) -> Rules:
        return (self.live_rules if view.complete else self.capture_rules)(view, ledger)


class Bench:
    """Times are nanoseconds since the reset. Time passes only in `run_until`, `run_for` and `settle`."""

    def __init__(
        self, protocol: BenchProtocol, device: Connection, profile: Profile, seed: int, limits: Limits = USUAL
    ) -> None:
        self.protocol = protocol
        self.profile = profile
        self.rng = random.Random(seed)
        self.ledger = Ledger()
        view = View(profile.catalogue, profile.readings, profile, timing_error_ns=device.timing_error_ns)
        # In real time a failure is checked against all frames again. The budget bounds how many there are.
        self.watch = Watch(protocol.rules(view, self.ledger), None if device.timing_error_ns else MAX_HISTORY)
        self.memory = Memory(self)
        self.now = 0
        self.epoch: int | None = None
        """The simulator's time at which `now` was 0, if the device has said."""
        self.reaction_ns: int = profile["reaction_ns"] + device.timing_error_ns
        self.timing_error_ns = device.timing_error_ns
        self.frames_lost = device.frames_lost
        self.timers_too_fine = 0
        """How often `latest` was asked about a timer that is shorter than the timing error."""
        self.resend_arrives = 0
        """Set by a peer that resends by itself what the device had no room for, so that `settle` waits for it."""
        self.transcript = Transcript()
        self.device_ports = [address_of(DEVICE_HOST, port) for port in range(profile["ports"])]
        self.suite_ports = ports_of_peer(SUITE_HOST, profile["ports"], protocol.one_address)
        self.received: list[Packet] = []
        """Every packet of the protocol that the device has sent, malformed ones too."""
        self.longest_frame = 0
        """Of those that the device has sent on a real interface, whatever their protocol."""
        self.completions: list[Completion] = []
        self.events: list[Event] = []
        self.on_packet: list[Callable[[Packet], None]] = []
        """A reactive peer listens here. What it sends in reply leaves after the packet's last bit."""
        self.on_completion: list[Callable[[Completion], None]] = []
        """Called at the instant of a completion, when memory can be read before anything else happens."""
        self.broken_promise: str | None = None
        """The first operation that the device declined although its profile promises it."""
        self.declined_mandatory_work = False
        self.link_rate = LinkRate(profile)
        self._device = device
        self._started = monotonic()
        self._budget = Budget(limits, self.ledger, profile.catalogue)
        self._queued: list[Op] = []
        self._agenda: list[tuple[int, int, Callable[[], object]]] = []
        self._order = itertools.count()
        self._link_free = [0] * profile["ports"]
        self._replying_from = 0
        self._states: dict[Callable[[Bench], Any], Any] = {}

    @property
    def codec(self) -> Codec:
        """It follows the UDP port that the device has been set to."""
        return self.watch.codec

    def state(self, kind: Callable[["Bench"], _T]) -> _T:
        """This vector's one `kind(bench)`, made on first use: how steps share a peer or a tracker."""
        if kind not in self._states:
            self._states[kind] = kind(self)
        found: _T = self._states[kind]
        return found

    def accepts(self, interpretation: str, reading: str) -> bool:
        """Whether the device may follow this reading."""
        return self.profile.readings[interpretation] in (reading, ANY_READING)

    def reset(self, vector: str, folder: str, seed: int) -> Result:
        ports = [address.text() for address in self.device_ports]
        result = self.call("reset", protocol=self.profile.protocol, vector=vector, dir=folder, seed=seed, ports=ports)
        self.device_ports = own_addresses(self.device_ports, result)
        return result

    def call(self, op: str, /, **arguments: Any) -> Result:
        """Carry out an operation now. Raises Unsupported or Refused."""
        if op == "create_qp":
            arguments = QUEUE_DEPTHS | arguments
        return self.call_many({"op": op, **arguments})[0]

    def call_many(self, *ops: Op) -> list[Result]:
        """Carry out these operations, after those queued, in one round trip."""
        batch, self._queued = [*self._queued, *ops], []
        if not batch:
            return []
        self.transcript.add(batch)
        asked = perf_counter()
        results = self._device.exchange(batch)
        device_seconds = perf_counter() - asked
        failure: Exception | None = None
        for op, result in zip(batch, results, strict=True):
            check_result(op, result)
            if op["op"] == "deliver":
                for frame in op["frames"]:
                    self.watch.delivered(frame["frame"], frame["port"], self.now)
            elif op["op"] != "advance":
                self.watch.operation(op, result, self.now)
                if type(result.get("epoch")) is int and (op["op"] == "reset" or self.epoch is not None):
                    self.epoch = result["epoch"]
            if "error" in result and not failure:
                failure = declined(op, result)
        if batch[-1]["op"] == "advance":
            self._take_advance(batch[-1]["until"], results[-1])
        self._budget.spend_request(device_seconds)
        if failure:
            raise failure
        return results[len(batch) - len(ops) :]

    def queue(self, op: str, /, **arguments: Any) -> None:
        """Carry out an operation at this instant, but with the next round trip. An error surfaces there."""
        self._queued.append({"op": op, **arguments})

    def wire_ns(self, frame_bytes: int) -> int:
        """How long a frame holds a link."""
        bits = (max(frame_bytes, _SHORTEST_FRAME) + _FCS_PREAMBLE_AND_GAP) * 8
        return int(-(-bits // self.profile["link_gbps"]))

    def latest(self, timer_ns: int) -> int:
        """The longest that a timer of this nominal length may take to show."""
        self.timers_too_fine += timer_ns < self.timing_error_ns
        return int(timer_ns + timer_ns * self.profile["timer_slack_percent"] // 100 + self.reaction_ns)

    def send(self, frame: bytes, port: int = 0, delay: int = 0) -> int:
        """Put a frame on a link, behind those already on it. Returns the time at which it will have arrived.

        With a delay it joins the link that much later, so others can overtake it, and the time is a lower bound.
        """
        start = max(self.now, self._replying_from)
        if delay:
            self.at(start + delay, partial(self.send, frame, port))
            return start + delay + self.wire_ns(len(frame))
        arrival = self._link_free[port] = max(start, self._link_free[port]) + self.wire_ns(len(frame))
        self.at(arrival, partial(self.queue, "deliver", frames=[{"port": port, "frame": frame}]))
        return arrival

    @property
    def sent_by(self) -> int:
        """When all that is on the links will have arrived."""
        return max(self.now, *self._link_free)

    def at(self, time: int, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (time, next(self._order), action))

    def run_until(self, deadline: int, stop: Callable[[], object] | None = None) -> bool:
        """Let time pass until `stop()` is true, which is returned, or the deadline's instant is over."""
        agenda, advanced = self._agenda, False
        while True:
            if stop is not None and stop():
                return True
            while agenda and agenda[0][0] <= self.now:
                heapq.heappop(agenda)[2]()
            if advanced and self.now >= deadline and not self._queued:
                return stop is not None and bool(stop())
            until = min(deadline, agenda[0][0] if agenda else deadline, MAX_NS)
            if self._device.vector_seconds:
                until = min(until, self.now + self._real_time_left(self._device.vector_seconds))
            self.call_many({"op": "advance", "until": max(until, self.now)})
            advanced = True

    def run_for(self, duration: int, stop: Callable[[], object] | None = None) -> bool:
        return self.run_until(self.now + duration, stop)

    def settle(self, extra: int = 0, stop: Callable[[], object] | None = None) -> bool:
        """Run until all that is on the links has arrived and the device has had its reaction time, and `extra`."""
        while True:
            resend = self.resend_arrives
            stopped = self.run_until(max(self.sent_by, resend) + self.reaction_ns + extra, stop)
            if stopped or resend == self.resend_arrives:
                return stopped

    def _real_time_left(self, seconds: float) -> int:
        left = round((self._started + seconds - monotonic()) * 1e9)
        if left <= 0 or self._budget.is_half_spent:
            raise NotJudged(f"the host cannot keep up with the device, or finish in {seconds:g} s (vector_seconds)")
        return left

    def _take_advance(self, until: int, result: Result) -> None:
        outputs = check_advance(result, self.now, until, len(self.device_ports))
        self.now = result["now"]
        if outputs:
            self._take_outputs(result)
        self._budget.spend_advance(outputs, self.now)

    def _take_outputs(self, result: Result) -> None:
        frames = result.get("frames") or ()
        if not self.timing_error_ns:
            self.link_rate.sent(frames)
        elif frames:
            self.longest_frame = max(self.longest_frame, *(len(frame["frame"]) for frame in frames))
        packets = [
            packet for frame in frames if (packet := self.watch.sent(frame["frame"], frame["port"], frame["time"]))
        ]
        completions = result.get("completions") or ()
        for completion in completions:
            self.watch.completion(completion)
        for event in result.get("events") or ():
            self.watch.event(event)
            self.events.append(event)
        for packet in packets:
            self.received.append(packet)
            self._replying_from = packet.time + self.wire_ns(len(packet.raw))
            for listener in self.on_packet:
                listener(packet)
        self._replying_from = 0
        for completion in completions:
            self.completions.append(completion)
            for observer in self.on_completion:
                observer(completion)
