"""Random episodes fail no legal device that the reference cannot get along with in every case."""

import pytest

from proof import trials
from proof.catalogue import variants
from rdma_conformance.vectors import matches_id


@pytest.mark.parametrize("name", ["in-order-receiver", "minimal", "brnr-keeps-fsns-without-tags"])
def test_no_episode_asks_for_what_the_two_ends_cannot_do_together(name):
    episodes = [vector for vector in trials.short_vectors("metaroce") if matches_id("episodes", vector["id"])]
    assert len(episodes) == 48
    assert trials.try_legal([variants("metaroce", "legal")[name]], episodes) == []


def test_an_episode_with_a_dead_device_ends_after_a_few_hundred_frames():
    episodes = [vector for vector in trials.short_vectors("metaroce") if "episodes/reference-posts" in vector["id"]]
    tests = list(trials.tests_of("python:tests.devices.troubled:Mute", "metaroce", episodes[:4]))
    assert [(test["outcome"], test["frames"] < 1200) for test in tests] == [("fail", True)] * 4
