"""The command line: finds the commands, and turns errors into messages and exit codes."""

import atexit
import errno
import gc
import importlib
import pkgutil
import sys
import traceback
from typing import Annotated

import typer

from rdma_conformance import __version__
from rdma_conformance.cli import commands
from rdma_conformance.cli.console import say
from rdma_conformance.cli.verdicts import Interrupted, guarding_the_verdict
from rdma_conformance.errors import DeviceError, InputError

EXIT_BAD_INPUT = 2
EXIT_INCOMPLETE = 3
_LINE_ENDS = 400
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_QUICK_STARTS = {"run": "run", "check": "captures"}
"""The modules of the commands that start without loading the others, and that turn the garbage collector on again."""


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"rdma-conform {__version__}")
        raise typer.Exit


def _root(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """Conformance suite for the OCP MRC 1.0 and MetaRoCE 1.0 RDMA transports.

    A test case is called a vector. To attach a device, start with `init`, and then test it with `run`.

    Exit codes: 0 passed, 1 failed, 2 wrong usage or input, 3 incomplete.
    """


def build_app(only_module: str | None = None) -> typer.Typer:
    # Plain help: drawing it with Rich would double the start-up time.
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None)
    app.callback()(_root)
    spec = typer.Typer(
        no_args_is_help=True, help="Look up requirements, vectors, steps and names.", rich_markup_mode=None
    )
    for name in [only_module] if only_module else [found.name for found in pkgutil.iter_modules(commands.__path__)]:
        module = importlib.import_module(f"{commands.__name__}.{name}")
        if hasattr(module, "register"):
            module.register(app)
        if hasattr(module, "register_spec"):
            module.register_spec(spec)
    app.add_typer(spec, name="spec")
    return app


def main() -> None:
    atexit.register(gc.freeze)  # Python would search all objects for garbage just before it exits.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    if only_module := _QUICK_STARTS.get("".join(sys.argv[1:2])):
        gc.disable()
    try:
        with guarding_the_verdict(sys.argv[1:]):
            build_app(only_module)(prog_name="rdma-conform")
    except InputError as error:
        _exit_with(str(error), EXIT_BAD_INPUT)
    except (DeviceError, Interrupted) as error:
        _exit_with(str(error), EXIT_INCOMPLETE)
    except MemoryError:
        _exit_with("out of memory", EXIT_INCOMPLETE)
    except OSError as error:
        cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        code = EXIT_INCOMPLETE if error.errno in _NO_ROOM else EXIT_BAD_INPUT
        _exit_with("\n".join([cause, *getattr(error, "__notes__", ())]), code)
    except Exception:
        # Python's own exit code for this, 1, would say that the device failed.
        traceback.print_exc()
        _exit_with("this is a fault in the suite, not in the device; please report it", EXIT_INCOMPLETE)
    finally:
        gc.enable()


def _exit_with(message: str, code: int) -> None:
    # A message may quote a file's content, of any length.
    lines = [
        f"{line[:_LINE_ENDS]} ... {line[-_LINE_ENDS:]}" if line[2 * _LINE_ENDS :] else line
        for line in message.split("\n")
    ]
    say("error: " + "\n".join(lines), to_stderr=True)
    sys.exit(code)
