"""Containers, link layers and wrappers, as labs produce them."""

import gzip
import json
import shutil
import struct
import subprocess
import sys
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scapy.contrib.erspan import ERSPAN_II, ERSPAN_III, ERSPAN_PlatformSpecific
from scapy.layers.inet import IP
from scapy.layers.inet6 import IPv6, IPv6ExtHdrSegmentRouting
from scapy.layers.l2 import GRE, CookedLinux, CookedLinuxV2, Ether

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Judge
from rdma_conformance.captures.pcapng import trace_to_pcapng
from rdma_conformance.captures.reading import CaptureFile
from rdma_conformance.errors import InputError
from tests.captures.builders import PROTOCOLS, block, enhanced, interface, pcap, section, write, writes

needs_tshark = pytest.mark.skipif(not shutil.which("tshark"), reason="needs tshark")
ETHER = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
MIRROR = ETHER / IP(src="192.0.2.8", dst="192.0.2.9")


def each(wrap, link=1):
    return lambda frames: pcap([bytes(wrap(frame)) for frame in frames], link)


def tagged(*tags):
    return each(lambda frame: frame[:12] + b"".join(tag.to_bytes(2) + b"\0\7" for tag in tags) + frame[12:])


FORMS = {
    "pcap": pcap,
    "big-endian": lambda frames: pcap(frames, order=">"),
    "nanoseconds": lambda frames: pcap(frames, nano=True),
    "gzip": lambda frames: gzip.compress(pcap(frames)),
    "snap length": lambda frames: pcap(frames, snap=128),
    "sliced without a word": each(lambda frame: frame[:128]),
    "pcapng": lambda frames: section(">") + interface(order=">") + b"".join(enhanced(f, order=">") for f in frames),
    "simple blocks": lambda frames: (
        section() + interface() + b"".join(block(3, struct.pack("<I", len(f)) + f) for f in frames)
    ),
    "raw IP": each(lambda frame: frame[14:], 101),
    "loopback": each(lambda frame: b"\x1e\0\0\0" + frame[14:], 0),
    "SLL": each(lambda frame: CookedLinux(proto=0x86DD) / frame[14:], 113),
    "SLL2": each(lambda frame: CookedLinuxV2(proto=0x86DD) / frame[14:], 276),
    "VLAN": tagged(0x8100),
    "QinQ": tagged(0x88A8, 0x8100),
    "FCS": each(lambda frame: frame + zlib.crc32(frame).to_bytes(4, "little")),
    "ERSPAN I": each(lambda frame: MIRROR / GRE(proto=0x88BE) / frame),
    "ERSPAN II": each(lambda frame: MIRROR / GRE(seqnum_present=1) / ERSPAN_II() / frame),
    "ERSPAN II, truncated": each(lambda frame: MIRROR / GRE(seqnum_present=1) / ERSPAN_II(t=1) / frame[:140]),
    "ERSPAN III": each(
        lambda frame: MIRROR / GRE(seqnum_present=1) / ERSPAN_III(o=1) / ERSPAN_PlatformSpecific() / frame
    ),
    "SRv6": each(
        lambda frame: ETHER / IPv6(src="fc00::1", dst="fc00::2") / IPv6ExtHdrSegmentRouting(nh=41) / frame[14:]
    ),
}


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_packets_and_no_blame(decoded, tmp_path, protocol, form):
    lines = decoded(FORMS[form](writes(protocol)))
    seen = [(line["frame"], line["protocol"], line["problem"], line["payload_length"]) for line in lines]
    assert seen == [(number, protocol, None, 256) for number in range(1, 6)]
    judged = Judge(Context(PROTOCOLS)).read(CaptureFile(str(tmp_path / "file1.pcap")).records())
    assert judged.packets == 5
    assert not any(endpoint.breaches for endpoint in judged.endpoints.values())


@pytest.mark.parametrize("encapsulation", ["ethernet", "esun"])
def test_an_fcs_is_not_payload_where_no_length_says_so(decoded, encapsulation):
    (line,) = decoded(FORMS["FCS"]([write("metaroce", encapsulation=encapsulation)]))
    assert (line["encapsulation"], line["payload_length"]) == (encapsulation, 256)


def test_pcapng_with_several_interfaces_and_sections(decoded):
    frames = writes("mrc", 3)
    first = section() + interface(1, 9) + interface(101) + interface(220) + enhanced(frames[0], 5)
    first += enhanced(frames[1][14:], 7, 1) + enhanced(b"usb", 0, 2) + block(0xBAD, bytes(8)) + block(5, bytes(12))
    second = section(">") + interface(1, 0x80 | 10, ">") + enhanced(frames[2], 2048, order=">")
    assert [(line["frame"], line["time_ns"]) for line in decoded(first + second)] == [(1, 5), (2, 7000), (5, 2 * 10**9)]


def test_standard_input():
    command = [sys.executable, "-m", "rdma_conformance", "decode", "-", "--json"]
    done = subprocess.run(command, input=gzip.compress(pcap(writes("metaroce"))), capture_output=True, check=True)
    assert [json.loads(line)["fields"]["meth.fsn"] for line in done.stdout.splitlines()] == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("form", ["pcap", "pcapng"])
