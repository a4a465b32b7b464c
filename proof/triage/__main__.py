"""`python -m proof.triage`"""

from fnmatch import fnmatchcase
from pathlib import Path
from typing import Annotated

import typer

from proof.triage import figures, runs
from rdma_conformance.cli.options import ProtocolOption, protocols_or_all


def measure(
    names: Annotated[list[str] | None, typer.Argument(help="Globs on the devices' names.")] = None,
    protocol: ProtocolOption = None,
    outside: Annotated[bool, typer.Option(help="Take every BUG= switch of the outside models.")] = True,
    own: Annotated[int, typer.Option(help="So many of our own faults, for each protocol.")] = 20,
    pairs: Annotated[int, typer.Option(help="So many pairs of unrelated faults, for each protocol.")] = 6,
    seed: Annotated[int, typer.Option(help="Draws the faults and the pairs.")] = 0,
    whole: Annotated[bool, typer.Option(help="Run all vectors but the long ones, and not a sample.")] = False,
    store: Annotated[Path | None, typer.Option(help="Keep each device's tests here, and use those that are.")] = None,
) -> None:
    """List each device that is not shown as one cause for each fault under the right clause, and give the figures."""
    protocols = protocols_or_all(protocol)
    kinds = {
        "Outside models": [item for name in protocols if outside for item in runs.outside_faults(name)],
        "Own faults": [item for name in protocols for item in runs.own_faults(name, own, seed)],
        "Pairs": [item for name in protocols for item in runs.unrelated_pairs(name, pairs, seed)],
    }
    for title, devices in kinds.items():
        chosen = [item for item in devices if any(fnmatchcase(item.name, glob) for glob in names or ["*"])]
        for line in figures.report(title, [figures.shown(item, runs.tests_of(item, whole, store)) for item in chosen]):
            print(line, flush=True)


typer.run(measure)
