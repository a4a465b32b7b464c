"""How `check` goes about its work: in one process or several, or following a pipe. And the figures that it prints."""

import contextlib
import os
import signal
import sys
from collections.abc import Iterator, Sequence
from functools import partial

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.endpoints import EndpointLedger
from rdma_conformance.captures.reading import STANDARD_INPUT, CaptureFile
from rdma_conformance.captures.shares import (
    LARGE_BYTES,
    MOST_USEFUL_SHARES,
    Job,
    Part,
    Spreader,
    in_processes,
    joined,
    judge_files,
)
from rdma_conformance.cli import options
from rdma_conformance.cli.console import say
from rdma_conformance.errors import InputError
from rdma_conformance.judging.verdict import Results

_CONNECTIONS_SHOWN = 10
_SHARES_ON_A_CLUSTER = 8


def spreader(files: Sequence[CaptureFile], jobs: int | None, scheduler: str | None) -> Spreader | None:
    """None if this process is to judge it all."""
    if pipe := next((file for file in files if file.size is None), None):
        if scheduler or (jobs or 1) > 1:
            raise InputError(f"only one process can read {pipe.name}; for --jobs or --scheduler, save it as a file")
        return None
    if engine := options.engine_for(scheduler):
        from rdma_conformance.farm.captures import on_cluster

        return partial(on_cluster, engine, jobs or _SHARES_ON_A_CLUSTER)
    if jobs is None:
        is_large = sum(file.size or 0 for file in files) >= LARGE_BYTES
        jobs = min(options.default_jobs(), MOST_USEFUL_SHARES) if is_large else 1
    return partial(in_processes, jobs) if jobs > 1 else None


def judge(files: Sequence[CaptureFile], context: Context, strict: bool, spread: Spreader | None) -> Part:
    if spread:
        if whole := joined(spread(Job.of(files, context))):
            return whole
        say("A capture changed while it was read, so one process now reads it again.", "yellow", to_stderr=True)
    if all(file.size is not None for file in files):
        return judge_files(files, context)
    tell = partial(_print_finding, [file.name for file in files], strict)
    standard_input = next((file for file in files if file.path == STANDARD_INPUT), None)
    with _ending_on_ctrl_c(standard_input) if standard_input else contextlib.nullcontext():
        return judge_files(files, context, on_finding=tell)


@contextlib.contextmanager
def _ending_on_ctrl_c(file: CaptureFile) -> Iterator[None]:
    """Ctrl-C is how a live capture ends, so the first one only ends the input, and the verdict follows."""

    def end_the_input(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        file.warnings.append(f"{file.name} was read until Ctrl-C")
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), sys.stdin.fileno())

    usual = signal.signal(signal.SIGINT, end_the_input)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)


def _print_finding(names: Sequence[str], strict: bool, endpoint: EndpointLedger, requirement: str) -> None:
    findings = endpoint.test(names, strict)["findings"]
    finding = next(each for each in findings if each["requirement"] == f"{endpoint.protocol}/{requirement}")
    outcome, colour = ("FAIL", "red") if finding["fails"] else ("WARN", "yellow")
    say(f"{outcome} frame {finding['frames'][0]}, {finding['connection']}", colour)
    say(f"  {finding['requirement']} ({finding['level'].upper()}): {finding['message']}")


def print_figures(results: Results) -> None:
    capture, connections = results["capture"], results["measurements"][0]["rows"]
    frames = sum(file["frames"] for file in capture["files"])
    left_out = [
        (label, count) for label, count in [("copies", capture["copies"]), *capture["skipped"].items()] if count
    ]
    tail = "; left out: " + ", ".join(f"{label} ({count:,})" for label, count in left_out[:5]) if left_out else ""
    say(f"{frames:,} frames, {capture['packets'] - capture['copies']:,} packets of the protocols{tail}")
    for warning in capture["warnings"]:
        say(f"warning: {warning}", "yellow")
    for row in connections[:_CONNECTIONS_SHOWN]:
        protocol, source, destination, qp, packets, _, goodput, resent, reordered, _, paths, _ = row
        rate = "" if goodput is None else f"{goodput:g} Gb/s, "
        figures = f"{packets:,} data packets, {rate}{resent:,} resent, {reordered:,} reordered, paths: {paths}"
        say(f"  {protocol} {source} > {destination} QP {qp}: {figures}")
    if len(connections) > _CONNECTIONS_SHOWN:
        say(f"  ... and {len(connections) - _CONNECTIONS_SHOWN:,} more connections, in the report")
    say()
