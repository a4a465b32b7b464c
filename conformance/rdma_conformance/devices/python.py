"""A device that is a Python object with one method for each operation."""

import importlib
import inspect
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from typing import Any

from rdma_conformance.devices.base import QUEUE_DEPTHS, Connection, Op, Result
from rdma_conformance.errors import DeviceError, InputError


class _Hung(BaseException):
    """Not an Exception, so that the device's own handlers let it through."""


_FAILURES = (Exception, SystemExit, _Hung)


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

    def exchange(self, ops: list[Op]) -> list[Result]:
        if self._timeout:
            self._start_timing(self._timeout)
        try:
            return [self._carry_out(op) for op in ops]
        except _FAILURES as error:
            raise self._blamed(error) from None
        finally:
            self._busy_since = None

    # The fabric calls these two for every frame. Without operations to build and look up, they cost a third.

    def advance(self, until: int) -> Result:
        if self._timeout:
            self._start_timing(self._timeout)
        try:
            result = self._model.advance(until=until)
        except _FAILURES as error:
            raise self._blamed(error) from None
        finally:
            self._busy_since = None
        return result if type(result) is dict else _as_result("advance", result)

    def deliver_at(self, now: int, frames: list[dict[str, Any]]) -> tuple[Result, Result]:
        if self._timeout:
            self._start_timing(self._timeout)
        model = self._model
        try:
            before = model.advance(until=now)
            model.deliver(frames=frames)
            after = model.advance(until=now)
        except _FAILURES as error:
            raise self._blamed(error) from None
        finally:
            self._busy_since = None
        if type(before) is type(after) is dict:
            return before, after
        return _as_result("advance", before), _as_result("advance", after)

    def close(self) -> None:
        if self._alarm_set:
            self._alarm_set = False
            signal.setitimer(signal.ITIMER_REAL, 0)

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
        return result if type(result) is dict else _as_result(name, result)

    def _blamed(self, error: BaseException) -> DeviceError:
        if isinstance(error, DeviceError):
            return error
        self._traceback = "".join(traceback.format_exception(error, limit=-6))
        if isinstance(error, _Hung):
            return DeviceError(f"the device gave no reply within {self._timeout:g} s")
        return DeviceError(f"the device raised {error!r:.300}")

    def _start_timing(self, seconds: float) -> None:
        self._busy_since = time.monotonic()
        if not self._alarm_set:
            self._set_alarm(seconds)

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
    except Exception as error:
        advice = "; name the module as `import` does, without .py" if module.endswith(".py") else ""
        raise InputError(f"python:{address} cannot be loaded: {type(error).__name__}: {error}{advice}") from None
    return factory
