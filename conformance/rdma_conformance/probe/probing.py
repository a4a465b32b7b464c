"""The probe from start to end."""

import contextlib
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.errors import InputError
from rdma_conformance.probe.choices import choices_of, find_choice, get_through, plain_vectors, witnesses_among
from rdma_conformance.probe.features import find_feature, find_role, vectors_about
from rdma_conformance.probe.parameters import measurements_of, take
from rdma_conformance.probe.subject import Subject, varied
from rdma_conformance.probe.values import Kind, Value, with_value
from rdma_conformance.protocols.registry import probes_of
from rdma_conformance.spec.profile import ROLES, Profile
from rdma_conformance.vectors import Vector
from rdma_conformance.yaml_files import Document

_SURVEYED_SCENARIOS = 160
_FAILURES_TRIED = 4


@dataclass(frozen=True)
class Probed:
    declared: Profile
    """The device's greeting, with any --profile laid over it."""
    profile: Profile
    """What should be declared. Where the probe could not tell, it has what was declared."""
    values: dict[tuple[Kind, str], Value]
    surveyed: int
    failing: list[str]
    """Of the vectors that were surveyed, those that still fail with this profile."""


def probe(address: str, protocol: str | None, files: Sequence[Document], timeout: float, logs: Path) -> Probed:
    with contextlib.closing(_Connection(address, timeout)) as connection:
        device = connection.start()
        if device.timing_error_ns:
            raise InputError("probe needs virtual time, so it cannot measure a card on real interfaces")
        profiles = choose_profiles(greet(device), protocol, files)
        if len(profiles) > 1:
            raise InputError(f"a profile is of one protocol; give --protocol {' or '.join(profiles)}")
        [declared] = profiles.values()
        return _Probe(Subject(declared.protocol, connection.start, connection.close, logs), declared).run()


class _Connection:
    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._device: DeviceHandle | None = None

    def start(self) -> DeviceHandle:
        if self._device is None:
            self._device = open_device(self._address, self._timeout)
            greet(self._device)
        return self._device

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            device.close()


class _Probe:
    def __init__(self, subject: Subject, declared: Profile) -> None:
        self._subject, self._declared, self._catalogue = subject, declared, declared.catalogue
        features = self._catalogue.names["features"]
        self._mandatory = {name for name, entry in features.items() if entry["level"] == "must"}
        self._known = replace(declared, features=declared.features | self._mandatory)
        self._values: dict[tuple[Kind, str], Value] = {}

    def run(self) -> Probed:
        """Features and parameters depend on each other, so what is still open is tried a second time."""
        for feature in sorted(self._mandatory):
            self._learn(find_feature(feature, self._subject, self._known, self._declared))
        for role in ROLES:
            self._learn(find_role(role, self._subject, self._known, self._declared))
        self._known = get_through(self._subject, self._known)
        for _ in range(2):
            self._find_features()
            for measurement in measurements_of(self._declared.protocol):
                if self._is_open("parameters", measurement.parameter):
                    self._learn(take(measurement, self._subject, self._known, self._declared))
        self._find_features()
        self._settle_open_features()
        survey = varied(sorted(self._subject.vectors, key=_scattered), self._known, _SURVEYED_SCENARIOS)
        failing = self._find_choices(survey)
        profile = replace(self._known, features=self._known.features | self._mandatory)
        return Probed(self._declared, profile, self._values, len(survey), [vector["id"] for vector in failing])

    def _find_features(self) -> None:
        allowances = probes_of(self._declared.protocol).allowances
        for name in self._catalogue.names["features"]:
            if name not in allowances and self._is_open("features", name):
                self._learn(find_feature(name, self._subject, self._known, self._declared))

    def _settle_open_features(self) -> None:
        """A feature that nobody declared is absent if every vector for it needs another one that is absent."""
        features = {name: found for (kind, name), found in self._values.items() if kind == "features"}
        absent = {name for name, found in features.items() if found.value is False}
        for name in [name for name, found in features.items() if found.value is None]:
            needs = [set(vector["needs"]) for vector in vectors_about(name, self._subject, self._known)]
            if needs and name not in self._known.features and (lacking := absent.intersection(*needs)):
                self._learn(Value("features", name, False, f"It builds on {min(lacking)}, which the device lacks."))

    def _find_choices(self, survey: Sequence[Vector]) -> list[Vector]:
        """Any choice may be why a vector of the survey fails. Returns those that fail all the same."""
        tests = [(vector, self._subject.test(vector, self._known)) for vector in survey]
        tests.sort(key=lambda pair: pair[1]["frames"])  # The first few are run again for every choice.
        failing = [vector for vector, test in tests if test["outcome"] == "fail"]
        plain = plain_vectors(self._subject, self._known, 1)
        for choice in choices_of(self._catalogue):
            before = self._known
            further = [*failing[:_FAILURES_TRIED], *plain, *witnesses_among(tests, choice, before)]
            self._learn(find_choice(choice, self._subject, before, self._declared, further))
            if self._known != before:
                failing = list(self._failing(failing))
        return failing

    def _failing(self, vectors: Sequence[Vector]) -> Iterator[Vector]:
        return (vector for vector in vectors if self._subject.test(vector, self._known)["outcome"] == "fail")

    def _is_open(self, kind: Kind, name: str) -> bool:
        return (kind, name) not in self._values or self._values[kind, name].value is None

    def _learn(self, found: Value) -> None:
        self._values[found.kind, found.name] = found
        if found.value is not None and (known := with_value(self._known, found.kind, found.name, found.value)).roles:
            self._known = known


def _scattered(vector: Vector) -> int:
    return zlib.crc32(vector["id"].encode())
