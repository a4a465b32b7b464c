"""A test plan for a lab: for each requirement its purpose, a procedure, and the result to observe."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rdma_conformance import __version__
from rdma_conformance.files import write_whole
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.reporting import ownership
from rdma_conformance.reporting.html.rendering import render
from rdma_conformance.runner.steps import documentation
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Catalogue, Requirement
from rdma_conformance.vectors import Vector, load_vectors, scenario_of, shown_by

USUAL_NAME = "test-plan.html"


@dataclass
class PlannedStep:
    number: int
    name: str
    arguments: str
    meaning: str
    decides: bool
    """Whether the requirement is broken if this step does not hold."""


@dataclass
class Entry:
    requirement: Requirement
    scenarios: dict[str, list[Vector]]
    """Those with a step that judges it. Without any, it is left to the rules, attested or untested."""
    example: Vector | None
    """The vector whose steps are spelt out."""
    steps: list[PlannedStep]


@dataclass
class Part:
    """Of one protocol."""

    spec: Catalogue
    vectors_sha256: str
    entries: list[Entry]
    glossary: dict[str, str]
    """The whole description of each step that the entries use."""


def write_plan(requirements: Sequence[Requirement], page: Path) -> None:
    ownership.refuse_to_replace_others([page], kind=USUAL_NAME)
    names = dict.fromkeys(item.protocol for item in requirements)
    parts = [_part(name, [item for item in requirements if item.protocol == name]) for name in names]
    styles = ("report.css", "plan.css", "print.css")
    write_whole(page, render("plan.html.j2", styles, (), parts=parts, version=__version__))


def _part(protocol: str, requirements: Iterable[Requirement]) -> Part:
    vectors = load_vectors(protocol)
    judging: dict[str, list[Vector]] = defaultdict(list)
    for vector in vectors.vectors:
        for name in shown_by(vector):
            judging[name].append(vector)
    descriptions = {name: documentation(function) for name, function in steps_of(protocol).items()}
    entries = [_entry(item, judging[item.id], descriptions) for item in requirements]
    used = sorted({step.name for entry in entries for step in entry.steps})
    return Part(catalogue.load(protocol), vectors.sha256, entries, {name: descriptions[name] for name in used})


def _entry(requirement: Requirement, vectors: list[Vector], descriptions: dict[str, str]) -> Entry:
    if not vectors:
        return Entry(requirement, {}, None, [])
    scenarios: dict[str, list[Vector]] = defaultdict(list)
    for vector in vectors:
        scenarios[scenario_of(vector["id"])].append(vector)
    example = min(vectors, key=_effort)
    steps = [
        PlannedStep(
            number=number,
            name=step["step"],
            arguments=_in_words(step["arguments"]) + (f" (saved as ${step['save']})" if "save" in step else ""),
            meaning=" ".join(descriptions[step["step"]].partition("\n\n")[0].split()),
            decides=requirement.id in step.get("shows", ()),
        )
        for number, step in enumerate(example["steps"], 1)
    ]
    return Entry(requirement, scenarios, example, steps)


def _effort(vector: Vector) -> tuple[int, bool, int]:
    """The plainest vector is one that most devices can run, and of those the shortest."""
    return len(vector["needs"]), "when" in vector, len(vector["steps"])


def _in_words(arguments: dict[str, Any]) -> str:
    return ", ".join(f"{name}: {json.dumps(value)}".replace('"', "") for name, value in arguments.items())
