"""Which packets of a capture belong together: the requests to one QP, and the SACKs and NACKs that answer them."""

from rdma_conformance.protocols.common.capture import Connections
from rdma_conformance.wire.packet import Fields

_REPLY_HEADERS = ("seth", "neth")


def _responder(fields: Fields, is_forward: bool) -> tuple[bool, int]:
    """Which of the two endpoints responds, and the 16 bits of its QP that a reply names."""
    qp = fields["bth.dqp"] & 0xFFFF
    for header in _REPLY_HEADERS:
        if f"{header}.spdcid" in fields:
            # A reply names both QPs, in either order, and goes to the requester's.
            return not is_forward, fields[f"{header}.spdcid"] ^ fields[f"{header}.dpdcid"] ^ qp
    return is_forward, qp


CONNECTIONS = Connections(
    [f"{header}.{name}" for header in _REPLY_HEADERS for name in ("spdcid", "dpdcid")], _responder
)
