"""The generated dissectors against the codec vectors, in real tshark and real scapy."""

import json
import runpy
import shutil
import subprocess

import pytest
from scapy.layers.inet import IP, UDP
from scapy.layers.inet6 import IPv6
from scapy.layers.l2 import Ether
from scapy.packet import Raw

from rdma_conformance import locator
from rdma_conformance.captures import pcapng
from rdma_conformance.export.dissectors import export
from rdma_conformance.spec import catalogue

PROTOCOLS = ["mrc", "metaroce"]
needs_tshark = pytest.mark.skipif(not shutil.which("tshark"), reason="needs tshark")


def vectors_of(protocol):
    lines = (locator.VECTORS / protocol / "codec.jsonl").read_text().splitlines()
    return [vector for vector in map(json.loads, lines) if "psp_key" not in vector]


def transport_keys(protocol):
    wire = catalogue.load(protocol).codec().wire
    return [f"{header.name}.{name}" for header in wire.transport_headers() for name in header.fields]


def number(value):
    return value if isinstance(value, int) else int(value, 0)


def tshark(folder, frames, fields, protocols=PROTOCOLS):
    script, capture = folder / "rdma.lua", folder / "frames.pcapng"
    script.write_text(export("wireshark", protocols))
    packets = [pcapng.packet(0, time, frame) for time, frame in enumerate(frames)]
    capture.write_bytes(b"".join([pcapng.section_header(), pcapng.interface("tap"), *packets]))
    command = ["tshark", "-n", "-X", f"lua_script:{script}", "-r", capture, "-T", "fields"]
    done = subprocess.run([*command, *(f"-e{name}" for name in fields)], capture_output=True, text=True, check=True)
    assert "Lua" not in done.stderr
    return [dict(zip(fields, line.split("\t"), strict=True)) for line in done.stdout.splitlines()]


@needs_tshark
@pytest.mark.parametrize("protocol", [*PROTOCOLS, "rocev2"])
def test_tshark_shows_every_field_and_every_fault(tmp_path, protocol):
    vectors = [each for each in vectors_of(protocol) if each.get("reason", {}).get("code") != "bad_length"]
    keys, bit_vectors = transport_keys(protocol), catalogue.load(protocol).codec().wire.vector_bits()
    faults = ["bad_crc", "short", "bad_pad", "undefined_opcode", "trimmed"]
    names = [*keys, "payload", *faults, *(f"{key}.bit" for key in bit_vectors)]
    fields = ["_ws.lua.error", *(f"{protocol}.{name}" for name in names)]
    frames = [bytes.fromhex(vector["frame"]) for vector in vectors]
    rows = tshark(tmp_path, frames, fields, PROTOCOLS if protocol in PROTOCOLS else [protocol])
    for vector, row in zip(vectors, rows, strict=True):
        shown = {name.removeprefix(f"{protocol}."): text for name, text in row.items() if text}
        stated = {key: number(value) for key, value in vector["fields"].items() if key in keys}
        assert {key: number(shown[key]) for key in keys if key in shown} == stated, vector["id"]
        reason = vector.get("reason", {}).get("code")
        assert {*faults, "_ws.lua.error"} & shown.keys() == {reason} & {*faults}, vector["id"]
        if vector["valid"]:
            assert shown.get("payload", "") == vector["payload"], vector["id"]
            for key in bit_vectors:
                bits = sum(1 << int(bit) for bit in shown.get(f"{key}.bit", "").split(",") if bit)
                assert bits == number(vector["fields"].get(key, 0)), vector["id"]


@needs_tshark
def test_tshark_leaves_ordinary_roce_to_its_own_dissector(tmp_path):
    codec = catalogue.load("mrc").codec()
    frames = [codec.encode("ipv4", code, {"udp.dport": 4791, "bth.psn": 7}, headers=["aeth"]) for code in (0x11, 0xD1)]
    rows = tshark(tmp_path, frames, ["infiniband.bth.psn", "mrc.bth.psn", "_ws.col.Info"])
    assert [(row["infiniband.bth.psn"], row["mrc.bth.psn"]) for row in rows] == [("7", ""), ("", "7")]
    assert rows[1]["_ws.col.Info"] == "ack dqp=0 psn=7 syndrome=ack msn=0"


@pytest.fixture(scope="module")
def layers(tmp_path_factory):
    """Loading the module binds it into scapy's own layers, which other tests use; that is undone afterwards."""
    from scapy.layers.l2 import Dot1Q

    path = tmp_path_factory.mktemp("scapy") / "rdma_layers.py"
    path.write_text(export("scapy", PROTOCOLS))
    guesses = {layer: layer.payload_guess for layer in (Ether, Dot1Q, IP, IPv6, UDP)}
    for layer in guesses:
        layer.payload_guess = [guess for guess in layer.payload_guess if guess[0] != {"dport": 4791}]
    module = runpy.run_path(str(path))
    yield module
    for layer, guess in guesses.items():
        layer.payload_guess = guess


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_scapy_reads_every_valid_vector_and_recomputes_its_crc(layers, protocol):
    keys = transport_keys(protocol)
    for vector in (each for each in vectors_of(protocol) if each["valid"]):
        frame = Ether(bytes.fromhex(vector["frame"]))
        for key in set(keys) & vector["fields"].keys():
            header, name = key.split(".")
            layer = frame[layers[f"{protocol}_{header}".title().replace("_", "")]]
            assert layer.getfieldval(name) == number(vector["fields"][key]), (vector["id"], key)
            if hasattr(layer, "right_crc"):
                layer.crc = None
        assert bytes(frame).hex() == vector["frame"], vector["id"]


def test_packets_crafted_in_scapy_are_whole(layers):
    ether = Ether(src="02:00:00:00:00:01", dst="02:00:00:00:00:02")
    write = layers["MrcBth"](opcode="write_only", psn=5) / layers["MrcMeth"]() / layers["MrcReth"](dmalen=5)
    send = layers["MetaroceBase"](opcode="send") / layers["MetaroceMeth"](fsn=5)
    v4, v6 = IP(src="192.0.2.1", dst="192.0.2.2"), IPv6(src="2001:db8::1", dst="2001:db8::2")
    for protocol, encapsulation, headers in [
        ("mrc", "ipv4", ether / v4 / UDP() / write),
        ("mrc", "srv6", ether / v6 / v6 / UDP() / write),
        ("metaroce", "ipv6", ether / v6 / UDP() / send),
        ("metaroce", "ipv4_no_udp", ether / v4 / send),
        ("metaroce", "ethernet", ether / send),
        ("metaroce", "esun", ether / layers["MetaroceEsun"]() / send),
    ]:
        frame = bytes(headers / Raw(b"hello"))
        packet = catalogue.load(protocol).codec().decode(frame)
        assert (packet.encapsulation, packet.payload, packet.problem) == (encapsulation, b"hello", None)
        assert packet.crc_ok is (None if encapsulation == "ethernet" else True)
        assert len(frame) >= 60
        assert packet.fields.get("udp.checksum", 0) == 0


def test_a_title_stays_text_in_generated_code(monkeypatch):
    title = 'A "NIC"\nraise SystemExit  # \\'
    monkeypatch.setattr(catalogue.load("mrc"), "title", title)
    layers = {}
    exec(export("scapy", ["mrc"]), layers)
    assert layers["MrcBth"]().name.startswith(title)
    assert "\nraise SystemExit" not in export("wireshark", ["mrc"])
