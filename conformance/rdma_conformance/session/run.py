"""A run from start to end: greet, select, run, gate, save."""

import contextlib
import signal
import threading
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from shlex import join as shell_join
from typing import Any

from rdma_conformance.devices.base import DEFAULT_TIMEOUT, Connection
from rdma_conformance.devices.opening import (
    REFERENCE,
    choose_profiles,
    greet,
    is_single,
    open_device,
    read_profile_files,
)
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.gate import known_failures
from rdma_conformance.judging.findings import Test, ended_in_error, needs_attention
from rdma_conformance.judging.verdict import FILTERED, Heading, Results, build_results
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.folder import RunFolder
from rdma_conformance.session.processes import run_here, run_in_processes
from rdma_conformance.session.progress import progress
from rdma_conformance.session.screening import screen
from rdma_conformance.session.selection import Selection
from rdma_conformance.session.shards import Shard
from rdma_conformance.session.worker import Engine, Finished, Settings, Worker
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, load_vectors


@dataclass(frozen=True)
class Request:
    """What the user asked for."""

    kind: str = "run"
    protocol: str | None = None
    device: str = REFERENCE
    profile_files: Sequence[Path] = ()
    selection: Selection = field(default_factory=Selection)
    own_vectors: Callable[[Mapping[str, Profile]], list[Vector]] | None = None
    """Vectors to run in place of the suite's."""
    vector_files: Sequence[Path] = ()
    shard: Shard | None = None
    durations: Mapping[str, float] = field(default_factory=dict)
    strict: bool = False
    fail_fast: bool = False
    require_conformant: bool = False
    known_failures: Path | None = None
    seed: int = 0
    timeout: float = DEFAULT_TIMEOUT
    all_traces: bool = False
    resume: bool = False
    jobs: int = 1
    engine: Engine | None = None


