"""The hardware that a transport runs on, from one reset to the next."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Protocol

from rdma_reference.verbs.clock import NEVER, Clock
from rdma_reference.verbs.errors import Refused
from rdma_reference.verbs.memory import Memory
from rdma_reference.verbs.offer import Offer
from rdma_reference.verbs.ports import Port
from rdma_reference.verbs.queues import Completion, CompletionQueue


class FrameSource(Protocol):
    """What idle ports draw frames from."""

    def next_frame(self, port: Port) -> bytes | None: ...

    def has_frames(self) -> bool: ...


class Nic:
    """Clock, memory and ports, and the output that the next `advance` returns."""

    def __init__(self, offer: Offer, seed: int, addresses: Sequence[Mapping[str, str]]) -> None:
        limits = offer.parameters
        if not addresses:
            raise Refused("a device needs at least one port")
        self.offer = offer
        self.clock = Clock()
        self.ports = [Port(i, port, limits["link_gbps"]) for i, port in enumerate(addresses[: limits["ports"]])]
        self.random = Random(seed << 48 ^ int.from_bytes(self.ports[0].mac))
        self.memory = Memory(limits["max_memory"], self.random)
        self._output: dict[str, Any] = {}
        self._transmit_at = NEVER
        self._turns = list(self.ports)

    def port(self, index: int) -> Port:
        if not 0 <= index < len(self.ports):
            raise Refused(f"there is no port {index}")
        return self.ports[index]

    def wake(self) -> None:
        """The transport may have something new to send: have the idle ports ask it."""
        self._transmit_at = self.clock.now

    def send(self, port: Port, frame: bytes) -> None:
        """Queue a frame ahead of those that the transport has yet to build. A port that is down drops it."""
        if port.up:
            port.waiting.append(frame)
            self._transmit_at = self.clock.now

    def complete(self, cq: CompletionQueue | None, completion: Completion) -> bool:
        """Deliver a completion. False means that its queue has overflowed and it is lost."""
        completion["time"] = self.clock.now
        if cq is None:
            self._output.setdefault("completions", []).append(completion)
            return True
        already_reported = cq.overflowed
        if cq.add(completion):
            return True
        if not already_reported:
            self.event("cq_error", cq=cq.name)
        return False

    def event(self, event: str, **members: Any) -> None:
        self._output.setdefault("events", []).append({"time": self.clock.now, "event": event, **members})

    def advance(self, until: int, source: FrameSource) -> dict[str, Any]:
        """Run to `until`, or to the first instant at which there is output."""
        clock = self.clock
        while True:
            deadline = clock.earliest
            upcoming = deadline if deadline < self._transmit_at else self._transmit_at
            if upcoming > clock.now:
                if self._output:
                    break
                if upcoming > until:
                    if until > clock.now:
                        clock.now = until
                    break
                clock.now = upcoming
            if deadline <= clock.now:
                clock.fire_due()
            if self._transmit_at <= clock.now:
                self._transmit(source)
        result, self._output = self._output, {}
        result["now"] = clock.now
        result["next"] = None if upcoming == NEVER else upcoming
        return result

    def _transmit(self, source: FrameSource) -> None:
        """Start a frame on every idle port that has one. The port that was used longest ago goes first."""
        now = self.clock.now
        self._transmit_at = next_free = NEVER
        for port in tuple(self._turns):
            if port.free_at <= now and port.up:
                if port.waiting:
                    self._start(port, port.waiting.popleft())
                elif source.has_frames() and (frame := source.next_frame(port)) is not None:
                    self._start(port, frame)
            if port.waiting:
                self._transmit_at = min(self._transmit_at, port.free_at)
            elif now < port.free_at < next_free:
                next_free = port.free_at
        if next_free < self._transmit_at and source.has_frames():
            self._transmit_at = next_free

    def _start(self, port: Port, frame: bytes) -> None:
        now = self.clock.now
        port.free_at = now + port.serialisation_ns(len(frame))
        if self._turns[-1] is not port:
            self._turns.remove(port)
            self._turns.append(port)
        self._output.setdefault("frames", []).append({"time": now, "port": port.index, "frame": frame})
