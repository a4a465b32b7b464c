"""Where devices read a specification differently, in a way that matters to their peers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from rdma_conformance.reporting.comparison.runs import Run, who_has_what
from rdma_conformance.reporting.stored import Results
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.catalogue import ANY_READING


def followed(interpretation: dict[str, Any]) -> list[str]:
    """The reading that a device was held to or, where any was accepted, those that it showed."""
    if interpretation["in_force"] == ANY_READING:
        return list(interpretation.get("observed", ()))
    return [interpretation["in_force"]]


def clashing_readings(runs: Sequence[Run], results: Sequence[Results]) -> Iterator[str]:
    chosen: dict[tuple[str, str], list[tuple[Run, str]]] = defaultdict(list)
    for run, result in zip(runs, results, strict=True):
        for protocol in result["protocols"]:
            for item in protocol.get("interpretations", ()):
                chosen[protocol["name"], item["id"]] += [(run, reading) for reading in followed(item)]
    for (protocol_name, name), choices in chosen.items():
        if len({reading for _, reading in choices}) > 1 and _peer_has_to_know(protocol_name, name):
            yield (
                f"These devices may not interoperate, as they chose different readings of {protocol_name} {name}: "
                f"{who_has_what(choices)}. Try them together with the interop command."
            )


def _peer_has_to_know(protocol: str, interpretation: str) -> bool:
    """Where the default is `any`, one peer can work with every reading without being told: the suite itself does."""
    known = catalogue.load(protocol).interpretations if protocol in catalogue.protocol_names() else {}
    return bool(known.get(interpretation, {}).get("default") != ANY_READING)
