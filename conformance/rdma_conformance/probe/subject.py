"""The device under the probe, and the vectors that can be tried on it."""

import json
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.judging.findings import Test, ended_in_error
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.execute import Run, run_vector, why_unsupported
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, is_long, load_vectors, scenario_of


class Subject:
    """`start` gives the device, and starts it anew if `stop` was called, as it is after an error."""

    def __init__(self, protocol: str, start: Callable[[], DeviceHandle], stop: Callable[[], None], logs: Path) -> None:
        self.stop = stop
        self._protocol, self._start, self._logs = protocol, start, logs
        self._tests: dict[tuple[str, str], Test] = {}

    def bench(self, profile: Profile) -> Bench:
        bench = Bench(protocol(profile.protocol), self._start(), profile, seed=0)
        bench.reset(f"{profile.protocol}/probe", str(self._logs), seed=0)
        return bench

    def run(self, vector: Vector, profile: Profile, strict: bool = False, seed: int = 0) -> Run:
        run = run_vector(vector, self._start(), profile, strict=strict, seed=seed, logs=self._logs)
        if ended_in_error(run.test):
            self.stop()
        return run

    def test(self, vector: Vector, profile: Profile) -> Test:
        """The same vector with the same profile gives the same result, so it is run only once."""
        key = vector["id"], repr((sorted(profile.roles), sorted(profile.features), profile.symbols, profile.readings))
        if key not in self._tests:
            self._tests[key] = self.run(vector, profile).test
        return self._tests[key]

    @cached_property
    def vectors(self) -> list[Vector]:
        """The plainest first: those with the fewest needs, and then the fewest steps."""
        short = [vector for vector in load_vectors(self._protocol).vectors if not is_long(vector)]
        return sorted(short, key=lambda vector: (len(vector["needs"]), len(vector["steps"])))

    @cached_property
    def texts(self) -> dict[str, str]:
        """By a vector's id, the text in which it may name a parameter or an interpretation."""
        return {vector["id"]: json.dumps([vector["steps"], vector.get("when")]) for vector in self.vectors}


def varied(vectors: Iterable[Vector], profile: Profile, count: int) -> list[Vector]:
    """The first so many that the profile selects, from as many different scenarios as there are."""
    by_scenario: dict[str, Vector] = {}
    others = []
    for vector in vectors:
        if not why_unsupported(vector, profile) and by_scenario.setdefault(scenario_of(vector["id"]), vector) != vector:
            others.append(vector)
        if len(by_scenario) == count:
            break
    return [*by_scenario.values(), *others][:count]
