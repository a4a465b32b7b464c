"""The cable to a virtual machine."""

import socket

import pytest

from rdma_conformance.devices.ethernet.sockets import SocketPorts
from rdma_conformance.errors import DeviceError

UNICAST, BROADCAST = b"\x02" + bytes(range(63)), b"\xff" * 64


def framed(frame):
    return len(frame).to_bytes(4) + frame


@pytest.fixture
def cable():
    ports = SocketPorts(["socket:nic"])
    with socket.socket(socket.AF_UNIX) as far_end:
        far_end.connect(ports.with_paths("{nic}"))
        ports.await_carrier(1)
        yield ports, far_end
    ports.close()


def test_frames_are_found_however_the_stream_is_cut_and_broadcasts_are_ignored(cable):
    ports, far_end = cable
    arrivals = []
    for byte in framed(UNICAST) + framed(BROADCAST) + framed(UNICAST[:60]):
        far_end.send(bytes([byte]))
        arrivals += ports.receive()
    assert [arrival.frame for arrival in arrivals] == [UNICAST, UNICAST[:60]]
    ports.send(0, UNICAST)
    assert far_end.recv(100) == framed(UNICAST)


def test_a_machine_that_has_gone_is_an_error(cable):
    ports, far_end = cable
    far_end.close()
    with pytest.raises(DeviceError, match="the far end of nic has closed"):
        ports.receive()
