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
    write_whole(capture, trace_to_pcapng(trace, findings))
    return capture
