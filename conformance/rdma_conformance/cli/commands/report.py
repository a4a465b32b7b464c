"""`report`"""

from pathlib import Path
from typing import Annotated

import typer


def report(
    results: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")],
    formats: Annotated[
        list[str] | None,
        typer.Option(
            "--format",
            metavar="NAME",
            help="The format to write: html, junit, allure, markdown, csv, ocp or all.",
            show_default="html",
        ),
    ] = None,
) -> None:
    """Make reports from a results folder."""
    from rdma_conformance.reporting.for_others import public_results
    from rdma_conformance.reporting.outputs import output_path, parse_formats, write_reports
    from rdma_conformance.reporting.stored import load_results

    names = parse_formats(formats or []) or ["html"]
    folder, loaded = load_results(results)
    write_reports(folder, public_results(loaded), names)
    for name in names:
        print(output_path(folder, name))


def register(app: typer.Typer) -> None:
    app.command()(report)
