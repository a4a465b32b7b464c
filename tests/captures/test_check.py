import json
import zlib

import pytest

from rdma_conformance import schemas
from rdma_conformance.captures import judge
from rdma_conformance.captures.context import Context
from rdma_conformance.spec import catalogue
from rdma_conformance.wire import switch
from rdma_conformance.wire.codec import Codec
from tests.captures.builders import PROTOCOLS, A, B, pcap, write, writes

MRC = catalogue.load("mrc").codec()
ARP = bytes(12) + b"\x08\x06" + bytes(46)


def roce(code, **options):
    return MRC.encode("ipv6", code, {"ip.src": A, "ip.dst": B, "udp.dport": 4791}, bytes(32), **options)


def figures(done):
    table = done.results["measurements"][0]
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_clean_capture_passes_and_claims_no_conformance(check, tmp_path, protocol):
    done = check(pcap(writes(protocol)))
    assert (done.code, done.results["verdict"], done.results["conformance"]) == (0, "pass", "partial")
    assert [test["id"] for test in done.results["tests"]] == [f"{protocol}/capture/2001:db8::a"]
    assert any(row["outcome"] == "pass" for row in done.results["requirements"])
    assert schemas.problems(done.results, "results") == []
    assert "Goodput" in (tmp_path / "out" / "index.html").read_text()


@pytest.mark.parametrize(("protocol", "field"), [("mrc", "bth.tver"), ("metaroce", "base.version")])
def test_a_finding_names_frames_endpoint_field_and_values_once(check, protocol, field):
    frames = [ARP, *(write(protocol, number, {field: number % 2}) for number in range(6))]
    done = check(pcap(frames))
    (finding,) = done.findings
    assert done.code == 1
    assert (finding["frame"], finding["frames"], finding["count"]) == (3, [3, 5, 7], 3)
    assert (finding["endpoint"], finding["field"], finding["actual"]) == ("2001:db8::a", field, "1")
    assert "0" in finding["allowed"]
    assert "frame 3 (also 5, 7)" in done.out


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_device_whose_every_crc_is_wrong_is_still_found_and_blamed(check, protocol):
    done = check(pcap(writes(protocol, bad_crc=True)))
    assert (done.code, [finding["count"] for finding in done.findings]) == (1, [5])
    assert done.findings[0]["allowed"].startswith(f"{int.from_bytes(write(protocol)[-4:], 'little')} ")


def test_a_frame_damaged_on_the_link_is_not_the_senders_fault(check):
    good = write("mrc", 5)
    damaged = good[:-9] + b"!" + good[-8:] + zlib.crc32(good).to_bytes(4, "little")
    done = check(pcap([*writes("mrc"), damaged]))
    assert (done.code, done.results["capture"]["skipped"]) == (0, {"frames with a wrong FCS": 1})


def test_a_checksum_that_the_host_left_to_its_nic_is_not_blamed(check):
    pseudo_header = A + B + (17).to_bytes(2) + (8 + 48 + 256 + 4).to_bytes(2)
    unfinished = int.from_bytes(pseudo_header) % 0xFFFF
    assert check(pcap(writes("metaroce", changes={"udp.checksum": unfinished}))).code == 0
    assert check(pcap(writes("metaroce", changes={"udp.checksum": unfinished ^ 1}))).code == 1


def test_content_tells_the_protocols_apart_on_any_of_their_ports(decoded):
    pairs = [(protocol, port) for port in (2766, 4791, 4971) for protocol in PROTOCOLS] * 2
    lines = decoded(pcap([write(protocol, 0, {"udp.dport": port}) for protocol, port in pairs]))
    assert [(line["protocol"], line["fields"]["udp.dport"]) for line in lines] == pairs


def test_ordinary_roce_and_strangers_on_the_port_are_skipped(check):
    stranger = write("metaroce")[:62] + bytes(range(0xC0, 0x100)).ljust(308, b"?")
    frames = [stranger, *writes("mrc", changes={"udp.dport": 4791}), roce(0x0A), roce(0x81), roce(0x0A, bad_crc=True)]
    done = check(pcap(frames))
    assert done.code == 0
    assert done.results["capture"]["skipped"] == {"RoCEv2": 3, "UDP to port 2766": 1}
    assert done.results["capture"]["warnings"] == ["3 frames left out: RoCEv2; --protocol rocev2 judges it"]


