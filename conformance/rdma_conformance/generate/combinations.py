"""Which combinations of a scenario's matrix become vectors."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import covertable

from rdma_conformance.spec.loader import Entry

MAX_COMBINATIONS = 2000
MAX_PAIRS = 5000


def combinations(scenario: Entry) -> Iterable[dict[str, Any]]:
    """All of them or, for a `pairwise` scenario, just so many that every two values meet in one."""
    matrix = scenario.data.get("matrix", {})
    sizes = [len(values) for values in matrix.values()]
    if scenario.data.get("pairwise") and len(matrix) > 2:
        if (pairs := sum(one * other for one, other in itertools.combinations(sizes, 2))) > MAX_PAIRS:
            raise scenario.error(f"the matrix has {pairs:,} pairs of values; the limit is {MAX_PAIRS:,}", "matrix")
        rows = sorted(covertable.make([list(range(size)) for size in sizes]))
        return [{name: matrix[name][index] for name, index in zip(matrix, row, strict=True)} for row in rows]
    if (size := math.prod(sizes)) > MAX_COMBINATIONS:
        message = f"the matrix has {size:,} combinations; the limit is {MAX_COMBINATIONS:,}. Try 'pairwise: true'"
        raise scenario.error(message, "matrix")
    return (dict(zip(matrix, values, strict=True)) for values in itertools.product(*matrix.values()))
