"""A vector that a crash or a fault of the suite ends blames nothing for that, and never passes."""

import pytest

from rdma_conformance.errors import DeviceError
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.spec import catalogue
from rdma_reference.device import Device
from tests.devices.troubled import corrupting
from tests.runner.running import an_arrival, followed_by, run_on
from tests.runs import PROTOCOLS

pytestmark = pytest.mark.parametrize("protocol", PROTOCOLS)


@pytest.fixture
def ending_with(protocol, monkeypatch):
    def vector(action):
        monkeypatch.setitem(steps_of(protocol), "last", action)
        shown = next(name for name, item in catalogue.load(protocol).requirements.items() if item.level == "must")
        return followed_by(an_arrival(protocol), "last", {}, shows=[shown])

    return vector


def crash(bench):
    raise DeviceError("the device exited with status 9")


@pytest.mark.parametrize(
    ("action", "error"),
    [
        (lambda bench: bench.received[999], "IndexError"),
        (lambda bench: next(iter(())), "StopIteration"),
        (lambda bench: bench.ledger.broke("0/misspelt", "wrong"), "KeyError"),
    ],
)
def test_a_step_that_raises_is_an_error_with_its_traceback(ending_with, action, error):
    test = run_on(Device(), ending_with(action))
    assert (test["outcome"], test["findings"], test["credits"]) == ("error", [], [])
    assert f"the device is not blamed: {error}" in test["cause"]
    assert "Traceback" in test["stderr"]


def test_a_crash_takes_back_the_credit_of_earlier_steps(ending_with):
    test = run_on(Device(), ending_with(crash))
    assert (test["outcome"], test["findings"], test["credits"]) == ("error", [], [])


def test_a_crash_does_not_hide_what_had_failed_before_it(ending_with):
    vector = ending_with(crash)
    vector["steps"] = [step | {"go_on": True, "shows": vector["steps"][-1]["shows"]} for step in vector["steps"]]
    test = run_on(corrupting(), vector)
    assert (test["outcome"], test["cut_short"], test["credits"]) == ("fail", True, [])
    assert "crc" in test["findings"][0]["requirement"]
    assert "status 9" in test["cause"]
