import ast
from pathlib import Path

import pytest

from rdma_conformance import protocols
from rdma_conformance.reporting.causes import group_findings
from rdma_conformance.spec import catalogue
from rdma_conformance.triage.slips import slip_in
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.crc_slips import crc_slip
from tests.reporting.builders import FIRST, case, finding, trace_of


@pytest.mark.parametrize(
    ("allowed", "actual", "words"),
    [
        ("4660 (0x1234)", "13330 (0x3412)", "bytes are in the opposite order"),
        ("2", "33554432 (0x2000000)", "bytes are in the opposite order"),
        ("0102030405060708", "0403020108070605", "bytes are in the opposite order"),
        ("6", "96 (0x60)", "bits are in the opposite order"),
        ("7", "8", "one too large"),
        ("3 to 5", "2", "one too small"),
        (str(0x1234567), str(0x234567), "low 24 bits"),
        (str(0x500000010), str(0x400000010), "carry"),
        ("12 (0xc)", "12000", "1000 times too large"),
        ("12 (0xc)", "0", "zero"),
    ],
)
def test_the_slip_that_fits_is_named(allowed, actual, words):
    assert words in slip_in({"allowed": allowed, "actual": actual})


@pytest.mark.parametrize(("allowed", "actual"), [("1", "0"), ("37", "1234"), ("a SACK", "nothing"), ("9" * 5000, "1")])
def test_no_slip_is_made_up(allowed, actual):
    assert slip_in({"allowed": allowed, "actual": actual}) is None


def test_a_forgotten_crc_mask_is_named():
    mrc = catalogue.load("mrc")
    framing = mrc.sections["framing"]
    recipe = framing["crc"] | {"masked": [key for key in framing["crc"]["masked"] if key != "ip.ttl"]}
    forgetful = Codec(mrc.sections | {"framing": framing | {"crc": recipe}}, mrc.readings())
    sound = mrc.codec().decode(bytes.fromhex(trace_of("mrc/a")["entries"][1]["frame"]))
    frame = forgetful.encode(sound.encapsulation, sound.opcode, {"ip.ttl": 9})
    assert "ip.ttl is not masked" in crc_slip(mrc.codec(), mrc.codec().decode(frame))


def test_the_passing_tests_say_where_a_cause_shows():
    wrap, always = "rq_psn starts just below 2^24", "the MTU is 256"
    failing = [case(f"s{n}/psn=9", finding(FIRST, resent=True), circumstances=[wrap, always]) for n in range(3)]
    passing = [case(f"s{n}/psn=0", credits=[FIRST.full_id], circumstances=[always]) for n in range(9)]
    [cause] = group_findings(failing + passing)
    assert cause.clues == [
        "Only retransmissions are wrong.",
        f"It fails only where {wrap}.",
        "mrc/s0 fails with psn=9, and passes with psn=0.",
    ]


def test_every_finding_on_a_field_says_what_is_allowed():
    lacking = [
        f"{path}:{node.lineno}"
        for path in Path(protocols.__file__).parent.rglob("*.py")
        if "field=" in (source := path.read_text())
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and {"field", "allowed", None} & {item.arg for item in node.keywords} == {"field"}
    ]
    assert not lacking
