"""Find the earlier runs that say most about a job. docs/sizing.md gives the rules."""

import heapq
import itertools
import re
import statistics
from collections import defaultdict, deque
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from rdma_conformance.farm.sizing import sweeps
from rdma_conformance.farm.sizing.jobs import Job

LATEST_RUNS = 5
MOST_RUNS = 30
"""Of a sweep, or of a user's other jobs."""
GATE_RUNS = 3
GATE_SPREAD = 0.2
LEAST_SIMILARITY = 0.4
_NEARLY_AS_SIMILAR = 0.9
_SEARCHED_RUNS = 700

Relation = Literal["script", "sweep", "shape", "name", "similar", "user", "anyone"]

_WORDS: dict[Relation, str] = {
    "script": "of this script",
    "sweep": "of this script with other numbers, scaled to its own",
    "shape": "of scripts that differ only in numbers",
    "name": "of this user's jobs of this name",
    "similar": "of scripts with similar words",
    "user": "of this user's other jobs",
    "anyone": "of other users' jobs",
}


@dataclass(frozen=True)
class Evidence:
    """The latest peaks, for one kind of memory, of the jobs most closely related to a new one."""

    relation: Relation
    peaks: tuple[float, ...]

    @property
    def typical(self) -> float:
        return statistics.median(self.peaks)

    @property
    def highest(self) -> float:
        return max(self.peaks)

    @property
    def spread(self) -> float:
        """From 0, when all runs agree, to 1."""
        return 1 - min(self.peaks) / self.highest if self.highest else 0.0

    @property
    def passes_gate(self) -> bool:
        return self.relation == "script" and len(self.peaks) >= GATE_RUNS and self.spread <= GATE_SPREAD

    @property
    def is_of_this_job(self) -> bool:
        """Whether the peaks are those of earlier runs of this job, edited or not."""
        return self.relation in ("script", "shape", "name")

    @property
    def is_unrelated(self) -> bool:
        return self.relation in ("user", "anyone")

    def __str__(self) -> str:
        if self.relation == "sweep":
            return f"recent runs {_WORDS[self.relation]}"
        if len(self.peaks) == 1:
            return f"1 recent run {_WORDS[self.relation]}"
        return f"{len(self.peaks)} recent runs {_WORDS[self.relation]}, {self.spread:.0%} apart"


class _Traits(NamedTuple):
    keys: dict[Relation, Hashable]
    """Jobs have a relation when their keys for it are equal."""
    numbers: tuple[int, ...]
    words: frozenset[str]


class _Precedent(NamedTuple):
    traits: _Traits
    peak: int


class Precedents:
    """Finished runs, added oldest first."""

    def __init__(self) -> None:
        self._related: defaultdict[Hashable, deque[_Precedent]] = defaultdict(lambda: deque(maxlen=MOST_RUNS))
        self._latest: deque[_Precedent] = deque(maxlen=_SEARCHED_RUNS)

    def add(self, job: Job, peak: int) -> None:
        precedent = _Precedent(_traits(job), peak)
        for key in precedent.traits.keys.items():
            self._related[key].append(precedent)
        if job.script:
            self._latest.append(precedent)

    def evidence(self, job: Job) -> Evidence | None:
        traits = _traits(job)
        found = {key[0]: list(self._related[key]) for key in traits.keys.items() if key in self._related}
        if "script" not in found and "shape" in found:
            sweep = [(run.traits.numbers, run.peak) for run in found["shape"]]
            if peak := sweeps.peak_for(traits.numbers, sweep):
                return Evidence("sweep", (peak,))
        for relation in ("script", "shape", "name"):
            if relation in found:
                return _evidence(relation, found[relation][-LATEST_RUNS:])
        if similar := self._most_similar(traits.words):
            return similar
        return next(
            (_evidence(relation, found[relation]) for relation in ("user", "anyone") if relation in found), None
        )

    def _most_similar(self, words: frozenset[str]) -> Evidence | None:
        """By the share of their words that two jobs have in common. Of equals, the latest count."""
        if not words:
            return None
        scored = []
        for age, run in enumerate(self._latest):
            shared = len(words & run.traits.words)
            scored.append((shared / (len(words) + len(run.traits.words) - shared), age, run))
        best = heapq.nlargest(LATEST_RUNS, scored)
        if not best or best[0][0] < LEAST_SIMILARITY:
            return None
        runs = [run for score, _, run in best if score >= best[0][0] * _NEARLY_AS_SIMILAR]
        return _evidence("similar", runs)


def _evidence(relation: Relation, runs: Sequence[_Precedent]) -> Evidence:
    return Evidence(relation, tuple(run.peak for run in runs))


@lru_cache(maxsize=2048)
def _traits(job: Job) -> _Traits:
    # A comment has a space after its sign; #SBATCH, #! and #define do not.
    lines = (line.split() for line in job.script.splitlines())
    commands = " ".join(itertools.chain.from_iterable(line for line in lines if line and line[0].strip("#")))
    keys: dict[Relation, Hashable] = {"user": job.user, "anyone": None}
    if commands:
        keys |= {"script": commands, "shape": re.sub(r"[0-9]{1,18}", "0", commands)}
    if job.family:
        keys["name"] = job.user, job.family
    numbers = tuple(map(int, re.findall(r"[0-9]{1,18}", commands)))
    unheaded = " ".join(line for line in job.script.splitlines() if not line.lstrip().startswith("#"))
    return _Traits(keys, numbers, frozenset(re.findall("[a-z]{2,}", f"{unheaded} {job.name}".lower())))
