"""What packet brokers, mirror sessions and tunnels do to a capture. None of it may change the verdict."""

import shutil
import struct
import subprocess
import zlib

import pytest
from scapy.layers.inet import IP, UDP, fragment
from scapy.layers.inet6 import fragment6
from scapy.layers.l2 import GRE, Ether
from scapy.layers.vxlan import VXLAN
from scapy.packet import Raw

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Judge
from tests.captures.builders import PROTOCOLS, A, B, pcap, write, writes
from tests.captures.test_mrc_rules import sacked

ETHER = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
MIRROR = ETHER / IP(src="192.0.2.8", dst="192.0.2.9")
WRONG = {"mrc": {"bth.tver": 1}, "metaroce": {"base.version": 1}}


def with_fcs(frame):
    return frame + zlib.crc32(frame).to_bytes(4, "little")


def sliced(frame, size=128):
    return with_fcs(bytes(frame)[: size - 4])


def arista(version, size):
    return lambda frame: frame[:12] + struct.pack(">3H", 0xD28B, 1, version) + bytes(range(size)) + frame[12:]


def geneve(kind, inner):
    return MIRROR / UDP(sport=9, dport=6081) / Raw(struct.pack(">BxH4x8x", 2, kind) + inner)


def vxlan(frame):
    return MIRROR / UDP(sport=9, dport=4789) / VXLAN(flags=8, vni=5) / Raw(frame)


def erspan(frame):
    return MIRROR / GRE(proto=0x88BE) / Raw(frame)


def over_ipv4_fragments(packet):
    return fragment(Ether(bytes(packet)), 240)


WRAPPERS = {
    "VXLAN": lambda frame: [vxlan(frame)],
    "Geneve": lambda frame: [geneve(0x6558, frame)],
    "Geneve without Ethernet": lambda frame: [geneve(int.from_bytes(frame[12:14]), frame[14:])],
    "GRE": lambda frame: [MIRROR / GRE(key_present=1, proto=int.from_bytes(frame[12:14])) / Raw(frame[14:])],
    "NVIDIA": lambda frame: [MIRROR / GRE(proto=0x8949) / Raw(bytes(22) + frame)],
    "Arista, 64 bits": lambda frame: [arista(0x0110, 8)(frame)],
    "Arista, 48 bits": lambda frame: [arista(0x0020, 6)(frame)],
    "sliced": lambda frame: [sliced(frame)],
    "sliced within the CRC": lambda frame: [sliced(frame, len(frame) + 2)],
    "sliced at the CRC": lambda frame: [sliced(frame, len(frame))],
    "sliced behind a tunnel": lambda frame: [sliced(vxlan(frame), len(frame) + 50)],
    "sliced behind Arista": lambda frame: [sliced(arista(0x10, 8)(frame), len(frame) + 14)],
    "fragmented": lambda frame: (
        fragment6(Ether(frame), 300) if frame[12:14] == b"\x86\xdd" else over_ipv4_fragments(frame)
    ),
    "a fragmented tunnel": lambda frame: over_ipv4_fragments(vxlan(frame)),
    "a fragmented mirror": lambda frame: over_ipv4_fragments(erspan(frame)),
}


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("encapsulation", ["ipv6", "ipv4"])
@pytest.mark.parametrize("wrapper", WRAPPERS)
def test_only_the_wrong_packet_is_blamed_and_under_its_own_frame_number(protocol, encapsulation, wrapper):
    packets = [write(protocol, n, WRONG[protocol] if n == 2 else {}, encapsulation=encapsulation) for n in range(4)]
    wrapped = [WRAPPERS[wrapper](packet) for packet in packets]
    frames = [bytes(frame) for pieces in wrapped for frame in pieces]
    judged = Judge(Context(PROTOCOLS)).read((1000 * n, n, frame, 0, 0) for n, frame in enumerate(frames, 1))
    breaches = [breach for endpoint in judged.endpoints.values() for breach in endpoint.breaches.values()]
    assert [(each.field, each.frame, each.count) for each in breaches] == [
        (*WRONG[protocol], 2 * len(wrapped[0]) + 1, 1)
    ]
    assert judged.figures.measurement()["rows"][0][4:6] == [4, 1024]
    assert bool(judged.left_out.caveats()) == (wrapper in ("fragmented", "a fragmented tunnel"))


@pytest.mark.parametrize("encapsulation", ["ethernet", "esun"])
def test_a_sliced_frame_without_ip_is_not_taken_for_a_short_packet(check, encapsulation):
    frames = [write("metaroce", n, {"esun.ecn": 2}, size, encapsulation) for n, size in enumerate([256, 16, 256])]
    done = check(pcap(list(map(sliced, frames))))
    assert (done.code, done.findings) == (0, [])
    assert "2 packets could not be judged: a frame without IP" in done.out


