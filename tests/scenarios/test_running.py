"""A user's scenarios in a run: the gate, the claim, and every way of running."""

import json
import re
import shlex
import subprocess
import sys

import pytest
import yaml
from jsonschema import Draft7Validator

from proof.catalogue import variants
from rdma_conformance import locator
from rdma_conformance.judging.verdict import build_results
from rdma_conformance.session.run import Request, Session
from rdma_conformance.session.selection import Selection
from tests.runs import PROTOCOLS, ROOT, outcomes_in, results_in, selecting, some_ids
from tests.scenarios.writing import AFTER, FIRST_STEP_LINE, STEPS, WITH_PYTHON, scenario_file

EXAMPLES = ROOT / "examples" / "scenarios"
ALONE = ("--protocol", "mrc", "--select", "house", "--scenarios", "own.yaml", "--out", "out")
WRONG_LENGTH = """
- connect: {}
- post: {length: 100}
- expect_packet: {fields: {reth.dmalen: 99}}
"""
THIRD_STEP = f"own.yaml:{FIRST_STEP_LINE + 2}"
RULE = "requirements:\n  - {id: short, statement: Writes are short., level: %s}\n"


def test_the_examples_and_the_first_scenario_pass_and_fit_the_editors_schema(command, tmp_path):
    assert command("init", "examples", "--scenarios")[0] == 0
    for protocol in PROTOCOLS:
        assert command("init", protocol, "--protocol", protocol)[0] == 0
    files = sorted(tmp_path.glob("*/scenarios/*.yaml"))
    assert len(files) == 2 * len(PROTOCOLS)
    for path in files:
        schema = json.loads(path.with_name(path.read_text().split("\n")[0].partition("$schema=")[2]).read_text())
        validator, data = Draft7Validator(schema), yaml.safe_load(path.read_text())
        validator.validate(data)
        steps = schema["properties"]["scenarios"]["items"]["properties"]["steps"]["items"]["properties"]
        used = {name for scenario in data["scenarios"] for step in scenario["steps"] for name in step}
        assert used <= steps.keys(), "the schema has the core and public steps only"
        data["scenarios"][0]["steps"][0] = {"connect": {"mtuu": 1024}}
        assert not validator.is_valid(data)
    given = [word for path in files for word in ("--scenarios", path)]
    code, text = command("run", *given, "--select", "house", "--strict", "--out", "out")
    assert code == 0, text
    assert set(outcomes_in(tmp_path / "out").values()) == {"pass"}
    assert {row["outcome"] for row in results_in(tmp_path / "out")["house_requirements"]} == {"pass"}


def test_the_guides_scenarios_pass(command, tmp_path):
    guide = (ROOT / "docs/guides/scenarios.md").read_text()
    files = re.findall(r"```(?:yaml|python)\n# (\S+)\n(.*?)```", guide, re.DOTALL)
    assert len(files) >= 4
    for name, text in files:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    code, text = command("run", "--scenarios", "scenarios", "--select", "house", "--out", "out")
    assert (code, set(outcomes_in(tmp_path / "out").values())) == (0, {"pass"}), text


def test_a_failure_fails_the_gate_and_every_report_shows_it_apart_with_its_line(command, tmp_path):
    scenario_file(tmp_path, WRONG_LENGTH + "  shows: [short]", after=RULE % "must")
    code, text = command("run", *ALONE, *(f"--format={name}" for name in ("junit", "markdown", "csv", "ocp")))
    results = results_in(tmp_path / "out")
    assert (code, results["conformance"]) == (1, "partial")
    assert [(row["id"], row["outcome"]) for row in results["house_requirements"]] == [("mrc/house/short", "fail")]
    assert not [row for row in results["requirements"] if row["passed"] or row["failed"]]
    assert THIRD_STEP in text
    assert "house requirements  1 fail" in text
    for name, words in {
        "index.html": [THIRD_STEP, "<h2>House requirements</h2>"],
        "junit.xml": [THIRD_STEP, '<testsuite name="mrc/house"'],
        "summary.md": ["### House requirements"],
        "requirements.csv": ['"mrc/house/short","mrc","§house"'],
        "ocp.jsonl": ["house-requirements"],
    }.items():
        assert [word for word in words if word not in (tmp_path / "out" / name).read_text()] == [], name
    assert command("bundle", "out")[0] == 0
    code, text = command("verify", "out/submission.zip")
    assert code == 0, text
    assert command(*shlex.split(results["tests"][0]["rerun"])[1:])[0] == 1


