"""A simulator's own error is what the user sees."""

import shutil

import pytest

from rdma_conformance.devices.log import GAP, TAIL_BYTES, Log, excerpt
from tests.runs import ROOT
from tests.vendors.shell import shell

BANNER = [f"Compiling module {number}" for number in range(300)]
AFTERMATH = [f"    called from frame {number}" for number in range(900)]
CAUSES = [
    "%Error: top.v:3:9: syntax error, unexpected ';'",
    "[50000] %Fatal: top.sv:7: Assertion failed in top",
    "top.v:29: syntax error",
    "main.cpp:4:1: error: expected ';'",
    "FATAL: top.v:51: boom",
    "Error: (E109) complete binding failed: port not bound",
    "# ** Error: (vsim-3033) Instantiation of 'nic' failed.",
    "Error-[SE] Syntax error",
    "xmvlog: *E,EXPSMC (top.sv,3|9): expecting a semicolon",
    "UVM_FATAL @ 0: reporter [INVTST] Requested test not found.",
]


def kept(lines, chunk_size=61):
    log, printed = Log(), "\n".join(lines).encode()
    for start in range(0, len(printed), chunk_size):
        log.add(printed[start : start + chunk_size])
    return log.text()


@pytest.mark.parametrize("cause", CAUSES)
@pytest.mark.parametrize("chunk_size", [7, 1 << 16])
def test_the_first_error_outlives_any_amount_of_later_output(cause, chunk_size):
    log = kept([*BANNER, cause, *AFTERMATH, "Error: a consequence"], chunk_size)
    shown = excerpt(log).splitlines()
    assert shown == [cause, *AFTERMATH[:7], GAP, *AFTERMATH[-3:], "Error: a consequence"]
    assert len(log) < 2 * TAIL_BYTES


def test_a_log_without_an_error_shows_its_end():
    lines = [*BANNER, "UVM_ERROR :    0", "0 errors", *AFTERMATH]
    assert excerpt(kept(lines)).splitlines() == AFTERMATH[-8:]


def test_a_lint_warning_is_the_cause_only_where_it_stops_verilator():
    warning = ["%Warning-WIDTHEXPAND: top.v:24:17: Operator ADD expects 64 bits", *AFTERMATH[:20]]
    assert excerpt(kept([*warning, "%Error: Exiting due to 1 warning(s)"])).startswith(warning[0])
    assert excerpt(kept([*warning, CAUSES[0], "%Error: Exiting due to 1 error(s)"])).startswith(CAUSES[0])


@pytest.mark.usefixtures("rtl_tools")
@pytest.mark.parametrize(
    ("simulator", "command", "file", "right", "wrong", "shown"),
    [
        ("icarus", "run", "flow_tracker.v", "assign fresh", "asign fresh", "flow_tracker.v:29: syntax error"),
        ("verilator", "init --check", "flow_tracker.v", "= vectors[flow%FLOWS];", "= 4'd0;", "%Warning-WIDTHEXPAND"),
        ("icarus", "run", "crc32.vh", "endfunction", 'endfunction initial #9 $fatal(1, "boom");', ": boom"),
        ("icarus", "run", "adapter.py", "dut.rst.value = 1", "dut.reset.value = 1", "no child object named reset"),
    ],
)
def test_a_broken_example(request, tmp_path, simulator, command, file, right, wrong, shown):
    if simulator == "verilator":
        request.getfixturevalue("verilator")
    shutil.copytree(ROOT / "examples/rtl", tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("build"))
    launch = f"python simulate.py --simulator {simulator}"
    if file == "crc32.vh":  # An included file has to call for a new build too.
        assert shell(tmp_path, f"{launch} --build-only").returncode == 0
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(right, wrong))
    one_vector = "--select responder/vectors/whole-window" if command == "run" else ""
    done = shell(tmp_path, f'rdma-conform {command} --device "tcp:launch:{launch}" --timeout 60 {one_vector}')
    assert done.returncode == (3 if command == "run" else 1)
    assert shown in done.stdout + done.stderr
    assert "runner.py" not in done.stdout


def test_help_lists_every_kind_of_device(conform):
    words = conform("run", "--help").stdout
    for kind in ("python:MODULE", "exec:COMMAND", "tcp:HOST:PORT", "tcp:listen:", "tcp:launch:", "wire:FILE"):
        assert kind in words
