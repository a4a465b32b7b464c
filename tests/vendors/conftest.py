import shutil
import subprocess

import pytest

from tests.runs import ROOT


@pytest.fixture(scope="session")
def c_tools():
    have_tools = shutil.which("cc") and shutil.which("make")
    probe = {"input": b"#include <cjson/cJSON.h>\n", "capture_output": True}
    if not have_tools or subprocess.run(["cc", "-E", "-"], **probe).returncode:
        pytest.skip("needs a C compiler, make and libcjson-dev")


@pytest.fixture(scope="session")
def c_model(c_tools, tmp_path_factory):
    """Built so that a warning fails."""
    build = tmp_path_factory.mktemp("c-model")
    flags = "CFLAGS=-O2 -std=c11 -Wall -Wextra -Werror"
    subprocess.run(["make", "-sC", ROOT / "examples/c-model", f"BUILD={build}", flags], check=True)
    return build / "model"


@pytest.fixture(scope="session")
def rtl_tools():
    pytest.importorskip("cocotb")
    if not shutil.which("iverilog"):
        pytest.skip("needs Icarus Verilog")


@pytest.fixture(scope="session")
def verilator():
    if not all(map(shutil.which, ("verilator", "g++", "make"))):
        pytest.skip("needs Verilator, g++ and make")
    version = subprocess.run(["verilator", "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
    if float(version) < 5.052:
        pytest.skip(f"needs Verilator 5.052 or later, as conda-forge has it, not {version}")


@pytest.fixture(scope="session")
def systemverilog_tools(c_tools, verilator):
    pass


@pytest.fixture(scope="session")
def systemc_tools(c_tools):
    probe = {"input": b"#include <systemc>\n", "capture_output": True}
    if not shutil.which("g++") or subprocess.run(["g++", "-M", "-xc++", "-"], **probe).returncode:
        pytest.skip("needs g++ and libsystemc-dev")


@pytest.fixture(scope="session")
def namespaces():
    done = subprocess.run(["sh", ROOT / "examples/wire/lab.sh", "true"], capture_output=True, text=True)
    if done.returncode:
        pytest.skip(f"needs iproute2 and user and network namespaces: {done.stderr.strip()}")