def test_a_crc_over_the_whole_frame_is_not_taken_for_a_brokers_fcs(check):
    frames = [with_fcs(frame[:-4]) for frame in writes("metaroce", size=1024)]
    assert [finding["requirement"] for finding in check(pcap(frames)).findings] == ["metaroce/4.1/mcrc-correct"]


@pytest.mark.parametrize(
    ("frame", "name"),
    [
        (MIRROR / GRE(proto=0x1234) / Raw(bytes(80)), "GRE of protocol type 0x1234"),
        (MIRROR / UDP(sport=9, dport=2152) / Raw(bytes(80)), "GTP-U"),
        (Raw(bytes(12) + b"\x88\x47" + bytes(80)), "MPLS"),
    ],
    ids=["gre", "gtp", "mpls"],
)
def test_an_unknown_tunnel_is_named_alone_and_beside_other_packets(check, frame, name):
    alone = check(pcap([bytes(frame)]))
    assert (alone.code, name in alone.out, "--udp-port" in alone.out) == (3, True, False)
    beside = check(pcap([bytes(frame), *writes("mrc")]))
    assert any(f"1 frame left out: {name}" in reason for reason in beside.results["scope"])


@pytest.mark.parametrize(("protocol", "snap"), [("mrc", 54), ("metaroce", 60), ("metaroce", 68), ("mrc", 80)])
def test_a_snap_length_that_cuts_the_headers_is_named_with_one_that_would_do(check, protocol, snap):
    done = check(pcap(writes(protocol), snap=snap))
    assert (done.code, "--udp-port" in done.out) == (3, False)
    assert "the snap length is too short, and 256 bytes would do" in done.out


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_copies_are_known_at_line_rate(protocol):
    """Each has been through one more hop, and so has another hop limit and FCS."""
    frames = writes(protocol, 5000, size=4)
    timed = [(80 * n, with_fcs(frame)) for n, frame in enumerate(frames)]
    timed += [(time + 900_000, with_fcs(frame[:21] + b"\x01" + frame[22:-4])) for time, frame in timed]
    judged = Judge(Context(PROTOCOLS)).read((time, n, frame, 0, 0) for n, (time, frame) in enumerate(timed, 1))
    assert (judged.copies, judged.figures.measurement()["rows"][0][4]) == (5000, 5000)


def test_the_lab_samples(check, samples):
    done = {name: check(samples / "lab" / f"{name}.pcap") for name in ("sliced-with-fcs", "fragmented", "vxlan")}
    for each in done.values():
        assert (each.code, [test["outcome"] for test in each.results["tests"]]) == (0, ["pass", "pass"])
    assert any("came in IP fragments" in reason for reason in done["fragmented"].results["scope"])
    short = check(samples / "lab" / "snap-68.pcap")
    assert (short.code, "the snap length is too short" in short.out) == (3, True)


def test_a_finding_names_its_connection_in_the_console_the_results_and_the_report(check, tmp_path):
    done = check(pcap([write("metaroce", 0), write("metaroce", 1, WRONG["metaroce"])]))
    (finding,) = done.findings
    assert finding["connection"] == "2001:db8::a QP 18 > 2001:db8::b QP 17"
    assert finding["connection"] in done.out
    assert finding["filter"] in done.out
    assert "udp.payload[4:4] == 00:00:00:11" in (tmp_path / "out" / "index.html").read_text()


def test_the_senders_qp_is_learnt_from_the_replies_where_a_packet_does_not_name_it(check):
    assert check(pcap([write("mrc", 4, WRONG["mrc"])])).findings[0]["connection"] == "2001:db8::a > 2001:db8::b QP 17"
    (finding,) = check(pcap([write("mrc", 4, WRONG["mrc"]), *sacked({})])).findings
    assert finding["connection"] == "2001:db8::a QP 16 > 2001:db8::b QP 17"


@pytest.mark.skipif(not shutil.which("tshark"), reason="needs tshark")
def test_wireshark_shows_the_connection_with_the_filter_of_a_finding(check, tmp_path):
    elsewhere = write("mrc", 9, {"ip.dst": B[:-1] + b"\x77"})
    another_qp = write("mrc", 9, {"bth.dqp": 99, "ip.src": B, "ip.dst": A})
    frames = [elsewhere, write("mrc", 4, WRONG["mrc"]), another_qp, *(bytes(vxlan(frame)) for frame in sacked({}))]
    (finding,) = check(pcap(frames)).findings
    command = ["tshark", "-n", "-r", tmp_path / "file1.pcap", "-Y", finding["filter"], "-Tfields", "-eframe.number"]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout.split() == ["2", "4", "5"]
