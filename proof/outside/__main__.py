"""`python -m proof.outside legal|combinations|faults`"""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Annotated

import typer

from proof import trials
from proof.outside.catalogue import Outsider, combination, outsiders
from proof.outside.trials import complaints_about, first_failure
from rdma_conformance.cli.options import ProtocolOption, protocols_or_default
from rdma_conformance.vectors import load_vectors, matches_id

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Names = Annotated[list[str] | None, typer.Argument(help="Globs on the switches, such as 'ALT=fw_*'.")]
Select = Annotated[str, typer.Option(help="Only vectors whose id matches.")]


@app.command()
def legal(names: Names = None, protocol: ProtocolOption = None, select: Select = "*") -> None:
    """No legal choice, made alone, may be failed or left not judged."""
    _try_legal(_chosen("legal", protocol, names), select)


@app.command()
def combinations(protocol: ProtocolOption = None, count: int = 10, select: Select = "*") -> None:
    """The same for seeded combinations of legal choices."""
    _try_legal([combination(name, seed) for name in protocols_or_default(protocol) for seed in range(count)], select)


@app.command()
def faults(names: Names = None, protocol: ProtocolOption = None) -> None:
    """Each planted fault must fail a vector. One that its own `select` misses is tried on all of them."""
    chosen, caught = _chosen("faults", protocol, names), 0
    for fault in chosen:
        vectors = trials.spread(load_vectors(fault.protocol).vectors)
        vectors.sort(key=lambda vector: not any(matches_id(glob, vector["id"]) for glob in fault.select))
        failure = first_failure(fault, vectors)
        caught += failure is not None
        print(f"{fault.protocol}/{fault.name}: {failure or 'MISSED'}", flush=True)
    print(f"{caught} of {len(chosen)} faults caught")
    raise typer.Exit(caught < len(chosen))


def _try_legal(devices: Sequence[Outsider], select: str) -> None:
    passed = 0
    for device in devices:
        vectors = [item for item in trials.short_vectors(device.protocol) if matches_id(select, item["id"])]
        if not vectors:
            raise typer.BadParameter(f"--select matches no {device.protocol} vector")
        complaints = complaints_about(device, vectors)
        passed += not complaints
        trials.print_complaints(f"{device.protocol}/{device.name}", complaints)
    print(f"{passed} of {len(devices)} legal devices passed")
    raise typer.Exit(passed < len(devices))


def _chosen(kind: str, protocol: str | None, globs: list[str] | None) -> list[Outsider]:
    every = [device for name in protocols_or_default(protocol) for device in outsiders(name, kind)]
    chosen = [device for device in every if any(fnmatchcase(device.name, glob) for glob in globs or ["*"])]
    if not chosen:
        raise typer.BadParameter(f"no outside device under '{kind}' has such a name")
    return chosen


app()
