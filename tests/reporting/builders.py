"""Results with chosen outcomes, on MRC's real requirements and frames."""

import json
import sys

import pytest

from rdma_conformance import locator
from rdma_conformance.cli.app import main
from rdma_conformance.judging.verdict import build_results
from rdma_conformance.spec import catalogue
from rdma_conformance.spec.profile import Profile
from rdma_conformance.vectors import load_vectors

MARKUP = "</script><img src=x onerror=alert(1)> & =cmd|' [a](b)\x1b[2J"
MRC = catalogue.load("mrc")
MUSTS = [item for item in MRC.requirements.values() if item.level == "must" and item.binds_devices]
FIRST, SECOND, THIRD = MUSTS[:3]
SHOULD = next(item for item in MRC.requirements.values() if item.level == "should")


def finding(requirement, **more):
    return {
        "requirement": requirement.full_id,
        "section": requirement.section,
        "level": requirement.level,
        "statement": requirement.statement,
        "message": "the PSN is wrong",
        "fails": requirement.level == "must",
        **more,
    }


def case(name, *findings, **more):
    outcome = "fail" if any(item["fails"] for item in findings) else "warn" if findings else "pass"
    return {
        "id": f"mrc/{name}",
        "protocol": "mrc",
        "summary": "A write is acknowledged.",
        "outcome": outcome,
        "findings": list(findings),
        "credits": [],
        "seconds": 0.01,
        **more,
    }


def results_of(*tests, name="Model", profile=None, kind="run", **more):
    declared = {"protocol": "mrc", "name": name, "version": "build-7", "features": list(MRC.names["features"])}
    header = {
        "kind": kind,
        "started": "2026-01-02T03:04:05+00:00",
        "seconds": 1.5,
        "device": "exec:model",
        "command": ["rdma-conform", "run"],
        "options": {"strict": False, "seed": 11, "filtered": False},
    }
    return build_results(header, {"mrc": Profile.from_dict(declared | (profile or {}))}, list(tests), **more)


def conformant_results(*more_tests, **more):
    """Every vector passed, and the first credited every MUST."""
    tests = [case(vector["id"].removeprefix("mrc/")) for vector in load_vectors("mrc").vectors]
    tests[0]["credits"] = [item.full_id for item in MUSTS]
    return results_of(*tests, *more_tests, **more)


def mixed_results(name="Model"):
    """One test of each outcome; two fail for one cause."""
    wrong_psn = {"field": "bth.psn", "frame": 2, "allowed": "4 or 5", "actual": MARKUP}
    return results_of(
        case("write/passes", credits=[THIRD.full_id]),
        case("write/fails", finding(FIRST, **wrong_psn), trace="traces/fails.json", rerun="rdma-conform run"),
        case("write/fails-too", finding(FIRST), finding(SECOND, message=MARKUP)),
        case("write/warns", finding(SHOULD)),
        case("write/known", finding(SECOND, waived="Fixed in the next build."), outcome="known"),
        case("write/crashes", outcome="error", cause="the device exited", stderr=f"{MARKUP}\x00\ud800"),
        case("write/unsupported", outcome="unsupported", cause="the profile lacks it"),
        case("write/undecided", outcome="not_judged", cause="no packet came"),
        name=name,
    )


def trace_of(test_id, frames=3):
    lines = (locator.VECTORS / "mrc" / "codec.jsonl").read_text().splitlines()
    frame = next(vector["frame"] for vector in map(json.loads, lines) if vector["valid"])
    entries = [
        {"kind": "frame", "time": 100 * number, "number": number, "port": 0, "frame": frame}
        | {"from": "suite" if number % 2 else "device"}
        for number in range(1, frames + 1)
    ]
    step = {"kind": "step", "time": 0, "text": MARKUP}
    return {"format": 1, "id": test_id, "protocol": "mrc", "readings": {}, "entries": [step, *entries]}


def store(folder, results):
    (folder / "traces").mkdir(parents=True, exist_ok=True)
    (folder / "results.json").write_text(json.dumps(results))
    for test in results["tests"]:
        if "trace" in test:
            (folder / test["trace"]).write_text(json.dumps(trace_of(test["id"])))
    return folder


def exit_code_of(*arguments):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as ending:
        patch.setattr(sys, "argv", ["rdma-conform", *map(str, arguments)])
        main()
    return ending.value.code


def builds_of_one_device(folder, name="Model"):
    """FIRST breaks in build 2, is left out of build 3, holds in 4 and is back in 5. SECOND is fixed in build 3."""
    builds = [
        [case("a"), case("b", finding(SECOND))],
        [case("a", finding(FIRST, message=MARKUP)), case("b", finding(SECOND))],
        [case("b", credits=[FIRST.full_id])],
        [case("a"), case("b")],
        [case("a", finding(FIRST, message=MARKUP)), case("b")],
    ]
    return [
        store(
            folder / f"night-{number}",
            results_of(*tests, name=name, profile={"version": str(number)})
            | {"started": f"2026-01-0{number}T00:00:00"},
        )
        for number, tests in enumerate(builds, 1)
    ]
