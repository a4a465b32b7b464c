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
