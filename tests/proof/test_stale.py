import pytest

from proof.catalogue import Variant
from proof.stale import problems_of, stale_devices
from tests.runs import PROTOCOLS


def test_every_stale_edit_of_a_device_is_listed():
    edits = [
        {"file": "device.py", "old": "no such text", "new": ""},
        {"file": "device.py", "old": "class Device", "new": "class Renamed"},
        {"file": "device.py", "old": "class Renamed", "new": "class Device"},
        {"file": "gone.py", "old": "x", "new": "y"},
    ]
    assert list(problems_of(Variant("mrc", "old", "Old.", edits, caught_by="nothing/here"))) == [
        "device.py holds 'no such text' 0 times, not once",
        "the reference has no gone.py",
        "caught_by: nothing/here matches no vector",
    ]


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_nothing_is_stale(protocol):
    assert list(stale_devices(protocol)) == []
