"""Expanding a scenario's matrix into behavioural vectors, and checking all that they name."""

import itertools
import math
import re
from collections.abc import Iterator
from typing import Any

from rdma_conformance.errors import suggest
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import argument_problems
from rdma_conformance.schemas import Problem
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.expressions import ExpressionError, names_in, substitute
from rdma_conformance.spec.loader import Entry
from rdma_conformance.vectors import FORMAT, Vector

MAX_COMBINATIONS = 2000
_BESIDE_A_STEP = ("shows", "go_on", "save")


def expand(scenario: Entry, catalogue: Catalogue) -> Iterator[Vector]:
    matrix = scenario.data.get("matrix", {})
    if (size := math.prod(map(len, matrix.values()))) > MAX_COMBINATIONS:
        raise scenario.error(f"the matrix has {size:,} combinations; the limit is {MAX_COMBINATIONS:,}", "matrix")
    ids: set[str] = set()
    for values in itertools.product(*matrix.values()):
        try:
            vector = _vector(scenario, catalogue.protocol, dict(zip(matrix, values, strict=True)))
            problem = vector and next(vector_problems(vector, catalogue), None)
        except ExpressionError as error:
            raise scenario.error(str(error)) from None
        if problem:
            raise scenario.document.error(Problem(scenario.place + problem.place, problem.message))
        if vector:
            if vector["id"] in ids:
                raise scenario.error(f"two combinations are both named {vector['id']}", "matrix")
            ids.add(vector["id"])
            yield vector
    if not ids:
        raise scenario.error("the condition holds for no combination", "when")


def vector_problems(vector: Vector, catalogue: Catalogue) -> Iterator[Problem]:
    """Features, steps, arguments, requirements and symbols that the vector names and that do not exist."""
    features, steps = catalogue.names["features"], steps_of(catalogue.protocol)
    symbols = {*catalogue.names["parameters"], *(f"has_{feature}" for feature in features)}
    for feature in vector["needs"]:
        if feature not in features:
            yield Problem(("needs",), f"unknown feature '{feature}'{suggest(feature, features)}")
    for name in names_in(vector.get("when")) - symbols:
        yield Problem(("when",), f"unknown name ${name}{suggest(name, symbols)}")
    for index, step in enumerate(vector["steps"]):
        place = ("steps", index)
        if step["step"] not in steps:
            yield Problem(place, f"unknown step '{step['step']}'{suggest(step['step'], steps)}")
            continue
        yield from (Problem(place, message) for message in argument_problems(steps[step["step"]], step["arguments"]))
        for name in names_in(step["arguments"]) - symbols:
            yield Problem(place, f"unknown name ${name}{suggest(name, symbols)}")
        for name in step.get("shows", []):
            if name not in catalogue.requirements:
                yield Problem((*place, "shows"), f"unknown requirement '{name}'{suggest(name, catalogue.requirements)}")
        if "save" in step:
            symbols.add(step["save"])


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
        "steps": [_step(scenario, index, substitute(step, case)) for index, step in enumerate(data["steps"])],
    }


def _step(scenario: Entry, index: int, written: dict[str, Any]) -> dict[str, Any]:
    names = [key for key in written if key not in _BESIDE_A_STEP]
    if len(names) != 1:
        raise scenario.error(f"a step has one name besides {', '.join(_BESIDE_A_STEP)}, not {names}", "steps", index)
    beside = {**written, "shows": _flat(written.get("shows", []))}
    return {"step": names[0], "arguments": written[names[0]] or {}} | {
        key: beside[key] for key in _BESIDE_A_STEP if beside.get(key)
    }


def _flat(names: list[Any]) -> list[str]:
    """A matrix value may stand for several names, or for none."""
    return [name for item in names for name in (item if isinstance(item, list) else [item]) if name]


def _label(scenario: Entry, value: Any) -> str:
    if isinstance(value, dict):
        if "name" not in value:
            raise scenario.error("a mapping in a matrix needs a 'name'", "matrix")
        return _label(scenario, value["name"])
    if isinstance(value, list):
        return "+".join(_label(scenario, item) for item in value) or "none"
    # Nothing that a shell or a glob would read.
    return re.sub(r"[^a-z0-9_.+-]+", "_", re.sub(r"[$ ]", "", str(value).lower()))
