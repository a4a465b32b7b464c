"""A run from start to end: greet, select, run, gate, save."""

import contextlib
import json
from collections.abc import Callable, Collection, Generator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from shlex import join as shell_join
from typing import Any

from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.devices.fingerprint import digest
from rdma_conformance.devices.greeting import Greeting, refuse_names_without_a_device
from rdma_conformance.devices.opening import is_single, read_profile_files
from rdma_conformance.devices.python import REFERENCE
from rdma_conformance.errors import AlreadyFinished, DeviceError, InputError
from rdma_conformance.gate import known_failures
from rdma_conformance.judging.findings import Test, broke_a_promise, ended_in_error, needs_attention
from rdma_conformance.judging.verdict import FILTERED, Heading, Results, build_results
from rdma_conformance.privacy import Privacy, public_address
from rdma_conformance.reporting.for_others import public_test
from rdma_conformance.reporting.ownership import refuse_to_replace_others
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.folder import RunFolder
from rdma_conformance.session.hangs import Hangs
from rdma_conformance.session.journal import Earlier, Journal
from rdma_conformance.session.own_scenarios import OwnScenarios, load_scenarios
from rdma_conformance.session.processes import run_in_processes
from rdma_conformance.session.progress import progress
from rdma_conformance.session.screening import screen
from rdma_conformance.session.selection import Selection
from rdma_conformance.session.shards import Shard
from rdma_conformance.session.station import station_for
from rdma_conformance.session.worker import Engine, Finished, Settings
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, is_house, load_vectors
from rdma_conformance.words import plural

_VECTORS_WORTH_A_PROCESS = 50


@dataclass(frozen=True)
class Request:
    """What the user asked for."""

    kind: str = "run"
    protocol: str | None = None
    device: str | None = None
    """Without one, the reference."""
    profile_files: Sequence[Path] = ()
    selection: Selection = field(default_factory=Selection)
    own_vectors: Callable[[Mapping[str, Profile]], list[Vector]] | None = None
    """Vectors to run in place of the suite's."""
    vector_files: Sequence[Path] = ()
    scenario_files: Sequence[Path] = ()
    """Files and folders of scenarios to run as well."""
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
    spare_cores: int = 1
    """How many processes a run of many vectors takes, if that is more than `jobs`."""
    engine: Engine | None = None


