"""Running vectors in several processes on this machine, each of which keeps its own device."""

from collections import deque
from collections.abc import Generator, Sequence

from rdma_conformance.devices.supervision import Lost, Supervised, wait_for_any
from rdma_conformance.session.station import lost_with_its_process
from rdma_conformance.session.worker import Finished, Settings, Worker
from rdma_conformance.vectors import Vector, is_long


def run_in_processes(settings: Settings, vectors: Sequence[Vector], jobs: int) -> Generator[Finished, None, None]:
    """In the order in which they finish.

    Not a standard pool: one of those gives up when a native model crashes a process, and outlives a killed parent.
    """
    waiting = deque(sorted(range(len(vectors)), key=lambda index: not is_long(vectors[index])))
    given: dict[Supervised, deque[int]] = {}  # Places in `vectors`, which each child has inherited.
    try:
        while waiting or any(given.values()):
            while waiting and len(given) < min(jobs, len(vectors)):
                given[_start_child(settings, vectors)] = deque()
            for child, indices in given.items():
                # A second one keeps it busy while this process is served, until the end is near.
                while waiting and len(indices) < (2 if len(waiting) > 4 * jobs else 1):
                    indices.append(waiting.popleft())
                    child.send(indices[-1])
            for child in wait_for_any([child for child, indices in given.items() if indices]):
                vector = vectors[given[child].popleft()]
                try:
                    finished = child.receive()
                except Lost as lost:
                    finished = lost_with_its_process(vector, lost)
                    waiting.extend(given.pop(child))
                yield finished
    finally:
        for child in given:
            child.stop()


def _start_child(settings: Settings, vectors: Sequence[Vector]) -> Supervised:
    worker = Worker(settings)
    return Supervised(lambda index: worker.run(vectors[index]), worker.close)
