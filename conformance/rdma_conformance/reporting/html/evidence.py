"""Which traces the page draws, and the files that it links to."""

import gzip
import itertools
from pathlib import Path
from typing import Any
from urllib.parse import quote

from rdma_conformance.errors import InputError
from rdma_conformance.files import read_bytes
from rdma_conformance.reporting.for_others import public_trace
from rdma_conformance.reporting.html.rendering import data_address
from rdma_conformance.reporting.stored import MAX_JSON_BYTES, file_inside, is_plain_relative

MAX_DRAWN = 200
"""Exchanges in one page. Beyond it, only the first test of each cause is drawn."""
MAX_DECODED = 2_000
"""Tests whose frames at fault are decoded, with or without the exchange around them."""
MAX_EMBEDDED_BYTES = 100_000
MAX_LOG_LINKS = 12


def gather_evidence(folder: Path, tests: list[dict[str, Any]], groups: list[list[int]]) -> dict[int, dict[str, Any]]:
    """By the test's place. Writes a pcapng file beside each trace, and draws the tests in `groups`."""
    paths = {index: path for index, test in enumerate(tests) if (path := file_inside(folder, test.get("trace")))}
    examples = {group[0] for group in groups}
    in_turn = dict.fromkeys(index for row in itertools.zip_longest(*groups) for index in row if index in paths)
    ranks = {index: 0 if index in examples else rank for rank, index in enumerate(in_turn)}
    evidence: dict[int, dict[str, Any]] = {}
    for index, path in paths.items():
        found: dict[str, Any] = {"trace": _link(folder, path)}
        try:
            found |= _from_trace(folder, path, tests[index], index in examples, ranks.get(index, MAX_DECODED))
        except InputError as error:
            found["problem"] = str(error).replace(str(path), "The trace")
        if index in ranks:
            found["files"] = _further_files(folder, tests[index])
        evidence[index] = found
    return evidence


def _from_trace(folder: Path, path: Path, test: dict[str, Any], is_example: bool, rank: int) -> dict[str, Any]:
    from rdma_conformance.reporting.html import exchange, frames
    from rdma_conformance.reporting.traces import has_placeholders, own_findings, reading_trace, write_capture

    found: dict[str, Any] = {}
    with reading_trace(read_bytes(path, MAX_JSON_BYTES), str(path)) as stored:
        trace = public_trace(stored)
        if capture := write_capture(path, trace, test["findings"]):
            found = {"pcapng": _link(folder, capture)} | (_embedded(capture) if is_example else {})
            found |= {"placeholders": True} if has_placeholders(trace) else {}
        if rank < MAX_DECODED:
            found["findings"], decoded = frames.explain(trace, test["findings"])
            ladder = exchange.describe(trace, own_findings(test["findings"])) if rank < MAX_DRAWN else {}
            found["exchange"] = ladder | {"frames": decoded}
    return found


def _further_files(folder: Path, test: dict[str, Any]) -> list[tuple[str, str]]:
    """The transcript, and the logs and waveforms that the device wrote: a label and a link for each."""
    files = [("Transcript", path)] if (path := file_inside(folder, test.get("transcript"))) else []
    if is_plain_relative(logs := test.get("logs", "")):
        files += [(path.name, path) for path in sorted((folder / logs).glob("*"))[:MAX_LOG_LINKS]]
    return [(label, _link(folder, path)) for label, path in files if path.name.isprintable()]


def _link(folder: Path, path: Path) -> str:
    return "./" + quote(path.relative_to(folder).as_posix())


def _embedded(capture: Path) -> dict[str, Any]:
    """An example's capture travels inside the page, which is often passed on alone. Wireshark opens it gzipped too."""
    content = capture.read_bytes()
    if len(content) <= MAX_EMBEDDED_BYTES:
        return {"pcapng": data_address("application/x-pcapng", content)}
    if len(packed := gzip.compress(content, compresslevel=1, mtime=0)) <= MAX_EMBEDDED_BYTES:
        return {"pcapng": data_address("application/gzip", packed), "gzipped": True}
    return {}
