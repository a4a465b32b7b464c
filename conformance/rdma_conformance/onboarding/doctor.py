"""Exercising an adapter, one check after another."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from rdma_conformance.devices.base import DeviceHandle
from rdma_conformance.devices.opening import choose_profiles, greet, open_device, read_profile_files
from rdma_conformance.errors import DeviceError
from rdma_conformance.onboarding.checks import CHECKS
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.path_check import path_problem
from rdma_conformance.spec.profile import Profile


class Diagnosis(NamedTuple):
    operations: str
    expectation: str
    problem: str | None = None


class Doctor:
    """Each check starts with a reset, and with a new connection if the last one broke."""

    def __init__(self, address: str, timeout: float, logs: Path) -> None:
        self._address, self._timeout, self._logs = address, timeout, logs
        self._device: DeviceHandle | None = None

    def examine(self, protocol: str | None, profile_files: Sequence[Path]) -> Iterator[Diagnosis]:
        files = read_profile_files(profile_files)
        try:
            self._device = open_device(self._address, self._timeout)
            for profile in choose_profiles(greet(self._device), protocol, files).values():
                yield Diagnosis("hello", f"a valid profile for {profile.protocol}")
                for operations, role, check in CHECKS:
                    if role is None or role in profile.roles:
                        yield Diagnosis(operations, check.__doc__ or "", self._problem(check, profile))
                if self._device and self._device.timing_error_ns:
                    problem = path_problem(self._device, profile, self._logs)
                    yield Diagnosis("the wiring", "small and large frames cross the path to each port", problem)
        except DeviceError as error:
            yield Diagnosis("hello", "the device starts and answers", self._close_after(error))
        finally:
            if self._device:
                self._device.close()

    def _problem(self, check: Callable[[Bench], None], profile: Profile) -> str | None:
        if self._device is None:
            self._device = open_device(self._address, self._timeout)
            greet(self._device)
        bench = Bench(protocol(profile.protocol), self._device, profile, seed=0)
        try:
            bench.reset(f"{profile.protocol}/doctor", str(self._logs), seed=0)
            check(bench)
            bench.call_many()
        except (Broken, NotJudged, Unsupported) as reason:
            return str(reason)
        except DeviceError as error:
            return self._close_after(error)
        return None

    def _close_after(self, error: DeviceError) -> str:
        device, self._device = self._device, None
        if device is None:
            return str(error)
        device.close()
        return f"{error}\n{device.log_tail()}".strip()
