"""The frames that explain a test's findings, decoded field by field."""

from typing import Any

from rdma_conformance.judging.findings import Finding
from rdma_conformance.reporting.traces import own_findings, renumbered_frames
from rdma_conformance.runner.trace import Trace, TraceEntry
from rdma_conformance.runner.trace_codec import codec_of, keyed_for
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.packet import Packet

_MOST_HEX_BYTES = 192
_LAST_SENT = "The last frame that the device sent before the finding, which blames no single frame."
_LAST_RECEIVED = "The last frame that the device received before the finding, which blames no single frame."
_WHOLE_FRAME = "This frame is at fault. The finding names no single field of it."


def explain(trace: Trace, findings: list[Finding]) -> tuple[list[Finding], list[dict[str, Any]]]:
    """The findings, with what their frames add to them, and those frames.

    For a finding that blames no frame, such as wrong memory or a missing reply, it gives the last frame each way.
    """
    codec = codec_of(trace)
    entries = {entry["number"]: entry for entry in trace["entries"] if entry["kind"] == "frame"}
    own = own_findings(findings)
    wrong: dict[int, list[str]] = {}
    captions: dict[int, str] = {}
    completed = []
    for finding in findings:
        if finding in own and finding.get("frame") in entries:
            finding = _completed(finding, _packet(entries[finding["frame"]], codec, trace), codec)
            wrong.setdefault(finding["frame"], []).extend([finding["field"]] if "field" in finding else [])
        elif finding in own and "frame" not in finding:
            captions |= _last_frames(list(entries.values()), finding)
        completed.append(finding)
    captions |= {number: "" if fields else _WHOLE_FRAME for number, fields in wrong.items()}
    in_download = renumbered_frames(trace)
    return completed, [
        _decoded(entries[number], codec, trace)
        | {"wrong": wrong.get(number, []), "caption": captions[number], "in_download": in_download.get(number)}
        for number in dict.fromkeys([*wrong, *sorted(captions)])
    ]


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
    for key, value in packet.fields.items() if packet else ():
        layer, _, name = key.partition(".")
        layers.setdefault(layer, []).append([name, codec.text(key, value)])
    return {
        "number": entry["number"],
        "layers": list(layers.items()),
        "hex": frame[:_MOST_HEX_BYTES].hex(" ", -4) + " …" * (len(frame) > _MOST_HEX_BYTES),
    }
