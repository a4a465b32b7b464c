import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reporting.builders import exit_code_of
from tests.runs import ROOT, environment

TIERS = ("fast", "end_to_end", "proof", "sizing")
TIER_OF_FOLDER = {"proof": "proof", "sizing": "sizing", **dict.fromkeys(("devices", "farm", "vendors"), "end_to_end")}
FIXTURES_THAT_START_PROCESSES = {"conform", "browser", "pytester"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Put each test in one tier: that of its own marker, of its folder, or the one that its fixtures suggest."""
    for item in items:
        if item.path.is_relative_to(ROOT / "tests") and not any(map(item.get_closest_marker, TIERS)):
            starts_processes = FIXTURES_THAT_START_PROCESSES & set(item.fixturenames)
            folder = item.path.relative_to(ROOT / "tests").parts[0]
            item.add_marker(TIER_OF_FOLDER.get(folder, "end_to_end" if starts_processes else "fast"))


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
