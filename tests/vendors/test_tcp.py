import shlex
import socket
import sys

import pytest

from rdma_conformance.devices.opening import greet, open_device
from rdma_conformance.devices.tcp import SocketAddress
from rdma_conformance.errors import DeviceError, InputError
from tests.runs import outcomes_in, selecting, some_ids, start


def run_options():
    return ["run", "--protocol", "mrc", *selecting(some_ids("mrc", 4)), "--timeout", 60, "--out", "out"]


def test_a_run_connects_to_a_device_that_listens_on_loopback(conform, tmp_path):
    with start(tmp_path, "serve", "--listen", 0) as server:
        try:
            address = server.stderr.readline().split()[-1]
            assert address.startswith("127.0.0.1:")
            assert conform(*run_options(), "--jobs", 2, "--device", f"tcp:{address}").returncode == 0
        finally:
            server.terminate()
    assert "pass" in outcomes_in(tmp_path / "out").values()


def test_a_device_connects_to_a_run_that_listens_on_loopback(conform, tmp_path):
    with start(tmp_path, *run_options(), "--device", "tcp:listen:0") as run:
        address = run.stderr.readline().split()[-1]
        assert address.startswith("127.0.0.1:")
        assert conform("serve", "--connect", address).returncode == 0
        assert run.wait() == 0


def launching(source):
    return f"tcp:launch:{shlex.join([sys.executable, '-c', source])}"


def test_a_simulator_that_fails_to_start_is_reported_at_once_with_its_output():
    with pytest.raises(DeviceError, match="status 7 before it connected\nno licence"):
        open_device(launching("print('no licence'); exit(7)"), timeout=600)


def test_a_simulator_that_dies_later_is_reported_with_its_output():
    connect = "socket.create_connection(os.environ['RDMA_CONFORM_CONNECT'].split(':')).recv(99)"
    device = open_device(launching(f"import os, socket; {connect}; print('assertion failed'); exit(5)"), timeout=60)
    with pytest.raises(DeviceError, match="status 5"), device:
        greet(device)
    assert "assertion failed" in device.log_tail()


def test_waiting_ends_with_the_timeout():
    with pytest.raises(DeviceError, match="no device connected"):
        open_device("tcp:listen:0", timeout=0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(DeviceError, match="nothing answers"):
            open_device(f"tcp:127.0.0.1:{deaf.getsockname()[1]}", timeout=0.2)


def test_addresses():
    assert [str(SocketAddress.parse(text)) for text in ("80", "sim:80", "[::1]:80")] == [
        "127.0.0.1:80",
        "sim:80",
        "[::1]:80",
    ]
    for text in ("", "sim", "sim:65536", "::1:80", ":80"):
        with pytest.raises(InputError, match="HOST:PORT"):
            SocketAddress.parse(text)


def test_one_listening_port_cannot_serve_several_jobs(conform):
    done = conform("run", "--device", "tcp:listen:0", "--jobs", 2)
    assert (done.returncode, "--jobs" in done.stderr) == (2, True)