class Session:
    """Opening one checks all input, greets the device and selects the vectors. `run` does the rest."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._heading = Heading()
        if request.protocol:
            catalogue.check_protocol(request.protocol)
        if is_single(request.device) and (request.jobs > 1 or request.engine):
            raise InputError(f"{request.device} is one device, so it cannot take --jobs or --scheduler; use --shard")
        files = read_profile_files(request.profile_files)
        self._waivers = known_failures.load(request.known_failures) if request.known_failures else None
        self._device: Connection | None = None
        self.gaps: list[str] = []
        self.profiles: dict[str, Profile] = {}
        try:
            self._device = open_device(request.device, request.timeout)
            self.profiles = choose_profiles(greet(self._device), request.protocol, files)
            self._offered = self._vectors_on_offer()
            self._selected = request.selection.apply(self._offered)
            if request.vector_files:
                screen(self._selected, self.profiles)
        except DeviceError as error:
            self.close()
            log = self._device.log_tail().strip() if self._device else ""
            self.gaps.append(f"the device did not greet: {error}" + (f"\n{log}" if log else ""))
            self._offered, self._selected = [], []
        except BaseException:
            self.close()
            raise
        self._offered_ids = {vector["id"] for vector in self._offered}
        self.vectors = request.shard.take(self._selected, request.durations) if request.shard else self._selected

    def narrow(self, ids: Collection[str]) -> None:
        """Take only these of the selected vectors."""
        self._selected = [vector for vector in self._selected if vector["id"] in ids]
        self.vectors = [vector for vector in self.vectors if vector["id"] in ids]

    def close(self) -> None:
        if self._device:
            self._device.close()

    def settings(self, folder: Path) -> Settings:
        request = self.request
        profiles = {name: profile.to_dict() for name, profile in self.profiles.items()}
        return Settings(
            request.device, profiles, folder, request.strict, request.seed, request.timeout, request.all_traces
        )

    def worker(self, folder: Path) -> Worker:
        """One in this process, which takes over the device that was greeted."""
        return Worker(self.settings(folder), self._device)

    def excuse(self, tests: list[Test]) -> list[str]:
        """Apply the known failures, in place. Returns a message for each that is stale."""
        if not (self._waivers and tests):
            return []
        return self._waivers.apply(tests, self._offered_ids, set(self.profiles))

    def run(self, folder: RunFolder) -> Results:
        settings = self.settings(folder.path)
        identity = {
            "device": settings.device,
            "profiles": settings.profiles,
            "vectors": [load_vectors(name).sha256 for name in self.profiles],
            "options": self._options(),
        }
        resume = self.request.resume
        if resume and not self.profiles:
            raise DeviceError(self.gaps[0])
        tests = {test["id"]: test for test in folder.start_journal(identity, resume)}
        left = [vector for vector in self.vectors if vector["id"] not in tests]
        stop = "the run stopped at the first failure"
        try:
            with _term_as_interrupt(), contextlib.closing(self._engine(settings, left)) as finishing:
                for finished in progress(finishing, len(left)):
                    test = tests[finished.test["id"]] = folder.add(self.with_rerun(finished))
                    if self.request.fail_fast and self._stops_the_run(test):
                        break
        except KeyboardInterrupt:
            stop = "the run was interrupted"
        except DeviceError as error:
            stop = str(error)
        if missing := sum(vector["id"] not in tests for vector in self.vectors):
            hint = " (--resume finishes it)" if self.request.kind == "run" else ""
            self.gaps.append(f"{stop}, with {missing:,} vectors to go{hint}")
        return self._results([tests.get(item["id"]) or not_run(item, "not_judged", stop) for item in self.vectors])

    def _vectors_on_offer(self) -> list[Vector]:
        if self.request.own_vectors:
            return self.request.own_vectors(self.profiles)
        return [vector for name in self.profiles for vector in load_vectors(name).vectors]

    def _engine(self, settings: Settings, vectors: list[Vector]) -> Generator[Finished, None, None]:
        request = self.request
        if not vectors or (request.jobs == 1 and not request.engine):
            return run_here(self.worker(settings.folder), vectors)
        self.close()
        if request.engine:
            return request.engine(settings, vectors)
        return run_in_processes(settings, vectors, request.jobs)

    def _stops_the_run(self, test: Test) -> bool:
        trial = {**test, "findings": [dict(finding) for finding in test["findings"]]}
        self.excuse([trial] if test["findings"] else [])
        return trial["outcome"] == "fail" or ended_in_error(trial)

    def with_rerun(self, finished: Finished) -> Finished:
        if needs_attention(finished.test):
            finished.test["rerun"] = self.rerun_command(finished.test["id"], self.request.vector_files)
        return finished

    def rerun_command(self, test_id: str, vector_files: Sequence[Path]) -> str:
        request = self.request
        words = ["rdma-conform", "run", "--select", test_id]
        words += ["--protocol", request.protocol] if request.protocol else []
        words += ["--device", request.device] if request.device != REFERENCE else []
        words += [word for path in request.profile_files for word in ("--profile", str(path))]
        words += [word for path in vector_files for word in ("--vectors", str(path))]
        words += ["--strict"] if request.strict else []
        words += ["--seed", str(request.seed)] if request.seed else []
        words += ["--timeout", f"{request.timeout:g}"] if request.timeout != DEFAULT_TIMEOUT else []
        return shell_join(words)

    def _options(self) -> dict[str, Any]:
        request = self.request
        return {
            "strict": request.strict,
            "seed": request.seed,
            "filtered": bool(request.own_vectors) or len(self._selected) < len(self._offered),
            "selection": request.selection.given(),
            "selected": len(self._selected),
            **({"shard": str(request.shard)} if request.shard else {}),
        }

    def _results(self, tests: list[Test]) -> Results:
        request, options = self.request, self._options()
        stale = self.excuse(tests)
        limits = [FILTERED] if options["filtered"] else []
        limits += [f"this is shard {request.shard} of a run"] if request.shard and request.shard.of > 1 else []
        header = self._heading.of(request.kind, request.device, options) | {"stale_waivers": stale, "gaps": self.gaps}
        if self._device and self._device.timing_error_ns:
            header["timing_error_ns"] = self._device.timing_error_ns
        profiles: Mapping[str, Profile | None] = self.profiles or dict.fromkeys(filter(None, [request.protocol]))
        return build_results(
            header,
            profiles,
            tests,
            failures=stale,
            gaps=self.gaps,
            limits=limits,
            require_conformant=request.require_conformant,
        )


@contextlib.contextmanager
def _term_as_interrupt() -> Iterator[None]:
    """A scheduler's SIGTERM keeps finished results too, and so does SIGINT in a shell's background job."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {number: signal.signal(number, signal.default_int_handler) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
