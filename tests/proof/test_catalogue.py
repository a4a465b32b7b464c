from collections import Counter

import pytest

from proof import trials
from proof.catalogue import KINDS, variants
from rdma_conformance.spec.catalogue import protocol_names
from rdma_conformance.vectors import matches_id

PROTOCOLS = protocol_names()
# Each legal device meets its own draw of the vectors here; `python -m proof legal` runs them all.
SAMPLE = 25


def every(kind):
    """Of the faults, one for each requirement. `python -m proof faults` tries them all."""
    found = [variant for protocol in PROTOCOLS for variant in variants(protocol, kind).values()]
    found = list({(variant.protocol, variant.breaks or variant.name): variant for variant in found}.values())
    return pytest.mark.parametrize("variant", found, ids=lambda variant: f"{variant.protocol}/{variant.name}")


@every("faults")
def test_a_fault_is_caught_on_its_own_requirement(variant):
    catch = trials.try_fault(variant)
    assert catch.caught, catch.detail


@every("legal")
def test_a_legal_device_is_neither_failed_nor_left_unjudged(variant):
    assert not trials.try_legal([variant], trials.sample(variant.protocol, SAMPLE, variant.name))


def test_a_device_with_a_flag_for_each_end_passes_the_vectors_that_only_it_can_run():
    globs = ("responder/trim/nacks-in-one-direction", "responder/service-time/only-where-agreed")
    vectors = [
        vector for vector in trials.short_vectors("mrc") if any(matches_id(glob, vector["id"]) for glob in globs)
    ]
    device = variants("mrc", "legal")["a-flag-for-each-end"]
    assert {test["outcome"] for test in trials.tests_of(device.address, "mrc", vectors)} == {"pass"}


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("seed", range(3))
def test_a_combination_of_legal_variations_passes(protocol, seed):
    assert not trials.try_legal(trials.combination(protocol, seed), trials.sample(protocol, 4 * SAMPLE, str(seed)))


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_no_name_stands_for_two_devices(protocol):
    names = Counter(name for kind in KINDS for name in variants(protocol, kind))
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_catalogue_is_large_enough_to_mean_something(protocol):
    assert len(variants(protocol, "faults")) >= 100
    assert len(variants(protocol, "legal")) >= 15
