import random
from dataclasses import replace
from functools import partial

import pytest

from proof.catalogue import factory, variants
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.fabric import routing
from rdma_conformance.fabric.experiment import Experiment, Setup
from rdma_conformance.fabric.faults import Fault
from rdma_conformance.fabric.figures import measure
from rdma_conformance.fabric.network import Switches
from rdma_conformance.fabric.stacks import reference_stack
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.workloads import Workload
from rdma_conformance.judging.history import FrameEntry

TRANSPORTS = ("mrc", "metaroce", "roce")
MILLION = Topology(nics_per_leaf=64, leaves=64, spines=64, pods=256, cores_per_spine=64)
ROCE_WRITE_BYTES = 14 + 40 + 8 + 12 + 4096 + 4
ROCE_ACK_BYTES = 14 + 40 + 8 + 12 + 4 + 4


def run(transport, seed=1, **setup):
    return Experiment(Setup(**setup), [reference_stack(transport, 100)], seed).run()


def transmission_ns(frame_bytes):
    return -(-(frame_bytes + 24) * 8 // 100)


@pytest.mark.parametrize(
    ("topology", "links", "extra"),
    [(Topology(), 4, 0), (MILLION, 6, 0), (Topology(long_distance_ns=50_000), 4, 50_000)],
)
def test_an_unloaded_round_trip_is_the_sum_of_its_parts(topology, links, extra):
    [message] = run("roce", topology=topology, workload=Workload("stream", bytes=4096)).messages
    assert (
        message.completed_ns
        == links * (transmission_ns(ROCE_WRITE_BYTES + 16) + transmission_ns(ROCE_ACK_BYTES) + 1000) + 2 * extra
    )


def test_a_stream_runs_at_the_rate_of_its_slowest_link():
    slow = [Fault("slow_link", gbps=25)]
    no_marks = Switches(queue_bytes=10**6, ecn_from_bytes=10**6, ecn_to_bytes=10**6)
    times = [
        run("roce", faults=slow, switches=no_marks, workload=Workload("stream", bytes=packets * 4096)).events.now
        for packets in (100, 200)
    ]
    assert times[1] - times[0] == 100 * -(-(ROCE_WRITE_BYTES + 24) * 8 // 25)


def troubled(transport, seed):
    faults = [
        Fault("loss", 0.02),
        *(Fault("flapping_link", plane=plane, spine=1, period_ns=20_000) for plane in (0, 1)),
    ]
    return run(
        transport,
        seed,
        topology=Topology(planes=2, nics_per_leaf=4, spines=2),
        switches=Switches(queue_bytes=30_000, ecn_from_bytes=5000, ecn_to_bytes=25_000),
        faults=faults,
        workload=Workload("incast", ranks=8, bytes=131072),
    )


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_packets_are_conserved_and_data_survives_every_kind_of_loss(transport):
    experiment = troubled(transport, 1)
    tally = experiment.network.tally
    assert tally.sent == tally.delivered + tally.dropped.total() + experiment.network.in_flight()
    assert tally.dropped["random loss"] and tally.dropped["dead link"] and tally.marked
    assert tally.trimmed if transport == "mrc" else tally.dropped["full queue"]
    assert experiment.traffic.is_complete
    assert not experiment.damaged
    assert not [breach for host in experiment.hosts for breach in host.ledger.breaches.values()]


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_the_seed_decides_the_result(transport):
    first, again, other = (measure(troubled(transport, seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("mode", ["structured", "srv6"])
def test_source_routing_takes_the_path_that_was_asked_for(mode):
    rng = random.Random(3)
    for _ in range(50):
        source, destination = MILLION.place(2, "random", rng)
        hops = MILLION.path(source, destination, rng.randrange(64), rng.randrange(64))
        value, address = routing.entropy_value(mode, hops), b"\xfd" * 16
        frame = bytearray(80)
        if mode == "srv6":
            frame[routing.DESTINATION] = routing.IPv6Address(value[0]).packed
        else:
            frame[16:18], frame[routing.DESTINATION] = (value >> 16).to_bytes(2), address
            frame[54:56] = (value & 0xFFFF).to_bytes(2)
        nodes = routing.route(MILLION, mode, source, {address: destination}, bytes(frame)).nodes
        assert nodes[1:] == [MILLION.neighbour(node, hop) for node, hop in zip(nodes, hops, strict=False)]
        assert nodes[-1] == destination


@pytest.mark.parametrize("mode", ["ecmp", "structured", "srv6"])
def test_mrc_sprays_and_gets_round_a_dead_switch(mode):
    setup = {"topology": Topology(spines=4), "switches": Switches(mode), "workload": Workload("stream", bytes=1 << 20)}
    figures = measure(run("mrc", faults=[Fault("dead_switch", spine=2, at_ns=10_000)], **setup))
    assert (figures["completed_percent"], figures["uplinks_used"]) == (100, 4)
    assert figures["leave_us"] < figures["time_us"]


def test_a_ring_all_reduce_leaves_every_rank_with_the_whole_result():
    ranks, chunk = 4, 4096
    setup = Setup(Topology(leaves=ranks), workload=Workload("all_reduce", ranks, bytes=ranks * chunk))
    experiment = Experiment(setup, [reference_stack("metaroce", 100)], 1)

    def read(rank, buffer, offset):
        return int.from_bytes(
            experiment.hosts[rank].call("read_memory", buffer=buffer, offset=offset, length=chunk)["data"]
        )

    with experiment.started():
        inputs = {message: read(message.sender, "out", message.source) for message in experiment.messages}
        experiment.events.run(setup.deadline_ns)
        for last in experiment.messages[-ranks:]:
            expected, message = 0, last
            while message:
                expected ^= inputs[message] if message.reduces or not message.follows else 0
                message = message.follows
            assert read(last.receiver, "in", last.target) == expected


@pytest.mark.parametrize(("transport", "fault"), [("mrc", "ecn-not-reflected"), ("metaroce", "resend-keeps-timestamp")])
def test_hosts_that_are_judged_after_the_run_get_the_same_findings(transport, fault, monkeypatch):
    make = factory([variants(transport, "faults")[fault]])
    stack = replace(reference_stack(transport, 100), open=partial(PythonDevice, make))
    setup = Setup(
        switches=Switches(ecn_from_bytes=1, ecn_to_bytes=2),
        faults=[Fault("loss", rate=0.05)],
        workload=Workload("all_to_all", ranks=3, bytes=16 * 4096, opcode="write_imm"),
        topology=Topology(nics_per_leaf=2),
    )

    def judged():
        return [(host.ledger.breaches, host.ledger.credits()) for host in Experiment(setup, [stack], 1).run().hosts]

    live = judged()
    monkeypatch.setattr("rdma_conformance.fabric.experiment._MOST_QPS_JUDGED_LIVE", 0)
    assert any(breaches for breaches, _ in live)
    assert judged() == live


def test_a_trace_keeps_its_frames_although_the_data_is_checked_afterwards():
    experiment = run("mrc", workload=Workload("stream", bytes=256, messages=4))
    assert isinstance(experiment.hosts[1].watch.history[-1], FrameEntry)
