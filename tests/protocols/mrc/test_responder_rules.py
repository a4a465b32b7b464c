import pytest

from rdma_conformance.protocols.ib import transport as ib
from rdma_conformance.protocols.mrc import constants
from rdma_conformance.protocols.mrc.peer.node import stranger
from tests.protocols.mrc.watched import TRIMMED_DSCP, Watched

PAYLOAD = bytes(172)


def responder_with(*numbers, readings=None, **settings):
    endpoint = Watched(readings, **settings)
    for number in numbers:
        endpoint.gets("write_only", endpoint.write(number), PAYLOAD)
    return endpoint


@pytest.mark.parametrize("first_psn", [0, 0xFFFFFE])
def test_a_true_sack_earns_credit(first_psn):
    endpoint = responder_with(0, 2, 3, rq_psn=first_psn)
    endpoint.sends("sack", endpoint.sack(3, 0, [2, 3]))
    assert endpoint.blamed == []
    assert {"7.5.2.2/bitmap", "7.5.2.2/ooo-count", "7.5.2.1/entropy-reflected"} <= endpoint.ledger.credits()


def test_a_sack_without_a_gap_earns_no_credit_for_its_bitmap():
    endpoint = responder_with(0)
    endpoint.sends("sack", endpoint.sack(0, 0))
    assert "7.5/cumulative-psn" in endpoint.ledger.credits()
    assert "7.5.2.2/bitmap" not in endpoint.ledger.credits()


@pytest.mark.parametrize(("offset", "bitmap"), [(0, 0b1101), (0, 0b1100), (-3, 0b1100000), (3, 0b1), (40, 0)])
def test_any_anchor_is_legal(offset, bitmap):
    endpoint = responder_with(0, 2, 3)
    endpoint.sends("sack", endpoint.sack(3, 0, [2, 3]) | {"seth.sack_offset": offset, "seth.sack_bitmap": bitmap})
    assert endpoint.blamed == []


@pytest.mark.parametrize(
    ("change", "requirement"),
    [
        ({"seth.sack_bitmap": 0b1110}, "7.5.2.2/bitmap"),
        ({"seth.sack_bitmap": 0b100}, "7.5.2.2/bitmap"),
        ({"seth.sack_bitmap": 0b100, "cc_state.ooo_count": 1}, "6.3.1/early-packet-kept"),
        ({"cc_state.ooo_count": 3}, "7.5.2.2/ooo-count"),
        ({"cc_state.rcvd_bytes": 4}, "7.5.5.4/received-bytes"),
        ({"seth.ack_psn_offset": 2}, "7.5.2.2/trigger-offset"),
        ({"seth.entropy": 0}, "7.5.2.1/entropy-reflected"),
        ({"seth.entropy": 0xC002}, "7.5.2.3/entropy-of-trigger"),
        ({"seth.m": constants.SKIP}, "7.5.2.3/ecn-reflected"),
        ({"bth.rtx": 1}, "7.5.2.3/rtx-reflected"),
        ({"bth.psn": 3}, "7.5.5/reply-psn"),
        ({"seth.mpr": 1}, "7.5.4/static-mpr-zero"),
        ({"seth.dpdcid": 1}, "7.5.1.1/reply-addressing"),
        ({"ip.dscp": 0}, "7.5.5.1/control-class"),
        ({"udp.checksum": 1}, "7.5.5.2/udp-checksum-zero"),
    ],
)
def test_each_wrong_field_is_blamed_on_its_own_requirement(change, requirement):
    endpoint = responder_with(0, 2, 3)
    endpoint.sends("sack", endpoint.sack(3, 0, [2, 3]) | change)
    assert endpoint.blamed[0] == requirement


@pytest.mark.parametrize(("gap", "blamed"), [(10, False), (5000, True)])
def test_a_sack_may_miss_only_what_came_within_the_reaction_time_of_its_trigger(gap, blamed):
    endpoint = responder_with(2)
    endpoint.gets("write_only", endpoint.write(3), PAYLOAD, gap=gap)
    endpoint.sends("sack", endpoint.sack(3, -1, [3]))
    assert bool(endpoint.blamed) == blamed


def test_the_other_reading_is_named_and_then_accepted():
    for readings, blamed in (({}, True), ({"entropy-layout": "port-high"}, False)):
        endpoint = responder_with(0, readings=readings)
        endpoint.sends("sack", endpoint.sack(0, 0) | {"seth.entropy": 0xC000 << 16})
        assert any("entropy-layout" in breach.message for breach in endpoint.ledger.breaches.values()) == blamed
        assert bool(endpoint.blamed) == blamed


@pytest.mark.parametrize(
    ("fields", "options", "requirement"),
    [
        ({"ip.dscp": TRIMMED_DSCP}, {}, "7.5.3/trim-detected"),
        ({}, {"bad_crc": True}, "6.3.1/validation"),
    ],
)
def test_acknowledging_a_packet_that_had_to_be_dropped_is_blamed_on_the_reason(fields, options, requirement):
    endpoint = Watched()
    endpoint.gets("write_only", endpoint.write(0) | fields, PAYLOAD, **options)
    endpoint.sends("ack", {"bth.psn": 0, "aeth.msn": 1})
    assert endpoint.blamed == [requirement]


