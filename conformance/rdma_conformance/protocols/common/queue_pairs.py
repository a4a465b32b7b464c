"""Following an endpoint's operations, completions and events: its addresses, ports, settings, regions and QPs."""

from abc import ABC, abstractmethod
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from typing import Generic, TypeVar

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.errors import DeviceError
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.protocols.common.endpoint import Settings, WatchedEndpoint
from rdma_conformance.protocols.common.verbs import MemoryRegions
from rdma_conformance.runner.addresses import PortAddress, own_addresses

_Named = TypeVar("_Named")


@dataclass(eq=False, slots=True)
class QpAttributes:
    """What `connect` tells a QP. Each protocol's record of a QP extends this."""

    qpn: int
    peer_qpn: int | None = None
    """None until it is connected."""
    encapsulation: str = ""
    peers: frozenset[bytes] = frozenset()
    """The IP addresses that its paths lead to."""
    ports: int = 0
    """The bit set of those that its paths use."""
    settings: Settings = field(default_factory=dict)

    def connect(self, op: Op, endpoint: WatchedEndpoint) -> None:
        self.peer_qpn, self.encapsulation = op["peer_qpn"], op["encapsulation"]
        self.peers = frozenset(_packed_ip(path["ip"]) for path in op["paths"] if path.get("ip"))
        self.ports = sum({1 << path["port"] for path in op["paths"]})
        self.settings = endpoint.changed(endpoint.settings, op.get("settings", {}))


class FollowingVerbs(Rules, ABC, Generic[_Named]):
    """Live rules. What concerns the whole device goes to `_endpoint`, and what concerns one QP to the methods below."""

    _endpoint: WatchedEndpoint

    def __init__(self, view: View, ledger: Ledger) -> None:
        super().__init__(view, ledger)
        self._named: dict[str, _Named] = {}
        self._regions = MemoryRegions()

    def operation(self, op: Op, result: Result, time: int) -> None:
        endpoint = self._endpoint
        match op["op"]:
            case "reset":
                with suppress(DeviceError):  # The bench reports a device whose addresses cannot be read.
                    ports = endpoint.addresses = own_addresses(list(map(PortAddress.from_text, op["ports"])), result)
                    endpoint.own_addresses = frozenset(each for port in ports for each in vars(port).values())
            case "configure" if "qp" not in op:
                endpoint.configure(op["settings"])
            case "set_port":
                down, bit = endpoint.port_states[-1][1], 1 << op["port"]
                endpoint.port_states += ((time, down & ~bit if op["up"] else down | bit),)
            case "allocate" | "register" | "deregister":
                self._regions.follow(op, result)
            case "create_qp":
                self._named[op["qp"]] = self._create(op, result)
            case "poll_cq":
                for completion in result["completions"]:
                    if completion["status"] != "success" and (failed := self._named.get(str(completion["qp"]))):
                        self._fail(failed, completion["time"])
            case _ if qp := self._named.get(str(op.get("qp") or op.get("arguments", {}).get("qp"))):
                self._follow(qp, op, time)

    def completion(self, completion: Completion) -> None:
        if qp := self._named.get(str(completion["qp"])):
            self._judge_completion(qp, completion)
            if completion["status"] != "success":
                self._fail(qp, completion["time"])

    def event(self, event: Event) -> None:
        if self._is_failure(event["event"]) and (qp := self._named.get(str(event.get("qp")))):
            self._fail(qp, event["time"])

    def _is_failure(self, event: str) -> bool:
        return event.startswith("qp_")

    @abstractmethod
    def _create(self, op: Op, result: Result) -> _Named:
        """The protocol's record of what `create_qp` has made. The methods below get it as `named`."""

    @abstractmethod
    def _follow(self, named: _Named, op: Op, time: int) -> None:
        """An operation that names it has been carried out."""

    @abstractmethod
    def _judge_completion(self, named: _Named, completion: Completion) -> None: ...

    @abstractmethod
    def _fail(self, named: _Named, time: int) -> None:
        """A completion or an event shows that it is in the error state."""


@lru_cache(maxsize=4096)
def _packed_ip(address: str) -> bytes:
    return ip_address(address).packed
