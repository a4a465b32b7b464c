"""A waveform for a failing vector.

Recording a whole run would slow it down and fill the disk, and standard Verilog opens one dump file for each
simulation. So the vector is repeated in a simulator of its own, which records everything.
"""

import shlex
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

from rdma_conformance.devices.base import VERSION, WAVEFORM_VARIABLE, DeviceHandle
from rdma_conformance.devices.opening import greet, open_device
from rdma_conformance.errors import DeviceError, InputError
from rdma_conformance.judging.findings import Test

MANY_WAVEFORMS = 20
"""One bug can fail hundreds of vectors. After this many, only a failure of a further requirement is recorded."""
_STARTED_BY_THE_SUITE = ("exec:", "tcp:launch:")


class Recorder:
    def __init__(self, address: str, timeout: float) -> None:
        self._address, self._timeout = address, timeout
        self._kind = next((kind for kind in _STARTED_BY_THE_SUITE if address.startswith(kind)), "")
        self._can_record: bool | None = None if self._kind else False
        self._count = 0
        self._requirements: set[str] = set()

    def add_waveform(
        self, test: Test, logs: Path, device: DeviceHandle, run: Callable[[DeviceHandle, Path], Test]
    ) -> None:
        """Put it in `logs`, and give the test its epoch. `run` repeats the vector that `device` has just failed."""
        broken = {finding["requirement"] for finding in test["findings"]}
        if (self._count >= MANY_WAVEFORMS and broken <= self._requirements) or not self._offers(device):
            return
        self._count += 1
        self._requirements |= broken
        logs.mkdir(parents=True, exist_ok=True)
        note = logs / "no-waveform.txt"
        for stale in [note, *logs.glob("waveform.*")]:
            stale.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=logs) as scratch:
            try:
                again = self._repeat(run, Path(scratch))
            except (DeviceError, InputError) as error:
                self._can_record = False
                cause = str(error).partition("\n")[0]
                note.write_text(f"The second simulator, for recording this vector, did not start: {cause}\n", "utf-8")
                return
            if again["findings"] != test["findings"]:
                note.write_text(_ended_otherwise(again), "utf-8")
                return
            for path in Path(scratch).iterdir():
                shutil.move(path, logs / path.name)
        if "epoch" in again:
            test["epoch"] = again["epoch"]

    def _offers(self, device: DeviceHandle) -> bool:
        if self._can_record is None:
            try:
                self._can_record = device.exchange([{"op": "hello", "version": VERSION}])[0].get("waveforms") is True
            except DeviceError:
                return False  # The next vector finds the device gone, and says why.
        return self._can_record

    def _repeat(self, run: Callable[[DeviceHandle, Path], Test], folder: Path) -> Test:
        setting = shlex.quote(f"{WAVEFORM_VARIABLE}={folder / 'waveform'}")
        address = f"{self._kind}env {setting} {self._address.removeprefix(self._kind)}"
        with open_device(address, self._timeout) as recording:
            greet(recording)
            return run(recording, folder)


def _ended_otherwise(again: Test) -> str:
    return (
        "This vector was repeated in a new simulator to record its waveform, and did not fail in the same way there.\n"
        f"Its outcome there: {again['outcome']}. {again.get('cause', '')}\n"
        "The design may keep state across a reset, or make random choices that do not follow from the seed.\n"
        "To see the failure, record the whole run.\n"
    )
