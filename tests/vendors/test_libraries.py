"""The SystemVerilog package and the SystemC module, with what the example responders leave out.

The same requests go to an adapter in each language, from `probes/`, which says what it was given.
"""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from rdma_conformance.onboarding import starter
from tests.vendors.shell import shell

PROBES = Path(__file__).with_name("probes")
PROGRAMS = {"systemverilog": "simulator", "systemc": "model"}
TOP = 2**64 - 3
ADDRESSES = {"mac": "02:00:00:00:0a:01", "ipv4": "10.0.0.1", "ipv6": "fd00::a:1"}
BUFFER = [
    {"op": "allocate", "buffer": "b", "length": 16},
    {"op": "write_memory", "buffer": "b", "offset": 0, "data": bytes(range(16)).hex()},
    {"op": "register", "region": "r", "buffer": "b", "offset": 4, "length": 8, "access": ["remote_read"], "pd": 3},
]
LOCAL = {"region": "r", "offset": 1, "length": 3}
SEND = {"op": "post_send", "qp": "q", "id": TOP, "opcode": "compare_swap", "local": LOCAL}


def advance(until):
    return {"op": "advance", "until": until}


def deliver(*frames):
    return {"op": "deliver", "frames": [{"port": 0, "frame": frame.hex()} for frame in frames]}


class Probe:
    def __init__(self, program, logs):
        self._program = program
        self.reset = {"op": "reset", "protocol": "mrc", "vector": "v", "dir": str(logs), "seed": 2**32 - 1}
        self.reset["ports"] = [ADDRESSES]

    def run(self, *ops):
        request = json.dumps({"ops": [self.reset, *ops]}) + "\n"
        return subprocess.run([self._program], input=request, capture_output=True, text=True, timeout=60)

    def results(self, *ops):
        """The first is that of the reset."""
        done = self.run(*ops)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)["results"]


@pytest.fixture(scope="module", params=list(PROGRAMS))
def probe(request, tmp_path_factory):
    language = request.param
    request.getfixturevalue(f"{language}_tools")
    folder = tmp_path_factory.mktemp(language)
    starter.write(starter.skeleton("mrc", language), folder)
    shutil.copytree(PROBES / language, folder, dirs_exist_ok=True)
    done = shell(folder, "if [ -f testbench.sv ]; then sed -i 's/BYTES = 64/BYTES = 8/' testbench.sv; fi; make")
    assert done.returncode == 0, done.stdout + done.stderr
    return Probe(folder / "build" / PROGRAMS[language], folder / "logs/v")


def check_objects_and_addresses(probe):
    queues = {"send_depth": 5, "recv_depth": 6, "send_cq": "s", "recv_cq": "r", "srq": "x"}
    create = {"op": "create_qp", "qp": "q", "pd": 4, **queues, "parent": "p", "tag": 7, "from_a_later_release": [1]}
    paths = [{"port": port, "mac": f"02:00:00:00:00:0{port}", "ip": f"10.0.1.{port}"} for port in (0, 1)]
    connect = {"op": "connect", "qp": "q", "peer_qpn": 11, "encapsulation": "ipv4", "paths": paths}
    connect["settings"] = {"remote_ports": [3, 2]}
    later = connect | {"state": "rtr", "settings": {"mtu": 256, "remote_ports": [0, 1]}}
    control = {"op": "control", "call": "query", "arguments": {"index": 12}}
    reset, buffer, _, region, *rest = probe.results(*BUFFER, create, connect, later, control)
    assert reset["saw"] == f"v {2**32 - 1} 020000000a01 0a000001 fd0000000000000000000000000a0001"
    assert region == {"saw": f"{buffer['address'] + 4} 8 3 1 0", "rkey": 77}
    assert rest[0]["qpn"] == 9
    assert [result["saw"] for result in rest] == [
        "q 4 5 6 s r x p 7",
        "11 ipv4 rts 1 020000000001 0a000101 4096 2",
        "11 ipv4 rtr 1 020000000001 0a000101 256 1",
        "query 12",
    ]


