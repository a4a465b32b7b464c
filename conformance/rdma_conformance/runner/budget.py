"""What one vector may spend, so that it ends whatever the device or its own arguments do.

Steps need no guards of their own: they reach the device only through the bench, which charges each request here.
"""

from time import perf_counter, thread_time
from typing import NamedTuple

from rdma_conformance.errors import DeviceError
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.spec.catalogue import Catalogue


class Limits(NamedTuple):
    outputs: int
    """Frames, completions and events."""
    outputs_once_failed: int
    """With a MUST broken the outcome is known, so there is no need to sit through a flood."""
    requests: int
    own_seconds: float
    """Processor time outside the device, for a step that reads all packets again after each one."""


USUAL = Limits(outputs=50_000, outputs_once_failed=1_000, requests=500_000, own_seconds=20)
LONG = Limits(outputs=1_000_000, outputs_once_failed=100_000, requests=10_000_000, own_seconds=400)
MAX_NS = 1 << 53
"""104 days, and the most that a JSON reader which uses doubles holds exactly."""
_FURTHER_SECONDS_PER_FRAME_OR_REQUEST = 0.0005
"""Far more than work takes that grows only in step with the exchange."""
_REQUESTS_BETWEEN_CLOCK_READINGS = 64


class OverBudget(Exception):
    """The vector passed a limit for which the device cannot be blamed."""


class Budget:
    def __init__(self, limits: Limits, ledger: Ledger, catalogue: Catalogue) -> None:
        self._limits, self._ledger, self._catalogue = limits, ledger, catalogue
        self._outputs = self._requests = 0
        self._started, self._thread_started = perf_counter(), thread_time()
        self._device_seconds = 0.0

    @property
    def is_half_spent(self) -> bool:
        return self._outputs > self._limits.outputs // 2

    def spend_request(self, device_seconds: float) -> None:
        self._requests += 1
        self._device_seconds += device_seconds
        if self._requests % _REQUESTS_BETWEEN_CLOCK_READINGS:
            return
        if self._requests > self._limits.requests:
            raise OverBudget(f"the vector passed the limit of {self._limits.requests:,} requests to the device")
        further = _FURTHER_SECONDS_PER_FRAME_OR_REQUEST * max(self._requests, self._outputs)
        if self._own_seconds() > self._limits.own_seconds + further:
            raise OverBudget(f"judging passed its limit of processor time, after {self._outputs_in_words()}")

    def spend_advance(self, outputs: int, now: int) -> None:
        self._outputs += outputs
        if now >= MAX_NS:
            raise OverBudget("the vector passed the limit of 104 days of simulated time")
        if self._outputs > self._limits.outputs:
            raise DeviceError(f"the device floods: {self._outputs_in_words()} by {now:,} ns")
        if self._outputs > self._limits.outputs_once_failed and self._has_failed():
            raise NotJudged(f"the vector had already failed, and was stopped after {self._outputs_in_words()}")

    def _outputs_in_words(self) -> str:
        return f"{self._outputs:,} frames, completions and events"

    def _has_failed(self) -> bool:
        return any(self._catalogue.requirements[name].level == "must" for name in self._ledger.breaches)

    def _own_seconds(self) -> float:
        """The first counts a Python device's work too, and the second the waits of a busy machine."""
        return min(thread_time() - self._thread_started, perf_counter() - self._started - self._device_seconds)
