"""A JSON Schema of one protocol's scenario files, from which an editor completes steps, arguments and names."""

import json
import typing
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from rdma_conformance import schemas
from rdma_conformance.generate.names import kind_of_keys, kind_of_values, known_names
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import Step, alternatives, documentation, level_of, parameters_of
from rdma_conformance.spec.catalogue import Catalogue

Schema = dict[str, Any]

_EXPRESSION = {"type": "string", "pattern": r"\$"}
_JSON_TYPES = {int: "integer", str: "string", bool: "boolean", type(None): "null", list: "array", dict: "object"}


def editor_schema(catalogue: Catalogue) -> str:
    """It refers to no other file, and admits steps that it does not know, which may be the user's own."""
    schema = _inlined(schemas.read("scenario-file"))
    step = schema["properties"]["scenarios"]["items"]["properties"]["steps"]["items"]
    for name, function in sorted(steps_of(catalogue.protocol).items()):
        if level_of(function) != "internal":
            step["properties"][name] = _step(name, function, catalogue)
    step["properties"]["shows"]["items"]["examples"] = list(catalogue.requirements)
    schema["$schema"] = "http://json-schema.org/draft-07/schema#"  # The latest that all editors read.
    return json.dumps(schema) + "\n"


def _inlined(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    members = {key: _inlined(item) for key, item in value.items() if key != "$ref"}
    if "$ref" not in value:
        return members
    file, _, pointer = value["$ref"].partition("#/")
    target = schemas.read(file.removesuffix(".schema.json"))
    for part in pointer.split("/"):
        target = target[part]
    return _inlined(target) | members


def _step(name: str, function: Step, catalogue: Catalogue) -> Schema:
    known, parameters = known_names(catalogue), parameters_of(function).values()
    arguments: Schema = {setting: {} for setting in known["setting"] if name == "configure"}
    for parameter in (item for item in parameters if item.kind is not item.VAR_KEYWORD):
        schema = arguments[parameter.name] = _type(parameter.annotation)
        if kind := kind_of_keys(parameter.name):
            schema |= {"properties": {key: {} for key in known[kind]}, "additionalProperties": False}
        elif kind := kind_of_values(name, parameter.name):
            schema |= {"examples": list(known[kind]), "items": {"examples": list(known[kind])}}
    return {
        "description": documentation(function),
        "type": ["object", "null"],
        "properties": arguments,
        "additionalProperties": name != "configure" and any(item.kind is item.VAR_KEYWORD for item in parameters),
    }


def _type(annotation: Any) -> Schema:
    return {"anyOf": [*map(_plain_type, alternatives(annotation)), _EXPRESSION]}


def _plain_type(annotation: Any) -> Schema:
    origin, parts = typing.get_origin(annotation) or annotation, typing.get_args(annotation)
    if origin is Literal:
        return {"enum": list(parts)}
    if origin in (list, Sequence) and parts:
        return {"type": "array", "items": _type(parts[0])}
    if origin is Mapping:
        return {"type": "object"}
    if typing.is_typeddict(origin):
        members = {name: _type(kind) for name, kind in typing.get_type_hints(origin).items()}
        return {"type": "object", "properties": members, "additionalProperties": False}
    return {"type": _JSON_TYPES[origin]} if origin in _JSON_TYPES else {}
