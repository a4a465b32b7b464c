import pytest

from tests.protocols.metaroce.exchanges import PEER_QPN, QPN, Exchange, judge

BOTH, COMPLETE = ("complete", "capture"), ("complete",)
CE = 3


def _answer(endpoint, usual, fields):
    stated = usual | fields
    endpoint.acks(stated.pop("cumulative_fsn"), **stated)


def in_order(endpoint, **fields):
    """Three messages of one packet, the second of them marked; the second ack is the one changed."""
    endpoint.gets(timestamp=100)
    endpoint.gets(fsn=1, msn=1, timestamp=101, ip__ecn=CE)
    endpoint.acks(1, cdmsn=1, cnp=1, echo_timestamp=101)
    endpoint.gets(fsn=2, msn=2, timestamp=102, ip__ecn=CE)
    _answer(endpoint, {"cumulative_fsn": 2, "cdmsn": 2, "cnp": 1, "echo_timestamp": 102}, fields)


def hole(endpoint, **fields):
    endpoint.gets(fsn=2, msn=2, timestamp=102)
    _answer(
        endpoint, {"cumulative_fsn": -1, "max_fsn": 2, "status": 1, "fsn_vector": 0b100, "echo_timestamp": 102}, fields
    )


def lost_after_the_tap(endpoint, **fields):
    if not endpoint.watch.rules.view.complete:
        endpoint.gets(timestamp=100)
    hole(endpoint)
    hole(endpoint, **fields)


def swapped_in_flight(endpoint, **fields):
    """Figure 4.7."""
    endpoint.gets(fsn=1, msn=1, timestamp=101)
    endpoint.acks(-1, 1, status=1, fsn_vector=0b10, echo_timestamp=101)
    endpoint.gets(timestamp=100)
    _answer(endpoint, {"cumulative_fsn": 1, "echo_timestamp": 100}, fields)


def two_tags(endpoint, **fields):
    endpoint.gets(tag=1, timestamp=100)
    _answer(endpoint, {"cumulative_fsn": 0, "tag": 1, "cdmsn": 0, "echo_timestamp": 100}, fields)


def brnr(endpoint, **fields):
    endpoint.gets("send", tag=1, timestamp=100)
    endpoint.gets(fsn=1, timestamp=101)
    usual = {
        "cumulative_fsn": -1,
        "max_fsn": 1,
        "status": 0x4A,
        "fsn_vector": 2,
        "rnr_vector": 1,
        "echo_timestamp": 101,
    }
    _answer(endpoint, usual, fields)


def nak(endpoint, flow_id=0, **fields):
    endpoint.gets(fsn=5, una=2, tag=1, msn=9, timestamp=100, flow_id=flow_id)
    usual = {"cumulative_fsn": 5, "status": 0x62, "tag": 1, "cdmsn": 9, "echo_timestamp": 100, "flow_id": flow_id}
    _answer(endpoint, usual, fields)


def cancel_after_brnr(endpoint, **fields):
    brnr(endpoint)
    endpoint.op("post_recv", qp="qp.1", id=0)
    endpoint.wait(10_000)
    endpoint.sends("rnr_cancel", **{"tag": 1, "flows_available": 4, "rate_hints": 400, **fields})


def cancel_after_hrnr(endpoint, **fields):
    for number in range(3):
        endpoint.op("post_recv", qp="qp", id=number)
    nak(endpoint, status=0x21)
    endpoint.wait(10_000)
    # Firmware may have built the cancel before this receive was posted.
    endpoint.op("post_recv", qp="qp", id=3)
    endpoint.wait(10_000)
    endpoint.sends("rnr_cancel", **{"posted_csn": 2, "flows_available": 4, **fields})


def echo_request(endpoint, **fields):
    endpoint.op("control", call="echo", arguments={"qp": "qp.1", "id": 7, "flow": 3})
    endpoint.sends(
        "unreliable_control", 8, **{"response_id": 7, "tag": 1, "flow_id": 3, "supported_flows": 1, **fields}
    )


def echo_response(endpoint, size=8, **fields):
    asked = {"response_id": 7, "timestamp": 99, "tag": 1, "flow_id": 3}
    endpoint.gets("unreliable_control", 8, **asked)
    endpoint.sends("unreliable_control", size, **{"type": 1, "supported_flows": 4, **asked, **fields})


FLOW_NAK = {"flow_id": 6, "status": 0x60, "rate_hints": 4}

