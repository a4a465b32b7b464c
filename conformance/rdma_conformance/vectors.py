"""Reading the behavioural vectors that `generate` wrote."""

import hashlib
import json
import re
from collections.abc import Container
from dataclasses import dataclass
from fnmatch import translate
from functools import cache, cached_property
from typing import Any

from rdma_conformance import locator
from rdma_conformance.errors import InputError

FORMAT = 2
HOUSE = "house"
"""After the protocol, the first part of the id of a user's own scenario or requirement."""

Vector = dict[str, Any]
"""As spec/schemas/vector.schema.json describes it."""

_ID = re.compile(rb'"id": *"([^"]*)"')


@dataclass(frozen=True)
class VectorSet:
    protocol: str
    lines: list[bytes]
    sha256: str
    """Of the catalogue and the behavioural vectors as they were read."""
    unmodified: bool
    """Whether those files are the ones that the manifest lists."""

    @cached_property
    def vectors(self) -> list[Vector]:
        """Parsed on first use, since a run of a few vectors and the report on a capture do not need them all."""
        return self._parsed(self.lines)

    @cached_property
    def ids(self) -> list[str]:
        return [found[1].decode() if (found := _ID.search(line)) else "" for line in self.lines]

    def with_ids(self, ids: Container[str]) -> list[Vector]:
        return self._parsed([line for line, name in zip(self.lines, self.ids, strict=True) if name in ids])

    def _parsed(self, lines: list[bytes]) -> list[Vector]:
        try:
            parsed: list[Vector] = json.loads(b"[" + b",".join(lines) + b"]")
        except ValueError as error:
            raise _unreadable(self.protocol, error) from None
        return parsed

    def identity(self) -> dict[str, Any]:
        return {"sha256": self.sha256, "count": len(self.lines), "unmodified": self.unmodified}


@cache
def load_vectors(protocol: str) -> VectorSet:
    folder = locator.VECTORS / protocol
    try:
        listed = json.loads((folder / "manifest.json").read_bytes())["files"]
        contents = {name: (folder / name).read_bytes() for name in listed if name != "codec.jsonl"}
        lines = [line for name, data in contents.items() if name.endswith(".jsonl") for line in data.splitlines()]
    except (OSError, ValueError, KeyError) as error:
        raise _unreadable(protocol, error) from None
    hashes = {name: hashlib.sha256(data).hexdigest() for name, data in contents.items()}
    overall = hashlib.sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()
    return VectorSet(protocol, lines, overall, all(listed[name] == digest for name, digest in hashes.items()))


def _unreadable(protocol: str, error: Exception) -> InputError:
    folder = locator.VECTORS / protocol
    return InputError(f"the vectors in {folder} cannot be read ({error}); run `rdma-conform generate`")


def shown_by(vector: Vector) -> set[str]:
    """The requirements that its steps judge. Rules judge others besides."""
    return {name for step in vector["steps"] for name in step.get("shows", ())}


def is_long(vector: Vector) -> bool:
    return "long" in vector.get("tags", ())


def is_house(full_id: str) -> bool:
    """Whether a vector, a test or a requirement is a user's own, and so no part of the claim of conformance."""
    return full_id.partition("/")[2].startswith(f"{HOUSE}/")


def scenario_of(vector_id: str) -> str:
    """The id without its matrix values."""
    scenario, _, last = vector_id.rpartition("/")
    return scenario if "=" in last else vector_id


def matches_id(pattern: str, full_id: str) -> bool:
    """A glob on an id or on its leading parts, with or without the protocol."""
    matches = _glob_or_parent(pattern).match
    return bool(matches(full_id) or matches(full_id.partition("/")[2]))


@cache
def _glob_or_parent(pattern: str) -> re.Pattern[str]:
    return re.compile("|".join(map(translate, (pattern, pattern.rstrip("/") + "/*"))))
