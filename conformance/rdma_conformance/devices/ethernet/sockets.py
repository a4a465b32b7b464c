"""Ethernet frames on Unix stream sockets, each behind its length in four bytes, as QEMU's `-netdev stream` has them."""

import select
import socket
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from rdma_conformance.devices.ethernet.interfaces import Arrival
from rdma_conformance.errors import DeviceError

PREFIX = "socket:"
_LENGTH_BYTES = 4
_READ_SIZE = 1 << 20
_PATIENCE_SECONDS = 30
_GROUP_ADDRESS = 1


class SocketPorts:
    """A cable to each port of a virtual machine. It needs no privileges, and it does what `Interfaces` does."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = [name.removeprefix(PREFIX) for name in names]
        self._folder = tempfile.TemporaryDirectory(prefix="rdma-wire-")
        self._paths = [str(Path(self._folder.name, str(port))) for port in range(len(names))]
        self._listeners = [socket.create_server(path, family=socket.AF_UNIX) for path in self._paths]
        self._cables: list[socket.socket] = []
        self._unread = [bytearray() for _ in names]

    def with_paths(self, command: str) -> str:
        """The command, with the path of each port's socket in place of `{name}`."""
        for name, path in zip(self.names, self._paths, strict=True):
            command = command.replace(f"{{{name}}}", path)
        return command

    def await_carrier(self, ports: int) -> None:
        for port in range(len(self._cables), ports):
            self._listeners[port].settimeout(_PATIENCE_SECONDS)
            try:
                self._cables.append(self._listeners[port].accept()[0])
            except TimeoutError:
                name = self.names[port]
                raise DeviceError(f"nothing connects to {name}: write {{{name}}} in the agent's command") from None
            self._cables[port].settimeout(_PATIENCE_SECONDS)

    def send(self, port: int, frame: bytes) -> None:
        try:
            self._cables[port].sendall(len(frame).to_bytes(_LENGTH_BYTES) + frame)
        except OSError as error:
            raise DeviceError(f"{self.names[port]} cannot send: {error}") from None

    def receive(self) -> list[Arrival]:
        """The unicast frames that have arrived."""
        arrivals = []
        for cable in select.select(self._cables, [], [], 0)[0]:
            port = self._cables.index(cable)
            unread = self._unread[port]
            unread += self._read(port)
            while len(unread) >= (end := _LENGTH_BYTES + int.from_bytes(unread[:_LENGTH_BYTES])):
                frame = bytes(unread[_LENGTH_BYTES:end])
                del unread[:end]
                if frame and not frame[0] & _GROUP_ADDRESS:
                    arrivals.append(Arrival(time.time_ns(), port, frame))
        return arrivals

    def wait(self, nanoseconds: int) -> None:
        """Until a frame arrives or the time is up."""
        select.select(self._cables, [], [], nanoseconds / 1e9)

    def dropped(self) -> int:
        """A stream loses nothing."""
        return 0

    def close(self) -> None:
        for each in (*self._cables, *self._listeners):
            each.close()
        self._folder.cleanup()

    def _read(self, port: int) -> bytes:
        try:
            if data := self._cables[port].recv(_READ_SIZE):
                return data
        except OSError as error:
            raise DeviceError(f"{self.names[port]} cannot receive: {error}") from None
        raise DeviceError(f"the far end of {self.names[port]} has closed")
