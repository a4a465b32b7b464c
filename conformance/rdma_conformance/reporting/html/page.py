"""index.html: Jinja writes what prints, and report.js draws tests from the data that is embedded."""

import base64
import hashlib
import itertools
import shlex
from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader

from rdma_conformance.files import write_whole
from rdma_conformance.reporting import attached, wording
from rdma_conformance.reporting.causes import Cause, group_findings, group_unjudged
from rdma_conformance.reporting.html import plots
from rdma_conformance.reporting.html.evidence import gather_evidence
from rdma_conformance.reporting.stored import Results
from rdma_conformance.words import plural

_ASSETS = Path(__file__).with_name("assets")
_SCRIPTS = ("exchange.js", "report.js")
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
_KINDS = {
    "run": "Conformance run",
    "check": "Capture check",
    "fabric": "Fabric run",
    "interop": "Interoperability run",
    "explore": "Exploration",
}


def write(path: Path, results: Results) -> None:
    tests = results["tests"]
    causes = group_findings(tests)
    errors = group_unjudged(tests, "error")
    evidence = gather_evidence(path.parent, tests, [cause.tests for cause in causes] + errors)
    script = _joined(_SCRIPTS)
    page = (
        _templates()
        .get_template("report.html.j2")
        .render(
            results=results,
            kind=_KINDS[results["kind"]],
            device=wording.device_name(results),
            command=shlex.join(results.get("command", [])),
            test_counts=Counter(test["outcome"] for test in tests),
            causes=causes,
            errors=errors,
            cause_of=_cause_numbers(causes),
            chapters=_chapters(results),
            data=_data(results, evidence),
            style=_joined(_STYLES),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    write_whole(path, page)


def _templates() -> Environment:
    templates = Environment(loader=FileSystemLoader(_ASSETS), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.globals |= {"wording": wording, "plural": plural, "plots": plots, "attached": attached}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return templates


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((_ASSETS / name).read_text(encoding="utf-8") for name in names)


def _cause_numbers(causes: list[Cause]) -> dict[str, int]:
    """Where each broken requirement is explained: in the cause that it heads, if there is one."""
    numbers: dict[str, int] = {}
    for number, cause in enumerate(causes, 1):
        numbers.setdefault(cause.finding["requirement"], number)
    for number, cause in enumerate(causes, 1):
        for finding, _ in cause.others:
            numbers.setdefault(finding["requirement"], number)
    return numbers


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
    tests = [
        {key: test[key] for key in _TEST_MEMBERS if key in test}
        | {"findings": test["findings"], **evidence.get(index, {})}
        | {"credits": [places.setdefault(name, len(places)) for name in test.get("credits", ())]}
        for index, test in enumerate(results["tests"])
    ]
    return {"tests": tests, "credited": list(places), "labels": wording.LABELS, "order": wording.TEST_OUTCOMES}
