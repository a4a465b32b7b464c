"""The pool's decisions, on a simulated farm with a clock of its own."""

import contextlib
from dataclasses import dataclass

import pytest

from rdma_conformance.errors import InputError
from rdma_conformance.farm.batch import JobState, Refused, Request
from rdma_conformance.farm.dask_tasks import WORKERS_DIED, NoWorkers
from rdma_conformance.farm.pool import Limits, Pool
from rdma_conformance.session.worker import Finished
from rdma_conformance.vectors import load_vectors

GIB = 1 << 30


@dataclass
class Load:
    """What a vector takes. `ends_job` is how it ends the jobs that run it, the first `times` times."""

    seconds: float = 5
    memory: int = 0
    ends_job: str | None = None
    times: int = 99


@dataclass
class SimulatedJob:
    request: Request
    starts_at: float
    expires_at: float
    ending: str | None = None
    has_left: bool = False
    vector: str | None = None
    done_at: float = 0


class Farm:
    """Both the batch system and the workers. A job's id is its worker's name."""

    def __init__(self, loads, walltime=600, queueing=3, refuses=None, kills_device_only=False, start_up=None):
        self.vectors = load_vectors("mrc").vectors[: len(loads)]
        self.loads = {vector["id"]: load for vector, load in zip(self.vectors, loads, strict=True)}
        self.walltime, self.queueing, self.refuses, self.kills_device_only = (
            walltime,
            queueing,
            refuses,
            kills_device_only,
        )
        self.start_up = start_up or Load()
        self.now, self.jobs, self.requests, self.endings, self.told, self.most_jobs = 0, {}, [], [], [], 0

    def run(self, jobs=1, minutes=None, patience=600):
        """Each vector's cause of error, or None."""
        limits = Limits(jobs, Request(GIB, minutes), Request(4 * GIB, minutes and 4 * minutes), patience)
        with contextlib.closing(Pool(self, self, limits, self.told.append, lambda: self.now)) as pool:
            tests = [finished.test for finished in pool.run(self.vectors)]
        assert sorted(test["id"] for test in tests) == sorted(self.loads), "each vector has one result"
        assert self.most_jobs <= jobs and not self.jobs
        causes = {test["id"]: test.get("cause") for test in tests}
        return [causes[name] for name in self.loads]

    def submit(self, name, request):
        if self.refuses and (message := self.refuses(self, request)):
            raise Refused(message)
        start = self.now + self.queueing
        job = self.jobs[name] = SimulatedJob(request, start, start + ((request.minutes or 0) * 60 or self.walltime))
        self._strain(job, self.start_up)
        self.requests.append(request)
        self.most_jobs = max(self.most_jobs, len(self.jobs))
        return name

    def states(self):
        def state(job):
            phase = "queued" if self.now < job.starts_at else job.ending or "running"
            return JobState(phase, phase.upper(), job.expires_at - self.now)

        return {name: state(job) for name, job in self.jobs.items()}

    def cancel(self, ids):
        for name in ids:
            del self.jobs[name]

    def connected(self):
        return {
            name for name, job in self.jobs.items() if self.now >= job.starts_at and not (job.ending or job.has_left)
        }

    def start(self, name, vector):
        job, load = self.jobs[name], self.loads[vector["id"]]
        assert job.vector is None
        job.vector, job.done_at = vector["id"], self.now + load.seconds
        self._strain(job, load)

    def next_result(self, seconds):
        self.now += 1
        for name in sorted(self.connected()):
            job = self.jobs[name]
            if self.now >= job.expires_at:
                self._end(job, "out of time")
            elif job.vector and self.now >= job.done_at:
                test, job.vector = {"id": job.vector}, None
                if self.loads[test["id"]].memory > job.request.memory:
                    test["cause"] = "the device was killed by signal 9 (Killed)"
                return name, Finished(test)
        return None

    def dismiss(self, name):
        self.jobs[name].has_left = True

    def forget(self, name):
        pass

    def _strain(self, job, load):
        if load.memory > job.request.memory and not self.kills_device_only:
            self._end(job, "out of memory")
        elif load.ends_job and load.times:
            load.times -= 1
            self._end(job, load.ends_job)

    def _end(self, job, phase):
        job.ending = phase
        self.endings.append(phase)


