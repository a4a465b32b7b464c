"""A device that names its own addresses at a reset is held to those, and no longer to the ones that it was offered."""

import pytest

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import load_vectors
from rdma_reference.device import Device

OWN_MAC = "02:aa:bb:cc:dd:01"


def findings_of(protocol, uses_it):
    class NamesItsMac(Device):
        def reset(self, ports, **arguments):
            named = [ports[0] | {"mac": OWN_MAC}, *ports[1:]]
            super().reset(ports=named if uses_it else ports, **arguments)
            return {"ports": named}

    device = PythonDevice(lambda: NamesItsMac(protocols=[protocol], parameters={"ports": 1}), 30)
    profile = choose_profiles(greet(device), protocol)[protocol]
    vector = next(each for each in load_vectors(protocol).vectors if each["id"].startswith(f"{protocol}/requester/"))
    test = run_vector(vector, device, profile, strict=True).test
    return test["outcome"], {finding.get("field") for finding in test.get("findings", ())}


@pytest.mark.parametrize("protocol", ["mrc", "rocev2"])
def test_a_device_has_to_send_from_the_address_that_it_named(protocol):
    assert findings_of(protocol, uses_it=True) == ("pass", set())
    assert findings_of(protocol, uses_it=False) == ("fail", {"eth.src"})
