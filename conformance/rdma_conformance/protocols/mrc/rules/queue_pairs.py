"""The endpoint's QPs, regions and addresses, followed through the operations that it carries out."""

from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

from rdma_conformance.protocols.mrc.rules.context import Attributes, Context, Region
from rdma_conformance.protocols.mrc.rules.requester import RequesterRules
from rdma_conformance.protocols.mrc.rules.responder import ResponderRules

Op = Mapping[str, Any]


class Connection:
    def __init__(self, context: Context, attributes: Attributes, receives: deque[Any]) -> None:
        self.attributes = attributes
        self.requester = RequesterRules(context, attributes)
        self.responder = ResponderRules(context, attributes, receives)
        self.closed = False
        """The QP has been reset or destroyed."""


@dataclass
class _QueuePair:
    qpn: int
    pd: int
    polled: bool
    receives: deque[Any] = field(default_factory=deque)
    connection: Connection | None = None


class QueuePairs:
    def __init__(self, context: Context) -> None:
        self.by_qpn: dict[int, Connection] = {}
        self.by_peer: dict[tuple[bytes, int], Connection] = {}
        """By the peer's address and QP number."""
        self.own_addresses: set[bytes] = set()
        self.neighbours: set[tuple[int, bytes]] = set()
        """The MAC addresses that frames may go to, each with the port behind which it lies."""
        self._context = context
        self._named: dict[str, _QueuePair] = {}
        self._buffers: dict[str, int] = {}
        self._keys: dict[str, int] = {}

    def named(self, name: Any) -> Connection | None:
        qp = self._named.get(name) if isinstance(name, str) else None
        return qp.connection if qp else None

    def follow(self, op: Op, result: Op, time: int) -> None:
        regions = self._context.regions
        match op["op"]:
            case "reset":
                for port in (*op["ports"], *(result.get("ports") or ())):
                    self._own(port)
            case "set_port":
                self._context.port_was_down |= not op["up"]
            case "allocate":
                self._buffers[op["buffer"]] = result["address"]
            case "register":
                start = self._buffers.get(op["buffer"], 0) + op["offset"]
                self._keys[op["region"]] = result["rkey"]
                writable = "remote_write" in op["access"]
                regions[result["rkey"]] = Region(start, start + op["length"], writable, op.get("pd", 0))
            case "deregister":
                regions.pop(self._keys.pop(op["region"], -1), None)
            case "create_qp":
                self._named[op["qp"]] = _QueuePair(result["qpn"], op.get("pd", 0), "recv_cq" in op or "send_cq" in op)
            case "control" if path := op.get("arguments", {}).get("path"):
                self.neighbours.add(_neighbour(path))
            case "configure" if "qp" not in op:
                self._context.settings |= op["settings"]
            case _ if qp := self._named.get(op.get("qp", "")):
                self._follow_qp(qp, op, time)

    def _follow_qp(self, qp: _QueuePair, op: Op, time: int) -> None:
        connection = qp.connection
        match op["op"], op.get("state"):
            case "connect", _:
                self._connect(qp, op)
            case "post_recv", _:
                qp.receives.append(op["id"])
            case _ if connection is None:
                pass
            case "post_send", _:
                connection.requester.work.post(op, self._can_be_sent(op, qp.pd))
            case "configure", _:
                connection.attributes.change(op["settings"], time)
            case ("destroy_qp", _) | ("set_state", "reset"):
                connection.attributes.end(time)
                connection.closed = True
                qp.connection, qp.receives = None, deque()
            case "set_state", "error":
                connection.attributes.end(time)
            case "set_state", _:
                connection.attributes.state = op["state"]

    def _connect(self, qp: _QueuePair, op: Op) -> None:
        peers = frozenset(_packed(path["ip"]) for path in op["paths"])
        settings = self._context.settings | op.get("settings", {})
        state = op.get("state", "rts")
        reused = qp.qpn in self.by_qpn and not self._context.ledger.breaches
        planes = len(op["paths"])
        attributes = Attributes(
            qp.qpn, op["peer_qpn"], qp.pd, op["encapsulation"], peers, planes, settings, state, qp.polled, reused
        )
        qp.connection = self.by_qpn[qp.qpn] = Connection(self._context, attributes, qp.receives)
        self.by_peer |= {(peer, op["peer_qpn"]): qp.connection for peer in peers}
        self.neighbours.update(map(_neighbour, op["paths"]))

    def _can_be_sent(self, op: Op, pd: int) -> bool:
        local = op.get("local")
        if op["opcode"] not in ("write", "write_imm"):
            return False
        if not local or not local["length"]:
            return True
        region = self._context.regions.get(self._keys.get(local["region"], -1))
        if region is None or region.pd != pd:
            return False
        return bool(0 <= local["offset"] <= region.end - region.start - local["length"])

    def _own(self, port: Op) -> None:
        try:
            self.own_addresses |= {_packed(port[name]) for name in ("ipv4", "ipv6") if name in port}
            self.own_addresses |= {_mac(port["mac"])} if "mac" in port else set()
        except (ValueError, TypeError, AttributeError):
            # The bench reports a device whose addresses cannot be read.
            return


@lru_cache(maxsize=4096)
def _packed(address: str) -> bytes:
    return ip_address(address).packed


def _neighbour(path: Op) -> tuple[int, bytes]:
    return path["port"], _mac(path["mac"])


def _mac(text: str) -> bytes:
    return bytes.fromhex(text.replace(":", ""))
