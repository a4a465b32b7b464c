"""The reference pages that are kept in docs/reference/: commands, steps and the keys of a profile."""

import inspect
import json
import textwrap
from collections.abc import Iterator
from typing import Any

import typer

from manual.markdown import GENERATED, page, plain, table
from rdma_conformance.cli.app import build_app
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import documentation, level_of, signatures
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Catalogue

_WIDTH = 100


def reference_pages() -> dict[str, str]:
    """By their path below docs/."""
    pages = {"reference/commands.md": page(_commands())}
    for spec in map(catalogue.load, catalogue.protocol_names()):
        pages[f"reference/{spec.protocol}-steps.md"] = page(_steps(spec))
        pages[f"reference/{spec.protocol}-profile.md"] = page(_profile_keys(spec))
    return pages


def _commands() -> Iterator[str]:
    yield from ("# Commands", "", GENERATED, "")
    yield from (
        "Exit codes are 0 for a pass, 1 for a failed gate, 2 for wrong usage or input, and 3 for an incomplete run.",
        "",
    )
    yield from _command("rdma-conform", typer.main.get_command(build_app()))


def _command(name: str, command: Any) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for child in sorted(children):
            yield from _command(f"{name} {child}", children[child])
        return
    yield from (f"## {name}", "")
    for paragraph in inspect.cleandoc(command.help).split("\n\n"):
        yield from (plain(paragraph), "")
    if shown := [parameter for parameter in command.params if not getattr(parameter, "hidden", False)]:
        yield from table(("Argument or option", "Meaning", "Default"), map(_parameter, shown))


def _parameter(parameter: Any) -> tuple[str, str, str]:
    value = parameter.metavar or parameter.name.upper()
    if parameter.param_type_name == "option":
        value = ", ".join(parameter.opts) + ("" if parameter.is_flag else f" {value}")
    is_plain_value = isinstance(parameter.default, str | int | float) and parameter.default not in (False, "")
    default = f"`{parameter.default}`" if is_plain_value else ""
    return f"`{value.replace('|', ' or ')}`", plain(parameter.help or ""), "required" if parameter.required else default


def _steps(spec: Catalogue) -> Iterator[str]:
    yield from (f"# Steps for {spec.title}", "", GENERATED, "")
    yield "[A scenario](../guides/scenarios.md) can call these steps."
    yield "You may leave out an argument that has a default or a `?`."
    yield "Packets are numbered from 0 on each queue pair (QP), in the order in which they are first sent or prepared."
    yield "The [glossary](../glossary.md) explains the abbreviations."
    titles = {"core": "Core steps, which every protocol has", "public": f"Further steps of {spec.title}"}
    for level, title in titles.items():
        yield from ("", f"## {title}")
        for name, function in sorted(steps_of(spec.protocol).items()):
            if level_of(function) == level:
                wrapped = [textwrap.fill(line, _WIDTH, subsequent_indent="    ") for line in signatures(function)]
                yield from ("", f"### {name}", "", "```text", *wrapped, "```")
                for paragraph in documentation(function).split("\n\n"):
                    yield from ("", plain(paragraph))


def _profile_keys(spec: Catalogue) -> Iterator[str]:
    yield from (f"# Profile keys for {spec.title}", "", GENERATED, "")
    yield "[Profiles](../profiles.md) explains how a device declares these keys."
    yield from ("The [glossary](../glossary.md) explains the abbreviations.", "", "## Features", "")
    features = spec.names["features"].items()
    rows = ((f"`{name}`", entry["level"].upper(), plain(entry["summary"])) for name, entry in features)
    yield from table(("Feature", "Level", "Meaning"), rows)
    yield from ("## Parameters", "")
    parameters = [_profile_parameter(name, entry) for name, entry in spec.names["parameters"].items()]
    yield from table(("Parameter", "Meaning", "Default", "Values"), parameters)
    yield from ("## Interpretations", "", "With the default `any`, every reading is accepted.", "")
    for name, entry in spec.interpretations.items():
        yield from (f"### {name}", "", f"Section {entry['section']}. {plain(entry['question'])}", "")
        yield from (f"- `{reading}`: {plain(meaning)}" for reading, meaning in entry["readings"].items())
        for conflict in entry.get("conflicts", ()):
            when = "".join(f" where `{other}` is `{reading}`" for other, reading in conflict.get("when", {}).items())
            pair = " and ".join(f"`{reading}`" for reading in conflict["between"])
            yield from ("", f"The readings {pair} cannot interoperate{when}. {plain(conflict['effect'])}")
        yield from ("", f"The default is `{entry['default']}`. {plain(entry.get('note', ''))}".rstrip(), "")


def _profile_parameter(name: str, entry: dict[str, Any]) -> tuple[str, str, str, str]:
    bounds = f"{entry.get('min', 0)} to {entry['max']}" if "max" in entry else ""
    values = ", ".join(map(str, entry.get("choices", ()))) or bounds
    return f"`{name}`", plain(entry["summary"]), f"`{json.dumps(entry['default'])}`", values
