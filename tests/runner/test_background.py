"""What varies behind a scenario's back."""

from ipaddress import ip_address

from proof import trials
from rdma_conformance.runner.background import PLAIN, Start, background_of
from rdma_conformance.runner.execute import seed_of
from rdma_conformance.vectors import load_vectors
from rdma_reference.device import Device
from tests.runner.running import run_on

SEEDS = range(300)


def vector(**arguments):
    return {"steps": [{"step": "send", "arguments": arguments, "shows": ["7.5/psn-arithmetic"]}]}


def drawn(scenario, on_a_cable=False):
    return [background_of(scenario, seed, on_a_cable) for seed in SEEDS]


def test_one_seed_gives_one_background():
    assert drawn(vector()) == drawn(vector())
    assert len(set(drawn(vector()))) == len(SEEDS)


def test_sequence_numbers_start_at_zero_and_just_before_each_boundary():
    first = {each.sending.number(24) for each in drawn(vector())}
    assert first >= {0, 0xFFFFFF, 0x7FFFFF, 0xFFFF}


def test_a_scenario_that_names_a_number_keeps_the_plain_ones():
    for each in drawn(vector(fields={"bth.psn": 3})):
        assert each.sending == each.receiving == Start()
    assert {each.suite_qpn(0, plain=77) for each in drawn(vector(fields={"bth.dqp": 3}))} == {77}


def test_no_qp_number_is_reserved_or_used_twice():
    for each in drawn(vector()):
        numbers = {each.suite_qpn(index, plain=0) for index in range(40)}
        assert len(numbers) == 40
        assert min(numbers) > 2 and max(numbers) < 0xFFFFFF


def test_every_port_has_private_unicast_addresses_of_its_own():
    for each in drawn(vector()):
        ports = [
            each.addresses.address(host, port) for host in (each.device_host, each.suite_host) for port in range(8)
        ]
        assert all(len({getattr(port, kind) for port in ports}) == 16 for kind in ("mac", "ipv4", "ipv6"))
        assert all(ip_address(port.ipv4).is_private and port.ipv6[0] == 0xFD and port.mac[0] & 3 == 2 for port in ports)


def test_a_lab_keeps_its_addresses_and_hop_limit():
    kept = {(each.addresses, each.device_host, each.suite_host, each.hop_limit) for each in drawn(vector(), True)}
    assert kept == {(PLAIN.addresses, 1, 2, 64)}


class StartsAtZero(Device):
    def connect(self, settings, **others):
        if settings.keys() & {"initial_tx_msn", "initial_rx_msn"}:
            return {"error": "unsupported", "message": "the MSN starts at zero"}
        return super().connect(settings=settings, **others)


def test_a_device_that_cannot_start_elsewhere_loses_only_the_vectors_about_that():
    vectors = load_vectors("metaroce").vectors
    others = [each for each in vectors if "responder/padding/declared/" in each["id"]]
    assert {run_on(StartsAtZero(), each)["outcome"] for each in others} == {"pass"}
    about_it = next(each for each in vectors if "responder/pairs/" in each["id"] and "msn=wrap" in each["id"])
    assert run_on(StartsAtZero(), about_it)["outcome"] != "pass"


def test_only_a_vector_that_looks_at_no_feedback_is_marked():
    assert {each.marks for each in drawn(vector())} == {False, True}
    looks_at_sacks = {"steps": [*vector()["steps"], {"step": "expect_sack", "arguments": {}}]}
    assert not any(each.marks for each in drawn(looks_at_sacks))


def with_reserved_bits(prefix):
    vectors = (each for each in load_vectors("metaroce").vectors if prefix in each["id"])
    return [each for each in vectors if background_of(each, seed_of(each, 0), False).reserved_bits]


def test_a_failure_that_needs_the_reserved_bits_is_blamed_on_their_clause_alone():
    vectors = with_reserved_bits("responder/pairs/")
    tests = trials.tests_of("python:proof.devices:metaroce/reserved-meth-bit-read-as-padding", "metaroce", vectors)
    assert {finding["requirement"] for test in tests for finding in test["findings"]} == {"metaroce/8/accept-reserved"}
