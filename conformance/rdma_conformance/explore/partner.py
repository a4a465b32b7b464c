"""The far end of an episode: the reference, reached as any device is, on the clock of the device's bench."""

from collections.abc import Callable
from functools import cache
from typing import Any

from rdma_conformance.devices.base import Completion, DeviceHandle, Result
from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.devices.python import REFERENCE
from rdma_conformance.errors import DeviceError
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import NotJudged
from rdma_conformance.spec.profile import Profile


@cache
def partner_profile(protocol: str) -> Profile:
    with open_device(REFERENCE) as reference:
        return choose_profiles(greet(reference), protocol)[protocol]


class Partner:
    def __init__(self, bench: Bench, ports: int) -> None:
        self.on_frame: Callable[[bytes, int], None] = lambda frame, port: None
        self.on_completion: Callable[[Completion], None] = lambda completion: None
        self._bench = bench
        self._device: DeviceHandle = open_device(REFERENCE)
        self._wake_ups: set[int] = set()
        addresses = [address.text() for address in bench.suite_ports[:ports]]
        seed = bench.rng.getrandbits(32)
        self.call("reset", protocol=bench.profile.protocol, vector="partner", dir="", seed=seed, ports=addresses)

    def call(self, op: str, /, **arguments: Any) -> Result:
        """An operation that causes no output, and so need not wait for the clock."""
        try:
            [result] = self._device.exchange([{"op": op, **arguments}])
        except DeviceError as error:
            # Not the fault of the device under test.
            raise RuntimeError(f"the partner failed: {error}") from error
        if "error" in result:
            raise NotJudged(f"the partner could not {op}: {result.get('message')}")
        return result

    def act(self, op: str, /, **arguments: Any) -> None:
        """An operation at the bench's present time."""
        self._catch_up()
        self.call(op, **arguments)
        self._catch_up()

    def _catch_up(self) -> None:
        now = self._bench.now
        self._wake_ups.discard(now)
        while True:
            result = self.call("advance", until=now)
            for frame in result.get("frames", ()):
                self.on_frame(frame["frame"], frame["port"])
            for completion in result.get("completions", ()):
                self.on_completion(completion)
            upcoming = result.get("next")
            if result["now"] == now and (upcoming is None or upcoming > now):
                break
        if upcoming is not None and upcoming not in self._wake_ups:
            self._wake_ups.add(upcoming)
            self._bench.at(upcoming, self._catch_up)
