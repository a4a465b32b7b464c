import re

import pytest
import yaml

from rdma_conformance.errors import InputError
from rdma_conformance.gate import known_failures
from rdma_conformance.gate.entries import dump
from tests.reporting.builders import FIRST, SECOND, SHOULD, case, finding, mixed_results, results_of, store


@pytest.fixture
def excuse(tmp_path):
    """Applies one entry for FIRST to the tests, and gives the stale messages."""

    def apply(vector, *tests, existing=(), protocols=("mrc",)):
        entry = {"vector": vector, "requirement": FIRST.full_id, "reason": "Bug 12"}
        (tmp_path / "known.yaml").write_text(yaml.safe_dump({"format": 1, "known_failures": [entry]}))
        return known_failures.load(tmp_path / "known.yaml").apply(list(tests), set(existing), set(protocols))

    return apply


@pytest.mark.parametrize("vector", ["mrc/a/x=1", "mrc/a/*", "*a*=1", ["mrc/a/x=1"]])
def test_a_listed_failure_is_known_and_no_other(excuse, vector):
    listed, other = case("a/x=1", finding(FIRST)), case("b/x=2", finding(FIRST))
    assert excuse(vector, listed, other) == []
    assert (listed["outcome"], listed["findings"][0]["waived"], other["outcome"]) == ("known", "Bug 12", "fail")


def test_another_finding_in_a_listed_vector_still_fails(excuse):
    test = case("a", finding(FIRST), finding(SECOND))
    assert excuse("mrc/a", test) == []
    assert (test["outcome"], ["waived" in item for item in test["findings"]]) == ("fail", [True, False])


def test_an_error_is_never_excused(excuse):
    test = case("a", finding(FIRST), outcome="error")
    assert excuse("mrc/*", test) == []
    assert (test["outcome"], "waived" in test["findings"][0]) == ("error", False)


@pytest.mark.parametrize("outcome", ["pass", "unsupported", "not_judged"])
def test_an_entry_that_excuses_nothing_is_stale(excuse, outcome):
    [message] = excuse(["mrc/a", "mrc/b"], case("a", finding(FIRST)), case("b", outcome=outcome))
    assert f"known.yaml:7: stale known failure: mrc/b no longer breaks {FIRST.full_id}" in message


def test_an_entry_that_matches_nothing_is_stale(excuse):
    [message] = excuse("mrc/gone", case("a"), existing=["mrc/a"])
    assert message.endswith("mrc/gone matches no vector")


@pytest.mark.parametrize(("vector", "meant"), [("a/*", "mrc/a/*"), ("mrc/a", "mrc/a/*"), ("a/x=1", "mrc/a/x=1")])
def test_an_entry_written_as_for_select_is_told_what_to_say(excuse, vector, meant):
    [message] = excuse(vector, case("a/x=1", finding(FIRST)))
    assert message.endswith(f"matches no vector; did you mean '{meant}'?")


def test_a_misspelt_requirement_is_stale_whatever_was_run(tmp_path):
    entry = {"vector": "mrc/*", "requirement": FIRST.full_id + "x", "reason": "r"}
    (tmp_path / "known.yaml").write_text(dump([entry]))
    [message] = known_failures.load(tmp_path / "known.yaml").apply([case("a")], {"mrc/a", "mrc/b"}, {"mrc"})
    assert message.endswith(f"did you mean '{FIRST.full_id}'?")


def test_ids_between_brackets_keep_their_commas(tmp_path):
    entry = "{vector: [mrc/a/x=1,y=2,z=*, mrc/b], requirement: mrc/1/x, reason: r}"
    (tmp_path / "known.yaml").write_text(f"format: 1\nknown_failures:\n  - {entry}\n")
    waivers = known_failures.load(tmp_path / "known.yaml").waivers
    assert [waiver.vector for waiver in waivers] == ["mrc/a/x=1,y=2,z=*", "mrc/b"]


