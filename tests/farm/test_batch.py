"""What is said to Slurm and LSF, and what is made of their answers. Shell scripts stand in for their commands."""

import os
import signal
import sys
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from rdma_conformance.farm.batch import Lsf, Refused, Request, Slurm, import_jobqueue, script_options

pytestmark = pytest.mark.skipif(not find_spec("dask_jobqueue"), reason="needs the extra `farm`")


@pytest.fixture
def command(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    def install(name, body):
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)

    return install


def batch_system(kind, **file):
    jobqueue = import_jobqueue()
    system, job = {"slurm": (Slurm, jobqueue.slurm.SLURMJob), "lsf": (Lsf, jobqueue.lsf.LSFJob)}[kind]
    scheduler = SimpleNamespace(contact_address=None, address="tcp://127.0.0.1:1")
    options = script_options({"kind": kind, **file})
    return system(SimpleNamespace(job_cls=job, scheduler=scheduler, new_spec={"options": options}))


@pytest.mark.parametrize(
    ("kind", "walltime", "minutes", "directive"),
    [
        ("lsf", "04:00:00", None, "#BSUB -W 240"),
        ("lsf", "4:30", None, "#BSUB -W 270"),
        ("lsf", "90", None, "#BSUB -W 90"),
        ("lsf", "1-02:00:01", None, "#BSUB -W 1561"),
        ("lsf", "4:30/hostA", None, "#BSUB -W 4:30/hostA"),
        ("lsf", None, 60, "#BSUB -W 60"),
        ("slurm", "04:00:00", None, "#SBATCH -t 04:00:00"),
        ("slurm", None, 60, "#SBATCH -t 60"),
        ("slurm", None, None, "#SBATCH --mem=1100M"),
    ],
)
def test_limits_are_written_as_the_batch_system_reads_them(command, tmp_path, kind, walltime, minutes, directive):
    command("sbatch", f"cat > {tmp_path}/script; echo '71;cluster'")
    command("bsub", f"cat > {tmp_path}/script; echo '2 licences'; echo 'Job <71> is submitted to queue <sim>.'")
    assert batch_system(kind, walltime=walltime).submit("worker-1", Request(1100 << 20, minutes)) == "71"
    assert directive in (tmp_path / "script").read_text().splitlines()


@pytest.mark.parametrize(("kind", "name"), [("slurm", "sbatch"), ("lsf", "bsub")])
def test_a_refusal_has_the_batch_systems_words(command, kind, name):
    command(name, "echo 'sim: No such queue.' >&2; exit 255")
    with pytest.raises(Refused, match="sim: No such queue"):
        batch_system(kind).submit("worker-1", Request(1 << 30))


@pytest.mark.parametrize(
    ("kind", "line", "phase", "seconds_left"),
    [
        ("slurm", "7|PENDING|30:00|0|Resources", "queued", 1800),
        ("slurm", "7|RUNNING|1-00:00:05|0|None", "running", 86405),
        ("slurm", "7|RUNNING|UNLIMITED|0|None", "running", None),
        ("slurm", "7|COMPLETING|INVALID|0|TimeLimit", "running", None),
        ("slurm", "7|TIMEOUT|INVALID|15|TimeLimit", "out of time", None),
        ("slurm", "7|OUT_OF_MEMORY|29:56|253|OutOfMemory", "out of memory", 1796),
        ("slurm", "7|FAILED|29:56|9|JobLaunchFailure", "out of memory", 1796),
        ("slurm", "7|FAILED|29:56|35072|NonZeroExitCode", "out of memory", 1796),
        ("slurm", "7|FAILED|29:56|256|NonZeroExitCode", "ended", 1796),
        ("slurm", "7|CANCELLED|29:56|9|None", "ended", 1796),
        ("slurm", "7|PREEMPTED|29:56|15|None", "evicted", 1796),
        ("lsf", "7|PEND|-|-|-", "queued", None),
        ("lsf", "7|RUN|3:59 L|-|-", "running", 14340),
        ("lsf", "7|EXIT|-|140|TERM_RUNLIMIT: job killed after reaching LSF run time limit", "out of time", None),
        ("lsf", "7|EXIT|-|130|TERM_MEMLIMIT: job killed after reaching LSF memory usage limit", "out of memory", None),
        ("lsf", "7|EXIT|-|130|TERM_PREEMPT: job killed after preemption", "evicted", None),
        ("lsf", "7|EXIT|-|1|-", "ended", None),
    ],
)
def test_a_jobs_state_says_why_it_ended(command, kind, line, phase, seconds_left):
    command("squeue" if kind == "slurm" else "bjobs", f"echo '{line}'")
    state = batch_system(kind).states()["7"]
    assert (state.phase, state.seconds_left) == (phase, seconds_left)


def test_dask_jobqueue_does_not_take_over_ctrl_c(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("dask_jobqueue")]:
        monkeypatch.delitem(sys.modules, name)
    handler = signal.getsignal(signal.SIGINT)
    import_jobqueue()
    assert signal.getsignal(signal.SIGINT) is handler
