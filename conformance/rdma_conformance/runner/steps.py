"""Steps: the typed functions that scenarios call by name."""

import importlib
import inspect
import pkgutil
import re
import reprlib
import types
import typing
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, wraps
from itertools import takewhile
from typing import Any, Literal, TypeVar

from rdma_conformance.errors import suggest
from rdma_conformance.runner.bench import Bench
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.spec.expressions import is_expression

Step = Callable[..., Any]
_F = TypeVar("_F", bound=Step)

Level = Literal["core", "public", "internal"]

_levels: dict[Step, Level] = {}
_contracts: dict[str, Step] = {}
_finders: dict[type, Callable[..., object]] = {Bench: lambda bench: bench}


def step(function: _F, level: Level = "internal") -> _F:
    """Offer a function to scenarios under its own name. Its docstring is its documentation.

    Its first parameters are what it works on: the `Bench`, or any part of it that `steps_may_take` has named. The rest
    are its arguments in a scenario. It returns, with a value for `save` if it has one, or raises one of
    `runner.outcomes`. An internal step serves the suite's own scenarios, and `spec steps` leaves it out.
    """
    _levels[_given_its_parts(function)] = level
    return function


def public_step(function: _F) -> _F:
    """A step that is documented for users' scenarios."""
    return step(function, "public")


def core_step(function: _F) -> _F:
    """A step that every protocol has, with the same meaning."""
    return step(function, "core")


def steps_may_take(kind: type, find: Callable[..., object] | None = None) -> None:
    """Give a step that has a parameter of this type `find(bench)`, or by default `bench.state(kind)`.

    Any further parameters of `find`, such as the name of a QP, become arguments of the step.
    """
    _finders[kind] = find or (lambda bench: bench.state(kind))


def _given_its_parts(function: Step) -> Step:
    """The step as the runner calls it: with the bench, and then the scenario's arguments."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())
    finders = [_finders[item.annotation] for item in takewhile(lambda item: item.annotation in _finders, parameters)]
    if not finders:
        raise TypeError(f"the step {function.__name__} takes neither the bench nor a part of it")
    choices = [dict(list(inspect.signature(find).parameters.items())[1:]) for find in finders]
    choosing = {name: item for choice in choices for name, item in choice.items()}

    @wraps(function)
    def call(bench: Bench, /, **arguments: Any) -> Any:
        parts = [
            find(bench, **{name: arguments[name] for name in choice if name in arguments})
            for find, choice in zip(finders, choices, strict=True)
        ]
        return function(*parts, **{name: value for name, value in arguments.items() if name not in choosing})

    own = sorted([*parameters[len(finders) :], *choosing.values()], key=lambda item: item.kind)
    vars(call)["__signature__"] = signature.replace(parameters=[parameters[0], *own])
    return call


def contract(function: _F) -> _F:
    """State the meaning and the common arguments of a core step that each protocol implements for itself."""
    _contracts[function.__name__] = function
    return function


def level_of(function: Step) -> Level:
    return _levels.get(function, "internal")


def contracts() -> Mapping[str, Step]:
    return _contracts


def steps_in(package: types.ModuleType) -> dict[str, Step]:
    """Those of every module in the package, by name."""
    prefix = f"{package.__name__}."
    for module in pkgutil.walk_packages(package.__path__, prefix):
        importlib.import_module(module.name)
    found: dict[str, Step] = {}
    for function in _levels:
        if function.__module__.startswith(prefix) and found.setdefault(function.__name__, function) is not function:
            raise TypeError(f"the step {function.__name__} is defined twice in {package.__name__}")
    return found


@cache
def parameters_of(function: Step) -> dict[str, inspect.Parameter]:
    """Its parameters after the bench. Each member of `**options: Unpack[SomeTypedDict]` is one, without a default."""
    parameters = {}
    for name, parameter in list(inspect.signature(function, eval_str=True).parameters.items())[1:]:
        if typing.get_origin(parameter.annotation) is not typing.Unpack:
            parameters[name] = parameter
            continue
        for member, kind in typing.get_type_hints(*typing.get_args(parameter.annotation)).items():
            parameters[member] = inspect.Parameter(member, parameter.KEYWORD_ONLY, default=None, annotation=kind)
    return parameters


def documentation(function: Step) -> str:
    """For a protocol's core step: what it means in every protocol, and then what this one adds."""
    own, stated = inspect.getdoc(function), _contracts.get(function.__name__)
    meaning = inspect.getdoc(stated) if stated and level_of(function) == "core" else None
    return "\n\nIn this protocol: ".join(filter(None, [meaning, own]))


