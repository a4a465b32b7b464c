"""Slurm, LSF and this machine as batch systems: submit a worker's job, ask how it is doing, and cancel it.

dask-jobqueue writes the job scripts. They are submitted here, because it hides why a submission was refused.
"""

import contextlib
import math
import os
import re
import signal
import subprocess
import sys
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from rdma_conformance.farm.sizing.units import format_memory

Phase = Literal["queued", "running", "out of time", "out of memory", "evicted", "ended"]

_COMMAND_SECONDS = 120
_NO_DASK_MEMORY_LIMIT = ["--memory-limit", "0"]
"""Dask would idle a worker near its limit for good, as it has no data to spill. A kill is at least retried."""
_SCRIPT_OPTIONS = {
    "queue": "queue",
    "directives": "job_extra_directives",
    "prologue": "job_script_prologue",
    "logs": "log_directory",
}


class Refused(Exception):
    """A command of the batch system failed. The message has its own words."""


@dataclass(frozen=True)
class Request:
    """What a job asks for. Without `minutes`, its time limit is not ours to choose."""

    memory: int
    minutes: int | None = None

    def covers(self, other: "Request") -> bool:
        return self.memory >= other.memory and (self.minutes or 0) >= (other.minutes or 0)

    def at_least(self, other: "Request") -> "Request":
        return Request(max(self.memory, other.memory), max(self.minutes or 0, other.minutes or 0) or None)

    def __str__(self) -> str:
        return format_memory(self.memory) + (f" and {self.minutes} minutes" if self.minutes else "")


@dataclass(frozen=True)
class JobState:
    phase: Phase
    words: str
    """As the batch system puts it."""
    seconds_left: float | None = None


class BatchSystem(Protocol):
    def submit(self, name: str, request: Request) -> str:
        """Queue a job for a worker of this name, and return its id."""

    def states(self) -> dict[str, JobState]:
        """By id, for at least those of our jobs that the system still remembers."""

    def cancel(self, ids: Collection[str]) -> None: ...


def slurm_seconds(text: str) -> int | None:
    """The time in `M`, `M:S`, `H:M:S`, `D-H`, `D-H:M` or `D-H:M:S`. None for any other text, such as UNLIMITED."""
    if not (match := re.fullmatch(r"(?:(\d{1,9})-)?(\d{1,9}(?::\d{1,9}){0,2})", text.strip())):
        return None
    parts = [int(part) for part in match[2].split(":")]
    units = (3600, 60, 1) if match[1] or len(parts) == 3 else (60, 1)
    return int(match[1] or 0) * 86400 + sum(part * unit for part, unit in zip(parts, units, strict=False))


def walltime_minutes(kind: str, text: str) -> int | None:
    """Two numbers are minutes and seconds to Slurm, but hours and minutes to LSF."""
    is_lsf_form = kind == "lsf" and re.fullmatch(r"\d+:\d+", text.strip())
    seconds = slurm_seconds(f"{text.strip()}:00" if is_lsf_form else text)
    return math.ceil(seconds / 60) if seconds else None


def import_jobqueue() -> Any:
    """Importing dask-jobqueue makes Ctrl-C exit with 0, which a gate would take for a pass, so that is undone."""
    handler = signal.getsignal(signal.SIGINT)
    import dask_jobqueue

    signal.signal(signal.SIGINT, handler)
    return dask_jobqueue


def configured(kind: str, key: str) -> Any:
    """A setting of dask-jobqueue, from the user's Dask configuration or else its default."""
    import dask

    import_jobqueue()
    return dask.config.get(f"jobqueue.{kind}.{key}")


def script_options(file: dict[str, Any]) -> dict[str, Any]:
    """The arguments of dask-jobqueue's classes for a cluster file. Dask's own configuration fills in the rest."""
    kind = file["kind"]
    options = {theirs: file[ours] for ours, theirs in _SCRIPT_OPTIONS.items() if ours in file}
    if "account" in file:
        options["account" if kind == "slurm" else "project"] = file["account"]
    if walltime := file.get("walltime"):
        options["walltime"] = (walltime_minutes(kind, walltime) or walltime) if kind == "lsf" else walltime
    extra = [*configured(kind, "worker-extra-args"), *_NO_DASK_MEMORY_LIMIT]
    # Without a nanny a job ends with its worker, and the batch system can say why.
    return options | {"cores": 1, "processes": 1, "nanny": False, "worker_extra_args": extra}


class Slurm:
    def __init__(self, cluster: Any) -> None:
        self._cluster = cluster

    def submit(self, name: str, request: Request) -> str:
        # dask-jobqueue would round 1100M up to 2G.
        job = _job(self._cluster, name, request, job_mem=format_memory(request.memory))
        return _job_id(r"^(\d+)(?:;\S+)?$", _call(["sbatch", "--parsable"], job.job_script()))

    def states(self) -> dict[str, JobState]:
        columns = "--Format=JobID:|,State:|,TimeLeft:|,exit_code:|,Reason:"
        listing = _call(["squeue", "--noheader", "--all", "--states=all", f"--user={os.getuid()}", columns])
        return {
            job_id: JobState(
                self._phase(state, status), state + (f", {reason}" if reason != "None" else ""), slurm_seconds(left)
            )
            for job_id, state, left, status, reason in _rows(listing, 5)
        }

    def cancel(self, ids: Collection[str]) -> None:
        _call(["scancel", *ids])

    @staticmethod
    def _phase(state: str, wait_status: str) -> Phase:
        match state:
            case "PENDING" | "CONFIGURING":
                return "queued"
            case "TIMEOUT" | "DEADLINE":
                return "out of time"
            case "OUT_OF_MEMORY":
                return "out of memory"
            case "PREEMPTED" | "NODE_FAIL" | "BOOT_FAIL":
                return "evicted"
            case "FAILED" if wait_status in (str(signal.SIGKILL.value), str((128 + signal.SIGKILL) << 8)):
                return "out of memory"  # Without cgroups, SIGKILL is all that Slurm records of it.
            case "FAILED" | "CANCELLED" | "COMPLETED":
                return "ended"
        return "running"


