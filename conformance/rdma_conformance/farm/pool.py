"""Keeps a run supplied with workers: one batch job each, replaced before it expires and enlarged when it is killed.

A worker has one vector at a time, so that it is always known which vector a job was running when it ended.
"""

import contextlib
import itertools
import math
import re
import time
from collections import deque
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from rdma_conformance.errors import InputError
from rdma_conformance.farm.batch import BatchSystem, JobState, Refused, Request
from rdma_conformance.farm.dask_tasks import WORKERS_DIED, NoWorkers
from rdma_conformance.farm.sizing.units import format_memory
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.worker import Finished
from rdma_conformance.vectors import Vector, is_long

MOST_DEATHS = 4
"""Of jobs that end for no known reason: those that one vector may cost, and those in a row that may never connect."""
GROWTH = 2

_ROUND_SECONDS = 0.2
_SUBMISSIONS_A_ROUND = 10
_POLL_SECONDS = 10
_URGENT_POLL_SECONDS = 1
_RESUBMIT_SECONDS = 30
_LEAVING_SECONDS = 30
_EXPLANATION_SECONDS = 90
"""How long the batch system may take to say why a worker went. Slurm lets a job take 30 s to die, by default."""
_DEVICE_KILLED = re.compile(r"killed by signal 9\b|exited with status 137\b")
"""All that a surviving worker sees of a kill for memory. A shell around the device turns the signal into 137."""


class Workers(Protocol):
    """The connected workers, by name."""

    def connected(self) -> Collection[str]: ...

    def start(self, name: str, vector: Vector) -> None: ...

    def next_result(self, seconds: float) -> tuple[str, Finished] | None: ...

    def dismiss(self, name: str) -> None:
        """Have it close its device and disconnect."""

    def forget(self, name: str) -> None:
        """Give up what it was doing."""


@dataclass(frozen=True)
class Limits:
    jobs: int
    first: Request
    largest: Request
    patience: float


@dataclass(eq=False)
class _Work:
    vector: Vector
    needs: Request
    needs_new_job: bool = False
    deaths: int = 0


@dataclass
class _Job:
    id: str
    name: str
    request: Request
    state: JobState | None = None
    connected_at: float | None = None
    lost_at: float | None = None
    expires_at: float = math.inf
    leaves_by: float | None = None
    """Set when it is dismissed."""
    work: _Work | None = None
    work_started_at: float = 0
    vectors_done: int = 0

    @property
    def is_connected(self) -> bool:
        return self.connected_at is not None and self.lost_at is None


