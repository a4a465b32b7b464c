"""Reading spec/: every file against its schema, then the references between them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec.catalogue import ANY_READING, NAME_SECTIONS, Catalogue
from rdma_conformance.spec.expressions import names_in
from rdma_conformance.wire import checks as wire_checks
from rdma_conformance.wire.model import WIRE_SECTIONS
from rdma_conformance.yaml_files import Document, read_yaml

SECTIONS = (
    "protocol",
    "requirements",
    "interpretations",
    "scenarios",
    "state_tables",
    "promises",
    *NAME_SECTIONS,
    *WIRE_SECTIONS,
)


@dataclass(frozen=True)
class Entry:
    """One item of a section, which can say where it was written."""

    data: Any
    document: Document
    place: Place

    def error(self, message: str, *within: str | int) -> InputError:
        return self.document.error(Problem((*self.place, *within), message))

    def check_known(self, kind: str, names: Iterable[str], known: Iterable[str], *within: str | int) -> None:
        for name in names:
            if name not in known:
                raise self.error(f"unknown {kind} '{name}'{suggest(name, known)}", *within)


@dataclass(frozen=True)
class Spec:
    catalogue: Catalogue
    scenarios: list[Entry]
    state_tables: list[Entry]


def load_spec(folder: Path, protocol: str) -> Spec:
    paths = [path for part in ("common", protocol) for path in _yaml_files(folder / part)]
    sections: dict[str, Any] = {}
    entries: dict[str, list[Entry]] = defaultdict(list)
    for document in map(read_yaml, paths):
        whole = Entry(document.data, document, ())
        if not isinstance(document.data, dict):
            raise whole.error("a spec file is a mapping of sections")
        for name, content in document.data.items():
            whole.check_known("section", [name], SECTIONS, name)
            document.check(name, (name,))
            if isinstance(content, list):
                sections.setdefault(name, []).extend(content)
                entries[name] += [Entry(item, document, (name, index)) for index, item in enumerate(content)]
            elif repeated := sections.setdefault(name, {}).keys() & content.keys():
                raise whole.error(f"'{min(repeated)}' is defined twice", name, min(repeated))
            else:
                sections[name].update(content)
    if "protocol" not in sections:
        raise InputError(f"{folder / protocol}: no file has a 'protocol' section")
    for part, taken in sections["protocol"].pop("headers_from", {}).items():
        sections.setdefault("headers", []).extend(_shared_headers(folder / part / "headers.yaml", taken))
    sections.pop("scenarios", None)
    sections.pop("state_tables", None)
    for section in ("requirements", "interpretations", "scenarios", *NAME_SECTIONS):
        check_unique(entries[section])
    catalogue = Catalogue(sections)
    _check_references(entries, catalogue)
    if problems := wire_checks.check(sections):
        raise InputError("\n".join(f"{folder / protocol}: {problem}" for problem in problems))
    return Spec(catalogue, entries["scenarios"], entries["state_tables"])


def _shared_headers(path: Path, taken: dict[str, str]) -> list[dict[str, Any]]:
    """`taken` has the name of each, and its section in the specification that takes it."""
    document = read_yaml(path)
    document.check("headers", ("headers",))
    headers = {header["name"]: header for header in document.data["headers"]}
    Entry(document.data, document, ()).check_known("header", taken, headers, "headers")
    return [headers[name] | {"section": section} for name, section in taken.items()]


def _yaml_files(folder: Path) -> list[Path]:
    return sorted(folder.rglob("*.yaml"), key=Path.as_posix)


def check_unique(entries: Iterable[Entry]) -> None:
    first: dict[str, Entry] = {}
    for entry in entries:
        name = entry.data.get("id") or entry.data["name"]
        if (other := first.setdefault(name, entry)) is not entry:
            line = other.document.line(other.place)
            raise entry.error(f"'{name}' is already defined at {other.document.path}:{line}")


def _check_references(entries: dict[str, list[Entry]], catalogue: Catalogue) -> None:
    for section in ("requirements", "promises", *NAME_SECTIONS):
        for entry in entries[section]:
            entry.check_known("feature", entry.data.get("needs", []), catalogue.names["features"], "needs")
    for entry in entries["requirements"]:
        used = entry.data.get("interpretations", [])
        entry.check_known("interpretation", used, catalogue.interpretations, "interpretations")
        entry.check_known("requirement", entry.data.get("presupposes", []), catalogue.requirements, "presupposes")
    for entry in entries["interpretations"]:
        entry.check_known("reading", [entry.data["default"]], [*entry.data["readings"], ANY_READING], "default")
        for conflict in entry.data.get("conflicts", ()):
            entry.check_known("reading", conflict["between"], entry.data["readings"], "conflicts")
            for name, reading in conflict.get("when", {}).items():
                entry.check_known("interpretation", [name], catalogue.interpretations, "conflicts")
                entry.check_known("reading", [reading], catalogue.interpretations[name]["readings"], "conflicts")
    for entry in entries["promises"]:
        bounds = entry.data.get("settings", {})
        entry.check_known("setting", bounds, catalogue.names["settings"], "settings")
        entry.check_known("parameter", names_in(bounds) - {"value"}, catalogue.names["parameters"], "settings")
    for entry in entries["parameters"]:
        if entry.data.get("slack") and "max" not in entry.data:
            raise entry.error("a slack needs a 'max' that caps it")
