"""Ending a step without credit or blame: it has nothing to look at, or the device is too small for it."""

from collections.abc import Sized
from typing import TypeVar

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Unobserved, Unsupported

_Items = TypeVar("_Items", bound=Sized)


def looked_at(items: _Items, what: str, at_least: int = 1) -> _Items:
    """Gives the items that a step is about to judge, or ends the step without credit if there are too few."""
    if len(items) < at_least:
        raise Unobserved(f"there is no {what} to look at" if not items else f"it takes more than one {what} to tell")
    return items


def require_limits(bench: Bench, **needed: int) -> None:
    """The vector is unsupported unless each of these parameters of the profile is at least so large."""
    for limit, value in needed.items():
        if value > bench.profile[limit]:
            raise Unsupported(f"the vector needs {limit} of {value}, and the profile has {bench.profile[limit]}")
