"""The Ethernet frame check sequence, which some captures keep and some packet brokers compute anew."""

from zlib_ng.zlib_ng import crc32

FCS_BYTES = 4

_RESIDUE = 0x2144DF1C
_LONGEST_USUAL_SLICE = 512


def ends_in_fcs(frame: bytes) -> bool:
    return crc32(frame) == _RESIDUE


def was_sliced(frame: bytes, packet_end: int) -> bool:
    """Whether a packet broker cut the frame before `packet_end` and put a new FCS where the packet should go on.

    A packet that ends with the frame has lost only its last four bytes to the FCS. A sender that computes its CRC over
    the whole frame looks the same, so a long frame of that kind is left to be blamed.
    """
    if packet_end <= len(frame) - FCS_BYTES or packet_end == len(frame) > _LONGEST_USUAL_SLICE:
        return False
    return ends_in_fcs(frame)