@pytest.mark.parametrize(
    ("steps", "after", "code", "outcome"),
    [
        (WRONG_LENGTH, "", 1, "fail"),
        (WRONG_LENGTH + "  shows: [house/short]", RULE % "should", 0, "warn"),
        (WRONG_LENGTH + "- expect_completions:\n  shows: [short]", RULE % "must", 3, "not_judged"),
    ],
)
def test_an_expectation_that_does_not_hold_is_never_passed_over(command, tmp_path, steps, after, code, outcome):
    scenario_file(tmp_path, steps, after=after)
    found, text = command("run", *ALONE, *selecting(some_ids("mrc", 1)))
    assert (found, outcomes_in(tmp_path / "out")["mrc/house/mine"]) == (code, outcome)
    assert THIRD_STEP in text


@pytest.mark.parametrize("outcome", ["pass", "fail", "error", "not_judged"])
def test_no_outcome_of_a_users_scenario_changes_the_claim(outcome):
    session = Session(Request(protocol="mrc"))
    session.close()
    musts = [item.full_id for item in session.profiles["mrc"].catalogue.requirements.values() if item.level == "must"]
    suite = {"id": "mrc/all", "protocol": "mrc", "outcome": "pass", "findings": [], "credits": musts}
    finding = {"requirement": musts[0], "level": "must", "fails": True}
    own = suite | {"id": "mrc/house/mine", "outcome": outcome, "findings": [finding] * (outcome == "fail")}
    own |= {"undecided": {musts[0]: "stopped"}, "contradiction": "it was slow"}
    for tests, claim in (([suite], "conformant"), ([suite | {"credits": musts[:1]}], "partial")):
        without, beside = (build_results({}, session.profiles, each) for each in (tests, [*tests, own]))
        assert without["conformance"] == claim
        assert [key for key in ("conformance", "scope", "requirements") if beside[key] != without[key]] == []
        assert (beside["verdict"] == "pass") == (outcome == "pass")


def test_leaving_out_a_users_scenario_is_no_filter_on_the_suite(tmp_path):
    path = scenario_file(tmp_path, WRONG_LENGTH)
    session = Session(Request(protocol="mrc", scenario_files=[path], selection=Selection(select=["mrc/[!h]*"])))
    session.close()
    assert not session._options()["filtered"]


def test_shards_merge_and_resume_only_with_the_same_scenarios(command, tmp_path):
    path = scenario_file(tmp_path, WRONG_LENGTH)
    for number in (1, 2):
        command("run", *ALONE[:-1], f"s{number}", "--shard", f"{number}/2")
    assert command("merge", "s1", "s2", "--out", "all")[0] == 1
    assert [row["outcome"] for row in results_in(tmp_path / "all")["house_requirements"]] == ["fail"]
    command("run", *ALONE)
    (tmp_path / "out/results.json").unlink()
    assert command("run", *ALONE, "--resume")[0] == 1
    assert results_in(tmp_path / "out")["house_requirements"][0]["outcome"] == "fail"
    path.write_text(path.read_text().replace("99", "100"))
    assert "holds a run that differs" in command("run", *ALONE, "--resume")[1]
    command("run", *ALONE[:-1], "s2", "--shard", "2/2")
    assert "different scenarios" in command("merge", "s1", "s2", "--out", "all")[1]


