"""One device, kept alive across vectors and started anew after an error."""

import contextlib
import gc
from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from rdma_conformance.devices.base import DEFAULT_TIMEOUT, DeviceHandle
from rdma_conformance.devices.opening import greet, open_device
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.files import file_stem
from rdma_conformance.judging.findings import Test, ended_in_error, needs_attention
from rdma_conformance.probe.misfits import Misfits
from rdma_conformance.probe.subject import Subject
from rdma_conformance.runner.execute import not_run, run_vector, why_unsupported
from rdma_conformance.runner.path_check import path_problem
from rdma_conformance.runner.sources import add_sources
from rdma_conformance.runner.trace import Trace, trace_of
from rdma_conformance.session.waveforms import Recorder
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, is_long

MAX_FALSE_STARTS = 3
"""A device that this many times in a row does not survive its greeting and reset is not started again."""


@dataclass(frozen=True)
class Settings:
    """All that a worker needs, in a form that can travel to another process or machine."""

    device: str
    profiles: dict[str, dict[str, Any]]
    folder: Path
    strict: bool = False
    seed: int = 0
    timeout: float = DEFAULT_TIMEOUT
    all_traces: bool = False
    work: Callable[[Vector], "Finished"] | None = None
    """What a cluster's worker does with each task, if that is not to run it as a vector on the device."""
    suspect_profile: bool = False
    """Whether a failure is first held against the profile."""


class Finished(NamedTuple):
    test: Test
    trace: Trace | None = None
    transcript: str | None = None


Engine = Callable[[Settings, Sequence[Vector]], Generator[Finished, None, None]]
"""Runs vectors somewhere else, and yields them as they finish."""


class Worker:
    def __init__(self, settings: Settings, device: DeviceHandle | None = None) -> None:
        """`device` is one that is already open and greeted. The worker closes it."""
        self._settings = settings
        self._profiles = {name: Profile.from_dict(data) for name, data in settings.profiles.items()}
        self._device = device
        self._recorder = Recorder(settings.device, settings.timeout)
        self._false_starts: list[str] = []
        self._path_problems: dict[str, str | None] = {}
        self._misfits: dict[str, Misfits] = {}

    def run(self, vector: Vector) -> Finished:
        settings, profile = self._settings, self._profiles[vector["protocol"]]
        if cause := why_unsupported(vector, profile):
            return Finished(not_run(vector, "unsupported", cause))
        if len(self._false_starts) >= MAX_FALSE_STARTS:
            return Finished(
                not_run(vector, "error", f"not run, as the device does not start: {self._false_starts[-1]}")
            )
        try:
            device = self._started()
        except (DeviceError, InputError) as error:
            self._false_starts.append(str(error))
            return Finished(self._after_error(not_run(vector, "error", str(error))))
        logs = Path("logs", file_stem(vector["id"]))
        where = settings.folder.absolute() / logs
        if problem := self._path_problem(device, profile):
            return Finished(not_run(vector, "error", problem))
        run_on = partial(run_vector, vector, profile=profile, strict=settings.strict, seed=settings.seed)
        with _without_full_collections() if is_long(vector) else contextlib.nullcontext():
            run = run_on(device, logs=where)
        test, bench = run.test, run.bench
        assert bench
        self._false_starts = [] if bench.watch.history else [*self._false_starts, test["cause"]]
        if ended_in_error(test):
            test = self._after_error(test)
        elif explained := self._blame_the_profile(vector, test, device):
            test |= explained
        elif test["findings"] and self._device is device:
            self._recorder.add_waveform(test, where, device, lambda other, folder: run_on(other, logs=folder).test)
        add_sources(test, vector, bench.ledger.step)
        if where.is_dir():
            test["logs"] = logs.as_posix()
        keep_trace = settings.all_traces or needs_attention(test)
        transcript = bench.transcript.text() if test["outcome"] in ("fail", "warn", "error") else None
        return Finished(test, trace_of(vector["id"], bench.watch) if keep_trace else None, transcript)

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            device.close()

    def _started(self) -> DeviceHandle:
        if self._device is None:
            self._device = open_device(self._settings.device, self._settings.timeout)
            greet(self._device)
        return self._device

    def _blame_the_profile(self, vector: Vector, test: Test, device: DeviceHandle) -> Test | None:
        settings, name = self._settings, vector["protocol"]
        if not settings.suspect_profile or not test["findings"] or device.timing_error_ns:
            return None
        if name not in self._misfits:
            subject = Subject(name, self._started, self.close, settings.folder.absolute() / "logs" / "profile")
            self._misfits[name] = Misfits(subject, self._profiles[name], settings.strict, settings.seed)
        try:
            return self._misfits[name].explain(vector, test)
        except (DeviceError, InputError):  # It did not start again. The next vector will say so.
            self.close()
            return None

    def _path_problem(self, device: DeviceHandle, profile: Profile) -> str | None:
        """Only a device on real interfaces has a path. It is checked once for each protocol."""
        if device.timing_error_ns and profile.protocol not in self._path_problems:
            logs = self._settings.folder.absolute() / "logs" / "path"
            self._path_problems[profile.protocol] = path_problem(device, profile, logs)
        return self._path_problems.get(profile.protocol)

    def _after_error(self, test: Test) -> Test:
        device = self._device
        self.close()
        tail = device.log_tail() if device else ""
        return {"stderr": tail} | test if tail else test


@contextlib.contextmanager
def _without_full_collections() -> Iterator[None]:
    """A long vector may keep thousands of QPs, which the collector would search again and again as they grow."""
    young, middle, full = gc.get_threshold()
    # What a large earlier vector left has to go first. A search before every vector would make a run quadratic.
    if gc.get_count()[2] > 5 * full:
        gc.collect()
    gc.set_threshold(young, middle, 1 << 30)
    try:
        yield
    finally:
        gc.set_threshold(young, middle, full)
