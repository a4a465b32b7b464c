"""The suite as a pytest plugin: `pytest --rdma-device D` gives one item for each vector. Inert without that option."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("rdma-conformance")
    group.addoption("--rdma-device", metavar="D", help="Run the conformance vectors against this device.")
    group.addoption("--rdma-protocol", metavar="NAME", help="Run only this protocol.")
    group.addoption(
        "--rdma-profile",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="A YAML file that says what the device offers.",
    )
    group.addoption(
        "--rdma-select", metavar="GLOB", action="append", default=[], help="Run only the vectors whose id matches."
    )
    group.addoption(
        "--rdma-scenarios", metavar="PATH", type=Path, action="append", default=[], help="Also run your own scenarios."
    )
    group.addoption("--rdma-strict", action="store_true", help="Fail when a SHOULD is broken.")
    group.addoption("--rdma-known-failures", metavar="FILE", type=Path, help="A file of known failures.")
    group.addoption("--rdma-seed", metavar="N", type=int, default=0, help="The seed for all random choices.")
    group.addoption("--rdma-timeout", metavar="SECONDS", type=float, help="How long the device may take to answer.")


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("rdma_device"):
        from rdma_conformance.pytest_items import VectorPlugin

        config.pluginmanager.register(VectorPlugin(config), "rdma-vectors")
