"""Where devices read a specification differently, in a way that matters to their peers."""

from collections.abc import Iterator, Sequence
from typing import Any

from rdma_conformance.reporting.comparison.runs import Run, who_has_what
from rdma_conformance.reporting.stored import Results
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import ANY_READING

_Readings = dict[str, list[str]]
"""By interpretation, the readings that one device follows."""


def followed(interpretation: dict[str, Any]) -> list[str]:
    """The reading that a device was held to or, where any was accepted, those that it showed."""
    if interpretation["in_force"] == ANY_READING:
        return list(interpretation.get("observed", ()))
    return [interpretation["in_force"]]


def clashing_readings(runs: Sequence[Run], results: Sequence[Results]) -> Iterator[str]:
    """A warning for each of the `conflicts` in spec/ of which one device has one reading and another the other."""
    for protocol in catalogue.protocol_names():
        devices = [(run, _readings_in(result, protocol)) for run, result in zip(runs, results, strict=True)]
        if sum(bool(readings) for _, readings in devices) < 2:
            continue
        for name, entry in catalogue.load(protocol).interpretations.items():
            for conflict in entry.get("conflicts", ()):
                if choices := _parties(name, conflict, devices):
                    yield (
                        f"These devices chose readings of {protocol} {name} that cannot interoperate: "
                        f"{who_has_what(choices)}. {conflict['effect']}"
                    )


def _readings_in(result: Results, protocol: str) -> _Readings:
    entries = (entry for entry in result["protocols"] if entry["name"] == protocol)
    return {item["id"]: followed(item) for entry in entries for item in entry.get("interpretations", ())}


def _parties(name: str, conflict: dict[str, Any], devices: list[tuple[Run, _Readings]]) -> list[tuple[Run, str]]:
    """The devices on either side of the conflict, each with its reading. There are none unless both sides have one."""
    choices = [
        (run, reading)
        for run, readings in devices
        if all(value in readings.get(other, ()) for other, value in conflict.get("when", {}).items())
        for reading in readings.get(name, ())
        if reading in conflict["between"]
    ]
    is_between_devices = any(run is not choices[0][0] for run, _ in choices)
    return choices if is_between_devices and len({reading for _, reading in choices}) == 2 else []
