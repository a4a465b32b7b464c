"""Right devices in captures that hide what happened, and the same contradictions where nothing can explain them."""

import zlib

import pytest

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Judge
from rdma_conformance.spec import catalogue
from tests.captures.builders import PROTOCOLS, A, B, pcap, write, writes
from tests.captures.test_mrc_rules import reply, sacked, trimmed_and_resent
from tests.protocols.metaroce.exchanges import ADDRESS, MTU, Exchange

MRC = catalogue.load("mrc").codec()
METAROCE = catalogue.load("metaroce").codec()
WRITE_FIRST, WRITE_MIDDLE, WRITE_LAST = 0xC6, 0xC7, 0xC8
SACK, HRNR = 0x01, 0x21


def found(frames):
    judged = Judge(Context(PROTOCOLS)).read(
        (1000 * number, number, frame, 0, 0) for number, frame in enumerate(frames, 1)
    )
    return [name for endpoint in judged.endpoints.values() for name in endpoint.breaches]


def mrc_message(address, psn=0, msn=1):
    opcodes = [WRITE_FIRST, WRITE_MIDDLE, WRITE_MIDDLE, WRITE_LAST]
    same = {"meth.msn": msn, "reth.dmalen": 1024}
    return [
        write("mrc", psn + place, same | {"bth.opcode": opcode, "reth.va": address + 256 * place})
        for place, opcode in enumerate(opcodes)
    ]


def test_mrc_packets_of_two_connections_are_not_neighbours():
    old, new = mrc_message(0x1000), mrc_message(0x8000)
    assert found(old + new[1:]) == []
    assert found(old[:2] + old[3:] + new[2:]) == [], "the sign comes after the contradiction"
    assert found(old[:2] + new[2:]) == ["6.2.2.2/address-per-packet"]


def test_a_new_mrc_connection_may_go_on_with_the_next_psn():
    assert found(mrc_message(0, msn=7) + mrc_message(0, psn=4)) == []
    assert found(mrc_message(0, msn=7) + mrc_message(0, psn=4, msn=7)) == ["6.2.2.4/msn"]
    never_counts = [frame for message in range(4) for frame in mrc_message(0, psn=4 * message)]
    assert found(never_counts) == ["6.2.2.4/msn"]


def test_an_mrc_resend_may_be_of_a_new_connection_whose_first_packets_were_lost():
    resends = [write("mrc", psn, {"bth.rtx": 1, "udp.sport": port}, size=512) for port in range(4) for psn in (0, 1)]
    assert found(writes("mrc", 2) + resends) == []
    assert found([write("mrc", 5), write("mrc", 5, {"bth.rtx": 1}, size=512)]) == ["7.4.4/retransmission-unchanged"]


def test_a_sack_is_not_held_against_a_request_that_was_answered():
    assert found(sacked({}) + sacked({"seth.entropy": 1})[1:]) == []


def test_a_sack_may_be_for_the_first_of_two_copies():
    request, sack = sacked({})
    assert found([request, write("mrc", 5, {"udp.sport": 7, "ip.ecn": 3}), sack]) == []


def test_a_late_copy_of_a_packet_is_not_its_resend():
    original, _, _, resend = trimmed_and_resent()
    second_nack = reply("nack", "neth", {"bth.psn": 5, "neth.nack_psn": 5, "bth.rtx": 1, "neth.entropy": 49153})
    judged = Judge(Context(["mrc"])).read(
        zip(
            [0, 1000, 2000, 2_000_000],
            range(4),
            [original, resend, second_nack, original],
            [0] * 4,
            [0] * 4,
            strict=True,
        )
    )
    assert not judged.endpoints["mrc", "2001:db8::a"].breaches


def test_a_fault_that_has_stood_for_long_is_not_excused_by_a_new_connection(check):
    frames = [write("mrc", 5), write("mrc", 6, {"meth.msn": 99}), write("mrc", 50), write("mrc", 5, size=512)]
    done = check(pcap(frames, times=[0, 1000, 150_000_000, 300_000_000]))
    (finding,) = done.findings
    assert (finding["requirement"], finding["frames"]) == ("mrc/6.2.2.4/msn", [2])


def test_a_finding_that_was_held_back_keeps_its_count_and_the_frames_before_it(check, tmp_path):
    frames = [write("mrc", psn, {"meth.msn": 9}) for psn in range(21)] + [write("mrc", psn) for psn in range(100, 200)]
    done = check(pcap(frames))
    assert (done.findings[0]["count"], done.findings[0]["frames"]) == (20, list(range(2, 12)))
    assert (tmp_path / "out" / done.results["tests"][0]["trace"]).read_text().count('"kind": "frame"') == 2


