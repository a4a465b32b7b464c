"""What one vector may spend, so that it ends whatever the device or its own arguments do."""

from time import perf_counter, thread_time

from rdma_conformance.errors import DeviceError
from rdma_conformance.judging.ledger import Ledger
from rdma_conformance.spec.catalogue import Catalogue

MAX_OUTPUTS = 50_000
"""Frames, completions and events."""
MAX_REQUESTS = 500_000
LONG = 20
"""A vector that is tagged long gets this many times as much."""
AFTER_A_FAILURE = 10
"""Once a MUST is broken the outcome is known, and the limit on outputs is this many times lower."""
MAX_NS = 1 << 53
"""104 days, and the most that a JSON reader which uses doubles holds exactly."""
OWN_SECONDS = 5.0
OWN_SECONDS_PER_REQUEST = 0.0005
"""Processor time outside the device. Work that grows in step with the exchange stays far below it."""
_REQUESTS_BETWEEN_CLOCK_READINGS = 64


class OverBudget(Exception):
    """The vector passed a limit for which the device cannot be blamed."""


class Budget:
    def __init__(self, ledger: Ledger, catalogue: Catalogue, long: bool) -> None:
        self._outputs = 0
        self._requests = 0
        self._ledger, self._catalogue = ledger, catalogue
        self._scale = LONG if long else 1
        self._started, self._thread_started = perf_counter(), thread_time()
        self._device_seconds = 0.0

    @property
    def is_half_spent(self) -> bool:
        return self._outputs > MAX_OUTPUTS * self._scale // 2

    def spend_request(self, device_seconds: float) -> None:
        self._requests += 1
        self._device_seconds += device_seconds
        if self._requests % _REQUESTS_BETWEEN_CLOCK_READINGS:
            return
        if self._requests > (limit := MAX_REQUESTS * self._scale):
            raise OverBudget(f"the vector passed the limit of {limit:,} requests to the device")
        if self._own_seconds() > OWN_SECONDS * self._scale + OWN_SECONDS_PER_REQUEST * self._requests:
            raise OverBudget(f"judging passed its limit of processor time, after {self._outputs:,} outputs")

    def spend_advance(self, outputs: int, now: int) -> None:
        if now > MAX_NS:
            raise OverBudget("the vector passed the limit of 104 days of simulated time")
        self._outputs += outputs
        limit = MAX_OUTPUTS * self._scale
        if self._outputs > limit // AFTER_A_FAILURE and (self._outputs > limit or self._has_failed()):
            raise DeviceError(f"the device floods: {self._outputs:,} frames, completions and events by {now:,} ns")

    def _has_failed(self) -> bool:
        return any(self._catalogue.requirements[name].level == "must" for name in self._ledger.breaches)

    def _own_seconds(self) -> float:
        """The first counts a Python device's work too, and the second the waits of a busy machine."""
        return min(thread_time() - self._thread_started, perf_counter() - self._started - self._device_seconds)
