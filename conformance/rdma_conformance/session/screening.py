"""Trying a user's own vectors on the reference first, in a process that is capped in memory and processor time.

A step may loop or allocate by any of its arguments before the bench and its budget hear of it. The kernel's limits
catch that, whatever the step and the argument are called.
"""

import contextlib
import multiprocessing
import resource
import signal
from collections.abc import Mapping, Sequence
from functools import partial
from multiprocessing.connection import Connection as Pipe
from pathlib import Path

from rdma_conformance.devices.base import DeviceHandle, Op, Result
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.runner.budget import LONG, USUAL, OverBudget
from rdma_conformance.runner.execute import Run, run_vector
from rdma_conformance.runner.own_steps import is_own_step, steps_for
from rdma_conformance.runner.sources import file_and_line
from rdma_conformance.session.forecast import foreseen_excess, run_within
from rdma_conformance.session.plan import stand_ins
from rdma_conformance.spec.expressions import substitute
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector, is_long

MAX_MEMORY = 2 << 30
MAX_SECONDS_BETWEEN_REQUESTS = 10.0
_QUICK_SECONDS = 0.2
"""Nearly every vector is done by then. Of one that is not, the cost is forecast before it is run to its end."""


def screen(vectors: Sequence[Vector], profiles: Mapping[str, Profile]) -> None:
    """Raise InputError for the first vector that passes a limit, and for a scenario whose step cannot be played."""
    receiving, sending = multiprocessing.Pipe(duplex=False)
    trial = multiprocessing.get_context("fork").Process(target=_try_all, args=(vectors, profiles, sending))
    trial.start()
    sending.close()
    try:
        for vector in vectors:
            try:
                excess = receiving.recv()
            except EOFError:
                trial.join()
                excess = _why_ended(trial.exitcode)
            if excess:
                where = f"{file_and_line(vector['source'], excess)}: " if "source" in vector else ""
                raise InputError(f"{where}{vector['id']}: {excess}")
    finally:
        receiving.close()
        trial.kill()
        trial.join()


def _why_ended(status: int | None) -> str:
    if status == -signal.SIGPROF:
        return f"a step passed the limit of {MAX_SECONDS_BETWEEN_REQUESTS:g} s of work between requests to the device"
    return f"trying it on the reference ended with status {status}"


def _try_all(vectors: Sequence[Vector], profiles: Mapping[str, Profile], results: Pipe) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    devices = {name: _Timed(stand_ins(profile)[0][0]) for name, profile in profiles.items()}
    _cap_memory()
    for vector in vectors:
        results.send(_excess(vector, devices[vector["protocol"]], profiles[vector["protocol"]]))


def _excess(vector: Vector, device: DeviceHandle, profile: Profile) -> str | None:
    out_of_memory = f"the vector passed the limit of {MAX_MEMORY >> 20:,} MB of memory"
    play = partial(run_vector, device=device, profile=profile)
    try:
        if not (run := run_within(_QUICK_SECONDS, play, vector)):
            bound = vector | {"steps": substitute(vector["steps"], profile.symbols)}
            if excess := foreseen_excess(bound, play, LONG if is_long(vector) else USUAL):
                return excess
            run = play(vector)
    except MemoryError:
        return out_of_memory
    if isinstance(run.trouble, MemoryError):
        return out_of_memory
    return run.test["cause"] if isinstance(run.trouble, OverBudget) else _mistake(vector, run)


def _mistake(vector: Vector, run: Run) -> str | None:
    """Such as a value that does not fit its field. A user's own step may need more than the reference has."""
    if "source" not in vector or not (run.bench and run.bench.ledger.step and run.trouble):
        return None
    step = run.bench.ledger.step
    if is_own_step(steps_for(vector)[step.partition(", ")[2]]) or isinstance(run.trouble, DeviceError):
        return None
    return (
        f"{step}, cannot be run, even on the reference. Check its arguments, and the steps that it builds on: "
        f"{run.trouble!r:.200}"
    )


def _cap_memory() -> None:
    # Without /proc there is no way to know what is in use, and with a lower cap already in force no need.
    with contextlib.suppress(OSError, ValueError):
        in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        cap, most = resource.getrlimit(resource.RLIMIT_AS)
        if cap == resource.RLIM_INFINITY or cap > in_use + MAX_MEMORY:
            resource.setrlimit(resource.RLIMIT_AS, (in_use + MAX_MEMORY, most))


class _Timed(DeviceHandle):
    """Each request winds up the timer that ends this process."""

    def __init__(self, device: DeviceHandle) -> None:
        self._device = device

    def exchange(self, ops: list[Op]) -> list[Result]:
        signal.setitimer(signal.ITIMER_PROF, MAX_SECONDS_BETWEEN_REQUESTS)
        return self._device.exchange(ops)

    def close(self) -> None:
        self._device.close()
