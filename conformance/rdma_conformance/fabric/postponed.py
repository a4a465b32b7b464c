"""Judging the hosts of a large fabric after the run, one at a time.

The rules keep about ten kilobytes for each QP, and in an all-to-all every QP is in use until the end. Nothing that
rules find affects a run, so their input can wait in a temporary file, and only one host's rules need to be in memory at
once.
"""

import os
import pickle
from collections.abc import Callable
from typing import IO, Any

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.wire.packet import Packet

_CALLS_IN_MEMORY = 32
_LONGEST_INLINE_FRAME = 256

_Extent = tuple[int, int]
"""An offset in the file, and a length."""


class Spool:
    """One file for all hosts. A long frame is stored once, although both its sender and its receiver see it."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._size = 0
        self._in_flight: dict[int, _Extent] = {}
        """By the hash of each frame."""

    def write(self, data: bytes) -> _Extent:
        self._size += self._file.write(data)
        return self._size - len(data), len(data)

    def read(self, extent: _Extent) -> bytes:
        self._file.flush()
        return os.pread(self._file.fileno(), extent[1], extent[0])

    def write_sent(self, frame: bytes) -> _Extent:
        extent = self._in_flight[hash(frame)] = self.write(frame)
        return extent

    def write_delivered(self, frame: bytes) -> _Extent:
        extent = self._in_flight.pop(hash(frame), None)
        return extent if extent and self.read(extent) == frame else self.write(frame)


class PostponedRules(Rules):
    """Notes each call, and makes them all to the real rules when it is told to finish."""

    def __init__(self, view: View, ledger: Ledger, spool: Spool, decode: Callable[[bytes], Packet | None]) -> None:
        super().__init__(view, ledger)
        self._spool, self._decode = spool, decode
        self._calls: list[tuple[Any, ...]] = []
        self._spooled: list[_Extent] = []

    def sent(self, packet: Packet) -> None:
        self._note_packet("sent", packet, self._spool.write_sent)

    def delivered(self, packet: Packet) -> None:
        self._note_packet("delivered", packet, self._spool.write_delivered)

    def sent_foreign(self, frame: bytes, time: int, number: int) -> None:
        self._note("sent_foreign", frame, time, number)

    def operation(self, op: Op, result: Result, time: int) -> None:
        self._note("operation", op, result, time)

    def completion(self, completion: Completion) -> None:
        self._note("completion", completion)

    def event(self, event: Event) -> None:
        self._note("event", event)

    def finish(self, time: int) -> None:
        self._spool_calls()
        rules = protocol(self.view.catalogue.protocol).rules(self.view, self.ledger)
        for extent in self._spooled:
            for name, *arguments in pickle.loads(self._spool.read(extent)):
                is_packet = name in ("sent", "delivered")
                getattr(rules, name)(*([self._packet(*arguments)] if is_packet else arguments))
        rules.finish(time)

    def _note_packet(self, name: str, packet: Packet, write: Callable[[bytes], _Extent]) -> None:
        frame = packet.raw if len(packet.raw) <= _LONGEST_INLINE_FRAME else write(packet.raw)
        self._note(name, frame, packet.time, packet.port, packet.number)

    def _note(self, *call: Any) -> None:
        self._calls.append(call)
        if len(self._calls) >= _CALLS_IN_MEMORY:
            self._spool_calls()

    def _spool_calls(self) -> None:
        self._spooled.append(self._spool.write(pickle.dumps(self._calls)))
        self._calls.clear()

    def _packet(self, frame: bytes | _Extent, time: int, port: int, number: int) -> Packet:
        packet = self._decode(self._spool.read(frame) if isinstance(frame, tuple) else frame)
        assert packet
        return packet.seen(time, port, number)
