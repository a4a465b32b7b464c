"""Running commands as a user with the package installed would."""

import os
import subprocess
import sys
from pathlib import Path

from tests.runs import environment

# Without optimisation a simulator builds in half the time. The compiler is the system's, also for conda's Verilator.
QUICK_BUILDS = {"MAKEFLAGS": "CXX=g++ LINK=g++ AR=ar OPT_FAST=-O0 OPT_GLOBAL=-O0", "OPTIMISE": "-O0"}


def shell(folder, script, timeout=600):
    variables = environment() | QUICK_BUILDS
    variables |= {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    command = ["bash", "-ec", script]
    done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True, timeout=timeout)
    assert "Traceback" not in done.stderr, done.stderr
    return done
