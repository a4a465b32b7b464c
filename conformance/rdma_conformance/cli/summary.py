"""What a terminal shows after a run: each cause of failure once, the likeliest first, and the totals last."""

from collections import Counter
from collections.abc import Iterator, Sized
from pathlib import Path
from typing import Any, NoReturn

import typer

from rdma_conformance.cli.console import say
from rdma_conformance.cli.open_points import empty_profiles, musts_to_show, why_unsupported
from rdma_conformance.devices.log import excerpt
from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.judging.verdict import EXIT_CODES, JUDGED, Results
from rdma_conformance.reporting.attached import attached_in_words
from rdma_conformance.reporting.causes import Cause, group_findings, group_unjudged
from rdma_conformance.reporting.wording import resumption
from rdma_conformance.runner.trace import load_trace
from rdma_conformance.runner.trace_codec import codec_of, keyed_for
from rdma_conformance.vectors import is_house
from rdma_conformance.words import plural

MAX_CAUSES = 8
_MOST_BESIDE_FAILURES = 3
_MOST_OTHERS = 4
_MOST_STALE = 10
_LAST_FRAMES = 6
_LAST_STEPS = 4
_OUTCOMES = ("pass", "warn", "fail", "known", "unsupported", "not_judged", "error")
_COLOURS = {"pass": "green", "warn": "yellow", "fail": "red", "incomplete": "yellow"}


def finish(results: Results, folder: Path, every_finding: bool = False) -> NoReturn:
    """Print the summary, and exit with the verdict's code. Unless `every_finding`, a test counts under one cause."""
    tests = [part for test in results["tests"] for part in (_by_finding(test) if every_finding else [test])]
    causes = group_findings(tests)
    _print_causes([cause for cause in causes if cause.outcome == "fail"], tests, folder)
    _print_unjudged([test for test in tests if test["outcome"] == "error"], folder)
    # Among vectors, unsupported ones are routine. A fabric's case, or the whole of a run, is missed.
    is_routine = results["kind"] not in ("fabric", "interop") and any(test["outcome"] in JUDGED for test in tests)
    unsupported = [test for test in tests if test["outcome"] == "unsupported"]
    _print_unjudged([test for test in unsupported if "declined" in test or not is_routine], folder)
    most = _MOST_BESIDE_FAILURES if any(cause.outcome == "fail" for cause in causes) else MAX_CAUSES
    _print_causes([cause for cause in causes if cause.outcome == "warn"], tests, folder, most)
    _print_unjudged([test for test in tests if test["outcome"] == "not_judged"], folder, most)
    _print_stale(results.get("stale_waivers", []))
    for lines in (why_unsupported(results) if is_routine else (), empty_profiles(results), musts_to_show(results)):
        if text := "\n".join(lines):
            say(f"{text}\n")
    _print_device_logs(results["gate"])
    _print_totals(results, folder, causes)
    raise typer.Exit(EXIT_CODES[results["verdict"]])


def _by_finding(test: Test) -> list[Test]:
    parts = [test | {"findings": [item], "outcome": "fail" if item["fails"] else "warn"} for item in test["findings"]]
    return parts or [test]


def _print_causes(causes: list[Cause], tests: list[Test], folder: Path, most: int = MAX_CAUSES) -> None:
    for cause in causes[:most]:
        _print_test(cause.outcome, tests[cause.tests[0]], len(cause.tests), cause, folder)
    _print_rest(causes[most:])


def _print_unjudged(tests: list[Test], folder: Path, most: int = MAX_CAUSES) -> None:
    """They all have the same outcome. Those that blame the profile come first, however few they are."""
    groups = group_unjudged(tests, tests[0]["outcome"]) if tests else []
    groups.sort(key=lambda group: "fitting_parameters" not in tests[group[0]])
    for group in groups[:most]:
        _print_test(tests[0]["outcome"], tests[group[0]], len(group), None, folder)
    _print_rest(groups[most:])


def _print_test(outcome: str, test: Test, count: int, cause: Cause | None, folder: Path) -> None:
    more = f" (and {count - 1:,} more with this cause)" if count > 1 else ""
    say(f"{outcome.upper().replace('_', ' ')} {test['id']}{more}", _COLOURS.get(outcome, "yellow"))
    for label, text in _details(test, cause, folder):
        say(f"  {label:<9} " + str(text).replace("\n", "\n" + " " * 12))
    say()


def _print_rest(causes: Sized) -> None:
    if causes:
        say(f"... and {plural(len(causes), 'more cause')}, in the report.\n")


def _symptoms(cause: Cause) -> str:
    lines = [f"{other['requirement']}, in {plural(count, 'test')}" for other, count in cause.others[:_MOST_OTHERS]]
    if rest := cause.others[_MOST_OTHERS:]:
        lines.append(f"and {plural(len(rest), 'more requirement')}, in the report")
    return "\n".join(lines)


