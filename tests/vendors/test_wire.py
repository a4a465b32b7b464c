"""Runs between network namespaces, on two planes."""

import json
import shutil
import subprocess
import sys

import pytest

from rdma_conformance.vectors import load_vectors
from tests.runs import ROOT, results_in
from tests.vendors.shell import shell

pytestmark = pytest.mark.usefixtures("namespaces")
RUN = "rdma-conform run --device wire:card.yaml --profile two-ports.yaml --timeout 60 --out out"


@pytest.fixture
def lab(tmp_path):
    shutil.copytree(ROOT / "examples/wire", tmp_path, dirs_exist_ok=True)
    return tmp_path


def first(protocol, group):
    return next(vector["id"] for vector in load_vectors(protocol).vectors if f"/{group}" in vector["id"])


def test_five_runs_in_a_row_pass_beside_a_busy_core(lab):
    groups = {
        "mrc": ["responder/order", "responder/write/several-planes", "requester/timer", "requester/planes"],
        "metaroce": ["responder/writes", "responder/vectors", "responder/reads", "paths/ports"],
    }
    ports = set()
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as busy:
        try:
            for protocol in ["mrc", "metaroce"] * 2 + ["mrc"]:
                selection = " ".join(f"--select {first(protocol, group)}" for group in groups[protocol])
                done = shell(lab, f"sh lab.sh {RUN} --protocol {protocol} {selection} --all-traces")
                assert done.returncode == 0, done.stdout + done.stderr
                traces = [json.loads(path.read_text()) for path in (lab / "out/traces").glob("*.json")]
                ports |= {item["port"] for trace in traces for item in trace["entries"] if item.get("from") == "device"}
        finally:
            busy.kill()
    assert ports == {0, 1}


@pytest.mark.parametrize(
    ("card", "group", "outcome", "cause"),
    [
        ("DeafInTests", "responder/order", "fail", ""),
        ("Deaf", "responder/order", "error", "port 0 of the card gets no reply at all"),
        ("WrongCrc", "requester/timer", "fail", ""),
        ("DeafOnce", "responder/order", "not_judged", "not at every attempt"),
        ("DeafInTests", "requester/immediate", "not_judged", "host"),
    ],
)
def test_a_card_fails_only_on_what_timing_cannot_explain(lab, card, group, outcome, cause):
    wiring = (lab / "card.yaml").read_text().replace("serve", f"serve --device python:tests.vendors.cards:{card}")
    (lab / "card.yaml").write_text(wiring)
    shell(lab, f"sh lab.sh {RUN} --protocol mrc --select {first('mrc', group)}")
    [test] = results_in(lab / "out")["tests"]
    assert test["outcome"] == outcome
    assert cause in test.get("cause", "")


@pytest.mark.parametrize(
    ("before", "message"),
    [
        ("setpriv --bounding-set -net_raw", "need the capability CAP_NET_RAW"),
        ("ip link set test1 down;", "test1 is down"),
        ("ip link delete test1;", "there is no interface 'test1'"),
    ],
)
def test_what_keeps_an_interface_from_use_is_named(lab, before, message):
    done = shell(lab, f"sh lab.sh sh -c '{before} {RUN} --protocol mrc'")
    assert done.returncode == 2
    assert message in done.stderr


@pytest.mark.parametrize(
    ("protocol", "before", "message"),
    [
        (
            "mrc",
            "ip -netns card link set nic1 mtu 1500",
            "port 1 of the card answers a small write, but not one of 4096",
        ),
        ("metaroce", "ip -netns card link set nic0 mtu 1500", "port 0 of the card answers a small write, but not one"),
        (
            "mrc",
            # Linux may report a new link as running for a second.
            "ip link add cut up type veth peer name end; sed -i s/test1/cut/ card.yaml; "
            'until ip link show cut | grep -q "state [A-Z]*DOWN"; do sleep 0.1; done',
            "cut has no carrier",
        ),
    ],
)
def test_a_fault_of_the_lab_is_not_held_against_the_card(lab, protocol, before, message):
    done = shell(lab, f"sh lab.sh sh -c '{before}; {RUN} --protocol {protocol} --select responder/write*'")
    assert done.returncode == 3
    assert message in " ".join(done.stdout.split())
    assert not {"fail", "pass"} & {test["outcome"] for test in results_in(lab / "out")["tests"]}


def test_init_checks_the_path_too(lab):
    check = "rdma-conform init --check --device wire:card.yaml --protocol mrc --profile two-ports.yaml"
    done = shell(lab, f"sh lab.sh sh -c 'ip -netns card link set nic1 mtu 1500; {check}'")
    assert done.returncode == 1
    assert "an MTU of 9000" in " ".join(done.stdout.split())


def test_a_vlan_tag_reaches_the_suite(lab):
    wiring = (lab / "card.yaml").read_text().replace("serve", "serve --device python:tests.vendors.cards:Tagging")
    (lab / "card.yaml").write_text(wiring)
    shell(lab, f"sh lab.sh {RUN} --protocol mrc --select {first('mrc', 'responder/order')} --all-traces")
    [trace] = (json.loads(path.read_text()) for path in (lab / "out/traces").glob("*.json"))
    assert {item["frame"][24:32] for item in trace["entries"] if item.get("from") == "device"} == {"81006005"}


def test_lab_says_what_to_do_without_user_namespaces(lab):
    (lab / "unshare").write_text("#!/bin/sh\necho 'unshare: Operation not permitted' >&2; exit 1\n")
    (lab / "unshare").chmod(0o755)
    done = shell(lab, "PATH=$PWD:$PATH sh lab.sh true")
    assert done.returncode == 2
    assert "apparmor_restrict_unprivileged_userns=0" in done.stderr
