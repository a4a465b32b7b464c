"""`check` and `decode`"""

import sys
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rdma_conformance.cli import options
from rdma_conformance.cli.loading import no_collections
from rdma_conformance.errors import InputError

if TYPE_CHECKING:
    from rdma_conformance.captures.context import Context

_EXIT_NOTHING_FOUND = 3

_UdpPorts = Annotated[
    list[int] | None,
    typer.Option(
        "--udp-port",
        min=1,
        max=65535,
        metavar="N",
        help="Also look for the protocol on this UDP port. May be repeated.",
    ),
]
_Site = Annotated[
    Path | None,
    typer.Option(
        "--site", metavar="FILE", help="A YAML file with the settings, hosts and keys of the captured network."
    ),
]
_Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="NAME=N", help="A setting of the captured network, such as dscp_trimmed=44. May be repeated."
    ),
]


class Tap(StrEnum):
    NETWORK = "network"
    DEVICE = "device"


def check(
    captures: Annotated[
        list[str],
        typer.Argument(
            metavar="CAPTURE...",
            help="One or more pcap or pcapng files, which are merged by time. Give - for standard input.",
        ),
    ],
    protocol: options.ProtocolOption = None,
    udp_port: _UdpPorts = None,
    address: Annotated[
        list[str] | None,
        typer.Option(metavar="A", help="Judge only the device with this address. Repeat it for each of its ports."),
    ] = None,
    tap: Annotated[
        Tap,
        typer.Option(
            help="Where the capture was taken: `device` for the link of the --address, or `network` for anywhere."
        ),
    ] = Tap.NETWORK,
    profile: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="The profile of the captured devices. Give one for each protocol."),
    ] = None,
    site: _Site = None,
    setting: _Settings = None,
    strict: options.StrictOption = False,
    keep_payloads: Annotated[
        bool, typer.Option("--keep-payloads", help="Keep whole frames in the report, not only their headers.")
    ] = False,
    jobs: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=256,
            metavar="N",
            help="Run N processes, each of which judges some of the connections.",
            show_default="all cores for large files",
        ),
    ] = None,
    scheduler: options.SchedulerOption = None,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Check packet captures, and print the verdict.

    It applies the same protocol rules as `run`, and writes a report.
    """
    with no_collections():
        from rdma_conformance.captures.reading import open_captures
        from rdma_conformance.captures.results import capture_results
        from rdma_conformance.cli import checking
        from rdma_conformance.cli.summary import finish
        from rdma_conformance.judging.verdict import Heading
        from rdma_conformance.reporting.outputs import parse_formats
        from rdma_conformance.session.folder import RunFolder
        from rdma_conformance.session.worker import Finished

    if tap is Tap.DEVICE and not address:
        raise InputError("--tap device needs --address, to say whose link it was")
    formats = parse_formats(formats or ())
    context = _context(options.protocols_or_default(protocol), udp_port, site, setting)
    context.read_profiles(profile or ())
    context.name_device(address or ())
    context.tap_at_device = tap is Tap.DEVICE
    context.keep_payloads = keep_payloads
    heading = Heading()
    files = open_captures(captures)
    spread = checking.spreader(files, jobs, scheduler)
    with RunFolder(out, formats) as folder:
        folder.clear(inputs=map(Path, captures))
        whole, names = checking.judge(files, context, strict, spread), [file.name for file in files]
        results = capture_results(whole, names, context, heading, strict, lambda *test: folder.add(Finished(*test)))
        folder.save(results)
    checking.print_figures(results)
    finish(results, folder.path, every_finding=True)


def decode(
    capture: Annotated[
        str | None,
        typer.Argument(metavar="CAPTURE", help="A pcap or pcapng file, or a hex dump. Give - for standard input."),
    ] = None,
    hex_frame: Annotated[
        str | None,
        typer.Option("--hex", metavar="HEX", help="Decode this frame, IP packet or UDP payload instead of a file."),
    ] = None,
    protocol: options.ProtocolOption = None,
    udp_port: _UdpPorts = None,
    site: _Site = None,
    setting: _Settings = None,
    fields: Annotated[bool, typer.Option("--fields", help="Print every field on a line of its own.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each frame.")] = False,
) -> None:
    """Print a line for each frame of a capture."""
    from rdma_conformance.captures import listing
    from rdma_conformance.captures.reading import CaptureFile

    if (capture is None) == (hex_frame is None):
        raise InputError("give either a capture or --hex")
    if capture and listing.is_hex_frame(capture):
        capture, hex_frame = None, capture
    context = _context(options.protocols_or_all(protocol), udp_port, site, setting)
    file = CaptureFile(capture or "", from_hex=partial(listing.as_frame, context))
    records = file.records() if hex_frame is None else listing.hex_records(hex_frame, context)
    frames = listing.Listing(context)
    lines = frames.json_lines(records) if as_json else frames.text(records, fields)
    sys.stdout.writelines(line + "\n" for line in lines)
    sys.stdout.flush()
    for warning in file.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if not frames.packets:
        print(frames.finder.left_out.why_nothing(context.protocols), file=sys.stderr)
        raise typer.Exit(_EXIT_NOTHING_FOUND)


def _context(protocols: list[str], ports: list[int] | None, site: Path | None, settings: list[str] | None) -> "Context":
    from rdma_conformance.captures.context import Context

    context = Context(protocols, ports or ())
    if site:
        context.read_site(site)
    for assignment in settings or ():
        context.set(assignment)
    return context


def register(app: typer.Typer) -> None:
    app.command()(check)
    app.command()(decode)
