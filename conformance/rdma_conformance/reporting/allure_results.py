"""Allure results, from which `allure generate` builds its report."""

import json
import uuid
from datetime import datetime
from pathlib import Path
from typing import Any

from rdma_conformance.files import write_whole
from rdma_conformance.reporting.ownership import remove_allure_results
from rdma_conformance.reporting.stored import Results, file_inside
from rdma_conformance.reporting.traces import trace_for_others
from rdma_conformance.reporting.wording import explanation, headline, run_facts, tests_with_gate
from rdma_conformance.text import printable

_STATUSES = {"pass": "passed", "warn": "passed", "fail": "failed", "error": "broken"}
_CATEGORIES = [
    {"name": "Broken requirements", "matchedStatuses": ["failed"]},
    {"name": "Device errors", "matchedStatuses": ["broken"]},
    {"name": "Known failures", "matchedStatuses": ["skipped"], "messageRegex": "(?s)Known failure.*"},
]


def write(path: Path, results: Results) -> None:
    path.mkdir(parents=True, exist_ok=True)
    remove_allure_results(path)
    start = _milliseconds(results["started"])
    for test in tests_with_gate(results):
        result = _result(test, results["started"], start)
        if trace := file_inside(path.parent, test.get("trace")):
            source = f"{result['uuid']}-attachment.json"
            write_whole(path / source, trace_for_others(trace))
            result["attachments"] = [{"name": "trace", "source": source, "type": "application/json"}]
        write_whole(path / f"{result['uuid']}-result.json", json.dumps(result))
        start = result["stop"]
    # A JSON string's escapes are also those of a Java properties file.
    lines = [f"{key}={json.dumps(value)[1:-1]}\n" for key, value in run_facts(results).items()]
    write_whole(path / "environment.properties", "".join(lines))
    write_whole(path / "categories.json", json.dumps(_CATEGORIES))


def _milliseconds(moment: str) -> int:
    return int(datetime.fromisoformat(moment).timestamp() * 1000)


def _result(test: dict[str, Any], run: str, start: int) -> dict[str, Any]:
    name = printable(test["id"])
    labels = [*zip(("parentSuite", "suite", "subSuite"), name.split("/")[:-1], strict=False), ("tag", test["outcome"])]
    labels += [("story", printable(finding["requirement"])) for finding in test["findings"]]
    # Excluded, so that a reworded summary does not start the test's history anew.
    summary = {"name": "summary", "value": printable(test.get("summary", "")), "excluded": True}
    return {
        "uuid": str(uuid.uuid5(uuid.NAMESPACE_URL, f"{run} {name}")),
        "historyId": uuid.uuid5(uuid.NAMESPACE_URL, name).hex,
        "testCaseId": uuid.uuid5(uuid.NAMESPACE_URL, name).hex,
        "name": name,
        "fullName": name,
        # Allure renders a description as Markdown with HTML; parameters and status details stay text.
        "parameters": [summary] if "summary" in test else [],
        "status": _STATUSES.get(test["outcome"], "skipped"),
        "statusDetails": {
            "known": test["outcome"] == "known",
            "message": printable(headline(test)),
            "trace": printable(explanation(test)),
        },
        "stage": "finished",
        "start": start,
        "stop": start + round(test.get("seconds", 0) * 1000),
        "labels": [{"name": key, "value": value} for key, value in labels],
    }
