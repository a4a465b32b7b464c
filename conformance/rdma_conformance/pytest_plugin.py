"""The suite as a pytest plugin: `pytest --rdma-device D` gives one item for each vector. Inert without that option."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rdma-conformance")
    group.addoption("--rdma-device", metavar="D", help="Run the conformance vectors against this device.")
    group.addoption("--rdma-protocol", metavar="NAME", help="Only this protocol.")
    group.addoption("--rdma-profile", metavar="FILE", type=Path, action="append", default=[], help="A profile.")
    group.addoption("--rdma-select", metavar="GLOB", action="append", default=[], help="Only vectors that match.")
    group.addoption(
        "--rdma-scenarios", metavar="PATH", type=Path, action="append", default=[], help="Also run your own scenarios."
    )
    group.addoption("--rdma-strict", action="store_true", help="A broken SHOULD fails.")
    group.addoption("--rdma-known-failures", metavar="FILE", type=Path, help="Failures that are expected.")
    group.addoption("--rdma-seed", metavar="N", type=int, default=0, help="Seeds all that is random.")
    group.addoption("--rdma-timeout", metavar="SECONDS", type=float, help="How long one reply may take.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("rdma_device"):
        from rdma_conformance.pytest_items import VectorPlugin

        config.pluginmanager.register(VectorPlugin(config), "rdma-vectors")
