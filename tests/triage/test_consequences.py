"""A consequence is not judged, and that never clears a device."""

import pytest

from rdma_conformance.judging.consequences import mark_consequences
from tests.reporting.builders import FIRST, SECOND, SHOULD, THIRD, case, finding, results_of


def marked(name, *findings, unreadable=(), **more):
    mark_consequences(list(findings), unreadable)
    return case(name, *findings, **more)


def outcomes(*tests):
    results = results_of(*tests)
    assert (results["verdict"], results["conformance"]) == ("fail", "nonconformant")
    rows = {row["id"]: row["outcome"] for row in results["requirements"]}
    return [rows[item.full_id] for item in (FIRST, SECOND, THIRD)]


def test_what_never_came_follows_from_a_dropped_frame_but_a_wrong_field_does_not():
    damage = finding(FIRST, message="the CRC is wrong", frame=1, time=5)
    never_came, wrong_field = (
        finding(SECOND, message="no ack", time=9),
        finding(THIRD, field="bth.psn", frame=2, time=9),
    )
    assert outcomes(marked("a", damage, never_came, wrong_field, unreadable=[1])) == ["fail", "not_judged", "fail"]


def test_one_observation_counts_against_the_clause_that_fits_the_whole_run():
    both = marked("a", finding(FIRST), finding(SECOND))
    others = [case("b", finding(SECOND)), case("c", finding(SECOND)), case("d", credits=[FIRST.full_id])]
    assert outcomes(both, *others)[:2] == ["not_judged", "fail"]


def test_a_must_never_follows_from_a_should():
    damage = finding(SHOULD, frame=1, fails=True)
    assert outcomes(marked("a", damage, finding(FIRST, frame=1), unreadable=[1]))[0] == "fail"


def test_marks_that_were_written_into_the_results_by_hand_clear_nothing():
    circle = finding(FIRST, follows_from=SECOND.full_id), finding(SECOND, follows_from=FIRST.full_id)
    assert outcomes(case("a", *circle))[:2] == ["fail", "fail"]


@pytest.mark.parametrize(("credits", "expected"), [([], "not_judged"), ([FIRST.full_id], "fail")])
def test_silence_follows_from_damage_only_if_no_packet_was_ever_sound(credits, expected):
    damaged, silent = marked("a", finding(FIRST, frame=1), unreadable=[1]), case("b", finding(SECOND), silent=True)
    assert outcomes(damaged, silent, case("c", credits=credits))[:2] == ["fail", expected]
