"""No frame, however wrong, may crash the decoder, the rules or the reference."""

import random
from operator import attrgetter

import pytest

from proof.conversation import Workload, converse
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.protocols.registry import protocol as plugin
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet
from rdma_reference.device import Device

fields_of = attrgetter(*("payload" if name == "body" else name for name in Packet.__slots__))


def mutated(codec, frame, rng):
    """Half of the changes keep the CRC right, so that they reach what lies behind that check."""
    packet = codec.decode(frame)
    if packet and packet.opcode and not packet.problem and rng.random() < 0.5:
        known = codec.wire.fields()
        transport = [
            key for key in list(packet.fields)[list(packet.fields).index(codec.wire.opcode_field) :] if key in known
        ]
        changes = {}
        for key in rng.sample(transport, rng.randint(1, 3)):
            top = 1 << known[key].bits
            changes[key] = rng.choice([0, top - 1, rng.randrange(top), packet[key] + rng.randint(-3, 3)]) % top
        if codec.wire.opcode_field in changes:
            changes[codec.wire.opcode_field] = rng.choice(sorted(codec.wire.own_codes))
        payload = rng.choice([None, b"", bytes(rng.randrange(5000))])
        return codec.rebuild(packet, changes, payload, cut=rng.choice([None, None, None, rng.randrange(60)]))
    data = bytearray(frame[: rng.choice([None, rng.randrange(min(len(frame), 200) + 1)])])
    for _ in range(rng.randrange(4) if data else 0):
        data[rng.randrange(min(len(data), 160))] = rng.choice([0, 255, rng.randrange(256)])
    return bytes(data) + rng.randbytes(rng.choice([0, 0, 3, 70]))


def test_the_decoder(codec, codec_vectors):
    rng, read = random.Random(1), 0
    for vector in codec_vectors * 6:
        frame = mutated(codec, bytes.fromhex(vector["frame"]), rng)
        snapped = rng.choice([0, 0, 0, 4, 4000])
        if packet := codec.decode(frame, snapped):
            read += 1
            assert codec.describe(packet)
            assert 0 <= len(packet.payload) <= packet.length
    assert read > 2000


@pytest.mark.parametrize("complete", [True, False])
def test_the_rules(protocol, codec, codec_vectors, complete):
    rng, spec = random.Random(2), catalogue.load(protocol)
    profile = Profile.from_dict(Device([protocol]).hello()["profiles"][0]) if complete else None
    readings = spec.readings() if complete else dict.fromkeys(spec.interpretations, "any")
    ledger = Ledger()
    rules = plugin(protocol).rules(View(spec, readings, profile, complete), ledger)
    frames = [
        (seen.frame, seen.from_device) for seen in converse(Device, Device, protocol, 0, Workload())["device"]
    ] * 20
    frames += [(bytes.fromhex(vector["frame"]), sent) for vector in codec_vectors for sent in (True, False)]
    for time, (frame, sent) in enumerate(frames):
        frame = mutated(codec, frame, rng) if rng.random() < 0.6 else frame
        kept = len(frame) if complete else rng.choice([len(frame), rng.randrange(len(frame) + 1), min(len(frame), 100)])
        if packet := codec.decode(frame[:kept], len(frame) - kept):
            packet.time, packet.number = time * 100, time + 1
            (rules.sent if sent else rules.delivered)(packet)
    rules.finish(len(frames) * 100)
    assert len(ledger.breaches) > 3
    assert ledger.breaches.keys() | ledger.credits() | ledger.doubts.keys() <= spec.requirements.keys()


@pytest.mark.parametrize("seed", range(25))
def test_the_reference(protocol, codec, seed):
    rng, delivered = random.Random(seed), []

    class BehindANoisyLink(Device):
        def deliver(self, frames):
            noise = [frame | {"frame": mutated(codec, frame["frame"], rng)} for frame in frames if rng.random() < 0.3]
            delivered.extend(noise)
            return super().deliver(noise + frames)

    converse(BehindANoisyLink, BehindANoisyLink, protocol, seed, Workload(longest_ns=200_000))
    assert delivered


def test_the_quick_ways_of_decoding_agree_with_the_slow_one(sections, codec_vectors):
    rng, quick, slow = random.Random(3), Codec(sections), Codec(sections, udp_port=1)
    slow._compiled.decoder._with_new_head = lambda *_: None
    for vector in (each for each in codec_vectors if "psp_key" not in each):
        whole = bytes.fromhex(vector["frame"])
        for frame in (whole, whole, whole, *(mutated(quick, whole, rng) for _ in range(3))):
            kept = rng.choice([len(frame), len(frame), rng.randrange(len(frame) + 1)])
            one, other = (codec.decode(frame[:kept], len(frame) - kept) for codec in (quick, slow))
            assert (one and fields_of(one)) == (other and fields_of(other))
