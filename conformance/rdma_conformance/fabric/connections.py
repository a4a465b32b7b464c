"""Connecting the QPs that a workload needs, as a job's launcher and a fabric's controller would."""

import itertools
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rdma_conformance.fabric import routing
from rdma_conformance.fabric.host import Host
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.traffic import qp_name
from rdma_conformance.fabric.workloads import Message
from rdma_conformance.protocols.common.pairing import ConnectionGoals, End, Steering
from rdma_conformance.protocols.registry import protocol

MAX_PATHS = 256


class Connector:
    def __init__(
        self, topology: Topology, mode: str, goals: ConnectionGoals, settings: Mapping[str, Any], seed: int
    ) -> None:
        """`mode` is how switches route, and `settings` are the user's, for every QP."""
        self._topology, self._mode, self._goals, self._settings = topology, mode, goals, settings
        self._rng = random.Random(seed)
        self._ends: dict[tuple[int, int], End] = {}
        self._configured: set[int] = set()
        self._steerings: dict[tuple[int, int], Steering] = {}

    def connect(self, hosts: Sequence[Host], messages: Iterable[Message]) -> None:
        pairs = {(min(item.sender, item.receiver), max(item.sender, item.receiver), item.qp) for item in messages}
        for low, high, qp in sorted(pairs):
            ends = [(hosts[low], hosts[high]), (hosts[high], hosts[low])]
            numbers = [self._create(host, peer, qp) for host, peer in ends]
            for (host, peer), peer_qpn in zip(ends, reversed(numbers), strict=True):
                steering = self._steering(host, peer)
                host.call(
                    "connect",
                    qp=qp_name(peer.rank, qp),
                    peer_qpn=peer_qpn,
                    encapsulation=steering.encapsulation,
                    paths=self._paths(host, peer, qp),
                    settings=self._end(host, peer).connect | steering.connect | dict(self._settings),
                )

    def _create(self, host: Host, peer: Host, qp: int) -> int:
        if host.rank not in self._configured:
            self._configured.add(host.rank)
            end = self._end(host, peer)
            if end.device:
                host.call("configure", settings=end.device)
            for control in end.controls:
                host.call("control", **control)
        return int(host.call("create_qp", qp=qp_name(peer.rank, qp))["qpn"])

    def _end(self, host: Host, peer: Host) -> End:
        key = id(host.stack), id(peer.stack)
        if key not in self._ends:
            self._ends[key] = host.stack.end(peer.stack, self._goals)
        return self._ends[key]

    def _paths(self, host: Host, peer: Host, qp: int) -> list[dict[str, Any]]:
        paths = [far.path(plane) for plane, far in enumerate(peer.addresses)]
        # The baseline's QPs have one path each, so they take the planes in turn.
        return paths if host.stack.profile else [paths[(host.rank + peer.rank + qp) % len(paths)]]

    def _steering(self, host: Host, peer: Host) -> Steering:
        """Under source routing, the device is told its paths to each peer."""
        if self._mode == "ecmp":
            return Steering()
        if (host.rank, peer.rank) not in self._steerings:
            topology, steer = self._topology, protocol(host.stack.protocol).pairing.steer
            assert steer and host.stack.profile
            uplinks = list(itertools.product(range(topology.spines), range(topology.cores_per_spine)))
            values = [
                (plane, routing.entropy_value(self._mode, path))
                for plane in range(topology.planes)
                for path in dict.fromkeys(
                    tuple(topology.path(host.node, peer.node, *choice))
                    for choice in self._rng.sample(uplinks, min(len(uplinks), MAX_PATHS // topology.planes))
                )
            ]
            steering = self._steerings[host.rank, peer.rank] = steer(self._mode, peer.rank + 1, values)
            for control in steering.controls:
                host.call("control", **control)
        return self._steerings[host.rank, peer.rank]
