"""The protocols that the suite knows. This is the only module outside a protocol's folder that imports it."""

import importlib
import importlib.util
from functools import cache

from rdma_conformance.protocols.common.measuring import Probes
from rdma_conformance.protocols.common.protocol import Protocol
from rdma_conformance.runner.steps import Step, steps_in


@cache
def protocol(name: str) -> Protocol:
    """Each is imported on first use, so that a run of one does not pay for the others."""
    match name:
        case "metaroce":
            from rdma_conformance.protocols.metaroce.protocol import PROTOCOL
        case "mrc":
            from rdma_conformance.protocols.mrc.protocol import PROTOCOL
        case "rocev2":
            from rdma_conformance.protocols.rocev2.protocol import PROTOCOL
        case _:
            raise LookupError(f"spec/{name}/ has no entry in {__name__}")
    return PROTOCOL


@cache
def steps_of(name: str) -> dict[str, Step]:
    """The common steps and the protocol's own, which replace common ones of the same name."""
    from rdma_conformance.explore import steps as episode_steps
    from rdma_conformance.protocols.common import steps as common_steps

    return steps_in(common_steps) | steps_in(episode_steps) | steps_in(protocol(name).steps)


def probes_of(name: str) -> Probes:
    """A protocol need not have experiments of its own."""
    module = f"{__package__}.{name}.probes"
    probes: Probes = importlib.import_module(module).PROBES if importlib.util.find_spec(module) else Probes()
    return probes
