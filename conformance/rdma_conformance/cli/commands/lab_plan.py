"""`spec test-plan`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.cli.commands.spec import matching_requirements
from rdma_conformance.cli.options import ProtocolOption
from rdma_conformance.errors import InputError
from rdma_conformance.words import plural


def lab_plan(
    pattern: Annotated[
        str, typer.Argument(metavar="[GLOB]", help="Include only the requirements whose id matches.")
    ] = "*",
    protocol: ProtocolOption = None,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The HTML file to write, or a folder for it.", show_default="test-plan.html"),
    ] = None,
) -> None:
    """Write a printable test plan.

    It gives each requirement's purpose, procedure and observable result.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.reporting.lab_plan import USUAL_NAME, write_plan
    from rdma_conformance.reporting.outputs import page_path

    if not (requirements := matching_requirements(protocol, pattern)):
        raise InputError("no requirement matches")
    page = page_path(out, USUAL_NAME)
    write_plan(requirements, page)
    say(f"{page}: {plural(len(requirements), 'requirement')}")


def register_spec(app: typer.Typer) -> None:
    app.command("test-plan")(lab_plan)
