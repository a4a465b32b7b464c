"""Reading YAML as people write it, so that an error can name its line."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass, field
from pathlib import Path
from string import digits
from typing import Any

import yaml
from yaml.parser import ParserError
from yaml.scanner import ScannerError

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.files import read_text
from rdma_conformance.schemas import Place, Problem
from rdma_conformance.yaml_limits import SafeLoader, check_limits

_LONGEST_NUMBER = 1000
_SYNTAX_ADVICE = (
    "YAML takes plain spaces only, not tabs or no-break spaces, "
    "and needs quotes around a value that starts with * or has ': ' in it"
)


class _Loader(SafeLoader):  # type: ignore[misc]
    """Safe YAML without YAML 1.1's surprises: no silent duplicate keys, dates, octal or base 60."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        seen: set[Hashable] = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f"duplicate key '{key.value}'", problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        if ":" in node.value or len(node.value) > _LONGEST_NUMBER:
            return self.construct_scalar(node)
        if re.fullmatch(r"[-+]?0[0-9]+", node.value):
            return int(node.value, 10)
        return self.construct_yaml_int(node)

    def construct_fraction(self, node: yaml.ScalarNode) -> Any:
        """`2e6` is a whole number. NaN and infinity would pass any bound, so they stay text."""
        value = self.construct_yaml_float(node)
        if ":" in node.value or not math.isfinite(value):
            return node.value
        return int(value) if "e" in node.value.lower() and value.is_integer() else value


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_fraction)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _Loader.construct_yaml_str)
_Loader.add_implicit_resolver("tag:yaml.org,2002:int", re.compile(r"^0[0-9]+$"), ["0"])
_Loader.add_implicit_resolver("tag:yaml.org,2002:float", re.compile(r"^[0-9]+(\.[0-9]*)?[eE][-+]?[0-9]+$"), digits)


@dataclass
class Document:
    """A YAML file that remembers the line of each value."""

    path: Path
    data: Any
    root: yaml.Node
    secrets: dict[str, str] = field(default_factory=dict)
    """Top-level keys whose content no error may quote, each with what to say instead."""

    def error(self, problem: Problem) -> InputError:
        line = self.line(problem.place)
        if problem.place and (advice := self.secrets.get(str(problem.place[0]))):
            problem = Problem(problem.place[:1], advice)
        return InputError(f"{self.path}:{line}: {problem}")

    def line(self, place: Place) -> int:
        return self._find(place)[1]

    def check(self, schema: str, within: Place = ()) -> None:
        """Raise unless the value at `within` fits the schema. An unquoted 4.10 where text belongs stays 4.10."""
        found = schemas.problems(self._value(within), schema)
        for problem in found:
            place = within + problem.place
            node = self._find(place)[0]
            is_unquoted = problem.wants_text and place and isinstance(node, yaml.ScalarNode)
            if not is_unquoted or len(found) >= schemas.MAX_PROBLEMS:
                raise self.error(Problem(place, problem.message))
            self._value(place[:-1])[place[-1]] = node.value
        if found:
            self.check(schema, within)

    def _value(self, place: Place) -> Any:
        value = self.data
        for part in place:
            value = value[part]
        return value

    def _find(self, place: Place) -> tuple[yaml.Node, int]:
        node, line = self.root, self.root.start_mark.line
        for part in place:
            if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
                node = node.value[part]
                line = node.start_mark.line
            elif isinstance(node, yaml.MappingNode):
                for key, value in reversed(node.value):
                    if key.value == str(part):
                        node, line = value, key.start_mark.line
                        break
        return node, line + 1


def load_yaml(path: Path, schema: str) -> Any:
    """The file's content, checked against spec/schemas/<schema>.schema.json."""
    document = read_yaml(path)
    document.check(schema)
    return document.data


def read_yaml(path: Path) -> Document:
    text = read_text(path)
    try:
        check_limits(text)
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise InputError(f"{path}: the file is empty")
        return Document(path, loader.construct_document(root), root)
    except yaml.MarkedYAMLError as error:
        raise InputError(f"{path}:{_explained(error, text)}") from None
    except (yaml.YAMLError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: not YAML: {str(error).splitlines()[0]}") from None


def _explained(error: yaml.MarkedYAMLError, text: str) -> str:
    """The line, the parser's words, and the character that it stopped at. Not the whole line, which may hold a key."""
    cause = " ".join(filter(None, [error.problem, error.context]))
    mark, start = error.problem_mark, error.context_mark
    if mark is None:
        return f"1: {cause}"
    if start and start.line != mark.line:
        cause += f" from line {start.line + 1}"
    line = [*text.split("\n", mark.line + 1), ""][mark.line]
    if not isinstance(error, ScannerError | ParserError):
        return f"{mark.line + 1}: {cause}"
    if character := line[mark.column : mark.column + 1]:
        cause += f", at the {character!r} in column {mark.column + 1}"
    return f"{mark.line + 1}: {cause}. {_SYNTAX_ADVICE}"
