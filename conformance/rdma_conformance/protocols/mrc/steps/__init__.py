"""The steps of MRC scenarios. Packets go by number: their PSN's distance from the first of the connection.

For a device that responds, `sending` sends and `replies` awaits its answers. For one that requests, `steering` posts
work and steers the suite's responder, and `requests`, `timers`, `spraying` and `congestion` say what has to follow.
"""

from rdma_conformance.protocols.mrc.peer.paths import Paths
from rdma_conformance.protocols.mrc.peer.peer import responder_of
from rdma_conformance.protocols.mrc.peer.responder import ReactiveResponder
from rdma_conformance.runner.steps import steps_may_take

steps_may_take(Paths)
steps_may_take(ReactiveResponder, responder_of)
