"""A device that is a Python object with one method for each operation."""

import importlib
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from rdma_conformance.devices.base import Connection, Op, Result
from rdma_conformance.errors import DeviceError, InputError


class _Hung(BaseException):
    """Not an Exception, so that the device's own handlers let it through."""


class PythonDevice(Connection):
    def __init__(self, factory: Callable[[], Any], timeout: float | None = None) -> None:
        """A hang is broken by SIGALRM, so only on the main thread."""
        self._traceback = ""
        self._timeout = timeout if threading.current_thread() is threading.main_thread() else None
        self._busy_since: float | None = None
        self._alarm_set = False
        try:
            self._model = factory()
        except (Exception, SystemExit) as error:
            raise DeviceError(f"the device could not be made: {error!r}") from None
        self._has_basics = hasattr(self._model, "advance") and hasattr(self._model, "deliver")

    def exchange(self, ops: list[Op]) -> list[Result]:
        if self._timeout:
            self._busy_since = time.monotonic()
            if not self._alarm_set:
                self._set_alarm(self._timeout)
        try:
            return self._carry_out(ops)
        except DeviceError:
            raise
        except (Exception, SystemExit, _Hung) as error:
            self._traceback = "".join(traceback.format_exception(error, limit=-6))
            if isinstance(error, _Hung):
                raise DeviceError(f"the device gave no reply within {self._timeout:g} s") from None
            raise DeviceError(f"the device raised {error!r:.300}") from None
        finally:
            self._busy_since = None

    def close(self) -> None:
        if self._alarm_set:
            self._alarm_set = False
            signal.setitimer(signal.ITIMER_REAL, 0)

    def log_tail(self) -> str:
        return self._traceback

    def _carry_out(self, ops: list[Op]) -> list[Result]:
        model, results = self._model, []
        for op in ops:
            name = op["op"]
            # Nearly all calls are these two, and finding them by name would double their cost.
            if name == "advance" and self._has_basics:
                result = model.advance(until=op["until"])
            elif name == "deliver" and self._has_basics:
                result = model.deliver(frames=op["frames"])
            else:
                result = self._call(name, op)
            results.append(result if type(result) is dict else _as_result(name, result))
        return results

    def _call(self, name: str, op: Op) -> object:
        method = None if name.startswith("_") else getattr(self._model, name, None)
        if method is None:
            return {"error": "unsupported", "message": f"the device has no operation {name}"}
        arguments = op.copy()
        del arguments["op"]
        return method(**arguments)

    def _set_alarm(self, seconds: float) -> None:
        # Set once a time-out, not once a call: a system call would cost as much as the call itself.
        self._alarm_set = True
        signal.signal(signal.SIGALRM, self._on_alarm)
        signal.setitimer(signal.ITIMER_REAL, seconds)

    def _on_alarm(self, *_: object) -> None:
        self._alarm_set = False
        if self._busy_since is not None and self._timeout:
            left = self._busy_since + self._timeout - time.monotonic()
            if left <= 0:
                raise _Hung
            self._set_alarm(left)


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
    except Exception as error:
        advice = "; name the module as `import` does, without .py" if module.endswith(".py") else ""
        raise InputError(f"python:{address} cannot be loaded: {type(error).__name__}: {error}{advice}") from None
    return factory
