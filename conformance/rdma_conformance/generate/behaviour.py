"""Expanding a scenario's matrix into behavioural vectors."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rdma_conformance.errors import suggest
from rdma_conformance.generate.checks import BESIDE_A_STEP, vector_problems
from rdma_conformance.generate.combinations import combinations
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.expressions import ExpressionError, substitute
from rdma_conformance.spec.loader import Entry
from rdma_conformance.vectors import FORMAT, Vector


def expand(scenario: Entry, catalogue: Catalogue, members: Mapping[str, Any] | None = None) -> Iterator[Vector]:
    """Each vector is given the further `members`, and then checked."""
    matrix = scenario.data.get("matrix", {})
    ids: set[str] = set()
    for case in combinations(scenario):
        try:
            vector = _vector(scenario, catalogue.protocol, case)
        except ExpressionError as error:
            raise scenario.error(str(error)) from None
        if vector:
            vector |= members or {}
            for problem in vector_problems(vector, catalogue, matrix):
                raise scenario.error(problem.message, *problem.place)
            if vector["id"] in ids:
                raise scenario.error(f"two combinations are both named {vector['id']}", "matrix")
            ids.add(vector["id"])
            yield vector
    if not ids:
        raise scenario.error("the condition is false for every combination", "when")


def _vector(scenario: Entry, protocol: str, case: dict[str, Any]) -> Vector | None:
    """None when the condition rules the combination out for every device."""
    data = scenario.data
    when = substitute(data.get("when", True), case)
    if not when:
        return None
    labels = ",".join(f"{name}={_label(scenario, value)}" for name, value in case.items())
    return {
        "format": FORMAT,
        "id": "/".join(filter(None, [protocol, data["id"], labels])),
        "protocol": protocol,
        "summary": data["summary"],
        "role": data["role"],
        "needs": sorted(set(_flat(substitute(data.get("needs", []), case)))),
        **({"when": when} if isinstance(when, str) else {}),
        **({"tags": data["tags"]} if "tags" in data else {}),
        **({"seed": data["seed"]} if "seed" in data else {}),
        "steps": [_step(scenario, index, step, case) for index, step in enumerate(data["steps"])],
    }


def _step(scenario: Entry, index: int, template: dict[str, Any], case: dict[str, Any]) -> dict[str, Any]:
    try:
        written = substitute(template, case)
    except ExpressionError as error:
        raise scenario.error(str(error), "steps", index) from None
    names = [key for key in written if key not in BESIDE_A_STEP]
    if not names:
        message = f"no step is named here; {', '.join(BESIDE_A_STEP)} go below their step, without a dash of their own"
        raise scenario.error(message, "steps", index)
    if len(names) > 1:
        advice = "".join(suggest(name, BESIDE_A_STEP) for name in names[1:])
        advice = advice or "; start each step with a dash, and indent its arguments further than its name"
        message = f"a step has one name besides {', '.join(BESIDE_A_STEP)}, not {names}{advice}"
        raise scenario.error(message, "steps", index, *map(str, names[1:2]))
    if not isinstance(written[names[0]], dict | None):
        message = "the arguments are not a mapping; write them as {name: value, name: value}"
        raise scenario.error(message, "steps", index, str(names[0]))
    beside = {**written, "shows": _flat(written.get("shows", []))}
    return {"step": str(names[0]), "arguments": written[names[0]] or {}} | {
        key: beside[key] for key in BESIDE_A_STEP if beside.get(key)
    }


def _flat(names: list[Any]) -> list[str]:
    """A matrix value may stand for several names, or for none."""
    return [str(name) for item in names for name in (item if isinstance(item, list) else [item]) if name]


def _label(scenario: Entry, value: Any) -> str:
    if isinstance(value, dict):
        if "name" not in value:
            raise scenario.error("a mapping in a matrix needs a 'name'", "matrix")
        return _label(scenario, value["name"])
    if isinstance(value, list):
        return "+".join(_label(scenario, item) for item in value) or "none"
    # Nothing that a shell or a glob would read.
    return re.sub(r"[^a-z0-9_.+-]+", "_", re.sub(r"[$ ]", "", str(value).lower()))
