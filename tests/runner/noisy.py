"""The reference, but never idle: between its real output it makes noise, at a rate that its link allows."""

from rdma_reference.device import Device

NOISES = ("repeats", "foreign_frames", "events", "completions")


class Noisy(Device):
    def __init__(self, noise, every_ns=100):
        super().__init__()
        self.noise, self.every_ns = getattr(self, noise), every_ns

    def reset(self, **arguments):
        self.due, self.last = 0, {}
        return super().reset(**arguments)

    def advance(self, until):
        result = super().advance(until=min(until, self.due))
        self.last |= {kind: result[kind][-1] for kind in ("frames", "completions") if result.get(kind)}
        if result["now"] == self.due:
            kind, output = self.noise()
            result[kind] = [*result.get(kind, ()), output | {"time": self.due}]
            self.due += self.every_ns
        return result

    def repeats(self):
        return ("frames", self.last["frames"]) if "frames" in self.last else self.foreign_frames()

    def foreign_frames(self):
        return "frames", {"port": 0, "frame": b"\xff" * 12 + b"\x88\xcc" + bytes(46)}

    def events(self):
        return "events", {"event": "temperature"}

    def completions(self):
        return ("completions", self.last["completions"]) if "completions" in self.last else self.events()
