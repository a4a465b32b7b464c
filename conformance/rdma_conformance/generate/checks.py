"""Finding the mistakes in a vector before it runs. The suite's vectors and users' go through the same checks."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from rdma_conformance.errors import suggest
from rdma_conformance.generate.names import name_problems
from rdma_conformance.protocols.common.peer import MAIN_QP
from rdma_conformance.protocols.common.protocol import Protocol
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.own_steps import is_own_step, steps_for
from rdma_conformance.runner.steps import Step, argument_problems, contracts, level_of, parameters_of
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.expressions import ExpressionError, is_expression, names_in
from rdma_conformance.vectors import Vector

BESIDE_A_STEP = ("shows", "go_on", "save")


def vector_problems(vector: Vector, catalogue: Catalogue, matrix: Collection[str] = ()) -> Iterator[Problem]:
    """Places are those of the scenario. The names of its `matrix` serve only to suggest one."""
    features = catalogue.names["features"]
    symbols = {*catalogue.names["parameters"], *(f"has_{feature}" for feature in features)}
    for feature in vector["needs"]:
        if feature not in features:
            yield Problem(("needs",), f"unknown feature '{feature}'{suggest(feature, features)}")
    yield from _symbol_problems(("when",), vector.get("when"), symbols, matrix)
    steps, connected = steps_for(vector), _ConnectedQps(protocol(catalogue.protocol))
    for index, step in enumerate(vector["steps"]):
        place, name, arguments = ("steps", index), step["step"], step["arguments"]
        if name not in steps:
            documented = [other for other, function in steps.items() if not _is_internal(function)]
            advice = suggest(name, documented) or "; `rdma-conform spec steps` lists the steps"
            yield Problem(place, f"unknown step '{name}'{advice}")
            continue
        for problem in _call_problems(name, steps[name], arguments, catalogue, connected):
            yield Problem((*place, name, *problem.place), problem.message)
        yield from _symbol_problems(place, arguments, symbols, matrix)
        for shown in step.get("shows", []):
            if shown not in catalogue.requirements:
                advice = suggest(shown, catalogue.requirements)
                yield Problem((*place, "shows"), f"unknown requirement '{shown}'{advice}")
        if "save" in step:
            symbols.add(step["save"])


def _call_problems(
    name: str, function: Step, arguments: Mapping[str, Any], catalogue: Catalogue, connected: "_ConnectedQps"
) -> list[Problem]:
    for key in BESIDE_A_STEP:
        if key in arguments and key not in parameters_of(function):
            return [Problem((key,), f"'{key}' is not an argument; write it below '{name}', with the same indentation")]
    if problems := list(argument_problems(function, arguments)):
        return problems
    if not is_own_step(function):
        problems += name_problems(name, arguments, catalogue)
    if message := connected.follow(name, function, arguments):
        problems.append(Problem(("qp",) if "qp" in arguments else (), message))
    return problems


def _symbol_problems(place: Place, value: Any, symbols: set[str], matrix: Collection[str]) -> Iterator[Problem]:
    try:
        for name in sorted(names_in(value) - symbols):
            yield Problem(place, f"unknown name ${name}{suggest(name, [*symbols, *matrix])}")
    except ExpressionError as error:
        yield Problem(place, str(error))


def _is_internal(function: Step) -> bool:
    return not is_own_step(function) and level_of(function) == "internal"


class _ConnectedQps:
    """The QPs that the steps so far have connected."""

    def __init__(self, protocol: Protocol) -> None:
        self._protocol = protocol
        self._names: list[str] = []
        self._may_be_others = False

    def follow(self, name: str, function: Step, arguments: Mapping[str, Any]) -> str | None:
        """Take note of the next step. Says what is wrong if it uses a QP that is not there."""
        parameter = parameters_of(function).get("qp")
        qp = arguments.get("qp", parameter.default if parameter else None)
        if is_own_step(function) or _is_internal(function) or is_expression(qp):
            self._may_be_others = True  # These can connect QPs of their own.
        elif name == "connect" or arguments.get("op") == "create_qp":
            tags = arguments.get("tags", [])
            self._may_be_others |= is_expression(tags) or any(map(is_expression, tags))
            self._names += [str(qp), *(f"{qp}.{tag}" for tag in tags)]
        elif not self._may_be_others and name != "expect_refusal":
            return self._missing(name, qp, self._works_on_a_qp(name, function))
        return None

    def _works_on_a_qp(self, name: str, function: Step) -> bool:
        """Even where it names none."""
        if name in contracts():
            return name != "configure"
        is_the_protocols = function.__module__.startswith(f"{self._protocol.steps.__name__}.")
        return is_the_protocols and level_of(function) == "public" and name not in self._protocol.before_connect

    def _missing(self, step: str, qp: object, needs_one: bool) -> str | None:
        if not self._names and (qp or needs_one):
            return f"{step} needs a QP, and no earlier step has connected one; put `- connect: {{}}` before it"
        if qp and qp not in self._names:
            meant = "the QP that it means by default, " if qp == MAIN_QP else "the QP "
            advice = suggest(qp, self._names) or f"; give `qp:` one of {', '.join(self._names)}"
            return f"no earlier step has connected {meant}'{qp}'{advice}"
        return None
