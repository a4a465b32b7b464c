"""Which symptoms are taken for one cause, and which requirement heads it."""

import pytest

from rdma_conformance.judging.consequences import mark_consequences
from rdma_conformance.reporting.causes import group_findings
from tests.reporting.builders import FIRST, MRC, SECOND, THIRD, case, finding

RETRY_LIMIT, EXPONENTIAL, LINEAR = (
    MRC.requirements[f"7.4.2/{name}"] for name in ("retry-limit", "exponential-retries", "linear-retries")
)
"""Each presupposes the next."""


def vector(name, *findings, circumstances=(), **more):
    mark_consequences(list(findings), ())
    return case(name, *findings, circumstances=list(circumstances), **more)


def heads(tests):
    return [cause.finding["requirement"] for cause in group_findings(tests)]


def test_a_clause_that_is_only_ever_named_beside_another_does_not_head_the_cause():
    failing = [vector(f"responder/a/n={n}", finding(FIRST), finding(SECOND)) for n in range(3)]
    passing = [vector(f"responder/b/n={n}", credits=[FIRST.full_id]) for n in range(50)]
    assert heads(failing + passing) == [FIRST.full_id]


def test_the_clause_that_breaks_in_the_plainer_vector_heads_the_cause():
    late = [vector(f"responder/a/long/n={n}", finding(FIRST, step="step 15, expect_ack")) for n in range(3)]
    early = [vector(f"responder/a/short/n={n}", finding(SECOND, step="step 3, expect_ack")) for n in range(2)]
    assert heads(late + early) == [SECOND.full_id]


def mostly_the_retry_limit(*findings):
    """One cause. Each of the findings shows in a single vector."""
    many = [vector(f"requester/retry/limit/n={n}", finding(RETRY_LIMIT)) for n in range(9)]
    return many + [vector(f"requester/retry/other/n={n}", item) for n, item in enumerate(findings)]


@pytest.mark.parametrize(
    ("also_broken", "head"), [([FIRST], RETRY_LIMIT), ([EXPONENTIAL], EXPONENTIAL), ([EXPONENTIAL, LINEAR], LINEAR)]
)
def test_a_clause_gives_way_only_to_those_that_it_presupposes(also_broken, head):
    assert heads(mostly_the_retry_limit(*map(finding, also_broken))) == [head.full_id]


def test_a_failure_does_not_give_way_to_a_warning():
    assert heads(mostly_the_retry_limit(finding(EXPONENTIAL, fails=False))) == [RETRY_LIMIT.full_id]


def test_a_clause_does_not_give_way_to_its_own_consequence():
    both = vector("requester/retry/both", finding(RETRY_LIMIT), finding(EXPONENTIAL))
    assert heads([*mostly_the_retry_limit(), both]) == [RETRY_LIMIT.full_id]


@pytest.mark.parametrize("name", ["mrc/1.1/withdrawn", "other/1.1/clause"])
def test_a_clause_that_the_suite_does_not_know_can_head_a_cause(name):
    assert heads([vector("requester/a", finding(FIRST) | {"requirement": name})]) == [name]


def test_unlike_symptoms_are_one_cause_only_in_a_standstill():
    def run(each):
        return [
            vector(f"{role}/{word}/n={n}", finding(requirement, message=f"no {word} came") | {"section": word})
            for requirement, role, word in ((FIRST, "requester", "completion"), (THIRD, "responder", "ack"))
            for n in range(each)
        ]

    assert (len(heads(run(3))), len(heads(run(40)))) == (2, 1)


def test_two_wrong_fields_that_mostly_show_apart_are_two_causes_even_where_they_meet():
    pad = finding(FIRST, message="the pad count is wrong", field="bth.pad", frame=1) | {"section": "1"}
    address = finding(THIRD, message="the address is wrong", field="reth.va", frame=1) | {"section": "2"}
    alone = [vector(f"requester/write/n={n}", address.copy()) for n in range(8)]
    assert sorted(heads([vector("requester/write/n=9", pad, address), *alone])) == sorted(
        [FIRST.full_id, THIRD.full_id]
    )


def test_a_wrong_bit_in_every_packet_does_not_hide_a_second_bug_in_one_scenario():
    bit = finding(FIRST, message="a reserved bit is set", frame=1, step="step 2, send") | {"section": "1"}
    early = finding(THIRD, message="the resend is early", frame=2, step="step 5, expect_resent") | {"section": "2"}
    everywhere = [vector(f"requester/write/case-{n}", bit.copy()) for n in range(20)]
    both = vector("requester/retry/timer", bit.copy(), early)
    assert heads([*everywhere, both]) == [FIRST.full_id, THIRD.full_id]


def test_a_warning_in_every_test_is_not_listed_under_a_failure_in_one():
    checksum = finding(FIRST, message="the checksum is set", frame=1) | {"section": "1", "fails": False}
    silence = finding(THIRD, message="no NAK came") | {"section": "2"}
    everywhere = [vector(f"requester/write/case-{n}", checksum.copy()) for n in range(20)]
    both = vector("responder/protection/other-domain", silence, checksum.copy())
    assert heads([*everywhere, both]) == [THIRD.full_id, FIRST.full_id]
