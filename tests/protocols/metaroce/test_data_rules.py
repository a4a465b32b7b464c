import pytest

from tests.protocols.metaroce.exchanges import ADDRESS, MTU, PEER_QPN, Exchange, judge

BOTH, COMPLETE = ("complete", "capture"), ("complete",)
RTO = 6_000_000


def one_write(endpoint, size=5, **fields):
    endpoint.post(length=5)
    endpoint.sends(size=size, **{"length": 5, **fields})


def later_packet(endpoint, work="write", opcodes=("write", "write", "write"), which=1, **fields):
    """A message of two packets and eight bytes, with one of them changed."""
    endpoint.post(work, 2 * MTU + 8)
    for posn, opcode in enumerate(opcodes):
        usual = {"size": MTU if posn < 2 else 8, "fsn": posn, "posn": posn, "length": 2 * MTU + 8}
        endpoint.sends(opcode, **(usual | fields if posn == which else usual))


def on_tag_1(endpoint, **fields):
    one_write(endpoint)
    endpoint.post(qp="qp.1", remote_address=ADDRESS + 8)
    endpoint.sends(**{"fsn": 1, "tag": 1, "address": ADDRESS + 8, **fields})


def resend(endpoint, **fields):
    endpoint.post(length=3 * MTU)
    for posn in range(3):
        endpoint.sends(fsn=posn, posn=posn, length=3 * MTU, timestamp=1000 + posn)
    endpoint.is_acked(0)
    endpoint.wait(RTO)
    endpoint.sends(**{"fsn": 1, "posn": 1, "length": 3 * MTU, "r": 1, "t": 1, **fields})


def hole_filled(endpoint, **fields):
    endpoint.post(length=2 * MTU)
    for posn in range(2):
        endpoint.sends(fsn=posn, posn=posn, length=2 * MTU)
    endpoint.is_acked(-1, 1, status=1, fsn_vector=0b10)
    endpoint.sends(**{"length": 2 * MTU, "r": 1, **fields})


def second_message(endpoint, **fields):
    for number in range(2):
        endpoint.post("write_imm", remote_address=ADDRESS + number)
    endpoint.sends("write_imm_last")
    endpoint.is_acked(-1 if fields.pop("unacknowledged", False) else 0)
    endpoint.sends("write_imm_last", **{"fsn": 1, "una": 1, "msn": 1, "csn": 1, "address": ADDRESS + 1, **fields})


def fetch_add(endpoint, **fields):
    endpoint.post("fetch_add", 8, operand=9)
    endpoint.sends("fetch_add", **{"swap_add": 9, **fields})


def read_response(endpoint, opcode="read_response", size=100, **fields):
    endpoint.gets("read_request", length=100, msn=0)
    endpoint.sends(opcode, size, **fields)


WRITE_IMM = {"work": "write_imm", "opcodes": ("write_imm", "write_imm", "write_imm_last")}
SEND = {"work": "send_imm", "opcodes": ("send", "send", "send_imm")}

