"""One cause is one known failure, and a second bug beside it still fails the gate."""

import copy

import pytest

from rdma_conformance.gate import known_failures
from rdma_conformance.gate.diff import compare
from rdma_conformance.gate.entries import dump, entries_for
from tests.reporting.builders import FIRST, SECOND, THIRD, case, finding, results_of


def damaged(name, *more):
    return case(name, finding(FIRST, frame=1, unreadable=True), *more)


RUN = [
    *(damaged(f"a/n={n}", finding(SECOND, message="no ack", follows_from=FIRST.full_id)) for n in range(30)),
    *(case(f"b/n={n}", finding(THIRD), silent=True) for n in range(30)),
    damaged("c/n=0", finding(SECOND, field="bth.psn", frame=2)),
    case("c/n=1"),
]


@pytest.fixture
def still_failing(tmp_path):
    """With the file that was written from RUN: the tests that fail, and the entries that are stale."""
    (tmp_path / "known.yaml").write_text(dump(entries_for(RUN, "Known.")))

    def apply(tests):
        tests = copy.deepcopy(tests)
        stale = known_failures.load(tmp_path / "known.yaml").apply(tests, set(), {"mrc"})
        return [test["id"] for test in tests if test["outcome"] == "fail"], stale

    return apply


def test_one_short_entry_excuses_the_whole_cause(still_failing):
    assert entries_for(RUN, "Known.") == [
        {
            "requirement": FIRST.full_id,
            "reason": "Known.",
            "vector": ["mrc/a/*", "mrc/c/n=0"],
            "also": {SECOND.full_id: ["mrc/c/n=0"]},
            "silent": ["mrc/b/*"],
        }
    ]
    assert still_failing(RUN) == ([], [])


@pytest.mark.parametrize(
    "second_bug",
    [damaged("a/n=3", finding(SECOND, field="bth.psn", frame=2)), case("b/n=3", finding(THIRD)), damaged("c/n=1")],
)
def test_a_second_bug_still_fails(still_failing, second_bug):
    tests = [second_bug if test["id"] == second_bug["id"] else test for test in RUN]
    assert still_failing(tests)[0] == [second_bug["id"]]


def test_silence_that_has_ended_is_stale(still_failing):
    [message] = still_failing([case(test["id"][4:]) if test.get("silent") else test for test in RUN])[1]
    assert "no longer silent in mrc/b/*" in message


def test_diff_lists_a_cause_once():
    good, bad = results_of(*(case(test["id"][4:]) for test in RUN)), results_of(*RUN)
    assert list(compare(good, bad).regressions) == [f"{FIRST.full_id}, with 2 other requirements"]
    assert list(compare(bad, good).fixes) == [f"{FIRST.full_id}, with 2 other requirements"]


def test_a_finding_that_is_now_taken_for_a_consequence_is_no_lost_coverage():
    old = case("a", finding(FIRST), finding(SECOND))
    new = case("a", finding(FIRST), finding(SECOND, follows_from=FIRST.full_id))
    assert not any(vars(compare(results_of(old), results_of(new))).values())
