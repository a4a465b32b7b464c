"""Judging mutants, each in a process of its own and only up to its first kill."""

import itertools
import multiprocessing
import resource
import signal
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from proof.mutation.mutants import Mutant
from proof.mutation.reach import Reach
from proof.patched import device_class
from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.judging.findings import broke_a_promise, needs_attention
from rdma_conformance.runner.execute import run_vector

_MEMORY_BYTES = 3 << 30
_REPLY_SECONDS = 5
_PROCESSOR_SECONDS = 90

_reach: dict[str, Reach] = {}
"""Filled before the processes are forked."""


class Fate(NamedTuple):
    mutant: Mutant
    outcome: str
    """`killed`, `warned`, `crashed`, `timed out` or `survived`.

    What fails a strict run kills. A fault in an optional feature can draw no more than a warning. A vector that is not
    judged catches nothing, and nor does keeping the suite itself busy.
    """
    detail: str = ""
    broken: Sequence[str] = ()


class _Stalled(BaseException):
    """Not an Exception, so that the runner lets it through."""


def judge(mutants: Sequence[Mutant], protocols: Sequence[str], most_vectors: int | None, jobs: int) -> Iterator[Fate]:
    for protocol in protocols:
        _reach[protocol] = Reach(protocol)
    with multiprocessing.get_context("fork").Pool(jobs, maxtasksperchild=1) as pool:
        yield from pool.imap(partial(_fate_within_limits, most_vectors=most_vectors), mutants)


def _fate_within_limits(mutant: Mutant, most_vectors: int | None) -> Fate:
    resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    signal.signal(signal.SIGPROF, _stall)
    signal.setitimer(signal.ITIMER_PROF, _PROCESSOR_SECONDS)
    try:
        return _fate(mutant, most_vectors)
    except _Stalled:
        return Fate(mutant, "survived", f"stalled the suite for {_PROCESSOR_SECONDS} s")
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _stall(*_: object) -> None:
    raise _Stalled


def _fate(mutant: Mutant, most_vectors: int | None) -> Fate:
    folder = mutant.file.partition("/")[0]
    protocols = [folder] if folder in _reach else list(_reach)
    try:
        make = partial(device_class({mutant.file: mutant.source()}), protocols=protocols)
        device = PythonDevice(make, _REPLY_SECONDS)
        profiles = choose_profiles(greet(device), None)
    except Exception as error:
        return Fate(mutant, "crashed", f"on start: {error}")
    in_turn = itertools.zip_longest(*(_reach[name].vectors_for(mutant)[:most_vectors] for name in protocols))
    noticed = ""
    for vector in filter(None, itertools.chain.from_iterable(in_turn)):
        test = run_vector(vector, device, profiles[vector["protocol"]], strict=True).test
        if test["outcome"] == "fail" or broke_a_promise(test):
            return Fate(mutant, "killed", test["id"], [finding["requirement"] for finding in test["findings"]])
        if test["outcome"] == "error":
            outcome = "timed out" if "no reply" in test["cause"] else "crashed"
            return Fate(mutant, outcome, f"{test['id']}: {test['cause']}")
        if test["outcome"] == "warn":
            return Fate(mutant, "warned", test["id"], [finding["requirement"] for finding in test["findings"]])
        if not noticed and needs_attention(test):
            noticed = f"{test.get('contradiction') or test['outcome']} in {test['id']}"
    return Fate(mutant, "survived", noticed)
