"""A wire without a cable: a model whose clock runs on while the suite's stands still, by seeded amounts."""

import random

from rdma_conformance.devices.base import DeviceHandle

KINDS = ("frames", "completions", "events")


class StallingWire(DeviceHandle):
    """Before most requests the host stalls for a moment, and now and then for longer than a usual timeout."""

    timing_error_ns = 300_000

    def __init__(self, model, seed=0):
        self._model, self._random = model, random.Random(seed)
        self._now = self._ahead = 0
        self._waiting = []

    def exchange(self, ops):
        if ops[0]["op"] not in ("hello", "reset") and any(op["op"] != "advance" for op in ops):
            self._stall(self._random.randrange(40_000_000 if self._random.random() < 0.05 else 200_000))
        return [self._carry_out(op) for op in ops]

    def real_ns(self):
        return self._now + self._ahead

    def close(self):
        self._model.close()

    def _stall(self, nanoseconds):
        until = self.real_ns() + nanoseconds
        while self.real_ns() < until and len(self._waiting) < 200:
            self._waiting.append(self._model.advance(until))
            self._ahead = self._waiting[-1]["now"] - self._now

    def _carry_out(self, op):
        if op["op"] == "reset":
            self._now, self._ahead, self._waiting = 0, 0, []
        if op["op"] != "advance":
            return self._model.exchange([op])[0]
        results, self._waiting = [each for each in self._waiting if any(map(each.get, KINDS))], []
        if not results:
            results = [self._model.advance(op["until"] + self._ahead)]
            self._now = results[0]["now"] - self._ahead
        outputs = {
            kind: [item | {"time": self._now} for each in results for item in each.get(kind, ())] for kind in KINDS
        }
        return {"now": self._now, **outputs}
