"""What a protocol's folder gives the layers below it, which find it by name."""

import importlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View


@dataclass(frozen=True)
class Protocol:
    """`protocols/<name>/__init__.py` holds one as `PROTOCOL`. Its steps are found in `protocols/<name>/steps/`."""

    rules: Callable[[View, Ledger], Rules]
    peer: Callable[[Any], Any]
    """Makes the other end of a bench's connections: a `protocols.common.peer.Peer`."""
    stray_write: str
    """The requirement that is broken when memory changes where nothing may change it."""
    upgrades: Mapping[str, Any] = field(default_factory=dict)
    """For vectors of format 1: a `protocols.common.migration.Upgrade` for each step that has changed since."""
    one_address: bool = False
    """Whether a node has the same IP address on all of its ports, so that a QP needs to know only one of its peer."""


def protocol(name: str) -> Protocol:
    found: Protocol = importlib.import_module(f"rdma_conformance.protocols.{name}").PROTOCOL
    return found
