"""Playing steps, written as in a scenario, on a device."""

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import FORMAT
from rdma_reference.device import Device


def vector_of(protocol, steps):
    calls = []
    for step in steps:
        (name, arguments), *beside = step.items()
        calls.append({"step": name, "arguments": arguments, **dict(beside)})
    vector = {"format": FORMAT, "id": f"{protocol}/test", "protocol": protocol, "summary": "A test."}
    return vector | {"role": "both", "needs": [], "steps": calls}


def outcome_of(vector, factory=Device):
    with PythonDevice(factory) as device:
        profile = choose_profiles(greet(device), vector["protocol"])[vector["protocol"]]
        test = run_vector(vector, device, profile, strict=True).test
    return test["outcome"], test.get("cause") or next((finding["message"] for finding in test["findings"]), None)
