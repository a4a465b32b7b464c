"""The command line of a script that builds a design once and runs it under cocotb."""

import argparse
import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any, NoReturn

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

from rdma_conformance.adapter.rtl.bridge import RECORDING_VARIABLE, RECORDS_ON_REQUEST_VARIABLE
from rdma_conformance.devices.base import WAVEFORM_VARIABLE

_HEADERS = (".vh", ".svh", ".h", ".v", ".sv")


@dataclass(frozen=True)
class _Simulator:
    name: str
    program: str
    waveform_suffix: str
    waveform_option: tuple[str, ...]


_SIMULATORS = {
    "icarus": _Simulator("icarus", "iverilog", ".fst", ("+dumpfile_path={}",)),
    "verilator": _Simulator("verilator", "verilator", ".vcd", ("--trace-file", "{}")),
}


def launch(
    top: str, sources: Sequence[Path], test_module: str, includes: Sequence[Path] = (), build_args: Sequence[str] = ()
) -> NoReturn:
    """Build if anything has changed, run the cocotb test in `test_module`, and exit. `--help` lists the options."""
    options = _read_options()
    simulator = _SIMULATORS[options.simulator]
    folder = options.build_dir.resolve() / simulator.name
    # Under pytest, cocotb would take this for a test of its own.
    os.environ.pop("PYTEST_CURRENT_TEST", None)
    design = {"hdl_toplevel": top, "sources": list(sources), "includes": list(includes), "build_args": list(build_args)}
    try:
        _build_once(simulator, folder, design)
    except OSError as error:
        sys.exit(f"error: the design cannot be built: {error}")
    sys.exit(0 if options.build_only else _simulate(simulator, folder, top, test_module, options.waves))


def _read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description="Build the design if it has changed, and run it under cocotb.")
    parser.add_argument("--simulator", choices=list(_SIMULATORS), default="icarus", help="default: icarus")
    parser.add_argument("--build-only", action="store_true", help="stop after the build")
    parser.add_argument("--build-dir", type=Path, metavar="DIR", default=Path(sys.argv[0]).parent / "build")
    parser.add_argument("--waves", type=Path, metavar="FILE", help="record the whole run: .fst, or .vcd for Verilator")
    options = parser.parse_args()
    if options.waves and options.simulator == "verilator" and options.waves.suffix != ".vcd":
        parser.error("Verilator records VCD, so the file of --waves has to end in .vcd")
    return options


def _build_once(simulator: _Simulator, folder: Path, design: dict[str, Any]) -> None:
    program = shutil.which(simulator.program)
    if program is None:
        sys.exit(f"error: {simulator.program} is not on PATH; install it, or choose another --simulator")
    folder.mkdir(parents=True, exist_ok=True)
    stamp, wanted = folder / "built-from", _fingerprint(Path(program), design)
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # With --jobs, the first simulator builds and the others wait.
        if stamp.exists() and stamp.read_text() == wanted:
            return
        stamp.unlink(missing_ok=True)
        print(f"Building {design['hdl_toplevel']} in {folder}; --build-only does this ahead of a run.", flush=True)
        os.environ["MAKEFLAGS"] = f"-s {os.environ.get('MAKEFLAGS', '')}"
        try:
            runner = get_runner(simulator.name)
            runner.build(**design, build_dir=folder, timescale=("1ns", "1ps"), waves=True, always=True)
        except (RuntimeError, ValueError, subprocess.CalledProcessError) as error:
            sys.exit(f"{simulator.program} could not build {design['hdl_toplevel']}: {error}")
        stamp.write_text(wanted)


def _fingerprint(program: Path, design: dict[str, Any]) -> str:
    """Of all that a build depends on. A simulator built for cocotb holds the path of its libraries."""
    included = sorted(path for folder in design["includes"] for path in Path(folder).iterdir())
    files = [*map(Path, design["sources"]), *(path for path in included if path.suffix in _HEADERS and path.is_file())]
    digest = hashlib.sha256(repr([design, program, program.stat().st_mtime, version("cocotb"), sys.prefix]).encode())
    for path in files:
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()


def _simulate(simulator: _Simulator, folder: Path, top: str, test_module: str, whole_run: Path | None) -> int:
    waveform = whole_run.resolve() if whole_run else None
    variables = {RECORDING_VARIABLE: str(waveform)} if waveform else {RECORDS_ON_REQUEST_VARIABLE: "1"}
    if requested := os.environ.get(WAVEFORM_VARIABLE):
        waveform = Path(requested + simulator.waveform_suffix)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            results = get_runner(simulator.name).test(
                test_module=test_module,
                hdl_toplevel=top,
                hdl_toplevel_lang="verilog",
                build_dir=folder,
                test_dir=Path.cwd(),
                results_xml=f"{scratch}/results.xml",
                waves=bool(waveform),
                plusargs=[word.format(waveform) for word in simulator.waveform_option] if waveform else [],
                extra_env=variables,
            )
            _, failures = get_results(results)
        except (RuntimeError, ValueError) as error:
            sys.exit(f"The simulation under {simulator.program} did not finish: {error}")
    return int(failures)
