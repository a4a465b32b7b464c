"""The legal and the faulty forms of the outside devices, as `<protocol>.yaml` lists them."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from proof.outside.devices import FOLDER
from rdma_conformance.spec.profile import overridden
from rdma_conformance.yaml_files import read_yaml


@dataclass(frozen=True)
class Outsider:
    """One outside device with some of its switches set. proof/README.md describes the keys."""

    protocol: str
    device: str
    switches: Sequence[str] = ()
    profile: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)
    interpretations: dict[str, str] = field(default_factory=dict)
    select: Sequence[str] = ()
    conflicts: Sequence[str] = ()

    @property
    def name(self) -> str:
        return "+".join(self.switches) or self.device

    @property
    def address(self) -> str:
        """Its `--device`. Several choices for one variable are joined by commas."""
        values = defaultdict(list)
        for variable, value in (switch.split("=") for switch in self.switches):
            values[variable].append(value)
        environment = [f"{variable}={','.join(chosen)}" for variable, chosen in values.items()]
        return "python:proof.outside.devices:" + "/".join([self.device, *environment])

    def profile_data(self) -> dict[str, Any]:
        """What its `--profile` file would hold."""
        own = read_yaml(FOLDER / self.protocol / self.profile).data if self.profile else {}
        return overridden(own, {"parameters": self.parameters, "interpretations": self.interpretations})


@cache
def outsiders(protocol: str, kind: str) -> list[Outsider]:
    """Of the kind `legal` or `faults`. An entry without a device of its own is the model, with the model's profile."""
    path = Path(__file__).with_name(f"{protocol}.yaml")
    if not path.exists():
        return []
    table = read_yaml(path).data
    return [Outsider(protocol, **(entry if "device" in entry else table["model"] | entry)) for entry in table[kind]]


def combination(protocol: str, seed: int, size: int = 6) -> Outsider:
    """A seeded draw of the model's legal choices that can be made together."""
    plain, *others = outsiders(protocol, "legal")
    choices = [other for other in others if other.device == plain.device]
    combined = plain
    for choice in random.Random(seed).sample(choices, len(choices)):
        if len(combined.switches) < size and not _clash(combined, choice, plain.profile):
            combined = Outsider(
                protocol,
                plain.device,
                [*combined.switches, *choice.switches],
                choice.profile if combined.profile == plain.profile else combined.profile,
                combined.parameters | choice.parameters,
                combined.interpretations | choice.interpretations,
                conflicts=[*combined.conflicts, *choice.conflicts],
            )
    return combined


def _clash(one: Outsider, other: Outsider, usual_profile: str | None) -> bool:
    named = set(one.switches) & {*other.conflicts, *other.switches} or set(other.switches) & set(one.conflicts)
    return bool(named) or len({one.profile, other.profile} - {usual_profile}) > 1
