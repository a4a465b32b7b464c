"""Writing pcapng: a test's trace for Wireshark, with findings as packet comments."""

import struct
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rdma_conformance import __version__
from rdma_conformance.judging.findings import Finding

SECTION_HEADER = 0x0A0D0D0A
INTERFACE_DESCRIPTION = 1
ENHANCED_PACKET = 6
BYTE_ORDER_MAGIC = 0x1A2B3C4D
OPTION_TIME_RESOLUTION = 9
OPTION_PACKET_FLAGS = 2

_OPTION_COMMENT = 1
_OPTION_INTERFACE_NAME = 2
_OPTION_APPLICATION = 4
_ETHERNET = 1
_NANOSECONDS = 9
_INBOUND, _OUTBOUND = 1, 2
_MOST_OPTION_BYTES = 0xFFF0

Option = tuple[int, bytes]


def trace_to_pcapng(trace: Mapping[str, Any], findings: Sequence[Finding] = ()) -> bytes:
    """The frames of a stored trace, one interface for each of the device's ports.

    A finding comments on its frame, or else on the last frame before its time; all are in the file's comment too.
    Each step comments on its first frame.
    """
    frames = [entry for entry in trace["entries"] if entry["kind"] == "frame"]
    comments: dict[int, list[str]] = defaultdict(list)
    steps: list[str] = []
    for entry in trace["entries"]:
        if entry["kind"] == "step":
            steps.append(f"step {entry['text']}")
        elif entry["kind"] == "frame" and steps:
            comments[entry["number"]], steps = steps, []
    for finding in findings:
        earlier = [frame["number"] for frame in frames if frame["time"] <= finding.get("time", frame["time"])]
        comments[finding.get("frame") or max(earlier, default=0)].append(_finding_text(finding))

    ports = {port: index for index, port in enumerate(sorted({frame.get("port", 0) for frame in frames}))}
    blocks = [section_header([trace["id"], *map(_finding_text, findings)])]
    blocks += [interface(f"port {port}") for port in ports]
    for frame in frames:
        direction = _OUTBOUND if frame["from"] == "device" else _INBOUND
        options = [(OPTION_PACKET_FLAGS, struct.pack("<I", direction)), *_comments(comments[frame["number"]])]
        data, time = bytes.fromhex(frame["frame"]), int(frame["time"])
        blocks.append(packet(ports[frame.get("port", 0)], time, data, options, frame.get("snapped", 0)))
    return b"".join(blocks)


def section_header(comments: Iterable[str] = ()) -> bytes:
    options = [*_comments(comments), (_OPTION_APPLICATION, f"rdma-conform {__version__}".encode())]
    return _block(SECTION_HEADER, struct.pack("<IHHq", BYTE_ORDER_MAGIC, 1, 0, -1), options)


def interface(name: str) -> bytes:
    """An Ethernet interface that counts nanoseconds."""
    options = [(_OPTION_INTERFACE_NAME, name.encode()), (OPTION_TIME_RESOLUTION, bytes([_NANOSECONDS]))]
    return _block(INTERFACE_DESCRIPTION, struct.pack("<HHI", _ETHERNET, 0, 0), options)


def packet(interface_index: int, time: int, frame: bytes, options: Sequence[Option] = (), snapped: int = 0) -> bytes:
    head = struct.pack("<5I", interface_index, *divmod(time, 1 << 32), len(frame), len(frame) + snapped)
    return _block(ENHANCED_PACKET, head + _padded(frame), options)


def _finding_text(finding: Finding) -> str:
    details = [f"{key}: {finding[key]}" for key in ("field", "allowed", "actual") if key in finding]
    return "; ".join([f"{finding['level'].upper()} {finding['requirement']}: {finding['message']}", *details])


def _comments(texts: Iterable[str]) -> list[Option]:
    """Each has to be valid UTF-8, even where it is cut."""
    cut = (text.encode(errors="replace")[:_MOST_OPTION_BYTES] for text in texts)
    return [(_OPTION_COMMENT, data.decode(errors="ignore").encode()) for data in cut]


def _padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 4)


def _block(kind: int, body: bytes, options: Sequence[Option]) -> bytes:
    if options:
        body += b"".join(struct.pack("<HH", code, len(value)) + _padded(value) for code, value in options) + bytes(4)
    length = struct.pack("<I", len(body) + 12)
    return struct.pack("<I", kind) + length + body + length
