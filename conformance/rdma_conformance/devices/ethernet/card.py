"""A model that plays a card: its frames go on real interfaces, it follows the host's clock, and it is its own agent."""

import time
from collections.abc import Sequence
from typing import Any

from rdma_conformance.devices.base import DeviceHandle, Op, Result
from rdma_conformance.devices.ethernet.interfaces import Interfaces
from rdma_conformance.devices.replies import check_advance, check_result

_IDLE_NS = 1_000_000
_LONGEST_CATCH_UP_NS = 50_000_000


class Card(DeviceHandle):
    def __init__(self, model: DeviceHandle, interfaces: Sequence[str]) -> None:
        self._model = model
        self._interfaces = Interfaces(interfaces)
        self._ports = 0
        """None before the first reset."""
        self._zero = self._now = 0
        self._next: int | None = None
        self._reports: dict[str, list[dict[str, Any]]] = {"completions": [], "events": []}

    def exchange(self, ops: list[Op]) -> list[Result]:
        if ops and ops[0]["op"] != "reset":
            self._catch_up()
        return [self._carry_out(op) for op in ops]

    def run_until_readable(self, descriptor: int) -> None:
        while not self._interfaces.wait(self._time_to_sleep(), [descriptor]):
            self._catch_up()

    def close(self) -> None:
        self._interfaces.close()

    def _carry_out(self, op: Op) -> Result:
        if op["op"] == "advance":
            self._catch_up()
            reports, self._reports = self._reports, {kind: [] for kind in self._reports}
            return {"now": 0, **reports}
        [result] = self._model.exchange([op])
        self._next = self._now
        if op["op"] == "reset" and "error" not in result:
            self._interfaces.receive()
            self._ports, self._zero, self._now, self._next = len(op["ports"]), time.time_ns(), 0, None
            self._reports = {kind: [] for kind in self._reports}
        return result

    def _time_to_sleep(self) -> int:
        if self._next is None or not self._ports:
            return 10**9
        return min(max(self._zero + self._next - time.time_ns(), 0), 10**9)

    def _catch_up(self) -> None:
        """Hand over each frame at the time that it arrived, however late this process gets to it."""
        present, arrivals = time.time_ns(), self._interfaces.receive()
        if not self._ports:
            return
        for arrival in arrivals:
            if arrival.port < self._ports:
                self._run_to(arrival.time - self._zero)
                self._model.exchange([{"op": "deliver", "frames": [{"port": arrival.port, "frame": arrival.frame}]}])
        self._run_to(present - self._zero)

    def _run_to(self, until: int) -> None:
        advance: Op = {"op": "advance", "until": max(until, self._now)}
        give_up = time.monotonic_ns() + _LONGEST_CATCH_UP_NS
        while True:
            [result] = self._model.exchange([advance])
            check_result(advance, result)
            check_advance(result, self._now, advance["until"], self._ports)
            self._now, self._next = result["now"], result.get("next", result["now"] + _IDLE_NS)
            for frame in result.get("frames") or ():
                self._interfaces.send(frame["port"], frame["frame"])
            for kind, reports in self._reports.items():
                reports += [item | {"time": 0} for item in result.get(kind) or ()]
            if self._now == advance["until"]:
                return
            if time.monotonic_ns() > give_up:
                # The model is slower than the time that it simulates. It loses that time, and stays responsive.
                self._zero += advance["until"] - self._now
                return
