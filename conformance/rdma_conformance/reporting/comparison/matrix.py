"""The rows of a comparison of devices. Each run says what it has for a row, and the rows are then lined up by key."""

import itertools
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rdma_conformance.reporting import wording
from rdma_conformance.reporting.attached import attached_in_words, identity
from rdma_conformance.reporting.comparison.readings import followed
from rdma_conformance.reporting.html.plots import number
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.wording import LABELS
from rdma_conformance.spec import catalogue


class Cell(NamedTuple):
    text: str
    tone: str = ""
    """An outcome, which gives it a colour."""
    note: str = ""
    value: float | None = None
    """A measurement before it was rounded, for the CSV file."""


class Subject(NamedTuple):
    """What a row is about."""

    group: str
    name: str
    description: str = ""
    is_requirement: bool = False


@dataclass
class Row:
    subject: Subject
    cells: list[Cell] = field(default_factory=list)

    @property
    def differs(self) -> bool:
        return len({cell.text for cell in self.cells}) > 1


ABSENT = Cell("not in this run", "zero")
_YES, _NO = Cell("Yes", "pass"), Cell("No", "unsupported")

Entries = Iterator[tuple[Subject, Cell]]


def sections_of(runs: Sequence[Results]) -> dict[str, list[Row]]:
    """By title, those that have rows."""
    readers = {
        "Claims": _claims,
        "Features": _features,
        "Interpretations": _interpretations,
        "Parameters": _parameters,
        "Measurements": _measurements,
        "Requirements": _requirements,
    }
    sections = {title: _lined_up([read(results) for results in runs]) for title, read in readers.items()}
    return {title: rows for title, rows in sections.items() if rows}


def _lined_up(columns: list[Entries]) -> list[Row]:
    """Releases may word a description differently, so a row's key is its group and name alone."""
    groups: dict[str, dict[str, Row]] = {}
    for place, entries in enumerate(columns):
        for subject, cell in entries:
            rows = groups.setdefault(subject.group, {})
            rows.setdefault(subject.name, Row(subject, [ABSENT] * len(columns))).cells[place] = cell
    return [row for rows in groups.values() for row in rows.values()]


def _title(protocol: dict[str, Any]) -> str:
    return f"{protocol['title']} {protocol['version']}"


def _claims(results: Results) -> Entries:
    claim, verdict = results["conformance"], results["verdict"]
    yield Subject("", "Claim"), Cell(LABELS[claim], claim, "; ".join(results["scope"]))
    yield Subject("", "Gate"), Cell(LABELS[verdict], verdict, "; ".join(results["gate"]))
    yield Subject("", "Attached"), Cell(attached_in_words(results))
    yield Subject("", "Kind of run"), Cell(wording.KINDS[results["kind"]])
    yield Subject("", "Tests"), Cell(wording.tally(results))
    yield Subject("", "Release of the suite"), Cell(results["suite"]["version"])
    for protocol in results["protocols"]:
        group = _title(protocol)
        if vendor := identity(results, protocol).get("vendor"):
            yield Subject(group, "Vendor"), Cell(vendor)
        if "profile" in protocol:
            yield Subject(group, "Roles"), Cell(" and ".join(protocol["profile"]["roles"]))
        musts = wording.level_counts(results, protocol["name"]).get("must", Counter())
        for outcome, words in wording.MUST_OUTCOMES.items():
            yield Subject(group, f"MUSTs: {words}"), _count(musts[outcome], outcome)


def _count(count: int, outcome: str) -> Cell:
    return Cell(f"{count:,}", outcome if count else "zero", value=count)


def _declared_names(protocol: dict[str, Any], kind: str) -> dict[str, dict[str, Any]]:
    """A later release may have run a protocol that this one does not know."""
    return catalogue.load(protocol["name"]).names[kind] if protocol["name"] in catalogue.protocol_names() else {}


def _with_profiles(results: Results) -> list[dict[str, Any]]:
    return [protocol for protocol in results["protocols"] if "profile" in protocol]


def _features(results: Results) -> Entries:
    for protocol in _with_profiles(results):
        known, offered = _declared_names(protocol, "features"), protocol["profile"]["features"]
        for name in dict.fromkeys([*known, *offered]):
            entry = known.get(name, {})
            description = ": ".join(filter(None, [entry.get("level", "").upper(), entry.get("summary")]))
            lacking = Cell("No", "fail") if name in protocol.get("missing_features", ()) else _NO
            yield Subject(_title(protocol), name, description), _YES if name in offered else lacking


def _interpretations(results: Results) -> Entries:
    for protocol in results["protocols"]:
        for item in protocol.get("interpretations", ()):
            if len(item["readings"]) > 1:
                readings = followed(item)
                source = "declared" if item.get("declared") else "the default"
                note = source if readings == [item["in_force"]] else "observed" if readings else ""
                cell = Cell(" and ".join(readings), note=note) if readings else Cell("any reading", "zero")
                yield Subject(_title(protocol), item["id"], f"§{item['section']} {item['question']}"), cell


def _parameters(results: Results) -> Entries:
    for protocol in _with_profiles(results):
        known = _declared_names(protocol, "parameters")
        for name, value in protocol["profile"]["parameters"].items():
            text = value if isinstance(value, str) else json.dumps(value)
            cell = Cell(text, value=value if type(value) in (int, float) else None)
            yield Subject(_title(protocol), name, known.get(name, {}).get("summary", "")), cell


def _measurements(results: Results) -> Entries:
    """A row for each figure of a table. The table's leading columns of text name the figure."""
    for table in results.get("measurements", ()):
        columns = zip(*table["rows"], strict=False)
        texts = len(list(itertools.takewhile(lambda column: all(isinstance(cell, str) for cell in column), columns)))
        naming = texts if 0 < texts < len(table["columns"]) else 1
        seen: Counter[str] = Counter()
        for row in table["rows"]:
            case = ", ".join(map(number, row[:naming]))
            seen[case] += 1
            case += f" ({seen[case]})" if seen[case] > 1 else ""
            for heading, value in zip(table["columns"][naming:], row[naming:], strict=False):
                cell = Cell(number(value), value=value if type(value) in (int, float) else None)
                yield Subject(table["title"], f"{case}: {heading}"), cell


def _requirements(results: Results) -> Entries:
    titles = {protocol["name"]: _title(protocol) for protocol in results["protocols"]}
    rows = [(titles.get(row["protocol"], row["protocol"]), row) for row in results["requirements"]]
    for group, row in [*rows, *(("House requirements", row) for row in results.get("house_requirements", ()))]:
        description = f"{row['level'].upper()}: {row.get('statement', '')}"
        yield Subject(group, row["id"], description, is_requirement=True), Cell(LABELS[row["outcome"]], row["outcome"])
