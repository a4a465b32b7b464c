"""A step that has nothing to look at must not credit the clauses that it shows."""

from collections.abc import Sized
from typing import TypeVar

from rdma_conformance.runner.outcomes import Unobserved

_Items = TypeVar("_Items", bound=Sized)


def looked_at(items: _Items, what: str, at_least: int = 1) -> _Items:
    """Gives the items that a step is about to judge, or ends the step without credit if there are too few."""
    if len(items) < at_least:
        raise Unobserved(f"there is no {what} to look at" if not items else f"it takes more than one {what} to tell")
    return items
