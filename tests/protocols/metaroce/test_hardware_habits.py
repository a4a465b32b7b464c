"""Slow firmware, unprompted traffic and a card's own numbers: each on the vectors where it shows."""

import pytest

from proof import trials
from proof.catalogue import factory, variants
from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.bench import FIRMWARE_NS
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.runner.trace import trace_of
from rdma_conformance.runner.trace_codec import codec_of
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import load_vectors, matches_id
from rdma_reference.device import Device

WHERE_EACH_SHOWS = {
    "everything-slow-in-firmware": ["requester/flush/*", "responder/queue-errors/*", "control/*", "*/not-ready/*"],
    "state-and-counters-by-firmware": ["*/error-is-terminal", "*/peer-is-silent/*", "*/damaged-request/*"],
    "driver-loads-the-qp": ["requester/hold/*", "requester/atomic/*", "responder/validation/*", "*/cancel-*"],
    "responses-find-the-hardware-busy": ["requester/read/*"],
    "target-rate-every-two-milliseconds": ["congestion/receiver-rate/*"],
    "pings-its-peer": ["control/*"],
    "flows-overtake-each-other": ["congestion/fast-start/figure-*", "congestion/fast-start/opens-without-acks/*"],
    "own-numbers": ["encapsulation/requester/*", "encapsulation/responder/*"],
    "chooses-its-psp-keys": ["encapsulation/psp/*"],
    "held-to-verbs": ["*overflow*", "*invalidat*"],
}


def vectors_like(*globs):
    vectors = [item for item in trials.short_vectors("metaroce") if any(matches_id(glob, item["id"]) for glob in globs)]
    assert vectors
    return vectors


def run_on(make, vector, **parameters):
    device = PythonDevice(make, 30)
    declared = choose_profiles(greet(device), "metaroce")["metaroce"].to_dict()
    return run_vector(vector, device, Profile.from_dict(declared | {"parameters": declared["parameters"] | parameters}))


def legal(name):
    return factory([variants("metaroce", "legal")[name]])


@pytest.mark.parametrize("name", WHERE_EACH_SHOWS)
def test_a_legal_habit_is_neither_failed_nor_left_unjudged(name):
    vectors = trials.spread(vectors_like(*WHERE_EACH_SHOWS[name]))[:40]
    assert trials.try_legal([variants("metaroce", "legal")[name]], vectors) == []


def test_the_wait_for_firmware_ends_on_arrival():
    for vector in vectors_like("*/event-for-invalid-request/*", "*/all-outstanding-work/*", "*/cancel-each-time"):
        test = run_on(Device, vector).test
        assert test["outcome"] == "pass"
        assert test["simulated_ns"] < FIRMWARE_NS / 1000


@pytest.mark.parametrize("role", ["requester", "responder"])
def test_a_number_that_the_profile_lacks_blames_no_clause_and_is_named(role):
    vector = vectors_like(f"encapsulation/{role}/*-acknowledge*/carrier=ethernet,*")[0]
    test = run_on(legal("own-numbers"), vector, ethertype=0x88B6).test
    assert (test["outcome"], test["findings"]) == ("not_judged", [])
    assert "the profile's ethertype" in test["cause"]


def test_a_trace_is_read_with_the_numbers_of_its_profile():
    vector = vectors_like("encapsulation/responder/receives-and-acknowledges/carrier=esun,*")[0]
    trace = trace_of(vector["id"], run_on(legal("own-numbers"), vector).bench.watch)
    frames = [bytes.fromhex(entry["frame"]) for entry in trace["entries"] if entry["kind"] == "frame"]
    assert {codec_of(trace).decode(frame).encapsulation for frame in frames} == {"esun"}


@pytest.mark.parametrize("result", [{"psp_rx_spi": 7}, {"psp_rx_spi": 7, "psp_rx_key": "secret"}])
def test_half_a_psp_association_is_an_error_of_the_adapter(result):
    class Careless(Device):
        def connect(self, **arguments):
            return super().connect(**arguments) | result

    test = run_on(Careless, vectors_like("*/keys-of-128-bits")[0]).test
    assert test["outcome"] == "error"
    assert "both psp_rx_spi" in test["cause"]
    assert "secret" not in test["cause"]


NOTHING_TO_LOOK_AT = {
    "connect": [
        "expect_ack",
        "expect_exact_ack",
        "expect_delivered",
        "expect_placed",
        "expect_placed_when_acked",
        "expect_answered_once",
        "expect_untouched",
        "expect_receives_in_order",
        "expect_completions",
        "expect_pending",
        "expect_una_past_refused",
        "expect_stray_unacknowledged",
        "expect_fresh_ivs",
    ],
    "connect_in_lockstep": [
        "expect_steady_entropy",
        "expect_distinct_entropy",
        "expect_counted_entropy",
        "expect_flows_continue",
        "expect_own_source",
        "expect_bursts",
    ],
}


@pytest.mark.parametrize(
    ("opening", "name"), [(key, name) for key, names in NOTHING_TO_LOOK_AT.items() for name in names]
)
def test_a_step_with_nothing_to_look_at_credits_nothing(opening, name):
    clause = "8.8.4/invalidates-rkey"
    steps = [
        {"step": opening, "arguments": {}},
        {"step": name, "arguments": {}, "shows": [clause]},
        {"step": "send_echo", "arguments": {}},
        {"step": "expect_echo_payload", "arguments": {}, "shows": ["8.7.1/echoes-payload"]},
    ]
    test = run_on(Device, load_vectors("metaroce").vectors[0] | {"needs": [], "steps": steps}).test
    assert test["outcome"] == "pass"
    assert "metaroce/8.7.1/echoes-payload" in test["credits"]
    assert f"metaroce/{clause}" not in test["credits"]
    assert f"metaroce/{clause}" in test["undecided"]
