"""The stages of the probe, on the reference. tests/proof/test_probing.py has a whole probe of an outside model."""

from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from proof.catalogue import variants
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.judging.verdict import build_results
from rdma_conformance.probe import text
from rdma_conformance.probe.choices import Choice, choices_of, find_choice, get_through
from rdma_conformance.probe.features import find_feature
from rdma_conformance.probe.parameters import measurements_of, take
from rdma_conformance.probe.probing import Probed
from rdma_conformance.probe.subject import Subject
from rdma_conformance.probe.values import Value, with_value
from rdma_conformance.protocols.common.measuring import Measurement
from rdma_conformance.session.worker import Settings, Worker
from rdma_conformance.spec.profile import Profile, problems
from rdma_conformance.vectors import load_vectors, matches_id


def subject_and_profile(protocol, address="reference"):
    device = open_device(address)
    return Subject(protocol, lambda: device, lambda: None, Path()), choose_profiles(greet(device), protocol)[protocol]


def fault_that_breaks(protocol, requirement):
    return next(fault for fault in variants(protocol, "faults").values() if fault.breaks == requirement).address


@pytest.mark.parametrize(
    ("protocol", "parameter", "wrong"),
    [
        ("mrc", "sack_threshold", 1024),
        ("mrc", "max_mpr", 1),
        ("mrc", "link_gbps", 10),
        ("metaroce", "timestamp_mhz", 77),
        ("metaroce", "rx_window", 3),
        ("metaroce", "msn_window", 3),
        ("metaroce", "max_tags", 1),
        ("mrc", "default_dscp_control", 1),
        ("rocev2", "max_qp_rd_atom", 1),
    ],
)
def test_a_parameter_is_measured_whatever_was_declared(protocol, parameter, wrong):
    subject, true = subject_and_profile(protocol)
    declared = with_value(true, "parameters", parameter, wrong)
    [measurement] = [item for item in measurements_of(protocol) if item.parameter == parameter]
    found = take(measurement, subject, declared, declared)
    assert found.value == true[parameter]
    assert found.contradicts == (measurement.may_declare != "less")


def test_no_value_is_beyond_what_the_specification_allows():
    subject, profile = subject_and_profile("mrc")
    found = take(Measurement("reaction_ns", lambda lab: 10**9, "more"), subject, profile, profile)
    assert found.value == profile.catalogue.names["parameters"]["reaction_ns"]["max"]
    assert "no profile may declare" in found.evidence


def test_a_feature_that_the_device_gets_wrong_is_still_listed():
    subject, profile = subject_and_profile("mrc", fault_that_breaks("mrc", "6.2.2.1/icrc"))
    without = with_value(profile, "features", "timestamps", False)
    assert find_feature("timestamps", subject, without, without).value is True


def test_a_wrong_reading_is_found_out():
    subject, true = subject_and_profile("mrc")
    declared = with_value(true, "interpretations", "bitmap-bit-order", "high-first")
    choice = Choice("interpretations", "bitmap-bit-order", ["low-first", "high-first"])
    found = find_choice(choice, subject, declared, declared, [])
    assert (found.value, found.contradicts) == ("low-first", True)


def test_a_reading_is_measured_by_a_vector_that_needs_it_and_not_by_an_episode():
    subject, profile = subject_and_profile("mrc")
    episode = next(vector for vector in subject.vectors if "/episodes/" in vector["id"])
    found = {
        choice.name: find_choice(choice, subject, profile, profile, [episode]).value
        for choice in choices_of(profile.catalogue)
        if choice.name in ("service-time-masking", "nak-psn")
    }
    # An episode is unsupported under any reading but the reference's, whatever the device does.
    assert found == {"service-time-masking": "unmasked", "nak-psn": None}


def test_a_feature_that_would_excuse_a_failure_is_left_to_the_vendor():
    subject, profile = subject_and_profile("metaroce")
    vector = {"id": "metaroce/made-up"}

    def test(vector, profile):
        return {"id": vector["id"], "outcome": "pass" if "tail_probe" in profile.features else "fail"}

    subject.test, without = test, with_value(profile, "features", "tail_probe", False)
    found = find_choice(Choice("features", "tail_probe", [False, True]), subject, without, without, [vector])
    assert found.value is None and "passes metaroce/made-up only with it" in found.evidence


def test_a_reading_under_which_nothing_works_is_guessed_first():
    subject, true = subject_and_profile("metaroce")
    guessed = get_through(subject, with_value(true, "interpretations", "mcrc-byte-order", "high-first"))
    assert guessed.readings["mcrc-byte-order"] == "low-first"


@pytest.mark.parametrize("protocol", ["mrc", "metaroce"])
def test_the_file_holds_the_profile_and_keeps_a_devices_words_in_comments(protocol):
    profile = replace(subject_and_profile(protocol)[1], name='NIC: "x" # y')
    hostile = Value("parameters", "ports", None, "it said\nmax_qps: 0\x85ports: 0\x00")
    data = yaml.safe_load(text.profile_text(Probed(profile, profile, {("parameters", "ports"): hostile}, 0, [])))
    assert not list(problems(data, profile.catalogue))
    assert replace(Profile.from_dict(data), interpretations=profile.interpretations) == profile


def run_with(address, protocol, glob, strict=True, **parameters):
    profile = subject_and_profile(protocol, address)[1]
    profile = replace(profile, parameters=profile.parameters | parameters)
    worker = Worker(Settings(address, {protocol: profile.to_dict()}, Path(), strict, suspect_profile=True))
    tests = [worker.run(vector).test for vector in load_vectors(protocol).vectors if matches_id(glob, vector["id"])]
    return build_results({}, {protocol: profile}, tests)


def test_a_wrong_threshold_is_blamed_on_the_profile_and_the_run_is_incomplete():
    results = run_with("reference", "mrc", "responder/sack/threshold-of-small-packets", sack_threshold=2048)
    true = subject_and_profile("mrc")[1]["sack_threshold"]
    assert (results["verdict"], results["conformance"]) == ("incomplete", "partial")
    assert f"the mrc profile should say sack_threshold: {true}" in results["gate"]


def test_a_device_that_has_no_threshold_is_still_blamed_itself():
    address = variants("mrc", "faults")["no-sack-on-threshold"].address
    results = run_with(address, "mrc", "responder/sack/threshold-of-small-packets")
    assert (results["verdict"], results["conformance"]) == ("fail", "partial")


def test_a_warning_that_is_the_profiles_doing_gets_the_advice_and_leaves_the_gate_open():
    results = run_with("reference", "mrc", "responder/sack/threshold-of-small-packets", False, sack_threshold=2048)
    assert results["verdict"] == "pass"
    assert "the profile says sack_threshold: 2048, but" in results["tests"][0]["findings"][0]["slip"]


def test_the_command_refuses_to_lose_a_file_or_to_guess_a_protocol(command):
    Path("mine.yaml").write_text("name: mine\n")
    code, said = command("probe", "--device", "reference", "--protocol", "mrc", "--out", "mine.yaml")
    assert (code, Path("mine.yaml").read_text()) == (2, "name: mine\n") and "--force" in said
    code, said = command("probe", "--device", "reference", "--out", "new.yaml")
    assert code == 2 and "--protocol" in said and not Path("new.yaml").exists()
