"""`diff` and `known-failures`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.errors import InputError

_EXAMPLES = 3


def diff(
    old: Annotated[Path, typer.Argument(metavar="OLD", help="The earlier results folder or bundle.")],
    new: Annotated[Path, typer.Argument(metavar="NEW", help="The later results folder or bundle.")],
    strict: Annotated[bool, typer.Option("--strict", help="Also fail when there is a new warning.")] = False,
    allow_lost_coverage: Annotated[
        bool,
        typer.Option(
            "--allow-lost-coverage", help="Do not fail when the later run judged fewer tests or requirements."
        ),
    ] = False,
    show_all: Annotated[bool, typer.Option("--all", help="List every test, not a few of each kind.")] = False,
) -> None:
    """List what changed between two runs.

    It shows regressions, new warnings, fixes, and lost or gained coverage.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.gate.diff import compare, with_other_vectors
    from rdma_conformance.judging.findings import ended_in_error
    from rdma_conformance.reporting.attached import attached, attached_in_words
    from rdma_conformance.reporting.stored import load_run

    before, after = load_run(old), load_run(new)
    difference = compare(before, after)
    for kind, changes in vars(difference).items():
        say(f"{kind.replace('_', ' ').capitalize()}:{'' if changes else ' none'}")
        for what, names in changes.items():
            shown = names if show_all else names[:_EXAMPLES]
            say("\n    ".join([f"  {what} ({len(names):,})", *shown]))
            if len(names) > len(shown):
                say(f"    and {len(names) - len(shown):,} more")
    for protocol in with_other_vectors(before, after):
        say(f"The runs used different {protocol} vectors, so a change may be the suite's and not the device's.")
    if attached(before) != attached(after):
        say(f"The earlier run judged {attached_in_words(before)}, and the later one {attached_in_words(after)}.")
    for key in ("verdict", "conformance"):
        say(f"{key.capitalize()}: {before[key]} -> {after[key]}")
    lost_coverage = difference.lost_coverage and not allow_lost_coverage
    if difference.regressions or lost_coverage or (strict and difference.new_warnings):
        raise typer.Exit(1)
    if after["verdict"] == "incomplete" or any(map(ended_in_error, after["tests"])):
        say("The later run is incomplete.")
        raise typer.Exit(3)


def known_failures(
    results: Annotated[Path, typer.Argument(metavar="DIR", help="A results folder.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The file to write.")] = Path("known-failures.yaml"),
    reason: Annotated[
        str, typer.Option(metavar="TEXT", help="The reason to write into each new entry.")
    ] = "Not yet investigated.",
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Write a file that excuses the failures of a run.

    The file has one entry for each cause. Give it to `run --known-failures`.
    """
    from rdma_conformance.files import write_whole
    from rdma_conformance.gate.entries import dump, entries_for
    from rdma_conformance.judging.findings import broke_a_promise, ended_in_error
    from rdma_conformance.reporting.stored import load_results
    from rdma_conformance.words import plural

    if not reason.strip():
        raise InputError("--reason is empty")
    if out.exists() and not force:
        raise InputError(f"{out} exists; replace it with --force, or choose another --out")
    tests = load_results(results)[1]["tests"]
    entries = entries_for(tests, reason)
    write_whole(out, dump(entries))
    failed = sum(test["outcome"] in ("fail", "known") for test in tests)
    print(f"{out}: {plural(len(entries), 'cause')} excused in {plural(failed, 'vector')}")
    if errors := sum(map(ended_in_error, tests)):
        print(f"{plural(errors, 'test')} ended in an error, which cannot be excused.")
    if declined := sum(broke_a_promise(test) and test["outcome"] != "fail" for test in tests):
        print(
            f"In {plural(declined, 'test')} the device declined what its profile promises. Fix the device or profile."
        )


def register(app: typer.Typer) -> None:
    app.command()(diff)
    app.command()(known_failures)