def test_an_entry_is_not_stale_when_the_run_cannot_tell(excuse):
    assert excuse("mrc/*", case("a"), existing=["mrc/a", "mrc/unselected"]) == []
    assert excuse("mrc/a", protocols=["metaroce"]) == []
    assert excuse("mrc/a", case("a", finding(SECOND))) == []


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("{vector: mrc/a, requirement: mrc/1/x}", "'reason' is a required property"),
        ("{vector: mrc/a, requirement: mrc/1/x, reason: ' '}", "give a reason"),
        ("{vector: mrc/a, requirement: 1/x, reason: r}", "starts with its protocol"),
        ("{vectors: mrc/a, requirement: mrc/1/x, reason: r}", "did you mean 'vector'"),
    ],
)
def test_a_wrong_entry_is_named_with_its_line(tmp_path, entry, message):
    (tmp_path / "known.yaml").write_text(f"format: 1\nknown_failures:\n  - {entry}\n")
    with pytest.raises(InputError, match=f"known.yaml:3: .*{re.escape(message)}"):
        known_failures.load(tmp_path / "known.yaml")


def test_the_written_file_excuses_its_run_and_is_not_overwritten(tmp_path, command):
    results, file = mixed_results(), tmp_path / "known.yaml"
    code, output = command("known-failures", store(tmp_path, results), "--out", file)
    assert (code, "1 test ended in an error" in output) == (0, True)
    assert known_failures.load(file).apply(results["tests"], set(), {"mrc"}) == []
    assert [test["outcome"] for test in results["tests"]][:6] == ["pass", "known", "known", "warn", "known", "error"]
    assert "Fixed in the next build." in file.read_text()
    assert command("known-failures", tmp_path, "--out", file)[0] == 2


PASSES, FAILS, WARNS = case("a"), case("a", finding(FIRST)), case("a", finding(SHOULD))
UNSUPPORTED, CRASHES = case("a", outcome="unsupported"), case("a", outcome="error")


@pytest.mark.parametrize(
    ("old", "new", "flags", "code", "shown"),
    [
        (FAILS, FAILS, [], 0, "Regressions: none"),
        (PASSES, FAILS, [], 1, f"Regressions:\n  {FIRST.full_id} (1)\n    mrc/a"),
        (FAILS, case("a", finding(SECOND)), [], 1, f"Regressions:\n  {SECOND.full_id}"),
        (FAILS, PASSES, ["--allow-lost-coverage"], 0, f"Fixes:\n  {FIRST.full_id}"),
        (FAILS, UNSUPPORTED, [], 1, "Fixes: none"),
        (PASSES, case("renamed"), [], 1, "tests now absent (1)"),
        (case("a", credits=[FIRST.full_id]), PASSES, [], 1, "requirements now untested (1)"),
        (PASSES, UNSUPPORTED, ["--allow-lost-coverage"], 0, "tests now unsupported (1)"),
        (PASSES, CRASHES, ["--allow-lost-coverage"], 3, "incomplete"),
        (PASSES, WARNS, [], 0, f"New warnings:\n  {SHOULD.full_id}"),
        (PASSES, WARNS, ["--strict"], 1, "New warnings:\n"),
    ],
)
def test_diff(tmp_path, command, old, new, flags, code, shown):
    folders = [store(tmp_path / name, results_of(test, case("b"))) for name, test in [("old", old), ("new", new)]]
    actual, output = command("diff", *folders, *flags)
    assert (actual, shown in output) == (code, True), output


def test_diff_says_when_the_vectors_differ_and_when_a_failure_was_cut_short(tmp_path, command):
    old, new = results_of(case("a", finding(FIRST))), results_of(case("a", finding(FIRST)))
    new["protocols"][0]["vectors"] = new["protocols"][0]["vectors"] | {"sha256": "0" * 64}
    new["tests"][0] |= {"cut_short": True, "cause": "the device hung"}
    code, shown = command("diff", store(tmp_path / "old", old), store(tmp_path / "new", new))
    assert (code, "different mrc vectors" in shown) == (3, True)