def signatures(function: Step) -> Iterator[str]:
    """The step's own, then the members of each kind of mapping that it takes."""
    parameters = parameters_of(function).values()
    written = (
        f"{item.name}?: {inspect.formatannotation(item.annotation)}" if item.kind is item.KEYWORD_ONLY else str(item)
        for item in parameters
    )
    yield _without_modules(f"{function.__name__}({', '.join(written)})")
    for mapping in dict.fromkeys(found for item in parameters for found in _mappings_in(item.annotation)):
        members = (
            f"{key}{'?' * (key in mapping.__optional_keys__)}: {inspect.formatannotation(kind)}"
            for key, kind in typing.get_type_hints(mapping).items()
        )
        yield _without_modules(f"{mapping.__name__} is {{{', '.join(members)}}}")


def argument_problems(function: Step, arguments: Mapping[str, Any]) -> Iterator[Problem]:
    """Places start at the arguments."""
    parameters = parameters_of(function)
    rest = next((item for item in parameters.values() if item.kind is item.VAR_KEYWORD), None)
    for name, value in arguments.items():
        if (parameter := parameters.get(name, rest)) is None:
            advice = suggest(name, parameters) or f"; it takes {', '.join(parameters) or 'none'}"
            yield Problem((str(name),), f"{function.__name__} has no argument '{name}'{advice}")
        elif not _fits(value, parameter.annotation):
            yield _misfit((name,), name, value, parameter.annotation)
    for name, parameter in parameters.items():
        if parameter.default is parameter.empty and parameter is not rest and name not in arguments:
            yield Problem((), f"{function.__name__} needs the argument '{name}'")


def _misfit(place: Place, name: str, value: Any, annotation: Any) -> Problem:
    """About the innermost part of the value that does not suit the annotation."""
    for kind in alternatives(annotation):
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        inner: list[tuple[str | int, str, Any, Any]] = []
        if isinstance(value, list) and origin in (list, Sequence):
            inner = [(index, f"each of {name}", item, parts[0]) for index, item in enumerate(value)]
        elif isinstance(value, dict) and origin in (dict, Mapping):
            inner = [(str(key), key, item, parts[1]) for key, item in value.items()]
        elif isinstance(value, dict) and typing.is_typeddict(kind):
            members = typing.get_type_hints(kind)
            for key in value:
                if key not in members:
                    return Problem((*place, str(key)), f"unknown key '{key}'{suggest(key, members)}")
            inner = [(key, key, item, members[key]) for key, item in value.items()]
        for key, inner_name, item, wanted in inner:
            if not _fits(item, wanted):
                return _misfit((*place, key), inner_name, item, wanted)
    kind = _without_modules(inspect.formatannotation(annotation))
    advice = suggest(value, _choices_in(annotation)) if isinstance(value, str) else ""
    if _fits([value], annotation):
        advice = f"; did you mean [{value}]?"
    return Problem(place, f"{name} is {kind}, not {reprlib.repr(value)}{advice}")


def alternatives(annotation: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(annotation) in (types.UnionType, typing.Union)
    return typing.get_args(annotation) if is_union else (annotation,)


def _choices_in(annotation: Any) -> list[str]:
    if typing.get_origin(annotation) is Literal:
        return [str(choice) for choice in typing.get_args(annotation)]
    return [choice for part in typing.get_args(annotation) for choice in _choices_in(part)]


def _mappings_in(annotation: Any) -> Iterator[Any]:
    if typing.is_typeddict(annotation):
        yield annotation
    for part in typing.get_args(annotation):
        yield from _mappings_in(part)


def _without_modules(text: str) -> str:
    return re.sub(r"\b(collections|typing|rdma_conformance)\.(\w+\.)*", "", text).replace("Sequence[", "list[")


def _fits(value: Any, annotation: Any) -> bool:
    """Whether a value from YAML suits an annotation. One that is bound only at run time suits any."""
    origin, parts = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if is_expression(value):
        return True
    if origin in (types.UnionType, typing.Union):
        return any(_fits(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (list, Sequence):
        return isinstance(value, list) and all(_fits(item, part) for item in value for part in parts)
    if origin in (dict, Mapping):
        return isinstance(value, dict) and all(_fits(item, part) for item in value.values() for part in parts[1:])
    if origin in (int, str, bool, types.NoneType):
        return isinstance(value, origin)
    if typing.is_typeddict(origin):
        members = typing.get_type_hints(origin)
        if not (isinstance(value, dict) and origin.__required_keys__ <= value.keys()):
            return False
        return all(key in members and _fits(value[key], members[key]) for key in value)
    return True
