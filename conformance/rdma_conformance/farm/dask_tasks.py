"""Running vectors on the workers of a Dask cluster, each of which keeps its own device."""

import asyncio
import contextlib
import re
import threading
import time
import uuid
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any

from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.station import Station, station_for
from rdma_conformance.session.worker import Finished, Settings
from rdma_conformance.vectors import Vector, is_long, load_vectors

WORKERS_DIED = "every worker that took this vector died"

_CLOSING_SECONDS = 15
_SIGNAL_SECONDS = 0.25
"""A batch system signals all of a job's processes within this time."""

_workers: dict[tuple[str, int], Station] = {}
"""On a Dask worker: by run and thread."""


class NoWorkers(DeviceError):
    pass


class RemoteRun:
    """What a Dask worker needs to run vectors. It travels with every task, and its methods run on the worker."""

    def __init__(self, settings: Settings) -> None:
        self.id = uuid.uuid4().hex
        self._settings = settings
        self._hashes = {name: load_vectors(name).sha256 for name in settings.profiles}

    def run(self, vector: Vector) -> Finished:
        key = self.id, threading.get_ident()
        if key not in _workers:
            if any(load_vectors(name).sha256 != digest for name, digest in self._hashes.items()):
                raise InputError("a worker has another release of rdma-conformance; install the same one everywhere")
            if self._settings.work:
                return self._settings.work(vector)
            _workers[key] = station_for(self._settings.device, self._settings.timeout)
        finished = _workers[key].run(self._settings, vector)
        if re.match(r"(?!not run).*(killed by signal|exited with status)", finished.test.get("cause", "")):
            # If the whole job is being ended, the device is not to blame, and this result must not get out.
            time.sleep(_SIGNAL_SECONDS)
        return finished

    def close_devices(self) -> None:
        for key in [key for key in _workers if key[0] == self.id]:
            _workers.pop(key).close()


class Tasks:
    """Tasks whose results are fetched in the background, because Dask's own fetch blocks when a result is lost."""

    def __init__(self, client: Any, remote: RemoteRun) -> None:
        self._client, self._remote = client, remote
        self._open: dict[Future[Any], tuple[str, Any]] = {}
        """For each fetch, the caller's label and Dask's future."""
        self._fetched: SimpleQueue[Future[Any]] = SimpleQueue()

    def submit(self, label: str, task: Callable[[], Any], **placement: Any) -> None:
        future = self._client.submit(task, key=f"vector-{uuid.uuid4().hex}", **placement)
        fetch = self._in_background(self._client.gather, future)
        self._open[fetch] = label, future
        fetch.add_done_callback(self._fetched.put)

    def next_result(self, seconds: float) -> tuple[str, Any] | None:
        """A task's label and result, if one arrives in time. The result is None if Dask gave the task up."""
        from distributed import KilledWorker

        try:
            fetch = self._fetched.get(timeout=seconds)
        except Empty:
            fetch = None
        if self._client.status != "running":
            raise DeviceError("the connection to the scheduler was lost")
        if fetch is None or fetch not in self._open:
            return None
        label, _ = self._open.pop(fetch)
        try:
            return label, fetch.result()
        except KilledWorker:
            return label, None
        except InputError:
            raise
        except Exception as error:
            raise DeviceError(f"the cluster failed: {error!r}") from None

    def cancel(self, label: str | None = None) -> None:
        """Cancel the tasks with this label, or all."""
        fetches = [fetch for fetch, (its_label, _) in self._open.items() if label in (None, its_label)]
        if futures := [self._open.pop(fetch)[1] for fetch in fetches]:
            self._client.cancel(futures)

    def close(self) -> None:
        with contextlib.suppress(OSError, RuntimeError):
            self.cancel()
            closing = self._in_background(self._client.run, self._remote.close_devices, on_error="ignore")
            closing.result(_CLOSING_SECONDS)

    def _in_background(self, method: Callable[..., Any], *arguments: Any, **options: Any) -> Future[Any]:
        async def call() -> Any:
            return await method(*arguments, **options)

        return asyncio.run_coroutine_threadsafe(call(), self._client.loop.asyncio_loop)


def run_on(
    client: Any, settings: Settings, vectors: Sequence[Vector], patience: float
) -> Generator[Finished, None, None]:
    """On a cluster that someone else staffs, in the order in which they finish.

    Dask runs a lost worker's vectors again elsewhere. Raises NoWorkers once there has been none for `patience` seconds.
    """
    remote = RemoteRun(settings)
    waiting = {vector["id"]: vector for vector in vectors}
    with contextlib.closing(Tasks(client, remote)) as tasks:
        for vector in vectors:
            tasks.submit(vector["id"], VectorTask(remote, vector), priority=int(is_long(vector)))
        staffed_at = time.monotonic()
        while waiting:
            if result := tasks.next_result(seconds=1):
                vector = waiting.pop(result[0])
                yield result[1] or Finished(not_run(vector, "error", WORKERS_DIED))
            if result or client.nthreads():
                staffed_at = time.monotonic()
            elif time.monotonic() - staffed_at > patience:
                raise NoWorkers(f"the cluster has had no worker for {patience:g} s")


class VectorTask:
    """An object and no partial, so that Dask does not search the vector for keys of other tasks."""

    def __init__(self, remote: RemoteRun, vector: Vector) -> None:
        self._remote, self._vector = remote, vector

    def __call__(self) -> Finished:
        return self._remote.run(self._vector)
