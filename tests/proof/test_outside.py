"""A sample of what `python -m proof.outside` runs in full."""

from dataclasses import replace

import pytest

from proof import trials
from proof.outside.catalogue import combination, outsiders
from proof.outside.devices import FOLDER
from proof.outside.trials import complaints_about, first_failure
from rdma_conformance.vectors import load_vectors, matches_id
from tests.runs import PROTOCOLS

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the outside devices, beside the outside samples")


def every(kind):
    found = [device for protocol in PROTOCOLS for device in outsiders(protocol, kind)]
    return pytest.mark.parametrize("device", found, ids=lambda device: f"{device.protocol}/{device.name}")


def selected_for(device):
    vectors = load_vectors(device.protocol).vectors
    return [vector for vector in vectors if any(matches_id(glob, vector["id"]) for glob in device.select)]


@every("legal")
def test_a_legal_choice_passes_where_it_matters_and_on_a_draw_of_the_rest(device):
    assert not complaints_about(device, selected_for(device) + trials.sample(device.protocol, 15, device.name))


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("seed", range(3))
def test_a_combination_of_legal_choices_passes(protocol, seed):
    assert not complaints_about(combination(protocol, seed), trials.sample(protocol, 100, str(seed)))


def test_a_cache_miss_is_overcome_before_small_windows_get_more():
    tiny = next(device for device in outsiders("metaroce", "legal") if device.name == "OPT=tiny")
    select = ["responder/ordering/immediate-after-unseen-write", "responder/reordering/across-flows"]
    device = replace(tiny, switches=["OPT=tiny", "OPT=cache_miss"], select=select)
    assert not complaints_about(device, selected_for(device))


@pytest.mark.parametrize(
    ("choices", "scenario"),
    [
        ("ev_burst sack_timer skip_once tail_probe sack_trims", "paths/answer-heals-only-its-ev"),
        ("ev_burst shared_qpcc cq_moderation timed_recovery timeout_all", "planes/dead-plane"),
        ("ev_burst slow_dma ev_random resend_unacked sack_timer skip_once", "entropy/explicit"),
    ],
)
def test_a_device_may_keep_each_ev_for_a_few_packets(choices, scenario):
    switches = [f"ALT={choice}" for choice in choices.split()]
    drawn = next(each for seed in range(30) if set(switches) <= set((each := combination("mrc", seed)).switches))
    device = replace(drawn, select=[f"requester/{scenario}"])
    assert not complaints_about(device, selected_for(device))


def test_resending_one_hole_for_each_ack_does_not_hide_a_short_vector():
    fault = next(device for device in outsiders("metaroce", "faults") if device.name == "BUG=sack_word2")
    select = ["requester/sack/far-bits-while-the-first-hole-stays"]
    device = replace(fault, switches=["BUG=sack_word2", "OPT=one_hole"], select=select)
    assert first_failure(device, selected_for(device))


@every("faults")
def test_a_planted_fault_is_caught(device):
    assert first_failure(device, selected_for(device))