class Session:
    """Opening one checks all input, greets the device and selects the vectors. `run` does the rest."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.address = request.device or REFERENCE
        self.was_interrupted = False
        self._heading = Heading()
        if request.protocol:
            catalogue.check_protocol(request.protocol)
        if is_single(self.address) and (request.jobs > 1 or request.engine):
            raise InputError(f"{self.address} is one device, so it cannot take --jobs or --scheduler; use --shard")
        files = read_profile_files(request.profile_files)
        if request.device is None:
            refuse_names_without_a_device(files)
        self._waivers = known_failures.load(request.known_failures) if request.known_failures else None
        self._own = load_scenarios(request.scenario_files)
        self._station = station_for(self.address, request.timeout)
        self._greeting: Greeting | None = None
        self.gaps: list[str] = []
        self.profiles: dict[str, Profile] = {}
        try:
            self._greeting = self._station.greet()
            self.profiles = self._greeting.profiles(request.protocol, files)
            self._own = self._own.for_profiles(self.profiles)
            self._offered_ids, self._selected = self._select()
            if unproven := [item for item in self._selected if request.vector_files or is_house(item["id"])]:
                screen(unproven, self.profiles)
        except DeviceError as error:
            self.close()
            self.gaps.append(f"the device did not answer hello: {error}")
            self._offered_ids, self._selected, self._own = set(), [], OwnScenarios()
        except BaseException:
            self.close()
            raise
        self.vectors = request.shard.take(self._selected, request.durations) if request.shard else self._selected

    @property
    def attached(self) -> str:
        return self._greeting.attached if self._greeting else "unknown"

    def narrow(self, ids: Collection[str]) -> None:
        """Take only these of the selected vectors."""
        self._selected = [vector for vector in self._selected if vector["id"] in ids]
        self.vectors = [vector for vector in self.vectors if vector["id"] in ids]

    def close(self) -> None:
        self._station.close()

    def settings(self, folder: Path) -> Settings:
        request = self.request
        profiles = {name: profile.to_dict() for name, profile in self.profiles.items()}
        return Settings(
            self.address,
            profiles,
            folder,
            request.strict,
            request.seed,
            request.timeout,
            request.all_traces,
            suspect_profile=True,
        )

    def run_one(self, settings: Settings, vector: Vector) -> Finished:
        """On the device that was greeted."""
        return self._station.run(settings, vector)

    def excuse(self, tests: list[Test]) -> list[str]:
        """Apply the known failures, in place. Returns a message for each that is stale."""
        if not (self._waivers and tests):
            return []
        return self._waivers.apply(tests, self._offered_ids, set(self.profiles), self._own.requirements)

    def run(self, folder: RunFolder) -> Results:
        settings = self.settings(folder.path)
        journal = Journal(folder.path, self._identity(settings))
        earlier = self._take_over(folder, journal)
        journal.start(earlier.started, earlier.tests)
        # The journal holds a command to repeat a test only in the form that may be handed on.
        tests = {test["id"]: self.with_rerun(Finished(test)).test for test in earlier.tests}
        left = [vector for vector in self.vectors if vector["id"] not in tests]
        stop, hangs, privacy = "the run stopped at the first failure", Hangs(), Privacy([self.address])
        try:
            with contextlib.closing(self._engine(settings, left)) as finishing:
                for finished in progress(finishing, len(left)):
                    test = tests[finished.test["id"]] = folder.add(self.with_rerun(finished))
                    journal.add(public_test(test, privacy))
                    hangs.note(test)
                    if hangs.reason_to_stop or (self.request.fail_fast and self._stops_the_run(test)):
                        stop = hangs.reason_to_stop or stop
                        break
        except KeyboardInterrupt:
            stop, self.was_interrupted = "the run was interrupted", True
        except DeviceError as error:
            stop = str(error)
        finally:
            self.close()
        if missing := sum(vector["id"] not in tests for vector in _of_the_suite(self.vectors)):
            hint = " (--resume finishes it)" if self.request.kind == "run" else ""
            self.gaps.append(f"{stop}, with {missing:,} vectors to go{hint}")
        every = [tests.get(vector["id"]) or not_run(vector, "not_judged", stop) for vector in self.vectors]
        return self._results(every, earlier)

    def _identity(self, settings: Settings) -> dict[str, Any]:
        """All that a run has to share with the one that it resumes."""
        return {
            "device": public_address(self.address),
            **(self._greeting.fingerprint if self._greeting else {}),
            "profiles": settings.profiles,
            "vectors": [load_vectors(name).sha256 for name in self.profiles],
            "own vectors": digest(json.dumps(self.vectors)) if self.request.vector_files else None,
            "options": self._options(),
        }

    def _take_over(self, folder: RunFolder, journal: Journal) -> Earlier:
        """Clear the folder of the last run, apart from the tests of one that is resumed."""
        refuse_to_replace_others([journal.path])
        if self.request.resume and not self.profiles:
            raise DeviceError(self.gaps[0])
        earlier = journal.read() if self.request.resume else None
        if not (earlier and earlier.tests):
            folder.clear(self.request.vector_files)
            return Earlier(self._heading.started, [])
        done = {test["id"] for test in earlier.tests}
        if folder.holds_results() and all(vector["id"] in done for vector in self.vectors):
            raise AlreadyFinished(
                f"the run in {folder.path} is finished, with {plural(len(done), 'result')} from {earlier.started}, "
                "so there is nothing to resume. To judge the device again, leave out --resume"
            )
        folder.discard_verdict()
        return earlier

    def _select(self) -> tuple[set[str], list[Vector]]:
        """The ids of all vectors that are on offer, and those vectors that are selected."""
        selection, own = self.request.selection, self._own.vectors
        if self.request.own_vectors:
            offered = self.request.own_vectors(self.profiles) + own
            return {vector["id"] for vector in offered}, selection.apply(offered)
        suites = [load_vectors(name) for name in self.profiles]
        ids = {name for suite in suites for name in suite.ids} | {vector["id"] for vector in own}
        candidates = [vector for suite in suites for vector in selection.candidates(suite)]
        try:
            return ids, selection.apply(candidates + own)
        except InputError:  # Its advice has to draw on all of the vectors.
            return ids, selection.apply([vector for suite in suites for vector in suite.vectors] + own)

    def _engine(self, settings: Settings, vectors: list[Vector]) -> Generator[Finished, None, None]:
        request = self.request
        jobs = max(request.jobs, min(request.spare_cores, len(vectors) // _VECTORS_WORTH_A_PROCESS))
        if not vectors or (jobs == 1 and not request.engine):
            return (self.run_one(settings, vector) for vector in vectors)
        self.close()
        if request.engine:
            return request.engine(settings, vectors)
        return run_in_processes(settings, vectors, jobs)

    def _stops_the_run(self, test: Test) -> bool:
        trial = {**test, "findings": [dict(finding) for finding in test["findings"]]}
        self.excuse([trial] if test["findings"] else [])
        return trial["outcome"] == "fail" or ended_in_error(trial) or broke_a_promise(trial)

    def with_rerun(self, finished: Finished) -> Finished:
        if needs_attention(finished.test):
            finished.test["rerun"] = self.rerun_command(finished.test["id"], self.request.vector_files)
        return finished

    def rerun_command(self, test_id: str, vector_files: Sequence[Path]) -> str:
        request = self.request
        words = ["rdma-conform", "run", "--select", test_id]
        words += ["--protocol", request.protocol] if request.protocol else []
        words += ["--device", request.device] if request.device else []
        words += [word for path in request.profile_files for word in ("--profile", str(path))]
        words += [word for path in vector_files for word in ("--vectors", str(path))]
        words += [word for path in request.scenario_files if is_house(test_id) for word in ("--scenarios", str(path))]
        words += ["--strict"] if request.strict else []
        words += ["--seed", str(request.seed)] if request.seed else []
        words += ["--timeout", f"{request.timeout:g}"] if request.timeout != DEFAULT_TIMEOUT else []
        return shell_join(words)

    def _options(self) -> dict[str, Any]:
        request = self.request
        return {
            "strict": request.strict,
            "seed": request.seed,
            "filtered": bool(request.own_vectors)
            or len(_of_the_suite(self._selected)) < sum(not is_house(name) for name in self._offered_ids),
            "selection": request.selection.given(),
            "selected": len(self._selected),
            **({"scenarios": self._own.digest()} if request.scenario_files else {}),
            **({"shard": str(request.shard)} if request.shard else {}),
        }

    def _results(self, tests: list[Test], earlier: Earlier) -> Results:
        request, options = self.request, self._options()
        stale = self.excuse(tests)
        limits = [FILTERED] if options["filtered"] else []
        limits += [f"this is shard {request.shard} of a run"] if request.shard and request.shard.of > 1 else []
        header = self._heading.of(request.kind, self.address, options) | {"stale_waivers": stale, "gaps": self.gaps}
        if greeting := self._greeting:
            header |= {"attached": [greeting.attached], "fingerprint": greeting.fingerprint}
            header |= {"timing_error_ns": greeting.timing_error_ns} if greeting.timing_error_ns else {}
        if earlier.tests:
            header["resumed"] = {"tests": len(earlier.tests), "started": earlier.started}
        profiles: Mapping[str, Profile | None] = self.profiles or dict.fromkeys(filter(None, [request.protocol]))
        return build_results(
            header,
            profiles,
            tests,
            failures=stale,
            gaps=self.gaps,
            limits=limits,
            house_requirements=self._own.requirements,
            require_conformant=request.require_conformant,
        )


def _of_the_suite(vectors: list[Vector]) -> list[Vector]:
    return [vector for vector in vectors if not is_house(vector["id"])]
