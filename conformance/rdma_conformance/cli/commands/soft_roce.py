"""`soft-roce`"""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance import locator

_BOOT_SECONDS = 180
"""The first reply takes the whole boot, which is 6 s on an idle machine."""


def soft_roce(
    context: typer.Context,
    kernel: Annotated[
        str, typer.Option(metavar="SERIES", help="The Linux version in the virtual machine: 6.1 or 6.12.")
    ] = "6.1",
    cache: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder in which the virtual machine is kept.", show_default="in ~/.cache"
        ),
    ] = None,
) -> None:
    """Run the RoCEv2 vectors on Linux's Soft-RoCE.

    It builds a QEMU virtual machine from Debian's packages for that.

    Any further options go to `run`. Soft-RoCE's known failures are excused, unless you give --known-failures.
    """
    from rdma_conformance.cli.console import say
    from rdma_conformance.onboarding.soft_roce import guest

    wiring = guest.build(kernel, cache or locator.cache() / "soft-roce", lambda text: say(text, to_stderr=True))
    run = [
        *("run", "--protocol", "rocev2", "--device", f"wire:{wiring}", "--timeout", str(_BOOT_SECONDS)),
        *("--profile", str(wiring.with_name("profile.yaml"))),
        *("--known-failures", str(locator.EXAMPLES / f"verbs/soft-roce-{kernel}.yaml")),
    ]
    os.execv(sys.executable, [sys.executable, "-m", "rdma_conformance", *run, *context.args])


def register(app: typer.Typer) -> None:
    app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})(soft_roce)
