"""The steps of MetaRoCE scenarios.

The steps in `responder/` send to the device and follow what they sent in a `Script`. Those in `requester/`, `paths/`
and `congestion/` post work on the device, and `steering` decides what the suite's receiver does with its packets.
"""

from rdma_conformance.protocols.metaroce.peer.connection import Connection
from rdma_conformance.protocols.metaroce.peer.lockstep import Lockstep, Locksteps, lockstep_of
from rdma_conformance.protocols.metaroce.peer.peer import connection_of
from rdma_conformance.protocols.metaroce.peer.script import Script
from rdma_conformance.runner.steps import steps_may_take

steps_may_take(Connection, connection_of)
steps_may_take(Lockstep, lockstep_of)
steps_may_take(Locksteps)
steps_may_take(Script)
