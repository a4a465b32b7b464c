"""One run of one workload on one fabric."""

import contextlib
import gc
import random
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from rdma_conformance.errors import DeviceError
from rdma_conformance.fabric.connections import Connector
from rdma_conformance.fabric.events import Events
from rdma_conformance.fabric.faults import Fault
from rdma_conformance.fabric.host import Host
from rdma_conformance.fabric.network import Network, Switches
from rdma_conformance.fabric.postponed import Spool
from rdma_conformance.fabric.stacks import Stack
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.traffic import Traffic
from rdma_conformance.fabric.workloads import Message, Workload
from rdma_conformance.protocols.common.pairing import ConnectionGoals
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.outcomes import Unsupported

_TIMEOUT_IN_ROUND_TRIPS = 8
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
_HISTORY = 4000
"""Entries of trace, shared out among the hosts."""
_MOST_QPS_JUDGED_LIVE = 8192
"""With more, the hosts are judged after the run, which saves memory."""


@dataclass(frozen=True)
class Setup:
    topology: Topology = field(default_factory=Topology)
    switches: Switches = field(default_factory=Switches)
    faults: Sequence[Fault] = ()
    workload: Workload = field(default_factory=Workload)
    mtu: int = 4096
    settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    """By protocol, for every QP."""
    deadline_ns: int = 20_000_000


class Experiment:
    """Raises Unsupported if the devices cannot play it, and DeviceError if one breaks down."""

    def __init__(self, setup: Setup, stacks: Sequence[Stack], seed: int) -> None:
        """The ranks take the stacks in turn."""
        self.setup, self._stacks, self._seed = setup, stacks, seed
        self.events, self.messages = Events(), setup.workload.plan()
        self.hosts: list[Host] = []
        self.damaged: list[Message] = []
        self._rng = random.Random(seed)
        first = stacks[0]
        hooks = protocol(first.protocol).pairing if first.profile else None
        # A transport without source routing is hashed, whatever the switches could do.
        self.switches = setup.switches if hooks and hooks.steer else replace(setup.switches, routing="ecmp")
        self.network = Network(self.events, setup.topology, self.switches, setup.faults, random.Random(seed))
        if hooks and hooks.trim:
            self.network.trim = partial(_trim, first)
        self.traffic = Traffic(self.hosts, self.messages, setup.workload.outstanding, self.events)

    def run(self, name: str = "fabric", logs: str = "logs") -> "Experiment":
        with self.started(name, logs):
            self.events.run(self.setup.deadline_ns)
            self._check_data()
        return self

    @contextlib.contextmanager
    def started(self, name: str = "fabric", logs: str = "logs") -> Iterator[None]:
        setup, topology = self.setup, self.setup.topology
        self._check_offer()
        qps = len({(message.sender, message.receiver, message.qp) for message in self.messages})
        file = tempfile.TemporaryFile() if qps > _MOST_QPS_JUDGED_LIVE else None  # noqa: SIM115
        spool = Spool(file) if file else None
        try:
            for rank, node in enumerate(topology.place(setup.workload.ranks, setup.workload.placement, self._rng)):
                stack = self._stacks[rank % len(self._stacks)]
                history = _HISTORY // setup.workload.ranks
                self.hosts.append(Host(rank, node, stack, self.events, self.network, history, spool))
                self.hosts[-1].start(topology, name, f"{logs}/rank{rank}", self._rng.getrandbits(32))
            if len({host.addresses[0].ipv6 for host in self.hosts}) < len(self.hosts):
                raise Unsupported("two devices keep the same address, instead of taking the one that they are given")
            round_trip = topology.round_trip_ns(setup.mtu)
            goals = ConnectionGoals(setup.mtu, _TIMEOUT_IN_ROUND_TRIPS * round_trip, round_trip_ns=round_trip)
            settings = setup.settings.get(self._stacks[0].protocol, {})
            Connector(topology, self.switches.routing, goals, settings, self._seed).connect(self.hosts, self.messages)
            self.traffic.start(self._rng)
            with _rare_collections():
                yield
        except DeviceError as error:
            tails = "".join(host.device.log_tail() for host in self.hosts).strip()
            raise type(error)(f"{error}\n{tails[-2000:]}".strip()) from None
        finally:
            if file:
                file.close()
            for host in self.hosts:
                host.device.close()

    def _check_offer(self) -> None:
        roles = {
            (rank % len(self._stacks), role)
            for message in self.messages
            for rank, role in ((message.sender, "requester"), (message.receiver, "responder"))
        }
        for index, role in sorted(roles):
            stack, planes, mtu = self._stacks[index], self.setup.topology.planes, self.setup.mtu
            if lacking := {message.opcode for message in self.messages} - set(stack.opcodes()):
                raise Unsupported(f"{stack.title} on {stack.device} has no {min(lacking)}")
            if stack.profile and (cause := stack.profile.lacks([role], ["ipv6"])):
                raise Unsupported(f"{stack.device}: {cause}")
            if stack.profile and (stack.profile["ports"] < planes or mtu not in stack.profile["mtus"]):
                raise Unsupported(f"{stack.device} does not have {planes} ports with an MTU of {mtu}")

    def _check_data(self) -> None:
        self.damaged = self.traffic.damaged()
        for host in self.hosts:
            if host.watch:
                host.watch.rules.finish(self.events.now)


@contextlib.contextmanager
def _rare_collections() -> Iterator[None]:
    """Packets make no cycles, and the collector would search the state of every NIC for them again and again."""
    usual = gc.get_threshold()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _trim(stack: Stack, frame: bytes) -> bytes | None:
    assert stack.profile
    codec, trim = stack.profile.catalogue.codec(stack.profile.interpretations), protocol(stack.protocol).pairing.trim
    packet = codec.decode(frame)
    return trim(codec, packet) if trim and packet else None
