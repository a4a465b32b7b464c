"""Results and traces as they are stored and handed on: without secrets, absolute paths or captured payloads.

Reports and bundles apply this again to what they read, because the folders of release 0.2.0 hold all three.
"""

import shlex
from collections.abc import Mapping
from typing import Any

from rdma_conformance.captures.payloads import KEPT, REMOVED, headers_only
from rdma_conformance.judging.findings import Test
from rdma_conformance.privacy import Privacy, public_address
from rdma_conformance.reporting.stored import Results
from rdma_conformance.runner.trace import Trace, without_log_folder
from rdma_conformance.runner.trace_codec import codec_of

_TEXTS_OF_A_RUN = ("device", "gate", "scope", "gaps", "stale_waivers", "capture", "measurements")
_TEXTS_OF_A_TEST = ("summary", "cause", "contradiction", "stderr", "undecided", "source")
_TEXTS_OF_A_FINDING = ("message", "endpoint", "file", "source")


def public_results(results: Mapping[str, Any]) -> Results:
    command = results.get("command", [])
    # Only the command line tells the several devices of `interop` apart.
    is_one_device = results["kind"] != "interop"
    privacy = Privacy([*command, results["device"]] if is_one_device else command)
    device = public_address(results["device"]) if is_one_device else results["device"]
    public = _with_public_texts({**results, "device": device}, privacy)
    public["tests"] = [public_test(test, privacy) for test in results["tests"]]
    for rows in results.keys() & {"requirements", "house_requirements"}:
        public[rows] = [_with_public_texts(row, privacy, ("reason",)) for row in results[rows]]
    return public | ({"command": privacy.public_command(command)} if command else {})


def public_test(test: Test, privacy: Privacy) -> Test:
    public = _with_public_texts(test, privacy, _TEXTS_OF_A_TEST)
    public["findings"] = [_with_public_texts(finding, privacy, _TEXTS_OF_A_FINDING) for finding in test["findings"]]
    if "rerun" in test:
        try:
            public["rerun"] = shlex.join(privacy.public_command(shlex.split(test["rerun"])))
        except ValueError:  # Not a command that the suite wrote.
            public["rerun"] = privacy.public_text(test["rerun"])
    return public


def public_trace(trace: Trace) -> Trace:
    entries = [
        entry | {"op": without_log_folder(entry["op"])} if "op" in entry else entry for entry in trace["entries"]
    ]
    is_from_a_capture = trace["id"].startswith(f"{trace['protocol']}/capture/") and "profile" not in trace
    if not is_from_a_capture or trace.get("payloads") in (KEPT, REMOVED):
        return trace | {"entries": entries}
    codec = codec_of(trace)
    for index, entry in enumerate(entries):
        frame, snapped = bytes.fromhex(entry["frame"]), entry.get("snapped", 0)
        headers = headers_only(frame, codec.decode(frame, snapped))
        entries[index] = entry | {"frame": headers.hex(), "snapped": snapped + len(frame) - len(headers)}
    return trace | {"entries": entries, "payloads": REMOVED}


def _with_public_texts(
    record: Mapping[str, Any], privacy: Privacy, keys: tuple[str, ...] = _TEXTS_OF_A_RUN
) -> dict[str, Any]:
    return {**record, **{key: _public(record[key], privacy) for key in keys if key in record}}


def _public(value: Any, privacy: Privacy) -> Any:
    if isinstance(value, list):
        return [_public(item, privacy) for item in value]
    if isinstance(value, dict):
        return {key: _public(item, privacy) for key, item in value.items()}
    return privacy.public_text(value) if isinstance(value, str) else value
