"""`explore`"""

from typing import Annotated

import typer

from rdma_conformance.cli import options
from rdma_conformance.devices.base import DEFAULT_TIMEOUT


def explore(
    protocol: options.ProtocolOption = None,
    device: options.DeviceOption = None,
    profile: options.ProfileOption = None,
    episodes: Annotated[
        int, typer.Option(min=1, max=200_000, metavar="N", help="The number of random exchanges for each protocol.")
    ] = 500,
    seed: options.SeedOption = 0,
    strict: options.StrictOption = False,
    fail_fast: options.FailFastOption = False,
    jobs: options.JobsOption = 1,
    scheduler: options.SchedulerOption = None,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Test a device with random work over lossy links.

    Each failure is reduced to a small scenario, which you can keep as a regression test.
    """
    import contextlib

    from rdma_conformance.cli.console import say
    from rdma_conformance.cli.summary import finish
    from rdma_conformance.explore.episodes import draw
    from rdma_conformance.explore.findings import EPISODES_FILE, keep_failures
    from rdma_conformance.reporting.outputs import parse_formats
    from rdma_conformance.session.folder import RunFolder, withdraw_verdict
    from rdma_conformance.session.run import Request, Session
    from rdma_conformance.words import plural

    formats = parse_formats(formats or ())
    request = Request(
        kind="explore",
        protocol=protocol,
        device=device,
        profile_files=profile or (),
        own_vectors=lambda profiles: [draw(each, seed, n) for each in profiles.values() for n in range(episodes)],
        strict=strict,
        fail_fast=fail_fast,
        timeout=timeout,
        jobs=jobs,
        engine=options.engine_for(scheduler),
    )
    if out:
        withdraw_verdict(out)
    with contextlib.closing(Session(request)) as session, RunFolder(out, formats, [EPISODES_FILE]) as folder:
        results = session.run(folder)
        results["options"]["seed"] = seed
        with contextlib.suppress(KeyboardInterrupt):
            for path, vector in keep_failures(session, results["tests"], folder):
                left = vector["steps"][0]["arguments"]
                work, impairments = plural(len(left["work"]), "request"), plural(len(left["impairments"]), "impairment")
                say(f"Shrunk to {work} and {impairments}. To run it: --scenarios {path} --select house")
        folder.save(results)
    finish(results, folder.path)


def register(app: typer.Typer) -> None:
    app.command()(explore)