def test_a_file_cut_short_is_judged_up_to_the_cut(check, form):
    done = check(FORMS[form](writes("metaroce"))[:-30])
    assert (done.code, done.results["capture"]["packets"]) == (0, 4)
    assert "is cut short after frame 4" in done.out


def test_a_gzip_cut_short_keeps_what_can_be_unpacked(cli):
    done = cli("decode", gzip.compress(pcap(writes("mrc", 200)))[:-40])
    assert done.code == 0
    assert 180 < len(done.out.splitlines()) < 200
    assert "cut short" in done.err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "the file is empty"),
        (gzip.compress(b""), "the file is empty"),
        (b"No.,Time,Source\n", "not a pcap or pcapng capture"),
        (b"\x28\xb5\x2f\xfd....", "unpack this zstd file"),
        (pcap([])[:10], "cut short before its first frame"),
        (pcap([b"radio"], link=127), "link type 127 is not known"),
        (section() + interface(220) + enhanced(b"usb"), "link type 220 is not known"),
        (pcap([]) + struct.pack("<4I", 0, 0, 1 << 31, 0), "is damaged"),
    ],
    ids=range(8),
)
def test_what_is_no_readable_capture_is_exit_2_with_the_cause(check, data, cause):
    done = check(data)
    assert (done.code, done.results) == (2, None)
    assert cause in done.err


def test_a_missing_file_is_named(check):
    done = check("nowhere.pcap")
    assert (done.code, done.err) == (2, "error: nowhere.pcap: No such file or directory\n")


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(sorted(FORMS)), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 255)), max_size=6))
def test_no_damage_to_a_file_crashes_the_reader(tmp_path_factory, form, damage):
    data = bytearray(FORMS[form]([write("mrc", size=4), write("metaroce", size=4)]))
    for at, value in damage:
        data[at % len(data)] = value
    path = tmp_path_factory.getbasetemp() / "damaged.pcap"
    path.write_bytes(data)
    file, judge = CaptureFile(str(path)), Judge(Context(PROTOCOLS))
    try:
        judged = judge.read(file.records())
    except InputError as error:
        assert str(path) in str(error)
    else:
        assert judged.packets <= file.frames


@pytest.mark.parametrize(
    ("name", "held"),
    [
        ("802.1ad_QinQ.pcap", "ARP (2)"),
        ("SllPacket.pcap", "TCP (1)"),
        ("VlanPackets.pcap", "ICMP (20), LLC (6)"),
        ("erspan-type-i-3.pcap", "ARP (1)"),
        ("erspan-type-ii-2.pcap", "UDP to port 1985 (16)"),
        ("erspan-type-iii-ft-0.pcap", "ICMP (9)"),
        ("ipv6-srh-ext-header.pcap", "ICMPv6 (1)"),
        ("ipv6-srh-insert-cksum.pcap", "UDP to port"),
        ("many_interfaces-1.pcapng", "TCP (32)"),
        ("sll2.pcap", "TCP (3)"),
        ("tcp-handshake-nano.pcap", "TCP (3)"),
    ],
)
def test_outside_captures_are_read_to_their_innermost_layer(cli, samples, name, held):
    done = cli("decode", samples / "captures" / name)
    assert done.code == 3
    assert held in done.err


def tshark_fields(path, *fields):
    command = ["tshark", "-n", "-r", path, "-T", "fields", *(f"-e{field}" for field in fields)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return [line.split("\t") for line in lines]


@needs_tshark
@pytest.mark.parametrize("name", ["many_interfaces-1.pcapng", "tcp-handshake-nano.pcap"])
def test_numbers_and_times_are_those_of_wireshark(decoded, samples, name):
    path = samples / "captures" / name
    theirs = [
        (int(number), int(time.replace(".", "")))
        for number, time in tshark_fields(path, "frame.number", "frame.time_epoch")
    ]
    assert [(line["frame"], line["time_ns"]) for line in decoded(path)] == theirs


@needs_tshark
def test_a_trace_as_pcapng_has_its_findings_as_comments(tmp_path):
    entries = [{"kind": "step", "time": 0, "text": "1. connect"}]
    entries += [
        {
            "kind": "frame",
            "time": 10 * number,
            "number": number,
            "from": "device",
            "port": number % 2,
            "frame": frame.hex(),
        }
        for number, frame in enumerate(writes("mrc", 3), 1)
    ]
    findings = [
        {"requirement": "mrc/x", "level": "must", "message": "wrong", "frame": 3, "actual": "7"},
        {"requirement": "mrc/y", "level": "should", "message": "nothing came", "time": 25},
    ]
    (tmp_path / "t.pcapng").write_bytes(trace_to_pcapng({"id": "test", "entries": entries}, findings))
    assert tshark_fields(tmp_path / "t.pcapng", "frame.time_epoch", "frame.interface_name", "frame.comment") == [
        ["0.000000010", "port 1", "step 1. connect"],
        ["0.000000020", "port 0", "SHOULD mrc/y: nothing came"],
        ["0.000000030", "port 1", "MUST mrc/x: wrong; actual: 7"],
    ]
