"""Which cells of the state tables, and which pairs of the covering arrays, a run has judged."""

import itertools
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from rdma_conformance.spec.loader import Spec
from rdma_conformance.spec.state_tables import Cell, cells_of
from rdma_conformance.vectors import load_vectors, scenario_of

CellOutcome = Literal["pass", "warn", "fail", "not run", "elsewhere", "none"]

_JUDGED = ("pass", "warn", "fail")


class TableCoverage(NamedTuple):
    id: str
    cells: list[tuple[Cell, CellOutcome]]


class PairCoverage(NamedTuple):
    id: str
    dimensions: list[str]
    vectors: int
    pairs: int
    missed: list[tuple[str, str]]
    """Pairs, such as `mark=true` with `align=3`, that no judged vector had."""


def table_coverage(spec: Spec, outcomes: Mapping[str, str]) -> Iterator[TableCoverage]:
    """`outcomes` has the outcome of each test, by its id."""
    protocol = spec.catalogue.protocol
    judged_scenarios = {scenario_of(name) for name, outcome in outcomes.items() if outcome in _JUDGED}

    def outcome_of(table: str, cell: Cell) -> CellOutcome:
        if cell.left_out and "see" not in cell.left_out:
            return "none"
        if cell.left_out:
            return "elsewhere" if f"{protocol}/{cell.left_out['see']}" in judged_scenarios else "not run"
        match outcomes.get(f"{protocol}/{table}/{cell.label}"):
            case "pass" | "warn" | "fail" as outcome:
                return outcome
        return "not run"

    for table in spec.state_tables:
        name = table.data["id"]
        yield TableCoverage(name, [(cell, outcome_of(name, cell)) for cell in cells_of(table)])


def pair_coverage(spec: Spec, outcomes: Mapping[str, str]) -> Iterator[PairCoverage]:
    protocol = spec.catalogue.protocol
    every_id = [vector["id"] for vector in load_vectors(protocol).vectors]
    for scenario in (scenario.data for scenario in spec.scenarios if scenario.data.get("pairwise")):
        ids = [name for name in every_id if scenario_of(name) == f"{protocol}/{scenario['id']}"]
        rows = {name: name.rpartition("/")[2].split(",") for name in ids}
        columns = [dict.fromkeys(column) for column in zip(*rows.values(), strict=True)]
        pairs = [pair for both in itertools.combinations(columns, 2) for pair in itertools.product(*both)]
        judged = (row for name, row in rows.items() if outcomes.get(name) in _JUDGED)
        met = {pair for row in judged for pair in itertools.combinations(row, 2)}
        missed = [(one, other) for one, other in pairs if (one, other) not in met]
        yield PairCoverage(scenario["id"], list(scenario["matrix"]), len(rows), len(pairs), missed)
