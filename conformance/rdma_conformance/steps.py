"""All that a user's own step needs. These names stay in later releases; docs/guides/scenarios.md describes them."""

from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.outcomes import Broken, NotJudged, Unsupported
from rdma_conformance.runner.own_steps import step
from rdma_conformance.wire.packet import Packet

__all__ = ["Bench", "Broken", "NotJudged", "Packet", "Unsupported", "step"]
