"""The device protocol as JSON Lines over a pair of file descriptors."""

import json
import math
import os
import select
import time
from typing import Any

from rdma_conformance.devices.base import DeviceHandle, Op, Result
from rdma_conformance.errors import DeviceError, NoReply

MAX_LINE = 64 << 20
_READ_SIZE = 1 << 16

_encoder = json.JSONEncoder(separators=(",", ":"), default=bytes.hex, check_circular=False)


def encode_line(message: dict[str, Any]) -> bytes:
    return (_encoder.encode(message) + "\n").encode()


def decode_bytes(message: dict[str, Any]) -> dict[str, Any]:
    """Turn the hex of an operation or a result into bytes, in place."""
    if "data" in message:
        message["data"] = bytes.fromhex(message["data"])
    for frame in message.get("frames") or ():
        frame["frame"] = bytes.fromhex(frame["frame"])
    return message


class LineDevice(DeviceHandle):
    """Subclasses own the descriptors."""

    def __init__(self, reading: int, writing: int, timeout: float) -> None:
        self._reading, self._writing, self._timeout = reading, writing, timeout
        os.set_blocking(writing, False)
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(reading, select.POLLIN)
        self._writable.register(writing, select.POLLOUT)

    def exchange(self, ops: list[Op]) -> list[Result]:
        deadline = time.monotonic() + self._timeout
        try:
            self._write(encode_line({"ops": ops}), deadline)
            line = self._read_line(deadline)
        except (OSError, EOFError):
            raise DeviceError(self.why_closed()) from None
        return _results(line, len(ops))

    def why_closed(self) -> str:
        return "the device closed the connection"

    def _write(self, data: bytes, deadline: float) -> None:
        rest = memoryview(data)
        while rest:
            try:
                rest = rest[os.write(self._writing, rest) :]
            except BlockingIOError:
                self._wait(self._writable, deadline)

    def _read_line(self, deadline: float) -> bytes:
        chunks, size = [], 0
        while size <= MAX_LINE:
            self._wait(self._readable, deadline)
            chunk = os.read(self._reading, _READ_SIZE)
            if not chunk:
                raise EOFError
            chunks.append(chunk)
            size += len(chunk)
            if b"\n" in chunk:
                return b"".join(chunks)
        raise DeviceError(f"a reply is longer than the limit of {MAX_LINE >> 20} MB")

    def _wait(self, poller: "select.poll", deadline: float) -> None:
        while (left := deadline - time.monotonic()) > 0:
            if poller.poll(math.ceil(min(left, 3600) * 1000)):
                return
        raise NoReply(f"the device gave no reply within {self._timeout:g} s (--timeout); does it flush its output?")


def _results(received: bytes, count: int) -> list[Result]:
    line, _, surplus = received.partition(b"\n")
    try:
        reply = json.loads(line.decode())
    except (ValueError, RecursionError):
        raise DeviceError(f"the device printed {line[:120]!r}, which is not JSON; log to standard error") from None
    if surplus:
        raise DeviceError(f"the device wrote more than one line: {surplus[:120]!r} followed its reply")
    results = reply.get("results") if isinstance(reply, dict) else None
    if not isinstance(results, list) or len(results) != count:
        raise DeviceError(f"the reply to {count} operations does not hold {count} results: {line[:120]!r}")
    try:
        return [decode_bytes(result) for result in results]
    except (AttributeError, KeyError, TypeError, ValueError):
        raise DeviceError(f"a result is not a JSON object, or its frame or data is not hex: {line[:120]!r}") from None
