"""What a run will cost in simulated time, and the vectors that give the most for the least of it."""

import contextlib
import heapq
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import REFERENCE_FACTORY, PythonDevice, find_factory
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.judging.findings import Test
from rdma_conformance.runner.execute import run_vector, why_unsupported
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, is_house

_RESET_NS = 1000
"""What starting a vector is taken to cost, so that many tiny ones do not look free."""


class Estimate(NamedTuple):
    id: str
    simulated_ns: int
    frames: int
    requirements: frozenset[str]


def rehearse(vectors: Iterable[Vector], profiles: Mapping[str, Profile]) -> Iterator[Estimate]:
    """Run the vectors that the profiles select with the reference standing in for the device."""
    devices = {name: stand_ins(profile) for name, profile in profiles.items()}
    for vector in vectors:
        profile = profiles[vector["protocol"]]
        if why_unsupported(vector, profile):
            continue
        test = _first_that_passes(vector, devices[profile.protocol])
        if test["outcome"] == "unsupported":
            continue
        known = profile.catalogue.requirements
        binding = (
            name for name in test["credits"] if is_house(name) or not profile.exemption(known[name.partition("/")[2]])
        )
        yield Estimate(vector["id"], test["simulated_ns"], test["frames"], frozenset(binding))


def smoke_selection(estimates: Iterable[Estimate], budget_us: int | None = None) -> list[Estimate]:
    """Again and again, the vector with the most further requirements for its time that fits what is left."""
    covered: set[str] = set()
    chosen: list[Estimate] = []
    spent = 0

    def cost(estimate: Estimate) -> float:
        return (estimate.simulated_ns + _RESET_NS) / len(estimate.requirements - covered)

    # A cost only rises as more is covered, so one that is up to date at the top of the heap is the lowest.
    heap = sorted((cost(estimate), estimate) for estimate in estimates if estimate.requirements)
    while heap:
        earlier_cost, estimate = heapq.heappop(heap)
        if estimate.requirements <= covered or (budget_us and spent + estimate.simulated_ns > budget_us * 1000):
            continue
        if cost(estimate) > earlier_cost:
            heapq.heappush(heap, (cost(estimate), estimate))
            continue
        chosen.append(estimate)
        covered |= estimate.requirements
        spent += estimate.simulated_ns
    if not chosen:
        raise InputError("no vector that the profile selects " + ("fits the budget" if budget_us else "shows anything"))
    return chosen


def stand_ins(profile: Profile) -> list[tuple[PythonDevice, Profile]]:
    """The reference with the device's features, limits and timers if it can take them on, and then as it is."""
    reference = partial(find_factory(REFERENCE_FACTORY), protocols=[profile.protocol])
    found = []
    for factory in (partial(reference, features=sorted(profile.features), parameters=profile.parameters), reference):
        with contextlib.suppress(DeviceError, InputError):
            device = PythonDevice(factory)
            found.append((device, choose_profiles(greet(device), profile.protocol)[profile.protocol]))
    return found


def _first_that_passes(vector: Vector, devices: list[tuple[PythonDevice, Profile]]) -> Test:
    for device, profile in devices:
        test = run_vector(vector, device, profile).test
        if test["outcome"] not in ("fail", "error"):
            break
    return test
