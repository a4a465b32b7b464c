"""The line protocol over TCP, whichever side connects."""

import re
import socket
import sys
import time
from typing import NamedTuple

from rdma_conformance.devices.lines import LineDevice
from rdma_conformance.devices.process import Child
from rdma_conformance.errors import DeviceError, InputError

CONNECT_VARIABLE = "RDMA_CONFORM_CONNECT"
"""Tells a launched device where to connect."""
LOOPBACK = "127.0.0.1"
_RETRY_SECONDS = 0.1
_SIMULATOR_GRACE_SECONDS = 5.0


class SocketAddress(NamedTuple):
    host: str
    port: int

    @classmethod
    def parse(cls, text: str) -> "SocketAddress":
        """`PORT`, which is on loopback, `HOST:PORT` or `[IPV6]:PORT`."""
        match = re.fullmatch(r"(?:\[([^\]\s]+)\]:|([^:\s]+):)?([0-9]{1,5})", text)
        if not match or int(match[3]) > 0xFFFF:
            raise InputError(f"'{text}' is not HOST:PORT or PORT, with a port up to 65535 and an IPv6 host in brackets")
        return cls(match[1] or match[2] or LOOPBACK, int(match[3]))

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


class TcpDevice(LineDevice):
    def __init__(self, peer: socket.socket, timeout: float, child: Child | None = None) -> None:
        self._peer, self._child = peer, child
        self.process_id = child.process.pid if child else None
        super().__init__(peer.fileno(), peer.fileno(), timeout)

    def why_closed(self) -> str:
        return (self._child and self._child.how_it_ended()) or super().why_closed()

    def log_tail(self) -> str:
        return self._child.log_tail() if self._child else ""

    def close(self) -> None:
        self._peer.close()
        if self._child:
            self._child.stop(_SIMULATOR_GRACE_SECONDS)


def open_tcp(address: str, timeout: float) -> TcpDevice:
    """`HOST:PORT`, `listen:[HOST:]PORT` or `launch:COMMAND`."""
    mode, _, rest = address.partition(":")
    if mode == "launch":
        return _launch(rest, timeout)
    if mode == "listen":
        with listen(SocketAddress.parse(rest)) as listener:
            print(f"Waiting {timeout:g} s for the device to connect to {bound_to(listener)}", file=sys.stderr)
            return TcpDevice(accept(listener, timeout), timeout)
    return TcpDevice(connect(SocketAddress.parse(address), timeout), timeout)


def connect(endpoint: SocketAddress, timeout: float) -> socket.socket:
    """Keeps trying while the other side is still starting."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            return _without_delay(socket.create_connection(endpoint, timeout))
        except (socket.gaierror, UnicodeError) as error:
            raise InputError(f"the host '{endpoint.host}' is not known: {error}") from None
        except OSError as error:
            if time.monotonic() + _RETRY_SECONDS > deadline:
                cause = error.strerror or error
                raise DeviceError(f"nothing answers at {endpoint} within {timeout:g} s (--timeout): {cause}") from None
            time.sleep(_RETRY_SECONDS)


def listen(endpoint: SocketAddress) -> socket.socket:
    try:
        return socket.create_server(endpoint, family=socket.AF_INET6 if ":" in endpoint.host else socket.AF_INET)
    except (OSError, TypeError) as error:
        raise InputError(f"cannot listen on {endpoint}: {error}") from None


def bound_to(listener: socket.socket) -> SocketAddress:
    return SocketAddress(*listener.getsockname()[:2])


def accept(listener: socket.socket, timeout: float, child: Child | None = None) -> socket.socket:
    """Gives up at once if `child`, which should connect, fails."""
    deadline = time.monotonic() + timeout
    listener.settimeout(_RETRY_SECONDS)
    while time.monotonic() < deadline:
        try:
            return _without_delay(listener.accept()[0])
        except TimeoutError:
            # Status 0 may be a wrapper that handed the simulator to a queue.
            if child and child.process.poll():
                raise DeviceError(f"{child.how_it_ended()} before it connected") from None
    raise DeviceError(f"no device connected to {bound_to(listener)} within {timeout:g} s (--timeout)")


def _launch(command: str, timeout: float) -> TcpDevice:
    with listen(SocketAddress(LOOPBACK, 0)) as listener:
        child = Child(command, on_pipes=False, variables={CONNECT_VARIABLE: str(bound_to(listener))})
        try:
            return TcpDevice(accept(listener, timeout, child), timeout, child)
        except BaseException as error:
            child.stop(0)
            if isinstance(error, DeviceError):
                raise DeviceError(f"{error}\n{child.log_tail()}".strip()) from None
            raise


def _without_delay(peer: socket.socket) -> socket.socket:
    peer.settimeout(None)
    peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return peer
