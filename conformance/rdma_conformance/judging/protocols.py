"""What a protocol's folder gives the layers below it, which find it by name."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass

from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import Rules, View


@dataclass(frozen=True)
class Protocol:
    """`protocols/<name>/__init__.py` holds one as `PROTOCOL`. Its steps are found in `protocols/<name>/steps/`."""

    rules: Callable[[View, Ledger], Rules]
    stray_write: str
    """The requirement that is broken when memory changes where nothing may change it."""
    one_address: bool = False
    """Whether a node has the same IP address on all of its ports, so that a QP needs to know only one of its peer."""


def protocol(name: str) -> Protocol:
    found: Protocol = importlib.import_module(f"rdma_conformance.protocols.{name}").PROTOCOL
    return found
