"""Carrying out operations on one device, under the eyes of the rules and within a budget."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from rdma_conformance.devices.base import QUEUE_DEPTHS, Completion, DeviceHandle, Event, Op, Result
from rdma_conformance.devices.replies import check_advance, check_result
from rdma_conformance.judging.rules import Rules
from rdma_conformance.judging.watch import MAX_HISTORY, Watch
from rdma_conformance.runner.addresses import PortAddress, own_addresses
from rdma_conformance.runner.budget import Budget, Limits
from rdma_conformance.runner.outcomes import declined
from rdma_conformance.runner.promises import LinkRate
from rdma_conformance.runner.transcript import Transcript
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet


class Driver:
    """The lowest part of the `Bench`. All that goes to the device or comes from it passes through `call_many`."""

    def __init__(
        self, device: DeviceHandle, ports: list[PortAddress], profile: Profile, rules: Rules, limits: Limits
    ) -> None:
        self.profile = profile
        self.ledger = rules.ledger
        self.timing_error_ns = device.timing_error_ns
        self.frames_lost, self.real_ns = device.frames_lost, device.real_ns
        # In real time a failure is checked against all frames again. The budget bounds how many there are.
        self.watch = Watch(rules, None if device.timing_error_ns else MAX_HISTORY)
        self.transcript = Transcript()
        self.now = 0
        self.epoch: int | None = None
        """The simulator's time at which `now` was 0, if the device has said."""
        self.device_ports = ports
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
        self.link_rate = LinkRate(profile)
        self._device = device
        self._budget = Budget(limits, self.ledger, profile.catalogue)
        self._queued: list[Op] = []
        self._answering: Packet | None = None
        """The packet that the listeners are hearing."""

    @property
    def codec(self) -> Codec:
        """It follows the UDP port that the device has been set to."""
        return self.watch.codec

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
            self._answering = packet
            for listener in self.on_packet:
                listener(packet)
        self._answering = None
        for completion in completions:
            self.completions.append(completion)
            for observer in self.on_completion:
                observer(completion)
