"""Running scenarios, and laying their figures out as the tables and plots of results.json."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from rdma_conformance.fabric import figures
from rdma_conformance.fabric.experiment import Experiment
from rdma_conformance.fabric.figures import HEADINGS, Figures
from rdma_conformance.fabric.judgement import Judge
from rdma_conformance.fabric.scenario import Scenario
from rdma_conformance.fabric.stacks import BASELINE, BASELINE_TITLE, Stack

Table = dict[str, Any]


@dataclass
class Measured:
    scenario: Scenario
    by_run: dict[tuple[str, str], Figures] = field(default_factory=dict)
    """By transport and case."""
    titles: dict[str, str] = field(default_factory=dict)
    progress: dict[str, list[list[float]]] = field(default_factory=dict)

    def value(self, transport: str, case: str, figure: str) -> float | None:
        value = self.by_run.get((transport, case), {}).get(figure)
        return None if value is None else round(value, 2 if value < 10 else 1)

    def table(self) -> Table:
        scenario = self.scenario
        topology = next(iter(scenario.cases.values())).topology
        ranks = max(setup.workload.ranks for setup in scenario.cases.values())
        note = f"{ranks} of {topology.nics:,} NICs, {topology.tiers} tiers, {topology.link_gbps} Gb/s links."
        return {
            "title": scenario.title,
            "note": note + (f" Means of {scenario.repeats} seeds." if scenario.repeats > 1 else ""),
            "columns": ["Transport", "Case", *(HEADINGS[name] for name in scenario.show)],
            "rows": [
                [self.titles[transport], case, *(self.value(transport, case, name) for name in scenario.show)]
                for transport, case in self.by_run
            ],
            "plot": self._plot(),
        }

    def unmet_thresholds(self) -> Iterator[str]:
        for threshold in self.scenario.thresholds:
            figure, low, high = threshold["figure"], threshold.get("at_least"), threshold.get("at_most")
            for transport in [threshold["transport"]] if "transport" in threshold else self.titles.keys() - {BASELINE}:
                for case in [threshold["case"]] if "case" in threshold else self.scenario.cases:
                    value = self.value(transport, case, figure)
                    if value is None or (low is not None and value < low) or (high is not None and value > high):
                        wanted = " and ".join(
                            f"{key} {threshold[key]}" for key in ("at_least", "at_most") if key in threshold
                        )
                        found = "not measured" if value is None else value
                        yield f"{self.scenario.name}, {transport}, {case}: {figure} is {found}, against {wanted}"

    def _plot(self) -> dict[str, Any]:
        figure = self.scenario.plot
        if figure == "progress":
            series = [{"name": name, "points": points} for name, points in self.progress.items()]
            return {"kind": "line", "x_label": "Time, µs", "y_label": "Completed, MB", "series": series}
        series = [
            {"name": title, "points": [[case, self.value(transport, case, figure)] for case in self.scenario.cases]}
            for transport, title in self.titles.items()
        ]
        return {"kind": "bar", "x_label": "Case", "y_label": HEADINGS[figure], "series": series}


def measure(scenario: Scenario, stack_for: Callable[[str, int], Stack | None], judge: Judge, seed: int) -> Measured:
    """`stack_for(transport, link_gbps)` is None for a transport to leave out."""
    measured = Measured(scenario)
    for transport in scenario.transports:
        first: Figures | None = None
        for case, setup in scenario.cases.items():
            if not (stack := stack_for(transport, setup.topology.link_gbps)):
                continue
            measured.titles[transport], repeats = stack.title, []
            for repeat in range(scenario.repeats):
                name = f"fabric/{scenario.name}/{case.replace(' ', '-')}"
                name += f"/seed={seed + repeat}" if scenario.repeats > 1 else ""
                if read := judge.run(name, f"{scenario.title}: {case}.", setup, [stack], seed + repeat, _read):
                    repeats.append(read[0])
                    measured.progress[f"{stack.title}, {case}"] = read[1]
            if repeats:
                mean = figures.averaged(repeats)
                first = first or mean
                measured.by_run[transport, case] = figures.with_ratios(mean, first)
    return measured


def _read(experiment: Experiment) -> tuple[Figures, Any]:
    return figures.measure(experiment), figures.progress_points(experiment)


def claims_table(everything: list[Measured]) -> list[Table]:
    rows = [
        [
            measured.titles[claim["transport"]],
            claim["claim"],
            HEADINGS[claim["figure"]],
            claim["published"],
            *(
                measured.value(transport, claim["case"], claim["figure"])
                for transport in (claim["transport"], BASELINE)
            ),
        ]
        for measured in everything
        for claim in measured.scenario.claims
        if claim["transport"] in measured.titles
    ]
    note = "Published figures come from hardware on other fabrics. These are simulated, and are no part of the verdict."
    columns = ["Transport", "Claim", "Figure", "Published", "Measured", BASELINE_TITLE]
    return [{"title": "Published claims", "note": note, "columns": columns, "rows": rows}] if rows else []