CASES = [
    ("8/reserved-zero", BOTH, one_write, {}, {"meth__reserved": 1}),
    ("8/reserved-zero", BOTH, one_write, {}, {"base__reserved": 0x80}),
    ("8/length-multiple-of-4", BOTH, one_write, {}, {"encoding": {"padding": 0}}),
    ("8.1.2/version-zero", BOTH, one_write, {}, {"version": 1}),
    ("8.1.1/well-formed", BOTH, one_write, {}, {"encoding": {"cut": 40}}),
    ("4.1/mcrc-correct", BOTH, one_write, {}, {"encoding": {"bad_crc": True}}),
    (
        "4.1/udp-checksum-zero-or-right",
        BOTH,
        one_write,
        {"encoding": {"udp_checksum": True}},
        {"encoding": {}, "udp__checksum": 0x1234},
    ),
    ("8.1.4/qp-fields-without-tag", BOTH, on_tag_1, {}, {"dst_qp": 1 << 24 | PEER_QPN}),
    ("8.2/tag-of-work-request", COMPLETE, on_tag_1, {}, {"tag": 2}),
    ("4.9/una-not-after-fsn", BOTH, one_write, {}, {"una": 1}),
    ("8/pad-count-exact", BOTH, one_write, {}, {"pad": 2}),
    ("8.2/sets-pad-field", BOTH, one_write, {}, {"pad": 0}),
    ("8.2.3/write-has-payload", BOTH, later_packet, {}, {"size": 0}),
    ("8.2.1/desired-rate-range", COMPLETE, one_write, {"rate_hints": 800}, {"rate_hints": 801}),
    ("6.1/data-is-ect0", BOTH, one_write, {}, {"ip__ecn": 1}),
    ("4.2.1/request-on-short-packet", BOTH, later_packet, {"which": 2}, {"a": 0}),
    ("4.2.1/request-on-first-packet", COMPLETE, later_packet, {"which": 0}, {"a": 0}),
    ("4.2.1/request-when-drained", COMPLETE, second_message, {}, {"a": 0}),
    ("4.2.1/hop-limit-mark", BOTH, second_message, {}, {"ip__ttl": 192}),
    ("4.2.1/hop-limit-mark", COMPLETE, resend, {"ip__ttl": 192}, {"udp__sport": 50000}),
    ("8.3/reth-same-in-message", BOTH, later_packet, {}, {"address": ADDRESS + MTU}),
    ("8.3/reth-same-in-message", BOTH, later_packet, {}, {"r_key": 1}),
    ("8.3/reth-whole-length", COMPLETE, later_packet, {"which": 0}, {"length": MTU}),
    ("8.3/packet-within-length", BOTH, later_packet, {"which": 2}, {"size": 16}),
    ("8.3/packet-within-length", BOTH, later_packet, {"which": 2}, {"posn": 3}),
    ("8.3/last-packet-ends-at-length", BOTH, later_packet, {"which": 2}, {"size": 4}),
    ("8.3/last-packet-ends-at-length", BOTH, read_response, {}, {"size": 96}),
    ("2.3/full-packets", BOTH, later_packet, {}, {"size": MTU - 8}),
    ("8.1.1/write-imm-opcodes", BOTH, later_packet, WRITE_IMM, {"opcodes": ("write", "write", "write_imm_last")}),
    ("8.1.1/write-imm-opcodes", BOTH, later_packet, WRITE_IMM, {"opcodes": ("write_imm",) * 3}),
    ("8.4/immediate-in-last-packet", BOTH, later_packet, WRITE_IMM, {"opcodes": ("write_imm_last",) * 3}),
    ("8.4/immediate-not-swapped", COMPLETE, later_packet, WRITE_IMM | {"which": 2}, {"immdt__value": 0x04030201}),
    (
        "8.4/immediate-position",
        COMPLETE,
        later_packet,
        WRITE_IMM | {"which": 2},
        {"encoding": {"headers": ["meth", "immdt", "reth"]}},
    ),
    ("8.8.3/last-opcode-only-last", BOTH, later_packet, SEND, {"opcodes": ("send", "send_last", "send_imm")}),
    ("8.8.1/atomic-single-packet", BOTH, fetch_add, {}, {"posn": 1}),
    ("8.8.1/addend-in-swap-field", COMPLETE, fetch_add, {}, {"swap_add": 0, "compare": 9}),
    ("8.8.1/fetch-add-compare-zero", BOTH, fetch_add, {}, {"compare": 9}),
    ("2.2/response-carries-request-msn", BOTH, read_response, {}, {"opcode": "atomic_ack"}),
    ("2.2/response-carries-request-msn", COMPLETE, read_response, {}, {"msn": 1}),
    ("8.2/timeout-resend-marks", BOTH, resend, {}, {"r": 0}),
    ("8.2/timeout-resend-marks", BOTH, resend, {}, {"posn": 2}),
    ("8.2.2/resend-fresh-timestamp", BOTH, resend, {}, {"timestamp": 1001}),
    ("4.2.1/request-on-resend", BOTH, resend, {}, {"a": 0}),
    ("4.6/resend-t-bit", COMPLETE, resend, {}, {"t": 0}),
    ("4.6/resend-r-bit", BOTH, hole_filled, {}, {"r": 0}),
    ("2.5/resend-same-fsn", COMPLETE, resend, {}, {"fsn": 3}),
    ("2.5/fsn-sequential", COMPLETE, second_message, {}, {"fsn": 2}),
    ("2.2/msn-sequential", COMPLETE, second_message, {}, {"msn": 2}),
    ("2.4/csn-sequential", COMPLETE, second_message, {}, {"csn": 0}),
    ("8.2/marks-only-on-resend", COMPLETE, second_message, {}, {"r": 1}),
    ("4.4.1/una-not-ahead", COMPLETE, second_message, {}, {"unacknowledged": True}),
]


@pytest.mark.parametrize(
    ("requirement", "view", "exchange", "right", "wrong"),
    [pytest.param(name, view, *rest, id=f"{name}-{view}") for name, views, *rest in CASES for view in views],
)
def test_a_rule_credits_the_right_packet_and_blames_the_wrong(requirement, view, exchange, right, wrong):
    judge(exchange, requirement, right, wrong, view)


