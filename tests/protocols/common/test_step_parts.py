"""A step is given the parts of the bench that its first parameters name."""

import pytest

from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import parameters_of, step
from tests.protocols.common.playing import outcome_of, vector_of


def test_a_part_is_no_argument_and_one_that_belongs_to_a_qp_adds_qp():
    steps = steps_of("metaroce")
    assert list(parameters_of(steps["expect_latest_ack"])) == ["fields", "qp"]
    assert list(parameters_of(steps["expect_cdmsn"])) == ["message", "before"]


@pytest.mark.parametrize("protocol", ["mrc", "metaroce"])
def test_qp_chooses_the_part(protocol):
    def outcome(**chosen):
        work = [{"connect": {}}, {"connect": {"qp": "other"}}, {"post": {"qp": "other"}}]
        return outcome_of(vector_of(protocol, [*work, {"expect_sent": {"packets": 1, **chosen}}]))

    assert outcome(qp="other") == ("pass", None)
    assert outcome()[0] == "not_judged"
    assert "the QP third is not connected" in outcome(qp="third")[1]


def test_a_step_has_to_say_what_it_works_on():
    def count(packets: int) -> None: ...

    with pytest.raises(TypeError, match="count takes neither the bench nor a part of it"):
        step(count)
