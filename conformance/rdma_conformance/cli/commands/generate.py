"""`generate`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance import locator
from rdma_conformance.cli.options import ProtocolOption, protocols_or_all


def generate(
    protocol: ProtocolOption = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and exit with 1 if the vectors are out of date.")
    ] = False,
    spec: Annotated[Path, typer.Option(help="The folder to read.", show_default="spec/")] = locator.SPEC,
    out: Annotated[Path, typer.Option(help="The folder to write.", show_default="vectors/")] = locator.VECTORS,
) -> None:
    """Check spec/ and make the test vectors from it."""
    import json

    from rdma_conformance.generate import files

    rendered = {name: files.render(spec, name) for name in protocols_or_all(protocol)}
    stale = [out / name / file for name, texts in rendered.items() for file in files.stale_files(out / name, texts)]
    if check and stale:
        print(*(f"stale: {path}" for path in stale), "Run `rdma-conform generate`.", sep="\n")
        raise typer.Exit(1)
    for name, texts in rendered.items():
        files.update(out / name, texts)
        manifest = json.loads(texts["manifest.json"])
        print(
            f"{name}: {manifest['behavioural_vectors']:,} behavioural and {manifest['codec_vectors']:,} codec vectors"
        )


def register(app: typer.Typer) -> None:
    app.command()(generate)
