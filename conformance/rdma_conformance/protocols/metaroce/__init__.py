"""MetaRoCE 1.0: the rules that watch an endpoint, the peer that the suite plays, and the steps of its scenarios."""

from rdma_conformance.judging.protocols import Protocol
from rdma_conformance.protocols.metaroce.migration import UPGRADES
from rdma_conformance.protocols.metaroce.peer.peer import MetaRocePeer
from rdma_conformance.protocols.metaroce.rules import MetaRoceRules

PROTOCOL = Protocol(rules=MetaRoceRules, peer=MetaRocePeer, upgrades=UPGRADES, stray_write="2.3/placement")