def test_a_run_of_many_time_limits_replaces_its_workers_before_they_expire():
    farm = Farm([Load(seconds=50 + n % 3 * 20) for n in range(60)])
    assert farm.run(jobs=3) == [None] * 60
    assert len(farm.requests) > 6 and set(farm.requests) == {Request(GIB)}
    assert farm.endings == []


def test_a_vector_cut_short_by_the_time_limit_runs_again_with_the_same_memory():
    farm = Farm([Load(200), Load(500), Load(), Load()])
    assert farm.run() == [None] * 4
    assert farm.endings == ["out of time"] and set(farm.requests) == {Request(GIB)}


def test_a_vector_that_outlasts_a_whole_job_names_walltime_and_costs_no_other():
    first, too_long, last = Farm([Load(), Load(700), Load()]).run()
    assert first is last is None and "raise walltime" in too_long


def test_a_time_limit_that_the_user_did_not_set_grows():
    farm = Farm([Load(200), Load()])
    assert farm.run(minutes=1) == [None] * 2
    assert [request.minutes for request in farm.requests][:3] == [1, 2, 4]
    assert {request.memory for request in farm.requests} == {GIB}


@pytest.mark.parametrize("kills_device_only", [False, True])
def test_memory_doubles_up_to_the_limit(kills_device_only):
    farm = Farm([Load(), Load(memory=3 * GIB), Load(memory=5 * GIB), Load()], kills_device_only=kills_device_only)
    causes = farm.run()
    assert [bool(cause) for cause in causes] == [False, False, True, False] and "killed" in causes[2]
    assert [request.memory // GIB for request in farm.requests] == [1, 2, 4, 4]


def test_workers_that_cannot_start_in_their_memory_get_more():
    farm = Farm([Load()] * 4, start_up=Load(memory=2 * GIB))
    assert farm.run(jobs=4) == [None] * 4
    assert [request.memory // GIB for request in farm.requests] == [1] * 4 + [2] * 4


def test_a_vector_is_blamed_for_crashes_but_not_for_evictions():
    farm = Farm([Load(ends_job="evicted", times=9), Load(ends_job="ended"), Load(ends_job="ended", times=1)])
    evicted, crashing, unlucky = farm.run()
    assert evicted is unlucky is None and crashing.startswith(WORKERS_DIED)
    assert set(farm.requests) == {Request(GIB)}


def test_a_refused_first_submission_ends_the_run_at_once():
    farm = Farm([Load()], refuses=lambda farm, request: "invalid partition")
    with pytest.raises(InputError, match="invalid partition"):
        farm.run()
    assert farm.now == 0


def test_a_limit_on_submissions_is_told_once_and_the_run_goes_on():
    farm = Farm([Load(30)] * 9, refuses=lambda farm, request: len(farm.jobs) >= 2 and "QOSMaxSubmitJobPerUserLimit")
    assert farm.run(jobs=5) == [None] * 9
    assert len(farm.told) == 1 and "QOSMaxSubmit" in farm.told[0]


def test_more_memory_than_any_node_has_costs_only_the_vector_that_needs_it():
    farm = Farm([Load(memory=2 * GIB), Load()], refuses=lambda farm, request: request.memory > GIB and "no such node")
    hungry, other = farm.run()
    assert "no such node" in hungry and other is None


def test_jobs_that_end_before_their_workers_connect_do_not_use_up_the_patience():
    farm = Farm([Load()], start_up=Load(ends_job="ended"))
    with pytest.raises(NoWorkers, match="before its worker connected"):
        farm.run()
    assert farm.now < 60 and not farm.jobs


def test_jobs_that_stay_in_the_queue_are_given_up_with_their_state():
    farm = Farm([Load()], queueing=1000)
    with pytest.raises(NoWorkers, match=r"30 s.*QUEUED"):
        farm.run(patience=30)
    assert not farm.jobs
