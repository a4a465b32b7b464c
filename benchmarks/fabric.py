"""The fabric's cost for a packet, and its memory for 256 NICs. Run: python -m benchmarks.fabric"""

import gc
import heapq
import resource
import time

from rdma_conformance.fabric.experiment import Experiment, Setup
from rdma_conformance.fabric.stacks import reference_stack
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.workloads import Workload
from rdma_conformance.spec.catalogue import default_protocol_names

PACKETS = 8192
EVENTS = 2_000_000
ROUNDS = 9
TWO_TIERS = Topology(nics_per_leaf=16, leaves=16, spines=16)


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


def main() -> None:
    for protocol in default_protocol_names():
        # In turns, so that both meet the same changes in the machine's speed.
        rounds = [(packet_seconds(protocol), bare_event_seconds()) for _ in range(ROUNDS)]
        packet, event = map(min, zip(*rounds, strict=True))
        print(f"{protocol}: {1 / packet:,.0f} packets a second, each as costly as {packet / event:.0f} bare events")
    for protocol in default_protocol_names():
        started = time.process_time()
        setup = Setup(TWO_TIERS, workload=Workload("all_to_all", ranks=256, bytes=4096))
        experiment = Experiment(setup, [reference_stack(protocol, 100)], seed=1).run()
        assert experiment.traffic.is_complete and not experiment.damaged
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"{protocol}: all-to-all of 256 NICs in {time.process_time() - started:.0f} s, peak so far {peak:,} MB")
        del experiment
        gc.collect()


if __name__ == "__main__":
    main()
