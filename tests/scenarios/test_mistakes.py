"""Mistakes in a scenario file are found before the device runs, with file, line and advice."""

import json

import pytest

from rdma_conformance.errors import InputError
from rdma_conformance.session.own_scenarios import load_scenarios
from rdma_conformance.session.own_vectors import vectors_from_files
from rdma_conformance.session.run import Request, Session
from rdma_conformance.session.selection import Selection
from tests.protocols.common.playing import vector_of
from tests.runs import PROTOCOLS
from tests.scenarios.writing import FIRST_STEP_LINE, scenario_file


def refusal(*paths):
    with pytest.raises(InputError) as caught:
        load_scenarios(paths)
    return str(caught.value)


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("conect: {}", "did you mean 'connect'"),
        ("connect: {mtuu: 1024}", "did you mean 'mtu'"),
        ("connect: {settings: {udp_prot: 1}}", "unknown setting 'udp_prot'; did you mean 'udp_port'"),
        ("configure: {udp_prot: 1}", "unknown setting 'udp_prot'; did you mean 'udp_port'"),
        ("connect: {encapsulation: ipv5}", "did you mean 'ipv"),
        ("post: {opcode: wirte}", "did you mean 'write'"),
        ("post: {batch: [{lenght: 8}]}", "did you mean 'length'"),
        ("post: {qp: second}", "no earlier step has connected the QP 'second'"),
        ("post: {packets: $prots}", "did you mean 'ports'"),
        ("post: {packets: $ports +}", "is not an expression"),
        ("lose: {packets: 0}", "did you mean [0]"),
        ("lose: [0]", "are not a mapping"),
        ("shows: [a]", "without a dash of their own"),
        ("send: {fields: {ip.dcsp: 1}}", "did you mean 'ip.dscp'"),
        ("expect_packet: {where: {dscp: 1}}", "did you mean 'ip.dscp'"),
        ("expect_packet: {fields: {ip.dscp: {mn: 1}}}", "did you mean 'min'"),
        ("expect_packet: {opcode: [wrote_it]}", "unknown opcode 'wrote_it'"),
        ("expect_completions: {statuses: [sucess]}", "did you mean 'success'"),
        ("expect_nak: {statuses: [invalid_reqest]}", "did you mean 'invalid_request'"),
        ("expect_event: {events: [qp_fatl]}", "did you mean 'qp_fatal'"),
        ("expect_ack: {shows: [a]}", "write it below 'expect_ack'"),
        ("{expect_ack: {}, show: [a]}", "did you mean 'shows'"),
        ("{expect_ack: {}, shows: [nothing]}", "unknown requirement 'nothing'"),
        ("require_reading: {interpretation: nothing}", "unknown interpretation 'nothing'"),
    ],
)
def test_a_wrong_step(tmp_path, protocol, step, advice):
    message = refusal(scenario_file(tmp_path, f"- connect: {{}}\n- {step}", protocol))
    assert f"own.yaml:{FIRST_STEP_LINE + 1}: " in message
    assert advice in message


@pytest.mark.parametrize(
    ("protocol", "step", "advice"),
    [
        ("mrc", "send_unacceptable: {shift: {bth.pns: 1}}", "did you mean 'bth.psn'"),
        ("mrc", "require_reading: {interpretation: first-rqmsn, admits: neither}", "unknown reading 'neither'"),
        ("metaroce", "send_unacceptable: {flip: {reth.rkey: 1}}", "did you mean 'reth.r_key'"),
        ("metaroce", "connect: {qp_settings: {flow_cuont: 1}}", "did you mean 'flow_count'"),
    ],
)
def test_a_wrong_name_in_an_argument_of_one_protocol(tmp_path, protocol, step, advice):
    assert advice in refusal(scenario_file(tmp_path, f"- connect: {{}}\n- {step}", protocol))


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("step", ["post", "prepare", "send", "lose", "expect_ack", "expect_delivered"])
def test_a_step_before_connect(tmp_path, protocol, step):
    message = refusal(scenario_file(tmp_path, f"- {step}:\n- connect:", protocol))
    assert f"own.yaml:{FIRST_STEP_LINE}: " in message
    assert "no earlier step has connected one" in message


def test_a_protocols_own_step_needs_a_qp_even_if_it_names_none(tmp_path):
    assert "send_echo needs a QP" in refusal(scenario_file(tmp_path, "- send_echo:", "metaroce"))


def test_the_line_is_that_of_the_wrong_name(tmp_path):
    path = scenario_file(tmp_path, "- connect:\n    mtu: 1024\n    settings:\n      mpr: 1\n      timeuot: 1")
    assert f"own.yaml:{FIRST_STEP_LINE + 4}: " in refusal(path)


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("protocol: mrc\n", "", "'protocol' is a required property"),
        ("protocol: mrc", "protocol: MRC", "own.yaml:1: protocol: unknown protocol 'MRC'; did you mean 'mrc'"),
        ("scenarios:", "scenario:", "did you mean 'scenarios'"),
        ("protocol: mrc\nscenarios:\n", "", "starts with `protocol: NAME`"),
        ("role: both", "role: requestor", "did you mean 'requester'"),
        ("scenarios:", "python: [gone.py]\nscenarios:", "own.yaml:2: python[0]: "),
    ],
)
def test_a_wrong_file(tmp_path, old, new, advice):
    path = scenario_file(tmp_path, "- connect:")
    path.write_text(path.read_text().replace(old, new))
    assert advice in refusal(path)


def test_a_file_may_be_given_twice_but_an_id_may_not(tmp_path):
    assert "has no .yaml file" in refusal(tmp_path)
    path = scenario_file(tmp_path, "- connect:")
    assert len(load_scenarios([path, tmp_path]).vectors) == 1
    scenario_file(tmp_path, "- connect:", name="second.yml")
    assert "second.yml:3: scenarios[0]: 'house/mine' is already defined at" in refusal(tmp_path)


def test_a_step_that_cannot_be_played_is_refused_before_the_device_runs(tmp_path):
    path = scenario_file(tmp_path, "- connect:\n- prepare: {packets: 2}\n- send: {fields: {bth.psn: 0x7000000}}")
    with pytest.raises(InputError, match=f"own.yaml:{FIRST_STEP_LINE + 2}: mrc/house/mine: step 3, send, cannot be"):
        Session(Request(protocol="mrc", scenario_files=[path], selection=Selection(select=["mine"])))


def test_stored_vectors_go_through_the_same_checks(tmp_path):
    (tmp_path / "own.json").write_text(json.dumps(vector_of("mrc", [{"connect": {"settings": {"timeuot": 1}}}])))
    with pytest.raises(InputError, match=r"vector 1: .*did you mean 'timeout'"):
        vectors_from_files([tmp_path / "own.json"])
