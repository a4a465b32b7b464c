"""`run`"""

import contextlib
from pathlib import Path
from typing import Annotated, Any

import typer

from rdma_conformance.cli import options
from rdma_conformance.cli.loading import no_collections
from rdma_conformance.devices.base import DEFAULT_TIMEOUT


def _filter(name: str, metavar: str, text: str) -> Any:
    return typer.Option(name, metavar=metavar, help=f"Run only {text}. May be repeated.")


def run(
    protocol: options.ProtocolOption = None,
    device: options.DeviceOption = None,
    profile: options.ProfileOption = None,
    select: Annotated[
        list[str] | None, _filter("--select", "GLOB", "vectors whose id matches, such as responder/order")
    ] = None,
    requirement: Annotated[
        list[str] | None, _filter("--requirement", "GLOB", "vectors that check this requirement")
    ] = None,
    section: Annotated[
        list[str] | None, _filter("--section", "N.N", "vectors that check this section of the specification")
    ] = None,
    level: Annotated[
        list[str] | None,
        _filter("--level", "LEVEL", "vectors that check a requirement of this level: must, should or may"),
    ] = None,
    role: Annotated[
        list[str] | None, _filter("--role", "ROLE", "vectors for this role of the device: requester or responder")
    ] = None,
    feature: Annotated[list[str] | None, _filter("--feature", "NAME", "vectors that need this feature")] = None,
    skip_long: Annotated[
        bool, typer.Option("--skip-long", help="Leave out the few slow vectors, which are tagged long.")
    ] = False,
    last_failed: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="Run only the vectors that failed, or ended in an error, in this results folder."
        ),
    ] = None,
    vectors: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="FILE",
            help="Run the vectors in this file instead of the suite's, such as one that `explore` saved.",
        ),
    ] = None,
    scenarios: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="Also run your own scenarios: a YAML file or a folder. May be repeated."),
    ] = None,
    plan: Annotated[
        bool,
        typer.Option(
            "--plan", help="List the simulated time that each vector needs, without running it on the device."
        ),
    ] = False,
    smoke: Annotated[
        bool,
        typer.Option(
            "--smoke", help="Run only a few vectors, chosen to check the most requirements in the least time."
        ),
    ] = False,
    budget: Annotated[
        int | None, typer.Option(min=1, metavar="MICROSECONDS", help="Limit --smoke to this much simulated time.")
    ] = None,
    strict: options.StrictOption = False,
    fail_fast: options.FailFastOption = False,
    require_conformant: options.RequireConformantOption = False,
    known_failures: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file of known failures (waivers), which do not fail the run.")
    ] = None,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1,
            metavar="N",
            help="Run N processes, each with its own copy of the device.",
            show_default="all cores for the reference, otherwise 1",
        ),
    ] = None,
    shard: Annotated[
        str | None,
        typer.Option(metavar="I/N", help="Run only one part of the vectors, such as 3/8. `merge` joins the parts."),
    ] = None,
    durations: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Balance the shards by how long each vector took in this earlier run."),
    ] = None,
    scheduler: options.SchedulerOption = None,
    resume: Annotated[bool, typer.Option("--resume", help="Continue the interrupted run in --out.")] = False,
    seed: options.SeedOption = 0,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
    all_traces: Annotated[bool, typer.Option("--all-traces", help="Keep the traces of passing tests too.")] = False,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Test a device against the specification.

    It runs the vectors, prints the verdict and writes the report.
    """
    with no_collections():
        from rdma_conformance.cli.plan import print_plan
        from rdma_conformance.cli.summary import finish
        from rdma_conformance.devices.python import REFERENCE
        from rdma_conformance.errors import InputError
        from rdma_conformance.reporting.outputs import parse_formats
        from rdma_conformance.session import earlier
        from rdma_conformance.session.folder import RunFolder, withdraw_verdict
        from rdma_conformance.session.own_vectors import vectors_from_files
        from rdma_conformance.session.plan import rehearse, smoke_selection
        from rdma_conformance.session.run import Request, Session
        from rdma_conformance.session.selection import Selection
        from rdma_conformance.session.shards import Shard
        from rdma_conformance.vectors import load_vectors

        for name in () if select else options.protocols_or_default(protocol):
            _ = load_vectors(name).vectors

    if resume and not out:
        raise InputError("--resume needs the --out folder of the run to finish")
    if budget and not smoke:
        raise InputError("--budget limits --smoke; give both")
    if smoke and shard:
        raise InputError("--smoke cannot be split with --shard; use --jobs")
    formats = parse_formats(formats or ())
    selection = Selection(
        select=select or (),
        requirement=requirement or (),
        section=section or (),
        level=level or (),
        role=role or (),
        feature=feature or (),
        skip_long=skip_long,
        ids=earlier.failed_ids(last_failed) if last_failed else frozenset(),
    )
    request = Request(
        protocol=protocol,
        device=device,
        profile_files=profile or (),
        selection=selection,
        own_vectors=vectors_from_files(vectors) if vectors else None,
        vector_files=vectors or (),
        scenario_files=scenarios or (),
        shard=Shard.parse(shard) if shard else None,
        durations=earlier.durations(durations) if durations else {},
        strict=strict,
        fail_fast=fail_fast,
        require_conformant=require_conformant,
        known_failures=known_failures,
        seed=seed,
        timeout=timeout,
        all_traces=all_traces,
        resume=resume,
        jobs=jobs or 1,
        spare_cores=options.default_jobs() if jobs is None and device in (None, REFERENCE) else 1,
        engine=options.engine_for(scheduler),
    )
    if out and not (plan or resume):
        withdraw_verdict(out)
    with contextlib.closing(Session(request)) as session:
        if plan:
            print_plan(session, smoke, budget)
            return
        if smoke and session.profiles:
            chosen = smoke_selection(rehearse(session.vectors, session.profiles), budget)
            session.narrow({estimate.id for estimate in chosen})
        with RunFolder(out, formats) as folder:
            try:
                results = session.run(folder)
                with no_collections():
                    folder.save(results)
            except OSError as error:
                error.add_note(
                    f"Finished tests are kept. To continue, repeat the command with --resume --out {folder.path}"
                )
                raise
    finish(results, folder.path)


def register(app: typer.Typer) -> None:
    app.command()(run)
