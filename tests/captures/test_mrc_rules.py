"""MRC rules that only captures use: each credits the right packet and blames the wrong one."""

import pytest

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import Judge
from rdma_conformance.spec import catalogue
from rdma_conformance.wire import switch
from tests.captures.builders import A, B, write

CODEC = catalogue.load("mrc").codec()
PORT = 49152


def reply(opcode, header, fields):
    usual = {"ip.src": B, "ip.dst": A, "bth.dqp": 16, f"{header}.spdcid": 16, f"{header}.dpdcid": 17}
    return CODEC.encode("ipv6", opcode, usual | {f"{header}.entropy": PORT} | fields)


def sacked(changes):
    """PSN 5 arrives ahead of a hole at 4."""
    fields = {"bth.psn": 3, "seth.cack_psn": 3, "seth.ack_psn_offset": 2, "cc_state.ooo_count": 1}
    return [write("mrc", 5), reply("sack", "seth", fields | {"seth.sack_offset": 1, "seth.sack_bitmap": 2} | changes)]


def trimmed_and_resent(nack=None, resend=None):
    whole = CODEC.decode(write("mrc", 5))
    fields = {"bth.psn": 5, "neth.nack_psn": 5, "udp.length": whole["udp.length"]} | (nack or {})
    again = write("mrc", 5, {"udp.sport": PORT + 1, "bth.rtx": 1} | (resend or {}))
    return [whole.raw, switch.trim(CODEC, whole, 44, 32), reply("nack", "neth", fields), again]


def found(frames, **known):
    judged = Judge(Context(["mrc"], **known)).read(
        (1000 * number, number, frame, 0, 0) for number, frame in enumerate(frames, 1)
    )
    return [name for endpoint in judged.endpoints.values() for name in endpoint.breaches]


AT_RESPONDER = {"device": frozenset([B]), "tap_at_device": True}
AT_REQUESTER = {"device": frozenset([A]), "tap_at_device": True}


@pytest.mark.parametrize(
    ("requirement", "right", "wrong", "known"),
    [
        ("7.5.2.2/bitmap", sacked({}), sacked({"seth.sack_bitmap": 4}), {}),
        ("7.5.2.2/ooo-count", sacked({}), sacked({"seth.sack_bitmap": 6}), {}),
        ("7.5.2.1/entropy-reflected", sacked({}), sacked({"seth.entropy": 1}), {}),
        ("7.4.4/rtx-flag", trimmed_and_resent(), trimmed_and_resent(resend={"bth.rtx": 0}), {}),
        ("7.5.5.6/nack-udp-length", trimmed_and_resent()[1:], trimmed_and_resent({"udp.length": 44})[1:], {}),
        ("7.5.2.3/ecn-reflected", sacked({}), sacked({"seth.m": 1}), AT_RESPONDER),
        ("9.3.1/ecn-capable", [write("mrc")], [write("mrc", 0, {"ip.ecn": 3})], AT_REQUESTER),
        ("7.5.5/framing", [write("mrc")], trimmed_and_resent()[1:2], AT_REQUESTER),
        ("7.5.4/dynamic-mpr-nonzero", sacked({"seth.mpr": 1}), sacked({}), {"settings": {"dynamic_mpr": 1}}),
        (
            "6.2.2.2/segmentation",
            [write("mrc", 0, {"bth.opcode": 0xC6, "reth.dmalen": 9000}, 1024)],
            [write("mrc", 0, {"bth.opcode": 0xC6, "reth.dmalen": 9000}, 512)],
            {"settings": {"mtu": 1024}},
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_rule(requirement, right, wrong, known):
    assert found(right, **known) == []
    assert requirement in found(wrong, **known)
    if known:
        assert found(wrong) == [], "without the context it cannot be decided"
