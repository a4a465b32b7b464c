"""Judging a stored trace again, without its device."""

from typing import Any

from rdma_conformance.judging.findings import Finding, judged
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.judging.rules import View
from rdma_conformance.judging.watch import Watch
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.trace import Trace
from rdma_conformance.runner.trace_codec import codec_of, keyed_for
from rdma_conformance.spec import catalogue as catalogues
from rdma_conformance.spec.profile import Profile


def rejudge(trace: Trace, strict: bool = False) -> list[Finding]:
    """What the rules find in a stored trace. The steps' own expectations need the device, and are not repeated."""
    catalogue, ledger = catalogues.load(trace["protocol"]), Ledger()
    profile = Profile.from_dict(trace["profile"]) if "profile" in trace else None
    complete = profile is not None and not trace.get("omitted")
    readings, timing_error_ns = catalogue.readings(trace["readings"]), trace.get("timing_error_ns", 0)
    view = View(catalogue, readings, profile, complete, timing_error_ns=timing_error_ns)
    watch = Watch(protocol(catalogue.protocol).rules(view, ledger), history=0, codec=codec_of(trace))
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
    findings: list[Finding] = judged(ledger, catalogue, strict)["findings"]
    return findings


def _with_bytes(message: dict[str, Any]) -> dict[str, Any]:
    return message | {"data": bytes.fromhex(message["data"])} if "data" in message else message
