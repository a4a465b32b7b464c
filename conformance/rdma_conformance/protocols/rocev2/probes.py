"""Measuring the parameters of a RoCEv2 profile."""

from functools import partial

from rdma_conformance.protocols.common.measuring import Laboratory, Measurement, Probes, largest
from rdma_conformance.protocols.rocev2.steps.setup import connect

_MOST_FETCHES = 255


def _most_fetches(parameter: str, setting: str, role: str) -> Measurement:
    def measure(lab: Laboratory) -> int:
        def takes(count: int) -> bool:
            return lab.accepts(partial(connect, settings={setting: count}), **{parameter: count})

        return largest(range(1, _MOST_FETCHES + 1), takes)

    measure.__doc__ = f"The largest {setting} that a QP accepts."
    return Measurement(parameter, measure, "less", role=role)


PROBES = Probes(
    measurements=(
        _most_fetches("max_qp_init_rd_atom", "max_rd_atomic", "requester"),
        _most_fetches("max_qp_rd_atom", "max_dest_rd_atomic", "responder"),
    )
)
