"""What varies behind a scenario's back."""

from ipaddress import ip_address

from rdma_conformance.runner.background import PLAIN, Start, background_of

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
