"""JUnit XML: a suite for each protocol and a case for each test."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rdma_conformance.files import write_whole
from rdma_conformance.reporting.stored import Results
from rdma_conformance.reporting.wording import explanation, headline, run_facts, tests_with_gate
from rdma_conformance.text import printable
from rdma_conformance.vectors import HOUSE, is_house

_ELEMENTS = {"fail": "failure", "error": "error", "known": "skipped", "unsupported": "skipped", "not_judged": "skipped"}


def write(path: Path, results: Results) -> None:
    root = Element("testsuites", name="rdma-conformance", time=f"{results['seconds']:.3f}")
    tests = tests_with_gate(results)
    for name in dict.fromkeys(map(_suite_of, tests)):
        _add_suite(root, name, [test for test in tests if _suite_of(test) == name], results)
    for parent in (root, *root):
        totals = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
        parent.attrib |= {name: str(len(list(parent.iter(tag)))) for name, tag in totals.items()}
    del root.attrib["skipped"]  # Jenkins' schema has it on a suite only.
    indent(root)
    write_whole(path, f'<?xml version="1.0" encoding="utf-8"?>\n{printable(tostring(root, encoding="unicode"))}\n')


def _suite_of(test: dict[str, Any]) -> str:
    """A user's own scenarios are a suite apart."""
    return f"{test['protocol']}/{HOUSE}" if is_house(test["id"]) else str(test["protocol"])


def _add_suite(root: Element, name: str, tests: list[dict[str, Any]], results: Results) -> None:
    seconds = sum(test.get("seconds", 0) for test in tests)
    suite = SubElement(root, "testsuite", name=name, timestamp=results["started"], time=f"{seconds:.3f}")
    properties = SubElement(suite, "properties")
    for key, value in run_facts(results).items():
        SubElement(properties, "property", name=key, value=value)
    for test in tests:
        _add_case(suite, test)


def _add_case(suite: Element, test: dict[str, Any]) -> None:
    group = ".".join(test["id"].split("/")[:2])
    case = SubElement(suite, "testcase", classname=group, name=test["id"], time=f"{test.get('seconds', 0):.3f}")
    if tag := _ELEMENTS.get(test["outcome"]):
        SubElement(case, tag, message=headline(test), type=test["outcome"]).text = explanation(test)
    elif test["findings"] or "contradiction" in test:
        SubElement(case, "system-out").text = explanation(test)
    if "stderr" in test:
        SubElement(case, "system-err").text = test["stderr"]
