"""What a device offers: the profile selects vectors and binds their symbols."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from rdma_conformance.errors import suggest
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.catalogue import ANY_READING, Catalogue, Requirement

ROLES = ("requester", "responder")
_UNASSIGNED_NUMBERS = ("ethertype", "esun_ethertype", "ip_protocol")


@dataclass(frozen=True)
class Profile:
    protocol: str
    name: str
    roles: frozenset[str]
    features: frozenset[str]
    parameters: dict[str, Any]
    """Every parameter of the protocol, defaults filled in. `profile["ports"]` reads one."""
    interpretations: dict[str, str]
    """Only those that the device chose."""
    attested: frozenset[str]
    vendor: str | None = None
    version: str | None = None
    house_requirements: Sequence[dict[str, Any]] = ()
    """While a user's scenario runs: the requirements of their own that it judges."""

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Profile":
        """Of data in which `problems` finds none."""
        protocol = data["protocol"]
        defaults = {name: entry["default"] for name, entry in catalogues.load(protocol).names["parameters"].items()}
        return cls(
            protocol=protocol,
            name=data.get("name", "unnamed device"),
            roles=frozenset(data.get("roles", ROLES)),
            features=frozenset(data.get("features", [])),
            parameters=defaults | data.get("parameters", {}),
            interpretations=dict(data.get("interpretations", {})),
            attested=frozenset(name.removeprefix(f"{protocol}/") for name in data.get("attested", [])),
            vendor=data.get("vendor"),
            version=data.get("version"),
        )

    def to_dict(self) -> dict[str, Any]:
        identity = {"name": self.name, "vendor": self.vendor, "version": self.version}
        return {
            "format": 1,
            "protocol": self.protocol,
            **{key: value for key, value in identity.items() if value is not None},
            "roles": sorted(self.roles),
            "features": sorted(self.features),
            "parameters": self.parameters,
            "interpretations": self.interpretations,
            "attested": sorted(self.attested),
        }

    def __getitem__(self, parameter: str) -> Any:
        return self.parameters[parameter]

    @property
    def catalogue(self) -> Catalogue:
        return self._catalogue_with_house if self.house_requirements else catalogues.load(self.protocol)

    @cached_property
    def _catalogue_with_house(self) -> Catalogue:
        return catalogues.load(self.protocol).with_requirements(self.house_requirements)

    @cached_property
    def readings(self) -> dict[str, str]:
        """The reading in force for every interpretation."""
        return self.catalogue.readings(self.interpretations)

    @cached_property
    def symbols(self) -> dict[str, Any]:
        """The names that a vector's expressions may use."""
        return self.parameters | {f"has_{name}": name in self.features for name in self.catalogue.names["features"]}

    @cached_property
    def own_defaults(self) -> dict[str, Any]:
        """The settings to which a parameter `default_<setting>` gives another value after a reset than the usual."""
        names = self.catalogue.names
        return {
            setting: self.parameters[name]
            for setting in names["settings"]
            if (name := f"default_{setting}") in self.parameters
            and self.parameters[name] != names["parameters"][name]["default"]
        }

    @cached_property
    def numbers(self) -> dict[str, int | tuple[int, ...]]:
        """For the codec: the numbers that the device uses where its specification assigns none.

        A PSP packet under a key of the test is the transport's, whatever its Next Header.
        """
        declared = {name: self[name] for name in _UNASSIGNED_NUMBERS if name in self.parameters}
        return declared | ({"psp_next_header": tuple(range(256))} if "psp_next_header" in self.parameters else {})

    def lacks(self, roles: Iterable[str], features: Iterable[str]) -> str | None:
        """What of these the device does not offer, in words."""
        missing = [f"the {role} role" for role in roles if role not in self.roles]
        missing += [f"the feature {feature}" for feature in features if feature not in self.features]
        return f"the profile lacks {' and '.join(missing)}" if missing else None

    def exemption(self, requirement: Requirement) -> str | None:
        """Why the requirement does not bind this device, if it does not."""
        return self.lacks([requirement.role] if requirement.role in ROLES else [], requirement.needs)

    def differing_readings(self, other: "Profile | None") -> list[str]:
        """The interpretations of which the two hold different readings, so that they may not work together."""
        theirs = other.readings if other else {}
        both = ((name, {reading, theirs.get(name, ANY_READING)}) for name, reading in self.readings.items())
        return [name for name, readings in both if len(readings - {ANY_READING}) > 1]

    def missing_features(self) -> list[str]:
        """Mandatory features that are absent. One that builds on an absent optional feature is not owed."""
        known = self.catalogue.names["features"]
        return [
            name
            for name, entry in known.items()
            if entry["level"] == "must"
            and name not in self.features
            and all(need in self.features or known[need]["level"] == "must" for need in entry.get("needs", []))
        ]


def overridden(base: Mapping[str, Any], override: Mapping[str, Any]) -> dict[str, Any]:
    """Lists are replaced; parameters and interpretations are replaced one by one."""
    merged = {key: {**base.get(key, {}), **override.get(key, {})} for key in ("parameters", "interpretations")}
    return {**base, **override, **merged}


def problems(data: Mapping[str, Any], catalogue: Catalogue) -> Iterator[Problem]:
    """What a profile that fits the schema says that the specification does not allow."""

    def unknown(kind: str, name: str, known: Iterable[str], *place: str | int) -> Problem:
        return Problem(place, f"{catalogue.protocol} has no {kind} '{name}'{suggest(name, known)}")

    features, parameters = catalogue.names["features"], catalogue.names["parameters"]
    for index, name in enumerate(data.get("features", [])):
        if name not in features:
            yield unknown("feature", name, features, "features", index)
    for name, value in data.get("parameters", {}).items():
        if name in parameters:
            yield from _value_problems(value, parameters[name], ("parameters", name))
        else:
            yield unknown("parameter", name, parameters, "parameters", name)
    for name, reading in data.get("interpretations", {}).items():
        if name not in catalogue.interpretations:
            yield unknown("interpretation", name, catalogue.interpretations, "interpretations", name)
            continue
        entry = catalogue.interpretations[name]
        allowed = [*entry["readings"], *([ANY_READING] if entry["default"] == ANY_READING else [])]
        if reading not in allowed:
            yield Problem(("interpretations", name), f"'{reading}' is not one of {', '.join(allowed)}")
    attestable = [name for name, requirement in catalogue.requirements.items() if requirement.attested]
    for index, name in enumerate(data.get("attested", [])):
        if name.removeprefix(f"{catalogue.protocol}/") not in attestable:
            yield unknown("attestable requirement", name, attestable, "attested", index)


def _value_problems(value: Any, entry: Mapping[str, Any], place: Place) -> Iterator[Problem]:
    default = entry["default"]
    kinds = {int: "a whole number", bool: "true or false", str: "a word", list: "a list"}
    if type(value) is not type(default):
        yield Problem(place, f"{value!r} is not {kinds[type(default)]}")
        return
    if value == [] and default:
        yield Problem(place, "the list is empty")
    for item in value if isinstance(value, list) else [value]:
        if isinstance(default, list) and default and type(item) is not type(default[0]):
            yield Problem(place, f"{item!r} is not {kinds[type(default[0])]}")
        elif "choices" in entry and item not in entry["choices"]:
            yield Problem(place, f"{item!r} is not one of {', '.join(map(str, entry['choices']))}")
        elif isinstance(item, int) and item < entry.get("min", item):
            yield Problem(place, f"{item} is below the minimum, {entry['min']}")
        elif isinstance(item, int) and item > entry.get("max", item):
            yield Problem(place, f"{item} is above the maximum, {entry['max']}")
