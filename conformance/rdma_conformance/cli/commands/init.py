"""`init`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.cli import options
from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.errors import InputError


def init(
    folder: Annotated[Path, typer.Argument(metavar="[FOLDER]", help="The folder to write the files to.")] = Path(),
    protocol: options.ProtocolOption = None,
    language: Annotated[
        str, typer.Option(metavar="NAME", help="The adapter's language: python, c, systemc, systemverilog or uvm.")
    ] = "python",
    example: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Write a whole example instead: c-model, systemc, rtl (under cocotb), systemverilog, uvm, wire, "
            "or verbs (the agent for a real card).",
        ),
    ] = None,
    scenarios: Annotated[
        bool, typer.Option("--scenarios", help="Write only example scenarios, and a schema for your editor.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing, and test the adapter of --device instead.")
    ] = False,
    device: Annotated[
        str | None, typer.Option(metavar="D", help="The device for --check, written as for `run`.")
    ] = None,
    profile: options.ProfileOption = None,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
) -> None:
    """Write the files to start from, or check an adapter.

    The files are a commented profile, an adapter for your device and a first scenario.
    """
    from rdma_conformance.onboarding import starter

    if check != bool(device):
        raise InputError("--check and --device go together")
    if device:
        _check(device, protocol, profile or [], timeout)
        return
    if scenarios and example:
        raise InputError("give either --scenarios or --example")
    if scenarios:
        files = starter.scenarios(options.protocols_or_default(protocol))
    elif example:
        files = starter.example(example)
    elif protocol:
        files = starter.skeleton(protocol, language)
    else:
        raise InputError(f"give --protocol ({' or '.join(options.protocols_or_all(None))}) or --example")
    starter.write(files, folder)
    names = dict.fromkeys("".join(name.partition("/")[:2]) for name in files.files)
    print(f"Wrote {', '.join(names)}. Next:")
    commands = [f"cd {shlex.quote(str(folder))}" if folder != Path() else None, files.first_command]
    commands += [
        f"rdma-conform {words} {files.options}" for words in (["run"] if scenarios else ["init --check", "run"])
    ]
    for command in filter(None, commands):
        print(f"  {command}")


def _check(address: str, protocol: str | None, profile_files: list[Path], timeout: float) -> None:
    import tempfile
    import textwrap

    from rdma_conformance.cli.console import say
    from rdma_conformance.devices.log import excerpt
    from rdma_conformance.devices.opening import needs_supervision
    from rdma_conformance.devices.supervision import supervised_items
    from rdma_conformance.onboarding.doctor import Doctor

    options.protocols_or_all(protocol)
    problems = 0
    with tempfile.TemporaryDirectory() as logs:
        diagnoses = Doctor(address, timeout, Path(logs)).examine(protocol, profile_files)
        for diagnosis in supervised_items(diagnoses) if needs_supervision(address) else diagnoses:
            mark, colour = ("BAD", "red") if diagnosis.problem else ("ok", None)
            say(f"{mark:<4} {diagnosis.operations}: {diagnosis.expectation}", colour)
            if diagnosis.problem:
                problems += 1
                cause, _, log = diagnosis.problem.partition("\n")
                say(textwrap.indent(f"{cause}\n{excerpt(log)}".strip(), " " * 7))
    if problems:
        say(f"The adapter failed {problems} of these checks. Fix that before you trust a verdict.", "red")
        raise typer.Exit(1)
    say("The adapter follows the device protocol.", "green")


def register(app: typer.Typer) -> None:
    app.command()(init)
