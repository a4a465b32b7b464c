"""index.html: Jinja writes what prints, and report.js draws tests from the data that is embedded."""

import itertools
import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from rdma_conformance.files import write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.reporting import wording
from rdma_conformance.reporting.causes import Cause, group_findings, group_unjudged
from rdma_conformance.reporting.html.evidence import gather_evidence
from rdma_conformance.reporting.html.rendering import render
from rdma_conformance.reporting.stored import Results
from rdma_conformance.vectors import is_house

_SCRIPTS = ("exchange.js", "report.js", "links.js")
_STYLES = ("report.css", "exchange.css", "print.css")
_TEST_MEMBERS = (
    "id",
    "outcome",
    "summary",
    "cause",
    "source",
    "cut_short",
    "contradiction",
    "stderr",
    "rerun",
    "logs",
    "epoch",
)


def write(path: Path, results: Results) -> None:
    tests = results["tests"]
    causes = group_findings(tests)
    errors = group_unjudged(tests, "error")
    evidence = gather_evidence(path.parent, tests, [cause.tests for cause in causes] + errors)
    names = cause_names(causes)
    broken_in, held_in = _counts_of_tests(tests)
    page = render(
        "report.html.j2",
        _STYLES,
        _SCRIPTS,
        results=results,
        kind=wording.KINDS[results["kind"]],
        device=wording.device_name(results),
        command=shlex.join(results.get("command", [])),
        test_counts=Counter(test["outcome"] for test in tests),
        causes=causes,
        errors=errors,
        cause_names=names,
        cause_of=_explaining_causes(causes, names),
        broken_in=broken_in,
        held_in=held_in,
        chapters=_chapters(results),
        data=_data(results, evidence),
    )
    write_whole(path, page)


def cause_names(causes: list[Cause]) -> list[str]:
    """What links call each cause: the requirement that heads it, so that a link also fits the next run's report."""
    seen: Counter[str] = Counter()
    names = []
    for cause in causes:
        name = cause.finding["requirement"]
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name}~{seen[name]}")
    return names


def _explaining_causes(causes: list[Cause], names: list[str]) -> dict[str, str]:
    """Where each broken requirement is explained: in the cause that it heads, if there is one."""
    explained: dict[str, str] = {}
    for name, cause in zip(names, causes, strict=True):
        explained.setdefault(cause.finding["requirement"], name)
    for name, cause in zip(names, causes, strict=True):
        for finding, _ in cause.others:
            explained.setdefault(finding["requirement"], name)
    return explained


def _counts_of_tests(tests: list[Test]) -> tuple[Counter[str], Counter[str]]:
    """In how many tests each requirement was broken, and held. A user's own tests count only for house requirements."""
    broken_in: Counter[str] = Counter()
    held_in: Counter[str] = Counter()
    for own in (False, True):
        chosen = [test for test in tests if is_house(test["id"]) == own]
        broken = Counter(name for test in chosen for name in {item["requirement"] for item in test["findings"]})
        held = Counter(itertools.chain.from_iterable(test.get("credits", ()) for test in chosen))
        for total, counts in ((broken_in, broken), (held_in, held)):
            total.update({name: count for name, count in counts.items() if is_house(name) == own})
    return broken_in, held_in


def _chapters(results: Results) -> list[tuple[str, list[dict[str, Any]]]]:
    titles = {protocol["name"]: protocol["title"] for protocol in results["protocols"]}

    def title(requirement: dict[str, Any]) -> str:
        chapter = requirement["section"].partition(".")[0]
        part = "chapter" if chapter.isdigit() else "part"
        return f"{titles.get(requirement['protocol'], requirement['protocol'])}, {part} {chapter}"

    return [(name, list(members)) for name, members in itertools.groupby(results["requirements"], title)]


def _data(results: Results, evidence: dict[int, dict[str, Any]]) -> dict[str, Any]:
    """Credits go by their place in a list: as names they would be most of the page."""
    places: dict[str, int] = {}
    tests = []
    for index, test in enumerate(results["tests"]):
        shown = {key: test[key] for key in _TEST_MEMBERS if key in test}
        shown |= {"findings": test["findings"], **evidence.get(index, {})}
        shown["findings"] = [finding | {"message": wording.message_of(finding)} for finding in shown["findings"]]
        shown["credits"] = [places.setdefault(name, len(places)) for name in test.get("credits", ())]
        tests.append(shown | ({"house": True} if is_house(test["id"]) else {}))
    return {
        "tests": tests,
        "credited": list(places),
        "house": [row["id"] for row in results.get("house_requirements", [])],
        "labels": wording.LABELS,
        "order": wording.TEST_OUTCOMES,
    }
