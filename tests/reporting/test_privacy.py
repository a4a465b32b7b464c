"""What is made to be handed on holds no secret, no absolute path and no captured payload."""

import base64
import re
import shlex
import sys

import pytest

from rdma_conformance.privacy import public_address
from rdma_conformance.spec import catalogue
from tests.captures.builders import PROTOCOLS, pcap, write
from tests.runs import RELEASED, ROOT, all_bytes_in, results_in, some_ids

SECRET, OTHER = "hunter2-0451", "seat-77-of-acme"
PAYLOAD = b"a customer's data, " * 4


@pytest.mark.parametrize(
    ("address", "public"),
    [
        ("exec:./model", "exec:./model"),
        ("python:acme.nic:Adapter", "python:acme.nic:Adapter"),
        ("exec:env LICENSE_KEY=abc /opt/acme/model --seat 7", "exec:env LICENSE_KEY=... model --seat ..."),
        ("tcp:launch:python /home/me/simulate.py +pin=1234", "tcp:launch:python simulate.py +pin=..."),
        ("exec:sh -c 'PIN=1234 ./model' -pabc", "exec:sh -c PIN=... ..."),
        ("wire:/home/me/card.yaml", "wire:card.yaml"),
    ],
)
def test_a_stored_address_keeps_only_names(address, public):
    assert public_address(address) == public_address(public) == public


@pytest.mark.parametrize(
    ("words", "trouble"),
    [
        (["run", "--select", some_ids("mrc", 1)[0], "--device"], "corrupt"),
        (["run", "--select", some_ids("mrc", 1)[0], "--device"], "blab"),
        (["fabric", RELEASED / "fabric.yaml", "--device"], "blab"),
        (["interop"], "blab"),
    ],
)
def test_no_file_holds_a_secret_of_the_command_or_an_absolute_path(command, tmp_path, monkeypatch, words, trouble):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    program = ["env", f"LICENSE_KEY={SECRET}", f"SEAT={OTHER}", sys.executable, "-m", "tests.devices.troubled", trouble]
    options = ["--protocol", "mrc", "--format", "all", "--out", tmp_path / "out"]
    code, shown = command(*words, f"exec:{shlex.join(program)}", *options)
    assert (code, SECRET in shown) == (1 if trouble == "corrupt" else 3, False)
    assert command("bundle", "out")[0] == command("verify", "out/submission.zip")[0] == 0
    stored = all_bytes_in(tmp_path / "out")
    assert [text for text in (SECRET, OTHER, str(tmp_path), str(ROOT)) if text.encode() in stored] == []
    assert b"LICENSE_KEY=..." in stored


def holds_payload(folder):
    stored = all_bytes_in(folder)
    stored += b"".join(map(base64.b64decode, re.findall(rb"pcapng;base64,([\w+/=]+)", stored)))
    return any(
        form in stored for form in (PAYLOAD[:12], PAYLOAD[:12].hex().encode(), PAYLOAD[:12].hex(" ", 4).encode())
    )


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("options", [[], ["--keep-payloads"]])
def test_the_evidence_of_a_capture_is_its_headers(command, tmp_path, protocol, options):
    codec, field = catalogue.load(protocol).codec(), {"mrc": "bth.tver", "metaroce": "base.version"}[protocol]
    packets = [codec.decode(write(protocol, number, {field: number % 2}, len(PAYLOAD))) for number in range(4)]
    (tmp_path / "lab.pcap").write_bytes(pcap([codec.rebuild(packet, {}, PAYLOAD) for packet in packets]))
    assert command("check", tmp_path / "lab.pcap", "--format", "all", "--out", "out", *options)[0] == 1
    command("bundle", "out")
    assert holds_payload(tmp_path / "out") == bool(options)
    assert str(tmp_path).encode() not in all_bytes_in(tmp_path / "out")

    [evidence] = tmp_path.glob("out/traces/*.pcapng")
    assert command("check", evidence, "--out", "out")[0] == 1
    assert [finding["field"] for finding in results_in(tmp_path / "out")["tests"][0]["findings"]] == [field]


@pytest.mark.parametrize(
    "entry", ['- {spi: 1, key: "KEY"}', "- {spi: 1, key:KEY}", "- {spi: KEY, key: 1}", "- KEY", "  1: KEY"]
)
def test_a_mistyped_psp_key_is_not_echoed(command, tmp_path, entry):
    (tmp_path / "site.yaml").write_text("psp_keys:\n" + entry.replace("KEY", "c0ffee" * 5 + "0"))
    code, shown = command("check", "lab.pcap", "--site", "site.yaml")
    assert (code, "c0ffee" in shown, "32 or 64 hex digits" in shown) == (2, False, True)
