"""Putting a variant through the suite, and saying whether the suite got it right."""

import contextlib
import hashlib
import itertools
import json
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from proof.catalogue import Variant, edited_sources, variants
from rdma_conformance import locator
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.errors import InputError
from rdma_conformance.files import write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.session.worker import Settings, Worker
from rdma_conformance.spec.profile import overridden
from rdma_conformance.vectors import Vector, is_long, load_vectors, matches_id, scenario_of, shown_by

_COMPLAINTS_SHOWN = 8


def tests_of(
    address: str, protocol: str, vectors: Sequence[Vector], seed: int = 0, declared: Mapping[str, Any] | None = None
) -> Iterator[Test]:
    """`declared` is laid over the profile in the device's greeting, as a `--profile` file is."""
    device = open_device(address)
    profile = overridden(choose_profiles(greet(device), protocol)[protocol].to_dict(), declared or {})
    settings = Settings(address, {protocol: profile}, Path("reports/proof"), seed=seed, timeout=5)
    with contextlib.closing(Worker(settings, device)) as worker:
        for vector in vectors:
            yield worker.run(vector).test


def spread(vectors: Sequence[Vector], seed: int = 0) -> list[Vector]:
    """One vector of every scenario, then a second of each, and so on: the quickest way to meet a fault."""
    rng = random.Random(seed)
    groups = [list(group) for _, group in itertools.groupby(vectors, lambda vector: scenario_of(vector["id"]))]
    rounds = itertools.zip_longest(*(rng.sample(group, len(group)) for group in rng.sample(groups, len(groups))))
    return [vector for one_round in rounds for vector in one_round if vector]


def short_vectors(protocol: str) -> list[Vector]:
    return [vector for vector in load_vectors(protocol).vectors if not is_long(vector)]


def sample(protocol: str, count: int, seed: str) -> list[Vector]:
    """One vector each of `count` scenarios. Drawn by hash, so that a new scenario hardly changes the draw."""

    def rank(name: str) -> bytes:
        return hashlib.sha256(f"{seed}/{name}".encode()).digest()

    shuffled = sorted(short_vectors(protocol), key=lambda vector: rank(vector["id"]))
    one_each = {scenario_of(vector["id"]): vector for vector in shuffled}
    return [one_each[scenario] for scenario in sorted(one_each, key=rank)[:count]]


class Catch(NamedTuple):
    caught: bool
    detail: str
    """The vector that caught it, or else what came instead."""
    broken: Sequence[str] = ()
    """Every requirement that this vector blamed."""


def try_fault(fault: Variant, everywhere: bool = False) -> Catch:
    """Whether a vector's first finding names the requirement that the fault breaks."""
    vectors = load_vectors(fault.protocol).vectors
    if everywhere:
        relevant = sorted(spread(vectors), key=lambda vector: (is_long(vector), fault.breaks not in shown_by(vector)))
    elif fault.caught_by:
        relevant = spread([vector for vector in vectors if matches_id(fault.caught_by, vector["id"])])
    else:
        relevant = sorted(spread([vector for vector in vectors if fault.breaks in shown_by(vector)]), key=is_long)
    instead: dict[str, str] = {}
    for test in tests_of(fault.address, fault.protocol, relevant):
        first = test["findings"][0]["requirement"] if test["findings"] else test["outcome"]
        if first == f"{fault.protocol}/{fault.breaks}":
            return Catch(True, test["id"], [finding["requirement"] for finding in test["findings"]])
        instead.setdefault(first, test["id"])
    seen = "; ".join(f"{first} in {name}" for first, name in list(instead.items())[:5])
    return Catch(False, f"{len(relevant)} vectors gave {seen}" if relevant else "no vector shows it: add caught_by")


def try_legal(parts: Sequence[Variant], vectors: Sequence[Vector], seed: int = 0) -> list[str]:
    address = "+".join([parts[0].address, *(variant.name for variant in parts[1:])])
    return complaints_in(tests_of(address, parts[0].protocol, vectors, seed))


def complaints_in(tests: Iterable[Test]) -> list[str]:
    """What the suite holds against a legal device: a broken MUST, an error, a vector not judged, a contradiction."""
    complaints = []
    for test in tests:
        if test["outcome"] in ("fail", "error", "not_judged"):
            cause = test.get("cause") or "{requirement}: {message}".format(**test["findings"][0])
            complaints.append(f"{test['outcome']} {test['id']}: {cause}")
        elif "contradiction" in test:
            complaints.append(f"contradiction {test['id']}: {test['contradiction']}")
    return complaints


def print_complaints(device: str, complaints: Sequence[str]) -> None:
    """Shows one for each scenario, since the vectors of a scenario mostly fail alike."""
    if complaints:
        by_scenario = {scenario_of(line.split()[1].rstrip(":")): line for line in complaints}
        print(f"WRONGED {device} in {len(complaints)} vectors of {len(by_scenario)} scenarios")
        print(*(f"  {line}" for line in list(by_scenario.values())[:_COMPLAINTS_SHOWN]), sep="\n", flush=True)


def combination(protocol: str, seed: int, size: int = 4) -> list[Variant]:
    """A seeded draw of legal variations that can be made together."""
    legal = list(variants(protocol, "legal").values())
    chosen: list[Variant] = []
    for variant in random.Random(seed).sample(legal, len(legal)):
        if len(chosen) < size and not any(_clash(variant, other) for other in chosen):
            with contextlib.suppress(InputError):  # Both edit the same line.
                edited_sources([*chosen, variant])
                chosen.append(variant)
    return chosen


def record(name: str, broken_by: Mapping[str, str]) -> None:
    """Store, for `spec coverage`, which device each requirement was seen to fail on."""
    text = json.dumps({"format": 1, "requirements": dict(sorted(broken_by.items()))}, indent=1)
    write_whole(locator.SEEN_TO_FAIL / f"{name}.json", text + "\n")


def _clash(one: Variant, other: Variant) -> bool:
    return one.name in other.conflicts or other.name in one.conflicts or bool(one.parameters.keys() & other.parameters)
