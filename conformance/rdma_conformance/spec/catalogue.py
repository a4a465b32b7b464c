"""One specification, as `generate` left it in vectors/<protocol>/spec.json."""

import copy
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from rdma_conformance import locator
from rdma_conformance.errors import InputError, suggest

if TYPE_CHECKING:
    from rdma_conformance.wire.codec import Codec

NAME_SECTIONS = ("features", "parameters", "settings", "counters", "controls", "events")
ANY_READING = "any"


@dataclass(frozen=True)
class Requirement:
    protocol: str
    id: str
    """`section/slug`, as scenarios and rules name it."""
    level: str
    role: str
    statement: str
    listed: str | None = None
    row: int | None = None
    needs: tuple[str, ...] = ()
    interpretations: tuple[str, ...] = ()
    presupposes: tuple[str, ...] = ()
    """More basic requirements. A device that breaks one of them can fail the checks of this one for that reason."""
    basis: str | None = None
    note: str | None = None
    attested: str | None = None
    untested: str | None = None
    is_a_setting: bool = False
    """Of a MAY: a device takes it up by accepting the setting, and then has to follow it."""

    @cached_property
    def full_id(self) -> str:
        return f"{self.protocol}/{self.id}"

    @property
    def section(self) -> str:
        return self.id.partition("/")[0]

    @property
    def binds_devices(self) -> bool:
        return self.role not in ("network", "software")


class Catalogue:
    def __init__(self, sections: dict[str, Any]) -> None:
        self.sections = sections
        self.protocol: str = sections["protocol"]["name"]
        self.title: str = sections["protocol"]["title"]
        self.version: str = sections["protocol"]["version"]
        self._codecs: dict[frozenset[tuple[str, str]], Codec] = {}

    @cached_property
    def requirements(self) -> dict[str, Requirement]:
        """By id, in the specification's order."""
        found = map(self._requirement, self.sections.get("requirements", []))
        return {item.id: item for item in sorted(found, key=lambda item: _section_order(item.section))}

    def with_requirements(self, entries: Iterable[Mapping[str, Any]]) -> "Catalogue":
        """A copy that has a user's house requirements too."""
        extended = copy.copy(self)
        extended.requirements = self.requirements | {item.id: item for item in map(self._requirement, entries)}
        return extended

    def _requirement(self, entry: Mapping[str, Any]) -> Requirement:
        members: Any = {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items()}
        return Requirement(self.protocol, **members)

    @cached_property
    def interpretations(self) -> dict[str, dict[str, Any]]:
        return {entry["id"]: entry for entry in self.sections.get("interpretations", [])}

    @cached_property
    def names(self) -> dict[str, dict[str, dict[str, Any]]]:
        """`names["settings"]["mtu"]` is that setting's entry."""
        return {kind: {entry["name"]: entry for entry in self.sections.get(kind, [])} for kind in NAME_SECTIONS}

    def readings(self, chosen: Mapping[str, str] | None = None) -> dict[str, str]:
        """The reading in force for every interpretation."""
        return {name: entry["default"] for name, entry in self.interpretations.items()} | dict(chosen or {})

    def codec(self, chosen: Mapping[str, str] | None = None) -> "Codec":
        from rdma_conformance.wire.codec import Codec

        key = frozenset((chosen or {}).items())
        if key not in self._codecs:
            self._codecs[key] = Codec(self.sections, self.readings(chosen))
        return self._codecs[key]


def protocol_names() -> list[str]:
    return sorted(path.parent.name for path in locator.SPEC.glob("*/protocol.yaml"))


def default_protocol_names() -> list[str]:
    """Those that are judged when --protocol names none."""
    return [name for name in protocol_names() if not load(name).sections["protocol"].get("on_request")]


def check_protocol(name: str) -> None:
    if name not in (known := protocol_names()):
        raise InputError(f"unknown protocol '{name}' (known: {', '.join(known)}){suggest(name, known)}")


@cache
def load(protocol: str) -> Catalogue:
    check_protocol(protocol)
    path = locator.VECTORS / protocol / "spec.json"
    try:
        return Catalogue(json.loads(path.read_bytes()))
    except (OSError, ValueError) as error:
        raise InputError(f"{path} cannot be read ({error}); run `rdma-conform generate`") from None


def _section_order(section: str) -> list[tuple[int, str]]:
    """4.2 before 4.10, and lettered appendices last."""
    return [(int(part), "") if part.isdigit() else (1 << 30, part) for part in re.findall(r"\d+|[A-Za-z]+", section)]
