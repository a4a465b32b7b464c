"""Reading files as people save them, within limits, and writing files whole."""

import codecs
import contextlib
import hashlib
import math
import os
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from string import digits
from typing import Any

import yaml

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.schemas import Place, Problem

MAX_BYTES = 8 << 20
MAX_DEPTH = 32
MAX_NODES = 1_000_000
"""All three hold with every alias expanded."""
_LONGEST_NUMBER = 1000

_SLIPS = {
    r" *\t": "indent with spaces, not tabs",
    r"```": "remove the Markdown fence",
    r"(.*[:,\[-] +|.*\[)\*(\W|\w+[^\w\s,\]}]|$)": "put quotes around a value that starts with *",
    r" *(- )?\w+: +[^'\"{\[].*: ": "put quotes around a value that has ': ' in it",
    r"---\s*$": "the file may hold one document only",
}
"""Lines for which the parser has no good words."""

_PIECE_BYTES = 1 << 20
_SafeLoader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Loader(_SafeLoader):  # type: ignore[misc]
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
        _check_limits(text)
        loader = _Loader(text)
        root = loader.get_single_node()
        if root is None:
            raise InputError(f"{path}: the file is empty")
        return Document(path, loader.construct_document(root), root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line if error.problem_mark else 0
        cause = _typing_slip(text, line) or " ".join(filter(None, [error.problem, error.context]))
        raise InputError(f"{path}:{line + 1}: {cause}") from None
    except (yaml.YAMLError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path}: not YAML: {str(error).splitlines()[0]}") from None


def read_bytes(path: Path, limit: int) -> bytes:
    """In pieces, as one read would reserve memory for the whole limit. A pipe states no size."""
    pieces, size = [], 0
    try:
        with path.open("rb") as file:
            stated = os.fstat(file.fileno()).st_size
            while max(size, stated) <= limit and (piece := file.read(_PIECE_BYTES)):
                pieces.append(piece)
                size += len(piece)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if max(size, stated) > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MB")
    return b"".join(pieces)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    """UTF-8 or UTF-16 with or without a mark, or else Windows-1252; any line ends."""
    raw = read_bytes(path, limit)
    try:
        text = raw.decode("utf-16" if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        text = raw.decode("cp1252", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode(errors="backslashreplace") if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write in place of `path`, so that a reader or a crash sees the old file or the whole new one."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Gives an OSError this path. The one that a full disk causes has none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def file_stem(test_id: str) -> str:
    """A file name for a test that is readable, unique, and safe whatever the id holds."""
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", test_id).strip("-")[:100]
    return f"{readable}-{hashlib.sha256(test_id.encode()).hexdigest()[:8]}"


def _typing_slip(text: str, line: int) -> str | None:
    lines = [near[:1000] for near in text.split("\n", line + 1)[: line + 1][-2:]]
    if any(re.search(r"(^ *|[:-])\xa0", near) for near in lines):
        return "there is a no-break space here or on the line before; type a plain one"
    return next((advice for pattern, advice in _SLIPS.items() if re.match(pattern, lines[-1])), None)


@dataclass
class _Extent:
    """How much a value holds, with its aliases expanded."""

    nodes: int = 1
    characters: int = 0
    depth: int = 0

    def add(self, member: "_Extent") -> None:
        self.nodes += member.nodes
        self.characters += member.characters
        self.depth = max(self.depth, member.depth + 1)

    def excess(self, enclosing: int) -> str | None:
        if self.depth + enclosing > MAX_DEPTH:
            return f"nested deeper than the limit of {MAX_DEPTH}"
        if self.nodes > MAX_NODES:
            return f"more than the limit of {MAX_NODES:,} values, aliases expanded"
        if self.characters > MAX_BYTES:
            return f"larger than the limit of {MAX_BYTES >> 20} MB, aliases expanded"
        return None


def _check_limits(text: str) -> None:
    """Measure on the flat event stream, before anything recurses or expands."""
    open_collections: list[tuple[str | None, _Extent]] = []
    anchors: dict[str | None, _Extent] = {}
    for event in yaml.parse(text, _SafeLoader):
        problem = None
        if isinstance(event, yaml.CollectionStartEvent):
            open_collections.append((event.anchor, _Extent(depth=1)))
            value = None
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, value = open_collections.pop()
            anchors[anchor] = value
        elif isinstance(event, yaml.ScalarEvent):
            value = anchors[event.anchor] = _Extent(characters=len(event.value))
        elif isinstance(event, yaml.AliasEvent):
            value = anchors.get(event.anchor)
            if any(anchor == event.anchor for anchor, _ in open_collections):
                problem = "an alias refers to itself"
        else:
            continue
        if open_collections:
            innermost = open_collections[-1][1]
            if value:
                innermost.add(value)
            problem = problem or innermost.excess(enclosing=len(open_collections) - 1)
        if problem:
            mark: Any = event.start_mark
            raise yaml.MarkedYAMLError(problem=problem, problem_mark=mark)
