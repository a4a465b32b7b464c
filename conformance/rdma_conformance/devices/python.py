"""A device that is a Python object with one method for each operation."""

import importlib
import inspect
import os
import sys
import threading
import traceback
from collections.abc import Callable
from typing import Any

from rdma_conformance.devices.alarm import ALARM
from rdma_conformance.devices.base import QUEUE_DEPTHS, DeviceHandle, Op, Result
from rdma_conformance.errors import DeviceError, InputError

REFERENCE = "reference"
REFERENCE_FACTORY = "rdma_reference.device:Device"
DEBUG_VARIABLE = "RDMA_CONFORM_DEBUG"
"""Set, it keeps a Python model in the suite's own process and gives it all the time that it wants."""


class PythonDevice(DeviceHandle):
    def __init__(self, factory: Callable[[], Any], timeout: float | None = None) -> None:
        """A hang is broken by SIGALRM, so only on the main thread."""
        self._traceback = ""
        self._timeout = timeout if threading.current_thread() is threading.main_thread() else None
        try:
            self._model = factory()
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise DeviceError(f"the device could not be created: {error!r}") from None

    def exchange(self, ops: list[Op]) -> list[Result]:
        if self._timeout:
            ALARM.start(self._timeout)
        try:
            return [self._carry_out(op) for op in ops]
        except BaseException as error:
            raise self._blamed(error) from None
        finally:
            if self._timeout:
                ALARM.stop()

    # The fabric calls these two for every frame. Without operations to build and look up, they cost a third.

    def advance(self, until: int) -> Result:
        if self._timeout:
            ALARM.start(self._timeout)
        try:
            result = self._model.advance(until=until)
        except BaseException as error:
            raise self._blamed(error) from None
        finally:
            if self._timeout:
                ALARM.stop()
        return result if type(result) is dict else _as_result("advance", result)

    def deliver_at(self, now: int, frames: list[dict[str, Any]]) -> tuple[Result, Result]:
        if self._timeout:
            ALARM.start(self._timeout)
        model = self._model
        try:
            before = model.advance(until=now)
            model.deliver(frames=frames)
            after = model.advance(until=now)
        except BaseException as error:
            raise self._blamed(error) from None
        finally:
            if self._timeout:
                ALARM.stop()
        if type(before) is type(after) is dict:
            return before, after
        return _as_result("advance", before), _as_result("advance", after)

    def close(self) -> None:
        if self._timeout:
            ALARM.cancel()

    def log_tail(self) -> str:
        return self._traceback

    def _carry_out(self, op: Op) -> Result:
        arguments = op.copy()
        name = arguments.pop("op")
        method = None if name.startswith("_") else getattr(self._model, name, None)
        if method is None:
            return {"error": "unsupported", "message": f"the device has no operation {name}"}
        if name == "create_qp":
            arguments = without_unwanted_depths(method, arguments)
        result = method(**arguments)
        if name == "hello" and _is_the_reference(self._model):
            return {**result, "attached": REFERENCE}
        return result if type(result) is dict else _as_result(name, result)

    def _blamed(self, error: BaseException) -> BaseException:
        """Whatever a model raises is its own trouble, SystemExit and asyncio's CancelledError too."""
        if isinstance(error, DeviceError | KeyboardInterrupt):
            return error
        self._traceback = "".join(traceback.format_exception(error, limit=-6))
        advice = f"; set {DEBUG_VARIABLE}=1 to use a debugger" if type(error).__name__ == "BdbQuit" else ""
        return DeviceError(f"the device raised {error!r:.300}{advice}")


def _is_the_reference(model: object) -> bool:
    """A subclass, or an instance with an operation replaced, is somebody's model."""
    kind = type(model)
    return f"{kind.__module__}:{kind.__name__}" == REFERENCE_FACTORY and not any(map(callable, vars(model).values()))


def without_unwanted_depths(create_qp: Callable[..., Any], arguments: Op) -> Op:
    """Only a model that names the depths gets them: one with `**others` may answer `unsupported` to all of those."""
    named = inspect.getfullargspec(inspect.unwrap(create_qp))
    unwanted = QUEUE_DEPTHS.keys() - {*named.args, *named.kwonlyargs}
    return {name: value for name, value in arguments.items() if name not in unwanted}


def _as_result(name: str, returned: object) -> Result:
    if returned is None:
        return {}
    if not isinstance(returned, dict):
        raise DeviceError(f"{name} returned {returned!r:.100}, not a dict or None")
    return returned


def find_factory(address: str) -> Callable[..., Any]:
    """`MODULE:FACTORY`, looked for in the working directory too."""
    module, _, name = address.partition(":")
    if not (module and name):
        raise InputError(f"'python:{address}' is not of the form python:MODULE:FACTORY")
    if os.getcwd() not in sys.path:
        sys.path.append(os.getcwd())
    try:
        factory: Callable[..., Any] = getattr(importlib.import_module(module), name)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # A script's `sys.exit(main())` too.
        advice = "; name the module as `import` does, without .py" if module.endswith(".py") else ""
        if isinstance(error, ModuleNotFoundError) and error.name == module.partition(".")[0]:
            advice += "; the module has to be in the current folder or on PYTHONPATH"
        raise InputError(f"python:{address} cannot be loaded: {type(error).__name__}: {error}{advice}") from None
    return factory
