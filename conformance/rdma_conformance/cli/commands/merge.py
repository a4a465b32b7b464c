"""`merge`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.cli import options


def merge(
    shards: Annotated[list[Path], typer.Argument(metavar="DIR...", help="The results folder of each shard.")],
    require_conformant: options.RequireConformantOption = False,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Join the shards of one run into one verdict and report."""
    from rdma_conformance.cli.summary import finish
    from rdma_conformance.farm.merge import Shards
    from rdma_conformance.reporting.outputs import parse_formats
    from rdma_conformance.session.folder import RunFolder

    formats = parse_formats(formats or ())
    parts = Shards(shards)
    with RunFolder(out, formats) as folder:
        if not parts.has_one_in(folder.path):
            folder.clear()
        results = parts.merge_into(folder.path, require_conformant)
        folder.save(results)
    finish(results, folder.path)


def register(app: typer.Typer) -> None:
    app.command()(merge)
