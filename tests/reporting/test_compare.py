"""`compare`, read from its CSV file and the console. browser/test_comparison.py looks at the pages."""

import csv
import json
import zipfile

import pytest

from tests.reporting.builders import FIRST, SECOND, builds_of_one_device, case, finding, results_of, store


def rows_of(path, key):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return {row[key]: row for row in csv.DictReader(file)}


def device(folder, *tests, more=None, **profile):
    return store(folder, results_of(*tests or [case("a")], name=folder.name, profile=profile) | (more or {}))


def test_a_folder_and_a_bundle_stand_side_by_side(tmp_path, command):
    def goodput(*rows):
        return {"measurements": [{"title": "Incast", "columns": ["Case", "Gb/s"], "rows": list(rows)}]}

    one = device(tmp_path / "=one", case("a", credits=[FIRST.full_id]), more=goodput(["4:1", 91.25], ["8:1", 40]))
    two = device(tmp_path / "two", case("a", finding(FIRST)), features=["ipv4", "ipv6"], more=goodput(["8:1", 45.5]))
    command("bundle", two)
    code, shown = command("compare", one, two / "submission.zip")
    assert (code, "Warning" in shown) == (0, False), shown
    rows = rows_of(tmp_path / "comparison.csv", "name")
    assert list(rows["Claim"])[-2:] == ["'=one build-7", "two build-7"]
    assert {
        name: list(rows[name].values())[-3:] for name in ("ipv6", "srv6", FIRST.full_id, "8:1: Gb/s", "4:1: Gb/s")
    } == {
        "ipv6": ["no", "Yes", "Yes"],
        "srv6": ["yes", "Yes", "No"],
        FIRST.full_id: ["yes", "Passed", "Failed"],
        "8:1: Gb/s": ["yes", "40", "45.5"],
        "4:1: Gb/s": ["yes", "91.25", "not in this run"],
    }
    assert command("diff", one, two / "submission.zip")[0] == 1


def test_only_readings_that_cannot_interoperate_draw_a_warning(tmp_path, command):
    one = device(tmp_path / "one", interpretations={"beyond-window": "nack"})
    two = device(tmp_path / "two", interpretations={"beyond-window": "silence", "bitmap-bit-order": "high-first"})
    [warning] = [line for line in command("compare", one, two)[1].splitlines() if "Warning" in line]
    assert "order that cannot interoperate: low-first in one build-7; high-first in two build-7" in warning
    assert rows_of(tmp_path / "comparison.csv", "name")["beyond-window"]["differs"] == "yes"


@pytest.mark.parametrize(
    ("one", "two", "effect"),
    [
        ({"port-mask-base": "bit-0"}, {"port-mask-base": "bit-1"}, "the peer avoids the wrong one"),
        ({"port-mask-base": "bit-0"}, {"port-mask-base": "any"}, None),
        ({"delay-signal": "round-trip"}, {"delay-signal": "queueing-delay"}, None),
        ({"first-rqmsn": "as-msn"}, {"first-rqmsn": "zero"}, "number every WriteIMM differently"),
        ({"first-rqmsn": "as-msn"}, {"first-rqmsn": "one"}, None),
    ],
)
def test_a_warning_follows_the_conflicts_that_an_interpretation_lists(tmp_path, command, one, two, effect):
    runs = device(tmp_path / "one", interpretations=one), device(tmp_path / "two", interpretations=two)
    warnings = [line for line in command("compare", *runs)[1].splitlines() if "Warning" in line]
    assert [effect in line for line in warnings] == ([True] if effect else [])


@pytest.mark.parametrize("mode", [[], ["--history"]])
def test_other_vectors_draw_a_warning(tmp_path, command, mode):
    older = results_of(case("a"))
    older["protocols"][0]["vectors"]["sha256"] = "0" * 64
    one, fewer = device(tmp_path / "one", case("a"), case("b")), device(tmp_path / "fewer")
    assert "used different mrc vectors" in command("compare", *mode, one, store(tmp_path / "older", older))[1]
    assert "did not all take the same mrc vectors" in command("compare", *mode, one, fewer)[1]


def test_a_history_names_the_first_build_of_each_cause(tmp_path, command):
    folders = builds_of_one_device(tmp_path)
    assert command("compare", "--history", *reversed(folders))[0] == 0
    rows = {name: list(row.values())[3:] for name, row in rows_of(tmp_path / "history.csv", "cause").items()}
    assert rows == {
        FIRST.full_id: ["build 2", "build 1", "Open; it came back in build 5", "0", "1", "", "0", "1"],
        SECOND.full_id: ["build 1", "", "Fixed in build 3", "1", "1", "0", "0", "0"],
    }
    assert "first shown in build 2. Not checked since build 2." in command("compare", "--history", *folders[:3])[1]


def test_a_test_that_was_mended_earlier_does_not_clear_a_cause(tmp_path, command):
    both = device(tmp_path / "1", case("a", finding(FIRST)), case("b", finding(FIRST)))
    one_left = device(tmp_path / "2", case("a"), case("b", finding(FIRST)))
    assert "Not checked since" in command("compare", "--history", both, one_left, device(tmp_path / "3", case("a")))[1]


@pytest.mark.parametrize("mode", [[], ["--history"]])
def test_bad_input_is_named_and_nothing_is_lost(tmp_path, command, mode):
    good = device(tmp_path / "good")
    odd = device(tmp_path / "odd", more={"tests": [{"id": "a", "outcome": "pass"}]})
    command("bundle", good)
    with zipfile.ZipFile(good / "submission.zip") as honest, zipfile.ZipFile(tmp_path / "changed.zip", "w") as changed:
        changed.writestr("manifest.json", honest.read("manifest.json"))
        changed.writestr("results.json", json.dumps(results_of(case("b"))))
    (tmp_path / "mine.csv").write_text("my own")
    for words, message in [
        ([], "at least two"),
        ([tmp_path], "results.json: No such file"),
        ([odd], "is a required property"),
        (["changed.zip"], "differs from the manifest"),
        ([good, "--out", "mine.html"], "mine.csv was not written by rdma-conform"),
        ([good, "--out", good / "index.html"], "is not replaced"),
    ]:
        code, shown = command("compare", *mode, good, *words)
        assert (code, message in shown) == (2, True), shown
    assert (tmp_path / "mine.csv").read_text() == "my own"
