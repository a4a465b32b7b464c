"""Putting an outside device through the suite."""

from collections.abc import Iterator, Sequence

from proof import trials
from proof.outside.catalogue import Outsider
from rdma_conformance.judging.findings import Test
from rdma_conformance.vectors import Vector


def complaints_about(device: Outsider, vectors: Sequence[Vector]) -> list[str]:
    return trials.complaints_in(_tests_of(device, vectors))


def first_failure(device: Outsider, vectors: Sequence[Vector]) -> str | None:
    """The first vector that the device fails, or else the first with a warning, and the requirement that is blamed."""
    found: dict[str, str] = {}
    for test in _tests_of(device, vectors):
        if test["findings"]:
            found.setdefault(test["outcome"], f"{test['outcome']} {test['id']}: {test['findings'][0]['requirement']}")
        if "fail" in found:
            break
    return found.get("fail") or found.get("warn")


def _tests_of(device: Outsider, vectors: Sequence[Vector]) -> Iterator[Test]:
    return trials.tests_of(device.address, device.protocol, vectors, declared=device.profile_data())
