import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reporting.builders import exit_code_of
from tests.runs import ROOT, environment

# The tests themselves run on all cores.
os.environ.setdefault("RDMA_CONFORM_JOBS", "1")

# Folders and files below tests/. All that is not listed is in the tier `fast`.
TIERS = {
    "proof": ["proof", "captures/test_devices.py", "protocols/metaroce/test_hardware_habits.py"],
    "sizing": ["sizing"],
    "end_to_end": [
        *("agent", "devices", "export", "farm", "released", "session", "vendors", "test_dependencies.py"),
        *("captures/test_check.py", "runner/test_promises.py", "wire/test_any_bytes.py"),
        *("captures/test_labs.py", "captures/test_shares.py"),
        *("captures/test_files.py", "fabric/test_commands.py", "scenarios/test_running.py"),
        *("reporting/test_attached.py", "reporting/browser", "reporting/test_ci_files.py"),
        *("reporting/test_privacy.py", "reporting/test_real_runs.py", "reporting/test_submission.py"),
        *("reporting/test_compare.py", "reporting/test_signing.py"),
    ],
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Put each test in one tier. Its own marker goes before its place, and one that starts the command is not fast."""
    tier_of = {ROOT / "tests" / place: tier for tier, places in TIERS.items() for place in places}
    for item in items:
        if not any(map(item.get_closest_marker, ["fast", *TIERS])):
            by_place = tier_of.get(item.path) or tier_of.get(item.path.parent)
            item.add_marker(by_place or ("end_to_end" if "conform" in getattr(item, "fixturenames", ()) else "fast"))


@pytest.fixture(scope="session")
def samples():
    """Outside data, which is not part of the project."""
    folder = Path(os.environ.get("RDMA_CONFORM_SAMPLES", ROOT.parent / "shared" / "samples"))
    if not folder.is_dir():
        pytest.skip("needs the outside samples: set RDMA_CONFORM_SAMPLES to their folder")
    return folder


@pytest.fixture
def conform(tmp_path):
    """Runs `rdma-conform` in an empty folder, as a user would."""

    def run(*words, **options):
        command = [sys.executable, "-m", "rdma_conformance", *map(str, words)]
        done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True, **options)
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process and in an empty folder. Gives its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: (exit_code_of(*words), "".join(capsys.readouterr()))
