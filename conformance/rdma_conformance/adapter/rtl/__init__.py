"""A bridge between the suite and a design under cocotb."""

from rdma_conformance.adapter.rtl.axi_stream import AxiStream
from rdma_conformance.adapter.rtl.bridge import Bridge
from rdma_conformance.adapter.rtl.launcher import launch

__all__ = ["AxiStream", "Bridge", "launch"]
