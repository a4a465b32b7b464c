"""A sample of `python -m proof.captures`, which tries every device."""

import random

import pytest

from proof import captures, trials
from proof.catalogue import Variant, variants
from tests.captures.builders import PROTOCOLS


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_nothing_is_found_in_the_references_captures_however_they_are_spoilt(protocol):
    reference = Variant(protocol, "reference", "")
    vectors = random.Random(0).sample(trials.short_vectors(protocol), 10)
    made = captures.with_reconnections(
        [*captures.conversations(reference, [0, 1]), *captures.traces(reference, vectors)]
    )
    assert len(made) > 25
    ways = list(captures.FLAWS)
    assert [
        wrong for seed, capture in enumerate(made) for wrong in captures.wrongs(capture, seed, ways[seed % 2 :: 2])
    ] == []


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_nothing_is_found_in_a_conversation_of_every_fifth_legal_device(protocol):
    ways = list(captures.FLAWS)
    for seed, variant in enumerate(list(variants(protocol, "legal").values())[::5]):
        capture = list(captures.conversations(variant, [seed]))[seed % 3]
        assert list(captures.wrongs(capture, seed, [ways[seed % len(ways)]])) == [], variant.name


@pytest.mark.parametrize(
    "name",
    [
        "mrc/icrc-stale-on-resend",
        "mrc/address-not-advanced",
        "mrc/dmalen-is-remainder",
        "mrc/credits-advertised",
        "mrc/bitmap-off-by-one",
        "mrc/ecn-not-reflected",
        "metaroce/mcrc-skips-padding",
        "metaroce/una-is-snd-nxt",
        "metaroce/reth-address-advances",
        "metaroce/resend-keeps-timestamp",
        "metaroce/sack-without-vector",
        "metaroce/addend-in-both-fields",
    ],
)
def test_a_fault_that_shows_on_the_wire_is_found_under_its_requirement(name):
    protocol, _, fault_name = name.partition("/")
    fault = variants(protocol, "faults")[fault_name]
    taps = captures.conversations(fault, [0, 2])
    found = [captures.breaches(tap.frames, captures.contexts(tap)["no context"]) for tap in taps]
    assert fault.breaks in {breach.requirement for breaches in found for breach in breaches}


@pytest.mark.parametrize(
    "name",
    [
        "mrc/resend-loses-immediate",
        "mrc/resend-with-newest-rqmsn",
        "mrc/outer-mark-ignored",
        "metaroce/timeout-resend-has-posn-0",
    ],
)
def test_a_fault_is_found_where_no_pause_lies_between_the_packets_that_show_it(name):
    protocol, _, fault_name = name.partition("/")
    assert captures.is_caught(variants(protocol, "faults")[fault_name], most_vectors=1) == "own"
