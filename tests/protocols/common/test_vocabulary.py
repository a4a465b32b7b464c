"""The core steps mean the same in every protocol: the same scenario is played on each, and on a faulty device."""

import pytest
import yaml

from rdma_conformance.generate.checks import vector_problems
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import contracts, documentation, level_of, parameters_of
from rdma_conformance.spec import catalogue
from rdma_reference.device import Device
from tests.protocols.common.playing import outcome_of, vector_of

PROTOCOLS = catalogue.protocol_names()
each_protocol = pytest.mark.parametrize("protocol", PROTOCOLS)


def named(protocol, level):
    return {name for name, function in steps_of(protocol).items() if level_of(function) == level}


@each_protocol
def test_a_protocol_has_every_core_step_with_its_arguments_and_defaults(protocol):
    assert named(protocol, "core") == named(PROTOCOLS[0], "core") >= contracts().keys()
    for name, contract in contracts().items():
        own = parameters_of(steps_of(protocol)[name])
        for argument, stated in parameters_of(contract).items():
            assert argument in own, f"{name} lacks {argument}"
            is_an_option = own[argument].kind is own[argument].KEYWORD_ONLY
            assert is_an_option or own[argument].default == stated.default, f"{name}: {argument}"


def test_a_name_outside_the_core_stands_for_one_step_only():
    meanings = {}
    for protocol in PROTOCOLS:
        for name, function in steps_of(protocol).items():
            if level_of(function) != "core":
                assert meanings.setdefault(name, function) is function, name


@each_protocol
def test_every_step_is_documented(protocol):
    assert [name for name, function in steps_of(protocol).items() if not documentation(function)] == []


class Deaf(Device):
    def deliver(self, frames):
        return {}


SCENARIOS = yaml.safe_load("""
only-the-lost-packet-is-resent:
  - connect: {window: 4}
  - lose: {packets: [0]}
  - post: {packets: 4}
  - expect_completions: {}
  - expect_resent: {packets: [0], within: now}
  - expect_not_resent: {but: [0]}
everything-is-lost-once:
  - connect: {}
  - lose: {}
  - post: {batch: [{length: 8}, {opcode: write_imm}]}
  - expect_resent: {packets: [0], within: timer}
  - expect_completions: {statuses: [success, success]}
held-packets-complete-when-acknowledged:
  - connect: {window: 2}
  - hold: {}
  - post: {count: 2}
  - expect_sent: {}
  - send_ack: {through: 1}
  - heal: {}
  - expect_completions: {}
one-packet-is-held:
  - connect: {window: 2}
  - hold: {packets: [1]}
  - post: {packets: 2, last: -1}
  - expect_sent: {packets: 2}
  - heal: {}
  - expect_completions: {}
a-gap-is-filled:
  - connect: {}
  - prepare: {opcode: write_imm, packets: 3, last: 5, receive: false}
  - post_receives: {}
  - send: {skip: [1], order: reverse}
  - expect_placed: {}
  - expect_receives: {count: 0}
  - send: {packets: [1], marked: true}
  - expect_ack: {}
  - expect_delivered: {}
  - expect_receives: {count: 1}
a-bad-crc-is-dropped:
  - connect: {}
  - prepare: {}
  - send_unacceptable: {bad_crc: true}
  - expect_untouched: {}
  - expect_no_packet: {opcode: ack}
  - send: {}
  - expect_packet: {opcode: ack, fields: {udp.sport: {min: 1}}}
  - expect_delivered: {}
a-bad-key-is-an-error:
  - connect: {}
  - prepare: {}
  - send_unacceptable: {fields: {reth.r_key: 0x7A7A7A}}
  - expect_state: {state: error}
  - expect_event: {}
work-is-flushed:
  - connect: {}
  - post: {}
  - expect_completions: {}
  - hold: {}
  - post: {}
  - set_state: {state: error}
  - expect_completions: {statuses: [success, wr_flush_err]}
""")
# RoCEv2 goes back to the first packet that was lost, and drops those that come out of order.
NEED_SELECTIVE_REPEAT = ("only-the-lost-packet-is-resent", "a-gap-is-filled")


@pytest.mark.parametrize(
    ("protocol", "name"),
    [(each, name) for each in PROTOCOLS for name in SCENARIOS if each != "rocev2" or name not in NEED_SELECTIVE_REPEAT],
)
def test_one_scenario_serves_every_protocol(protocol, name):
    vector = vector_of(protocol, SCENARIOS[name])
    assert list(vector_problems(vector, catalogue.load(protocol))) == []
    assert outcome_of(vector) == ("pass", None)
    assert outcome_of(vector, Deaf)[0] in ("fail", "not_judged")


@pytest.mark.parametrize("protocol", ["mrc", "metaroce"])
@pytest.mark.parametrize(
    ("name", "wrong_step", "message"),
    [
        ("only-the-lost-packet-is-resent", {"expect_not_resent": {}}, "resent"),
        ("only-the-lost-packet-is-resent", {"expect_resent": {"packets": [1]}}, "packet 1 was not resent"),
        ("a-gap-is-filled", {"expect_receives": {"count": 2}}, "wrong number of receives"),
        ("a-gap-is-filled", {"expect_no_packet": {"opcode": "ack"}}, "sent a packet"),
        ("a-gap-is-filled", {"expect_packet": {"opcode": "ack", "fields": {"udp.dport": [1, 2]}}}, "wrong udp.dport"),
        ("a-gap-is-filled", {"expect_packet": {"where": {"udp.dport": {"max": 9}}, "within": 0}}, "never came"),
        ("a-gap-is-filled", {"expect_untouched": {}}, "memory"),
        ("a-gap-is-filled", {"expect_state": {"state": "error"}}, "state rts"),
        ("a-gap-is-filled", {"expect_event": {}}, "no such event"),
    ],
)
def test_an_expectation_that_is_wrong_does_not_hold(protocol, name, wrong_step, message):
    outcome, cause = outcome_of(vector_of(protocol, [*SCENARIOS[name], wrong_step]))
    assert outcome == "not_judged"
    assert cause.startswith(f"step {len(SCENARIOS[name]) + 1},")
    assert message in cause
