"""Reading a results folder or a bundle's results, which may come from someone else."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from rdma_conformance import schemas
from rdma_conformance.errors import InputError
from rdma_conformance.files import read_bytes

Results = dict[str, Any]

RESULTS_FILE = "results.json"
PREVIOUS_RESULTS_FILE = "previous-results.json"
"""The last run's results, from when a new run is asked for until it starts."""
BUNDLE_FILE = "submission.zip"
MAX_JSON_BYTES = 512 << 20


def load_results(path: Path) -> tuple[Path, Results]:
    """The folder and the results, given either the folder or its results.json."""
    file = path / RESULTS_FILE if path.is_dir() else path
    if file.suffix.lower() == ".zip":
        raise InputError(f"{file} is a bundle; unpack it, and give the folder")
    return file.parent, parse_results(read_bytes(file, MAX_JSON_BYTES), str(file))


def load_run(path: Path) -> Results:
    """The results of a folder, a results.json or a bundle, for a command that needs none of the other files."""
    return parse_results(*_stored_results(path))


@contextmanager
def reading_run(path: Path) -> Iterator[Results]:
    """A quicker `load_run` for reading many runs. It turns a block's trouble with the results into an InputError.

    Checking each test and requirement against the schema is most of the time, so that is done only to explain trouble.
    """
    raw, origin = _stored_results(path)
    results = parse_json(raw, origin)
    check(results | {"tests": [], "requirements": []} if isinstance(results, dict) else results, "results", origin)
    try:
        yield results
    except (LookupError, TypeError, ValueError, AttributeError):
        parse_results(raw, origin)
        raise


def _stored_results(path: Path) -> tuple[bytes, str]:
    """The text, and what an error calls it."""
    if path.is_dir() or path.suffix.lower() != ".zip":
        file = path / RESULTS_FILE if path.is_dir() else path
        return read_bytes(file, MAX_JSON_BYTES), str(file)
    from rdma_conformance.reporting.submission.archive import Bundle  # It builds on this module.

    with Bundle(path) as bundle:
        return bundle.read_unchanged(RESULTS_FILE), f"{path}: {RESULTS_FILE}"


def parse_results(raw: bytes, origin: str) -> Results:
    results: Results = parse_json(raw, origin)
    check(_without_credits(results), "results", origin)
    try:
        datetime.fromisoformat(results["started"])
    except ValueError as error:
        raise InputError(f"{origin}: started: {error}") from None
    return results


def parse_json(raw: bytes, origin: str) -> Any:
    try:
        return json.loads(raw, parse_constant=_refuse_constant)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{origin}: not JSON: {error}") from None


def check(data: Any, schema: str, origin: str) -> None:
    if problems := schemas.problems(data, schema):
        # A later format explains every other problem.
        problem = min(problems, key=lambda problem: problem.place != ("format",))
        raise InputError(f"{origin}: {problem}")


def file_inside(folder: Path, relative: str | None) -> Path | None:
    """The file that results name, unless it is missing or the name leads out of their folder."""
    if not relative or not is_plain_relative(relative):
        return None
    path = folder / relative
    return path if path.is_file() and path.resolve().is_relative_to(folder.resolve()) else None


def is_plain_relative(name: str) -> bool:
    return name.isprintable() and "\\" not in name and ":" not in name and not {"", ".."} & set(name.split("/"))


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is no number")


def _without_credits(results: Any) -> Any:
    """Credits are most of a file's values; checked here, they cost a fraction of what the validator takes."""
    tests = results.get("tests") if isinstance(results, dict) else None
    if not isinstance(tests, list):
        return results
    return {**results, "tests": [{**test, "credits": []} if _has_sound_credits(test) else test for test in tests]}


def _has_sound_credits(test: Any) -> bool:
    credits = test.get("credits") if isinstance(test, dict) else None
    return isinstance(credits, list) and all(isinstance(name, str) for name in credits)
