"""What a run can take from an earlier one."""

from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.judging.findings import Test
from rdma_conformance.reporting.stored import PREVIOUS_RESULTS_FILE, RESULTS_FILE, load_results


def failed_ids(folder: Path) -> frozenset[str]:
    tests = _tests_in(folder)
    ids = frozenset(test["id"] for test in tests if test["outcome"] in ("fail", "error"))
    if not ids:
        raise InputError(f"nothing failed in {folder}")
    return ids


def durations(folder: Path) -> dict[str, float]:
    return {test["id"]: test["seconds"] for test in _tests_in(folder) if "seconds" in test}


def _tests_in(folder: Path) -> list[Test]:
    """After a run that was refused, those of the run before it."""
    was_refused = (folder / PREVIOUS_RESULTS_FILE).exists() and not (folder / RESULTS_FILE).exists()
    tests: list[Test] = load_results(folder / PREVIOUS_RESULTS_FILE if was_refused else folder)[1]["tests"]
    return tests
