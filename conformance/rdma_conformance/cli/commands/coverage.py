"""`spec coverage`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rdma_conformance.cli.options import JobsOption, ProtocolOption, protocols_or_all

if TYPE_CHECKING:
    from rdma_conformance.judging.coverage import LevelCoverage

_HEADINGS = ("level", "all", "tested", "seen to fail", "not for devices", "attested", "untested", "no reason")


def coverage(
    protocol: ProtocolOption = None,
    results: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Use the results in this folder, instead of running the reference now."),
    ] = None,
    details: Annotated[
        bool,
        typer.Option("--details", help="List each requirement that is untested, or that no faulty device has failed."),
    ] = False,
    jobs: JobsOption = 1,
) -> None:
    """Show what a run covers.

    It counts the requirements, the events in each state, and the pairs of conditions that were judged.

    Exits with 1 if a requirement was not judged and spec/ gives no reason.
    """
    from rdma_conformance import locator
    from rdma_conformance.cli.functional_coverage import print_functional_coverage
    from rdma_conformance.judging import coverage as counting
    from rdma_conformance.reporting.stored import load_results
    from rdma_conformance.spec import catalogue
    from rdma_conformance.spec.loader import load_spec

    wanted = protocols_or_all(protocol)
    run = load_results(results)[1] if results else _run_reference(protocol, jobs)
    unexplained = 0
    for name in [entry["name"] for entry in run["protocols"] if entry["name"] in wanted]:
        spec, levels = catalogue.load(name), counting.coverage(run, name)
        listed = sum(item.listed is not None for item in spec.requirements.values())
        print(f"{spec.title} {spec.version}: {len(spec.requirements)} requirements, {listed} of them listed rows")
        _print_row(_HEADINGS)
        for level in ("must", "should", "may"):
            _print_row(_cells(level, levels[level]))
        for level in ("must", "should", "may"):
            unexplained += len(levels[level].missing)
            _print_lists(levels[level], details)
        outcomes = {test["id"]: test["outcome"] for test in run["tests"]}
        print_functional_coverage(load_spec(locator.SPEC, name), outcomes, details)
        print()
    raise typer.Exit(bool(unexplained))


def _run_reference(protocol: str | None, jobs: int) -> dict[str, Any]:
    import contextlib
    import tempfile

    from rdma_conformance.session.folder import RunFolder
    from rdma_conformance.session.run import Request, Session

    with (
        contextlib.closing(Session(Request(protocol=protocol, jobs=jobs))) as session,
        tempfile.TemporaryDirectory() as scratch,
        RunFolder(Path(scratch)) as folder,
    ):
        return session.run(folder)


def _cells(name: str, level: "LevelCoverage") -> tuple[object, ...]:
    def share(part: int, whole: int) -> str:
        return f"{part} ({100 * part // whole}%)" if whole else "0"

    tested = len(level.tested)
    others = (level.not_for_devices, level.attested, level.explained, level.missing)
    failed = share(tested - len(level.never_failed), tested)
    return (name.upper(), level.total, share(tested, level.total), failed, *map(len, others))


def _print_row(cells: tuple[object, ...]) -> None:
    print("".join(f"{cell!s:>{max(len(heading), 10) + 2}}" for cell, heading in zip(cells, _HEADINGS, strict=True)))


def _print_lists(level: "LevelCoverage", details: bool) -> None:
    for item in level.missing:
        print(f"  no reason: {item.full_id} ({item.level.upper()})")
    if details:
        for item in level.not_for_devices + level.attested + level.explained:
            reason = item.attested or item.untested or f"It binds the {item.role}."
            print(f"  not tested: {item.full_id} ({item.level.upper()}): {reason}")
        for item in level.never_failed:
            print(f"  never seen to fail: {item.full_id} ({item.level.upper()})")


def register_spec(app: typer.Typer) -> None:
    app.command()(coverage)
