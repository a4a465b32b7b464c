"""The responder scenarios against devices that are right in unusual ways."""

import pytest

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import load_vectors, scenario_of
from rdma_reference.device import Device
from rdma_reference.metaroce.receiving.receiver import Receiver
from rdma_reference.metaroce.receiving.verdicts import HardwareNotReady

BASIC_OPERATIONS = (
    "reset", "allocate", "register", "write_memory", "read_memory", "create_qp", "connect", "deliver", "advance",
)  # fmt: skip


class WriteResponder:
    """The reference behind only the operations that every device has."""

    def __init__(self):
        self._device = Device(protocols=["metaroce"], features=["ipv6", "write"], parameters={"ports": 1})
        for name in BASIC_OPERATIONS:
            setattr(self, name, getattr(self._device, name))

    def hello(self, version):
        reply = self._device.hello(version=version)
        return reply | {"profiles": [profile | {"roles": ["responder"]} for profile in reply["profiles"]]}


def outcomes_of(factory):
    """Of the first vector of each short responder scenario, by the scenario's name."""
    device = PythonDevice(factory, 30)
    profile = choose_profiles(greet(device), "metaroce")["metaroce"]
    firsts = {}
    for vector in load_vectors("metaroce").vectors:
        if vector["id"].startswith("metaroce/responder/") and "long" not in vector.get("tags", ()):
            firsts.setdefault(scenario_of(vector["id"]).partition("responder/")[2], vector)
    return {name: run_vector(vector, device, profile, strict=True).test["outcome"] for name, vector in firsts.items()}


def wrong(outcomes):
    return {name: outcome for name, outcome in outcomes.items() if outcome not in ("pass", "unsupported")}


def test_a_write_responder_with_few_operations_runs_the_basic_scenarios():
    outcomes = outcomes_of(WriteResponder)
    assert wrong(outcomes) == {}
    basic = ("writes/one-packet", "reordering/within-message", "vectors/duplicate", "validation/bad-crc")
    assert [outcomes[name] for name in basic] == ["pass"] * len(basic)
    assert outcomes["sends/fills-buffer"] == outcomes["counters/acks"] == "unsupported"


@pytest.fixture
def cache_misses(monkeypatch):
    """Each QP of the reference answers its first packet with an HRNR, as section 5.2.3 allows."""
    accept, cached = Receiver._accept, set()

    def accept_once_cached(self, *arguments):
        if self not in cached:
            cached.add(self)
            raise HardwareNotReady
        accept(self, *arguments)

    monkeypatch.setattr(Receiver, "_accept", accept_once_cached)
    return cached


def test_an_hrnr_for_a_cache_miss_is_held_against_no_device(cache_misses):
    assert wrong(outcomes_of(lambda: Device(protocols=["metaroce"]))) == {}
    assert len(cache_misses) > 100


def test_a_responder_may_serve_more_than_a_thousand_reads_at_once():
    limits = {"responder_resources": 1100, "msn_window": 2048, "rx_window": 2048}
    device = PythonDevice(lambda: Device(["metaroce"], parameters=limits), 30)
    vector = next(each for each in load_vectors("metaroce").vectors if each["id"].endswith("beyond-the-limit/op=read"))
    assert run_vector(vector, device, choose_profiles(greet(device), "metaroce")["metaroce"]).test["outcome"] == "pass"
