"""What the pcapng specification asks of readers and writers."""

import struct

import pytest

from rdma_conformance.captures import pcapng
from tests.captures.builders import block, enhanced, interface, section, write


def flagged(frame, flags, order):
    head = struct.pack(order + "5I", 0, 0, 0, len(frame), len(frame))
    return block(6, head + frame + bytes(-len(frame) % 4) + struct.pack(order + "HHI4x", 2, 4, flags), order)


@pytest.mark.parametrize("order", "<>")
def test_a_frame_that_the_capturing_card_marked_as_damaged_is_left_out(check, order):
    start = section(order) + interface(order=order) + enhanced(write("mrc"), order=order)
    inbound, wrong_fcs = 1, 1 << 24
    assert check(start + flagged(write("mrc", 1, bad_crc=True), inbound, order)).code == 1
    done = check(start + flagged(write("mrc", 1, bad_crc=True), inbound | wrong_fcs, order))
    assert done.code == 0
    assert "marked as damaged on the link: 1" in done.out


def test_a_block_that_a_crash_left_unfinished_is_not_judged(check):
    unfinished = enhanced(write("mrc", 1))[:-100] + bytes(100)
    done = check(section() + interface() + enhanced(write("mrc")) + unfinished)
    assert done.code == 0
    assert "two lengths differ" in done.out


def test_another_major_version_is_refused(check):
    done = check(block(0x0A0D0D0A, struct.pack("<IHHq", 0x1A2B3C4D, 2, 0, -1)) + interface() + enhanced(write("mrc")))
    assert done.code == 2
    assert "version 2" in done.err


def test_a_comment_that_is_cut_stays_utf_8():
    header = pcapng.section_header(["a" + "é" * 40_000])
    (length,) = struct.unpack_from("<H", header, 26)
    assert header[28 : 28 + length].decode().endswith("é")


def test_an_empty_frame_that_only_keeps_the_numbering_is_no_short_snap_length(check):
    placeholder = block(6, struct.pack("<5I", 0, 0, 0, 0, 60))
    done = check(section() + interface() + placeholder + enhanced(write("mrc")))
    assert done.code == 0
    assert "empty frames" in done.out
    assert "snap length" not in done.out + done.err
