import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.reporting.builders import exit_code_of
from tests.runs import ROOT, environment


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
