"""From capture files to results.json."""

from collections.abc import Callable, Sequence
from typing import Any

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.judge import MAX_ENDPOINTS, Judge
from rdma_conformance.captures.reading import CaptureFile, merged
from rdma_conformance.judging.findings import Test
from rdma_conformance.judging.verdict import Heading, Results, build_results
from rdma_conformance.runner.trace import Trace

_NAMED_IN_A_MESSAGE = 5


def check_captures(
    files: Sequence[CaptureFile],
    context: Context,
    strict: bool = False,
    store: Callable[[Test, Trace | None], Test] = lambda test, _: test,
) -> Results:
    """One test for each endpoint that sent anything. `store` may save a test's trace."""
    heading = Heading()
    judge = Judge(context)
    judge.read(merged(files))
    names = [file.name for file in files]
    senders = [endpoint for _, endpoint in sorted(judge.endpoints.items()) if endpoint.packets_sent]
    tests = [store(endpoint.test(names, strict), endpoint.trace(context.keep_payloads)) for endpoint in senders]
    warnings = [warning for file in files for warning in file.warnings]
    header = heading.of("check", ", ".join(names), {"strict": strict}) | {
        "attached": ["capture"],
        "capture": {
            "files": [{"name": file.name, "frames": file.frames} for file in files],
            "packets": judge.packets,
            "copies": judge.copies,
            "skipped": dict(judge.finder.others.most_common()),
            "warnings": warnings,
        },
        "measurements": [judge.figures.measurement(), _contents(judge)],
    }
    gaps = [] if tests else [_why_nothing(judge)]
    if judge.endpoints_left_out:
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


def _contents(judge: Judge) -> dict[str, Any]:
    rows = [["Packets of the protocols", judge.packets - judge.copies]]
    rows += [["Left out: copies of a packet just seen", judge.copies]] if judge.copies else []
    rows += [[f"Left out: {label}", count] for label, count in judge.finder.others.most_common()]
    return {"title": "What the capture holds", "columns": ["Content", "Frames"], "rows": rows}


def _why_nothing(judge: Judge) -> str:
    if judge.packets:
        senders = ", ".join(list(judge.senders)[:_NAMED_IN_A_MESSAGE])
        return f"no packet came from the address that --address gives; senders include {senders}"
    return judge.finder.why_nothing()
