from hypothesis import given, settings
from hypothesis import strategies as st

from rdma_conformance.protocols.common.received import Received
from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.rules.live.arrivals import Arrivals
from rdma_conformance.protocols.mrc.rules.triggers import REMEMBERED, Triggers

NUMBERS = range(24)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["add", "add", "remove", "merge"]), st.sampled_from(NUMBERS))))
def test_received_behaves_like_a_set(changes):
    received, model = Received(), set()
    for change, number in changes:
        getattr(received, change)(number)
        model = {"add": model | {number}, "remove": model - {number}, "merge": model | {*range(number + 1)}}[change]
    assert {number for number in NUMBERS if number in received} == model
    assert received.cumulative == min({*NUMBERS, len(NUMBERS)} - model) - 1
    assert received.highest == max(model, default=-1)
    assert received.after(5) == sum(1 << number - 6 for number in model if number > 5)


def test_distance_is_signed_across_the_wrap():
    assert ib.distance(1, 0xFFFFFF) == 2
    assert ib.distance(0xFFFFFF, 1) == -2
    assert ib.distance(0x7FFFFF, 0) == 0x7FFFFF
    assert ib.distance(0x800000, 0) == -0x800000


def test_a_bitmap_may_be_anchored_on_either_side_of_the_cumulative_psn():
    assert constants.above_cumulative(0b101, 1) == 0b101
    assert constants.above_cumulative(0b101, 3) == 0b10100
    assert constants.above_cumulative(0b10111, -1) == 0b101


def test_an_arrival_is_possible_at_once_and_certain_after_the_horizon():
    arrivals = Arrivals()
    arrivals.add(0, 100, time=10, sure=True)
    assert arrivals.advance(9)
    assert (arrivals.possible_bytes, arrivals.certain_bytes) == (100, 0)
    assert arrivals.advance(10)
    assert (arrivals.certain.cumulative, arrivals.certain_bytes) == (0, 100)
    assert not arrivals.advance(9)


def test_a_packet_that_may_be_dropped_is_certain_only_once_it_is_confirmed():
    arrivals = Arrivals()
    arrivals.add(0, 100, time=10, sure=False)
    arrivals.advance(1000)
    assert 0 not in arrivals.certain
    arrivals.confirmed(0, time=2000)
    arrivals.advance(2000)
    assert 0 in arrivals.certain


def test_a_nack_takes_back_a_lone_copy_but_not_one_of_two():
    arrivals = Arrivals()
    for number in (0, 1, 1):
        arrivals.add(number, 100, time=10, sure=True)
    arrivals.dropped(0)
    arrivals.dropped(1)
    arrivals.advance(1000)
    assert (0 in arrivals.possible, 1 in arrivals.possible, 1 in arrivals.certain) == (False, True, False)
    assert arrivals.possible_bytes == 100


def test_triggers_keep_the_latest_and_say_when_they_have_forgotten_any():
    triggers = Triggers()
    for key in [*range(2 * REMEMBERED), 0]:
        triggers.add(key, "a copy")
    assert (len(triggers[0]), triggers.forgetful) == (2, False)
    triggers.add(2 * REMEMBERED, "a copy")
    assert (0 in triggers, 1 in triggers, REMEMBERED + 1 in triggers, triggers.forgetful) == (True, False, True, True)
