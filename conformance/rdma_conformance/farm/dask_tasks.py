"""Running vectors on the workers of a Dask cluster, each of which keeps its own device."""

import contextlib
import threading
import time
import uuid
from collections.abc import Generator, Sequence
from queue import Empty, SimpleQueue
from typing import Any

from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.station import Station, station_for
from rdma_conformance.session.worker import Finished, Settings
from rdma_conformance.vectors import Vector, is_long, load_vectors

WORKERS_DIED = "every worker that took this vector died"

_FETCH_SECONDS = 120
"""A timeout abandons the transfer of a result, so it has to outlast that of the largest trace."""

_workers: dict[tuple[str, int], Station] = {}
"""On a Dask worker: by run and thread."""


class NoWorkers(DeviceError):
    pass


def run_on(
    client: Any, settings: Settings, vectors: Sequence[Vector], patience: float
) -> Generator[Finished, None, None]:
    """In the order in which they finish. Dask runs a lost worker's vectors again elsewhere.

    Raises NoWorkers once the cluster has had none for `patience` seconds.
    """
    run = uuid.uuid4().hex
    hashes = {name: load_vectors(name).sha256 for name in settings.profiles}
    done: SimpleQueue[Any] = SimpleQueue()
    waiting: dict[Any, Vector] = {}
    lost: list[Any] = []
    try:
        for vector in vectors:
            task = _Task(run, settings, hashes, vector)
            future = client.submit(task, key=f"vector-{run}-{len(waiting)}", priority=int(is_long(vector)))
            waiting[future] = vector
            future.add_done_callback(done.put)
        while waiting:
            future = _next_done(done, lost, client, patience)
            if finished := _outcome(future, waiting[future]):
                del waiting[future]
                yield finished
            else:
                lost.append(future)
    finally:
        with contextlib.suppress(OSError, RuntimeError):
            client.cancel(list(waiting))
            client.run(_close_devices, run, on_error="ignore")


def _next_done(done: SimpleQueue[Any], lost: list[Any], client: Any, patience: float) -> Any:
    """Lost ones are polled: Dask would call them back at once, so that the wait for workers never began."""
    staffed_at = time.monotonic()
    while True:
        try:
            return done.get(timeout=1)
        except Empty:
            if remade := next((future for future in lost if future.done()), None):
                lost.remove(remade)
                return remade
            if client.status != "running":
                raise DeviceError("the connection to the scheduler was lost") from None
            if client.nthreads():
                staffed_at = time.monotonic()
            elif time.monotonic() - staffed_at > patience:
                raise NoWorkers(f"the cluster has had no worker for {patience:g} s") from None


def _outcome(future: Any, vector: Vector) -> Finished | None:
    """None when the result was lost with its worker, and is being made again."""
    from distributed import KilledWorker

    if not future.done():
        return None
    try:
        finished: Finished = future.result(timeout=_FETCH_SECONDS)
    except TimeoutError:
        return None
    except KilledWorker:
        return Finished(not_run(vector, "error", WORKERS_DIED))
    except InputError:
        raise
    except Exception as error:
        raise DeviceError(f"the cluster failed: {error!r}") from None
    return finished


class _Task:
    def __init__(self, run: str, settings: Settings, hashes: dict[str, str], vector: Vector) -> None:
        self._run, self._settings, self._hashes, self._vector = run, settings, hashes, vector

    def __call__(self) -> Finished:
        key = self._run, threading.get_ident()
        if key not in _workers:
            if any(load_vectors(name).sha256 != digest for name, digest in self._hashes.items()):
                raise InputError("a worker has another release of rdma-conformance; install the same one everywhere")
            _workers[key] = station_for(self._settings.device, self._settings.timeout)
        return _workers[key].run(self._settings, self._vector)


def _close_devices(run: str) -> None:
    for key in [key for key in _workers if key[0] == run]:
        _workers.pop(key).close()
