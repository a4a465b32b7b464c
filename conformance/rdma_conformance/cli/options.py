"""Options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rdma_conformance.devices.base import ADDRESS_FORMS
from rdma_conformance.errors import InputError
from rdma_conformance.spec import catalogue

if TYPE_CHECKING:
    from rdma_conformance.session.worker import Engine

ProtocolOption = Annotated[
    str | None,
    typer.Option("--protocol", metavar="NAME", help=f"The protocol: {', '.join(catalogue.protocol_names())}."),
]
DeviceOption = Annotated[
    str | None,
    typer.Option("--device", metavar="D", help=f"How to reach the device: {ADDRESS_FORMS}."),
]
ProfileOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--profile",
        metavar="FILE",
        help="A YAML file that says what the device offers, and overrides its own profile. Give one for each protocol.",
    ),
]
StrictOption = Annotated[
    bool, typer.Option("--strict", help="Fail when a SHOULD is broken. By default that only warns.")
]
OutOption = Annotated[
    Path | None,
    typer.Option(
        "--out", metavar="DIR", help="The folder for the results and the report.", show_default="reports/<run>"
    ),
]
SeedOption = Annotated[
    int, typer.Option("--seed", metavar="N", help="The seed for all random choices. The same seed repeats a run.")
]
TimeoutOption = Annotated[
    float,
    typer.Option(
        "--timeout",
        min=0.01,
        metavar="SECONDS",
        help="How long the device may take to start, and to answer one request.",
    ),
]
FormatOption = Annotated[
    list[str] | None,
    typer.Option(
        "--format", metavar="NAME", help="Also write this format: junit, allure, markdown, csv or ocp. May be repeated."
    ),
]
JobsOption = Annotated[
    int, typer.Option("--jobs", min=1, metavar="N", help="Run N processes, each with its own copy of the device.")
]
FailFastOption = Annotated[bool, typer.Option("--fail-fast", help="Stop at the first failure or error.")]
RequireConformantOption = Annotated[
    bool, typer.Option("--require-conformant", help="Fail unless the run can claim that the device is conformant.")
]
SchedulerOption = Annotated[
    str | None,
    typer.Option(
        "--scheduler",
        metavar="ADDRESS",
        help="Run on many machines. Give a Dask scheduler's tcp://HOST:PORT, or a cluster file for Slurm or LSF.",
    ),
]


def default_jobs() -> int:
    """For work that takes all cores unless it is told otherwise: those that this process may use."""
    if text := os.environ.get("RDMA_CONFORM_JOBS", "").strip():
        if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text)):
            raise InputError(f"RDMA_CONFORM_JOBS has to be a number of processes, not '{text}'")
        return int(text)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def engine_for(scheduler: str | None) -> "Engine | None":
    if scheduler is None:
        return None
    from rdma_conformance.farm.cluster import engine

    return engine(scheduler)


def protocols_or_all(protocol: str | None) -> list[str]:
    if protocol is None:
        return catalogue.protocol_names()
    catalogue.check_protocol(protocol)
    return [protocol]


def protocols_or_default(protocol: str | None) -> list[str]:
    """For a command that judges. It leaves out the protocols that have to be asked for."""
    return protocols_or_all(protocol) if protocol else catalogue.default_protocol_names()
