"""Reading YAML as people write it, so that an error can name its line."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.schemas import Place, Problem


@dataclass
class Document:
    """A YAML file that remembers the line of each value."""

    path: Path
    data: Any
    root: Any
    """PyYAML's node for the whole file."""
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
            is_unquoted = problem.wants_text and place and node.id == "scalar"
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

    def _find(self, place: Place) -> tuple[Any, int]:
        node, line = self.root, self.root.start_mark.line
        for part in place:
            if node.id == "sequence" and isinstance(part, int):
                node = node.value[part]
                line = node.start_mark.line
            elif node.id == "mapping":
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
    from rdma_conformance.yaml_parsing import parse  # Many runs read no YAML, and loading PyYAML takes time.

    return Document(path, *parse(path))
