"""The names that users' files and scripts may hold, which a later release has to keep.

At a release: python -m tests.released.names
"""

import json
import lzma
import typing
from pathlib import Path

import typer.main

from rdma_conformance import locator
from rdma_conformance.cli.app import build_app
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import parameters_of
from rdma_conformance.spec import catalogue
from rdma_conformance.vectors import load_vectors

RELEASED = Path(__file__).with_name("names.txt.xz")


def released_names():
    return set(lzma.decompress(RELEASED.read_bytes()).decode().splitlines())


def present_names():
    names = {f"{protocol} {name}" for protocol in catalogue.protocol_names() for name in _protocol_names(protocol)}
    return names | set(_command_names(typer.main.get_command(build_app()), "rdma-conform"))


def _protocol_names(protocol):
    spec = catalogue.load(protocol)
    yield from (f"vector {vector['id']}" for vector in load_vectors(protocol).vectors)
    codec_vectors = (locator.VECTORS / protocol / "codec.jsonl").read_text().splitlines()
    yield from (f"vector {json.loads(line)['id']}" for line in codec_vectors)
    yield from (f"requirement {name}" for name in spec.requirements)
    yield from (f"attestable {name}" for name, requirement in spec.requirements.items() if requirement.attested)
    yield from (f"{kind} {name}" for kind, entries in spec.names.items() for name in entries)
    for name, entry in spec.interpretations.items():
        yield from (f"reading {name} {reading}" for reading in [*entry["readings"], entry["default"]])
    for name, function in steps_of(protocol).items():
        yield f"step {name}"
        for argument, parameter in parameters_of(function).items():
            yield from _argument_names(parameter.annotation, f"step {name} {argument}")


def _argument_names(annotation, path):
    """An argument, the members of its mappings, and the words that it may be."""
    yield path
    if typing.is_typeddict(annotation):
        for member, kind in typing.get_type_hints(annotation).items():
            yield from _argument_names(kind, f"{path}.{member}")
    elif typing.get_origin(annotation) is typing.Literal:
        yield from (f"{path}={word}" for word in typing.get_args(annotation))
    else:
        for part in typing.get_args(annotation):
            yield from _argument_names(part, path)


def _command_names(command, path):
    yield path
    yield from (f"{path} {flag}" for option in command.params for flag in option.opts if flag.startswith("-"))
    for name, subcommand in getattr(command, "commands", {}).items():
        yield from _command_names(subcommand, f"{path} {name}")


if __name__ == "__main__":
    RELEASED.write_bytes(lzma.compress("\n".join(sorted(present_names())).encode()))