def test_a_known_failure_excuses_a_house_requirement_and_is_not_stale_without_the_scenarios(command, tmp_path):
    scenario_file(tmp_path, WRONG_LENGTH)
    entry = {"requirement": "mrc/house/mine", "vector": "mrc/house/mine", "reason": "Ticket 7."}
    (tmp_path / "known.yaml").write_text(yaml.safe_dump({"format": 1, "known_failures": [entry]}))
    assert command("run", *ALONE, "--known-failures", "known.yaml")[0] == 0
    assert command("run", "--protocol", "mrc", *selecting(some_ids("mrc", 1)), "--known-failures", "known.yaml")[0] == 0


EVERY_MEMBER = """
from rdma_conformance.steps import Bench, Broken, NotJudged, Packet, Unsupported, step

@step
def expect_documented_members(bench: Bench) -> None:
    packet: Packet = bench.received[0]
    assert (packet.opcode, packet.port, packet["reth.dmalen"]) == ("write_only", 0, 64)
    assert [done["status"] for done in bench.completions] == ["success"] and not bench.events
    assert packet.time < bench.now and bench.profile["ports"] and bench.call("query_qp", qp="qp")["state"] == "rts"
    before = bench.now
    bench.send(bench.rng.randbytes(len(packet.raw)), port=0)
    bench.run_for(1000, stop=lambda: False)
    assert bench.now == before + 1000
"""


def test_the_bench_has_what_the_guide_promises(command, tmp_path):
    (tmp_path / "steps.py").write_text(EVERY_MEMBER)
    steps = "- connect:\n- post:\n- expect_completions:\n- expect_documented_members:"
    scenario_file(tmp_path, steps, after="python: [steps.py]\n")
    code, text = command("run", *ALONE)
    assert code == 0, text


@pytest.mark.parametrize("route", [("--jobs", 2), ("--device", "python:rdma_reference.device:Device")])
def test_a_step_in_python_runs_in_other_processes(command, tmp_path, route):
    (tmp_path / "steps.py").write_text(STEPS)
    scenario_file(tmp_path, WITH_PYTHON, after=AFTER)
    code, text = command("run", *ALONE, *route)
    assert (code, "too many frames" in text) == (1, True), text
    assert outcomes_in(tmp_path / "out") == {"mrc/house/mine/most=1": "fail", "mrc/house/mine/most=50": "pass"}


@pytest.mark.parametrize(
    ("old", "new", "code", "words"),
    [
        ("at_most: int", "most: int", 2, "expect_frames has no argument 'at_most'; did you mean 'most'"),
        ("@step", "@stpe", 2, "steps.py:4: NameError"),
        ("@step", "", 2, "no function is marked"),
        ("-> None:", "-> None", 2, "steps.py:5: "),
        ("expect_frames", "post", 2, "there is a step called post already"),
        ("if len(", "if exit(0) or len(", 3, "expect_frames called exit"),
    ],
)
def test_a_wrong_step_in_python(command, tmp_path, old, new, code, words):
    (tmp_path / "steps.py").write_text(STEPS.replace(old, new).replace("exit(", "__import__('sys').exit("))
    scenario_file(tmp_path, WITH_PYTHON, after=AFTER)
    found, text = command("run", *ALONE)
    assert (found, words in text) == (code, True), text


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_failure_of_the_suite_names_the_line_of_its_step(command, tmp_path, protocol):
    fault = next(item for item in variants(protocol, "faults").values() if item.caught_by)
    code, text = command("run", "--device", fault.address, "--select", fault.caught_by, "--strict", "--out", "out")
    finding = next(
        item for test in results_in(tmp_path / "out")["tests"] for item in test["findings"] if "step" in item
    )
    file, line = finding["source"].split(":")
    step = finding["step"].partition(", ")[2]
    assert (locator.DATA / file).read_text().splitlines()[int(line) - 1].strip().startswith(f"- {step}:")
    assert (code, f"source    spec/{protocol}/" in text) == (1, True)


def test_under_pytest(tmp_path):
    scenario_file(tmp_path, WRONG_LENGTH)
    options = ["--rdma-device=reference", "--rdma-select=house", "--rdma-scenarios=own.yaml"]
    command = [sys.executable, "-m", "pytest", *options, f"--rdma-scenarios={EXAMPLES}"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 7 passed" in done.stdout, done.stdout
    assert THIRD_STEP in done.stdout
