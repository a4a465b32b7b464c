"""Which of the requirements that a cause breaks is the likeliest to be the bug itself.

Each sign below adds to a score. The weights were fitted to planted faults, as docs/proof.md describes.
The requirement with the best score then gives way to one that it presupposes, if the cause breaks that too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import log
from statistics import fmean
from typing import NamedTuple

from rdma_conformance.judging.consequences import Consequences, is_same_event
from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.spec import catalogue
from rdma_conformance.vectors import scenario_of

_WEIGHTS = {
    "is broken by the first observation of many tests": 1.1,
    "is broken in its own right in many tests": 0.55,
    "is broken in a large share of the tests that break anything": 1.9,
    "is spread over many scenarios": -0.8,
    "holds in many other scenarios": -0.3,
    "is broken only late in a vector": -1.0,
    "is about the rare circumstance in which the cause shows": 5.5,
}
RARE_SHARE = 0.3
"""A circumstance is rare if at most this share of the tests that it is compared with has it."""
_AFTER_ALL_STEPS = 12
"""What the step of a finding counts as if it has none."""
_FEW_TESTS = 5
"""So few tests can have a circumstance in common by chance."""

Sighting = tuple[Test, Finding]


class _Rank(NamedTuple):
    fails: bool
    is_broken_in_its_own_right: bool
    score: float


class Suspicion:
    def __init__(self, tests: Sequence[Test], consequences: Consequences) -> None:
        self._consequences = consequences
        self._tests_with_findings = sum(bool(test["findings"]) for test in tests)
        described = [test for test in tests if "circumstances" in test]
        passing = [test for test in described if not test["findings"]]
        usual = Counter(text for test in passing for text in test["circumstances"])
        self._common = {text for text, count in usual.items() if count > RARE_SHARE * len(passing)}
        self._judged_in: dict[str, list[list[str]]] = defaultdict(list)
        """For each broken requirement, the circumstances of each test that judged it."""
        for test in described:
            for name in (*test["credits"], *(finding["requirement"] for finding in test["findings"])):
                if name in consequences.broken:
                    self._judged_in[name].append(test["circumstances"])
        self._passed_in: dict[str, set[str]] = defaultdict(set)
        """For each broken requirement, the scenarios with a passing test in which it held."""
        for test in tests:
            for name in () if test["findings"] else consequences.broken.keys() & test.get("credits", ()):
                self._passed_in[name].add(scenario_of(test["id"]))

    def likeliest(self, sightings: Iterable[Sighting]) -> tuple[str, float]:
        """Among the findings of one cause: the requirement, and its score. One that fails goes before a warning."""
        by_requirement: dict[str, list[Sighting]] = defaultdict(list)
        for test, finding in sightings:
            by_requirement[finding["requirement"]].append((test, finding))
        tests = {id(test): test for seen in by_requirement.values() for test, _ in seen}
        counts = Counter(text for test in tests.values() for text in test.get("circumstances", ()))
        telling = [text for text, count in counts.items() if count >= len(tests) / 2 and text not in self._common]
        ranks = {name: self._rank(name, seen, telling) for name, seen in by_requirement.items()}
        name = max(ranks, key=ranks.__getitem__)
        return _most_basic(name, ranks), ranks[name].score

    def _rank(self, name: str, seen: list[Sighting], telling: list[str]) -> _Rank:
        own = sum(not self._consequences.cause_of(finding, test) for test, finding in seen)
        first = sum(is_same_event(finding, test["findings"][0]) for test, finding in seen)
        judged, scenarios = self._judged_in[name], {scenario_of(test["id"]) for test, _ in seen}
        shared = max((sum(text in circumstances for circumstances in judged) for text in telling), default=0)
        signs = {
            "is broken by the first observation of many tests": log(first + 0.5),
            "is broken in its own right in many tests": log(own + 0.5),
            "is broken in a large share of the tests that break anything": len(seen) / self._tests_with_findings,
            "is spread over many scenarios": log(len(scenarios)),
            "holds in many other scenarios": log(1 + len(self._passed_in[name] - scenarios)),
            "is broken only late in a vector": log(fmean(_step_number(finding) for _, finding in seen)),
            "is about the rare circumstance in which the cause shows": shared / (len(judged) + _FEW_TESTS),
        }
        fails = any(finding["fails"] for _, finding in seen)
        return _Rank(fails, own > 0, sum(_WEIGHTS[sign] * value for sign, value in signs.items()))


def _most_basic(name: str, ranks: dict[str, _Rank]) -> str:
    """A failure never gives way to a warning, or to a mere consequence."""
    others = {
        other: rank
        for other, rank in ranks.items()
        if other != name and rank.fails == ranks[name].fails and rank.is_broken_in_its_own_right
    }
    presupposed = [other for other in _presupposed_by(name) if other in others]
    return _most_basic(max(presupposed, key=others.__getitem__), others) if presupposed else name


def _presupposed_by(name: str) -> list[str]:
    """Stored results may name a protocol or a requirement that this suite does not have."""
    protocol, _, requirement = name.partition("/")
    known = catalogue.load(protocol).requirements if protocol in catalogue.protocol_names() else {}
    return [f"{protocol}/{other}" for other in known[requirement].presupposes] if requirement in known else []


def _step_number(finding: Finding) -> int:
    number = re.match(r"step ([1-9]\d{0,5})", finding.get("step", ""))
    return int(number[1]) if number else _AFTER_ALL_STEPS
