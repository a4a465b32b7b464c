"""Cutting the payload off a captured frame. It is a customer's data, and no finding needs it."""

from rdma_conformance.wire.packet import Packet

KEPT, REMOVED = "kept", "removed"
"""What the trace of a capture says about its payloads."""
_ETHERNET_HEADER_BYTES = 14


def headers_only(frame: bytes, packet: Packet | None) -> bytes:
    """The frame as a short snap length would have left it. One without a payload keeps its CRC."""
    if packet is None:
        return frame[:_ETHERNET_HEADER_BYTES]
    if packet.encapsulation == "psp":
        return frame[: packet.start]  # The transport's headers are sealed together with the payload.
    end = packet.start + packet.size
    if packet.payload:
        return frame[: max(frame.rfind(packet.payload, packet.start, end), packet.start)]
    return frame[:end]
