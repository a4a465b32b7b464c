"""`spec export`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rdma_conformance.cli import options


class Tool(StrEnum):
    WIRESHARK = "wireshark"
    SCAPY = "scapy"


def export(
    tool: Annotated[Tool, typer.Argument(help="wireshark for a Lua dissector, scapy for a module of layers.")],
    protocol: options.ProtocolOption = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to this file instead of standard output.")
    ] = None,
) -> None:
    """Generate a Wireshark dissector or scapy layers."""
    from rdma_conformance.export import dissectors
    from rdma_conformance.files import write_whole

    text = dissectors.export(tool, options.protocols_or_default(protocol))
    if out:
        write_whole(out, text)
    else:
        print(text, end="")


def register_spec(app: typer.Typer) -> None:
    app.command()(export)
