"""From a judged capture to results.json."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.evidence import drop_later_frames
from rdma_conformance.captures.judge import MAX_ENDPOINTS, Judged
from rdma_conformance.captures.left_out import NAMED_IN_A_MESSAGE
from rdma_conformance.captures.shares import Part
from rdma_conformance.judging.findings import Test
from rdma_conformance.judging.verdict import Heading, Results, build_results
from rdma_conformance.runner.trace import Trace


def capture_results(
    whole: Part,
    names: Sequence[str],
    context: Context,
    heading: Heading,
    strict: bool,
    store: Callable[[Test, Trace | None], Test],
) -> Results:
    """One test for each endpoint that sent anything. `names` are those of the files; `store` may save a trace."""
    judged = whole.judged
    senders = [endpoint for _, endpoint in sorted(judged.endpoints.items()) if endpoint.packets_sent]
    drop_later_frames(sighting for endpoint in senders for sighting in endpoint.sightings.values())
    tests = [
        store(endpoint.test(names, strict), endpoint.trace(context.readings(endpoint.protocol), context.keep_payloads))
        for endpoint in senders
    ]
    # Where nothing was judged, the reason for that names what was left out.
    warnings = [*whole.warnings, *(judged.left_out.caveats() if tests else ())]
    header = heading.of("check", ", ".join(names), {"strict": strict}) | {
        "attached": ["capture"],
        "capture": {
            "files": [{"name": name, "frames": frames} for name, frames in zip(names, whole.frames, strict=True)],
            "packets": judged.packets,
            "copies": judged.copies,
            "skipped": judged.left_out.by_label(),
            "warnings": warnings,
        },
        "measurements": [judged.figures.measurement(), _contents(judged)],
    }
    gaps = [] if tests else [_why_nothing(judged, context)]
    if judged.has_too_many_endpoints:
        gaps.append(f"only the first {MAX_ENDPOINTS:,} endpoints were judged; choose one with --address")
    found = sorted({test["protocol"] for test in tests}) or context.protocols
    profiles = {name: context.profiles.get(name) for name in found}
    limits = ["a capture shows only what the traffic in it happens to exercise", *warnings]
    results = build_results(header, profiles, tests, gaps=gaps, limits=limits)
    for protocol in results["protocols"]:
        readings = context.readings(protocol["name"])
        for interpretation in protocol["interpretations"]:
            interpretation["in_force"] = readings[interpretation["id"]]
    return results


def _contents(judged: Judged) -> dict[str, Any]:
    rows = [["Packets of the protocols", judged.packets - judged.copies]]
    rows += [["Left out: copies of a packet just seen", judged.copies]] if judged.copies else []
    rows += [[f"Left out: {label}", count] for label, count in judged.left_out.by_label().items()]
    return {"title": "What the capture holds", "columns": ["Content", "Frames"], "rows": rows}


def _why_nothing(judged: Judged, context: Context) -> str:
    if judged.packets:
        senders = ", ".join(islice(judged.senders, NAMED_IN_A_MESSAGE))
        return f"no packet came from the address that --address gives; senders include {senders}"
    return judged.left_out.why_nothing(context.protocols)
