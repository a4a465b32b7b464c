"""The fabric's cost for a packet, and its memory for 256 NICs. Run: python -m benchmarks.fabric speed|memory"""

import heapq
import resource
import time
from concurrent.futures import ProcessPoolExecutor

import typer

from rdma_conformance.fabric.experiment import Experiment, Setup
from rdma_conformance.fabric.stacks import reference_stack
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.workloads import Workload
from rdma_conformance.spec.catalogue import default_protocol_names

PACKETS = 8192
EVENTS = 2_000_000
ROUNDS = 5
TWO_TIERS = Topology(nics_per_leaf=16, leaves=16, spines=16)

app = typer.Typer(add_completion=False, no_args_is_help=True)


def bare_event_seconds() -> float:
    """Pop the earliest of a thousand events, call it, and push a later one."""
    heap = [(number, number, int) for number in range(1000)]
    started = time.process_time()
    for number in range(EVENTS):
        now, _, action = heapq.heappop(heap)
        heapq.heappush(heap, (now + 1000 + action(), number, action))
    return (time.process_time() - started) / EVENTS


def packet_seconds(protocol: str) -> float:
    setup = Setup(TWO_TIERS, workload=Workload("stream", bytes=64 * 4096, messages=PACKETS // 64))
    experiment = Experiment(setup, [reference_stack(protocol, 100)], seed=1)
    with experiment.started():
        started = time.process_time()
        experiment.events.run(setup.deadline_ns)
        assert experiment.traffic.is_complete
        return (time.process_time() - started) / PACKETS


@app.command()
def speed(rounds: int = ROUNDS) -> None:
    """The processor time for one packet of a stream, also as a multiple of that for a bare event."""
    for protocol in default_protocol_names():
        # In turns, so that both meet the same changes in the machine's speed.
        times = [(packet_seconds(protocol), bare_event_seconds()) for _ in range(rounds)]
        packet, event = map(min, zip(*times, strict=True))
        print(f"{protocol}: {1 / packet:,.0f} packets a second, each as costly as {packet / event:.0f} bare events")


def all_to_all(protocol: str, ranks: int) -> str:
    setup = Setup(TWO_TIERS, workload=Workload("all_to_all", ranks=ranks, bytes=4096))
    experiment = Experiment(setup, [reference_stack(protocol, 100)], seed=1).run()
    assert experiment.traffic.is_complete and not experiment.damaged
    assert all(host.ledger.credits() and not host.ledger.breaches for host in experiment.hosts)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    return f"{protocol}: an all-to-all of {ranks} NICs takes {time.process_time():.0f} s and {peak:,} MB"


@app.command()
def memory(ranks: int = 256) -> None:
    """The processor time and the peak memory of an all-to-all, each protocol in a process of its own."""
    for protocol in default_protocol_names():
        with ProcessPoolExecutor(1) as fresh:
            print(fresh.submit(all_to_all, protocol, ranks).result(), flush=True)


if __name__ == "__main__":
    app()