def check_work_requests_and_dma(probe):
    numbers = {"remote_address": TOP - 1, "rkey": 2**32 - 2, "immediate": 2**31, "invalidate_rkey": 5}
    numbers |= {"compare": TOP - 2, "operand": TOP - 3}
    read = {"op": "read_memory", "buffer": "b", "offset": 4, "length": 5}
    *_, posted, done, memory = probe.results(*BUFFER, SEND | numbers | {"flags": ["solicited"]}, advance(999), read)
    assert posted["saw"] == " ".join(map(str, [77, *numbers.values(), 0, 1]))
    assert done["completions"] == [
        {"time": 100, "qp": "q", "queue": "send", "id": TOP, "status": "success", "opcode": "compare_swap"}
    ]
    assert memory["data"] == "0407060508"


def check_polled_completions_counters_and_events(probe):
    receive, poll = {"op": "post_recv", "srq": "s", "id": TOP}, {"op": "poll_cq", "cq": "c"}
    ops = [advance(7), receive | {"local": LOCAL}, receive, poll, poll, {"op": "counters", "qp": "q"}]
    ops += [{"op": "counters"}, {"op": "set_state", "qp": "q", "state": "error"}, advance(99)]
    *_, polled, empty, counted, none_counted, _, later = probe.results(*BUFFER, *ops)
    common = {"time": 7, "qp": "s", "queue": "recv", "id": TOP}
    assert polled["completions"] == [
        common | {"status": "success", "opcode": "send_imm", "length": 3, "immediate": 0, "solicited": True},
        common | {"status": "loc_len_err"},
    ]
    assert (empty, counted, none_counted) == ({"completions": []}, {"counters": {"q": 2**64 - 1}}, {"counters": {}})
    assert later == {"now": 7, "events": [{"time": 7, "event": "qp_fatal", "qp": "q"}]}


def check_errors(probe):
    cases = [
        ({"op": "create_qp", "qp": "q", "settings": {"mtu": 256, "pkey": 1}}, "unsupported", "the setting pkey"),
        ({"op": "create_srq", "srq": "s", "depth": 1}, "unsupported", "create_srq"),
        ({"op": "dance"}, "unsupported", "the operation dance"),
        ({"op": "set_state", "qp": "q", "state": "reset"}, "refused", "reset"),
        ({"op": "deregister", "region": "nowhere"}, "refused", "no region nowhere"),
        (BUFFER[2] | {"length": 13}, "refused", "no buffer holds"),
    ]
    results = probe.results(*BUFFER, *(op for op, _, _ in cases))[-len(cases) :]
    for result, (_, error, message) in zip(results, cases, strict=True):
        assert result.keys() == {"error", "message"}
        assert result["error"] == error
        assert message in result["message"]

    stray = probe.run(*BUFFER, SEND | {"local": LOCAL | {"offset": 10}})
    assert stray.returncode != 0
    assert "outside all buffers" in stray.stderr


def check_time(probe):
    """create_qp takes 50 ns, which is free before the first stimulus. A completion waits for the suite's clock."""
    create = {"op": "create_qp", "qp": "q"}
    ops = [create, advance(0), create, *BUFFER, SEND, create, advance(99), advance(999), advance(999)]
    reset, first, _, second, *_, late, early, at_output, at_end = probe.results(*ops)
    assert (first["epoch"], second["epoch"]) == (reset["epoch"] + 50, reset["epoch"] + 100)
    assert "epoch" not in late
    assert (early, at_output["now"], at_end) == ({"now": 99}, 100, {"now": 999})


def check_frames(probe):
    """They come back whole, and one at a time at 1 Gb/s. A reset drops those that are under way."""
    frames = [bytes(index % 251 for index in range(length)) for length in (1, 64, 65, 4200)]
    leftovers = [deliver(bytes(4000), bytes(4000)), advance(20), probe.reset]
    results = probe.results(*leftovers, deliver(*frames), *[advance(10_000)] * 5)[-5:]
    sent = [frame for result in results for frame in result.get("frames", ())]
    assert [frame["frame"] for frame in sent] == [frame.hex() for frame in frames]
    assert [frame["time"] - sent[0]["time"] for frame in sent[:3]] == [0, 8 * 84, 8 * (84 + 88)]
    assert [result["now"] for result in results] == [*(frame["time"] for frame in sent), 10_000]


def test_the_library_carries_every_kind_of_operation(probe):
    """One test, so that parallel workers do not each build the probe."""
    check_objects_and_addresses(probe)
    check_work_requests_and_dma(probe)
    check_polled_completions_counters_and_events(probe)
    check_errors(probe)
    check_time(probe)
    check_frames(probe)
