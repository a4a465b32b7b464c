"""Giving up on a device that hangs again and again, since each hang costs a whole timeout."""

from rdma_conformance.judging.findings import Test

MAX_HANGS_IN_A_ROW = 3


class Hangs:
    def __init__(self) -> None:
        self._in_a_row = 0

    def note(self, test: Test) -> None:
        if "timed_out" in test:
            self._in_a_row += 1
        elif test["outcome"] != "unsupported":
            self._in_a_row = 0

    @property
    def reason_to_stop(self) -> str | None:
        if self._in_a_row < MAX_HANGS_IN_A_ROW:
            return None
        return f"the run stopped because the device hung in {self._in_a_row} tests in a row"
