"""Parsing YAML as people write it, with errors in plain words."""

import math
import re
from collections.abc import Hashable
from pathlib import Path
from string import digits
from typing import Any

import yaml
from yaml.parser import ParserError
from yaml.scanner import ScannerError

from rdma_conformance.errors import InputError
from rdma_conformance.files import read_text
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


def parse(path: Path) -> tuple[Any, yaml.Node]:
    """The content of a file, and the node that knows its lines."""
    text = read_text(path)
    try:
        check_limits(text)
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise InputError(f"{path}: the file is empty")
        return loader.construct_document(root), root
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
