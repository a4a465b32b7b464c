"""How a parameter of a profile is measured on a device. A protocol may list its own in `protocols/<name>/probes.py`."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Declined, NotJudged
from rdma_conformance.spec.profile import Profile


@dataclass(frozen=True)
class Laboratory:
    """A device to experiment on, and what is known of it so far. What the rules find here is not recorded."""

    profile: Profile
    new_bench: Callable[[Profile], Bench]

    def bench(self, **assumed: Any) -> Bench:
        """Reset the device. The steps then take these parameters for granted."""
        return self.new_bench(replace(self.profile, parameters=self.profile.parameters | assumed))

    def accepts(self, action: Callable[[Bench], object], **assumed: Any) -> bool:
        """Whether the device, after a reset, carries out every operation of the action."""
        bench = self.bench(**assumed)
        try:
            action(bench)
            bench.call_many()
        except Declined:
            return False
        return True


def largest(candidates: Sequence[int], works: Callable[[int], object]) -> int:
    """The last of the candidates that works, given that all before it do. Raises NotJudged if none does."""
    if not (candidates and works(candidates[0])):
        raise NotJudged("the experiment did not work even with the smallest value")
    return candidates[bisect_left(candidates, True, lo=1, key=lambda value: not works(value)) - 1]


def first(candidates: Iterable[int], works: Callable[[int], object]) -> int:
    """The first of the candidates that works. Raises NotJudged if none does."""
    for value in candidates:
        if works(value):
            return value
    raise NotJudged("the experiment did not work with any value")


@dataclass(frozen=True)
class Measurement:
    """`measure` gives the parameter's value, or raises one of `runner.outcomes`.

    The first line of its docstring tells the user how the value was found.
    """

    parameter: str
    measure: Callable[[Laboratory], Any]
    may_declare: Literal["the same", "less", "more"] = "the same"
    """What else a right profile may say: it may understate a capacity, and overstate a delay."""
    role: str | None = None
    needs: Sequence[str] = ()
    with_margin: Callable[[Any], Any] = lambda value: value
    """Turns what was measured into what should be declared."""
    explains_failures: bool = False
    """Whether a run measures it after a failure. Only for experiments of a few packets."""

    def agrees(self, declared: Any, measured: Any) -> bool:
        if isinstance(measured, list):
            return set(declared) <= set(measured)
        if self.may_declare == "the same":
            return bool(declared == measured)
        return bool(declared <= measured if self.may_declare == "less" else declared >= measured)


@dataclass(frozen=True)
class Probes:
    """What `protocols/<name>/probes.py` offers under the name PROBES."""

    measurements: Sequence[Measurement] = ()
    """They are taken in this order, after those that all protocols share."""
    allowances: Collection[str] = ()
    """Features that excuse a behaviour. The probe says where one would help, and never lists it."""
    witnesses: Mapping[str, str] = field(default_factory=dict)
    """For a choice that its section does not lead to: a glob on the vectors that tell its alternatives apart."""
