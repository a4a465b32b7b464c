"""A test's trace: every frame, operation and step, as spec/schemas/trace.schema.json describes it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, Required, TypedDict, cast

from rdma_conformance.errors import InputError
from rdma_conformance.judging.history import FrameEntry, HistoryEntry, OperationEntry, StepEntry
from rdma_conformance.judging.watch import MAX_HISTORY, Watch

FORMAT = 1

Trace = dict[str, Any]

# Its `kind` decides which members it has. A completion or an event has those that the device gave it.
TraceEntry = TypedDict(
    "TraceEntry",
    {
        "kind": Required[Literal["frame", "operation", "completion", "event", "step"]],
        "time": Required[int],
        "number": int,
        "from": str,
        "port": int,
        "frame": str,
        "snapped": int,
        "op": dict[str, Any],
        "result": dict[str, Any],
        "text": str,
    },
    total=False,
)


def trace_of(test_id: str, watch: Watch) -> Trace:
    view = watch.rules.view
    entries = [_written(entry) for entry in list(watch.history)[-MAX_HISTORY:]]
    first_frame = next((entry["number"] for entry in entries if entry["kind"] == "frame"), 1)
    keys = _in_hex(watch.codec.psp_keys)
    earlier = [{"last_frame": last, "psp_keys": _in_hex(held)} for last, held in watch.earlier_keys]
    return {
        "format": FORMAT,
        "id": test_id,
        "protocol": view.catalogue.protocol,
        "readings": dict(view.readings),
        **({"profile": view.profile.to_dict()} if view.profile else {}),
        **({"omitted": first_frame - 1} if first_frame > 1 else {}),
        **({"timing_error_ns": view.timing_error_ns} if view.timing_error_ns else {}),
        **({"psp_keys": keys} if keys else {}),
        **({"earlier_keys": earlier} if earlier else {}),
        "entries": entries,
    }


def load_trace(path: Path) -> Trace:
    try:
        trace: Trace = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a readable trace: {error}") from None
    if not isinstance(trace, dict) or trace.get("format") != FORMAT or not isinstance(trace.get("entries"), list):
        raise InputError(f"{path}: not a trace of format {FORMAT}")
    return trace


def without_log_folder(op: dict[str, Any]) -> dict[str, Any]:
    """A device is given an absolute path for its logs, which a trace does not pass on."""
    return op | {"dir": "logs"} if "dir" in op else op


def _in_hex(keys: Mapping[int, bytes]) -> dict[str, str]:
    return {str(spi): key.hex() for spi, key in keys.items()}


def _written(entry: HistoryEntry) -> TraceEntry:
    match entry:
        case FrameEntry(time, number, sender, port, frame):
            return {"kind": "frame", "time": time, "number": number, "from": sender, "port": port, "frame": frame.hex()}
        case OperationEntry(time, op, result):
            return {"kind": "operation", "time": time, "op": without_log_folder(_plain(op)), "result": _plain(result)}
        case StepEntry():
            return {"kind": "step", "time": entry.time, "text": str(entry)}
    return cast(TraceEntry, {**_plain(entry.output), "kind": entry.kind})


def _plain(message: Mapping[str, Any]) -> dict[str, Any]:
    """A copy that JSON can hold, whatever a Python device put in it."""
    text = json.dumps(message, skipkeys=True, default=lambda item: item.hex() if isinstance(item, bytes) else str(item))
    copy: dict[str, Any] = json.loads(text)
    return copy
