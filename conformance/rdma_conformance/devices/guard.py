"""Ending a device's processes when the suite is killed, and so cannot end them itself."""

import contextlib
import os
import signal
import subprocess

_SCRIPT = 'read _; sleep 1; kill -s KILL -- "-$1"'
"""The read ends when the suite does. A device that has seen the end of its input then has a second to exit."""
_lifelines: set[int] = set()


class GroupGuard:
    """A shell outside the suite's process group, which waits for the suite to die."""

    def __init__(self, group: int) -> None:
        self._group = group
        theirs, self._lifeline = os.pipe()
        _lifelines.add(self._lifeline)
        self._shell = subprocess.Popen(
            ["/bin/sh", "-c", _SCRIPT, "rdma-conform-guard", str(group)],
            stdin=theirs,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        os.close(theirs)

    def end_group(self) -> None:
        """Kill what is left of the group, and then the guard."""
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(self._group, signal.SIGKILL)
        self._shell.kill()
        self._shell.wait()
        _lifelines.discard(self._lifeline)
        os.close(self._lifeline)


def _let_go_of_lifelines() -> None:
    """A forked child that held one would keep the guard waiting."""
    while _lifelines:
        os.close(_lifelines.pop())


os.register_at_fork(after_in_child=_let_go_of_lifelines)