CASES = [
    ("8.1.4/reply-swaps-qps", BOTH, two_tags, {}, {"src_qp": PEER_QPN, "dst_qp": QPN}),
    ("8.5/ack-flow-id", COMPLETE, in_order, {}, {"flow_id": 1}),
    ("8/reserved-zero", BOTH, in_order, {}, {"reserved3": 1}),
    ("8.5.1/cnp-since-last-ack", COMPLETE, in_order, {}, {"cnp": 2}),
    ("8.5.1/cnp-since-last-ack", COMPLETE, in_order, {}, {"cnp": 0}),
    ("8.5.2/tag-scopes-cdmsn", COMPLETE, two_tags, {}, {"tag": 0}),
    # In a capture, only a newer Max FSN tells such an ack from an earlier one that was overtaken.
    ("4.2.3/cfsn-never-decreases", COMPLETE, in_order, {}, {"cumulative_fsn": 0}),
    ("4.2.3/cfsn-never-decreases", BOTH, in_order, {}, {"cumulative_fsn": 0, "max_fsn": 2}),
    ("4.2.3/max-fsn-not-before-cfsn", BOTH, in_order, {}, {"max_fsn": 1}),
    ("4.2.2/ack-only-delivered", COMPLETE, in_order, {}, {"cumulative_fsn": 3}),
    ("4.2.2/ack-only-delivered", COMPLETE, hole, {}, {"fsn_vector": 0b110}),
    ("4.2.3/max-fsn-accounted", BOTH, hole, {}, {"max_fsn": 9}),
    ("8.5.5/cdmsn-cumulative", COMPLETE, in_order, {}, {"cdmsn": 3}),
    ("8.5.5/cdmsn-cumulative", BOTH, in_order, {}, {"cdmsn": 0}),
    ("8.5.5/cdmsn-cumulative", BOTH, lost_after_the_tap, {}, {"cdmsn": 2}),
    ("8.5.7/active-port-set", COMPLETE, in_order, {"active_port_set": 0b11}, {"active_port_set": 0b111}),
    ("8.5.8/rate-hint-gbps", COMPLETE, in_order, {"rate_hints": 800}, {"rate_hints": 8000}),
    ("4.5.1/echo-latest-timestamp", COMPLETE, in_order, {}, {"echo_timestamp": 100}),
    ("4.5.1/echo-latest-timestamp", COMPLETE, swapped_in_flight, {}, {"echo_timestamp": 101}),
    ("8.5.6/ack-status-defined", BOTH, in_order, {}, {"status": 2}),
    ("8.5/vector-present", BOTH, hole, {}, {"vector_bytes": 0}),
    ("8.5.9/vector-bit-order", BOTH, hole, {"vector_bytes": 4}, {"fsn_vector": 0b100 << 24}),
    ("8.5.9/vector-bit-order", BOTH, hole, {}, {"fsn_vector": 1 << 29}),
    ("8.5.6/backoff-below-16", BOTH, brnr, {}, {"status": 0x50}),
    ("8.5.10/brnr-full-fsn-vector", BOTH, brnr, {}, {"vector_bytes": 8}),
    ("8.5/sends-rnr-vector", BOTH, brnr, {}, {"vector_bytes": 32}),
    ("8.5.10/vectors-disjoint", BOTH, brnr, {}, {"fsn_vector": 3}),
    ("8.5.3/nak-names-packet", COMPLETE, nak, {}, {"cumulative_fsn": 4}),
    ("8.5.3/nak-names-packet", BOTH, nak, {}, {"max_fsn": 6}),
    ("8.5.3/nak-names-packet", BOTH, nak, {}, {"tag": 0}),
    ("8.5.5/nak-cdmsn-names-message", BOTH, nak, {}, {"cdmsn": 8}),
    ("8.5.8/nak-hint-reserved", BOTH, nak, {}, {"rate_hints": 400}),
    ("8.5.6/hrnr-without-vectors", BOTH, nak, {"status": 0x2A}, {"fsn_vector": 1}),
    ("8.5.8/flow-nak-hint-is-count", BOTH, nak, FLOW_NAK, {"rate_hints": 400}),
    ("8.5.8/flow-nak-hint-is-count", COMPLETE, nak, FLOW_NAK, {"rate_hints": 3}),
    ("8.5.6/no-flow-nak-for-flow-0", BOTH, nak, FLOW_NAK, {"flow_id": 0}),
    ("8.6/cancel-tag", COMPLETE, cancel_after_brnr, {}, {"tag": 0}),
    ("8.6/cancel-posted-csn", COMPLETE, cancel_after_brnr, {}, {"posted_csn": 1}),
    ("8.6/cancel-after-hrnr-tag-zero", COMPLETE, cancel_after_hrnr, {}, {"tag": 1}),
    ("8.6/cancel-after-hrnr-tag-zero", COMPLETE, cancel_after_hrnr, {}, {"posted_csn": 0}),
    ("8.6/cancel-flows-available", COMPLETE, cancel_after_brnr, {}, {"flows_available": 1}),
    ("8.6/cancel-rate-hint", COMPLETE, cancel_after_brnr, {}, {"rate_hints": 40000}),
    ("8.7.1/request-names-flow-and-tag", COMPLETE, echo_request, {}, {"tag": 0}),
    ("8.7.1/request-names-flow-and-tag", COMPLETE, echo_request, {}, {"flow_id": 0}),
    ("8.7.1/request-error-state-zero", BOTH, echo_request, {}, {"error_state": 1}),
    ("8.7.1/echo-flow-count", COMPLETE, echo_request, {}, {"supported_flows": 4}),
    ("8.7.1/echo-flow-count", COMPLETE, echo_response, {}, {"supported_flows": 1}),
    ("8.7.1/echo-own-port-set", COMPLETE, echo_response, {"active_port_set": 3}, {"active_port_set": 2}),
    ("8.7/response-repeats-identifier", BOTH, echo_response, {}, {"response_id": 8}),
    ("8.7.1/response-repeats-flow-tag-time", BOTH, echo_response, {}, {"flow_id": 0}),
    ("8.7.1/response-repeats-flow-tag-time", COMPLETE, echo_response, {}, {"timestamp": 98}),
    ("8.7.1/response-error-state-defined", BOTH, echo_response, {"error_state": 6}, {"error_state": 2}),
    ("8.7.1/response-repeats-payload", BOTH, echo_response, {}, {"size": 4}),
]


