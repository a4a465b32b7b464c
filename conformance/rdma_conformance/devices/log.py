"""What is kept of a device's log, and what is shown of it.

A compiler or a simulator gives the cause first, and may follow it with pages of consequences. So the first error is
kept as well as the end.
"""

import re

TAIL_BYTES = 4000
GAP = "[...]"
_FIRST_ERROR_BYTES = 1500
_SHOWN_LINES = 8
_LAST_LINES = 4

_ERROR = re.compile(
    rb"""
      ^%(Error|Fatal)                              # Verilator
    | ^\[\d+\]\ %(Error|Fatal)                     # $error and $fatal under Verilator
    | ^\S+:\d+:(\d+:)?\ (syntax\ |fatal\ )?error   # Icarus Verilog and C compilers
    | ^(ERROR|FATAL|Error|Fatal):                  # $error and $fatal under Icarus Verilog; SystemC
    | ^(\#\ )?\*\*\ (Error|Fatal)                  # Questa
    | ^Error-\[                                    # VCS
    | ^\w+:\ \*[EF],                               # Xcelium
    | ^(\#\ )?UVM_(ERROR|FATAL)\ (?!\s*:)          # UVM, but not its closing counts
    """,
    re.MULTILINE | re.VERBOSE,
)
_VERILATOR_WARNING = re.compile(rb"%Warning-")
_PYTHON_EXCEPTION = re.compile(rb"\s*[\w.]+(Error|Exception): ")


class Log:
    def __init__(self) -> None:
        self._tail = b""
        self._length = 0
        self._error_start: int | None = None
        self._first_error = b""

    def add(self, chunk: bytes) -> None:
        recent = self._tail + chunk
        self._length += len(chunk)
        recent_start = self._length - len(recent)
        if self._error_start is None and (found := _ERROR.search(recent)):
            self._error_start = recent_start + found.start()
        if self._error_start is not None and self._error_start >= recent_start:
            self._first_error = recent[self._error_start - recent_start :][:_FIRST_ERROR_BYTES]
        self._tail = recent[-TAIL_BYTES:]

    def text(self) -> str:
        has_left_the_tail = self._error_start is not None and self._error_start < self._length - len(self._tail)
        kept = self._first_error + f"\n{GAP}\n".encode() + self._tail if has_left_the_tail else self._tail
        return kept.decode(errors="replace")


def excerpt(log: str) -> str:
    """The few lines for a terminal: those that give the cause, and the last."""
    lines = log.strip().splitlines()
    lines = lines[_start_of_cause(lines) :]
    if len(lines) > _SHOWN_LINES + _LAST_LINES + 1:
        lines[_SHOWN_LINES:-_LAST_LINES] = [GAP]
    return "\n".join(lines)


def _start_of_cause(lines: list[str]) -> int:
    def matching(pattern: re.Pattern[bytes]) -> list[int]:
        return [index for index, line in enumerate(lines) if pattern.match(line.encode(errors="replace"))]

    if errors := matching(_ERROR):
        is_lint = lines[errors[0]].startswith("%Error: Exiting due to")
        return min(errors + matching(_VERILATOR_WARNING)) if is_lint else errors[0]
    # A traceback gives the cause last.
    end = max(matching(_PYTHON_EXCEPTION), default=len(lines) - 1)
    return max(0, end + 1 - _SHOWN_LINES)
