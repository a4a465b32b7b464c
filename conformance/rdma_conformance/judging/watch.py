"""Feeding one endpoint's frames and verbs to its protocol's rules, and keeping them for a trace."""

from collections import deque
from collections.abc import Mapping

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.judging.history import FrameEntry, HistoryEntry, OperationEntry, OutputEntry, Tally
from rdma_conformance.judging.rules import Rules
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet

MAX_HISTORY = 20_000


class Watch:
    """`history` is how many of the latest entries it keeps, or None for all."""

    def __init__(self, rules: Rules, history: int | None = MAX_HISTORY, codec: Codec | None = None) -> None:
        self.rules, view = rules, rules.view
        # Its own, so that the keys of one test do not reach the next.
        udp_port = view.profile.own_defaults.get("udp_port") if view.profile else None
        self.codec = codec or self._new_codec(udp_port, {})
        self.history: deque[HistoryEntry] = deque(maxlen=history)
        self.tally = Tally()
        self.frames = 0
        self.packets_sent = 0
        self.earlier_keys: list[tuple[int, dict[int, bytes]]] = []
        """PSP keys that were replaced, each set with the last frame that it held for."""

    def learn_keys(self, keys: Mapping[int, bytes]) -> None:
        known = self.codec.psp_keys
        if any(known.get(spi, key) != key for spi, key in keys.items()):
            self.earlier_keys.append((self.frames, dict(known)))
        known.update(keys)

    def sent(self, frame: bytes, port: int, time: int) -> Packet | None:
        number = self.frames = self.frames + 1
        self.history.append(FrameEntry(time, number, "device", port, frame))
        if packet := self.codec.decode(frame):
            packet.time, packet.port, packet.number = time, port, number
            self.packets_sent += 1
            self.rules.sent(packet)
        else:
            self.rules.sent_foreign(frame, time, number)
        return packet

    def delivered(self, frame: bytes, port: int, time: int, decoded: Packet | None = None) -> None:
        """`decoded` is the frame as its sender's watch read it, which saves reading it again."""
        number = self.frames = self.frames + 1
        self.history.append(FrameEntry(time, number, "suite", port, frame))
        if packet := decoded or self.codec.decode(frame):
            self.rules.delivered(packet.seen(time, port, number))

    def operation(self, op: Op, result: Result, time: int) -> None:
        self.history.append(OperationEntry(time, op, result))
        self.tally.asked.add(op["op"])
        self.tally.declined += "error" in result
        if "error" not in result:
            self.tally.taken[op["op"]] += 1
            if op["op"] == "configure" and "udp_port" in op["settings"]:
                self.codec = self._new_codec(op["settings"]["udp_port"], self.codec.psp_keys)
            self.rules.operation(op, result, time)

    def completion(self, completion: Completion) -> None:
        self.history.append(OutputEntry(completion["time"], "completion", completion))
        self.tally.completed[completion["queue"]] += 1
        self.rules.completion(completion)

    def event(self, event: Event) -> None:
        self.history.append(OutputEntry(event["time"], "event", event))
        self.rules.event(event)

    def _new_codec(self, udp_port: int | None, psp_keys: Mapping[int, bytes]) -> Codec:
        view = self.rules.view
        readings, numbers = view.catalogue.readings(view.readings), view.profile.numbers if view.profile else None
        return Codec(view.catalogue.sections, readings, udp_port, numbers=numbers, psp_keys=psp_keys)
