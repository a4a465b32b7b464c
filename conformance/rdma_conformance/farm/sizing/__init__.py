"""Predict a farm job's peak memory from its history and, where that is weak, from a code model.

It is a planning aid: a job can always need more than it did before. Importing this loads neither PyTorch nor psutil.
"""

from rdma_conformance.farm.sizing.forecast import Estimate
from rdma_conformance.farm.sizing.jobs import Job, Peak
from rdma_conformance.farm.sizing.monitor import PeakMonitor
from rdma_conformance.farm.sizing.sizer import Sizer, Sizing
from rdma_conformance.farm.sizing.units import format_memory, parse_memory

__all__ = [
    "Estimate",
    "Job",
    "Peak",
    "PeakMonitor",
    "Sizer",
    "Sizing",
    "format_memory",
    "parse_memory",
]
