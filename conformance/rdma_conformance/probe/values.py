"""What the probe has found out about each part of a profile."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from rdma_conformance.spec.profile import Profile

Kind = Literal["roles", "features", "parameters", "interpretations"]


@dataclass(frozen=True)
class Value:
    kind: Kind
    name: str
    value: Any
    """For a role or a feature, whether the device has it. None if the probe could not tell."""
    evidence: str
    """How it was found, or why it was not."""
    contradicts: bool = False
    """Whether the profile that was declared is wrong in this, and does not merely offer less."""


def value_in(profile: Profile, kind: Kind, name: str) -> Any:
    if kind in ("roles", "features"):
        return name in getattr(profile, kind)
    return profile[name] if kind == "parameters" else profile.readings[name]


def with_value(profile: Profile, kind: Kind, name: str, value: Any) -> Profile:
    old = getattr(profile, kind)
    changes: dict[str, Any] = {}
    if kind in ("roles", "features"):
        changes[kind] = old | {name} if value else old - {name}
    else:
        changes[kind] = old | {name: value}
    return replace(profile, **changes)
