"""The device protocol in a cocotb test: the suite's clock is the simulator's, less the time of the last reset."""

import contextlib
import inspect
import os
from collections import defaultdict
from collections.abc import Coroutine, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

import cocotb
from cocotb.queue import Queue
from cocotb.simtime import get_sim_time
from cocotb.triggers import Event, First, Timer

from rdma_conformance.adapter.results import unsupported
from rdma_conformance.adapter.rtl.axi_stream import AxiStream
from rdma_conformance.devices import tcp
from rdma_conformance.devices.base import DEFAULT_TIMEOUT, Op, Result
from rdma_conformance.devices.lines import encode_line
from rdma_conformance.devices.python import without_unwanted_depths
from rdma_conformance.devices.server import read_requests
from rdma_conformance.errors import InputError

TRANSCRIPT_VARIABLE = "RDMA_CONFORM_TRANSCRIPT"
RECORDING_VARIABLE = "RDMA_CONFORM_RECORDING"
"""Set by `launch` to the waveform of the whole run, if there is one."""
RECORDS_ON_REQUEST_VARIABLE = "RDMA_CONFORM_RECORDS_ON_REQUEST"
"""Set by `launch` otherwise, since it then records a waveform when the suite asks for one."""
_FRAME_OVERHEAD = 24


class Bridge:
    """Carries out `deliver` and `advance`, and plays each port's MAC. All other operations go to an adapter."""

    def __init__(
        self, into: Sequence[AxiStream], out_of: Sequence[AxiStream], link_gbps: int, waveform: Path | None = None
    ) -> None:
        """A stream into the design and one out of it for each port. Every vector's folder links to `waveform`."""
        self._into, self._out_of, self._link_gbps = into, out_of, link_gbps
        recording = os.environ.get(RECORDING_VARIABLE)
        self._waveform = waveform or (Path(recording) if recording else None)
        self._epoch = 0
        self._tasks: list[Any] = []
        self._arriving: list[Any] = []
        self._outputs: dict[str, list[dict[str, Any]]] = defaultdict(list)
        self._has_output = Event()
        self._log: IO[str] | None = None

    @property
    def now(self) -> int:
        return _picoseconds() // 1000 - self._epoch

    def emit(self, kind: str, **members: Any) -> None:
        """Report one of the `completions` or `events` at this instant."""
        self._outputs[kind].append({"time": self.now, **members})
        self._has_output.set()

    def start(self, coroutine: Coroutine[Any, Any, None]) -> None:
        """Run a monitor until the next reset."""
        self._tasks.append(cocotb.start_soon(coroutine))

    def log(self, text: str) -> None:
        """Add a line with the simulator's time to the vector's log."""
        if self._log:
            print(f"{_picoseconds() / 1000:>16,.3f} ns  {text}", file=self._log, flush=True)

    async def serve(self, adapter: object) -> None:
        """Until the suite is done. The adapter is like a `python:` device, but only its `reset` may be `async`."""
        with _channel() as (requests, replies):
            for ops in read_requests(requests):
                replies.write(encode_line({"results": [await self._carry_out(adapter, op) for op in ops]}))
                replies.flush()
        self._end_vector()

    async def _carry_out(self, adapter: object, op: Op) -> Result:
        name = op["op"]
        if name == "advance":
            return await self._advance(op["until"])
        if name == "deliver":
            for frame in op["frames"]:
                self._arriving[frame["port"]].put_nowait(frame["frame"])
            return {}
        if name.startswith("_") or not hasattr(adapter, name):
            return unsupported(f"the operation {name}")
        method = getattr(adapter, name)
        arguments = {key: value for key, value in op.items() if key != "op"}
        if name == "create_qp":
            arguments = without_unwanted_depths(method, arguments)
        if name == "hello":
            return {"attached": "rtl", "waveforms": RECORDS_ON_REQUEST_VARIABLE in os.environ, **method(**arguments)}
        if name != "reset":
            return method(**arguments) or {}
        self._end_vector()
        result = method(**arguments)
        result = await result if inspect.isawaitable(result) else result
        await self._begin_vector(Path(op["dir"]))
        return {**(result or {}), "epoch": self._epoch}

    async def _advance(self, until: int) -> Result:
        left = (self._epoch + until) * 1000 - _picoseconds()
        if left > 0 and not self._outputs:
            self._has_output.clear()
            await First(Timer(left, "ps"), self._has_output.wait())
        outputs, self._outputs = self._outputs, defaultdict(list)
        return {"now": self.now, **outputs}

    async def _begin_vector(self, folder: Path) -> None:
        await Timer(1000 - _picoseconds() % 1000, "ps")
        self._epoch = _picoseconds() // 1000
        self._outputs.clear()
        folder.mkdir(parents=True, exist_ok=True)
        self._log = (folder / "frames.log").open("w")
        if self._waveform:
            link = folder / self._waveform.name
            link.unlink(missing_ok=True)
            link.symlink_to(os.path.relpath(self._waveform.resolve(), folder.resolve()))
        self._arriving = [Queue() for _ in self._into]
        for port in range(len(self._into)):
            leaving = Queue()
            self.start(self._feed(port))
            self.start(self._collect(port, leaving))
            self.start(self._serialise(port, leaving))

    def _end_vector(self) -> None:
        while self._tasks:
            self._tasks.pop().cancel()
        for stream in self._into:
            stream.idle()
        if self._log:
            self._log.close()
            self._log = None

    async def _feed(self, port: int) -> None:
        while True:
            frame = await self._arriving[port].get()
            self.log(f"port {port} in   {len(frame)} bytes")
            await self._into[port].send(frame)

    async def _collect(self, port: int, leaving: Any) -> None:
        while True:
            leaving.put_nowait(await self._out_of[port].receive())

    async def _serialise(self, port: int, leaving: Any) -> None:
        while True:
            frame = await leaving.get()
            self.log(f"port {port} out  {len(frame)} bytes")
            self.emit("frames", port=port, frame=frame)
            await Timer(-(-8 * (len(frame) + _FRAME_OVERHEAD) // self._link_gbps), "ns")


def _picoseconds() -> int:
    return round(float(get_sim_time("ps")))


@contextlib.contextmanager
def _channel() -> Iterator[tuple[IO[bytes], IO[bytes]]]:
    if transcript := os.environ.get(TRANSCRIPT_VARIABLE):
        with open(transcript, "rb") as requests, open(f"{transcript}.replies", "wb") as replies:
            yield requests, replies
    elif address := os.environ.get(tcp.CONNECT_VARIABLE):
        peer = tcp.connect(tcp.SocketAddress.parse(address), DEFAULT_TIMEOUT)
        with peer, peer.makefile("rb") as incoming, peer.makefile("wb") as outgoing:
            yield incoming, outgoing
    else:
        raise InputError(f"set {tcp.CONNECT_VARIABLE} to a run's HOST:PORT, or {TRANSCRIPT_VARIABLE} to a transcript")
