"""A requester on a wire is judged by order and content, however the host stalls."""

from functools import partial

import pytest

from proof import trials
from proof.catalogue import variants
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.spec import catalogue
from rdma_conformance.vectors import shown_by
from tests.runner.stalling import StallingWire


def on_a_wire(address, protocol, vectors):
    with open_device(address) as model:
        profile = choose_profiles(greet(model), protocol)[protocol]
        yield from (run.test for run in map(partial(run_vector, device=StallingWire(model), profile=profile), vectors))


@pytest.mark.parametrize(
    ("protocol", "name"),
    [("mrc", "ack-one-ahead-accepted"), ("metaroce", "unsent-cfsn-clamped"), ("rocev2", "ghost-ack-completes")],
)
def test_a_requester_that_believes_an_ack_for_a_packet_never_sent_fails(protocol, name):
    fault = variants(protocol, "faults")[name]
    vectors = [vector for vector in trials.short_vectors(protocol) if fault.breaks in shown_by(vector)]
    failed = (test for test in on_a_wire(fault.address, protocol, vectors) if test["outcome"] == "fail")
    assert next(failed)["findings"][0]["requirement"] == f"{protocol}/{fault.breaks}"


@pytest.mark.parametrize("protocol", catalogue.protocol_names())
def test_the_stalls_of_the_host_never_fail_the_reference(protocol):
    vectors = [vector for vector in trials.sample(protocol, 60, "wire") if vector["role"] != "responder"][:25]
    outcomes = [test["outcome"] for test in on_a_wire("reference", protocol, vectors)]
    assert set(outcomes) <= {"pass", "not_judged", "unsupported"}
    assert outcomes.count("pass") > len(vectors) / 2
