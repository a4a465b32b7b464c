"""The named faulty and legal devices of proof/<protocol>/{faults,legal,rare}/*.yaml."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from pathlib import Path
from typing import Any

from proof.patched import device_class, source_of
from rdma_conformance.errors import InputError
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import overridden
from rdma_conformance.yaml_files import read_yaml

FOLDER = Path(__file__).parent
KINDS = ("faults", "legal", "rare")


@dataclass(frozen=True)
class Variant:
    """The reference with a few edits. proof/README.md describes the keys."""

    protocol: str
    name: str
    summary: str
    edits: Sequence[dict[str, str]] = ()
    parameters: dict[str, Any] = field(default_factory=dict)
    features: Sequence[str] | None = None
    declares: dict[str, Any] = field(default_factory=dict)
    breaks: str | None = None
    caught_by: str | None = None
    conflicts: Sequence[str] = ()

    @property
    def address(self) -> str:
        """Its `--device`."""
        return f"python:proof.devices:{self.protocol}/{self.name}"


@cache
def variants(protocol: str, kind: str) -> dict[str, Variant]:
    """Of one of the KINDS."""
    found: dict[str, Variant] = {}
    for path in sorted((FOLDER / protocol / kind).glob("*.yaml")):
        for entry in read_yaml(path).data:
            if entry["name"] in found:
                raise InputError(f"{path}: {entry['name']} is defined twice")
            if kind != "legal" and entry["breaks"] not in catalogue.load(protocol).requirements:
                raise InputError(f"{path}: {entry['name']} breaks {entry['breaks']}, which is no requirement")
            found[entry["name"]] = Variant(protocol, **entry)
    return found


def edited_sources(parts: Sequence[Variant]) -> dict[str, str]:
    sources: dict[str, str] = {}
    for variant in parts:
        for edit in variant.edits:
            source = sources.get(edit["file"]) or source_of(edit["file"])
            if (count := source.count(edit["old"])) != 1:
                raise InputError(f"{variant.name}: {edit['file']} holds {edit['old']!r} {count} times, not once")
            sources[edit["file"]] = source.replace(edit["old"], edit["new"])
    return sources


def factory(parts: Sequence[Variant]) -> Callable[[], Any]:
    """Makes devices with all of these variations at once."""
    feature_sets = [set(variant.features) for variant in parts if variant.features is not None]
    return partial(
        _declaring(device_class(edited_sources(parts)), [variant.declares for variant in parts]),
        protocols=[parts[0].protocol],
        features=set.intersection(*feature_sets) if feature_sets else None,
        parameters={name: value for variant in parts for name, value in variant.parameters.items()} or None,
    )


def _declaring(device: Any, overlays: Sequence[dict[str, Any]]) -> Any:
    class Declaring(device):
        def hello(self, version: int = 1) -> dict[str, Any]:
            greeting = super().hello(version)
            return greeting | {"profiles": [reduce(overridden, overlays, each) for each in greeting["profiles"]]}

    return Declaring
