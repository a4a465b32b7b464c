"""`--scheduler`: a running Dask scheduler, or a cluster file from which workers are started and sized."""

import contextlib
import importlib.util
import json
import logging
import signal
import sys
from collections.abc import Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError
from rdma_conformance.farm.dask_tasks import WORKERS_DIED, NoWorkers, run_on
from rdma_conformance.farm.sizing import Job, Peak, PeakMonitor, Sizer, after_memory_kill, format_memory, parse_memory
from rdma_conformance.files import load_yaml
from rdma_conformance.session.worker import Engine, Finished, Settings
from rdma_conformance.vectors import Vector

DEFAULT_PATIENCE = 600
_CONNECT_SECONDS = 10
_DEFAULT_GROWTH = 4
_NANNY_BYTES = 128 << 20
"""A job also holds the process that watches over its worker, which the recorded peaks leave out."""
_SIZING = ("history", "model")
_BATCH_OPTIONS = {
    "queue": "queue",
    "walltime": "walltime",
    "directives": "job_extra_directives",
    "prologue": "job_script_prologue",
    "logs": "log_directory",
}

_monitors: list[PeakMonitor] = []
"""On a worker of a sized cluster."""


def engine(scheduler: str) -> Engine:
    if not importlib.util.find_spec("distributed"):
        raise InputError("--scheduler needs Dask: install rdma-conformance with its extra `farm`")
    if ":" in scheduler and not Path(scheduler).exists():
        return partial(_on_scheduler, scheduler)
    return _OwnCluster(Path(scheduler)).run


def _on_scheduler(address: str, settings: Settings, vectors: Sequence[Vector]) -> Generator[Finished, None, None]:
    from distributed import Client

    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield from run_on(client, settings, vectors, DEFAULT_PATIENCE)


class _OwnCluster:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._file = load_yaml(path, "cluster")
        try:
            self._request = parse_memory(self._file["memory"])
            self._limit = parse_memory(self._file.get("max_memory", f"{(self._request * _DEFAULT_GROWTH) >> 20}M"))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if not self._request:
            raise InputError(f"{path}: memory has to be more than 0")
        history, model = (self._file.get(key) and path.parent / Path(self._file[key]).expanduser() for key in _SIZING)
        self._sizer = Sizer(history, model) if history else None

    def run(self, settings: Settings, vectors: Sequence[Vector]) -> Generator[Finished, None, None]:
        """Vectors whose worker or device was killed are run again on workers with twice the memory."""
        script = json.dumps({"device": settings.device, "profiles": settings.profiles}, sort_keys=True, indent=1)
        job = Job(script, requested_bytes=self._request, name="rdma-conform-worker")
        memory, left = self._first_request(job), {vector["id"]: vector for vector in vectors}
        while True:
            larger = after_memory_kill(memory, self._limit)
            peak = yield from self._round(settings, left, memory, may_retry=larger is not None)
            if not (left and larger):
                break
            _tell(f"killed with {format_memory(memory)}; running {len(left)} again with {format_memory(larger)}")
            memory = larger
        if self._sizer and peak:
            try:
                self._sizer.record(job, peak)
            except InputError as error:
                _tell(f"the workers' memory was not recorded: {error}")

    def _first_request(self, job: Job) -> int:
        estimate = self._sizer.size(job).system if self._sizer else None
        if estimate is None:
            return self._request
        is_predicted = estimate.safe_bytes != self._request
        memory = min(estimate.safe_bytes + _NANNY_BYTES, self._limit) if is_predicted else self._request
        _tell(f"asking for {format_memory(memory)} a worker: {estimate.reason}")
        return memory

    def _round(
        self, settings: Settings, left: dict[str, Vector], memory: int, may_retry: bool
    ) -> Generator[Finished, None, Peak | None]:
        """Takes what finishes out of `left`. Returns the largest worker's peak, unless a kill makes it too low."""
        from distributed import Client

        patience, killed = self._file.get("patience", DEFAULT_PATIENCE), False
        with self._started(memory) as cluster, Client(cluster, set_as_default=False) as client:
            try:
                client.wait_for_workers(1, timeout=patience)
            except TimeoutError:
                raise NoWorkers(f"no worker started within {patience} s; see the batch system's logs") from None
            client.register_worker_callbacks(_never_pause)
            if self._sizer:
                client.register_worker_callbacks(_start_monitor)
            with contextlib.suppress(*([NoWorkers] if may_retry else [])):
                with contextlib.closing(run_on(client, settings, list(left.values()), patience)) as finishing:
                    for finished in finishing:
                        killed |= _was_killed(finished)
                        if not (may_retry and _was_killed(finished)):
                            del left[finished.test["id"]]
                            yield finished
                peaks = client.run(_stop_monitor, on_error="ignore").values() if self._sizer and not killed else ()
                return max(filter(None, peaks), key=lambda peak: peak.system_bytes, default=None)
        return None

    def _started(self, memory: int) -> Any:
        file, kind = self._file, self._file["kind"]
        shared = {"n_workers": file["workers"], "silence_logs": logging.CRITICAL}
        if kind == "local":
            from distributed import LocalCluster

            return LocalCluster(threads_per_worker=1, memory_limit=memory, dashboard_address=None, **shared)
        import dask_jobqueue

        options = {ours: file[theirs] for theirs, ours in _BATCH_OPTIONS.items() if theirs in file}
        if "account" in file:
            options["account" if kind == "slurm" else "project"] = file["account"]
        scheduler = {"dashboard_address": None} | ({"host": file["host"]} if "host" in file else {})
        batch = dask_jobqueue.SLURMCluster if kind == "slurm" else dask_jobqueue.LSFCluster
        try:
            return batch(cores=1, processes=1, memory=f"{memory} B", scheduler_options=scheduler, **shared, **options)
        except (OSError, RuntimeError) as error:
            raise InputError(f"{self._path}: {kind} did not take the job: {error}") from None


def _was_killed(finished: Finished) -> bool:
    """SIGKILL is all that a job sees of running out of memory."""
    cause = finished.test.get("cause", "")
    return cause == WORKERS_DIED or f"killed by signal {signal.SIGKILL.value} " in cause


def _never_pause(dask_worker: Any) -> None:
    """Dask would idle a worker near its limit for good, as it has no data to spill. A kill is at least retried."""
    dask_worker.memory_manager.memory_pause_fraction = False


def _start_monitor() -> None:
    _monitors.append(PeakMonitor().__enter__())


def _stop_monitor() -> Peak | None:
    if not _monitors:
        return None
    monitor = _monitors.pop()
    monitor.__exit__(None, None, None)
    return monitor.peak


def _tell(message: str) -> None:
    print(f"farm: {message}", file=sys.stderr)
