"""Steps that a user wrote in Python. A vector carries their source, so they reach every worker of a farm."""

import functools
import sys
import traceback
import types
from collections.abc import Mapping
from typing import Any

from rdma_conformance.errors import InputError
from rdma_conformance.protocols.registry import steps_of
from rdma_conformance.runner.steps import Step, parameters_of
from rdma_conformance.vectors import Vector


def step(function: Step) -> Step:
    """Offer `function(bench, ...)` under its own name to the scenario files that list this file under `python`."""

    @functools.wraps(function)
    def guarded(*arguments: Any, **named: Any) -> Any:
        try:
            return function(*arguments, **named)
        except SystemExit as error:  # It would end the run without a verdict, and perhaps with the status 0.
            raise RuntimeError(f"{function.__name__} called exit") from error

    vars(guarded)["is_own_step"] = True
    return guarded


def is_own_step(function: object) -> bool:
    return isinstance(function, types.FunctionType) and hasattr(function, "is_own_step")


def steps_for(vector: Vector) -> Mapping[str, Step]:
    """The steps of its protocol, and those of the Python files that its scenario file lists."""
    steps: Mapping[str, Step] = steps_of(vector["protocol"])
    for file, source in vector.get("python", {}).items():
        own = _steps_in(file, source)
        if taken := own.keys() & steps.keys():
            raise InputError(f"{file}: there is a step called {min(taken)} already; give yours another name")
        steps = {**steps, **own}
    return steps


@functools.cache
def _steps_in(file: str, source: str) -> dict[str, Step]:
    module = types.ModuleType(f"own_steps_{len(sys.modules)}")
    module.__file__ = file
    sys.modules[module.__name__] = module
    try:
        exec(compile(source, file, "exec"), vars(module))
        steps = {name: value for name, value in vars(module).items() if is_own_step(value)}
        for function in steps.values():
            parameters_of(function)  # Raises if an annotation names something that does not exist.
    except SyntaxError as error:
        raise InputError(f"{file}:{error.lineno}: {error.msg}") from None
    except (Exception, SystemExit) as error:
        lines = [f":{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
        raise InputError(f"{file}{''.join(lines[-1:])}: {error!r}") from None
    if not steps:
        raise InputError(f"{file}: no function is marked with the @step of rdma_conformance.steps")
    return steps
