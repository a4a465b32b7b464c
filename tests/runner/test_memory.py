import pytest

from rdma_conformance.devices.opening import choose_profiles, greet, open_device
from rdma_conformance.protocols.registry import protocol
from rdma_conformance.runner.bench import Bench
from rdma_conformance.runner.memory import GUARD
from rdma_conformance.runner.outcomes import Broken


@pytest.fixture
def region():
    device = open_device("reference")
    bench = Bench(protocol("mrc"), device, choose_profiles(greet(device), "mrc")["mrc"], seed=1)
    bench.reset("test", "", 1)
    return bench.memory.region("target", 16, ["remote_write"])


def scribble(region, offset, length):
    """Change the device's memory behind the suite's back, and give what it then holds."""
    data = bytes(byte ^ 0xFF for byte in region.initial(offset, length))
    region.driver.call("write_memory", buffer=region.name, offset=GUARD + offset, data=data)
    return data


@pytest.mark.parametrize(("offset", "where"), [(-1, "-1, outside"), (0, r"\+0, in the"), (16, r"\+16, outside")])
def test_a_stray_byte_is_found_in_the_region_and_in_both_guards(region, offset, where):
    region.expect_no_stray_change()
    scribble(region, offset, 1)
    with pytest.raises(Broken, match=where):
        region.expect_no_stray_change()


def test_a_permitted_write_may_land_in_part_but_not_run_on(region):
    region.permit(4, scribble(region, 4, 4) + b"rest")
    region.expect_no_stray_change()
    scribble(region, 12, 1)
    with pytest.raises(Broken, match=r"target\+12"):
        region.expect_no_stray_change()


def test_missing_data_is_told_from_wrong_data(region):
    with pytest.raises(Broken, match="was not written"):
        region.expect(0, b"expected")
    scribble(region, 0, 8)
    with pytest.raises(Broken, match="holds other bytes"):
        region.expect(0, b"expected")
