"""A device whose frames travel on real interfaces, and whose other operations go to an agent."""

import itertools
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from rdma_conformance.devices.base import VERSION, DeviceHandle, Op, Result
from rdma_conformance.devices.ethernet.interfaces import Interfaces
from rdma_conformance.devices.ethernet.sockets import PREFIX, SocketPorts
from rdma_conformance.devices.replies import check_advance, check_result
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.yaml_files import load_yaml

_LATENCY_SAMPLES = 100
_LATENCY_MARGIN = 2
_DEFAULTS = {"path_latency_ns": 50_000, "vector_seconds": 2}
_POLL_NS = 1_000_000


class WireDevice(DeviceHandle):
    """Its clock runs with the host's during `advance`. It stands still while the suite thinks, and while the agent is
    slower than usual to answer: a software device on a busy host is then not running, and would look silent.

    So nothing that the suite sends is late and the order of events is true, but a duration may have been longer
    than it reads. `runner.real_time` decides what follows from that.
    """

    def __init__(self, path: Path, open_agent: Callable[[str], DeviceHandle]) -> None:
        wiring: dict[str, Any] = _DEFAULTS | load_yaml(path, "wire-device")
        self._path = path
        self._now = self._reset_at = 0
        self._interfaces = _open_ports(wiring["ports"], path)
        self._agent: DeviceHandle | None = None
        try:
            sockets = self._interfaces if isinstance(self._interfaces, SocketPorts) else None
            self._agent = open_agent(sockets.with_paths(wiring["agent"]) if sockets else wiring["agent"])
            _, quick, *_, slow = self._latency_deciles()
            self.timing_error_ns = wiring["path_latency_ns"] + _LATENCY_MARGIN * slow
            self._longest_round_ns = _POLL_NS + quick
        except BaseException as error:
            self.close()
            if isinstance(error, DeviceError):
                raise DeviceError(f"its agent does not answer: {error}\n{self.log_tail()}".strip()) from None
            raise
        self.vector_seconds = wiring["vector_seconds"]

    def exchange(self, ops: list[Op]) -> list[Result]:
        results: list[Result] = []
        own = {"deliver": self._deliver, "advance": self._advance, "reset": self._reset}
        for is_own, group in itertools.groupby(ops, lambda op: op["op"] in own):
            batch = list(group)
            results += [own[op["op"]](op) for op in batch] if is_own else self._ask(*batch)
        return results

    def frames_lost(self) -> int:
        return self._interfaces.dropped()

    def real_ns(self) -> int:
        return time.monotonic_ns() - self._reset_at

    def log_tail(self) -> str:
        return self._agent.log_tail() if self._agent else ""

    def close(self) -> None:
        self._interfaces.close()
        if self._agent:
            self._agent.close()

    def _ask(self, *ops: Op) -> list[Result]:
        assert self._agent
        return self._agent.exchange(list(ops))

    def _latency_deciles(self) -> list[int]:
        """Of the time that it takes to wake up and ask the agent."""
        samples = []
        for _ in range(_LATENCY_SAMPLES):
            start = time.monotonic_ns()
            self._interfaces.wait(1)
            self._ask({"op": "hello", "version": VERSION})
            samples.append(time.monotonic_ns() - start)
        return [round(decile) for decile in statistics.quantiles(samples, n=10)]

    def _reset(self, op: Op) -> Result:
        if len(op["ports"]) > (wired := len(self._interfaces.names)):
            raise DeviceError(f"{self._path} names interfaces for {wired} of the profile's {len(op['ports'])} ports")
        [result] = self._ask(op)
        self._interfaces.await_carrier(len(op["ports"]))
        # Frames of the last vector may still be on their way.
        time.sleep(self.timing_error_ns / 1e9)
        for _ in range(100):
            if not self._interfaces.receive():
                break
        self._interfaces.dropped()
        self._now, self._reset_at = 0, time.monotonic_ns()
        return {key: value for key, value in result.items() if key != "epoch"}

    def _deliver(self, op: Op) -> Result:
        for frame in op["frames"]:
            self._interfaces.send(frame["port"], frame["frame"])
        return {}

    def _advance(self, op: Op) -> Result:
        before, until = self._now, op["until"]
        now, offset, last_round = before, before - time.time_ns(), time.monotonic_ns()
        while True:
            self._interfaces.wait(min(until - now, _POLL_NS))
            this_round = time.monotonic_ns()
            now, last_round = min(now + min(this_round - last_round, self._longest_round_ns), until), this_round
            # The agent first: once it has answered, what a software device owed until now is on the wire.
            reported = self._poll_agent()
            arrivals = self._interfaces.receive()
            if arrivals or reported or now == until:
                break
        self._now = now
        frames = [
            {"time": min(max(arrival.time + offset, before), now), "port": arrival.port, "frame": arrival.frame}
            for arrival in arrivals
        ]
        stamped = {kind: [item | {"time": now} for item in items] for kind, items in reported.items()}
        return {"now": now, "frames": frames, **stamped}

    def _poll_agent(self) -> dict[str, list[dict[str, Any]]]:
        poll = {"op": "advance", "until": 0}
        [result] = self._ask(poll)
        check_result(poll, result)
        if result.get("frames"):
            raise DeviceError("the agent returned frames, which belong on the wire")
        check_advance(result, 0, 0, ports=0)
        return {kind: result[kind] for kind in ("completions", "events") if result.get(kind)}


def _open_ports(names: list[str], path: Path) -> Interfaces | SocketPorts:
    are_sockets = {name.startswith(PREFIX) for name in names}
    if len(are_sockets) > 1:
        raise InputError(f"{path}: the ports are either all interfaces or all of the form {PREFIX}NAME")
    return SocketPorts(names) if True in are_sockets else Interfaces(names)
