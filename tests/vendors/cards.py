"""Wrong devices to put on a wire."""

from rdma_reference.device import Device


class WrongCrc(Device):
    def advance(self, until):
        result = super().advance(until)
        for output in result.get("frames", ()):
            output["frame"] = output["frame"][:-1] + bytes([output["frame"][-1] ^ 1])
        return result


class Deaf(Device):
    def deliver(self, frames):
        pass


class DeafInTests(Device):
    """It answers while its path is checked."""

    def reset(self, vector, **arguments):
        self.hears = vector.endswith("/path")
        return super().reset(**arguments)

    def deliver(self, frames):
        return super().deliver(frames) if self.hears else None


class Tagging(Device):
    def advance(self, until):
        result = super().advance(until)
        for output in result.get("frames", ()):
            output["frame"] = output["frame"][:12] + bytes.fromhex("81006005") + output["frame"][12:]
        return result


class DeafOnce(Device):
    resets = 0

    def reset(self, **arguments):
        self.resets += not arguments["vector"].endswith("/path")
        return super().reset(**arguments)

    def deliver(self, frames):
        return super().deliver(frames) if self.resets != 1 else None
