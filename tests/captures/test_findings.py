"""A finding about a value names its field, and gives what was allowed and what was seen as values."""

import contextlib
import random
import re

import pytest

from proof import captures
from proof.conversation import Workload, converse
from rdma_conformance.captures.context import Context
from rdma_conformance.spec import catalogue
from rdma_reference.device import Device

NUMBER = r"-?\d+( \(0x[0-9a-f]+\))?"
CHOICE = rf"({NUMBER}( to \d+| or (more|later|earlier))?|[a-z_]+)"
VALUES = re.compile(rf"{CHOICE}( or {CHOICE})*")
ABOUT_NO_FIELD = ("the packet ends within its headers", "the length of the packet is not a multiple of 4")


def with_one_wrong_field(codec, frames, rng):
    """For each field after the IP header, a few frames of the conversation, of which the last has another value."""
    packets = [codec.decode(seen.frame) for seen in frames]
    places = {key: at for at, packet in enumerate(packets) if not packet.problem for key in packet.fields}
    for key, at in places.items():
        for flipped in () if key.startswith(("eth.", "ip.")) else (1, 1 << rng.randrange(1, 8)):
            with contextlib.suppress(ValueError, LookupError):  # It does not fit the field.
                frame = codec.rebuild(packets[at], {key: packets[at][key] ^ flipped})
                yield [*frames[max(0, at - 4) : at], frames[at]._replace(frame=frame)]


@pytest.mark.parametrize("protocol", ["mrc", "metaroce", "rocev2"])
def test_findings_have_a_field_and_values(protocol):
    codec, context = catalogue.load(protocol).codec(), Context([protocol])
    frames = converse(lambda: Device([protocol]), lambda: Device([protocol]), protocol, 1, Workload(sizes=(4, 9000)))
    spoilt = with_one_wrong_field(codec, frames["device"], random.Random(1))
    found = [breach for frames in spoilt for breach in captures.breaches(frames, context)]
    assert len({breach.requirement for breach in found}) >= 7
    known = {"payload", "saeth.vector_bytes", codec.wire.crc_field, *codec.wire.fields()}
    for breach in found:
        if not breach.message.startswith(ABOUT_NO_FIELD):
            assert breach.field in known, breach
            assert VALUES.fullmatch(breach.allowed), breach
            assert VALUES.fullmatch(breach.actual), breach
            assert breach.allowed != breach.actual, breach
