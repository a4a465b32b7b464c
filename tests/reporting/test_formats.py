import csv
import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest
from jsonschema import Draft202012Validator
from markdown_it import MarkdownIt
from referencing import Registry, Resource

from rdma_conformance import locator
from rdma_conformance.reporting.causes import group_findings
from rdma_conformance.reporting.outputs import write_reports
from tests.reporting.builders import FIRST, MRC, SECOND, THIRD, case, finding, mixed_results, results_of, store


def ocp_lines(folder):
    return [json.loads(line) for line in (folder / "ocp.jsonl").read_text().splitlines()]


def test_one_wrong_bit_is_one_cause_and_another_fault_stays_apart():
    tests = [case(f"a/{n}", finding(FIRST), *[finding(SECOND)] * (n % 2)) for n in range(900)]
    widest, other = group_findings([case("b", finding(THIRD)), *tests])
    assert (widest.finding["requirement"], len(widest.tests)) == (FIRST.full_id, 900)
    assert [(item["requirement"], count) for item, count in widest.others] == [(SECOND.full_id, 450)]
    assert (other.finding["requirement"], other.tests) == (THIRD.full_id, [0])


def test_junit_counts_every_outcome_and_survives_control_characters(mixed):
    root = ElementTree.parse(mixed / "junit.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors", "skipped")] == ["8", "2", "1", None]
    assert root[0].get("skipped") == "3"
    failure = root.find(".//testcase[@name='mrc/write/fails']/failure")
    assert FIRST.full_id in failure.get("message")
    assert "allowed: 4 or 5" in failure.text
    assert root.find(".//system-err").text.endswith(r"\x1b[2J\x00\ud800")


def test_junit_is_not_green_when_only_the_gate_failed(tmp_path):
    write_reports(tmp_path, results_of(case("a"), failures=["a stale waiver"]), ["junit"])
    assert ElementTree.parse(tmp_path / "junit.xml").find(".//failure").text == "a stale waiver"


def test_markdown_keeps_a_devices_text_as_text(mixed):
    page = MarkdownIt("commonmark").enable("table").render((mixed / "summary.md").read_text())
    assert "<h2>Failed: &lt;/script&gt;&lt;img" in page
    assert f"<td>{FIRST.full_id} (MUST) and 1 more</td>" in page
    assert "<img" not in page
    assert "<a " not in page


@pytest.mark.parametrize("formula", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1"])
def test_csv_holds_the_matrix_and_no_formula(tmp_path, formula):
    results = results_of(case("a", finding(FIRST)))
    results["requirements"][0]["reason"] = formula
    write_reports(tmp_path, results, ["csv"])
    with (tmp_path / "requirements.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["id"] for row in rows] == [item.full_id for item in MRC.requirements.values()]
    assert [row["id"] for row in rows if row["outcome"] == "fail"] == [FIRST.full_id]
    assert rows[0]["reason"] == f"'{formula}"


def test_ocp_output_fits_the_published_schema(mixed, samples):
    schemas = {path.name: json.loads(path.read_text()) for path in (samples / "ocp-output-schema").glob("*.json")}
    registry = Registry().with_resources((item["$id"], Resource.from_contents(item)) for item in schemas.values())
    validator = Draft202012Validator(schemas["root.json"], registry=registry.crawl())
    lines = ocp_lines(mixed)
    for line in lines:
        validator.validate(line)
    assert [line["sequenceNumber"] for line in lines] == list(range(len(lines)))
    assert str(locator.DATA) not in json.dumps(lines)


@pytest.mark.parametrize(
    ("test", "ending"),
    [
        (case("a"), {"status": "COMPLETE", "result": "PASS"}),
        (case("a", finding(FIRST)), {"status": "COMPLETE", "result": "FAIL"}),
        (case("a", outcome="error", cause="it hung"), {"status": "ERROR", "result": "NOT_APPLICABLE"}),
        (case("a", outcome="unsupported", cause="no such role"), {"status": "SKIP", "result": "NOT_APPLICABLE"}),
    ],
)
def test_ocp_run_ends_as_the_verdict_says(tmp_path, test, ending):
    write_reports(tmp_path, results_of(test), ["ocp"])
    assert ocp_lines(tmp_path)[-1]["testRunArtifact"]["testRunEnd"] == ending


def test_a_crash_after_a_failure_and_a_contradicted_profile_reach_every_format(tmp_path):
    crashed = case("a", finding(FIRST), cause="then it exited", cut_short=True)
    write_reports(tmp_path, results_of(crashed, case("b", contradiction="it used 9 flows")), ["html,junit,ocp"])
    for name in ("index.html", "junit.xml", "ocp.jsonl"):
        assert all(text in (tmp_path / name).read_text() for text in ("then it exited", "it used 9 flows")), name
    assert "device-error" in (tmp_path / "ocp.jsonl").read_text()


def test_allure_results_replace_those_of_an_earlier_run(tmp_path):
    for name in ("old", "new"):
        write_reports(tmp_path, results_of(case(name)), ["allure"])
    assert [json.loads(path.read_text())["name"] for path in tmp_path.glob("*/*-result.json")] == ["mrc/new"]


@pytest.mark.end_to_end
@pytest.mark.skipif(not shutil.which("allure"), reason="needs allure, from npm's allure-commandline")
def test_allure_builds_its_report(mixed, tmp_path):
    generate = ["allure", "generate", mixed / "allure-results", "--output", tmp_path / "site"]
    subprocess.run(generate, check=True, env=os.environ | {"ALLURE_NO_ANALYTICS": "1"})
    counts = json.loads((tmp_path / "site/widgets/summary.json").read_text())["statistic"]
    assert counts == {"passed": 2, "failed": 2, "broken": 1, "skipped": 3, "unknown": 0, "total": 8}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"format": 1, "tes', "not JSON"),
        ("[" * 100_000, "not JSON"),
        ('{"format": 2}', "reads format 1, not 2"),
        ("[]", "[] is not"),
        (json.dumps(mixed_results() | {"tests": [case("a", credits=[{}])]}), "tests[0].credits[0]"),
        (json.dumps(mixed_results() | {"started": "2026-13-45T00:00:00"}), "started"),
    ],
    ids=["cut short", "deep", "later format", "list", "credits", "date"],
)
def test_unreadable_results_are_named(tmp_path, command, text, message):
    (tmp_path / "results.json").write_text(text)
    code, output = command("report", tmp_path, "--format", "all")
    assert (code, message in output) == (2, True), output


def test_unknown_format_gets_a_suggestion(mixed, command):
    code, output = command("report", mixed, "--format", "junti")
    assert (code, "did you mean 'junit'" in output) == (2, True)


def test_a_damaged_trace_does_not_cost_the_report(tmp_path, command):
    store(tmp_path, mixed_results())
    (tmp_path / "traces/fails.json").write_text("{")
    assert command("report", tmp_path)[0] == 0
    assert "The trace: not JSON" in (tmp_path / "index.html").read_text()


def test_a_trace_outside_the_folder_is_not_read(tmp_path, command):
    folder = store(tmp_path / "run", results_of(case("a", finding(FIRST), trace="../outside.json")))
    assert command("report", folder, "--format", "html,allure")[0] == 0
    assert not [*tmp_path.rglob("*.pcapng"), *tmp_path.rglob("*-attachment.json")]