@pytest.mark.parametrize(
    ("requirement", "view", "exchange", "right", "wrong"),
    [pytest.param(name, view, *rest, id=f"{name}-{view}") for name, views, *rest in CASES for view in views],
)
def test_a_rule_credits_the_right_packet_and_blames_the_wrong(requirement, view, exchange, right, wrong):
    judge(exchange, requirement, right, wrong, view)


@pytest.mark.parametrize(
    ("complete", "wrong", "requirement"),
    [
        (True, {"max_fsn": 3}, "4.2.3/max-fsn-accounted"),
        (True, {"max_fsn": 1}, "4.2.3/max-fsn-accounted"),
        (False, {"max_fsn": 3}, "4.2.3/max-fsn-accounted"),
        (True, {"fsn_vector": 0b10}, "8.5.9/vector-bit-order"),
        (True, {"fsn_vector": 0b1000}, "8.5.9/vector-bit-order"),
        (False, {"fsn_vector": 0b100 << 24}, "8.5.9/vector-bit-order"),
    ],
)
def test_where_max_fsn_and_the_vector_disagree_only_one_is_blamed(complete, wrong, requirement):
    endpoint = Exchange(complete)
    hole(endpoint, **wrong)
    assert endpoint.verdict() == [requirement]


@pytest.mark.parametrize(
    ("exchange", "fields"),
    [
        (in_order, {"cumulative_fsn": 1, "max_fsn": 2, "status": 1, "fsn_vector": 1}),
        (in_order, {"cdmsn": 1}),
        (in_order, {"vector_bytes": 64}),
        (in_order, {"tag": 1, "cdmsn": 0xFFFF}),
        (nak, {"status": 0x2A, "cumulative_fsn": 1}),
        (nak, {"status": 0x2A, "vector_bytes": 32}),
    ],
    ids=["lagging-cfsn", "lagging-cdmsn", "zeroed-vectors", "other-tag", "stateless-hrnr", "zeroed-on-hrnr"],
)
@pytest.mark.parametrize("complete", [True, False])
def test_a_freedom_of_the_receiver_is_not_blamed(exchange, fields, complete):
    endpoint = Exchange(complete)
    exchange(endpoint, **fields)
    assert endpoint.verdict() == []


@pytest.mark.parametrize(
    ("spoilt", "requirement"),
    [
        ({"encoding": {"bad_crc": True}}, "4.1/discard-bad-crc"),
        ({"version": 1}, "8.1.2/discard-bad-version"),
        ({"src_qp": 0x99}, "5.2.4/validate-source-qp"),
    ],
)
def test_acknowledging_an_invalid_packet_breaks_the_clause_that_drops_it(spoilt, requirement):
    endpoint = Exchange()
    endpoint.gets(timestamp=100, **spoilt)
    endpoint.acks(0, echo_timestamp=100)
    assert endpoint.verdict() == [requirement]


def test_a_port_that_went_down_may_be_reported_ready_only_for_the_reaction_time():
    for delay, broken in ((0, []), (10_000, ["7.5.5/link-down-not-ready", "8.5.7/active-port-set"])):
        endpoint = Exchange()
        endpoint.op("set_port", port=1, up=False)
        endpoint.wait(delay)
        two_tags(endpoint, active_port_set=0b11)
        assert endpoint.verdict() == broken


def test_a_capture_does_not_blame_acks_that_changed_places():
    endpoint = Exchange(complete=False)
    endpoint.gets(timestamp=100)
    endpoint.gets(fsn=1, msn=1, timestamp=101)
    endpoint.acks(1, echo_timestamp=101)
    endpoint.acks(0, echo_timestamp=100)
    assert endpoint.verdict() == []
