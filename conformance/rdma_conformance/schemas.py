"""Checking data against the JSON Schemas in spec/schemas, with messages that a person can act on."""

import itertools
import json
import re
import reprlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from rdma_conformance import locator
from rdma_conformance.errors import suggest

if TYPE_CHECKING:
    from jsonschema import Draft202012Validator, ValidationError

Place = tuple[str | int, ...]

MAX_PROBLEMS = 1000
_LONGEST_MESSAGE = 300
_TYPES = {
    "array": "a list, written as [a, b]",
    "object": "a mapping of 'name: value' pairs",
    "string": "text",
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "null": "empty",
}


@dataclass(frozen=True)
class Problem:
    """Something wrong at a place in a document."""

    place: Place
    message: str
    wants_text: bool = False

    def __str__(self) -> str:
        path = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.place).lstrip(".")
        return f"{path}: {self.message}" if path else self.message


def problems(data: Any, name: str) -> list[Problem]:
    """What is wrong with `data`, unknown keys first: a misspelt key also shows as a missing one."""
    found = itertools.islice(_validator(name).iter_errors(data), MAX_PROBLEMS)
    errors = sorted(found, key=lambda error: error.validator != "additionalProperties")
    return list(itertools.islice((problem for error in errors for problem in _explain(error)), MAX_PROBLEMS))


def read(name: str) -> Any:
    """A fresh copy of spec/schemas/<name>.schema.json."""
    return json.loads((locator.SCHEMAS / f"{name}.schema.json").read_text(encoding="utf-8"))


@cache
def _validator(name: str) -> "Draft202012Validator":
    from jsonschema import Draft202012Validator, validators
    from referencing import Registry, Resource

    @cache
    def retrieve(uri: str) -> Resource[Any]:
        return Resource.from_contents(read(uri.removesuffix(".schema.json")))

    # JSON Schema counts 4.0 as an integer; code that shifts or indexes with it does not.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    strict: Any = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    registry: Registry[Any] = Registry(retrieve=retrieve)  # type: ignore[call-arg]
    validator: Draft202012Validator = strict(read(name), registry=registry)
    return validator


def _explain(error: "ValidationError") -> Iterator[Problem]:
    place = tuple(error.absolute_path)
    schema: Any = error.schema
    rule: Any = error.validator_value
    if error.validator == "additionalProperties" and "patternProperties" not in schema:
        known = schema.get("properties", {})
        given: Any = error.instance
        for key in given:
            if key not in known:
                yield Problem((*place, key), f"unknown key '{key}'{suggest(key, known)}")
    elif error.instance is None and error.validator in ("type", "enum"):
        none = {"array": "; write [] for none", "object": "; write {} for none"}.get(str(rule), "")
        yield Problem(place, f"the value is missing{none}")
    elif error.validator == "enum":
        choices = [str(choice) for choice in rule]
        yield Problem(place, f"{error.instance!r} is not one of {', '.join(choices)}{suggest(error.instance, choices)}")
    elif error.validator == "const" and place[-1:] == ("format",):
        yield Problem(place, f"this release reads format {rule}, not {error.instance!r}{_unquote(error.instance)}")
    elif error.validator == "type":
        wanted = " or ".join(_TYPES[name] for name in ([rule] if isinstance(rule, str) else rule))
        message = f"{reprlib.repr(error.instance)} is not {wanted}"
        message += _unquote(error.instance) if "number" in wanted else ""
        yield Problem(place, message, wants_text=rule == "string" and isinstance(error.instance, int | float))
    else:
        message = error.message if len(error.message) <= _LONGEST_MESSAGE else "..." + error.message[-_LONGEST_MESSAGE:]
        if error.validator == "pattern" and re.search(rule, tidy := str(error.instance).strip(" .").lower()):
            message += suggest(tidy, [tidy])
        yield Problem(place, message)


def _unquote(value: object) -> str:
    return "; leave out the quotes" if isinstance(value, str) and re.fullmatch(r"[\d.]{1,40}", value) else ""
