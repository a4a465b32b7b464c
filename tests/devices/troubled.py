"""The reference with trouble around it: `python -m tests.devices.troubled TROUBLE [VECTOR]`, or a `python:` factory."""

import os
import signal
import sys
import time
from pathlib import Path

from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.devices.server import serve
from rdma_reference.device import Device


class Troubled(Device):
    """The trouble comes in one vector, or in all if none is named."""

    def __init__(self, trouble, only=None):
        super().__init__()
        self.trouble, self.only, self.active = trouble, only, False

    def reset(self, **arguments):
        self.active = self.only in (None, arguments["vector"])
        if log := os.environ.get("TROUBLED_LOG"):
            with Path(log).open("a") as file:
                print(os.getpid(), arguments["vector"], file=file)
        if self.trouble == "slow":
            time.sleep(0.05)
        return super().reset(**arguments)

    def advance(self, until):
        result = super().advance(until=until)
        return getattr(self, self.trouble)(result) or result if self.active else result

    def slow(self, result):
        pass

    def crash(self, result):
        print("assertion failed in rx_fifo.c", file=sys.stderr, flush=True)
        os._exit(9)

    def blab(self, result):
        raise RuntimeError(f"the licence {os.environ['LICENSE_KEY']} is in use by {os.environ['SEAT']}")

    def killed(self, result):
        os.kill(os.getpid(), signal.SIGKILL)

    def raises(self, result):
        raise ZeroDivisionError("in the model")

    def hang(self, result):
        while True:
            time.sleep(0.05)

    def banner(self, result):
        os.write(1, b"Simulator 3.1 \x1b[2J ready\n")

    def stall(self, result):
        return {"now": 0}

    def flood(self, result):
        return result | {"frames": [{"time": result["now"], "port": 0, "frame": bytes(60)}] * 15_000}

    def time_travel(self, result):
        return result | {"now": result["now"] + 10**15}

    def wrong_port(self, result):
        return result | {"frames": [{"time": result["now"], "port": 99, "frame": bytes(60)}]}

    def corrupt(self, result):
        for frame in result.get("frames", ()):
            frame["frame"] = frame["frame"][:-1] + bytes([frame["frame"][-1] ^ 1])


class Mute(Device):
    """Does everything but send."""

    def advance(self, until):
        while (result := super().advance(until=until)).pop("frames", None) and result["now"] < until:
            if result.get("completions") or result.get("events"):
                break
        return result


def raising():
    return Troubled("raises")


def hanging():
    return Troubled("hang")


def corrupting():
    return Troubled("corrupt")


def slow():
    return Troubled("slow")


def exiting():
    return Troubled("crash")


if __name__ == "__main__":
    serve(PythonDevice(lambda: Troubled(*sys.argv[1:])), sys.stdin.buffer, sys.stdout.buffer)