class Pool:
    def __init__(
        self,
        batch: BatchSystem,
        workers: Workers,
        limits: Limits,
        tell: Callable[[str], None],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._batch, self._workers, self._limits, self._tell, self._now = batch, workers, limits, tell, clock
        self._request, self._largest = limits.first, limits.largest
        self._accepted: Request | None = None
        """The latest request that the batch system took."""
        self._jobs: dict[str, _Job] = {}
        self._names = (f"worker-{number}" for number in itertools.count(1))
        self._queue: deque[_Work] = deque()
        self._results: deque[Finished] = deque()
        self._told: set[str] = set()
        self._longest_vector = 0.0
        self._false_starts = 0
        self._staffed_at = clock()
        self._polled_at = self._refused_at = -math.inf
        self.lacked_memory = False
        """Whether a vector was given up for memory, so that the peaks seen are too low."""

    def run(self, vectors: Sequence[Vector]) -> Generator[Finished, None, None]:
        self._queue.extend(_Work(vector, self._request) for vector in sorted(vectors, key=is_long, reverse=True))
        left, next_round = len(vectors), self._now()
        while left:
            if self._now() >= next_round:
                self._round()
                next_round = self._now() + _ROUND_SECONDS
            if result := self._workers.next_result(_ROUND_SECONDS):
                self._take(self._jobs[result[0]], result[1])
            while self._results:
                left -= 1
                yield self._results.popleft()

    def close(self) -> None:
        self._cancel(list(self._jobs.values()))

    def _round(self) -> None:
        self._call_the_roll()
        self._poll()
        for job in self._jobs.values():
            self._employ(job)
        self._submit()
        if any(job.connected_at is not None for job in self._jobs.values()):
            self._staffed_at = self._now()
        elif self._now() - self._staffed_at > self._limits.patience:
            states = sorted({job.state.words for job in self._jobs.values() if job.state})
            raise NoWorkers(
                f"no worker has run for {self._limits.patience:g} s, which is the cluster file's patience"
                + (f" (the jobs are {'; '.join(states)})" if states else "")
            )

    def _call_the_roll(self) -> None:
        connected = self._workers.connected()
        for job in self._jobs.values():
            if job.connected_at is None and job.name in connected:
                job.connected_at, job.state, self._false_starts = self._now(), None, 0
            elif job.is_connected and job.name not in connected:
                job.lost_at = self._now()
                self._workers.forget(job.name)
        self._cancel(
            [job for job in self._jobs.values() if job.leaves_by and (job.lost_at or self._now() > job.leaves_by)]
        )

    def _poll(self) -> None:
        """Ask the batch system seldom, unless a worker has just come or gone."""
        now, jobs = self._now(), list(self._jobs.values())
        is_urgent = any(job.lost_at is not None or (job.is_connected and not job.state) for job in jobs)
        if not jobs or now - self._polled_at < (_URGENT_POLL_SECONDS if is_urgent else _POLL_SECONDS):
            return
        self._polled_at = now
        try:
            states = self._batch.states()
        except Refused as error:
            self._tell_once(f"the jobs' states are unknown: {error}")
            states = {}
        for job in jobs:
            state = job.state = states.get(job.id, JobState("running", "not listed"))
            if state.phase == "running" and state.seconds_left is not None:
                job.expires_at = now + state.seconds_left
            if state.phase == "queued" and job.lost_at is not None:
                self._bury(job, JobState("evicted", "queued again"))
            elif state.phase not in ("queued", "running"):
                self._bury(job, state)
            elif job.lost_at is not None and now - job.lost_at > _EXPLANATION_SECONDS:
                self._bury(job, JobState("ended", "its worker was lost"))

    def _employ(self, job: _Job) -> None:
        """Give an idle worker the first vector that it can take, or else let it go."""
        if not job.is_connected or job.work or job.leaves_by:
            return
        work = next((work for work in self._queue if self._suits(job, work)), None)
        if work is None or self._expires_soon(job):
            self._dismiss(job)
            return
        self._queue.remove(work)
        job.work, job.work_started_at = work, self._now()
        self._workers.start(job.name, work.vector)

    def _dismiss(self, job: _Job) -> None:
        job.leaves_by = self._now() + _LEAVING_SECONDS
        self._workers.dismiss(job.name)

    @staticmethod
    def _suits(job: _Job, work: _Work) -> bool:
        return job.request.covers(work.needs) and not (work.needs_new_job and job.vectors_done)

    def _expires_soon(self, job: _Job) -> bool:
        """Whether another vector might not fit. A job is used for at least one vector, and half of its time."""
        if not job.vectors_done or job.connected_at is None or job.expires_at == math.inf:
            return False
        span = job.expires_at - job.connected_at
        return job.expires_at - self._now() < min(max(span / 10, self._longest_vector * 1.5), span / 2)

    def _take(self, job: _Job, finished: Finished) -> None:
        work, job.work = job.work, None
        assert work
        if _DEVICE_KILLED.search(finished.test.get("cause", "")):
            self._dismiss(job)
            self._retry_with_more_memory(job, work, finished)
            return
        job.vectors_done += 1
        self._longest_vector = max(self._longest_vector, self._now() - job.work_started_at)
        self._results.append(finished)
        self._employ(job)

    def _bury(self, job: _Job, state: JobState) -> None:
        """Decide from the way in which a job ended what becomes of its vector."""
        self._cancel([job])
        work = job.work
        if job.connected_at is None:
            self._note_false_start(job, state)
        elif work is None:
            return
        elif state.phase == "out of memory":
            cause = f"its job was killed for memory with {format_memory(job.request.memory)}; raise max_memory"
            self._retry_with_more_memory(job, work, Finished(not_run(work.vector, "error", cause)))
        elif state.phase == "out of time":
            self._retry_with_more_time(job, work)
        else:
            work.deaths += state.phase != "evicted"
            if work.deaths < MOST_DEATHS:
                self._retry(work, f"job {job.id} ended ({state.words})")
            else:
                self._give_up(work, f"{WORKERS_DIED} (job {job.id}: {state.words})")

    def _note_false_start(self, job: _Job, state: JobState) -> None:
        if state.phase == "out of memory" and (larger := self._with_more_memory(job.request)):
            self._request = self._request.at_least(larger)
            self._tell_once(f"a worker cannot start in {format_memory(job.request.memory)}; asking for {larger}")
            return
        self._false_starts += state.phase != "evicted"
        message = f"job {job.id} ended ({state.words}) before its worker connected; the job's log may say why"
        if self._false_starts >= MOST_DEATHS and not any(other.is_connected for other in self._jobs.values()):
            raise NoWorkers(message)
        if self._false_starts >= MOST_DEATHS:
            self._refused_at = self._now()
        elif self._false_starts == 1:
            self._tell(message)

    def _with_more_memory(self, request: Request) -> Request | None:
        memory = min(request.memory * GROWTH, self._largest.memory)
        return replace(request, memory=memory) if memory > request.memory else None

    def _retry_with_more_memory(self, job: _Job, work: _Work, failure: Finished) -> None:
        if larger := self._with_more_memory(job.request):
            work.needs = larger
            self._retry(work, f"job {job.id} ran out of its {format_memory(job.request.memory)}")
        else:
            self.lacked_memory = True
            self._results.append(failure)

    def _retry_with_more_time(self, job: _Job, work: _Work) -> None:
        """A vector first gets a whole job to itself. Only if that is not enough is the time limit at fault."""
        work.needs_new_job = True
        if not job.vectors_done:
            minutes = min((job.request.minutes or 0) * GROWTH, self._largest.minutes or 0)
            if minutes <= (job.request.minutes or 0):
                self._give_up(work, "it takes longer than the time limit of a whole job; raise walltime")
                return
            work.needs = replace(job.request, minutes=minutes)
        self._retry(work, f"job {job.id} reached its time limit")

    def _retry(self, work: _Work, why: str) -> None:
        """All later jobs ask for what this vector needs, because the other vectors are likely to need it too."""
        self._request = self._request.at_least(work.needs)
        self._queue.appendleft(work)
        self._tell(f"{why}; {work.vector['id']} runs again, and new jobs ask for {self._request}")

    def _give_up(self, work: _Work, cause: str) -> None:
        self._results.append(Finished(not_run(work.vector, "error", cause)))

    def _submit(self) -> None:
        if self._now() - self._refused_at < _RESUBMIT_SECONDS:
            return
        coming = sum(job.connected_at is None for job in self._jobs.values())
        for _ in range(min(self._limits.jobs - len(self._jobs), len(self._queue) - coming, _SUBMISSIONS_A_ROUND)):
            name = next(self._names)
            try:
                self._jobs[name] = _Job(self._batch.submit(name, self._request), name, self._request)
            except Refused as error:
                self._after_refusal(f"the batch system refused a job of {self._request}: {error}")
                return
            self._accepted = self._request

    def _after_refusal(self, message: str) -> None:
        """Go on with the jobs that there are, or else with smaller ones. A run that has neither waits for a while."""
        self._refused_at = self._now()
        if self._accepted is None:
            raise InputError(message)
        self._tell_once(message)
        if not self._jobs and self._request != self._accepted:
            self._request = self._largest = self._accepted
            self._refused_at = -math.inf
            for work in [work for work in self._queue if not self._accepted.covers(work.needs)]:
                self._queue.remove(work)
                self.lacked_memory = True
                self._give_up(work, message)

    def _cancel(self, jobs: list[_Job]) -> None:
        for job in jobs:
            del self._jobs[job.name]
            self._workers.forget(job.name)
        if jobs:
            with contextlib.suppress(Refused):  # They complain of jobs that have already ended.
                self._batch.cancel([job.id for job in jobs])

    def _tell_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self._tell(message)
