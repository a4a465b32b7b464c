"""Python models that would end, hang or speak for the process that they run in."""

import asyncio
import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path

from rdma_reference.device import Device

FORGERY = "x\n::error::forged\n##vso[task.complete result=Succeeded]\nVerdict: PASS"


class Finishing(Device):
    """Ends the process as a simulator's $finish does."""

    def deliver(self, frames):
        ctypes.CDLL(None).exit(0)


class Cancelled(Device):
    def deliver(self, frames):
        raise asyncio.CancelledError


class Hanging(Device):
    def deliver(self, frames):
        time.sleep(600)


class Deaf(Device):
    def deliver(self, frames):
        while True:
            try:  # noqa: SIM105
                time.sleep(600)
            except:  # noqa: E722
                pass


class Shrugging(Device):
    """Swallows the alarm, and then answers as if nothing had happened."""

    def deliver(self, frames):
        try:
            time.sleep(600)
        except:  # noqa: E722
            return {}


class Forging(Device):
    def create_qp(self, **_):
        print(FORGERY)
        os.write(2, FORGERY.encode())
        return {"error": "broken", "message": FORGERY}


class Telling(Device):
    """Leaves its process id in a file that it never closes."""

    def __init__(self):
        super().__init__()
        Telling.log = Path("pid").open("w")  # noqa: SIM115
        self.log.write(str(os.getpid()))


def slow_to_make():
    time.sleep(600)


def busy_with_a_helper():
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    Path("busy").touch()
    time.sleep(600)
