"""A device that is a child process."""

import contextlib
import os
import shlex
import signal
import subprocess
import threading
from collections.abc import Mapping

from rdma_conformance.devices.guard import GroupGuard
from rdma_conformance.devices.lines import LineDevice
from rdma_conformance.devices.log import Log
from rdma_conformance.errors import InputError
from rdma_conformance.privacy import public_address

_GRACE_SECONDS = 1.0


def describe_ending(status: int) -> str:
    if status < 0:
        return f"the device was killed by signal {-status} ({signal.strsignal(-status)})"
    return f"the device exited with status {status}"


class Child:
    """A command that the suite started, with the first error and the end of what it logged."""

    def __init__(self, command: str, *, on_pipes: bool, variables: Mapping[str, str] | None = None) -> None:
        """Unless the protocol runs `on_pipes`, its standard output is a log too."""
        try:
            words = shlex.split(command)
            if not words:
                raise ValueError("the command is empty")
            self.process = subprocess.Popen(
                words,
                stdin=subprocess.PIPE if on_pipes else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if on_pipes else subprocess.STDOUT,
                env={**os.environ, **(variables or {})},
                start_new_session=True,  # So that whatever it starts can be ended with it.
            )
        except (OSError, ValueError) as error:
            is_here = isinstance(error, FileNotFoundError) and os.path.isfile(words[0]) and "/" not in words[0]
            advice = f"; write ./{words[0]} for the file in this folder" if is_here else ""
            shown = public_address(f"exec:{command}").removeprefix("exec:")
            raise InputError(f"the device '{shown}' cannot be started: {error}{advice}") from None
        self._guard = GroupGuard(self.process.pid)
        self._log = Log()
        self._stopped = False
        self._drainer = threading.Thread(target=self._drain_log, daemon=True)
        self._drainer.start()

    def how_it_ended(self) -> str | None:
        try:
            return describe_ending(self.process.wait(_GRACE_SECONDS))
        except subprocess.TimeoutExpired:
            return None

    def log_tail(self) -> str:
        return self._log.text()

    def stop(self, grace: float = _GRACE_SECONDS) -> None:
        """Let it end by itself for `grace` seconds, then end it and all that it started."""
        if self._stopped:
            return
        self._stopped = True
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(grace)
        finally:
            self._guard.end_group()
            self.process.wait()
            self._drainer.join(_GRACE_SECONDS)

    def _drain_log(self) -> None:
        log = self.process.stderr or self.process.stdout
        assert log
        with log:
            while chunk := os.read(log.fileno(), 1 << 16):
                self._log.add(chunk)


class ProcessDevice(LineDevice):
    def __init__(self, command: str, timeout: float) -> None:
        self._child = Child(command, on_pipes=True)
        self.process_id = self._child.process.pid
        assert self._child.process.stdin and self._child.process.stdout
        self._input, self._output = self._child.process.stdin, self._child.process.stdout
        super().__init__(self._output.fileno(), self._input.fileno(), timeout)

    def why_closed(self) -> str:
        return self._child.how_it_ended() or "the device closed its input or output"

    def log_tail(self) -> str:
        return self._child.log_tail()

    def close(self) -> None:
        try:
            self._input.close()
            self._output.close()
        finally:
            self._child.stop()
