"""A trace as the report shows it: a ladder diagram around the fault."""

import json
from typing import Any

from rdma_conformance.judging.findings import Finding
from rdma_conformance.runner.trace import TraceEntry
from rdma_conformance.runner.trace_codec import codec_of, keyed_for
from rdma_conformance.wire.codec import Codec

Row = dict[str, Any]

ROWS_BEFORE, ROWS_AFTER = 24, 4
_CALENDAR_TIME_NS = 10**15
"""A test counts from its reset. A later time is a capture's, and is shown from its first frame."""
_LONGEST_NOTE = 160
_HOUSEKEEPING = ("reset", "allocate", "register", "read_memory", "write_memory")


def describe(trace: dict[str, Any], findings: list[Finding]) -> dict[str, Any]:
    codec = codec_of(trace)
    entries = [entry for entry in trace["entries"] if entry.get("op", {}).get("op") not in _HOUSEKEEPING]
    frames = {entry["number"]: entry for entry in entries if entry["kind"] == "frame"}
    blamed = {finding["frame"]: frames[finding["frame"]] for finding in findings if finding.get("frame") in frames}
    subject = _subject(list(frames.values()), findings, blamed)
    others = {frame["from"] for frame in frames.values()} - {subject}
    several_ports = len({frame["port"] for frame in frames.values()}) > 1
    origin = entries[0]["time"] if entries and entries[0]["time"] > _CALENDAR_TIME_NS else 0

    def row(entry: TraceEntry) -> Row:
        if entry["kind"] == "step":
            return {"kind": "step", "text": entry["text"]}
        if entry["kind"] != "frame":
            return {"kind": "note", "text": note_of(entry)}
        sender = f"{entry['from']}: " if len(others) > 1 and entry["from"] != subject else ""
        port = f"port {entry['port']}: " if several_ports else ""
        return {
            "kind": "sent" if entry["from"] == subject else "received",
            "text": sender + port + _frame_line(keyed_for(entry["number"], codec, trace), entry),
            "number": entry["number"],
            "blamed": entry["number"] in blamed,
        }

    rows = _gap(trace.get("omitted", 0), "not kept")
    last = -1
    for index in _worth_showing(entries, findings):
        rows += [*_gap(index - last - 1), row(entries[index]) | {"time": entries[index]["time"] - origin}]
        last = index
    peer = "other endpoints" if len(others) > 1 else next(iter(others), "peer")
    name = findings[0].get("endpoint", subject) if findings and subject == "device" else subject
    return {
        "lanes": [peer, name],
        "rows": rows + _gap(len(entries) - last - 1),
    }


def _gap(count: int, where: str = "in the trace") -> list[Row]:
    return [{"kind": "gap", "text": f"{count:,} more, {where}"}] if count else []


def _subject(frames: list[TraceEntry], findings: list[Finding], blamed: dict[int, TraceEntry]) -> str:
    """The endpoint that is judged."""
    senders = [frame["from"] for frame in frames]
    if set(senders) <= {"device", "suite", "peer"}:
        return "device"
    named = [finding["endpoint"] for finding in findings if finding.get("endpoint") in senders]
    candidates: list[str] = named or [frame["from"] for frame in blamed.values()] or senders
    return candidates[0]


def _worth_showing(entries: list[TraceEntry], findings: list[Finding]) -> list[int]:
    """What led up to each finding. One that names no frame is placed by its time, or else at the end."""
    places = {entry["number"]: index for index, entry in enumerate(entries) if entry["kind"] == "frame"}

    def place(finding: Finding) -> int:
        if finding.get("frame") in places:
            return places[finding["frame"]]
        return sum(entry["time"] <= finding.get("time", entry["time"]) for entry in entries) - 1

    centres = [place(finding) for finding in findings] or [len(entries) - 1]
    wanted = {index for centre in centres for index in range(centre - ROWS_BEFORE, centre + ROWS_AFTER + 1)}
    return sorted(index for index in wanted if 0 <= index < len(entries))


def _frame_line(codec: Codec, entry: TraceEntry) -> str:
    frame = bytes.fromhex(entry["frame"])
    packet = codec.decode(frame, entry.get("snapped", 0))
    return codec.describe(packet) if packet else f"{len(frame)} bytes that are not of this protocol"


def note_of(entry: TraceEntry) -> str:
    if entry["kind"] == "operation":
        name = entry["op"]["op"] + (f" ({entry['result']['error']})" if "error" in entry["result"] else "")
        members = {key: value for key, value in entry["op"].items() if key != "op"}
    else:
        name, members = entry["kind"], {key: value for key, value in entry.items() if key not in ("kind", "time")}
    text = " ".join([name, *(f"{key}={json.dumps(value)}".replace('"', "") for key, value in members.items())])
    return text if len(text) <= _LONGEST_NOTE else text[:_LONGEST_NOTE] + "…"
