"""Which traces the page draws, and the files that it links to."""

import base64
import itertools
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rdma_conformance.errors import InputError
from rdma_conformance.files import read_bytes
from rdma_conformance.reporting.for_others import public_trace
from rdma_conformance.reporting.stored import MAX_JSON_BYTES, file_inside, is_plain_relative

MAX_DRAWN = 200
"""Exchanges in one page. Beyond it, only the first test of each cause is drawn."""
MAX_EMBEDDED_BYTES = 100_000
MAX_LOG_LINKS = 12


def gather_evidence(folder: Path, tests: list[dict[str, Any]], groups: list[list[int]]) -> dict[int, dict[str, Any]]:
    """By the test's place. Writes a pcapng file beside the trace of each test in `groups`."""
    paths = {index: path for index, test in enumerate(tests) if (path := file_inside(folder, test.get("trace")))}
    evidence: dict[int, dict[str, Any]] = {index: {"trace": _link(folder, path)} for index, path in paths.items()}
    examples = {group[0] for group in groups}
    in_turn = dict.fromkeys(index for row in itertools.zip_longest(*groups) for index in row if index in paths)
    for rank, index in enumerate(in_turn):
        is_example = index in examples
        evidence[index]["files"] = _further_files(folder, tests[index])
        try:
            evidence[index] |= _from_trace(folder, paths[index], tests[index], is_example, rank < MAX_DRAWN)
        except InputError as error:
            evidence[index]["problem"] = str(error).replace(str(paths[index]), "The trace")
    return evidence


def _from_trace(folder: Path, path: Path, test: dict[str, Any], is_example: bool, has_room: bool) -> dict[str, Any]:
    from rdma_conformance.reporting.html import exchange
    from rdma_conformance.reporting.traces import reading_trace, write_capture

    found: dict[str, Any] = {}
    with reading_trace(read_bytes(path, MAX_JSON_BYTES), str(path)) as stored:
        trace = public_trace(stored)
        if capture := write_capture(path, trace, test["findings"]):
            # An example's capture travels inside the page, which is often passed on alone.
            embed = is_example and capture.stat().st_size <= MAX_EMBEDDED_BYTES
            found["pcapng"] = _embedded(capture) if embed else _link(folder, capture)
        if is_example or has_room:
            found["exchange"] = exchange.describe(trace, test["findings"])
    return found


def _further_files(folder: Path, test: dict[str, Any]) -> list[tuple[str, str]]:
    """The transcript, and the logs and waveforms that the device wrote: a label and a link for each."""
    files = [("Transcript", path)] if (path := file_inside(folder, test.get("transcript"))) else []
    if is_plain_relative(logs := test.get("logs", "")):
        files += [(path.name, path) for path in sorted((folder / logs).glob("*"))[:MAX_LOG_LINKS]]
    return [(label, _link(folder, path)) for label, path in files if path.name.isprintable()]


def _link(folder: Path, path: Path) -> str:
    return "./" + quote(path.relative_to(folder).as_posix())


def _embedded(path: Path) -> str:
    return "data:application/x-pcapng;base64," + base64.b64encode(path.read_bytes()).decode()
