"""Reading a vector of format 1, whose steps had other names and arguments in each protocol."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rdma_conformance.errors import InputError
from rdma_conformance.spec.expressions import is_expression, substitute
from rdma_conformance.vectors import FORMAT, Vector

Arguments = dict[str, Any]


class Call(NamedTuple):
    step: str
    arguments: Arguments
    save: str | None = None
    """A name under which the calls that follow use its value."""
    member: str | None = None
    """The part of its value that the old step gave, such as `echo.tag`."""


Upgrade = Callable[[Arguments, bool], Call | list[Call]]
"""From a step's old arguments, and whether its vector has several QPs, to the steps that do the same now."""


def upgraded(vector: Vector, upgrades: Mapping[str, Upgrade], origin: str) -> Vector:
    """`origin` says where the vector is from, for an error message."""
    if vector["format"] == FORMAT:
        return vector
    several_qps = any(step["arguments"].get("qp", "qp") != "qp" for step in vector["steps"])
    steps, moved = [], dict[str, str]()
    for number, step in enumerate(vector["steps"], 1):
        try:
            arguments = substitute(step["arguments"], moved) if moved else step["arguments"]
            *before, last = calls_for(Call(step["step"], arguments), upgrades, several_qps)
        except (TypeError, ValueError, KeyError) as error:
            raise InputError(
                f"{origin}: step {number}, {step['step']}, has an argument of the wrong type: {error}"
            ) from None
        steps += [*map(_as_step, before), step | _as_step(last)]
        if name := step.get("save"):
            moved.pop(name, None)
            moved |= {name: f"${name}.{last.member}"} if last.member else {}
    return vector | {"format": FORMAT, "steps": steps}


def _as_step(call: Call) -> dict[str, Any]:
    return {"step": call.step, "arguments": call.arguments} | ({"save": call.save} if call.save else {})


def calls_for(old: Call, upgrades: Mapping[str, Upgrade], several_qps: bool) -> list[Call]:
    new = upgrades[old.step](dict(old.arguments), several_qps) if old.step in upgrades else old
    return new if isinstance(new, list) else [new]


def becomes(step: str, **new_names: str) -> Upgrade:
    """The step has this name now, and these arguments have other names."""
    return lambda arguments, _: Call(step, renamed(arguments, **new_names))


def becomes_case_of(step: str, **arguments: Any) -> Upgrade:
    """A more general step does the same, when it is given these arguments besides the old ones."""
    return lambda old, _: Call(step, arguments | old)


def rewritten(rewrite: Callable[..., Call | list[Call]]) -> Upgrade:
    """`rewrite` takes the old step's arguments as its own."""
    return lambda old, _: rewrite(**old)


def renamed(arguments: Arguments, **new_names: str) -> Arguments:
    return {new_names.get(name, name): value for name, value in arguments.items()}


def plus(value: int | str, amount: int) -> int | str:
    """Of a number, or of an expression that gives one."""
    if is_expression(value):
        return f"({value}) {'+' if amount > 0 else '-'} {abs(amount)}"
    return int(value) + amount


def with_default(arguments: Arguments, name: str, value: Any, needed: bool = True) -> Arguments:
    """Spell out what an argument was by default."""
    return arguments | {name: value} if needed and name not in arguments else arguments


def replaced(value: Any, new_values: Mapping[Any, Any]) -> Any:
    return new_values.get(value, value) if isinstance(value, int | str) else value
