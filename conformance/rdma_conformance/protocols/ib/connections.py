"""Live rules for QPs that are one reliable connection each, and that begin afresh whenever they are connected."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from rdma_conformance.devices.base import Completion, Op, Result
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.common.endpoint import Settings
from rdma_conformance.protocols.common.queue_pairs import FollowingVerbs, QpAttributes
from rdma_conformance.protocols.common.verbs import MemoryRegions
from rdma_conformance.protocols.ib.transport import PSN_MASK
from rdma_conformance.wire.packet import Packet


@dataclass(eq=False, slots=True, kw_only=True)
class ConnectedQp(QpAttributes):
    """A QP from one `connect` until it is reset or destroyed."""

    peer_qpn: int = 0
    pd: int
    polled: bool
    """Its completions wait in a queue, which can overflow, until they are polled."""
    regions: MemoryRegions
    receives: deque[int]
    """The ids of those that are posted."""
    state: str = "init"
    reuse_suspected: tuple[str, ...] = ()
    """The requirement that a reset forgets, if the QP had an earlier connection on which it did nothing wrong."""
    closed: bool = False
    """The QP has been reset or destroyed."""
    ended_at: int | None = None
    """When it was seen to fail, or was reset or destroyed."""
    _changes: tuple[tuple[int, str, Any], ...] = ()

    def request_psn(self, number: int) -> int:
        """Of the request that reaches it so many packets after the first."""
        return int(self.settings["rq_psn"] + number) & PSN_MASK

    def change(self, settings: Settings, time: int) -> None:
        self._changes += tuple((time, name, self.settings.get(name)) for name in settings)
        self.settings |= settings

    def since(self, name: str, time: int) -> set[Any]:
        """Every value that a setting has had from `time` on."""
        return {self.settings[name]} | {old for at, changed, old in self._changes if changed == name and at >= time}


class FollowedConnection(Protocol):
    """A protocol's rules for one connection."""

    qp: ConnectedQp

    def post(self, request: Op, has_local_buffer: bool) -> None: ...

    def judge_completion(self, completion: Completion) -> None: ...


_Rules = TypeVar("_Rules", bound=FollowedConnection)


@dataclass(slots=True)
class _Created(Generic[_Rules]):
    qpn: int
    pd: int
    polled: bool
    receives: deque[int] = field(default_factory=deque)
    connection: _Rules | None = None


class FollowingConnections(FollowingVerbs[_Created[_Rules]]):
    """`new_rules` makes those for one connection. `reset_forgets` is the requirement that no old one shows in it."""

    def __init__(
        self, view: View, ledger: Ledger, new_rules: Callable[[ConnectedQp], _Rules], reset_forgets: str
    ) -> None:
        super().__init__(view, ledger)
        self._new_rules, self._reset_forgets = new_rules, reset_forgets
        self._by_qpn: dict[int, _Rules] = {}
        self._by_peer: dict[tuple[bytes, int], _Rules] = {}
        """By the peer's address and QP number."""
        self._neighbours: set[tuple[int, bytes]] = set()
        """The MAC addresses that frames may go to, each with the port behind which it lies."""

    def _judge_addresses(self, sent: Packet, requirement: str) -> None:
        """A packet has the endpoint's own addresses, and goes to a neighbour."""
        fields, own = sent.fields, self._endpoint.own_addresses
        if not own:
            return
        if (sent.port, fields["eth.dst"]) not in self._neighbours:
            wrong = "eth.dst"
        elif fields["eth.src"] not in own or fields["ip.src"] not in own:
            wrong = "ip.src" if fields["eth.src"] in own else "eth.src"
        else:
            self._endpoint.held(requirement)
            return
        message, allowed = f"the {sent.opcode} has the wrong {wrong}", "the address that the port or its path was given"
        self._endpoint.broke(requirement, message, sent, field=wrong, allowed=allowed)

    def _add_neighbour(self, path: Op) -> None:
        self._neighbours.add((path["port"], bytes.fromhex(path["mac"].replace(":", ""))))

    def _create(self, op: Op, result: Result) -> _Created[_Rules]:
        return _Created(result["qpn"], op.get("pd", 0), "recv_cq" in op or "send_cq" in op)

    def _follow(self, named: _Created[_Rules], op: Op, time: int) -> None:
        match op["op"], op.get("state"):
            case "connect", _:
                self._connect(named, op)
            case "post_recv", _:
                named.receives.append(op["id"])
            case _ if named.connection is None:
                pass
            case "post_send", _:
                named.connection.post(op, self._regions.has_local_buffer(op, named.pd))
            case "configure", _:
                named.connection.qp.change(op["settings"], time)
            case ("destroy_qp", _) | ("set_state", "reset"):
                self._fail(named, time)
                named.connection.qp.closed = True
                named.connection, named.receives = None, deque()
            case "set_state", "error":
                self._fail(named, time)
            case "set_state", _:
                named.connection.qp.state = op["state"]

    def _judge_completion(self, named: _Created[_Rules], completion: Completion) -> None:
        if named.connection:
            named.connection.judge_completion(completion)

    def _fail(self, named: _Created[_Rules], time: int) -> None:
        if named.connection and named.connection.qp.ended_at is None:
            named.connection.qp.ended_at = time

    def _connect(self, named: _Created[_Rules], op: Op) -> None:
        connected = ConnectedQp(
            named.qpn, pd=named.pd, polled=named.polled, regions=self._regions, receives=named.receives
        )
        connected.connect(op, self._endpoint)
        connected.state = op.get("state", "rts")
        if named.qpn in self._by_qpn and not self.ledger.breaches:
            connected.reuse_suspected = (self._reset_forgets,)
        named.connection = self._by_qpn[named.qpn] = self._new_rules(connected)
        self._by_peer |= {(peer, connected.peer_qpn): named.connection for peer in connected.peers}
        for path in op["paths"]:
            self._add_neighbour(path)
