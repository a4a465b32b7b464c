"""All that one protocol gives the rest of the suite."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from types import ModuleType

from rdma_conformance.protocols.common.capture import Connections
from rdma_conformance.protocols.common.migration import Upgrade
from rdma_conformance.protocols.common.pairing import Pairing
from rdma_conformance.protocols.common.peer import Peer
from rdma_conformance.runner.bench import Bench, BenchProtocol


@dataclass(frozen=True, kw_only=True)
class Protocol(BenchProtocol):
    """`protocols/<name>/protocol.py` holds one, and `protocols.registry` hands it out."""

    peer: Callable[[Bench], Peer]
    steps: ModuleType
    """The package of its own steps. Its modules are imported only when a vector is played."""
    before_connect: Collection[str] = ()
    """Those of its public steps that need no QP, and so may come before `connect`."""
    pairing: Pairing
    connections: Connections = field(default_factory=Connections)
    upgrades: Mapping[str, Upgrade] = field(default_factory=dict)
    """For vectors of format 1: what has become of each step that has changed since."""
