"""The verbs agent as a program, on a stand-in for libibverbs."""

import json
import re
import socket
import subprocess

import pytest

from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.devices.tcp import TcpDevice


@pytest.fixture(scope="module")
def agent(build_agent):
    return build_agent(["stand_in_verbs.c"])


def test_the_profile_comes_from_the_attributes_of_the_device(agent):
    with open_device(f"exec:{agent} stand-in") as device:
        profile = choose_profiles(greet(device), "rocev2")["rocev2"]
    assert (profile["max_qps"], profile["max_memory"] <= 1 << 24, profile["link_gbps"]) == (256, True, 400)
    assert list(profile["mtus"]) == [256, 512, 1024, 2048, 4096]
    assert profile.to_dict()["version"] == 'firmware 1.0 "beta"'
    assert "atomics" not in profile.to_dict()["features"]


def test_it_listens_on_loopback_and_serves_one_suite_after_another(agent):
    with subprocess.Popen([agent, "--listen", "0", "stand-in"], stderr=subprocess.PIPE, text=True) as server:
        try:
            host, port = re.fullmatch(r"Listening on (.+):(\d+)\n", server.stderr.readline()).groups()
            assert host == "127.0.0.1"
            for _ in range(2):
                with TcpDevice(socket.create_connection((host, int(port))), timeout=60) as device:
                    assert list(choose_profiles(greet(device), "rocev2")) == ["rocev2"]
        finally:
            server.terminate()


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ([], "usage: agent"),
        (["--port", "0", "stand-in"], "usage: agent"),
        (["mlx5_9"], "there is no RDMA device 'mlx5_9'"),
        (["--port", "2", "stand-in"], "cannot query port 2"),
        (["--listen", "70000", "stand-in"], "'70000' is not [HOST:]PORT"),
    ],
)
def test_a_wrong_command_line_is_explained(agent, words, complaint):
    done = subprocess.run([agent, *words], input="", capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert complaint in done.stderr


@pytest.mark.parametrize(
    ("op", "error"),
    [
        ({"op": "create_qp", "qp": "a"}, "refused"),
        ({"op": "reset", "protocol": "metaroce", "ports": []}, "unsupported"),
        ({"op": "no_such_operation"}, "unsupported"),
    ],
)
def test_an_operation_that_it_cannot_carry_out_is_declined(agent, op, error):
    done = subprocess.run([agent, "stand-in"], input=json.dumps({"ops": [op]}) + "\n", capture_output=True, text=True)
    assert json.loads(done.stdout)["results"][0]["error"] == error
