"""Packets that a scenario spells out field by field."""

import pytest
import yaml

from tests.protocols.common.playing import outcome_of, vector_of

WRITES = yaml.safe_load("""
mrc:
  - send_packet:
      opcode: write_only
      fields: {bth.a: 1, meth.msn: 1, reth.va: $target.address, reth.r_key: $target.rkey, reth.dmalen: 8}
      length: 8
      region: target
  - expect_packet: {opcode: sack, fields: {seth.cack_psn: 0}, within: 0}
    save: sack
  - expect_packet: {opcode: ack, fields: {bth.psn: $sack.seth.cack_psn, aeth.syndrome: 0x1F}}
metaroce:
  - send_packet:
      opcode: write
      fields: {meth.a: 1, reth.address: $target.address, reth.r_key: $target.rkey, reth.length: 8}
      length: 8
      region: target
  - expect_packet: {opcode: ack, fields: {saeth.status: [0, 1], saeth.max_fsn: 0}, every: true}
""")
SET_UP = [
    {"connect": {}},
    {"register_region": {"name": "target", "access": ["local_write", "remote_write"]}, "save": "target"},
]


@pytest.mark.parametrize("protocol", WRITES)
def test_a_write_that_is_spelt_out_is_acknowledged(protocol):
    assert outcome_of(vector_of(protocol, SET_UP + WRITES[protocol])) == ("pass", None)


@pytest.mark.parametrize("protocol", WRITES)
def test_a_packet_is_matched_only_once(protocol):
    again = {"expect_packet": {"opcode": "ack", "within": 10_000}}
    assert "never came" in outcome_of(vector_of(protocol, [*SET_UP, *WRITES[protocol], again]))[1]


@pytest.mark.parametrize("protocol", WRITES)
def test_a_payload_may_land_only_where_the_step_says(protocol):
    elsewhere = {"send_packet": WRITES[protocol][0]["send_packet"] | {"offset": 16}}
    outcome, cause = outcome_of(vector_of(protocol, [*SET_UP, elsewhere, {"wait": {}}]))
    assert (outcome, "nothing was allowed to write" in cause) == ("fail", True)
