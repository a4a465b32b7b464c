"""Release 0.1.0 wrote or accepted all that is in files/. Never remake them; a later release adds its own."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest
import yaml

from rdma_conformance.fabric.scenario import load_scenario
from rdma_conformance.farm.sizing.history import History
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.session.journal import Journal
from tests.released.names import present_names, released_names
from tests.runs import PROTOCOLS, outcomes_in, results_in, selecting

FILES = Path(__file__).with_name("files")
SOME_MODEL = "python:tests.devices.troubled:slow"
FAILED = "mrc/responder/trim/nacked/encapsulation=ipv6,case=plain"


@pytest.fixture
def old(tmp_path):
    """A results folder: one test each that passed, failed, was a known failure and was unsupported."""
    shutil.unpack_archive(FILES / "bundle.zip", tmp_path / "old")
    (tmp_path / "old" / "index.html").unlink()
    shutil.copy(FILES / "journal.jsonl", tmp_path / "old")
    return tmp_path / "old"


def test_no_released_name_is_gone():
    """Steps that a migration rewrites are left to test_vectors.py."""
    rewritten = {(name, step) for name in PROTOCOLS for step in protocol(name).upgrades}
    gone = [name.split() for name in sorted(released_names() - present_names())]
    assert [words for words in gone if words[1] != "step" or (words[0], words[2]) not in rewritten] == []


def test_a_profile_and_known_failures_apply_whole_and_the_run_compares_with_the_old_one(command, old, tmp_path):
    given = ["--profile", FILES / "profile.yaml", "--known-failures", FILES / "known-failures.yaml"]
    command(
        "run",
        "--protocol",
        "mrc",
        "--device",
        SOME_MODEL,
        *given,
        *selecting(outcomes_in(old)),
        "--out",
        tmp_path / "new",
    )
    results = results_in(tmp_path / "new")
    profile = results["protocols"][0]["profile"]
    for key, value in (yaml.safe_load((FILES / "profile.yaml").read_text()) | {"version": "1.10"}).items():
        if isinstance(value, dict):
            assert {name: profile[key][name] for name in value} == value
        else:
            assert profile[key] == (sorted(value) if isinstance(value, list) else value)
    assert ["no longer breaks" in message for message in results["stale_waivers"]] == [True, True]

    _, shown = command("diff", old, tmp_path / "new")
    assert "Regressions: none" in shown
    assert f"mrc/7.5.3/trim-nack (1)\n    {FAILED}" in shown.partition("Fixes:")[2]


def test_results_give_every_report_with_their_traces(command, old):
    assert command("report", old, "--format", "all")[0] == 0
    page = (old / "index.html").read_text()
    assert all(text in page for text in (FAILED, "Present when CI began.", "nack_psn=65535"))
    assert command("bundle", old)[0] == 0
    with zipfile.ZipFile(old / "submission.zip") as new, zipfile.ZipFile(FILES / "bundle.zip") as released:
        assert set(new.namelist()) >= set(released.namelist())
        assert json.loads(new.read("results.json")) == json.loads(released.read("results.json"))


def test_a_bundle_is_whole_and_verify_says_what_it_cannot_check(command, monkeypatch):
    monkeypatch.setattr("rdma_conformance.reporting.submission.audit.has_our_vectors", lambda _: False)
    code, shown = command("verify", FILES / "bundle.zip")
    assert code == 0
    for text in ("Not conformant. 4 tests", "yes  Files match", "was not checked", "of suite 0.1.0"):
        assert text in shown


def test_each_demand_of_a_policy_is_held(command):
    code, shown = command("verify", FILES / "bundle.zip", "--policy", FILES / "policy.yaml")
    assert code == 1
    for text in ("NO   Every trace", "lack srv6", "reaction_ns is 3000", "7.5.3/trim-nack has to pass"):
        assert text in shown


def test_a_journal_gives_back_its_tests(old):
    header, *tests = map(json.loads, (old / "journal.jsonl").read_text().splitlines())
    del header["format"]
    assert Journal(old, header).read().tests == tests


def test_an_own_vector_runs(command, tmp_path):
    assert command("run", "--vectors", FILES / "own-vector.json", "--out", tmp_path)[0] == 0
    assert outcomes_in(tmp_path) == {"mrc/explore/seed=0,episode=23": "pass"}


def test_a_site_file_names_its_host(command, old, tmp_path):
    [capture] = old.glob("traces/*trim*.pcapng")
    command("check", capture, "--site", FILES / "site.yaml", "--address", "nic0", "--out", tmp_path / "out")
    assert ["nic0" in name for name in outcomes_in(tmp_path / "out")] == [True]


def test_a_fabric_scenario_loads():
    assert load_scenario(str(FILES / "fabric.yaml")).title == "Small"


def test_a_job_history_gives_back_its_runs(tmp_path):
    runs = History(Path(shutil.copy(FILES / "job-history.sqlite", tmp_path))).with_scripts(10)
    assert [(run.job.user, run.job.name, run.peak.system_bytes >> 20) for run in runs] == [
        ("ci", "nightly", megabytes) for megabytes in (200, 210, 220)
    ]