def reconnected_with_another_mtu(endpoint):
    endpoint.sends(length=2 * MTU)
    endpoint.sends(fsn=1, posn=1, length=2 * MTU)
    for posn in range(4):
        endpoint.sends(flow_id=1, fsn=posn, posn=posn, size=MTU // 2, length=2 * MTU, msn=1)


def reconnected_and_a_full_packet_looks_short(endpoint):
    endpoint.sends(length=2 * MTU)
    endpoint.sends(flow_id=1, msn=1, size=MTU // 2, a=0)


def reconnected_and_first_packet_lost(endpoint):
    for opcode, marks in [("write", {}), *[("send", {"r": 1, "t": 1})] * 4]:
        for fsn in (0, 1):
            endpoint.sends(opcode, fsn=fsn, msn=fsn, **marks)


def reconnected_responder(endpoint):
    for fsn in (0, 1):
        endpoint.gets(fsn=fsn, msn=fsn)
        endpoint.acks(fsn, echo_timestamp=endpoint.now - 100)
    endpoint.gets(fsn=2, msn=2, timestamp=7000)
    endpoint.acks(0, 2, status=SACK, fsn_vector=0b10, echo_timestamp=7000)
    endpoint.gets(fsn=1, msn=0, posn=1, r=1)


def tag_reset_and_a_longer_send(endpoint):
    endpoint.sends("send_last", tag=1)
    endpoint.sends("send", tag=1, fsn=1)
    endpoint.sends("send_last", tag=1, fsn=2, posn=1)


def tag_reset_and_another_kind_of_write(endpoint):
    endpoint.sends("write", tag=1)
    endpoint.sends("write_imm_last", tag=1, fsn=1)


def tag_reset_and_its_first_packet_missed(endpoint):
    endpoint.sends(tag=1)
    endpoint.sends(tag=1, flow_id=1, posn=1, address=2 * ADDRESS, length=2 * MTU)


def tag_reset_and_a_longer_read(endpoint):
    endpoint.gets("read_request", tag=1)
    endpoint.sends("read_response", tag=1)
    endpoint.sends("read_response", tag=1, fsn=1)
    endpoint.sends("read_response", tag=1, fsn=2, posn=1)


def tag_reset_behind_a_refused_packet(endpoint):
    endpoint.gets(tag=1)
    endpoint.gets(tag=1, fsn=1, timestamp=7000)
    endpoint.acks(-1, 1, status=SACK, fsn_vector=0b10, echo_timestamp=7000, tag=1, cdmsn=0)


def resumed_after_an_hrnr(endpoint, pause=50_000):
    for fsn in range(3):
        endpoint.sends(fsn=fsn, msn=fsn)
    endpoint.is_acked(0, 2, status=SACK, fsn_vector=0b10)
    endpoint.wait(pause)
    endpoint.sends(fsn=1, msn=1)


def resumed_before_the_hrnr_is_seen(endpoint):
    resumed_after_an_hrnr(endpoint, pause=0)
    endpoint.is_acked(1, status=HRNR)


def two_qps_with_their_own_hop_limits(endpoint):
    endpoint.sends(ip__ttl=64)
    endpoint.sends(ip__ttl=255, dst_qp=0x99)
    endpoint.is_acked(0, src_qp=0x99)
    endpoint.sends(ip__ttl=255, dst_qp=0x99, fsn=1, msn=1)


def one_of_two_echoes_missed(endpoint):
    endpoint.gets("unreliable_control", size=0, type=0, response_id=1, flow_id=1, timestamp=500)
    endpoint.sends("unreliable_control", size=0, type=1, response_id=2, flow_id=2, timestamp=500)


@pytest.mark.parametrize(
    "story",
    [
        reconnected_with_another_mtu,
        reconnected_and_a_full_packet_looks_short,
        reconnected_and_first_packet_lost,
        reconnected_responder,
        tag_reset_and_a_longer_send,
        tag_reset_and_another_kind_of_write,
        tag_reset_and_its_first_packet_missed,
        tag_reset_and_a_longer_read,
        tag_reset_behind_a_refused_packet,
        resumed_after_an_hrnr,
        resumed_before_the_hrnr_is_seen,
        two_qps_with_their_own_hop_limits,
        one_of_two_echoes_missed,
    ],
)
def test_metaroce_is_not_blamed_for_what_a_missed_nak_or_connection_explains(story):
    endpoint = Exchange(complete=False)
    story(endpoint)
    assert endpoint.verdict() == []


def test_an_overtaken_ack_for_a_packet_beyond_a_small_window_has_not_gone_back():
    def ack(cumulative, highest, echoed):
        fields = {"ip.src": B, "ip.dst": A, "base.dst_qp": 18, "base.src_qp": 17, "saeth.cdmsn": 0}
        fields |= {"saeth.cumulative_fsn": cumulative, "saeth.max_fsn": highest, "saeth.echo_timestamp": 1000 * echoed}
        return METAROCE.encode("ipv6", "ack", fields)

    assert found([*writes("metaroce", 4), ack(2, 2, echoed=2), ack(1, 1, echoed=3)]) == []
    assert "4.2.3/cfsn-never-decreases" in found([*writes("metaroce", 4), ack(2, 2, echoed=2), ack(1, 3, echoed=3)])


def test_an_unmarked_resend_sooner_than_any_backoff_is_blamed():
    endpoint = Exchange(complete=False)
    resumed_after_an_hrnr(endpoint, pause=0)
    assert endpoint.verdict() == ["4.6/resend-r-bit"]


def with_fcs(frame):
    return frame + zlib.crc32(frame).to_bytes(4, "little")


def test_without_ip_a_cut_frame_is_judged_once_a_whole_one_shows_whether_there_is_an_fcs(check):
    right = [
        write("metaroce", number, size=size, encapsulation="ethernet") for number, size in enumerate([256, 16, 256])
    ]
    wrong = write("metaroce", 3, {"reth.length": 252}, encapsulation="ethernet")
    for dressed in (bytes, with_fcs):
        assert check(pcap(list(map(dressed, right)), snap=128)).code == 0
        assert check(pcap(list(map(dressed, [*right, wrong])), snap=128)).findings[0]["frame"] == 4


def test_without_ip_or_crc_a_wrong_fcs_is_the_links_fault(check):
    first, second = map(with_fcs, writes("metaroce", 2, encapsulation="ethernet"))
    done = check(pcap([first, second[:-9] + b"!" + second[-8:]]))
    assert (done.code, done.results["capture"]["skipped"]) == (0, {"frames with a wrong FCS": 1})


def test_a_vlan_tag_that_a_switch_adds_to_a_filled_frame_is_not_payload():
    ack = METAROCE.encode("ethernet", "ack", {"eth.src": A[:6], "eth.dst": B[-6:]}).ljust(60, b"\0")
    judged = Judge(Context(["metaroce"])).read([(0, 1, ack[:12] + b"\x81\x00\x60\x05" + ack[12:], 0, 0)])
    assert (judged.packets, [name for each in judged.endpoints.values() for name in each.breaches]) == (1, [])


def test_captures_that_were_appended_to_each_other_start_afresh(check):
    frames = [write("mrc", 5), write("mrc", 6, {"meth.msn": 99}), write("mrc", 7, {"meth.msn": 5})]
    assert [finding["frames"] for finding in check(pcap(frames, times=[10**10, 0, 1000])).findings] == [[3]]


def in_bursts(*bursts):
    """The findings when each burst of frames follows a pause in which the QPs could have been connected anew."""
    timed = [(50_000 * turn + 1000 * n, frame) for turn, burst in enumerate(bursts) for n, frame in enumerate(burst)]
    judged = Judge(Context(PROTOCOLS)).read((time, n, frame, 0, 0) for n, (time, frame) in enumerate(timed, 1))
    return [name for endpoint in judged.endpoints.values() for name in endpoint.breaches]


def test_a_contradiction_across_a_pause_may_be_a_new_connection_of_which_all_signs_were_missed():
    old, new = mrc_message(0x1000), mrc_message(0x8000)
    assert in_bursts(old[:2], new[2:]) == []
    assert in_bursts(sacked({})[:1], sacked({"seth.entropy": 1})[1:]) == []
    resends = [write("mrc", psn, {"bth.rtx": 1, "meth.msn": 7}, size=512) for psn in range(5, 10)]
    assert in_bursts(writes("mrc", 10), resends) == [], "one new connection explains them all"


def test_a_psn_that_comes_again_is_a_sign_of_a_new_connection_even_after_the_rules_forgot():
    runs = [mrc_message(0x1000 * run) for run in range(1, 5)]
    with_ports = [[MRC.rebuild(MRC.decode(frame), {"udp.sport": n}) for frame in run] for n, run in enumerate(runs)]
    first, second, third, fourth = with_ports
    assert in_bursts(first[:2], [second[2], second[0]], [third[1], third[0]], [fourth[2], fourth[0]]) == []


def test_an_echo_response_may_answer_the_missed_request_of_a_new_connection():
    def echo(kind, payload):
        fields = {"control.type": kind, "control.timestamp": 300, "ip.src": (A, B)[kind], "ip.dst": (B, A)[kind]}
        return METAROCE.encode("ipv6", "unreliable_control", fields, payload)

    assert in_bursts([echo(0, b"old!")], [echo(1, b"new!")]) == []
    assert "8.7.1/echoes-payload" in in_bursts([echo(0, b"idle")], [echo(0, b"old!"), echo(1, b"new!")])


def test_a_pause_before_both_packets_explains_nothing():
    request, _ = sacked({})
    assert in_bursts([write("mrc", 4)], [request, sacked({"seth.entropy": 1})[1]]) != []
    assert in_bursts([write("mrc", 4)], [request, write("mrc", 5, {"bth.rtx": 1}, size=512)]) != []


def test_a_contradiction_that_comes_again_is_not_excused_by_pauses():
    stuck = [write("mrc", psn, {"meth.msn": 9}) for psn in range(4)]
    assert in_bursts(stuck[:1], stuck[1:3]) == ["6.2.2.4/msn"]
    assert in_bursts(*([frame] for frame in stuck[:3])) == []
    assert in_bursts(*([frame] for frame in stuck)) == ["6.2.2.4/msn"]


def test_one_busy_qp_does_not_hide_the_pause_of_another():
    old, new = mrc_message(0x1000), mrc_message(0x8000)
    assert found([*old[:2], *(write("mrc", psn, {"bth.dqp": 99}) for psn in range(50)), *new[2:]]) == []
