"""The suite's bounds on QWND, against the numbers that the specification works out."""

import pytest

from rdma_conformance.protocols.common.checks import Span
from rdma_conformance.protocols.metaroce.peer.baseline import Ack, Baseline

RTT = Span(65536, 65536)
"""At an MTU of 1024, each Gb/s then stands for 8 packets."""
FAR = 64
SETTINGS = {
    "mtu": 1024,
    "epsilon": 1,
    "beta_permille": 500,
    "lambda_permille": 1000,
    "gamma_permille": 1000,
    "omega_ns": 0,
    "qwnd_min": 1,
    "fwnd_max": 256,
    "tx_flow_count": 1,
}


def baseline_at(window, rate_hint=FAR, rtt=RTT, **settings):
    baseline = Baseline(SETTINGS | settings, rtt, Span(400, 400))
    baseline.rate_hint = rate_hint
    baseline.measured(window)
    return baseline


def feed(baseline, acks, packets=1, marked=0, **options):
    for _ in range(acks):
        baseline.acknowledged(Ack(packets, marked, 0, baseline.rtt, **options))
    return baseline.allowed


@pytest.mark.parametrize(("epsilon", "after"), [(1, 33), (8, 39), (100, 64)])
def test_a_window_of_clean_acks_adds_epsilon_and_at_most_doubles(epsilon, after):
    allowed = feed(baseline_at(32, epsilon=epsilon), 32)
    assert allowed.admits(after)
    assert not allowed.admits(after - 3)
    assert not allowed.admits(after + 3)


def test_a_flow_that_is_not_window_limited_does_not_grow():
    assert feed(baseline_at(32, epsilon=100), 32, window_limited=False) == Span(31, 33)


def test_a_mark_may_cost_a_whole_packet_until_clean_acks_give_the_excess_back():
    baseline = baseline_at(32)
    assert feed(baseline, 16, marked=1).admits(16)
    assert feed(baseline, 8) == Span(23, 26)


def test_an_ack_for_many_packets_may_claim_only_one_of_its_increase():
    assert feed(baseline_at(16, epsilon=8), 2, packets=8).admits(18)
    assert not feed(baseline_at(16, epsilon=100), 2, packets=8).admits(18)


def test_a_whole_numerator_may_lose_a_small_decrease_altogether():
    assert feed(baseline_at(7, beta_permille=125), 32, marked=1).admits(7)
    assert not feed(baseline_at(48, beta_permille=125), 32, marked=1).admits(48)


def test_loss_takes_lambda_and_stops_at_qwnd_min():
    baseline = baseline_at(32, qwnd_min=8)
    baseline.lost(10)
    assert baseline.allowed == Span(21, 23)
    baseline.lost(100)
    assert baseline.allowed == Span(8, 9)


@pytest.mark.parametrize(("window", "after"), [(48, 38), (30, 25)])
def test_above_the_cap_ten_packets_cost_ten_when_waiting_and_five_when_halving(window, after):
    assert feed(baseline_at(window, rate_hint=2), 10) == Span(after - 1, after + 1)


def test_two_marked_packets_in_the_halving_zone_cost_one_in_all():
    assert feed(baseline_at(30, rate_hint=2), 1, packets=2, marked=2) == Span(28, 30)


def test_three_gbps_at_ten_microseconds_is_held_at_one_packet():
    assert baseline_at(1, rate_hint=3, rtt=Span(10_000, 10_000), mtu=4096).cap() == Span(1, 1)


def test_gamma_multiplies_omega_and_the_link_bounds_the_target():
    assert baseline_at(1, rate_hint=2, gamma_permille=2000, omega_ns=32768).cap() == Span(48, 48)
    assert baseline_at(1, rate_hint=0xFFFF).cap() == Span(3200, 3200)


def test_an_acks_rtt_moves_the_cap_only_after_its_reduction():
    baseline = baseline_at(48, rate_hint=1)
    baseline.acknowledged(Ack(10, 0, 1, Span(32 * RTT.low, 32 * RTT.high)))
    assert baseline.allowed == Span(37, 39)
    assert baseline.cap() == Span(8, 256)
