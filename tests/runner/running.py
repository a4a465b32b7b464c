"""Running single vectors on a model, in this process."""

from rdma_conformance.devices.opening import choose_profiles, greet
from rdma_conformance.devices.python import PythonDevice
from rdma_conformance.runner.execute import run_vector
from rdma_conformance.vectors import is_long, load_vectors


def run_on(model, vector):
    device, protocol = PythonDevice(lambda: model), vector["protocol"]
    return run_vector(vector, device, choose_profiles(greet(device), protocol)[protocol]).test


def first_vector(protocol, prefix):
    vectors = load_vectors(protocol).vectors
    return next(vector for vector in vectors if vector["id"].startswith(f"{protocol}/{prefix}") and not is_long(vector))


def followed_by(vector, name, arguments, **beside):
    return vector | {"steps": [*vector["steps"], {"step": name, "arguments": arguments, **beside}]}


def a_write(protocol):
    """A vector in which the device sends data."""
    return first_vector(protocol, {"mrc": "requester/window/stops", "metaroce": "requester/sack/last-bits"}[protocol])


def an_arrival(protocol):
    """A vector in which it takes data."""
    return first_vector(protocol, {"mrc": "responder/immediate", "metaroce": "responder/writes"}[protocol])
