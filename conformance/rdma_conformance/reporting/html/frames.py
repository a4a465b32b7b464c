"""The frames that explain a test's findings, decoded field by field."""

from collections.abc import Mapping
from typing import Any

from rdma_conformance.judging.findings import Finding
from rdma_conformance.reporting.html.exchange import note_of
from rdma_conformance.reporting.traces import own_findings, renumbered_frames
from rdma_conformance.runner.trace import Trace, TraceEntry
from rdma_conformance.runner.trace_codec import codec_of, keyed_for
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Fields, Packet

_MOST_HEX_BYTES = 192
_LAST_SENT = "This is the last frame that the device sent before the finding. Nothing in it is marked as wrong."
_LAST_RECEIVED = "This is the stimulus: the last frame that the device received before the finding."
_WHOLE_FRAME = "This frame is at fault as a whole, so no single field is marked."
_NO_FRAME = "No frame is at fault, so none is marked. The finding is about a completion, memory, or what never came."
_FRAME_NOT_KEPT = "The frame that is at fault is not among those that the trace keeps."
_PAYLOAD = "payload"
"""A check gives this as its `field` to blame the length or the bytes of a payload."""


def explain(trace: Trace, findings: list[Finding]) -> tuple[list[Mapping[str, Any]], list[dict[str, Any]]]:
    """The findings, with what their frames add to them, and those frames.

    A finding that blames no frame, such as wrong memory or a missing reply, is given its stimulus instead: the
    last work that was posted, and the last frame each way.
    """
    codec = codec_of(trace)
    entries = {entry["number"]: entry for entry in trace["entries"] if entry["kind"] == "frame"}
    own = own_findings(findings)
    wrong: dict[int, list[str]] = {}
    captions: dict[int, str] = {}
    completed: list[Mapping[str, Any]] = []
    for finding in findings:
        if finding not in own:
            completed.append(finding)
        elif "frame" not in finding:
            captions |= _last_frames(list(entries.values()), finding)
            completed.append({**finding, "unmarked": _NO_FRAME, **_last_work(trace, finding)})
        elif finding["frame"] not in entries:
            completed.append({**finding, "unmarked": _FRAME_NOT_KEPT})
        else:
            packet = _packet(entries[finding["frame"]], codec, trace)
            completed.append(finding := _completed(finding, packet, codec))
            wrong.setdefault(finding["frame"], []).extend(_to_mark(finding.get("field"), packet))
    captions |= {number: "" if fields else _WHOLE_FRAME for number, fields in wrong.items()}
    in_download = renumbered_frames(trace)
    return completed, [
        _decoded(entries[number], codec, trace)
        | {"wrong": wrong.get(number, []), "caption": captions[number], "in_download": in_download.get(number)}
        for number in dict.fromkeys([*wrong, *sorted(captions)])
    ]


def _to_mark(field: str | None, packet: Packet | None) -> list[str]:
    """The field itself, or all fields of a header or of the payload."""
    return [key for key in _shown_fields(packet) if field in (key, key.partition(".")[0])]


def _shown_fields(packet: Packet | None) -> Fields:
    if packet is None:
        return {}
    return packet.fields | ({} if packet.problem else {f"{_PAYLOAD}.length": packet.length})


def _last_work(trace: Trace, finding: Finding) -> dict[str, str]:
    posted = [
        entry
        for entry in trace["entries"]
        if entry["kind"] == "operation" and entry["op"]["op"] in ("post_send", "post_recv")
        if entry["time"] <= finding.get("time", entry["time"])
    ]
    return {"last_work": note_of(posted[-1])} if posted else {}


def _packet(entry: TraceEntry, codec: Codec, trace: Trace) -> Packet | None:
    return keyed_for(entry["number"], codec, trace).decode(bytes.fromhex(entry["frame"]), entry.get("snapped", 0))


def _completed(finding: Finding, packet: Packet | None, codec: Codec) -> Finding:
    if packet is None:
        return finding
    finding = finding.copy()
    if packet.crc_ok is False and "CRC" in finding["message"] and not finding.keys() & {"field", "allowed"}:
        finding["field"] = codec.wire.crc_field
        finding["allowed"] = codec.text(finding["field"], codec.right_crc(packet))
    if "actual" not in finding:
        field = finding.get("field", "")
        is_known = field in packet.fields
        finding["actual"] = codec.text(field, packet.fields[field]) if is_known else codec.describe(packet)
    return finding


def _last_frames(frames: list[TraceEntry], finding: Finding) -> dict[int, str]:
    earlier = [frame for frame in frames if frame["time"] <= finding.get("time", frame["time"])]
    last = {_LAST_SENT if frame["from"] == "device" else _LAST_RECEIVED: frame["number"] for frame in earlier}
    return {number: caption for caption, number in last.items()}


def _decoded(entry: TraceEntry, codec: Codec, trace: Trace) -> dict[str, Any]:
    frame, packet = bytes.fromhex(entry["frame"]), _packet(entry, codec, trace)
    layers: dict[str, list[list[str]]] = {}
    for key, value in _shown_fields(packet).items():
        layer, _, name = key.partition(".")
        layers.setdefault(layer, []).append([name, str(value) if layer == _PAYLOAD else codec.text(key, value)])
    return {
        "number": entry["number"],
        "layers": list(layers.items()),
        "hex": frame[:_MOST_HEX_BYTES].hex(" ", -4) + " …" * (len(frame) > _MOST_HEX_BYTES),
    }