@pytest.mark.parametrize(("wrong", "broken"), [({}, []), ({"r_key": 1}, ["8.1.1/read"])])
def test_a_resent_read_says_nothing_about_the_packets_of_a_write(wrong, broken):
    endpoint = Exchange()
    endpoint.post("read", 100)
    endpoint.sends("read_request", length=100, timestamp=1000)
    endpoint.wait(RTO)
    endpoint.sends("read_request", length=100, r=1, t=1, **wrong)
    assert endpoint.verdict() == broken
    assert "8.3/reth-same-in-message" not in endpoint.ledger.credits()


def test_a_completion_needs_every_packet_acknowledged():
    endpoint = Exchange()
    later_packet(endpoint)
    endpoint.is_acked(0, 2, status=1, fsn_vector=0b10)
    endpoint.complete(0)
    assert endpoint.verdict() == ["3.1/complete-after-ack"]


def test_a_cumulative_fsn_does_not_deliver_what_a_brnr_refused():
    endpoint = Exchange()
    endpoint.post("send", 8)
    endpoint.post(qp="qp.1")
    endpoint.sends("send", 8)
    endpoint.is_acked(-1, 0, status=0x41, rnr_vector=1)
    endpoint.sends(fsn=1, una=1, tag=1)
    endpoint.is_acked(1, tag=1, cdmsn=0)
    endpoint.complete(1, "qp.1")
    assert endpoint.verdict() == []
    endpoint.complete(0)
    assert endpoint.verdict() == ["3.1/complete-after-ack"]


def test_completions_keep_the_order_of_posting():
    endpoint = Exchange()
    second_message(endpoint)
    endpoint.is_acked(1)
    endpoint.complete(1)
    assert endpoint.verdict() == ["3.3.1/ordered-completion"]


def test_a_fenced_request_waits_for_the_ack():
    endpoint = Exchange()
    endpoint.post()
    endpoint.post(flags=["fence"])
    endpoint.sends()
    endpoint.sends(fsn=1, msn=1)
    assert endpoint.verdict() == ["3.1/execution-fence"]


@pytest.mark.parametrize("complete", [True, False])
def test_the_marks_mean_nothing_after_an_hrnr(complete):
    endpoint = Exchange(complete)
    one_write(endpoint)
    endpoint.is_acked(0, status=0x21, cdmsn=0)
    endpoint.wait(RTO)
    endpoint.sends(size=5, r=0, t=1)
    assert endpoint.verdict() == []


@pytest.mark.parametrize(
    ("encoding", "pad", "broken"),
    [({}, 14, []), ({}, 0, ["4.1/ethernet-pad-field"]), ({"padding": 0}, 0, ["4.1/ethernet-minimum-frame"])],
)
def test_an_empty_send_on_bare_ethernet_is_filled_and_says_so(encoding, pad, broken):
    endpoint = Exchange(encapsulation="ethernet")
    endpoint.post("send", 0)
    endpoint.sends("send", 0, encoding, pad=pad)
    assert endpoint.verdict() == broken


@pytest.mark.parametrize("encapsulation", ["ipv4", "ipv4_no_udp"])
@pytest.mark.parametrize("vlan_tag", [b"", bytes.fromhex("81000005")], ids=["untagged", "tagged"])
@pytest.mark.parametrize("is_wrong", [False, True])
def test_the_ipv4_checksum_is_judged_with_and_without_a_vlan_tag(encapsulation, vlan_tag, is_wrong):
    endpoint = Exchange(encapsulation=encapsulation)
    frame = bytearray(endpoint.watch.codec.encode(encapsulation, "ack", {}))
    frame[24] ^= is_wrong
    endpoint.watch.sent(bytes(frame[:12] + vlan_tag + frame[12:]), 0, 0)
    assert ("ip.checksum" in [breach.field for breach in endpoint.ledger.breaches.values()]) == is_wrong


def test_a_wrong_ip_length_is_blamed_and_not_the_mcrc_that_it_misplaces():
    endpoint = Exchange()
    one_write(endpoint, ip__length=64)
    assert endpoint.verdict() == ["8.1.1/well-formed"]


@pytest.mark.parametrize(("opcode", "is_right"), [("send_last", True), ("send", False)])
def test_a_setting_that_is_changed_on_a_connected_qp_holds_from_then_on(opcode, is_right):
    endpoint = Exchange(send_last=False)
    endpoint.op("configure", qp="qp", settings={"send_last": True})
    endpoint.post("send", 8)
    endpoint.sends(opcode, 8)
    assert (endpoint.verdict() == []) == is_right
