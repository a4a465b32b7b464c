"""Covering arrays and tables of state against event."""

from dataclasses import replace
from functools import cache

import pytest

from rdma_conformance import locator
from rdma_conformance.cli.functional_coverage import print_functional_coverage
from rdma_conformance.errors import InputError
from rdma_conformance.generate.functional_coverage import pair_coverage, table_coverage
from rdma_conformance.runner.sources import add_sources
from rdma_conformance.spec.loader import load_spec
from rdma_conformance.spec.state_tables import scenarios_of_tables
from rdma_conformance.vectors import load_vectors

BOTH = pytest.mark.parametrize("protocol", ["mrc", "metaroce"])


@cache
def spec_of(protocol):
    return load_spec(locator.SPEC, protocol)


def passing(protocol, but="none of them"):
    return {vector["id"]: "unsupported" if but in vector["id"] else "pass" for vector in load_vectors(protocol).vectors}


@BOTH
def test_every_two_values_meet_in_a_few_vectors(protocol):
    arrays = list(pair_coverage(spec_of(protocol), passing(protocol)))
    assert {"requester/pairs/exchange", "responder/pairs/exchange"} < {array.id for array in arrays}
    assert all(array.missed == [] and array.vectors < min(50, array.pairs) for array in arrays)


def test_pairs_count_only_where_a_vector_was_judged():
    missed = {array.id: array.missed for array in pair_coverage(spec_of("mrc"), passing("mrc", but="over=ipv4"))}
    assert ("align=3", "over=ipv4") in missed["responder/pairs/exchange"]


@BOTH
def test_each_cell_has_a_vector_or_a_reason(protocol):
    tables = list(table_coverage(spec_of(protocol), passing(protocol)))
    assert {table.id for table in tables} == {"requester/states", "responder/states", "responder/qp-states"}
    assert {outcome for table in tables for _, outcome in table.cells} <= {"pass", "elsewhere", "none"}


def test_the_table_shows_what_was_not_run(capsys):
    print_functional_coverage(spec_of("metaroce"), passing("metaroce", but="state=atomic"), details=True)
    printed = capsys.readouterr().out
    row = next(line for line in printed.splitlines() if line.startswith("  cancel"))
    assert row.split() == ["cancel", *["pass"] * 4, "not", "run", "elsewhere", "elsewhere"]
    assert "cancel in brnr: see requester/cancel/ends-a-brnr" in printed


def test_a_cell_cannot_be_left_to_a_scenario_that_does_not_exist():
    spec = spec_of("metaroce")
    others = [scenario for scenario in spec.scenarios if scenario.data["id"] != "requester/cancel/ends-a-brnr"]
    with pytest.raises(InputError, match="unknown scenario 'requester/cancel/ends-a-brnr'"):
        list(scenarios_of_tables(replace(spec, scenarios=others)))


def test_a_failure_in_a_cell_names_the_line_of_its_step():
    name = "mrc/responder/states/state=hole,event=probe"
    vector = next(vector for vector in load_vectors("mrc").vectors if vector["id"] == name)
    number = 1 + [step["step"] for step in vector["steps"]].index("expect_probe_answer")
    test = {"outcome": "fail", "findings": [{"step": f"step {number}, expect_probe_answer"}]}
    add_sources(test, vector, None)
    file, line = test["findings"][0]["source"].split(":")
    assert "expect_probe_answer" in (locator.DATA / file).read_text().splitlines()[int(line) - 1]
