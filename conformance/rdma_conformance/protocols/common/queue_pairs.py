"""The endpoint's QPs, regions and addresses, followed through the operations that it carries out."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from typing import Any, Generic, Protocol, TypeVar

from rdma_conformance.devices.base import Completion, Event, Op, Result
from rdma_conformance.protocols.common.endpoint import WatchedEndpoint
from rdma_conformance.protocols.common.verbs import MemoryRegions
from rdma_conformance.wire.packet import Packet


@dataclass(eq=False)
class Attributes:
    """One connection of a QP, as its operations set it up."""

    qpn: int
    peer_qpn: int
    pd: int
    encapsulation: str
    peers: frozenset[bytes]
    planes: int
    settings: dict[str, Any]
    state: str
    polled: bool
    """Its completions wait in a queue, which can overflow, until they are polled."""
    regions: MemoryRegions
    reuse_suspected: tuple[str, ...]
    """The requirement that a reset forgets, if the QP had an earlier connection on which it did nothing wrong."""
    closed: bool = False
    """The QP has been reset or destroyed."""
    ended_at: int | None = None
    """When it was seen to fail, or was reset or destroyed."""
    _changes: list[tuple[int, str, Any]] = field(default_factory=list)

    def change(self, settings: dict[str, Any], time: int) -> None:
        self._changes += [(time, name, self.settings.get(name)) for name in settings]
        self.settings |= settings

    def since(self, name: str, time: int) -> set[Any]:
        """Every value that a setting has had from `time` on."""
        return {self.settings[name]} | {old for at, changed, old in self._changes if changed == name and at >= time}

    def end(self, time: int) -> None:
        if self.ended_at is None:
            self.ended_at = time


class FollowedConnection(Protocol):
    """A protocol's rules for one connection."""

    attributes: Attributes

    def post(self, request: Op, has_local_buffer: bool) -> None: ...


_Rules = TypeVar("_Rules", bound=FollowedConnection)


@dataclass
class _QueuePair(Generic[_Rules]):
    qpn: int
    pd: int
    polled: bool
    receives: deque[Any] = field(default_factory=deque)
    connection: _Rules | None = None


class QueuePairs(Generic[_Rules]):
    """`connect` makes the rules for a new connection, from its attributes and the ids of its posted receives."""

    def __init__(
        self, endpoint: WatchedEndpoint, connect: Callable[[Attributes, deque[Any]], _Rules], reset_forgets: str
    ) -> None:
        self.by_qpn: dict[int, _Rules] = {}
        self.by_peer: dict[tuple[bytes, int], _Rules] = {}
        """By the peer's address and QP number."""
        self.own_addresses: set[bytes] = set()
        self.neighbours: set[tuple[int, bytes]] = set()
        """The MAC addresses that frames may go to, each with the port behind which it lies."""
        self._endpoint, self._new_rules, self._reset_forgets = endpoint, connect, reset_forgets
        self._named: dict[str, _QueuePair[_Rules]] = {}
        self._regions = MemoryRegions()

    def named(self, name: Any) -> _Rules | None:
        qp = self._named.get(name) if isinstance(name, str) else None
        return qp.connection if qp else None

    def follow(self, op: Op, result: Result, time: int) -> None:
        match op["op"]:
            case "reset":
                for port in (*op["ports"], *(result.get("ports") or ())):
                    self._own(port)
            case "allocate" | "register" | "deregister":
                self._regions.follow(op, result)
            case "create_qp":
                self._named[op["qp"]] = _QueuePair(result["qpn"], op.get("pd", 0), "recv_cq" in op or "send_cq" in op)
            case "poll_cq":
                for completion in result["completions"]:
                    self.follow_completion(completion)
            case "control" if path := op.get("arguments", {}).get("path"):
                self.neighbours.add(_neighbour(path))
            case "configure" if "qp" not in op:
                self._endpoint.settings |= op["settings"]
            case _ if qp := self._named.get(op.get("qp", "")):
                self._follow_qp(qp, op, time)

    def follow_completion(self, completion: Completion) -> None:
        if completion["status"] != "success" and (connection := self.named(completion["qp"])):
            connection.attributes.end(completion["time"])

    def follow_event(self, event: Event) -> None:
        if event["event"].startswith("qp_") and (connection := self.named(event.get("qp"))):
            connection.attributes.end(event["time"])

    def wrong_address(self, sent: Packet) -> str | None:
        """The field in which a packet has an address that is not the endpoint's own, or not a neighbour's."""
        fields = sent.fields
        if (sent.port, fields["eth.dst"]) not in self.neighbours:
            return "eth.dst"
        if fields["eth.src"] not in self.own_addresses:
            return "eth.src"
        return None if fields["ip.src"] in self.own_addresses else "ip.src"

    def _follow_qp(self, qp: _QueuePair[_Rules], op: Op, time: int) -> None:
        connection = qp.connection
        match op["op"], op.get("state"):
            case "connect", _:
                self._connect(qp, op)
            case "post_recv", _:
                qp.receives.append(op["id"])
            case _ if connection is None:
                pass
            case "post_send", _:
                connection.post(op, self._regions.has_local_buffer(op, qp.pd))
            case "configure", _:
                connection.attributes.change(op["settings"], time)
            case ("destroy_qp", _) | ("set_state", "reset"):
                connection.attributes.end(time)
                connection.attributes.closed = True
                qp.connection, qp.receives = None, deque()
            case "set_state", "error":
                connection.attributes.end(time)
            case "set_state", _:
                connection.attributes.state = op["state"]

    def _connect(self, qp: _QueuePair[_Rules], op: Op) -> None:
        peers = frozenset(packed_ip(path["ip"]) for path in op["paths"])
        settings = self._endpoint.settings | op.get("settings", {})
        state = op.get("state", "rts")
        reused = qp.qpn in self.by_qpn and not self._endpoint.ledger.breaches
        planes = len(op["paths"])
        attributes = Attributes(
            qp.qpn,
            op["peer_qpn"],
            qp.pd,
            op["encapsulation"],
            peers,
            planes,
            settings,
            state,
            qp.polled,
            self._regions,
            (self._reset_forgets,) * reused,
        )
        qp.connection = self.by_qpn[qp.qpn] = self._new_rules(attributes, qp.receives)
        self.by_peer |= {(peer, op["peer_qpn"]): qp.connection for peer in peers}
        self.neighbours.update(map(_neighbour, op["paths"]))

    def _own(self, port: Op) -> None:
        try:
            self.own_addresses |= {packed_ip(port[name]) for name in ("ipv4", "ipv6") if name in port}
            self.own_addresses |= {_mac(port["mac"])} if "mac" in port else set()
        except (ValueError, TypeError, AttributeError):
            # The bench reports a device whose addresses cannot be read.
            return


@lru_cache(maxsize=4096)
def packed_ip(address: str) -> bytes:
    return ip_address(address).packed


def _neighbour(path: Op) -> tuple[int, bytes]:
    return path["port"], _mac(path["mac"])


def _mac(text: str) -> bytes:
    return bytes.fromhex(text.replace(":", ""))