@pytest.mark.parametrize(
    ("frames", "snap", "arguments", "said", "remedy"),
    [
        ([], None, [], "holds no frames", None),
        ([ARP, roce(0x0A), roce(0x0A)], None, [], "RoCEv2 (2), ARP (1)", None),
        (writes("metaroce", changes={"udp.dport": 64206}), None, [], "try --udp-port 64206", ["--udp-port", 64206]),
        (writes("metaroce"), None, ["--protocol", "mrc"], "leave out --protocol", []),
        (writes("mrc"), 62, [], "the snap length is too short, and 256 bytes would do", None),
        (
            writes("mrc"),
            None,
            ["--address", "2001:db8::c"],
            "senders include 2001:db8::a",
            ["--address", "2001:db8::a"],
        ),
    ],
)
def test_nothing_to_judge_is_exit_3_with_what_might_help(check, frames, snap, arguments, said, remedy):
    done = check(pcap(frames, snap=snap), *arguments)
    assert (done.code, done.results["verdict"]) == (3, "incomplete")
    assert said in done.out
    if remedy is not None:
        assert check(pcap(frames), *remedy).code == 0


def test_a_trim_is_no_crc_error_with_or_without_the_dscp_map(check):
    trimmed = switch.trim(MRC, MRC.decode(write("mrc", 5)), dscp=31, keep=40)
    assert check(pcap([*writes("mrc"), trimmed])).code == 0
    # A switch that rewrites the UDP length too leaves only the DSCP to go by.
    disguised = pcap([*writes("mrc"), trimmed[:58] + (48).to_bytes(2) + trimmed[60:]])
    assert check(disguised).code == 1
    assert check(disguised, "--set", "dscp_trimmed=31").code == 0


def test_address_leaves_the_peer_unjudged(check):
    capture = pcap([*writes("mrc"), write("mrc", 0, {"ip.src": B, "ip.dst": A}, bad_crc=True)])
    assert [finding["endpoint"] for finding in check(capture).findings] == ["2001:db8::b"]
    assert check(capture, "--address", "2001:DB8:0::A", "--tap", "device").code == 0


def test_a_profile_holds_a_device_to_its_reading(check, tmp_path):
    high_first = Codec(catalogue.load("metaroce").sections, {"mcrc-byte-order": "high-first"})
    capture = pcap(writes("metaroce", codec=high_first))
    (tmp_path / "nic.yaml").write_text("protocol: metaroce\ninterpretations: {mcrc-byte-order: low-first}\n")
    assert check(capture).code == 0
    assert check(capture, "--profile", "nic.yaml").code == 1


def test_planes_are_merged_by_time_and_a_site_file_joins_their_addresses(check, tmp_path):
    other = {"ip.src": A[:-1] + b"\x1a", "ip.dst": B[:-1] + b"\x1b"}
    first = pcap([write("mrc", 0), write("mrc", 2)], times=[0, 2000])
    second = pcap([write("mrc", 1, other), write("mrc", 3, other | {"bth.tver": 1})], times=[1000, 3000])
    hosts = "hosts:\n  nic: [2001:db8::a, 2001:db8::1a]\n  peer: [2001:db8::b, 2001:db8::1b]\n"
    (tmp_path / "site.yaml").write_text(hosts)
    done = check(first, second, "--site", "site.yaml", "--address", "nic")
    (finding,), (row,) = done.findings, figures(done)
    assert (finding["endpoint"], finding["frame"], finding["file"][-10:]) == ("nic", 2, "file2.pcap")
    assert (row["From"], row["To"], row["Data packets"], row["Reordered"], row["Paths"]) == ("nic", "peer", 4, 0, 2)


def test_psp_needs_its_key(check, tmp_path):
    keyed = Codec(catalogue.load("metaroce").sections, psp_keys={9: bytes(range(16))})
    capture = pcap(writes("metaroce", changes={"psp.spi": 9}, encapsulation="psp", codec=keyed))
    assert "can give PSP keys" in check(capture).out
    (tmp_path / "site.yaml").write_text(json.dumps({"psp_keys": [{"spi": 9, "key": bytes(range(16)).hex()}]}))
    assert check(capture, "--site", "site.yaml").code == 0


