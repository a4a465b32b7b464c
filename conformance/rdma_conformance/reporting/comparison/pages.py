"""Writing a comparison or a history: one HTML page, and a CSV file beside it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from rdma_conformance.files import write_whole
from rdma_conformance.reporting import ownership
from rdma_conformance.reporting.comparison import history
from rdma_conformance.reporting.comparison.matrix import Row, sections_of
from rdma_conformance.reporting.comparison.readings import clashing_readings
from rdma_conformance.reporting.comparison.runs import Run, give_labels, unlike_vectors
from rdma_conformance.reporting.for_others import public_results
from rdma_conformance.reporting.html.rendering import data_address, render
from rdma_conformance.reporting.matrix_csv import spreadsheet
from rdma_conformance.reporting.stored import load_run

_STYLES = ("report.css", "comparison.css", "print.css")


def csv_beside(page: Path) -> Path:
    return page.with_suffix(".csv")


def write_comparison(paths: Sequence[Path], page: Path) -> tuple[dict[str, list[Row]], list[str]]:
    """Returns the rows by section, and the warnings."""
    _refuse_to_replace_others(page)
    results = [public_results(load_run(path)) for path in paths]
    runs = [Run.of(path, result) for path, result in zip(paths, results, strict=True)]
    give_labels(runs, [f"{run.device} {run.build}".strip() for run in runs])
    warnings = [*clashing_readings(runs, results), *unlike_vectors(runs)]
    sections = sections_of(results)
    table: list[list[object]] = [["section", "group", "name", "description", "differs", *(run.label for run in runs)]]
    table += [["Warnings", "", "", warning, "", *[""] * len(runs)] for warning in warnings]
    for title, rows in sections.items():
        for row in rows:
            cells = [cell.text if cell.value is None else cell.value for cell in row.cells]
            subject = row.subject
            table.append([title, subject.group, subject.name, subject.description, _yes_or_no(row.differs), *cells])
    _write(page, "comparison.html.j2", runs, table, sections=sections, warnings=warnings)
    return sections, warnings


def write_history(paths: Sequence[Path], page: Path) -> tuple[list[history.CauseHistory], list[str]]:
    """Returns the causes and the warnings."""
    _refuse_to_replace_others(page)
    builds = history.read_builds(paths)
    runs = [build.run for build in builds]
    causes, warnings = history.cause_histories(builds), list(history.warnings_about(builds))
    headings = ["cause", "level", "message", "first shown in", "last clear before that", "status"]
    table: list[list[object]] = [[*headings, *(run.label for run in runs)]]
    for cause in causes:
        name, last_clear = cause.finding["requirement"], cause.last_clear.run.label if cause.last_clear else ""
        facts = [name, cause.finding["level"], cause.finding["message"], cause.first.run.label, last_clear]
        counts = [
            "" if state == "unchecked" else len(build.broken.get(name, ()))
            for build, state in zip(builds, cause.states, strict=True)
        ]
        table.append([*facts, cause.status, *counts])
    context = {"builds": builds, "causes": causes, "trends": history.trends(builds), "warnings": warnings}
    _write(page, "history.html.j2", runs, table, **context)
    return causes, warnings


def _refuse_to_replace_others(page: Path) -> None:
    ownership.refuse_to_replace_others([page], kind="comparison.html")
    ownership.refuse_to_replace_others([csv_beside(page)], kind="comparison.csv")


def _write(page: Path, template: str, runs: list[Run], table: list[list[object]], **context: Any) -> None:
    csv = spreadsheet(table).encode()
    download = {"name": csv_beside(page).name, "address": data_address("text/csv", csv)}
    reports = [run.report_address(page) for run in runs]
    write_whole(page, render(template, _STYLES, ["comparison.js"], runs=runs, reports=reports, csv=download, **context))
    write_whole(csv_beside(page), csv)


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"
