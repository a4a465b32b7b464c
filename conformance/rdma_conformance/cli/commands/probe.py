"""`probe`"""

from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.cli import options
from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.errors import InputError


def probe(
    device: Annotated[str, typer.Option(metavar="D", help="The device, written as for `run`.")],
    protocol: options.ProtocolOption = None,
    profile: Annotated[
        Path | None, typer.Option(metavar="FILE", help="List where this profile and the device disagree.")
    ] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the measured profile here.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file if it exists.")] = False,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
) -> None:
    """Measure a device, and write its profile or check one. Exits with 1 if the device contradicts --profile."""
    import tempfile

    from rdma_conformance.cli.console import say
    from rdma_conformance.devices.opening import needs_supervision, read_profile_files
    from rdma_conformance.devices.supervision import supervised_items
    from rdma_conformance.files import write_whole
    from rdma_conformance.probe import probing, text
    from rdma_conformance.words import plural

    options.protocols_or_all(protocol)
    if not (out or profile):
        raise InputError("give --out FILE to write a profile, or --profile FILE to check one")
    if out and out.exists() and not force:
        raise InputError(f"{out} exists; replace it with --force, or choose another --out")
    files = read_profile_files([profile] if profile else [])
    if files and not protocol:
        protocol = files[0].data.get("protocol")
    with tempfile.TemporaryDirectory() as logs:
        once = (probing.probe(device, protocol, files, timeout, Path(logs)) for _ in range(1))
        [probed] = supervised_items(once) if needs_supervision(device) else once

    differences = text.differences(probed) if profile else []
    for item in differences:
        label, colour = ("WRONG", "red") if item.contradicts else ("note", None)
        say(f"{label:<5} {text.difference_in_words(item, probed)}", colour)
    for name in sorted(probed.profile.features):
        if (found := probed.values.get(("features", name))) and found.value is False:
            say(f"The feature {name} is mandatory, so it stays in the profile. {found.evidence}", "yellow")
    if probed.failing:
        sample = f"{len(probed.failing)} of a sample of {plural(probed.surveyed, 'vector')}"
        say(f"With the measured profile, {sample} fail, such as {probed.failing[0]}. Check each TO DECLARE.", "yellow")
    if out:
        content = text.profile_text(probed)
        write_whole(out, content)
        measured, open_ones = (content.count(f"  ## {mark}:") for mark in ("MEASURED", "TO DECLARE"))
        say(f"Wrote {out}: {plural(measured, 'value')} measured, and {open_ones} marked TO DECLARE for you to check.")
    if wrong := sum(item.contradicts for item in differences):
        say(f"The device contradicts {profile} in {plural(wrong, 'value')}.", "red")
        raise typer.Exit(1)
    if profile:
        say(f"Nothing that was measured contradicts {profile}.", "green")


def register(app: typer.Typer) -> None:
    app.command()(probe)
