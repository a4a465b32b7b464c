"""A share of the RoCEv2 vectors on Linux's own stack, in a guest."""

import shutil
import subprocess

import pytest
import yaml

from proof import trials
from rdma_conformance import locator
from rdma_conformance.onboarding.soft_roce.guest import HOST_TOOLS
from rdma_conformance.onboarding.soft_roce.packages import KERNELS
from rdma_conformance.vectors import load_vectors, matches_id
from tests.runs import outcomes_in, results_in, selecting

DEPARTURES = {
    "requester/responses/ghost/syndrome=ack,psn=1": "ack/ghost-dropped",
    "requester/responses/plain-ack-for-a-read/work=read": "completion/needs-own-response",
    "requester/retry/limit/opcode=write,count=7": "retry/limit",
    "responder/invalid/reserved-opcode/opcode=24": "invalid/reserved-opcode",
    "responder/invalid/send-too-long/opcode=send,length=64": "invalid/send-too-long",
    "responder/errors/event/fault=access": "errors/event",
}


def test_soft_roce_passes_but_for_its_known_departures(conform, tmp_path):
    if not all(map(shutil.which, HOST_TOOLS)):
        pytest.skip(f"needs the packages {', '.join(HOST_TOOLS.values())}")
    if b"linux-image-6.1." not in subprocess.run(["apt-cache", "depends", KERNELS["6.1"]], capture_output=True).stdout:
        pytest.skip("needs the package lists of Debian 12")
    ids = [vector["id"] for vector in trials.sample("rocev2", 60, "guest")] + [f"rocev2/{name}" for name in DEPARTURES]
    done = conform("soft-roce", "--cache", "the cache", "--out", "out", *selecting(ids))

    assert set(outcomes_in(tmp_path / "out").values()) <= {"pass", "warn", "known", "unsupported", "not_judged"}
    assert done.returncode in (0, 3), done.stdout
    tests = {test["id"]: test for test in results_in(tmp_path / "out")["tests"]}
    assert sum(test["outcome"] == "pass" for test in tests.values()) >= 45
    for name, requirement in DEPARTURES.items():
        assert f"rocev2/{requirement}" in [finding["requirement"] for finding in tests[f"rocev2/{name}"]["findings"]]


@pytest.mark.parametrize("series", KERNELS)
def test_the_known_failures_name_vectors_that_exist(series):
    ids = [vector["id"] for vector in load_vectors("rocev2").vectors]
    entries = yaml.safe_load((locator.EXAMPLES / f"verbs/soft-roce-{series}.yaml").read_text())["known_failures"]
    assert {f"rocev2/{name}" for name in DEPARTURES.values()} <= {entry["requirement"] for entry in entries}
    for entry in entries:
        for pattern in entry["vector"] if isinstance(entry["vector"], list) else [entry["vector"]]:
            assert any(matches_id(pattern, name) for name in ids), pattern


def test_a_kernel_that_is_not_offered_is_refused(command):
    code, printed = command("soft-roce", "--kernel", "5.10")
    assert code == 2
    assert "6.1 or 6.12" in printed
