"""A quick use of every library that the suite depends on. tox also runs it with their lowest versions."""

import signal
import subprocess
import sys

import pytest

from tests.reporting.builders import case, results_of, store
from tests.reporting.keys import write_key_pair
from tests.runs import RELEASED, environment, results_in, some_ids

CORRUPTING = "python:tests.devices.troubled:corrupting"


@pytest.mark.parametrize("words", [[], ["run"], ["check"], ["spec", "export"]])
def test_help_is_shown(command, words):
    code, shown = command(*words, "--help")
    assert (code, shown.startswith("Usage:")) == (0, True)


@pytest.mark.parametrize("words", [["check"], ["run", "--jobs", 0], ["run", "--no-such-option"]])
def test_wrong_usage_is_exit_2(command, words):
    code, shown = command(*words)
    assert (code, "Error:" in shown) == (2, True)


def test_an_interruption_before_the_verdict_is_exit_3(command, monkeypatch):
    monkeypatch.setattr("rdma_conformance.cli.options.engine_for", lambda _: signal.raise_signal(signal.SIGINT))
    code, shown = command("run")
    assert (code, "interrupted" in shown) == (3, True)


def test_a_failing_run_gives_every_report_and_a_bundle(command, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)  # So that the progress bar is drawn.
    chosen = ["--select", "metaroce/encapsulation/psp/*", "--select", "mrc/responder/trim/nacked", "--fail-fast"]
    options = ["--profile", RELEASED / "profile.yaml", "--format", "all", "--out", "out"]
    assert command("run", "--device", CORRUPTING, *chosen, *options)[0] == 1
    assert command("bundle", "out")[0] == command("verify", "out/submission.zip")[0] == 0
    assert command("run", *chosen[:2], "--out", "psp")[0] == 0
    assert results_in(tmp_path / "out")["conformance"] == "nonconformant"


def test_a_key_with_a_passphrase_signs_a_bundle(command, tmp_path, monkeypatch):
    monkeypatch.setenv("RDMA_CONFORM_KEY_PASSPHRASE", "open sesame")
    write_key_pair(tmp_path / "key", passphrase=b"open sesame")
    assert command("bundle", store(tmp_path, results_of(case("a"))), "--sign", "key")[0] == 0
    assert command("verify", "submission.zip", "--key", "key.pub")[0] == 0


def test_the_scapy_layers_build_a_frame(command, tmp_path):
    command("spec", "export", "scapy", "--out", "layers.py")
    check = "from layers import MrcBth; assert bytes(MrcBth(psn=5))[11] == 5"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_pytest_plugin_reports_to_allure(tmp_path):
    options = ["--rdma-device=reference", "--alluredir=allure", f"rdma::{some_ids('mrc', 1)[0]}"]
    assert subprocess.run([sys.executable, "-m", "pytest", *options], cwd=tmp_path, env=environment()).returncode == 0
    assert len(list(tmp_path.glob("allure/*-result.json"))) == 1
