"""The rules on what the reference really sends, seen as a poor capture would see it, and on garbled frames."""

import random

import pytest

from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.judging.history import FrameEntry, OperationEntry
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.judging.watch import Watch
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import is_long, load_vectors, scenario_of

_SCENARIOS = 120


@pytest.fixture(scope="module")
def traces():
    device = open_device("reference")
    profile = choose_profiles(greet(device), "metaroce")["metaroce"]
    one_of_each = {scenario_of(item["id"]): item for item in load_vectors("metaroce").vectors if not is_long(item)}
    vectors = random.Random(1).sample(list(one_of_each.values()), _SCENARIOS)
    runs = [run_vector(vector, device, profile) for vector in vectors]
    return profile, {run.test["id"]: list(run.bench.watch.history) for run in runs if run.bench}


def replay(history, view):
    ledger = Ledger()
    watch = Watch(protocol("metaroce").rules(view, ledger))
    for entry in history:
        if isinstance(entry, FrameEntry):
            (watch.sent if entry.sender == "device" else watch.delivered)(entry.frame, entry.port, entry.time)
        elif isinstance(entry, OperationEntry) and view.complete:
            watch.operation(entry.op, entry.result, entry.time)
    watch.rules.finish(history[-1].time)
    return ledger


def lossy(history, rng):
    return [item for item in history if rng.random() < 0.7]


def doubled(history, rng):
    return [copy for item in history for copy in (item, item)]


def reordered(history, rng):
    return [item for _, item in sorted(enumerate(history), key=lambda pair: pair[0] + rng.randrange(6))]


def one_way(history, rng):
    return [item for item in history if not isinstance(item, FrameEntry) or item.sender == "device"]


def begun_late(history, rng):
    return history[rng.randrange(len(history)) :]


@pytest.mark.parametrize("impair", [lossy, doubled, reordered, one_way, begun_late])
def test_no_flaw_of_a_capture_is_blamed_on_the_device(traces, impair):
    profile, histories = traces
    view, rng = View(profile.catalogue, profile.catalogue.readings(), complete=False), random.Random(2)
    credits = set()
    for name, history in histories.items():
        ledger = replay(impair(history, rng), view)
        assert not ledger.breaches, name
        credits |= ledger.credits()
    assert {"4.1/mcrc-correct", "8.3/reth-same-in-message", "4.2.3/cfsn-never-decreases"} <= credits


@pytest.mark.parametrize("complete", [True, False])
def test_garbled_headers_are_blamed_under_known_requirements_and_never_raise(traces, complete):
    profile, histories = traces
    view, rng = View(profile.catalogue, profile.readings, profile, complete=complete), random.Random(3)
    codec = profile.catalogue.codec(profile.interpretations)

    def garbled(item):
        packet = codec.decode(item.frame) if isinstance(item, FrameEntry) and rng.random() < 0.3 else None
        if packet is None or packet.problem or packet.encapsulation != "ipv6":
            return item
        key = rng.choice([key for key in packet.fields if key.partition(".")[0] not in ("eth", "ip", "udp", "mcrc")])
        changes = {key: packet[key] ^ 1} if "." in key and key != "saeth.vector_bytes" else {}
        return item._replace(
            frame=codec.rebuild(packet, changes, cut=rng.choice([None, None, None, rng.randrange(64)]))
        )

    named = set()
    for history in histories.values():
        ledger = replay([garbled(item) for item in history], view)
        named |= ledger.breaches.keys() | ledger.credits() | ledger.doubts.keys()
    assert "8.1.1/well-formed" in named
    assert named <= profile.catalogue.requirements.keys()