@pytest.mark.parametrize(("number", "blamed"), [(127, []), (128, ["6.3.1/outside-window-dropped"])])
def test_the_window_ends_after_128_packets(number, blamed):
    endpoint = responder_with(number)
    endpoint.sends("sack", endpoint.sack(number, -1, [number]))
    assert endpoint.blamed[:1] == blamed


@pytest.mark.parametrize(("reading", "blamed"), [("nack", []), ("silence", ["6.3.1/outside-window-dropped"])])
def test_a_nack_beyond_the_window_follows_the_profile(reading, blamed):
    endpoint = responder_with(128, readings={"beyond-window": reading})
    endpoint.sends("nack", endpoint.nack(128, constants.PSN_OUTSIDE_WINDOW))
    assert endpoint.blamed == blamed


def test_a_nacked_packet_is_not_owed():
    endpoint = responder_with(0)
    endpoint.sends("nack", endpoint.nack(0, 0x07))
    endpoint.gets("write_only", endpoint.write(1), PAYLOAD)
    endpoint.sends("sack", endpoint.sack(1, -1, [1]))
    assert endpoint.blamed == []


@pytest.mark.parametrize(
    ("psn", "msn", "blamed"),
    [(1, 2, []), (0, 1, []), (0, 2, []), (1, 1, ["6.3.1/ack-msn"]), (3, 3, ["6.3.1/ack-only-executed"])],
)
def test_a_transport_ack_may_lag_but_not_lead(psn, msn, blamed):
    endpoint = responder_with(0, 1, 3)
    endpoint.sends("ack", {"bth.psn": psn, "aeth.msn": msn})
    assert endpoint.blamed == blamed


@pytest.mark.parametrize(
    ("change", "syndrome", "blamed"),
    [
        ({"reth.r_key": 8}, ib.ACCESS_ERROR, []),
        ({"reth.r_key": 8}, ib.INVALID_REQUEST, ["6.3.5/rkey-violation"]),
        ({"reth.va": 0}, ib.ACK, ["6.2.2.2/region-bounds"]),
        ({"reth.dmalen": 4}, ib.INVALID_REQUEST, []),
        ({}, ib.ACCESS_ERROR, ["6.3.5/no-unfounded-nak"]),
    ],
)
def test_a_nak_needs_its_cause_and_a_cause_forbids_an_ack(change, syndrome, blamed):
    endpoint = Watched()
    endpoint.gets("write_only", endpoint.write(0) | change, PAYLOAD)
    endpoint.sends("ack", {"bth.psn": 0, "aeth.syndrome": syndrome})
    assert endpoint.blamed == blamed


@pytest.mark.parametrize(("before", "blamed"), [([0], []), ([], ["6.3.2/immediate-after-data"])])
def test_an_immediate_completes_only_behind_all_data(before, blamed):
    endpoint = responder_with(*before)
    endpoint.operate("post_recv", qp="qp", id=1)
    endpoint.gets("write_only_imm", endpoint.write(1) | {"immdt.value": 5, "meth.rqmsn": 1}, PAYLOAD)
    endpoint.completes("recv", 1, opcode="write_imm", length=len(PAYLOAD), immediate=5)
    assert endpoint.blamed == blamed


@pytest.mark.parametrize("end", ["source", "destination"])
def test_acknowledging_a_write_with_a_third_nodes_address_is_blamed(end):
    endpoint = Watched()
    endpoint.gets("write_only", endpoint.write(0) | stranger("ipv6", end), PAYLOAD)
    endpoint.sends("ack", {"bth.psn": 0, "aeth.msn": 1})
    assert endpoint.blamed == ["6.3.1/validation"]


@pytest.mark.parametrize(("opcode", "blamed"), [("nack", False), ("sack", True)])
def test_a_failed_qp_may_nack_but_not_sack(opcode, blamed):
    endpoint = Watched()
    endpoint.operate("set_state", qp="qp", state="error")
    endpoint.gets("write_only", endpoint.write(0), PAYLOAD)
    endpoint.sends(opcode, endpoint.nack(0, constants.UNEXPECTED_EVENT) if opcode == "nack" else endpoint.sack(0, 0))
    assert endpoint.blamed[:1] == ["6.3.5/error-state"] * blamed


@pytest.mark.parametrize(("asked", "blamed"), [(2, []), (constants.EV_PROBE, ["7.5.6.2/response-operation"])])
def test_a_reserved_operation_may_only_be_echoed(asked, blamed):
    endpoint = Watched()
    endpoint.gets("endpoint_request", {"bth.dqp": constants.ENDPOINT_QPN, "erth.op": asked})
    endpoint.sends("endpoint_response", {"bth.dqp": constants.ENDPOINT_QPN, "eeth.op": 2})
    assert endpoint.blamed == blamed
