"""The device's side of the line protocol, for any device that the suite can reach."""

import contextlib
import json
import socket
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import IO, Any

from rdma_conformance.devices import tcp
from rdma_conformance.devices.base import DeviceHandle, Op
from rdma_conformance.devices.ethernet.card import Card
from rdma_conformance.devices.ethernet.interfaces import Interfaces
from rdma_conformance.devices.lines import MAX_LINE, decode_bytes, encode_line
from rdma_conformance.devices.opening import open_device
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.text import console_text


@dataclass(frozen=True)
class Server:
    """Opens the device anew for each client."""

    device: str
    protocol: str | None
    interfaces: Sequence[str]
    timeout: float

    def serve(self, requests: IO[bytes], replies: IO[bytes]) -> None:
        with open_device(self.device, self.timeout) as model:
            if not self.interfaces:
                serve(model, requests, replies, self.protocol)
                return
            with Card(model, self.interfaces) as card:
                serve(
                    card, requests, replies, self.protocol, lambda: card.run_until_readable(requests.fileno()), "model"
                )

    def serve_peer(self, peer: socket.socket) -> None:
        with contextlib.suppress(ConnectionError), peer, peer.makefile("rb") as requests, peer.makefile("wb") as out:
            self.serve(requests, out)

    def serve_all(self, endpoint: tcp.SocketAddress) -> None:
        Interfaces(self.interfaces).close()
        with tcp.listen(endpoint) as listener:
            print(f"Listening on {tcp.bound_to(listener)}", file=sys.stderr)
            while True:
                peer = tcp.accept(listener, float("inf"))
                threading.Thread(target=self._serve_and_survive, args=[peer], daemon=True).start()

    def _serve_and_survive(self, peer: socket.socket) -> None:
        try:
            self.serve_peer(peer)
        except (DeviceError, InputError) as error:
            print(console_text(f"error: {error}"), file=sys.stderr)


def serve(
    device: DeviceHandle,
    requests: IO[bytes],
    replies: IO[bytes],
    protocol: str | None = None,
    between_requests: Callable[[], None] | None = None,
    attached: str | None = None,
) -> None:
    """Answer until the requests end. With a protocol, the greeting offers only that one.

    `attached` is what the greeting calls a device that does not say itself: a model that plays a card is no card.
    """
    for ops in read_requests(requests):
        results = device.exchange(ops)
        for greeting in (result for result in results if "profiles" in result):
            if protocol:
                greeting["profiles"] = [offer for offer in greeting["profiles"] if offer["protocol"] == protocol]
            if attached:
                greeting.setdefault("attached", attached)
        replies.write(encode_line({"results": results}))
        replies.flush()
        if between_requests:
            between_requests()


def read_requests(requests: IO[bytes]) -> Iterator[list[Op]]:
    while line := requests.readline(MAX_LINE):
        if not line.isspace():
            yield _operations(line)


def _operations(line: bytes) -> list[Op]:
    try:
        ops: list[Any] = json.loads(line)["ops"]
        if all(isinstance(op["op"], str) for op in ops):
            return [decode_bytes(op) for op in ops]
    except (KeyError, TypeError, ValueError, RecursionError):
        pass
    raise InputError(f'a request is one line of the form {{"ops": [{{"op": ...}}]}}, not {line[:120]!r}')
