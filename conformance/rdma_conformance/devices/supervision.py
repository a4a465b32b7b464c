"""Running a model's code in a forked child, so that the process that gives the verdict outlives it.

A model may call C's `exit`, crash, hang where no signal reaches it, or print anything. The parent hands the child
whole jobs, such as a vector, and meanwhile watches its deadline and passes on what it prints.
"""

import atexit
import contextlib
import gc
import io
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from multiprocessing import Pipe
from multiprocessing.connection import Connection, wait
from typing import Any, NoReturn, TypeVar

from rdma_conformance.devices.alarm import ALARM, DEADLINE, SECONDS, no_reply, shared_clock
from rdma_conformance.devices.guard import GroupGuard
from rdma_conformance.devices.log import TAIL_BYTES
from rdma_conformance.devices.process import describe_ending
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.privacy import Privacy
from rdma_conformance.text import console_text

_T = TypeVar("_T")

_LOOK_EVERY_SECONDS = 0.1
_LATE_SECONDS = 1.0
"""How long the child has to break a hang by itself, which gives a better report."""
_GRACE_SECONDS = 6.0
"""How long it has to close its device, which may be a simulator that writes a waveform."""
_READ_SIZE = 1 << 16


class Lost(DeviceError):
    """The child ended, or had to be killed, in the middle of a job."""

    def __init__(self, cause: str, log: str, timed_out: bool) -> None:
        super().__init__(cause)
        self.log, self.timed_out = log, timed_out

    def details(self) -> dict[str, Any]:
        """As members of a test."""
        return {key: value for key, value in (("stderr", self.log), ("timed_out", self.timed_out)) if value}


class Supervised:
    def __init__(self, answer: Callable[..., Any], finish: Callable[[], object] = lambda: None) -> None:
        """The child calls `answer` with the arguments of each `send`, and `finish` before it ends."""
        self.has_stopped = False
        self._clock = shared_clock()
        self._unanswered = 0
        self._status: int | None = None
        self._log = _Log()
        self._pipe, theirs = Pipe()
        for stream in (sys.stdout, sys.stderr):
            stream.flush()
        self._pid = os.fork()
        if self._pid == 0:
            try:
                self._pipe.close()
                _become_child(self._log.writing, self._clock)
                _answer_all(theirs, answer, finish)
            finally:
                _leave()
        theirs.close()
        os.close(self._log.writing)
        self._guard = GroupGuard(self._pid)

    def call(self, *arguments: Any) -> Any:
        self.send(*arguments)
        wait_for_any([self])
        return self.receive()

    def send(self, *arguments: Any) -> None:
        self._unanswered += 1
        with contextlib.suppress(OSError):  # `receive` finds the child gone, and says so.
            self._pipe.send(arguments)

    def receive(self) -> Any:
        """Once `wait_for_any` has given this child. Raises what `answer` raised, or Lost."""
        try:
            value, error = self._pipe.recv() if self._pipe.poll() else self._give_up()
        except (EOFError, OSError):
            self._give_up()
        self._unanswered -= 1
        if error:
            raise error
        return value

    def stop(self) -> None:
        """Let the child close its device, then end all that it started. Safe to call twice."""
        if self.has_stopped:
            return
        self.has_stopped = True
        try:
            with contextlib.suppress(OSError):
                if self._unanswered and not self._has_ended():
                    os.kill(self._pid, signal.SIGTERM)
                self._pipe.send(None)
            give_up = time.monotonic() + _GRACE_SECONDS
            while not self._has_ended() and time.monotonic() < give_up:
                self._log.pass_on()
                time.sleep(0.005)
        finally:
            self._kill()
            self._guard.end_group()
            self._log.close()
            self._pipe.close()

    def _give_up(self) -> NoReturn:
        timed_out = self._is_late() and not self._has_ended()
        if timed_out:
            self._kill()
        self._unanswered = 0
        self.stop()
        cause = str(no_reply(self._clock[SECONDS])) if timed_out else describe_ending(self._status or 0)
        raise Lost(cause, self._log.tail.decode(errors="replace"), timed_out) from None

    def _is_late(self) -> bool:
        return 0 < self._clock[DEADLINE] < time.monotonic() - _LATE_SECONDS

    def _has_ended(self, options: int = os.WNOHANG) -> bool:
        if self._status is None:
            pid, status = os.waitpid(self._pid, options)
            self._status = os.waitstatus_to_exitcode(status) if pid else None
        return self._status is not None

    def _kill(self) -> None:
        if not self._has_ended():
            os.kill(self._pid, signal.SIGKILL)
            self._has_ended(options=0)


