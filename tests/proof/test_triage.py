"""A little of what `python -m proof.triage` measures."""

import pytest

from proof.outside.devices import FOLDER
from proof.triage import runs
from rdma_conformance.reporting.causes import group_findings

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="needs the outside devices, beside the outside samples")


@pytest.mark.parametrize(
    ("protocol", "bug", "clue"),
    [
        ("mrc", "icrc_resv8", "bth.variant_reserved is not masked"),
        ("metaroce", "sack_endian", "bytes are in the opposite order"),
        ("metaroce", "retx_drops_imm", "Only retransmissions are wrong"),
    ],
)
def test_a_planted_fault_is_one_cause_with_its_clause_and_a_clue(monkeypatch, protocol, bug, clue):
    monkeypatch.setattr(runs, "SAMPLED", 20)
    monkeypatch.setattr(runs, "FOLLOWED_UP", 10)
    [device] = [item for item in runs.outside_faults(protocol) if item.name == f"BUG={bug}"]
    [cause] = group_findings(runs.tests_of(device))
    assert cause.finding["requirement"].partition("/")[2] in device.clauses[0]
    assert clue in " ".join(cause.clues)
