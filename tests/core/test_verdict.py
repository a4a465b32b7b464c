import pytest

from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.judging.findings import judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.verdict import build_results
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile

SPEC = catalogue.load("mrc")
MUST, SHOULD = "6.2.2.1/icrc", next(item.id for item in SPEC.requirements.values() if item.level == "should")


def profile(**changes):
    full = choose_profiles(greet(open_device("reference")), "mrc")["mrc"].to_dict()
    attested = [item.id for item in SPEC.requirements.values() if item.attested]
    return Profile.from_dict(full | {"attested": attested} | changes)


def a_test(held=SPEC.requirements, broke=(), strict=False, readings=()):
    ledger = Ledger()
    ledger.held(frozenset(held))
    for name in broke:
        ledger.broke(name, "wrong")
    for reading in readings:
        ledger.observed("first-msn", reading)
    return {"id": "mrc/a/test", "protocol": "mrc"} | judged(ledger, SPEC, strict)


def stopped(outcome):
    return a_test(held=()) | {"outcome": outcome, "undecided": {f"mrc/{MUST}": "why"}}


def a_warning():
    return {"outcome": "warn", "findings": a_test(broke=[SHOULD])["findings"]}


@pytest.mark.parametrize(
    ("tests", "verdict", "conformance"),
    [
        ([a_test()], "pass", "conformant"),
        ([a_test(broke=[SHOULD])], "pass", "conformant"),
        ([a_test(broke=[SHOULD], strict=True)], "fail", "conformant"),
        ([a_test(), a_test(broke=[MUST])], "fail", "nonconformant"),
        ([a_test(broke=[MUST]) | {"outcome": "known"}], "pass", "nonconformant"),
        ([a_test(), stopped("error")], "incomplete", "partial"),
        ([a_test(broke=[MUST]), stopped("error")], "fail", "nonconformant"),
        ([a_test(), stopped("not_judged")], "pass", "partial"),
        ([a_test(), stopped("not_judged") | a_warning() | {"cause": "why"}], "pass", "partial"),
        ([a_test(), stopped("not_judged") | a_warning()], "pass", "conformant"),
        ([a_test(broke=[MUST]) | {"outcome": "known", "cut_short": True}], "incomplete", "nonconformant"),
        ([a_test(), stopped("unsupported")], "pass", "conformant"),
        ([a_test(), stopped("unsupported") | {"contradiction": "connect was unsupported"}], "pass", "partial"),
        ([a_test(), stopped("unsupported") | {"contradiction": "no", "declined": "promised"}], "fail", "partial"),
        ([a_test(), stopped("unsupported") | {"declined": "mandatory"}], "pass", "partial"),
        ([a_test(broke=[MUST]) | {"outcome": "known", "declined": "promised"}], "pass", "nonconformant"),
        ([a_test(held=SPEC.requirements.keys() - {MUST})], "pass", "partial"),
        ([a_test(readings=["one"]), a_test(readings=["zero"])], "pass", "partial"),
        ([stopped("unsupported")], "incomplete", "partial"),
        ([], "incomplete", "partial"),
    ],
)
def test_the_gate_and_the_claim(tests, verdict, conformance):
    results = build_results({}, {"mrc": profile()}, tests)
    assert (results["verdict"], results["conformance"]) == (verdict, conformance)
    assert len(results["requirements"]) == len(SPEC.requirements)


@pytest.mark.parametrize(
    ("changes", "limits", "reason"),
    [
        ({"roles": ["responder"]}, [], "the requester role is missing"),
        ({"features": ["ipv6", "write_imm"]}, [], "mandatory features are missing: ipv4"),
        ({}, ["filtered"], "filtered"),
    ],
)
def test_a_partial_device_or_run_is_never_conformant(changes, limits, reason):
    results = build_results({}, {"mrc": profile(**changes)}, [a_test()], limits=limits, require_conformant=True)
    assert (results["verdict"], results["conformance"]) == ("fail", "partial")
    assert reason in " ".join(results["scope"])


def test_a_run_in_real_time_is_never_conformant():
    results = build_results({"timing_error_ns": 50_000}, {"mrc": profile()}, [a_test()])
    assert results["conformance"] == "partial"
    assert "50 µs" in results["scope"][0]


def test_a_failing_finding_comes_before_an_earlier_warning():
    assert [item["level"] for item in a_test(broke=[SHOULD, MUST])["findings"]] == ["must", "should"]
