"""`serve`"""

import sys
from typing import Annotated

import typer

from rdma_conformance.cli.options import DeviceOption, ProtocolOption, TimeoutOption, protocols_or_all
from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.errors import InputError


def serve(
    protocol: ProtocolOption = None,
    device: DeviceOption = "reference",
    listen: Annotated[
        str | None,
        typer.Option(
            metavar="[HOST:]PORT", help="Wait for a run to connect here. Without a host, listen on loopback only."
        ),
    ] = None,
    connect: Annotated[
        str | None, typer.Option(metavar="HOST:PORT", help="Connect to a run that listens, and serve it.")
    ] = None,
    interface: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Act as a card whose port is this network interface. Repeat it for each port."
        ),
    ] = None,
    timeout: TimeoutOption = DEFAULT_TIMEOUT,
) -> None:
    """Act as a device that a run can connect to.

    It serves the reference, or another device, on standard input and output or over TCP.
    """
    from rdma_conformance.devices import tcp
    from rdma_conformance.devices.server import Server

    protocols_or_all(protocol)
    if listen and connect:
        raise InputError("give --listen or --connect, not both")
    server = Server(device or "reference", protocol, interface or (), timeout)
    # What a Python model prints must not land among the replies.
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    if listen:
        server.serve_all(tcp.SocketAddress.parse(listen))
    elif connect:
        server.serve_peer(tcp.connect(tcp.SocketAddress.parse(connect), timeout))
    else:
        server.serve(sys.stdin.buffer, replies)


def register(app: typer.Typer) -> None:
    app.command()(serve)
