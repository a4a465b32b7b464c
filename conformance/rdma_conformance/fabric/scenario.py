"""Reading a fabric scenario: one setup, and cases that vary it."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.fabric.experiment import Setup
from rdma_conformance.fabric.faults import Fault
from rdma_conformance.fabric.figures import HEADINGS
from rdma_conformance.fabric.network import LARGEST_CONTROL_FRAME, Switches
from rdma_conformance.fabric.stacks import BASELINE
from rdma_conformance.fabric.topology import Topology
from rdma_conformance.fabric.workloads import Workload
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec.catalogue import protocol_names
from rdma_conformance.yaml_files import Document, read_yaml

SHIPPED = Path(__file__).parent / "scenarios"
MAX_MESSAGES = 200_000
MAX_BYTES = 1 << 30
_USUAL_FIGURES = ("completed_percent", "goodput_gbps", "line_rate_percent", "p50_us", "p99_us", "resent_percent")


@dataclass(frozen=True)
class Scenario:
    name: str
    title: str
    transports: list[str]
    cases: dict[str, Setup]
    repeats: int
    show: list[str]
    plot: str
    claims: list[dict[str, str]]
    thresholds: list[dict[str, Any]]


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.yaml"))


def load_scenario(name_or_path: str) -> Scenario:
    path = SHIPPED / f"{name_or_path}.yaml" if name_or_path in shipped_names() else Path(name_or_path)
    if not path.exists():
        raise InputError(
            f"'{name_or_path}' is neither a file nor a shipped scenario{suggest(name_or_path, shipped_names())}"
        )
    document = read_yaml(path)
    document.check("fabric")
    data = document.data
    written = data.get("cases", [{"name": "only"}])
    cases = {case["name"]: _setup(data, case) for case in written}
    if len({name.replace(" ", "-") for name in cases}) < len(written):
        raise document.error(Problem(("cases",), "two cases have the same name"))
    for index, setup in enumerate(cases.values()):
        for key, message in _problems(setup):
            raise document.error(Problem(("cases", index, key) if key in written[index] else (key,), message))
    scenario = Scenario(
        name=path.stem,
        title=data.get("title", path.stem),
        transports=data.get("transports", [*protocol_names(), BASELINE]),
        cases=cases,
        repeats=data.get("repeats", 1),
        show=data.get("show", list(_USUAL_FIGURES)),
        plot=data.get("plot", "goodput_gbps"),
        claims=data.get("claims", []),
        thresholds=data.get("thresholds", []),
    )
    _check_names(document, scenario)
    return scenario


def _setup(data: dict[str, Any], case: dict[str, Any]) -> Setup:
    def part(key: str) -> dict[str, Any]:
        return {**data.get(key, {}), **case.get(key, {})}

    return Setup(
        topology=Topology(**part("topology")),
        switches=Switches(**part("switches")),
        faults=[Fault(**fault) for fault in case.get("faults", data.get("faults", []))],
        workload=Workload(**part("workload")),
        settings=part("settings"),
        **{key: data[key] for key in ("mtu", "deadline_ns") if key in data},
    )


def _problems(setup: Setup) -> Iterator[tuple[str, str]]:
    topology, workload, switches = setup.topology, setup.workload, setup.switches
    if workload.ranks > topology.nics:
        yield "workload", f"{workload.ranks} ranks do not fit on {topology.nics} NICs"
    if workload.kind == "incast" and workload.ranks < 4:
        yield "workload", "an incast needs 4 ranks: a receiver, a sender and the bystander's two"
    if workload.size() > MAX_MESSAGES:
        yield "workload", f"{workload.size():,} messages are more than the limit of {MAX_MESSAGES:,}"
    if workload.size() * workload.message_bytes > MAX_BYTES:
        yield "workload", f"it moves more than the limit of {MAX_BYTES >> 30} GB"
    if workload.message_bytes % LARGEST_CONTROL_FRAME or not workload.message_bytes:
        yield "workload", f"a message's {workload.message_bytes} bytes are not a multiple of {LARGEST_CONTROL_FRAME}"
    if switches.ecn_from_bytes > min(switches.ecn_to_bytes, switches.queue_bytes):
        yield "switches", "ecn_from_bytes is above ecn_to_bytes or queue_bytes"
    for fault in setup.faults:
        for part, count in (("plane", "planes"), ("pod", "pods"), ("leaf", "leaves"), ("spine", "spines")):
            if getattr(fault, part) >= getattr(topology, count):
                yield "faults", f"there is no {part} {getattr(fault, part)}: they are counted from 0"
        if fault.kind == "loss" and not fault.rate:
            yield "faults", "a loss needs a rate, such as 0.01"


def _check_names(document: Document, scenario: Scenario) -> None:
    def check(place: Place, kind: str, name: str, known: Any) -> None:
        if name not in known:
            raise document.error(Problem(place, f"unknown {kind} '{name}'{suggest(name, known)}"))

    for name in scenario.transports:
        check(("transports",), "transport", name, [*protocol_names(), BASELINE])
    for name in {name for setup in scenario.cases.values() for name in setup.settings}:
        check(("settings",), "transport", name, scenario.transports)
    for name in scenario.show:
        check(("show",), "figure", name, HEADINGS)
    check(("plot",), "figure", scenario.plot, [*HEADINGS, "progress"])
    for section, entries in (("claims", scenario.claims), ("thresholds", scenario.thresholds)):
        for index, entry in enumerate(entries):
            for key, known in (("figure", HEADINGS), ("case", scenario.cases), ("transport", scenario.transports)):
                if key in entry:
                    check((section, index, key), key, entry[key], known)
