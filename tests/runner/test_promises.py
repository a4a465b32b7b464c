"""A device that goes against its own profile is told so, and one that declines what it may is left alone."""

import pytest

from rdma_conformance.vectors import load_vectors
from rdma_reference.device import Device
from tests.runner.running import a_write, an_arrival, first_vector, followed_by, run_on
from tests.runs import PROTOCOLS, RELEASED, results_in

both_protocols = pytest.mark.parametrize("protocol", PROTOCOLS)


def declining(operation, error, after=0):
    model = Device()
    carry_out, calls = getattr(model, operation), []

    def answer(**arguments):
        calls.append(arguments)
        return carry_out(**arguments) if len(calls) <= after else {"error": error, "message": "no"}

    def reset(**arguments):
        calls.clear()
        return Device.reset(model, **arguments)

    setattr(model, operation, answer)
    model.reset = reset
    return model


class Hasty(Device):
    """Its ports are faster than its profile says."""

    def hello(self, version):
        greeting = super().hello(version=version)
        for profile in greeting["profiles"]:
            profile["parameters"] = profile["parameters"] | {"link_gbps": 25}
        return greeting


@both_protocols
@pytest.mark.parametrize("error", ["unsupported", "refused"])
@pytest.mark.parametrize("operation", ["allocate", "create_qp", "connect", "read_memory"])
def test_declining_what_the_profile_promises_is_a_contradiction(protocol, operation, error):
    test = run_on(declining(operation, error), an_arrival(protocol))
    assert test["contradiction"] == f"{operation} was {error}: no"


def test_a_feature_promises_the_operations_behind_it():
    vector = followed_by(an_arrival("metaroce"), "call", {"op": "create_srq", "srq": "shared", "depth": 4})
    assert "create_srq" in run_on(declining("create_srq", "unsupported"), vector)["contradiction"]


@pytest.mark.parametrize(
    ("settings", "promised"),
    [
        ({"rto_min_ns": 50_000}, True),
        ({"rto_min_ns": 1}, False),
        ({"rto_min_ns": 50_000, "skip_high_rtt": True}, False),
    ],
)
def test_settings_are_promised_only_if_all_are_within_the_declared_limits(settings, promised):
    vector = followed_by(an_arrival("metaroce"), "call", {"op": "configure", "settings": settings})
    vector["steps"] = vector["steps"][-1:]
    assert ("contradiction" in run_on(declining("configure", "refused"), vector)) == promised


@both_protocols
def test_an_optional_operation_may_be_lacking(protocol):
    test = run_on(declining("counters", "unsupported"), followed_by(an_arrival(protocol), "call", {"op": "counters"}))
    assert test["outcome"] == "unsupported"
    assert "contradiction" not in test


@pytest.mark.parametrize(("after", "contradicts"), [(0, True), (1, False)])
def test_a_queue_may_be_full_but_not_from_the_start(after, contradicts):
    test = run_on(declining("post_recv", "refused", after), first_vector("mrc", "responder/immediate/largest-limit"))
    assert ("contradiction" in test) == contradicts


def test_a_full_queue_is_recognised_when_the_trace_has_dropped_the_earlier_requests(monkeypatch):
    monkeypatch.setattr("rdma_conformance.runner.driver.MAX_HISTORY", 1)
    test = run_on(declining("post_recv", "refused", 1), first_vector("mrc", "responder/immediate/largest-limit"))
    assert "queue may be too short" in test["cause"]
    assert "contradiction" not in test


def test_a_short_send_queue_breaks_no_clause():
    vectors = [vector for vector in load_vectors("mrc").vectors if vector["id"].startswith("mrc/requester/completion")]
    tests = [run_on(declining("post_send", "refused", after=1), vector) for vector in vectors]
    assert any("queue may be too short" in test.get("cause", "") for test in tests)
    assert not [test["id"] for test in tests if test["findings"]]


@both_protocols
def test_frames_must_not_come_faster_than_the_declared_link(protocol):
    assert "contradiction" not in run_on(Device(), a_write(protocol))
    assert "faster than its link_gbps of 25" in run_on(Hasty(), a_write(protocol))["contradiction"]


def no_memory():
    return declining("allocate", "unsupported")


def test_the_user_is_told(conform, tmp_path):
    device = "python:tests.runner.test_promises:no_memory"
    done = conform("run", "--device", device, "--select", an_arrival("mrc")["id"], "--out", "out")
    assert "contradicts its profile in 1 test" in done.stdout
    assert "allocate was unsupported: no" in done.stdout
    assert (tmp_path / "out" / results_in(tmp_path / "out")["tests"][0]["trace"]).is_file()


class ShyOfTheWrap(Device):
    def connect(self, settings, **arguments):
        if max(settings.get("sq_psn", 0), settings.get("rq_psn", 0)) > 0xFFFF00:
            return {"error": "unsupported", "message": "too near the wrap"}
        return super().connect(settings=settings, **arguments)


def test_declining_what_was_promised_fails_the_gate_though_other_vectors_pass(command):
    code, shown = command("run", "--device", f"python:{__name__}:ShyOfTheWrap", "--select", "mrc/*/write/psn-wrap")
    assert (code, " pass" in shown, "too near the wrap" in shown) == (1, True, True)
    assert "declined what its profile promises" in shown.splitlines()[-1]


def test_it_fails_a_fabric_run_too(command):
    code, shown = command("fabric", RELEASED / "fabric.yaml", "--device", f"python:{__name__}:no_memory")
    assert (code, "declined what its profile promises" in shown) == (1, True), shown


def test_declining_a_solicited_write_is_declining_mandatory_work():
    model = Device()
    post = model.post_send
    model.post_send = lambda **work: {"error": "unsupported"} if "solicited" in work.get("flags", ()) else post(**work)
    test = run_on(model, first_vector("mrc", "requester/immediate/solicited"))
    assert (test["outcome"], test["declined"], "contradiction" in test) == ("unsupported", "mandatory", False)


def test_a_finding_that_rests_on_a_default_reading_names_it():
    vector = first_vector("mrc", "responder/immediate/one-too-many-later")
    failing = followed_by(vector, "expect_state", {"state": "rts"}, shows=["6.3.5/error-state"])
    assert "assumes the reading exact of immediate-slots" in run_on(Device(), failing)["findings"][0]["message"]
