"""Where a session's device lives: in this process, or in a supervised child if its code could end this one."""

from typing import Any, Protocol

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.devices.greeting import Greeting, introduce
from rdma_conformance.devices.opening import needs_supervision, open_device
from rdma_conformance.devices.supervision import Lost, Supervised
from rdma_conformance.errors import DeviceError
from rdma_conformance.runner.execute import not_run
from rdma_conformance.session.worker import Finished, Settings, Worker
from rdma_conformance.vectors import Vector


class Station(Protocol):
    def greet(self) -> Greeting:
        """Raises DeviceError, with the end of the device's log."""

    def run(self, settings: Settings, vector: Vector) -> Finished:
        """On the device that was greeted, or on a new one after an error or a `close`."""

    def close(self) -> None: ...


def station_for(address: str, timeout: float) -> Station:
    return _InChild(address, timeout) if needs_supervision(address) else _Here(address, timeout)


def lost_with_its_process(vector: Vector, lost: Lost) -> Finished:
    return Finished(not_run(vector, "error", str(lost)) | lost.details())


class _Here:
    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._device: DeviceHandle | None = None
        self._worker: Worker | None = None

    def greet(self) -> Greeting:
        device = self._device = open_device(self._address, self._timeout)
        try:
            return introduce(device, self._address)
        except DeviceError as error:
            self.close()
            raise DeviceError(f"{error}\n{device.log_tail()}".strip()) from None

    def run(self, settings: Settings, vector: Vector) -> Finished:
        if self._worker is None:
            self._worker, self._device = Worker(settings, self._device), None
        return self._worker.run(vector)

    def close(self) -> None:
        in_use, self._worker, self._device = self._worker or self._device, None, None
        if in_use:
            in_use.close()


class _InChild:
    """The child runs whole vectors, so a model's operations stay plain function calls."""

    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._child: Supervised | None = None

    def greet(self) -> Greeting:
        try:
            greeting: Greeting = self._call("greet")
        except Lost as lost:
            raise DeviceError(f"{lost}\n{lost.log}".strip()) from None
        return greeting

    def run(self, settings: Settings, vector: Vector) -> Finished:
        try:
            finished: Finished = self._call("run", settings, vector)
        except Lost as lost:
            return lost_with_its_process(vector, lost)
        return finished

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            child.stop()

    def _call(self, method: str, *arguments: Any) -> Any:
        if self._child is None or self._child.has_stopped:
            station = _Here(self._address, self._timeout)
            self._child = Supervised(lambda name, *rest: getattr(station, name)(*rest), station.close)
        return self._child.call(method, *arguments)
