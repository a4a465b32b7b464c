"""Vectors as release 0.2.0 stored them. Between them they use every step and argument that its scenarios did."""

import json
import lzma
from pathlib import Path

import pytest

from proof import trials
from rdma_conformance.errors import InputError
from rdma_conformance.session.own_vectors import vectors_from_files
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import shown_by
from tests.runs import PROTOCOLS

STORED = lzma.decompress(Path(__file__).with_name("files").joinpath("vectors-0.2.0.jsonl.xz").read_bytes())


def loaded(text, folder, protocol):
    (folder / "old.jsonl").write_bytes(text)
    return vectors_from_files([folder / "old.jsonl"])({protocol: Profile.from_dict({"protocol": protocol})})


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_each_still_passes_the_reference_and_shows_what_it_did(protocol, tmp_path):
    old = {vector["id"]: vector for vector in map(json.loads, STORED.splitlines())}
    vectors = loaded(STORED, tmp_path, protocol)
    assert len(vectors) > 100
    assert all(shown_by(vector) == shown_by(old[vector["id"]]) for vector in vectors)
    assert trials.complaints_in(trials.tests_of("reference", protocol, vectors)) == []


def test_an_old_argument_of_the_wrong_type_is_named(tmp_path):
    vector = json.loads(STORED.splitlines()[0]) | {"steps": [{"step": "expect_sent", "arguments": {"through": [1]}}]}
    with pytest.raises(InputError, match="vector 1: step 1, expect_sent, has an argument of the wrong type"):
        loaded(json.dumps(vector).encode(), tmp_path, "mrc")
