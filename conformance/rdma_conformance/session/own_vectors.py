"""A user's own vectors, checked as the suite's were when they were generated."""

import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.files import read_text
from rdma_conformance.generate.checks import vector_problems
from rdma_conformance.protocols.common.migration import upgraded
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.schemas import Problem
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.expressions import ExpressionError, substitute
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import Vector

_NOT_SPACE = re.compile(r"\S")


def vectors_from_files(paths: Sequence[Path]) -> Callable[[Mapping[str, Profile]], list[Vector]]:
    """Reads the files now, and gives the vectors of the protocols that are run."""
    read = [(f"{path}: vector {number}", vector) for path in paths for number, vector in enumerate(_read(path), 1)]
    if repeated := [name for name, count in Counter(vector["id"] for _, vector in read).items() if count > 1]:
        raise InputError(f"two of the given vectors have the id {repeated[0]}")

    def for_profiles(profiles: Mapping[str, Profile]) -> list[Vector]:
        taken = [(origin, vector) for origin, vector in read if vector["protocol"] in profiles]
        if not taken:
            raise InputError(f"none of the given vectors is for {' or '.join(profiles)}")
        for origin, vector in taken:
            _check_expressions(origin, vector, profiles[vector["protocol"]])
        return [vector for _, vector in taken]

    return for_profiles


def _read(path: Path) -> list[Vector]:
    """One vector, a list of them, or JSON Lines."""
    text, decoder = read_text(path).strip(), json.JSONDecoder()
    vectors: list[Vector] = []
    position = 0
    try:
        while position < len(text):
            value, end = decoder.raw_decode(text, position)
            for vector in value if isinstance(value, list) else [value]:
                vectors.append(_checked(vector, f"{path}: vector {len(vectors) + 1}"))
            position = found.start() if (found := _NOT_SPACE.search(text, end)) else len(text)
    except (ValueError, RecursionError, ExpressionError) as error:
        raise InputError(f"{path}: vector {len(vectors) + 1} cannot be read: {error}") from None
    if not vectors:
        raise InputError(f"{path}: the file is empty")
    return vectors


def _checked(stored: Any, origin: str) -> Vector:
    """The vector in today's format."""
    for problem in schemas.problems(stored, "vector"):
        raise InputError(f"{origin}: {problem}")
    try:
        known = catalogue.load(stored["protocol"])
    except InputError as error:
        raise InputError(f"{origin}: {Problem(('protocol',), str(error))}") from None
    vector = upgraded(stored, protocol(stored["protocol"]).upgrades, origin)
    for problem in vector_problems(vector, known):
        raise InputError(f"{origin}: {problem}")
    return vector


def _check_expressions(origin: str, vector: Vector, profile: Profile) -> None:
    try:
        substitute([vector.get("when"), vector["steps"]], profile.symbols)
    except ExpressionError as error:
        raise InputError(f"{origin}: {error}") from None
