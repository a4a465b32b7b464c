"""`python -m proof check|faults|legal|combinations|record`"""

import json
from collections import defaultdict
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

import typer

from proof import recording, stale, trials
from proof.catalogue import Variant, variants
from proof.outside.devices import FOLDER
from proof.toggles import untoggled
from rdma_conformance.cli.options import ProtocolOption, protocols_or_all
from rdma_conformance.errors import InputError
from rdma_conformance.files import write_whole
from rdma_conformance.vectors import matches_id

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

Names = Annotated[list[str] | None, typer.Argument(help="Globs on the devices' names.")]
Sample = Annotated[int | None, typer.Option(help="Only this many vectors, spread over the scenarios.")]
Select = Annotated[str, typer.Option(help="Only vectors whose id matches.")]


@app.command()
def check(protocol: ProtocolOption = None) -> None:
    """List every edit that no longer applies to the reference, without running a device."""
    problems = [problem for name in protocols_or_all(protocol) for problem in stale.stale_devices(name)]
    problems += [] if protocol else stale.stale_mutants()
    print(*problems, f"{len(problems)} stale", sep="\n")
    raise typer.Exit(bool(problems))


@app.command()
def toggles(protocol: ProtocolOption = None) -> None:
    """List the bits of transport headers that a whole run never sees both set and clear."""
    for name in protocols_or_all(protocol):
        print(*(f"{name}: {line}" for line in untoggled(name)), sep="\n")


@app.command()
def faults(
    names: Names = None,
    protocol: ProtocolOption = None,
    search: Annotated[bool, typer.Option(help="Look through all vectors for a fault that its own miss.")] = False,
) -> None:
    """Each faulty device must be caught on its own requirement."""
    chosen, caught = _chosen("faults", protocol, names), 0
    broken_by: dict[str, dict[str, str]] = defaultdict(dict)
    for fault in chosen:
        try:
            found, detail, broken = trials.try_fault(fault)
            broken_by[fault.protocol] = dict.fromkeys(broken, fault.name) | broken_by[fault.protocol]
            if not found and search:
                elsewhere, detail, _ = trials.try_fault(fault, everywhere=True)
                detail = f"use caught_by: {detail}" if elsewhere else detail
        except InputError as error:
            found, detail = False, str(error)
        caught += found
        if not found:
            print(f"MISSED {fault.protocol}/{fault.name} ({fault.breaks}): {detail}", flush=True)
    for name in () if names else broken_by:
        trials.record(f"{name}-faults", broken_by[name])
    print(f"{caught} of {len(chosen)} faults caught on their own requirement")
    raise typer.Exit(caught < len(chosen))


@app.command()
def legal(names: Names = None, protocol: ProtocolOption = None, sample: Sample = None, select: Select = "*") -> None:
    """No legal device may be failed, or left not judged."""
    _try_legal([([variant], 0) for variant in _chosen("legal", protocol, names)], sample, select)


@app.command()
def combinations(
    protocol: ProtocolOption = None,
    count: int = 10,
    size: Annotated[int, typer.Option(min=1, help="How many variations each device has.")] = 4,
    first_seed: Annotated[int, typer.Option(help="Each device is drawn, and run, with the next seed.")] = 0,
    sample: Sample = None,
    select: Select = "*",
) -> None:
    """The same for seeded combinations of legal variations."""
    seeds = range(first_seed, first_seed + count)
    devices = [(trials.combination(name, seed, size), seed) for name in protocols_or_all(protocol) for seed in seeds]
    _try_legal(devices, sample, select)


@app.command()
def record(
    file: Path,
    protocol: ProtocolOption = None,
    select: Select = "*",
    compare: Annotated[bool, typer.Option(help="List what differs from the file, and leave it as it is.")] = False,
    outside: Annotated[bool, typer.Option(help="Run the outside models too.")] = True,
) -> None:
    """Store what each vector does, so that a change to the code can be shown to leave it so."""
    if outside and not FOLDER.is_dir():
        raise typer.BadParameter(f"the outside models are not in {FOLDER}; --no-outside leaves them out")
    stored = json.loads(file.read_text()) if file.exists() else {}
    now = dict(pair for name in protocols_or_all(protocol) for pair in recording.behaviour(name, select, outside))
    if not compare:
        write_whole(file, json.dumps(stored | now))
        return
    differences = list(recording.differences(stored, now))
    print(*differences, f"{len(differences)} of {len(now)} differ", sep="\n")
    raise typer.Exit(bool(differences))


def _try_legal(devices: list[tuple[list[Variant], int]], sample: int | None, select: str) -> None:
    """Each device is its variations, and the seed of its run."""
    passed = 0
    for place, (parts, seed) in enumerate(devices):
        vectors = [item for item in trials.short_vectors(parts[0].protocol) if matches_id(select, item["id"])]
        if not vectors:
            raise typer.BadParameter(f"--select matches no {parts[0].protocol} vector")
        complaints = trials.try_legal(parts, trials.spread(vectors, place)[:sample], seed)
        passed += not complaints
        name = f"{parts[0].protocol}/{'+'.join(part.name for part in parts)}"
        trials.print_complaints(f"{name} under --seed {seed}", complaints)
    print(f"{passed} of {len(devices)} legal devices passed")
    raise typer.Exit(passed < len(devices))


def _chosen(kind: str, protocol: str | None, globs: list[str] | None) -> list[Variant]:
    every = [variant for name in protocols_or_all(protocol) for variant in variants(name, kind).values()]
    chosen = [variant for variant in every if any(fnmatchcase(variant.name, glob) for glob in globs or ["*"])]
    if not chosen:
        raise typer.BadParameter(f"no device in {kind}/ has such a name")
    return chosen


app()
