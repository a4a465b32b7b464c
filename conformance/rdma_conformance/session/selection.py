"""Which vectors a run takes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from rdma_conformance.errors import InputError, suggest
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import Requirement
from rdma_conformance.vectors import HOUSE, Vector, VectorSet, is_house, is_long, matches_id, scenario_of, shown_by


@dataclass(frozen=True)
class Selection:
    """A vector is taken if, of each kind of filter that is given, it matches any."""

    select: Sequence[str] = ()
    requirement: Sequence[str] = ()
    section: Sequence[str] = ()
    level: Sequence[str] = ()
    role: Sequence[str] = ()
    feature: Sequence[str] = ()
    skip_long: bool = False
    ids: frozenset[str] = frozenset()

    def given(self) -> dict[str, list[str] | bool]:
        return {kind: value if value is True else sorted(value) for kind, value in vars(self).items() if value}

    def candidates(self, suite: VectorSet) -> list[Vector]:
        """The vectors that `apply` needs to see. With `select` alone the rest need not even be parsed."""
        if self.given().keys() - {"skip_long"} != {"select"}:
            return suite.vectors
        return suite.with_ids({name for name in suite.ids for pattern in self.select if matches_id(pattern, name)})

    def apply(self, vectors: list[Vector]) -> list[Vector]:
        """A filter that matches nothing is an error, so that a mistyped gate cannot pass."""
        chosen = {vector["id"] for vector in vectors if not (self.skip_long and is_long(vector))}
        chosen &= self.ids or chosen
        for kind, matches in _FILTERS.items():
            if values := getattr(self, kind):
                chosen &= {name for value in values for name in _matching(kind, value, matches, vectors)}
        if not chosen:
            raise InputError("no vector matches all the filters together")
        return [vector for vector in vectors if vector["id"] in chosen]


def _matching(kind: str, value: str, matches: Callable[[str, Vector], bool], vectors: list[Vector]) -> list[str]:
    found = [vector["id"] for vector in vectors if matches(value, vector)]
    if not found and kind == "requirement":
        # One that only the rules judge can come up in any vector of its protocol.
        names = {vector["protocol"] for vector in vectors}
        owners = {name for name in names if _any_matches(value, catalogue.load(name).requirements.values())}
        found = [vector["id"] for vector in vectors if vector["protocol"] in owners]
    if not found:
        protocol = value.partition("/")[0]
        if protocol in catalogue.protocol_names() and all(vector["protocol"] != protocol for vector in vectors):
            raise InputError(f"--{kind} '{value}' matches no vector of this run; it needs --protocol {protocol}")
        raise InputError(f"--{kind} '{value}' matches no vector{suggest(value, _choices(kind, vectors))}")
    return found


def _choices(kind: str, vectors: list[Vector]) -> set[str]:
    """What a mistyped filter may have been meant to say."""
    specs = [catalogue.load(name) for name in {vector["protocol"] for vector in vectors}]
    if kind == "select":
        paths = [scenario.split("/") for scenario in {scenario_of(vector["id"]) for vector in vectors}]
        return {"/".join(parts[first:end]) for parts in paths for first in (0, 1) for end in range(2, len(parts) + 1)}
    if kind == "requirement":
        return {item.full_id for spec in specs for item in spec.requirements.values()}
    if kind == "feature":
        return {name for spec in specs for name in spec.names["features"]}
    return {"role": {"requester", "responder"}, "level": {"must", "should", "may"}}.get(kind, set())


def _shown(vector: Vector) -> list[Requirement]:
    spec = catalogue.load(vector["protocol"])
    known = (spec.with_requirements(vector["requirements"]) if "requirements" in vector else spec).requirements
    return [known[name] for name in shown_by(vector)]


def _matches(pattern: str, full_id: str) -> bool:
    """A user's own id also matches as it was written, without `house/`."""
    return matches_id(pattern, full_id) or (is_house(full_id) and matches_id(f"{HOUSE}/{pattern}", full_id))


def _any_matches(pattern: str, requirements: Iterable[Requirement]) -> bool:
    return any(_matches(pattern, requirement.full_id) for requirement in requirements)


_FILTERS: dict[str, Callable[[str, Vector], bool]] = {
    "select": lambda pattern, vector: _matches(pattern, vector["id"]),
    "requirement": lambda pattern, vector: _any_matches(pattern, _shown(vector)),
    "section": lambda section, vector: any(f"{item.section}.".startswith(f"{section}.") for item in _shown(vector)),
    "level": lambda level, vector: any(item.level == level.lower() for item in _shown(vector)),
    "role": lambda role, vector: role in ("requester", "responder", "both") and vector["role"] in (role, "both"),
    "feature": lambda name, vector: name in vector["needs"] or any(name in item.needs for item in _shown(vector)),
}
