"""`spec list`, `spec show`, `spec names` and `spec steps`"""

import json
import textwrap
from typing import Annotated, Any

import typer

from rdma_conformance.cli.options import ProtocolOption, protocols_or_all
from rdma_conformance.errors import InputError, suggest
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import NAME_SECTIONS, Requirement

_Pattern = Annotated[str, typer.Argument(metavar="[GLOB]", help="List only the entries that match this pattern.")]
_WIDTH = 110


def list_requirements(
    pattern: _Pattern = "*",
    protocol: ProtocolOption = None,
    level: Annotated[str | None, typer.Option(help="List only this level: must, should or may.")] = None,
) -> None:
    """List the requirements in the specification's order."""
    found = [item for item in matching_requirements(protocol, pattern) if level is None or item.level == level.lower()]
    if not found:
        raise InputError("no requirement matches")
    width = max(len(item.full_id) for item in found)
    for item in found:
        print(f"{item.full_id:<{width}}  {item.level.upper():<6}  {item.role:<9}  {item.statement}")


def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="The id of a requirement or a vector.")],
    protocol: ProtocolOption = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a vector as JSON, which `run --vectors` accepts.")
    ] = False,
) -> None:
    """Explain a requirement or a vector.

    For a requirement it lists the scenarios that check it, and for a vector its steps.
    """
    from rdma_conformance.vectors import load_vectors, matches_id, scenario_of

    if not as_json and (requirements := matching_requirements(protocol, name)):
        for item in requirements:
            _show(item)
        return
    vectors = [vector for each in protocols_or_all(protocol) for vector in load_vectors(each).vectors]
    found = [vector for vector in vectors if matches_id(name, vector["id"])]
    if not found:
        known = {scenario_of(vector["id"]) for vector in vectors}
        known |= set() if as_json else {item.full_id for item in matching_requirements(protocol, "*")}
        raise InputError(f"there is no {'' if as_json else 'requirement or '}vector '{name}'{suggest(name, known)}")
    if as_json:
        print(*map(json.dumps, found), sep="\n")
        return
    _show_vector(found[0])
    if found[1:]:
        print("These match too:", *(vector["id"] for vector in found[1:]), sep="\n    ")


def names(pattern: _Pattern = "*", protocol: ProtocolOption = None) -> None:
    """List the names that profiles and adapters use.

    These are the features, parameters, settings, counters, controls, events and interpretations.
    """
    from fnmatch import fnmatchcase

    for spec in map(catalogue.load, protocols_or_all(protocol)):
        sections = {kind: spec.names[kind] for kind in NAME_SECTIONS} | {"interpretations": spec.interpretations}
        for kind, entries in sections.items():
            chosen = {name: entry for name, entry in entries.items() if fnmatchcase(name, pattern) or kind == pattern}
            if chosen:
                print(f"{spec.protocol} {kind}")
            for name, entry in chosen.items():
                _print_name(name, entry)


def steps(
    pattern: _Pattern = "*",
    protocol: ProtocolOption = None,
    internal: Annotated[
        bool, typer.Option("--internal", help="Also list the steps that only the suite's own scenarios use.")
    ] = False,
) -> None:
    """List the steps that scenarios can call.

    The core steps come first, and then each protocol's own.
    """
    from fnmatch import fnmatchcase

    from rdma_conformance.protocols.registry import steps_of
    from rdma_conformance.runner.steps import documentation, level_of, signatures

    for name in protocols_or_all(protocol):
        for level in ("core", "public", "internal"):
            for step, function in sorted(steps_of(name).items()):
                is_listed = level != "internal" or internal or step == pattern
                if level_of(function) == level and is_listed and fnmatchcase(step, pattern):
                    own, *mappings = signatures(function)
                    print(textwrap.fill(f"{name} {own}  [{level}]", _WIDTH, subsequent_indent=" " * 8))
                    for mapping in mappings:
                        _print_wrapped(mapping, 8)
                    print(textwrap.indent(documentation(function), "    "), end="\n\n")


def matching_requirements(protocol: str | None, pattern: str) -> list[Requirement]:
    from rdma_conformance.vectors import matches_id

    specs = map(catalogue.load, protocols_or_all(protocol))
    return [item for spec in specs for item in spec.requirements.values() if matches_id(pattern, item.full_id)]


def _show(item: Requirement) -> None:
    from collections import Counter

    from rdma_conformance.vectors import load_vectors, scenario_of, shown_by

    spec = catalogue.load(item.protocol)
    print(f"{item.full_id}  {item.level.upper()}  {item.role}  ({spec.title} {spec.version}, section {item.section})")
    _print_wrapped(item.statement)
    for key in ("listed", "row", "needs", "presupposes", "basis", "note", "attested", "untested"):
        if value := getattr(item, key):
            _print_wrapped(f"{key}: {', '.join(value) if isinstance(value, tuple) else value}")
    for name in item.interpretations:
        _print_name(f"interpretation {name}", spec.interpretations[name])
    vectors = load_vectors(item.protocol).vectors
    scenarios = Counter(scenario_of(vector["id"]) for vector in vectors if item.id in shown_by(vector))
    for scenario, count in scenarios.items():
        print(f"    judged by {scenario} ({count})")
    if not scenarios and item.binds_devices and not (item.attested or item.untested):
        print("    no scenario names it: the protocol rules check it in every vector")
    print()


def _show_vector(vector: dict[str, Any]) -> None:
    print(f"{vector['id']}  {vector['role']}")
    _print_wrapped(vector["summary"])
    for key in ("needs", "when", "tags"):
        if value := vector.get(key):
            _print_wrapped(f"{key}: {', '.join(value) if isinstance(value, list) else value}")
    for number, step in enumerate(vector["steps"], 1):
        print(f"    {number}. {step['step']} {json.dumps(step['arguments']) if step.get('arguments') else ''}".rstrip())
        for requirement in step.get("shows", ()):
            print(f"       judges {vector['protocol']}/{requirement}")
    print("`spec steps NAME` explains a step.")


def _print_name(name: str, entry: dict[str, Any]) -> None:
    told_apart = ("name", "id", "summary", "question")
    facts = {key: value for key, value in entry.items() if key not in told_apart and not isinstance(value, dict)}
    print(f"  {name}  ({'; '.join(f'{key} {value}' for key, value in facts.items())})".replace("'", ""))
    _print_wrapped(entry.get("summary") or entry["question"], 6)
    for kind, members in entry.items():
        if isinstance(members, dict):
            for member, meaning in members.items():
                _print_wrapped(f"{kind.removesuffix('s')} {member}: {meaning}", 6)


def _print_wrapped(text: str, indent: int = 4) -> None:
    print(textwrap.fill(text, _WIDTH, initial_indent=" " * indent, subsequent_indent=" " * indent))


def register_spec(app: typer.Typer) -> None:
    app.command("list")(list_requirements)
    for command in (show, names, steps):
        app.command()(command)
