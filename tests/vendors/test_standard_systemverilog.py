"""A second front end, slang, which holds to IEEE 1800 where Verilator is lenient."""

import os
import subprocess
import sys

import pytest

from rdma_conformance.onboarding import starter

SLANG = """
import sys
from pyslang.driver import Driver

driver = Driver()
driver.addStandardArgs()
fine = driver.parseCommandLine(sys.argv[1]) and driver.processOptions() and driver.parseAllSources()
sys.exit(0 if fine and driver.runFullCompilation() else 1)
"""


def elaborate(folder, options=""):
    pytest.importorskip("pyslang")
    command = f"slang --top testbench --timescale 1ns/1ps {options} -f sources.f"
    return subprocess.run([sys.executable, "-c", SLANG, command], cwd=folder, capture_output=True, text=True)


def files_of(kind, name):
    return starter.example(name) if kind == "example" else starter.skeleton("mrc", name)


@pytest.mark.parametrize("kind", ["example", "skeleton"])
def test_the_testbench_is_standard(tmp_path, kind):
    starter.write(files_of(kind, "systemverilog"), tmp_path)
    done = elaborate(tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr

    adapter = tmp_path / "adapter.svh"
    adapter.write_text(adapter.read_text().replace("task reset(", "task restart("))
    assert "reset" in elaborate(tmp_path).stderr


@pytest.mark.skipif("RDMA_CONFORM_UVM_HOME" not in os.environ, reason="needs UVM, in RDMA_CONFORM_UVM_HOME")
@pytest.mark.parametrize("kind", ["example", "skeleton"])
def test_the_uvm_testbench_is_standard(tmp_path, kind):
    starter.write(files_of(kind, "uvm"), tmp_path)
    uvm = os.environ["RDMA_CONFORM_UVM_HOME"]
    done = elaborate(tmp_path, f'-I "{uvm}/src" "{uvm}/src/uvm_pkg.sv"')
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_uvm_sources_parse_without_uvm():
    syntax = pytest.importorskip("pyslang.syntax")
    files = starter.example("uvm").files
    for name in ("shim/rdma_uvm_pkg.sv", "testbench.sv"):
        lines = [line for line in files[name].splitlines() if not line.lstrip().startswith("`")]
        text = "`define uvm_fatal(id, message) ;\n" + "\n".join(lines)
        assert not [found for found in syntax.SyntaxTree.fromText(text).diagnostics if found.isError()], name
