"""Stored traces, as reports and bundles read them."""

import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rdma_conformance.captures.pcapng import trace_to_pcapng
from rdma_conformance.errors import InputError
from rdma_conformance.files import write_whole
from rdma_conformance.judging.findings import Finding
from rdma_conformance.reporting.for_others import public_trace
from rdma_conformance.reporting.stored import check, parse_json
from rdma_conformance.runner.trace import Trace

MAX_PLACEHOLDERS = 20_000
"""Empty frames in one pcapng file, which stand for those that its trace does not hold."""
_PLACEHOLDER_BYTES = 60
"""The length that one claims to have had. Wireshark then calls it cut off by the capture, and not malformed."""


@contextmanager
def reading_trace(raw: bytes, origin: str) -> Iterator[Trace]:
    """Gives the trace, and turns a block's trouble with it into an InputError.

    The schema only explains trouble: checking every trace first would take longer than the run that made them.
    """
    trace = parse_json(raw, origin)
    if not isinstance(trace, dict) or trace.get("format") != 1:
        check(trace, "trace", origin)
    try:
        yield trace
    except (LookupError, TypeError, ValueError, AttributeError, struct.error) as error:
        check(trace, "trace", origin)
        raise InputError(f"{origin}: cannot be followed: {error!r}") from error


def trace_for_others(path: Path) -> bytes:
    """A stored trace, to be copied into a bundle or a report."""
    raw = path.read_bytes()
    if b'"dir": "/' not in raw and b"/capture/" not in raw:
        return raw  # Nothing to take out, which saves parsing thousands of them.
    with reading_trace(raw, str(path)) as trace:
        return json.dumps(public_trace(trace)).encode()


def write_capture(path: Path, trace: Trace, findings: list[Finding]) -> Path | None:
    """Write the frames, if there are any, to a pcapng file beside the trace at `path`."""
    if all(entry["kind"] != "frame" for entry in trace["entries"]):
        return None
    capture = path.with_suffix(".pcapng")
    write_whole(capture, trace_to_pcapng(_with_placeholders(trace), own_findings(findings)))
    return capture


def own_findings(findings: list[Finding]) -> list[Finding]:
    """Those whose frame numbers are the trace's. On a fabric, a test's trace is that of the first finding's host."""
    return [finding for finding in findings if finding.get("endpoint") == findings[0].get("endpoint")]


def renumbered_frames(trace: Trace) -> dict[int, int]:
    """Each frame's number in the pcapng file, by its own number. Empty if the file keeps the numbers, as most do.

    It cannot keep them if too many frames lie between, or if they come from several captures that each count from 1.
    """
    numbers = [entry["number"] for entry in trace["entries"] if entry["kind"] == "frame"]
    if numbers == sorted(numbers) and max(numbers, default=0) - len(numbers) <= MAX_PLACEHOLDERS:
        return {}
    return {number: place for place, number in enumerate(numbers, 1)}


def has_placeholders(trace: Trace) -> bool:
    numbers = [entry["number"] for entry in trace["entries"] if entry["kind"] == "frame"]
    return max(numbers, default=0) > len(numbers) and not renumbered_frames(trace)


def _with_placeholders(trace: Trace) -> Trace:
    """Wireshark numbers frames by their place, so an empty frame stands in for each one that the trace leaves out."""
    if not has_placeholders(trace):
        return trace
    entries, since_last_frame, last_number = [], [], 0
    for entry in trace["entries"]:
        since_last_frame.append(entry)
        if entry["kind"] == "frame":
            empty = entry | {"frame": "", "snapped": _PLACEHOLDER_BYTES}
            entries += [empty | {"number": number} for number in range(last_number + 1, entry["number"])]
            entries += since_last_frame
            since_last_frame, last_number = [], entry["number"]
    return trace | {"entries": entries}
