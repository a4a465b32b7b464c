"""Conformance suite for the OCP MRC and MetaRoCE RDMA transports."""

__version__ = "0.3.0"
