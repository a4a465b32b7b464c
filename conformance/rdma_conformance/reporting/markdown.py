"""A summary for a CI job's page."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rdma_conformance.files import write_whole
from rdma_conformance.reporting import wording
from rdma_conformance.reporting.attached import attached_in_words
from rdma_conformance.reporting.causes import group_findings, group_unjudged
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.wording import LABELS, REQUIREMENT_OUTCOMES
from rdma_conformance.text import printable

# GitHub drops a summary of more than 1 MiB.
MAX_ROWS = 30
MAX_TEXT = 300


def write(path: Path, results: Results) -> None:
    write_whole(path, "\n\n".join(_blocks(results)) + "\n")


def _blocks(results: Results) -> Iterator[str]:
    yield f"## {LABELS[results['verdict']]}: {_text(wording.device_name(results))}"
    yield f"**{LABELS[results['conformance']]}.** {wording.tally(results)}."
    yield f"{wording.musts(results)} {wording.NO_CERTIFICATION}"
    yield f"Attached: {_text(attached_in_words(results))}."
    if resumed := wording.resumption(results):
        yield f"Resumed: {_text(resumed)}."
    if reasons := list(dict.fromkeys(results["gate"] + results["scope"])):
        yield _limited([f"- {_text(reason)}" for reason in reasons])
    counts = [
        [f"{protocol['title']} {protocol['version']}", level.upper(), *(found[name] for name in REQUIREMENT_OUTCOMES)]
        for protocol in results["protocols"]
        for level, found in wording.level_counts(results, protocol["name"]).items()
    ]
    if counts:
        yield _table(["Requirements", "Level", *(LABELS[name] for name in REQUIREMENT_OUTCOMES)], counts)
    if house := results.get("house_requirements"):
        yield "### House requirements"
        yield wording.HOUSE_NOTE
        rows = [[LABELS[row["outcome"]], row["id"], row["level"].upper(), row.get("statement")] for row in house]
        yield _table(["Outcome", "Requirement", "Level", "Statement"], rows)
    if problems := list(_problems(results)):
        yield "### Problems, by cause"
        yield _table(["Outcome", "Requirement", "Tests", "What happened", "Example"], problems)
    for measurement in results.get("measurements", [])[:MAX_ROWS]:
        yield f"### {_text(measurement['title'])}"
        yield _table(measurement["columns"], measurement["rows"])


def _problems(results: Results) -> Iterator[list[object]]:
    tests = results["tests"]
    for group in group_unjudged(tests, "error"):
        yield [LABELS["error"], "", len(group), tests[group[0]].get("cause", ""), tests[group[0]]["id"]]
    for cause in group_findings(tests):
        requirement = f"{cause.finding['requirement']} ({cause.finding['level'].upper()})"
        if cause.others:
            requirement += f" and {len(cause.others)} more"
        example = tests[cause.tests[0]]["id"]
        yield [LABELS[cause.outcome], requirement, len(cause.tests), wording.message_of(cause.finding), example]


def _table(columns: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    def line(cells: Sequence[object]) -> str:
        return f"| {' | '.join(map(_text, cells))} |"

    return f"{line(columns)}\n{'|---' * len(columns)}|\n{_limited([line(row) for row in rows])}"


def _limited(lines: list[str]) -> str:
    rest = [f"\nThe HTML report has {len(lines) - MAX_ROWS:,} more."] if len(lines) > MAX_ROWS else []
    return "\n".join(lines[:MAX_ROWS] + rest)


def _text(value: object) -> str:
    """One line that cannot start markup, a link or a mention."""
    text = " ".join(printable("" if value is None else value).split())
    text = text if len(text) <= MAX_TEXT else text[:MAX_TEXT] + "…"
    return re.sub(r"[\\`*_\[\]<>|&#~@$]|:(?=//)|(?<=www)\.", r"\\\g<0>", text)
