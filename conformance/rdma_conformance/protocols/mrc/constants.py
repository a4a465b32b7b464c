"""The specification's numbers and its arithmetic, for the rules and the peers alike."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from rdma_conformance.protocols.ib.transport import ROCE_PORT
from rdma_conformance.spec.catalogue import Catalogue
from rdma_conformance.spec.profile import Profile

MPR_UNIT = 128
BITMAP_BITS = 64
FULL_BITMAP = (1 << BITMAP_BITS) - 1
NOMINAL_HEADER_BYTES = 40
WRITE_OVERHEAD = 44 + NOMINAL_HEADER_BYTES
"""What a write packet without TSETH and immediate counts in a window, besides its payload."""
BYTE_COUNT_UNIT = 256
TICK_NS = 128
TIMEOUT_UNIT_NS = 1024
LONGEST_TIMEOUT_NS = TIMEOUT_UNIT_NS << 24
INFINITE_RETRIES = 25
ENDPOINT_QPN = 2

NO_MARK, SKIP, ALWAYS_SKIP = 0, 1, 2
TRIMMED, TRIMMED_LAST_HOP, PSN_OUTSIDE_WINDOW, UNEXPECTED_EVENT = 0x01, 0x02, 0x0B, 0x19
TRIMS = frozenset({TRIMMED, TRIMMED_LAST_HOP})
SHORTAGES = frozenset({0x06, 0x07, 0x0A})
NACK_REASONS = SHORTAGES | TRIMS | {PSN_OUTSIDE_WINDOW, UNEXPECTED_EVENT}
PORT_STATUS, EV_PROBE = 0, 1

CONTROL = frozenset({"sack", "nack", "probe", "endpoint_request", "endpoint_response"})


def signed16(value: int) -> int:
    return ((value + 0x8000) & 0xFFFF) - 0x8000


def byte_count(nominal_bytes: int) -> int:
    """The units of rcvd_bytes, before they wrap."""
    return -(-nominal_bytes // BYTE_COUNT_UNIT)


def entropy(label: int, port: int, layout: str) -> int:
    label &= 0xFFFF
    return port << 16 | label if layout == "port-high" else label << 16 | port


def mirrored(bitmap: int) -> int:
    return int(f"{bitmap:064b}"[::-1], 2)


def in_bit_order(bitmap: int, reading: str) -> int:
    """Between the order on the wire, by the reading of bitmap-bit-order, and that with the first packet in bit 0."""
    return mirrored(bitmap) if reading == "high-first" else bitmap


def above_cumulative(bitmap: int, sack_offset: int) -> int:
    """A bitmap moved so that bit 0 stands for the PSN after the cumulative one."""
    return bitmap << sack_offset - 1 if sack_offset > 0 else bitmap >> 1 - sack_offset


def first_msn(readings: Mapping[str, str]) -> int:
    return 0 if readings["first-msn"] == "zero" else 1


def first_rqmsn(readings: Mapping[str, str]) -> int:
    return {"zero": 0, "one": 1}.get(readings["first-rqmsn"], first_msn(readings))


def default_settings(catalogue: Catalogue, readings: Mapping[str, str], profile: Profile | None) -> dict[str, Any]:
    """What the settings are after a reset."""
    port = {"udp_port": ROCE_PORT} if readings["default-udp-port"] == "port-4791" else {}
    return _defaults(catalogue) | port | (profile.own_defaults if profile else {})


@cache
def _defaults(catalogue: Catalogue) -> dict[str, Any]:
    return {name: entry.get("default") for name, entry in catalogue.names["settings"].items()}