@pytest.mark.parametrize(
    ("arguments", "site", "cause"),
    [
        (["--set", "dscp_trimed=4"], None, "did you mean 'dscp_trimmed'"),
        (["--set", "dscp_trimmed=64"], None, "from 0 to 63"),
        (["--set", "dscp_trimmed"], None, "a setting and a number"),
        (["--address", "nic0"], None, "no IPv4, IPv6 or MAC address"),
        (["--tap", "device"], None, "needs --address"),
        ([], "host: {}", "site.yaml:1"),
        ([], "hosts:\n  a: [192.0.2.1]\n  b: [192.0.2.1]", "site.yaml:3"),
        ([], "settings:\n  mtu: big", "takes a number"),
    ],
)
def test_wrong_context_is_exit_2(check, tmp_path, arguments, site, cause):
    (tmp_path / "site.yaml").write_text(site or "{}")
    done = check(pcap(writes("mrc")), "--site", "site.yaml", *arguments)
    assert done.code == 2
    assert cause in done.err


def test_figures(check):
    order = [0xFFFFFE, 0xFFFFFF, 2, 0, 1]
    frames = [write("mrc", 0, {"bth.psn": psn, "udp.sport": 50000 + psn % 2}, size=1000) for psn in order]
    frames += [frames[-1], write("mrc", 0, {"bth.psn": 2, "bth.rtx": 1, "udp.sport": 50000}, size=1000)]
    done = check(pcap(frames, times=[0, 1000, 2000, 3000, 4000, 4000, 5000]))
    assert done.results["capture"]["copies"] == 1
    assert list(figures(done)[0].values())[3:] == [17, 6, 5000, 8.0, 1, 2, 2, 2, 66.7]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_second_connection_with_the_same_numbers_is_not_compared_with_the_first(check, protocol):
    frames = writes(protocol) + writes(protocol, size=512)
    times = [*range(0, 5000, 1000), *range(10**9, 10**9 + 5000, 1000)]
    assert check(pcap(frames, times=times)).code == 0


def test_forgetting_connections_bounds_memory_and_loses_no_finding(monkeypatch):
    monkeypatch.setattr(judge, "MAX_CONNECTIONS", 8)
    monkeypatch.setattr("rdma_conformance.captures.figures.MAX_CONNECTIONS", 2)
    frames = [
        write("mrc", turn, {"ip.dst": B[:-1] + bytes([100 + peer]), "bth.tver": 1})
        for turn in range(2)
        for peer in range(30)
    ]
    judging = judge.Judge(Context(PROTOCOLS))

    def records():
        for time, frame in enumerate(frames):
            assert len(judging._connections) <= 8
            yield time, time + 1, frame, 0, 0

    judged = judging.read(records())
    assert [breach.count for breach in judged.endpoints["mrc", "2001:db8::a"].breaches.values()] == [60]


def test_a_mistyped_capture_sets_the_earlier_results_aside(check, tmp_path):
    check(pcap(writes("mrc")))
    done = check("missing.pcap")
    assert (done.code, done.results) == (2, None)
    assert json.loads((tmp_path / "out/previous-results.json").read_text())["verdict"] == "pass"


def test_without_a_profile_the_results_say_that_any_reading_was_accepted(check):
    (protocol,) = check(pcap(writes("mrc"))).results["protocols"]
    assert {item["in_force"] for item in protocol["interpretations"]} == {"any"}


def test_the_report_shows_the_blamed_frame_and_not_that_of_its_number_in_another_file(check, tmp_path):
    wrong = write("mrc", 0, {"bth.tver": 1})
    done = check(pcap([wrong]), pcap([write("mrc", 1), write("mrc", 2, {"udp.checksum": 1})], times=[1000, 2000]))
    entries = json.loads((tmp_path / "out" / done.results["tests"][0]["trace"]).read_text())["entries"]
    assert [entry["frame"] for entry in entries if entry["number"] == 1] == [wrong[:-260].hex()]
