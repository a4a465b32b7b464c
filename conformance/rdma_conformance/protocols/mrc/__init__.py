"""OCP Multipath Reliable Connection 1.0: the rules, the two peers and the steps of its scenarios."""

from rdma_conformance.judging.protocols import Protocol
from rdma_conformance.protocols.mrc.migration import UPGRADES
from rdma_conformance.protocols.mrc.peer.peer import MrcPeer
from rdma_conformance.protocols.mrc.rules.endpoint import EndpointRules

# mrc.h gives a QP one address vector, and section 11.5 shows one address on all planes.
PROTOCOL = Protocol(
    rules=EndpointRules, peer=MrcPeer, stray_write="6.3.1/direct-placement", upgrades=UPGRADES, one_address=True
)
