"""`compare`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.errors import InputError


def compare(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Two or more results folders or bundles.")],
    history: Annotated[
        bool,
        typer.Option(
            "--history",
            help="Treat the runs as builds of one device, and show when each failure appeared and was fixed.",
        ),
    ] = False,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="The HTML file to write, or a folder for it. A CSV file is written beside it.",
            show_default="comparison.html or history.html",
        ),
    ] = None,
) -> None:
    """Compare several runs on one page.

    It shows different devices side by side, or with --history the builds of one device.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.reporting.comparison.pages import csv_beside, write_comparison, write_history
    from rdma_conformance.reporting.outputs import page_path

    if len(runs) < 2:
        raise InputError("give at least two results folders or bundles")
    page = page_path(out, "history.html" if history else "comparison.html")
    if history:
        causes, warnings = write_history(runs, page)
        for cause in causes:
            say(f"{cause.finding['requirement']}: first shown in {cause.first.run.label}. {cause.status}.")
    else:
        sections, warnings = write_comparison(runs, page)
        for title, rows in sections.items():
            say(f"{title}: the runs differ in {sum(row.differs for row in rows):,} of {len(rows):,}")
    for warning in warnings:
        say(f"Warning: {warning}", "yellow")
    say(f"Page: {page}")
    say(f"CSV: {csv_beside(page)}")


def register(app: typer.Typer) -> None:
    app.command()(compare)
