"""In real time, a failure stands only if the frames show it whatever their times."""

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.execute import run_vector
from rdma_reference.device import Device
from tests.runner.running import a_write


class WrongFirstCrc(Device):
    def reset(self, **arguments):
        self.has_sent = False
        return super().reset(**arguments)

    def advance(self, until):
        result = super().advance(until=until)
        for output in result.get("frames", ()):
            if not self.has_sent:
                output["frame"] = output["frame"][:-1] + bytes([output["frame"][-1] ^ 1])
            self.has_sent = True
        return result


def test_a_failure_stands_though_its_frame_is_older_than_all_that_a_trace_keeps(monkeypatch):
    monkeypatch.setattr("rdma_conformance.runner.driver.MAX_HISTORY", 1)
    device = PythonDevice(WrongFirstCrc)
    profile = choose_profiles(greet(device), "mrc")["mrc"]
    device.timing_error_ns = 1
    test = run_vector(a_write("mrc"), device, profile).test
    assert "mrc/6.2.2.1/icrc" in [finding["requirement"] for finding in test["findings"]]
