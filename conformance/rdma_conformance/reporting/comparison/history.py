"""The builds of one device in time order: how each did, and when each cause came and went."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.reporting import wording
from rdma_conformance.reporting.causes import group_findings
from rdma_conformance.reporting.comparison.runs import Run, give_labels, unlike_vectors, who_has_what
from rdma_conformance.reporting.for_others import public_results
from rdma_conformance.reporting.stored import Results, reading_run


@dataclass
class Build:
    """What a history needs of a run. It is a small part of the results, so that many builds fit into memory."""

    run: Run
    verdict: str
    conformance: str
    outcomes: Counter[str]
    broken_musts: int
    causes: dict[str, Finding]
    """By the requirement that heads each."""
    broken: dict[str, list[str]]
    """By requirement, the tests that broke it."""
    passed: frozenset[str]
    credits: dict[str, frozenset[str]]
    """Of the tests that have findings."""

    def state_of(self, requirement: str, tests: list[str]) -> str:
        """`tests` are those that broke it in another build. Only they can show that a build is free of it."""
        if requirement in self.broken:
            return "shown"
        held = (name in self.passed or requirement in self.credits.get(name, ()) for name in tests)
        return "clear" if any(held) else "unchecked"


@dataclass
class CauseHistory:
    finding: Finding
    builds: Sequence[Build]
    states: list[str]
    """For each build: shown, clear, or unchecked if no test that shows the cause came to a decision."""

    @property
    def first(self) -> Build:
        return self.builds[self.states.index("shown")]

    @property
    def last_clear(self) -> Build | None:
        """Before the first build that showed it."""
        earlier = self._places("clear", 0, self.states.index("shown"))
        return self.builds[earlier[-1]] if earlier else None

    @property
    def fixed_in(self) -> Build | None:
        later = self._places("clear", self._places("shown")[-1])
        return self.builds[later[0]] if later else None

    @property
    def status(self) -> str:
        if self.fixed_in:
            return f"Fixed in {self.fixed_in.run.label}"
        last_shown = self._places("shown")[-1]
        if last_shown < len(self.builds) - 1:
            return f"Not checked since {self.builds[last_shown].run.label}"
        if pauses := self._places("clear", self.states.index("shown")):
            return f"Open; it came back in {self.builds[self._places('shown', pauses[-1])[0]].run.label}"
        return "Open"

    def _places(self, state: str, start: int = 0, end: int | None = None) -> list[int]:
        return [place for place in range(len(self.states))[start:end] if self.states[place] == state]


def read_builds(paths: Sequence[Path]) -> list[Build]:
    """Oldest first, by when each run started."""
    builds = []
    known_causes: dict[int, list[Finding]] = {}
    for path in paths:
        with reading_run(path) as results:
            # Most builds fail just as an earlier one did, and grouping takes longer than all the rest.
            if (pattern := _pattern_of_failures(results["tests"])) not in known_causes:
                known_causes[pattern] = [cause.finding for cause in group_findings(results["tests"])]
            builds.append(_build(path, results, known_causes[pattern]))
    builds.sort(key=lambda build: build.run.started)
    give_labels([build.run for build in builds], [build.run.build for build in builds])
    return builds


def cause_histories(builds: Sequence[Build]) -> list[CauseHistory]:
    """Open causes first, and the newest of them at the top.

    A cause is known by the requirement that heads it. A build shows it if that requirement is broken there, even
    where the build's own report files it under a wider cause.
    """
    histories = []
    for requirement, finding in {name: item for build in builds for name, item in build.causes.items()}.items():
        histories.append(CauseHistory(finding, builds, list(_states(requirement, builds))))
    return sorted(histories, key=lambda item: (item.fixed_in is not None, -item.states.index("shown")))


def _states(requirement: str, builds: Sequence[Build]) -> Iterator[str]:
    """Each build is held to the tests that last showed the cause, or else to those that first will."""
    tests = next(build.broken[requirement] for build in builds if requirement in build.broken)
    for build in builds:
        tests = build.broken.get(requirement, tests)
        yield build.state_of(requirement, tests)


def warnings_about(builds: Sequence[Build]) -> Iterator[str]:
    runs = [build.run for build in builds]
    if len({run.device for run in runs}) > 1:
        yield f"The runs name different devices: {who_has_what((run, run.device) for run in runs)}."
    if len({run.attached for run in runs}) > 1:
        yield f"What was attached changed: {who_has_what((run, run.attached) for run in runs)}."
    yield from unlike_vectors(runs)


def trends(builds: Sequence[Build]) -> dict[str, dict[str, Any]]:
    """By title, in the form of a measurement's plot."""

    def plot(unit: str, series: dict[str, list[int]]) -> dict[str, Any]:
        numbered = [(name, [(f"#{n}", y) for n, y in enumerate(values, 1)]) for name, values in series.items()]
        lines = [{"name": name, "points": points} for name, points in numbered]
        return {"kind": "line", "x_label": "Run, oldest first", "y_label": unit, "series": lines}

    troubles = [name for name in ("error", "known", "warn") if any(build.outcomes[name] for build in builds)]
    tests = {wording.LABELS[name]: [build.outcomes[name] for build in builds] for name in ("fail", *troubles)}
    causes = {"Causes": [len(build.causes) for build in builds], "Broken MUSTs": [b.broken_musts for b in builds]}
    return {"Tests that did not pass": plot("Tests", tests), "Causes and broken MUSTs": plot("Count", causes)}


def _pattern_of_failures(tests: list[Test]) -> int:
    """A number that is equal for runs in which the same tests ended in the same way."""
    findings = ((test["id"], item["requirement"], item["message"]) for test in tests for item in test["findings"])
    return hash((*((test["id"], test["outcome"]) for test in tests), *findings))


def _build(path: Path, results: Results, examples: list[Finding]) -> Build:
    """`examples` has one finding for each cause."""
    tests = results["tests"]
    outcomes = Counter(test["outcome"] for test in tests)
    if unknown := outcomes.keys() - wording.TEST_OUTCOMES:
        raise ValueError(f"unknown outcomes: {unknown}")
    troubled = [test for test in tests if test["findings"]]
    broken: dict[str, list[str]] = {}
    for test in troubled:
        for requirement in {finding["requirement"] for finding in test["findings"]}:
            broken.setdefault(requirement, []).append(sys.intern(test["id"]))
    # Of all the findings, only these examples are shown, so only they are cleared of secrets.
    public = public_results(results | {"tests": [{"findings": examples}], "requirements": []})
    causes: dict[str, Finding] = {}
    for finding in public["tests"][0]["findings"]:
        causes.setdefault(finding["requirement"], finding | {"message": wording.message_of(finding)})
    return Build(
        run=Run.of(path, public | {"tests": tests}),
        verdict=results["verdict"],
        conformance=results["conformance"],
        outcomes=outcomes,
        broken_musts=sum(row["level"] == "must" and row["outcome"] == "fail" for row in results["requirements"]),
        causes=causes,
        broken=broken,
        passed=frozenset(sys.intern(test["id"]) for test in tests if test["outcome"] == "pass"),
        credits={sys.intern(test["id"]): _shared_set(*test.get("credits", ())) for test in troubled},
    )


@cache
def _shared_set(*names: str) -> frozenset[str]:
    """A test earns the same credits in most builds, and they are kept once."""
    return frozenset(map(sys.intern, names))
