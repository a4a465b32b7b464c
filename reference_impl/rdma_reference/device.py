"""The reference as a device: one method for each operation of docs/device-protocol.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from importlib import import_module
from typing import Any, ParamSpec, TypeVar

from rdma_reference.verbs.errors import OperationError, Refused, Unsupported
from rdma_reference.verbs.nic import Nic
from rdma_reference.verbs.offer import Offer
from rdma_reference.verbs.ports import Path
from rdma_reference.verbs.queues import CompletionQueue, ReceiveQueue, ReceiveRequest, SendRequest
from rdma_reference.verbs.transport import QpResources, QueuePair, Settings, Transport

PROTOCOLS = ("mrc", "metaroce", "rocev2")
"""What a device offers unless told otherwise. Each is a package beside this module that exposes `TRANSPORT`."""

Result = dict[str, Any]
Arguments = ParamSpec("Arguments")
Named = TypeVar("Named")


def operation(method: Callable[Arguments, Result | None]) -> Callable[Arguments, Result]:
    """Turn a refusal into the result that the device protocol has for it."""

    @wraps(method)
    def answer(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return method(*args, **kwargs) or {}
        except OperationError as error:
            return error.result()

    return answer


class Objects(dict[str, Named]):
    """Objects of one kind, by the names that the suite gave them."""

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def __missing__(self, name: str) -> Named:
        raise Refused(f"there is no {self.kind} {name!r}")

    def check_unused(self, name: str) -> None:
        if name in self:
            raise Refused(f"{self.kind} {name!r} exists already")


class Host:
    """Everything that a reset forgets."""

    def __init__(self, transport: Transport) -> None:
        self.transport = transport
        self.nic = transport.nic
        self.memory = transport.nic.memory
        self.qps = Objects[QueuePair]("QP")
        self.cqs = Objects[CompletionQueue]("CQ")
        self.srqs = Objects[ReceiveQueue]("SRQ")
        self.last_qpn = self.nic.random.randrange(0x01_0100, 0x80_0000)


class Device:
    """`features` keeps only those named, and `parameters` replaces limits; the behaviour follows the profile."""

    def __init__(
        self,
        protocols: Iterable[str] | None = None,
        features: Iterable[str] | None = None,
        parameters: Mapping[str, Any] | None = None,
    ) -> None:
        self._protocols = PROTOCOLS if protocols is None else tuple(protocols)
        self._features = None if features is None else frozenset(features)
        self._parameters = parameters
        self._loaded: dict[str, tuple[type[Transport], Offer]] = {}
        self._current: Host | None = None

    def _load(self, protocol: str) -> tuple[type[Transport], Offer]:
        if protocol not in self._protocols:
            raise Unsupported(f"the device does not offer {protocol}")
        if protocol not in self._loaded:
            transport: type[Transport] = import_module(f"rdma_reference.{protocol}").TRANSPORT
            self._loaded[protocol] = transport, transport.OFFER.narrowed(self._features, self._parameters)
        return self._loaded[protocol]

    @property
    def _host(self) -> Host:
        if self._current is None:
            raise Refused("the device has not been reset")
        return self._current

    @operation
    def hello(self, version: int = 1) -> Result:
        return {"version": 1, "profiles": [self._load(protocol)[1].profile() for protocol in self._protocols]}

    @operation
    def reset(
        self, protocol: str, ports: Sequence[Mapping[str, str]], vector: str = "", dir: str = "", seed: int = 0
    ) -> None:
        transport, offer = self._load(protocol)
        self._current = Host(transport(Nic(offer, seed, ports)))

    @operation
    def allocate(self, buffer: str, length: int) -> Result:
        return {"address": self._host.memory.allocate(buffer, length)}

    @operation
    def register(self, region: str, buffer: str, offset: int, length: int, access: list[str], pd: int = 0) -> Result:
        return {"rkey": self._host.memory.register(region, buffer, offset, length, access, pd)}

    @operation
    def deregister(self, region: str) -> None:
        self._host.memory.deregister(region)

    @operation
    def write_memory(self, buffer: str, offset: int, data: bytes) -> None:
        self._host.memory.view(buffer, offset, len(data))[:] = data

    @operation
    def read_memory(self, buffer: str, offset: int, length: int) -> Result:
        return {"data": bytes(self._host.memory.view(buffer, offset, length))}

    @operation
    def create_cq(self, cq: str, depth: int) -> None:
        self._host.cqs.check_unused(cq)
        self._host.cqs[cq] = CompletionQueue(cq, depth)

    @operation
    def poll_cq(self, cq: str) -> Result:
        return {"completions": self._host.cqs[cq].poll()}

    @operation
    def create_srq(self, srq: str, depth: int, pd: int = 0) -> None:
        self._host.srqs.check_unused(srq)
        self._host.srqs[srq] = ReceiveQueue(pd, depth, shared=True)

    @operation
    def create_qp(
        self,
        qp: str,
        pd: int = 0,
        send_cq: str | None = None,
        recv_cq: str | None = None,
        srq: str | None = None,
        settings: Settings | None = None,
        parent: str | None = None,
        tag: int | None = None,
        send_depth: int | None = None,
        recv_depth: int | None = None,
    ) -> Result:
        """The queues grow as they are filled, so they are at least as deep as was asked for."""
        host = self._host
        host.qps.check_unused(qp)
        most = host.nic.offer.parameters["max_qps"]
        # Tags share their parent's number. Counting the numbers takes long, so it is done only near the limit.
        if parent is None and len(host.qps) >= most and len({pair.qpn for pair in host.qps.values()}) >= most:
            raise Refused("the device has no more QPs")
        host.last_qpn += 1
        resources = QpResources(
            name=qp,
            qpn=host.last_qpn,
            pd=pd,
            send_cq=None if send_cq is None else host.cqs[send_cq],
            recv_cq=None if recv_cq is None else host.cqs[recv_cq],
            receive_queue=ReceiveQueue(pd) if srq is None else host.srqs[srq],
            parent=None if parent is None else host.qps[parent],
            tag=tag,
        )
        host.qps[qp] = host.transport.create_qp(resources, settings or {})
        return {"qpn": host.qps[qp].qpn}

    @operation
    def connect(
        self,
        qp: str,
        peer_qpn: int,
        encapsulation: str,
        paths: Sequence[Mapping[str, Any]],
        settings: Settings | None = None,
        state: str = "rts",
    ) -> None:
        if not paths:
            raise Refused("a QP needs at least one path")
        if state not in ("init", "rtr", "rts"):
            raise Refused(f"a QP cannot be connected into the state {state}")
        parsed = [Path.parse(path, self._host.nic.port(path["port"])) for path in paths]
        self._host.qps[qp].connect(peer_qpn, encapsulation, parsed, settings or {}, state)

    @operation
    def set_state(self, qp: str, state: str) -> None:
        self._host.qps[qp].set_state(state)

    @operation
    def query_qp(self, qp: str) -> Result:
        return {"state": self._host.qps[qp].state}

    @operation
    def destroy_qp(self, qp: str) -> None:
        self._host.qps[qp].destroy()
        del self._host.qps[qp]

    @operation
    def post_send(
        self,
        qp: str,
        id: int,
        opcode: str,
        local: Mapping[str, Any] | None = None,
        flags: Iterable[str] = (),
        **operands: int,
    ) -> None:
        host = self._host
        host.qps[qp].post_send(SendRequest(id, opcode, host.memory.local(local), flags=tuple(flags), **operands))

    @operation
    def post_recv(
        self, id: int, qp: str | None = None, srq: str | None = None, local: Mapping[str, Any] | None = None
    ) -> None:
        host = self._host
        request = ReceiveRequest(id, host.memory.local(local))
        if srq is not None:
            host.srqs[srq].post(request)
        elif qp is None or host.qps[qp].receive_queue.shared:
            raise Refused("a receive needs an SRQ, or a QP with a receive queue of its own")
        else:
            host.qps[qp].post_recv(request)

    @operation
    def configure(self, settings: Settings, qp: str | None = None) -> None:
        (self._host.transport if qp is None else self._host.qps[qp]).configure(settings)

    @operation
    def counters(self, qp: str | None = None) -> Result:
        return {"counters": dict((self._host.transport if qp is None else self._host.qps[qp]).counters())}

    @operation
    def control(self, call: str, arguments: Mapping[str, Any] | None = None) -> Result:
        return self._host.transport.control(call, arguments or {})

    @operation
    def set_port(self, port: int, up: bool) -> None:
        host = self._host
        link = host.nic.port(port)
        if link.up != up:
            link.up = up
            link.waiting.clear()
            host.transport.port_changed(link)
            host.nic.wake()

    # These two run for every frame, so they spare themselves the calls to `operation` and `_host`.

    def deliver(self, frames: Iterable[Mapping[str, Any]]) -> Result:
        try:
            host = self._current or self._host
            for arrival in frames:
                port = host.nic.port(arrival["port"])
                if port.up:
                    host.transport.receive(port, arrival["frame"])
        except OperationError as error:
            return error.result()
        return {}

    def advance(self, until: int) -> Result:
        try:
            host = self._current or self._host
            return host.nic.advance(until, host.transport)
        except OperationError as error:
            return error.result()
