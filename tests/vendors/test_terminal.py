"""What a vendor reads on a terminal, and the exit code that CI reads."""

import json

import pytest
import typer

from rdma_conformance.cli import app
from rdma_conformance.cli.summary import finish
from tests.reporting.builders import FIRST, MUSTS, SECOND, SHOULD, case, finding, results_of
from tests.runs import outcomes_in, start

VECTOR = "mrc/responder/order/ack-waits-for-gap/hole=0,psn=0"


def summary(results, folder, capsys):
    with pytest.raises(typer.Exit):
        finish(results, folder)
    return capsys.readouterr().out


def test_one_bug_is_one_cause_shown_by_its_shortest_exchange(tmp_path, capsys):
    long, short = case("long", finding(SECOND), finding(FIRST)), case("short", finding(FIRST))
    shown = summary(results_of(long | {"frames": 9}, short | {"frames": 2}), tmp_path, capsys)
    assert [line for line in shown.splitlines() if line.startswith("FAIL")] == [
        "FAIL mrc/short (and 1 more with this cause)"
    ]


def test_stale_known_failures_are_listed_apart_from_the_verdict(tmp_path, capsys):
    stale = [f"known.yaml:{line}: stale" for line in range(30)]
    results = results_of(case("a")) | {"stale_waivers": stale, "gate": stale, "verdict": "fail"}
    lines = summary(results, tmp_path, capsys).splitlines()
    assert lines[:11] == [*stale[:10], "... and 20 more, in the report."]
    assert lines[-1].endswith("s; 30 stale known failures")


def test_the_exit_code_is_the_verdicts_when_the_reader_has_left(tmp_path):
    with start(tmp_path, "run", "--protocol", "mrc", "--select", VECTOR) as run:
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == ("", 0)


def test_a_fault_in_the_suite_does_not_look_like_a_failed_gate(monkeypatch, capsys):
    monkeypatch.setattr(app, "build_app", lambda _: 1 / 0)
    with pytest.raises(SystemExit) as ending:
        app.main()
    assert (ending.value.code, "ZeroDivisionError" in capsys.readouterr().err) == (3, True)


def test_a_vector_is_shown_with_its_steps_and_as_a_file_to_run(conform, tmp_path):
    assert "judges mrc/7.5.2/sack-when-gap-closes" in conform("spec", "show", VECTOR).stdout
    own = json.loads(conform("spec", "show", VECTOR, "--json").stdout) | {"id": "mrc/own"}
    (tmp_path / "own.json").write_text(json.dumps(own))
    conform("run", "--vectors", "own.json", "--out", "out")
    assert outcomes_in(tmp_path / "out") == {"mrc/own": "pass"}


def test_failures_come_first_and_each_open_must_says_what_to_do(tmp_path, capsys):
    others = case("w", finding(SHOULD)), case("n", outcome="not_judged", cause="no packet came")
    lacking = case("u", outcome="unsupported", cause="the profile lacks the feature nscc")
    shown = summary(results_of(*others, lacking, case("f", finding(FIRST))), tmp_path, capsys)
    parts = ["FAIL mrc/f", "WARN mrc/w", "NOT JUDGED mrc/n", "1  the profile lacks the feature nscc", "Cause 1 of 1"]
    assert shown.startswith(parts[0]) and sorted(parts, key=shown.index) == parts

    open_ones = [item for item in MUSTS if not item.untested][:4]
    credits = [item.full_id for item in MUSTS if item not in open_ones]
    shown = summary(results_of(case("a", credits=credits)), tmp_path, capsys)
    assert all(f"`rdma-conform spec show {item.full_id}`" in shown for item in open_ones)
