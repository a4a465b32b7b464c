import pytest

from rdma_conformance.protocols.mrc import constants
from tests.protocols.mrc.watched import ADDRESS, MTU, RKEY, Watched

PAYLOAD = bytes(172)
TIMEOUT_NS = constants.TIMEOUT_UNIT_NS << 14


def requester_of(count, **settings):
    """With so many one-packet writes posted."""
    endpoint = Watched(**settings)
    for number in range(count):
        local = {"region": "memory", "offset": 0, "length": len(PAYLOAD)}
        target = {"remote_address": ADDRESS + number * MTU, "rkey": RKEY}
        endpoint.operate("post_send", qp="qp", id=number, opcode="write", local=local, **target)
    return endpoint


def send(endpoint, *numbers, gap=10, **flags):
    for number in numbers:
        fields = endpoint.write(number) | {"bth.a": 1} | {f"bth.{name}": value for name, value in flags.items()}
        endpoint.sends("write_only", fields, PAYLOAD, gap)


@pytest.mark.parametrize(
    ("change", "requirement"),
    [
        ({"reth.va": ADDRESS + 1}, "6.2.2.2/address-per-packet"),
        ({"reth.r_key": 0}, "6.2.2.2/rkey"),
        ({"reth.dmalen": 0}, "6.2.2.2/dma-length"),
        ({"meth.msn": 7}, "6.2.2.4/msn"),
        ({"bth.psn": 1}, "6.2.2.1/psn-sequence"),
        ({"bth.rtx": 1}, "6.2.2.1/rtx-clear-at-first"),
        ({"bth.a": 0}, "7.5.2/ack-request-before-idle"),
        ({"bth.dqp": 3}, "6.2.2.1/destination-qp"),
        ({"ip.ecn": 0}, "9.3.1/ecn-capable"),
    ],
)
def test_a_packet_has_to_match_its_work_request(change, requirement):
    endpoint = requester_of(1)
    endpoint.sends("write_only", endpoint.write(0) | {"bth.a": 1} | change, PAYLOAD)
    assert endpoint.blamed == [requirement]


def test_first_transmissions_may_leave_out_of_order():
    endpoint = requester_of(3, sq_psn=0xFFFFFF)
    send(endpoint, 1, 0, 2)
    assert endpoint.blamed == []


@pytest.mark.parametrize(
    ("feedback", "first_blamed"),
    [
        ("ack", []),
        ("sack", ["7.2.1/no-outcome-from-sack"]),
        ("ghost", ["6.2.4/ghost-acknowledge"]),
        ("damaged", ["6.2.4/response-validation"]),
    ],
)
def test_only_a_valid_transport_ack_completes_work(feedback, first_blamed):
    endpoint = requester_of(1)
    send(endpoint, 0)
    if feedback == "sack":
        endpoint.gets("sack", endpoint.sack(0, 0))
    else:
        endpoint.gets("ack", {"bth.psn": int(feedback == "ghost")}, bad_crc=feedback == "damaged")
    endpoint.completes("send", 0, opcode="write")
    assert endpoint.blamed[:1] == first_blamed


@pytest.mark.parametrize(("cause", "blamed"), [("none", ["7.4.5/resent-at-most-once"]), ("nack", []), ("timer", [])])
def test_a_second_resend_needs_a_nack_or_the_timer(cause, blamed):
    endpoint = requester_of(1)
    send(endpoint, 0)
    send(endpoint, 0, rtx=1)
    if cause == "nack":
        endpoint.gets("nack", endpoint.nack(0, 0x0A))
    send(endpoint, 0, rtx=1, gap=TIMEOUT_NS if cause == "timer" else 10)
    assert endpoint.blamed == blamed


@pytest.mark.parametrize(("gap", "blamed"), [(10, []), (5000, ["7.4.4/acknowledged-not-resent"])])
def test_a_resend_may_cross_its_ack_within_the_reaction_time(gap, blamed):
    endpoint = requester_of(1)
    send(endpoint, 0)
    endpoint.gets("ack", {"bth.psn": 0})
    send(endpoint, 0, rtx=1, gap=gap)
    assert endpoint.blamed == blamed


@pytest.mark.parametrize(("acknowledged", "blamed"), [(False, ["7.4.4/psn-window"]), (True, [])])
def test_the_window_counts_from_the_cumulative_psn(acknowledged, blamed):
    endpoint = requester_of(129)
    send(endpoint, *range(128))
    endpoint.gets("sack", endpoint.sack(0, 0) if acknowledged else endpoint.sack(1, -1, [1]))
    send(endpoint, 128)
    assert endpoint.blamed == blamed


@pytest.mark.parametrize(("gap", "first_blamed"), [(10, []), (5000, ["7.5.4/shrink-holds-packets"])])
def test_a_smaller_mpr_binds_after_the_reaction_time(gap, first_blamed):
    endpoint = requester_of(141, dynamic_mpr=True, mpr=2)
    send(endpoint, *range(140))
    endpoint.gets("sack", endpoint.sack(0, 0) | {"seth.mpr": 1})
    send(endpoint, 140, gap=gap)
    assert endpoint.blamed[:1] == first_blamed