class Lsf:
    def __init__(self, cluster: Any) -> None:
        self._cluster = cluster

    def submit(self, name: str, request: Request) -> str:
        job = _job(self._cluster, name, request)
        if job.use_stdin:
            return _job_id(r"Job <(\d+)>", _call(["bsub"], job.job_script()))
        with job.job_file() as path:
            return _job_id(r"Job <(\d+)>", _call(["bsub", path]))

    def states(self) -> dict[str, JobState]:
        listing = _call(["bjobs", "-a", "-noheader", "-o", "jobid stat time_left exit_code exit_reason delimiter='|'"])
        states = {}
        for job_id, state, left, status, reason in _rows(listing, 5):
            limit = re.fullmatch(r"(\d+):(\d+) L", left)
            seconds = int(limit[1]) * 3600 + int(limit[2]) * 60 if limit else None
            words = state + (f", {reason}" if reason != "-" else "")
            states[job_id] = JobState(self._phase(state, status, reason), words, seconds)
        return states

    def cancel(self, ids: Collection[str]) -> None:
        _call(["bkill", *ids])

    @staticmethod
    def _phase(state: str, status: str, reason: str) -> Phase:
        if state not in ("EXIT", "DONE"):
            return "queued" if state in ("PEND", "PSUSP") else "running"
        if re.search("RUNLIMIT|CPULIMIT|DEADLINE|time limit|CPU usage limit", reason):
            return "out of time"
        if re.search("MEMLIMIT|SWAP|memory usage limit", reason) or (reason, status) == ("-", "137"):
            return "out of memory"
        return "evicted" if re.search("(?i)preempt|requeue", reason) else "ended"


class Local:
    """Jobs are processes of this machine, and are killed when they exceed their memory."""

    def __init__(self, cluster: Any) -> None:
        self._address = cluster.scheduler_address
        self._jobs: dict[str, tuple[Any, Request]] = {}

    def submit(self, name: str, request: Request) -> str:
        import psutil

        command = [sys.executable, "-m", "distributed.cli.dask_worker", self._address, "--name", name]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1", "--death-timeout", "60"]
        command += _NO_DASK_MEMORY_LIMIT
        process = psutil.Popen(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL, start_new_session=True)
        self._jobs[str(process.pid)] = process, request
        return str(process.pid)

    def states(self) -> dict[str, JobState]:
        return {job_id: self._state(*job) for job_id, job in self._jobs.items()}

    def cancel(self, ids: Collection[str]) -> None:
        for job_id in ids:
            self._kill(self._jobs.pop(job_id)[0])

    def _state(self, process: Any, request: Request) -> JobState:
        import psutil

        with contextlib.suppress(psutil.Error):
            if sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) > request.memory:
                self._kill(process)
        if (status := process.poll()) is None:
            return JobState("running", "running")
        return JobState("out of memory" if status == -signal.SIGKILL else "ended", f"status {status}")

    @staticmethod
    def _kill(process: Any) -> None:
        import psutil

        with contextlib.suppress(psutil.Error):
            for each in (process, *process.children(recursive=True)):
                each.kill()
        process.wait()


def _job(cluster: Any, name: str, request: Request, **options: Any) -> Any:
    """dask-jobqueue's job for the cluster. Both batch systems read a bare walltime as minutes."""
    options |= {"name": name, "memory": f"{request.memory} B"}
    options |= {"walltime": request.minutes} if request.minutes else {}
    address = cluster.scheduler.contact_address or cluster.scheduler.address
    return cluster.job_cls(address, **cluster.new_spec["options"] | options)


def _call(command: list[str], script: str = "") -> str:
    try:
        done = subprocess.run(
            command, input=script, capture_output=True, text=True, errors="replace", timeout=_COMMAND_SECONDS
        )
    except OSError as error:
        raise Refused(f"cannot run {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise Refused(f"{command[0]} did not answer within {_COMMAND_SECONDS} s") from None
    if done.returncode:
        raise Refused((done.stderr + done.stdout).strip() or f"{command[0]} exited with status {done.returncode}")
    return done.stdout


def _job_id(pattern: str, answer: str) -> str:
    if not (match := re.search(pattern, answer, re.MULTILINE)):
        raise Refused(f"its answer names no job: {answer.strip()!r}")
    return match[1]


def _rows(listing: str, columns: int) -> list[list[str]]:
    rows = ([cell.strip() for cell in line.split("|", columns - 1)] for line in listing.splitlines())
    return [row for row in rows if len(row) == columns]
