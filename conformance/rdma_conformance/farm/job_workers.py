"""The Dask workers of our own jobs, each of which is handed its vectors by name."""

import functools
import signal
from collections.abc import Collection
from typing import Any

from rdma_conformance.farm.dask_tasks import RemoteRun, Tasks, VectorTask
from rdma_conformance.farm.sizing import Peak, PeakMonitor
from rdma_conformance.session.worker import Finished, Settings
from rdma_conformance.vectors import Vector


class JobWorkers:
    def __init__(self, client: Any, settings: Settings, measure: bool) -> None:
        self._client, self._measure = client, measure
        self._remote = RemoteRun(settings)
        self._tasks = Tasks(client, self._remote)
        self.peak: Peak | None = None
        """That of the largest worker so far, if they are measured."""
        client.register_worker_callbacks(_die_when_signalled)

    def connected(self) -> Collection[str]:
        names: Collection[str] = self._client.run_on_scheduler(_names)
        return set(names)

    def start(self, name: str, vector: Vector) -> None:
        self._tasks.submit(name, _MeasuredTask(VectorTask(self._remote, vector), self._measure), workers=[name])

    def next_result(self, seconds: float) -> tuple[str, Finished] | None:
        name, result = self._tasks.next_result(seconds) or ("", None)
        if result is None:
            return None
        finished, peak = result
        if peak and not (self.peak and self.peak.system_bytes >= peak.system_bytes):
            self.peak = peak
        return name, finished

    def dismiss(self, name: str) -> None:
        self._tasks.submit(name, functools.partial(_leave, self._remote), workers=[name])

    def forget(self, name: str) -> None:
        self._tasks.cancel(name)

    def close(self) -> None:
        self._tasks.close()


def _names(dask_scheduler: Any) -> list[str]:
    return [worker.name for worker in dask_scheduler.running]


# What follows runs on a worker.


class _MeasuredTask:
    def __init__(self, task: VectorTask, measure: bool) -> None:
        self._task, self._measure = task, measure

    def __call__(self) -> tuple[Finished, Peak | None]:
        monitor = _monitor() if self._measure else None
        return self._task(), monitor.peak if monitor else None


@functools.cache
def _monitor() -> PeakMonitor:
    return PeakMonitor().__enter__()


def _die_when_signalled() -> None:
    """Dask would shut down in good order, and meanwhile report the device's death by the same signal as an error."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


def _leave(remote: RemoteRun) -> None:
    from distributed import get_worker

    remote.close_devices()
    worker = get_worker()
    worker.loop.add_callback(worker.close)
