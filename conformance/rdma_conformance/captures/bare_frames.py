"""Frames that carry a transport without IP. They have no length field, so all that is added to them reads as theirs."""

from enum import Enum, auto

from rdma_conformance.captures.fcs import FCS_BYTES, ends_in_fcs
from rdma_conformance.captures.links import VLAN_TAGS
from rdma_conformance.wire.codec import Codec
from rdma_conformance.wire.model import MIN_FRAME_BYTES
from rdma_conformance.wire.packet import Packet, Problem

_TAG_BYTES = 4
_ADDRESSES = 12


class _Fcs(Enum):
    UNKNOWN = auto()
    KEPT = auto()
    REMOVED = auto()


class BareFrames:
    """Those of one file. Its whole frames show whether the capture keeps the FCS, which a cut one cannot."""

    def __init__(self) -> None:
        self._fcs = _Fcs.UNKNOWN
        self._longest = 0

    def as_sent(self, codec: Codec, packet: Packet) -> Packet | None:
        """Without an FCS, and without the VLAN tags by which a switch may have lengthened a frame of the least size."""
        frame, snapped = packet.raw, packet.snapped
        if self._may_be_sliced(packet):
            packet.problem, packet.crc_ok = Problem.SNAPPED, None
            return packet
        if not snapped and ends_in_fcs(frame):
            frame, self._fcs = frame[:-FCS_BYTES], _Fcs.KEPT
        elif not snapped and self._fcs is _Fcs.UNKNOWN:
            self._fcs = _Fcs.REMOVED
        elif snapped and self._fcs is _Fcs.KEPT:
            frame, snapped = frame[: len(frame) + snapped - FCS_BYTES], max(0, snapped - FCS_BYTES)
        while _is_tagged(frame) and len(frame) + snapped - _TAG_BYTES >= MIN_FRAME_BYTES:
            frame = frame[:_ADDRESSES] + frame[_ADDRESSES + _TAG_BYTES :]
        found = packet if (frame, snapped) == (packet.raw, packet.snapped) else codec.decode(frame, snapped)
        if found and snapped and self._fcs is _Fcs.UNKNOWN:
            found.problem = found.problem or Problem.SNAPPED
        return found

    def _may_be_sliced(self, packet: Packet) -> bool:
        """Whether a packet broker may have cut it without a word.

        A transport has whole words and follows 14 bytes of Ethernet, whereas brokers cut frames to whole words. And no
        frame of a sliced capture is longer than the slice.
        """
        size = len(packet.raw)
        self._longest = max(self._longest, size)
        fits_a_slice = size == self._longest > MIN_FRAME_BYTES + FCS_BYTES + 2 * _TAG_BYTES and not size % 4
        return fits_a_slice and not (packet.snapped or packet.crc_ok)

    def is_damaged(self, frame: bytes, snapped: int) -> bool:
        return self._fcs is _Fcs.KEPT and not snapped and not ends_in_fcs(frame)


def _is_tagged(frame: bytes) -> bool:
    return int.from_bytes(frame[_ADDRESSES : _ADDRESSES + 2]) in VLAN_TAGS
