"""A test's trace: every frame, operation and step, as spec/schemas/trace.schema.json describes it."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rdma_conformance.errors import InputError
from rdma_conformance.judging.findings import judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.judging.watch import Happening, Watch
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.profile import Profile
from rdma_conformance.wire.codec import Codec

FORMAT = 1

Trace = dict[str, Any]


class StepCall(NamedTuple):
    number: int
    name: str
    arguments: Mapping[str, Any]

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}: {json.dumps(value, default=str)}" for name, value in self.arguments.items())
        return f"{self.number}. {self.name}" + (f" {{{arguments}}}" if arguments else "")


def trace_of(test_id: str, watch: Watch) -> Trace:
    view = watch.rules.view
    entries = [_entry(happening) for happening in watch.history]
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


def codec_of(trace: Trace) -> Codec:
    """One that reads the frames as the test did: on the UDP port that it set, and with its last keys."""
    catalogue = catalogues.load(trace["protocol"])
    done = (entry["op"] for entry in trace["entries"] if "op" in entry and "error" not in entry["result"])
    profile = Profile.from_dict(trace["profile"]) if "profile" in trace else None
    settings = profile.own_defaults if profile else {}
    settings |= {name: value for op in done for name, value in op.get("settings", {}).items()}
    readings, numbers = catalogue.readings(trace.get("readings")), profile.numbers if profile else None
    return Codec(catalogue.sections, readings, settings.get("udp_port"), numbers=numbers, psp_keys=_keys_in(trace))


def keyed_for(frame_number: int, codec: Codec, trace: Trace) -> Codec:
    """The trace's codec, set to the PSP keys that held when this frame passed."""
    if earlier := trace.get("earlier_keys"):
        codec.psp_keys.update(_keys_in(next((held for held in earlier if frame_number <= held["last_frame"]), trace)))
    return codec


def load_trace(path: Path) -> Trace:
    try:
        trace: Trace = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a readable trace: {error}") from None
    if not isinstance(trace, dict) or trace.get("format") != FORMAT or not isinstance(trace.get("entries"), list):
        raise InputError(f"{path}: not a trace of format {FORMAT}")
    return trace


def rejudge(trace: Trace, strict: bool = False) -> list[dict[str, Any]]:
    """What the rules find in a stored trace. The steps' own expectations need the device, and are not repeated."""
    catalogue, ledger = catalogues.load(trace["protocol"]), Ledger()
    profile = Profile.from_dict(trace["profile"]) if "profile" in trace else None
    complete = profile is not None and not trace.get("omitted")
    readings, timing_error_ns = catalogue.readings(trace["readings"]), trace.get("timing_error_ns", 0)
    view = View(catalogue, readings, profile, complete, timing_error_ns=timing_error_ns)
    watch = Watch(view, ledger, history=0, codec=codec_of(trace))
    for entry in trace["entries"]:
        if entry["kind"] == "frame":
            watch.frames = entry["number"] - 1
            keyed_for(entry["number"], watch.codec, trace)
            see = watch.sent if entry["from"] == "device" else watch.delivered
            see(bytes.fromhex(entry["frame"]), entry["port"], entry["time"])
        elif complete and entry["kind"] == "operation":
            watch.operation(_with_bytes(entry["op"]), _with_bytes(entry["result"]), entry["time"])
        elif complete and entry["kind"] in ("completion", "event"):
            (watch.completion if entry["kind"] == "completion" else watch.event)(entry)
    watch.rules.finish(max((entry["time"] for entry in trace["entries"]), default=0))
    findings: list[dict[str, Any]] = judged(ledger, catalogue, strict)["findings"]
    return findings


def without_log_folder(op: dict[str, Any]) -> dict[str, Any]:
    """A device is given an absolute path for its logs, which a trace does not pass on."""
    return op | {"dir": "logs"} if "dir" in op else op


def _in_hex(keys: Mapping[int, bytes]) -> dict[str, str]:
    return {str(spi): key.hex() for spi, key in keys.items()}


def _keys_in(holder: Mapping[str, Any]) -> dict[int, bytes]:
    return {int(spi): bytes.fromhex(key) for spi, key in holder.get("psp_keys", {}).items()}


def _entry(happening: Happening) -> dict[str, Any]:
    kind, time, *rest = happening
    if kind == "frame":
        number, sender, port, frame = rest
        return {"kind": kind, "time": time, "number": number, "from": sender, "port": port, "frame": frame.hex()}
    if kind == "operation":
        return {"kind": kind, "time": time, "op": without_log_folder(_plain(rest[0])), "result": _plain(rest[1])}
    if kind == "step":
        return {"kind": kind, "time": time, "text": str(rest[0])}
    return {**_plain(rest[0]), "kind": kind}


def _plain(message: Mapping[str, Any]) -> dict[str, Any]:
    """A copy that JSON can hold, whatever a Python device put in it."""
    text = json.dumps(message, skipkeys=True, default=lambda item: item.hex() if isinstance(item, bytes) else str(item))
    copy: dict[str, Any] = json.loads(text)
    return copy


def _with_bytes(message: dict[str, Any]) -> dict[str, Any]:
    return message | {"data": bytes.fromhex(message["data"])} if "data" in message else message
