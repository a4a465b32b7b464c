"""The faulty devices that triage is measured on, and the part of the suite that each is put through."""

import json
import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from proof import trials
from proof.catalogue import Variant, variants
from proof.outside.catalogue import outsiders
from proof.outside.devices import FOLDER
from rdma_conformance.files import file_stem, write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.vectors import Vector, is_long, load_vectors, matches_id, shown_by
from rdma_conformance.yaml_files import read_yaml

SAMPLED, FOLLOWED_UP = 120, 80


@dataclass(frozen=True)
class Faulty:
    protocol: str
    name: str
    address: str
    clauses: Sequence[Sequence[str]]
    """For each of its faults, the clauses under which it may rightly be shown."""
    leads: Sequence[Sequence[Vector]]
    """For each of its faults, vectors among which one catches it."""
    declared: dict[str, Any] = field(default_factory=dict)


def outside_faults(protocol: str) -> list[Faulty]:
    labels = read_yaml(Path(__file__).with_name("clauses.yaml")).data.get(protocol, {}) if FOLDER.is_dir() else {}
    return [
        Faulty(protocol, item.name, item.address, [clauses], [_matching(protocol, item.select)], item.profile_data())
        for item in (outsiders(protocol, "faults") if labels else ())
        if (clauses := labels.get(item.name.removeprefix("BUG="))) and item.select
    ]


def own_faults(protocol: str, count: int, seed: int) -> list[Faulty]:
    return [_joined([fault]) for fault in _shuffled(protocol, seed)[:count]]


def unrelated_pairs(protocol: str, count: int, seed: int) -> list[Faulty]:
    """Two faults are taken for unrelated if they edit different files and break different sections."""

    def is_unrelated(one: Variant, other: Variant) -> bool:
        shared = {edit["file"] for edit in one.edits} & {edit["file"] for edit in other.edits}
        sections = {str(item.breaks).partition("/")[0] for item in (one, other)}
        return not shared and len(sections) == 2 and one.features is other.features is None

    drawn = _shuffled(protocol, seed)
    pairs = (pair for pair in zip(drawn[::2], drawn[1::2], strict=False) if is_unrelated(*pair))
    return [_joined(pair) for pair in islice(pairs, count)]


def tests_of(device: Faulty, whole: bool = False, store: Path | None = None) -> list[Test]:
    """With a `store`, a device is run only if its tests are not there yet."""
    path = store / f"{file_stem(f'{device.protocol}/{device.name}/{whole}')}.json" if store else None
    if path and path.exists():
        return list(json.loads(path.read_bytes()))
    tests = _run(device, trials.short_vectors(device.protocol)) if whole else _sampled(device)
    if path:
        write_whole(path, json.dumps(tests))
    return tests


def _sampled(device: Faulty) -> list[Test]:
    """A fixed sample, one vector that catches each fault, and then more on whatever was broken, as a whole run has."""
    tests = _run(device, trials.sample(device.protocol, SAMPLED, "triage"))
    for leads in device.leads:
        tried = trials.tests_of(device.address, device.protocol, leads, declared=device.declared)
        tests += islice((test for test in tried if test["findings"]), 1)
    broken = {finding["requirement"].partition("/")[2] for test in tests for finding in test["findings"]}
    done = {test["id"] for test in tests}
    related = [item for item in trials.short_vectors(device.protocol) if broken & shown_by(item)]
    tests += _run(device, [item for item in trials.spread(related) if item["id"] not in done][:FOLLOWED_UP])
    return sorted({test["id"]: test for test in tests}.values(), key=lambda test: test["id"])


def _run(device: Faulty, vectors: Sequence[Vector]) -> list[Test]:
    return list(trials.tests_of(device.address, device.protocol, vectors, declared=device.declared))


def _matching(protocol: str, globs: Sequence[str]) -> list[Vector]:
    return [item for item in load_vectors(protocol).vectors if any(matches_id(glob, item["id"]) for glob in globs)]


def _shuffled(protocol: str, seed: int) -> list[Variant]:
    """Ranked one by one, so that a new fault hardly changes the draw."""
    faults = variants(protocol, "faults").values()
    return sorted(faults, key=lambda item: random.Random(f"{seed}/{item.name}").random())


def _joined(faults: Sequence[Variant]) -> Faulty:
    protocol, name = faults[0].protocol, "+".join(fault.name for fault in faults)
    address = faults[0].address + name.removeprefix(faults[0].name)
    return Faulty(protocol, name, address, [[str(fault.breaks)] for fault in faults], list(map(_leads, faults)))


def _leads(fault: Variant) -> list[Vector]:
    if fault.caught_by:
        return trials.spread(_matching(fault.protocol, [fault.caught_by]))
    showing = [item for item in load_vectors(fault.protocol).vectors if fault.breaks in shown_by(item)]
    return sorted(trials.spread(showing), key=is_long)