def wait_for_any(children: Sequence[Supervised]) -> list[Supervised]:
    """Those that have answered, have ended or are late."""
    while True:
        logs = [child._log.reading for child in children if child._log.is_open]
        ready = wait([*(child._pipe for child in children), *logs], _LOOK_EVERY_SECONDS)
        for child in children:
            if child._log.reading in ready:
                child._log.pass_on()
        if done := [child for child in children if child._pipe in ready or child._is_late() or child._has_ended()]:
            return done


def supervised_items(items: Iterator[_T]) -> Iterator[_T]:
    """What a generator yields, while its code runs in a child. It must not yield None."""
    child = Supervised(lambda: next(items, None))
    try:
        yield from iter(child.call, None)
    finally:
        child.stop()


class _Log:
    """What the child prints. Each line goes on to standard error, marked so that it cannot pass for the suite's."""

    def __init__(self) -> None:
        self.reading, self.writing = os.pipe()
        os.set_blocking(self.reading, False)
        self.is_open = True
        self.tail = self._unfinished = b""
        self._privacy = Privacy(sys.argv)

    def pass_on(self) -> None:
        try:
            chunk = os.read(self.reading, _READ_SIZE)
        except BlockingIOError:
            return
        self.is_open = bool(chunk)
        self.tail = (self.tail + chunk)[-TAIL_BYTES:]
        *lines, self._unfinished = (self._unfinished + chunk).split(b"\n")
        self._print(lines)
        if len(self._unfinished) > _READ_SIZE:
            self._print_unfinished()

    def close(self) -> None:
        self.pass_on()
        self._print_unfinished()
        os.close(self.reading)

    def _print_unfinished(self) -> None:
        self._print([self._unfinished] if self._unfinished else [])
        self._unfinished = b""

    def _print(self, lines: list[bytes]) -> None:
        texts = (self._privacy.without_secrets(line.decode(errors="replace")) for line in lines)
        with contextlib.suppress(OSError):  # Nobody reads it any more, which is no reason to end the run.
            sys.stderr.write("".join(console_text(f"device: {text}") + "\n" for text in texts))


def _become_child(log: int, clock: "memoryview[float]") -> None:
    gc.freeze()  # The collector would copy every inherited page just to look at it.
    atexit._clear()  # The parent's handlers are for the parent to run.
    os.setsid()  # Ctrl-C goes to the parent alone, and all that the model starts can be ended as a group.
    signal.set_wakeup_fd(-1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    sys.stdout = sys.stderr = open(log, "w", buffering=1, errors="backslashreplace")  # noqa: SIM115
    ALARM.use(clock)


def _answer_all(pipe: Connection, answer: Callable[..., Any], finish: Callable[[], object]) -> None:
    try:
        for arguments in iter(pipe.recv, None):
            try:
                pipe.send((answer(*arguments), None))
            except (InputError, DeviceError, OSError, MemoryError) as error:
                pipe.send((None, error))
            except Exception:
                pipe.send((None, RuntimeError(f"in a child process:\n{traceback.format_exc()}")))
    finally:
        finish()


def _leave() -> NoReturn:
    """End as a program does, so that the model's logs and coverage are written, but never return to the caller."""
    try:
        ALARM.cancel()
        atexit._run_exitfuncs()
        for item in gc.get_objects():  # Only what was made since the fork.
            if type(item) in (io.TextIOWrapper, io.BufferedWriter):
                with contextlib.suppress(OSError, ValueError):
                    item.flush()
        import ctypes

        ctypes.CDLL(None).exit(0)
    finally:
        os._exit(0)
