"""One device on the fabric's clock, with the rules watching it."""

from collections.abc import Callable
from typing import Any

from rdma_conformance.devices.base import Op, Result
from rdma_conformance.devices.opening import greet
from rdma_conformance.devices.replies import check_advance, check_result
from rdma_conformance.errors import DeviceError
from rdma_conformance.fabric.events import Events
from rdma_conformance.fabric.faults import FOREVER
from rdma_conformance.fabric.network import Network, Port
from rdma_conformance.fabric.postponed import PostponedRules, Spool
from rdma_conformance.fabric.stacks import Stack
from rdma_conformance.fabric.topology import Node, Topology
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View
from rdma_conformance.judging.watch import Watch
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.addresses import AddressPlan, own_addresses
from rdma_conformance.runner.outcomes import Unsupported, declined
from rdma_conformance.runner.promises import was_promised
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.packet import Packet

_MOST_REPLIES_AT_ONE_INSTANT = 10_000


class PromiseDeclined(Unsupported):
    """The device declined an operation that its profile promises."""


class Host:
    def __init__(
        self, rank: int, node: Node, stack: Stack, events: Events, network: Network, history: int, spool: Spool | None
    ) -> None:
        """With a `spool`, the rules are run only at the end."""
        self.rank, self.node, self.stack = rank, node, stack
        self.name = f"rank {rank} ({stack.device})"
        self.ledger = Ledger()
        self.watch = Watch(self._rules(stack.profile, spool), history) if stack.profile else None
        self.on_completion: Callable[[Host, dict[str, Any]], None] = lambda host, completion: None
        self.device = stack.open()
        self._events, self._network = events, network
        self._clock = 0
        self._wake_at = FOREVER
        self._poll_ns = 0
        self._gives_hints = False

    def _rules(self, profile: Profile, spool: Spool | None) -> Rules:
        view = View(profile.catalogue, profile.readings, profile)
        if spool is None:
            return protocol(view.catalogue.protocol).rules(view, self.ledger)
        return PostponedRules(view, self.ledger, spool, self._decode)

    def _decode(self, frame: bytes) -> Packet | None:
        assert self.watch
        return self.watch.codec.decode(frame)

    def start(self, topology: Topology, name: str, logs: str, seed: int) -> None:
        greet(self.device)
        one_address = bool(self.stack.profile) and protocol(self.stack.protocol).one_address
        given = AddressPlan().ports_of_peer(self.rank + 1, topology.planes, one_address)
        ports = [address.text() for address in given]
        reset = self.call("reset", protocol=self.stack.protocol, vector=name, dir=logs, seed=seed, ports=ports)
        self.addresses = own_addresses(given, reset)
        # A frame takes longer than this to reach any switch, so one that is collected this late is still in time.
        self._poll_ns = topology.delay_ns
        self._network.attach(self.node, [port.ipv6 for port in self.addresses], Port(self._take, self.stack.link_gbps))

    def call(self, op: str, /, **arguments: Any) -> Result:
        """An operation that causes no output."""
        request = {"op": op, **arguments}
        return self._checked(request, self.device.exchange([request])[0])

    def act(self, op: Op) -> None:
        """An operation at the fabric's present time."""
        now = self._events.now
        self._catch_up(now)
        self._checked(op, self.device.exchange([op])[0])
        self._take_outputs(self.device.advance(now), now)

    def _take(self, frame: bytes, plane: int, packet: Packet | None, now: int) -> None:
        if not self._gives_hints:
            self._catch_up(now)
        # With hints it has been woken for all that it had to do before now, and one round trip is enough.
        before, after = self.device.deliver_at(now, [{"port": plane, "frame": frame}])
        if len(before) == 2 and "next" in before and before.get("now") == now:  # No output.
            self._clock = now
        else:
            self._take_outputs(before, now)
            if self._clock < now:
                raise DeviceError(f"the device acted at {self._clock} ns, before the time that it gave as `next`")
        if self.watch:
            self.watch.delivered(frame, plane, now, packet)
        self._take_outputs(after, now)

    def _wake(self, _: None, now: int) -> None:
        if self._wake_at == now:
            self._wake_at = FOREVER
            self._take_outputs(self.device.advance(now), now)
            if self._clock < now:
                self._catch_up(now)

    def _catch_up(self, now: int) -> None:
        for _ in range(_MOST_REPLIES_AT_ONE_INSTANT):
            if self._clock >= now:
                return
            self._take_outputs(self.device.advance(now), now)
        raise DeviceError(f"the device floods: it does not get past {self._clock} ns")

    def _take_outputs(self, result: Result, now: int) -> None:
        """Of an `advance` until `now`."""
        outputs = check_advance(result, self._clock, now, len(self.addresses))
        self._clock, self._gives_hints = result["now"], "next" in result
        upcoming = result["next"] if self._gives_hints else self._clock + self._poll_ns
        if type(upcoming) is int and upcoming < self._wake_at and self._wake_at > now + 1:
            self._wake_at = upcoming if upcoming > now else now + 1
            self._events.at(self._wake_at, self._wake)
        if not outputs:
            return
        watch, frames = self.watch, result.get("frames") or ()
        for output in frames:
            frame, plane, time = output["frame"], output["port"], output["time"]
            self._network.send(self.node, plane, frame, time, watch.sent(frame, plane, time) if watch else None)
        if outputs > len(frames):
            self._report(result)

    def _report(self, result: Result) -> None:
        watch = self.watch
        for completion in result.get("completions") or ():
            if watch:
                watch.completion(completion)
            self.on_completion(self, completion)
        if watch:
            for event in result.get("events") or ():
                watch.event(event)

    def _checked(self, op: Op, result: Result) -> Result:
        check_result(op, result)
        if "error" in result:
            cause, profile = (
                f"{op['op']} was {result['error']} by {self.stack.device}: {result.get('message')}",
                self.stack.profile,
            )
            promised = self.watch and profile and was_promised(declined(op, result), profile, self.watch.tally)
            raise (PromiseDeclined if promised else Unsupported)(cause)
        if self.watch and op["op"] != "read_memory":  # Checking the data would push all frames out of the trace.
            self.watch.operation(op, result, self._clock)
        return result
