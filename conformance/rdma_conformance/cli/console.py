"""Printing text that may come from a device or a user's file."""

import os
import sys

import typer

from rdma_conformance.privacy import Privacy
from rdma_conformance.text import console_text


def say(text: str = "", colour: str | None = None, *, to_stderr: bool = False) -> None:
    """Print without letting the text steer the terminal or a CI runner, or show a secret of the command line."""
    try:
        typer.secho(console_text(Privacy(sys.argv).without_secrets(text)), fg=colour, bold=bool(colour), err=to_stderr)
    except OSError:
        # The reader left, as `head` does. The exit code must still be the verdict's.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if to_stderr else sys.stdout).fileno())