def _details(test: Test, cause: Cause | None, folder: Path) -> Iterator[tuple[str, str]]:
    if cause:
        finding = cause.finding
        origin = "a house requirement" if is_house(finding["requirement"]) else f"section {finding['section']}"
        yield "clause", f"{finding['requirement']} ({finding['level'].upper()}, {origin})"
        yield "", finding["statement"]
        yield "finding", finding["message"]
        yield from ((key, finding[key]) for key in ("endpoint", "field", "allowed", "actual") if key in finding)
        if cause.clues:
            yield "clues", "\n".join(cause.clues)
        later = ", ".join(map(str, finding.get("frames", [])[1:]))
        frame = f"frame {finding['frame']}" + (f" (also {later})" if later else "") if "frame" in finding else None
        time = f"{finding['time']:,} ns" if "time" in finding else None
        if time and "epoch" in test:
            time += f" (simulator time {finding['time'] + test['epoch']:,} ns)"
        repeats = f"{finding['count']:,} times in all" if finding.get("count", 1) > 1 else None
        if where := ", ".join(filter(None, [finding.get("step"), finding.get("file"), frame, time, repeats])):
            yield "at", where
        if "connection" in finding:
            yield "between", finding["connection"]
            yield "wireshark", finding["filter"]
        if "source" in finding:
            yield "source", finding["source"]
        if cause.others:
            yield "also", _symptoms(cause)
        if "trace" in test and test["outcome"] == "fail":
            yield from _last_entries(load_trace(folder / test["trace"]), finding)
    if "cause" in test or not cause:
        yield "cause", test.get("cause", "")
    if "source" in test:
        yield "source", test["source"]
    if "contradiction" in test:
        yield "profile", test["contradiction"]
    if log := test.get("stderr", "").strip():
        yield "stderr", excerpt(log)
    if "logs" in test:
        yield "logs", str(folder / test["logs"])
    if "transcript" in test:
        yield "replay", str(folder / test["transcript"])
    if "rerun" in test:
        yield "rerun", test["rerun"]


def _last_entries(trace: dict[str, Any], finding: Finding) -> Iterator[tuple[str, str]]:
    """The steps and frames that led up to a finding."""
    until = finding.get("time", float("inf"))
    steps = [entry["text"] for entry in trace["entries"] if entry["kind"] == "step" and entry["time"] <= until]
    if steps:
        yield "steps", "\n".join(text[:200] for text in steps[-_LAST_STEPS:])
    codec = codec_of(trace)
    frames = [entry for entry in trace["entries"] if entry["kind"] == "frame" and entry["time"] <= until]
    frames = [entry for entry in frames if entry["number"] <= finding.get("frame", entry["number"])]
    lines = []
    for entry in frames[-_LAST_FRAMES:]:
        packet = keyed_for(entry["number"], codec, trace).decode(bytes.fromhex(entry["frame"]), entry.get("snapped", 0))
        text = codec.describe(packet) if packet else f"{len(entry['frame']) // 2} bytes that are not of this protocol"
        lines.append(f"{entry['number']:>3} {entry['time']:>9,} ns  {entry['from']:<6}  {text}")
    yield "frames", "\n".join(lines) or "none"


def _print_stale(messages: list[str]) -> None:
    for message in messages[:_MOST_STALE]:
        say(message)
    if rest := messages[_MOST_STALE:]:
        say(f"... and {len(rest):,} more, in the report.")
    if messages:
        say("Fix or remove these entries, or write the file again with `rdma-conform known-failures DIR --force`.\n")


def _print_device_logs(reasons: list[str]) -> None:
    """A reason's further lines are what the device printed, such as the errors of its build."""
    for reason in reasons:
        if log := reason.partition("\n")[2]:
            say(f"The device printed:\n{excerpt(log)}")
            say("")


def _print_totals(results: Results, folder: Path, causes: list[Cause]) -> None:
    for protocol in results["protocols"]:
        outcomes = Counter(
            test["outcome"]
            for test in results["tests"]
            if test["protocol"] == protocol["name"] and not is_house(test["id"])
        )
        rows = [
            row for row in results["requirements"] if row["protocol"] == protocol["name"] and row["level"] == "must"
        ]
        musts = Counter(row["outcome"] for row in rows)
        if outcomes:
            say(f"{protocol['title']} {protocol['version']}")
            say(f"  tests  {_tally(outcomes, _OUTCOMES)}")
            say(f"  MUSTs  {_tally(musts, (*_OUTCOMES, 'attested', 'untested'))}")
    if own := Counter(test["outcome"] for test in results["tests"] if is_house(test["id"])):
        say("Your own scenarios, which do not affect the claim of conformance")
        say(f"  tests  {_tally(own, _OUTCOMES)}")
        if house := Counter(row["outcome"] for row in results.get("house_requirements", [])):
            say(f"  house requirements  {_tally(house, (*_OUTCOMES, 'untested'))}")
    failing = [cause for cause in causes if cause.outcome == "fail"]
    for number, cause in enumerate(failing[:MAX_CAUSES], 1):
        say(f"Cause {number} of {len(failing)}: {cause.finding['requirement']}, in {plural(len(cause.tests), 'test')}")
    say(f"Attached: {attached_in_words(results)}")
    if resumed := resumption(results):
        say(f"Resumed: {resumed}")
    say(f"Report: {folder / 'index.html'}")
    scope = [reason for reason in results["scope"] if reason not in results["gate"]]
    say(f"Conformance: {results['conformance']}" + (f" ({'; '.join(scope)})" if scope else ""))
    stale = set(results.get("stale_waivers", ()))
    reasons = "".join(f"; {reason}".partition("\n")[0] for reason in results["gate"] if reason not in stale)
    reasons += f"; {plural(len(stale), 'stale known failure')}" if stale else ""
    say(f"Verdict: {results['verdict'].upper()} in {results['seconds']:.1f} s{reasons}", _COLOURS[results["verdict"]])


def _tally(counts: Counter[str], order: tuple[str, ...]) -> str:
    return ", ".join(f"{counts[name]:,} {name.replace('_', ' ')}" for name in order if counts[name])
