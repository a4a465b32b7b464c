"""A user's own scenario files, turned into vectors as the suite's are."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from rdma_conformance.devices.fingerprint import digest
from rdma_conformance.errors import InputError
from rdma_conformance.files import read_text
from rdma_conformance.generate.behaviour import expand
from rdma_conformance.runner.sources import file_and_line, source_of
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Catalogue, Requirement
from rdma_conformance.spec.expressions import ExpressionError, substitute
from rdma_conformance.spec.loader import Entry, check_unique
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import HOUSE, Vector, shown_by
from rdma_conformance.yaml_files import Document, read_yaml

MAX_VECTORS = 20_000
_SUFFIXES = (".yaml", ".yml")


@dataclass
class OwnScenarios:
    vectors: list[Vector] = field(default_factory=list)
    requirements: list[Requirement] = field(default_factory=list)

    def for_profiles(self, profiles: Mapping[str, Profile]) -> "OwnScenarios":
        """Those of the protocols that are run."""
        vectors = [vector for vector in self.vectors if vector["protocol"] in profiles]
        if self.vectors and not vectors:
            raise InputError(f"none of the given scenarios is for {' or '.join(profiles)}")
        for vector in vectors:
            _check_expressions(vector, profiles[vector["protocol"]])
        return OwnScenarios(vectors, [item for item in self.requirements if item.protocol in profiles])

    def digest(self) -> str:
        """Of what is run and judged. Comments and the names of the files do not count."""
        vectors = [item | {"source": None, "python": list(item["python"].values())} for item in self.vectors]
        return digest(json.dumps(vectors, default=repr))


def load_scenarios(paths: Sequence[Path]) -> OwnScenarios:
    """Each path is a YAML file, or a folder of them. Raises InputError at the first mistake."""
    files = {file.resolve(): file for path in paths for file in _files_in(path)}
    documents = [_read(file) for file in files.values()]
    own = OwnScenarios()
    for protocol in catalogue.protocol_names():
        _add_protocol(own, catalogue.load(protocol), [item for item in documents if protocol in _protocols(item)])
    if paths and not own.vectors:
        raise InputError(f"there is no scenario in {', '.join(map(str, paths))}")
    return own


def _files_in(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    # Editors and archivers leave hidden files beside the real ones.
    files = [file for file in path.rglob("[!.]*") if file.suffix.lower() in _SUFFIXES and not file.is_dir()]
    if not files:
        raise InputError(f"{path}: the folder has no .yaml file")
    return sorted(files)


def _read(path: Path) -> Document:
    document = read_yaml(path)
    whole = Entry(document.data, document, ())
    if not isinstance(document.data, dict):
        raise whole.error("a scenario file starts with `protocol: NAME`, and lists its scenarios under `scenarios:`")
    document.check("scenario-file")
    whole.check_known("protocol", _protocols(document), catalogue.protocol_names(), "protocol")
    return document


def _protocols(document: Document) -> list[str]:
    named = document.data["protocol"]
    return named if isinstance(named, list) else [named]


def _entries(documents: list[Document], section: str) -> list[Entry]:
    """With `house/` in front of each id."""
    return [
        Entry(data | {"id": _house_id(data["id"])}, document, (section, index))
        for document in documents
        for index, data in enumerate(document.data.get(section, []))
    ]


def _house_id(written: str) -> str:
    return f"{HOUSE}/{written.removeprefix(f'{HOUSE}/')}"


def _add_protocol(own: OwnScenarios, spec: Catalogue, documents: list[Document]) -> None:
    requirements = _entries(documents, "requirements")
    scenarios = _entries(documents, "scenarios")
    check_unique(scenarios)
    requirements += [_implied_requirement(scenario) for scenario in scenarios if _names_no_requirement(scenario)]
    check_unique(requirements)
    for entry in requirements:
        entry.check_known("feature", entry.data.get("needs", []), spec.names["features"], "needs")
    declared = {entry.data["id"]: {"level": "must", "role": "both"} | entry.data for entry in requirements}
    spec = spec.with_requirements(declared.values())
    own.requirements += [spec.requirements[name] for name in declared]
    for scenario in scenarios:
        members = {"source": source_of(scenario, str(scenario.document.path)), "python": dict(_python(scenario))}
        for vector in expand(_with_full_shows(scenario, declared), spec, members):
            vector["requirements"] = [declared[name] for name in sorted(shown_by(vector) & declared.keys())]
            own.vectors.append(vector)
        if len(own.vectors) > MAX_VECTORS:
            raise scenario.error(f"with this one, the scenarios pass the limit of {MAX_VECTORS:,} vectors")


def _is_expectation(step: dict[str, Any]) -> bool:
    return any(str(key).startswith("expect") for key in step)


def _names_no_requirement(scenario: Entry) -> bool:
    steps = scenario.data["steps"]
    return any(map(_is_expectation, steps)) and not any("shows" in step for step in steps)


def _implied_requirement(scenario: Entry) -> Entry:
    """A scenario without `shows` is its own requirement, so that it can fail."""
    data = scenario.data
    return replace(scenario, data={"id": data["id"], "role": data["role"], "statement": data["summary"]})


def _with_full_shows(scenario: Entry, declared: Mapping[str, Any]) -> Entry:
    """`shows` may name a house requirement as it was declared, without `house/`."""
    steps = [dict(step) for step in scenario.data["steps"]]
    for step in steps:
        if "shows" in step:
            step["shows"] = [_house_id(name) if _house_id(name) in declared else name for name in step["shows"]]
        elif _is_expectation(step) and _names_no_requirement(scenario):
            step["shows"] = [scenario.data["id"]]
    return replace(scenario, data=scenario.data | {"steps": steps})


def _python(scenario: Entry) -> Iterator[tuple[str, str]]:
    """The name and the source of each file of steps."""
    document = scenario.document
    for index, name in enumerate(document.data.get("python", [])):
        path = document.path.parent / name
        try:
            yield str(path), read_text(path)
        except InputError as error:
            raise Entry(name, document, ("python", index)).error(str(error)) from None


def _check_expressions(vector: Vector, profile: Profile) -> None:
    steps = {f"step {number}, ": step["arguments"] for number, step in enumerate(vector["steps"], 1)}
    for step, value in {"": vector.get("when"), **steps}.items():
        try:
            substitute(value, profile.symbols)
        except ExpressionError as error:
            raise InputError(f"{file_and_line(vector['source'], step)}: {error}") from None
