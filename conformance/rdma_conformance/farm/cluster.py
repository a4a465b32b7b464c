"""`--scheduler`: a running Dask scheduler, or a cluster file from which workers are started and sized."""

import contextlib
import importlib.util
import json
import logging
import sys
from collections.abc import Callable, Generator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError
from rdma_conformance.farm import batch
from rdma_conformance.farm.batch import Request
from rdma_conformance.farm.dask_tasks import run_on
from rdma_conformance.farm.job_workers import JobWorkers
from rdma_conformance.farm.pool import Limits, Pool
from rdma_conformance.farm.sizing import Job, Sizer, format_memory, parse_memory
from rdma_conformance.session.worker import Engine, Finished, Settings
from rdma_conformance.vectors import Vector
from rdma_conformance.yaml_files import load_yaml

DEFAULT_PATIENCE = 600
_CONNECT_SECONDS = 10
_DEFAULT_GROWTH = 4
_MOST_MINUTES = 24 * 60
"""How far the time limit may grow when the cluster file sets none."""
_NO_DASHBOARD = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
"""Dask serves HTTP even without a dashboard, by default on a fixed port that two runs would compete for."""
_SIZING = ("history", "model")
_BATCH_SYSTEMS: dict[str, Callable[[Any], batch.BatchSystem]] = {
    "slurm": batch.Slurm,
    "lsf": batch.Lsf,
    "local": batch.Local,
}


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
            self._memory = parse_memory(self._file["memory"])
            self._limit = parse_memory(self._file.get("max_memory", format_memory(self._memory * _DEFAULT_GROWTH)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if not self._memory:
            raise InputError(f"{path}: memory has to be more than 0")
        history, model = (self._file.get(key) and path.parent / Path(self._file[key]).expanduser() for key in _SIZING)
        self._sizer = Sizer(history, model) if history else None

    def run(self, settings: Settings, vectors: Sequence[Vector]) -> Generator[Finished, None, None]:
        from distributed import Client

        file = self._file
        script = json.dumps({"device": settings.device, "profiles": settings.profiles}, sort_keys=True, indent=1)
        job = Job(script, requested_bytes=self._memory, name="rdma-conform-worker")
        first = Request(self._first_memory(job), self._default_minutes())
        largest = Request(self._limit, first.minutes and _MOST_MINUTES)
        limits = Limits(file["workers"], first, largest, file.get("patience", DEFAULT_PATIENCE))
        with self._scheduler() as cluster, Client(cluster, set_as_default=False) as client:
            workers = JobWorkers(client, settings, measure=bool(self._sizer))
            pool = Pool(_BATCH_SYSTEMS[file["kind"]](cluster), workers, limits, _tell)
            with contextlib.closing(pool), contextlib.closing(workers):
                yield from pool.run(vectors)
        if self._sizer and workers.peak and not pool.lacked_memory:
            try:
                self._sizer.record(job, workers.peak)
            except InputError as error:
                _tell(f"the workers' memory was not recorded: {error}")

    def _first_memory(self, job: Job) -> int:
        if self._sizer is None:
            return self._memory
        estimate = self._sizer.size(job).system
        memory = self._memory if estimate.source == "request" else min(estimate.safe_bytes, self._limit)
        _tell(f"asking for {format_memory(memory)} a worker: {estimate.reason}")
        return memory

    def _default_minutes(self) -> int | None:
        """dask-jobqueue's time limit, unless the file sets one."""
        kind = self._file["kind"]
        if kind == "local" or "walltime" in self._file:
            return None
        return batch.walltime_minutes(kind, str(batch.configured(kind, "walltime")))

    def _scheduler(self) -> Any:
        """A Dask cluster with no workers yet."""
        file, kind = self._file, self._file["kind"]
        shared = {"n_workers": 0, "silence_logs": logging.CRITICAL}
        if kind == "local":
            from distributed import LocalCluster

            return LocalCluster(host="127.0.0.1", protocol="tcp", scheduler_kwargs=_NO_DASHBOARD, **shared)
        jobqueue = batch.import_jobqueue()
        scheduler = _NO_DASHBOARD | ({"host": file["host"]} if "host" in file else {})
        cluster = jobqueue.SLURMCluster if kind == "slurm" else jobqueue.LSFCluster
        options = batch.script_options(file)
        try:
            return cluster(memory=f"{self._memory} B", scheduler_options=scheduler, **shared, **options)
        except (OSError, RuntimeError) as error:
            raise InputError(f"{self._path}: cannot set up the cluster: {error}") from None


def _tell(message: str) -> None:
    print(f"farm: {message}", file=sys.stderr)
