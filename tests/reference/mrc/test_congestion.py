import pytest

from rdma_reference.mrc.congestion.nscc import Feedback, Nscc, NsccConfig
from tests.reference.mrc.pair import Pair, dropping

MTU, BASE_RTT, FULL = 4096, 8_000, 600_000


def nscc(cwnd=FULL, **given):
    algorithm = Nscc(NsccConfig.derive(given, 50, MTU, trimming=True), 50, MTU, now=0)
    algorithm.cwnd = cwnd
    return algorithm


def feed(algorithm, count, delay, marked=False, penalty=0, restore=False):
    for number in range(count):
        algorithm.on_ack(Feedback(MTU, BASE_RTT + delay, marked, penalty, restore), FULL, now=100 * number)
    return algorithm.cwnd


def test_the_four_cases_of_table_8_1():
    start = 100_000
    proportional, fair = feed(nscc(start), 72, delay=1_000), feed(nscc(start), 72, delay=7_000)
    assert proportional > feed(nscc(start), 72, delay=5_000) > start
    assert fair > start
    assert feed(nscc(start), 72, delay=1_000, marked=True) == start
    assert feed(nscc(start, eta=0), 100, delay=20_000, marked=True) == pytest.approx(start * 0.6, rel=0.1)


def test_fast_increase_follows_a_calm_window():
    assert feed(nscc(10 * MTU, fi_scale=1), 20, delay=0) - feed(nscc(10 * MTU, fi_scale=0), 20, delay=0) >= 5 * MTU


def test_quick_adapt_falls_to_what_got_through():
    algorithm = nscc()
    feed(algorithm, 4, delay=0)
    algorithm.on_trim(MTU, inflight=0, now=20_000)
    assert algorithm.cwnd == 3 * MTU


def test_a_penalty_takes_its_share_and_is_undone_on_request():
    algorithm = nscc(100 * MTU)
    assert feed(algorithm, 10, delay=0, penalty=64) == 95 * MTU
    assert feed(algorithm, 1, delay=1_000, marked=True, restore=True) == 100 * MTU


def test_qps_to_one_peer_share_a_window_and_take_turns():
    pair = Pair()
    pair.requester.control("modify_cc_profile", profile=1, config={"max_cwnd": 10 * (1024 + 84)})
    for qp in "ab":
        pair.connect(qp, requester={"cc_profile": 1})
        pair.write(100 * 1024, qp=qp)
    pair.link = dropping(lambda frame: True)
    pair.run(100_000)
    assert [pair.requester.call("counters", qp=qp)["counters"]["packets_sent"] for qp in "ab"] == [5, 5]


def test_the_largest_window_follows_the_base_rtt_down_and_keeps_to_its_configuration():
    assert feed(nscc(), 20, delay=-BASE_RTT // 2) == FULL / 2
    assert feed(nscc(max_cwnd=FULL // 4), 20, delay=-BASE_RTT // 2) == FULL / 4
