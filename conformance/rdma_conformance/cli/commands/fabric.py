"""`fabric` and `interop`"""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rdma_conformance.cli import options
from rdma_conformance.devices.base import DEFAULT_TIMEOUT
from rdma_conformance.errors import InputError

if TYPE_CHECKING:
    from rdma_conformance.fabric.stacks import Stack

_NO_CLAIM = "traffic between devices does not take the place of the suite's vectors"


def fabric(
    scenarios: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="SCENARIO...",
            help="A scenario file, the name of a built-in scenario, or `all`. Give none to list the built-in ones.",
        ),
    ] = None,
    protocol: options.ProtocolOption = None,
    device: options.DeviceOption = None,
    profile: options.ProfileOption = None,
    seed: options.SeedOption = 0,
    strict: options.StrictOption = False,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Measure a transport on a simulated lossy network.

    The results are compared with RoCEv2, and the protocol rules check every frame.
    """
    from rdma_conformance.fabric import measurements, stacks
    from rdma_conformance.fabric.judgement import Judge
    from rdma_conformance.fabric.scenario import load_scenario, shipped_names
    from rdma_conformance.judging.verdict import Heading, build_results
    from rdma_conformance.reporting.outputs import parse_formats
    from rdma_conformance.session.folder import RunFolder, withdraw_verdict

    if not scenarios:
        print(*(f"{name:<24}{load_scenario(name).title}" for name in shipped_names()), sep="\n")
        return
    heading, formats, protocols = Heading(), parse_formats(formats or ()), options.protocols_or_default(protocol)
    loaded = [load_scenario(name) for given in scenarios for name in (shipped_names() if given == "all" else [given])]
    if out:
        withdraw_verdict(out)
    own = None
    if device not in (None, "reference") or profile:
        own = stacks.device_stacks(device, timeout, profile or (), protocol)
    on_offer = set(protocols) & set(own or protocols)
    if not (playable := [scenario for scenario in loaded if on_offer & set(scenario.transports)]):
        raise InputError(f"no scenario lists a protocol of this run ({', '.join(sorted(on_offer)) or 'none'})")
    used: dict[str, stacks.Stack] = {}

    def stack_for(transport: str, link_gbps: int) -> stacks.Stack | None:
        if transport == stacks.BASELINE:
            return stacks.reference_stack(transport, link_gbps)
        if transport not in on_offer:
            return None
        used[transport] = own[transport] if own else stacks.reference_stack(transport, link_gbps)
        return used[transport]

    with RunFolder(out, formats) as folder:
        folder.clear()
        judge = Judge(folder, strict)
        measured = [measurements.measure(scenario, stack_for, judge, seed) for scenario in playable]
        header = heading.of("fabric", device or "reference", {"strict": strict, "seed": seed})
        header["attached"] = _attached(used.values())
        header["measurements"] = [each.table() for each in measured] + measurements.claims_table(measured)
        unmet = [message for each in measured for message in each.unmet_thresholds()]
        profiles = {name: stack.profile for name, stack in used.items()}
        results = build_results(header, profiles, judge.tests, failures=unmet, gaps=judge.gaps, limits=[_NO_CLAIM])
        folder.save(results)
    _finish(results, folder.path)


def interop(
    devices: Annotated[
        list[str],
        typer.Argument(
            metavar="DEVICE...",
            help="The devices, written as for `run --device`. A single device is paired with the reference.",
        ),
    ],
    protocol: options.ProtocolOption = None,
    seed: options.SeedOption = 0,
    strict: options.StrictOption = False,
    timeout: options.TimeoutOption = DEFAULT_TIMEOUT,
    formats: options.FormatOption = None,
    out: options.OutOption = None,
) -> None:
    """Test whether devices work with each other.

    It runs every pair of devices, each in both roles, and prints a table of the results.
    """
    from rdma_conformance.fabric.interop import matrix
    from rdma_conformance.fabric.judgement import Judge
    from rdma_conformance.fabric.stacks import device_stacks
    from rdma_conformance.judging.verdict import Heading, build_results
    from rdma_conformance.reporting.outputs import parse_formats
    from rdma_conformance.session.folder import RunFolder, withdraw_verdict

    heading, formats = Heading(), parse_formats(formats or ())
    devices = devices if len(devices) > 1 else [*devices, "reference"]
    if out:
        withdraw_verdict(out)
    offers = [device_stacks(address, timeout, protocol=protocol) for address in devices]
    groups = {
        name: [offer[name] for offer in offers if name in offer] for name in options.protocols_or_default(protocol)
    }
    shared = {name: stacks for name, stacks in groups.items() if len(stacks) > 1}
    if not shared:
        raise InputError(f"no two of these devices share {protocol or 'a protocol'}")
    with RunFolder(out, formats) as folder:
        folder.clear()
        judge = Judge(folder, strict)
        matrices = [matrix(stacks, judge, seed) for stacks in shared.values()]
        header = heading.of("interop", ", ".join(devices), {"strict": strict, "seed": seed})
        header["attached"] = _attached(stack for stacks in shared.values() for stack in stacks)
        header["measurements"] = [table for table, _ in matrices]
        failures = [failure for _, some in matrices for failure in some]
        results = build_results(
            header, dict.fromkeys(shared), judge.tests, failures=failures, gaps=judge.gaps, limits=[_NO_CLAIM]
        )
        folder.save(results)
    _finish(results, folder.path)


def _attached(stacks: "Iterable[Stack]") -> list[str]:
    return list(dict.fromkeys(stack.attached for stack in stacks))


def _finish(results: dict[str, Any], folder: Path) -> None:
    from rdma_conformance.cli.summary import finish
    from rdma_conformance.cli.tables import print_table

    for table in results["measurements"]:
        print_table(table)
    finish(results, folder)


def register(app: typer.Typer) -> None:
    app.command()(fabric)
    app.command()(interop)
