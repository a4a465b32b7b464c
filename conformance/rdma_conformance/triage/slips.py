"""The usual mistakes that turn an allowed value into the actual one."""

import re
from collections.abc import Iterator

from rdma_conformance.judging.findings import Finding

_NUMBER = re.compile(r"(0|[1-9]\d{0,80})(?: \(0x[0-9a-f]+\))?")
_RANGE = re.compile(r"(\d{1,80}) to (\d{1,80})")
_BYTES = re.compile(r"(?:[0-9a-f]{2}){4,64}")
_WIDTHS = (8, 16, 24, 32, 64)
_UNITS = (4, 8, 16, 32, 64, 128, 256, 1000, 1024)


def slip_in(finding: Finding) -> str | None:
    """The first that fits, in words. One fit may be chance, so see whether other findings have the same."""
    if "slip" in finding:
        return finding["slip"]
    allowed, actual = finding.get("allowed", ""), finding.get("actual", "")
    if (found := _NUMBER.fullmatch(actual)) and (right := _NUMBER.fullmatch(allowed)):
        return next(_between_numbers(int(right[1]), int(found[1])), None)
    if found and (span := _RANGE.fullmatch(allowed)):
        return {int(span[1]) - 1: "it is one too small", int(span[2]) + 1: "it is one too large"}.get(int(found[1]))
    if len(allowed) == len(actual) and _BYTES.fullmatch(allowed) and _BYTES.fullmatch(actual):
        return next(_between_bytes(bytes.fromhex(allowed), bytes.fromhex(actual)), None)
    return None


def _between_numbers(right: int, found: int) -> Iterator[str]:
    if right == found or max(right, found) <= 1:
        return
    if not found:
        yield "it is zero, as if it were never filled in"
    widths = [bits for bits in _WIDTHS if max(right, found) < 1 << bits]
    size = -(-max(right, found).bit_length() // 32) * 4
    if any(right.to_bytes(bits // 8) == found.to_bytes(bits // 8, "little") for bits in widths):
        yield "its bytes are in the opposite order"
    yield from _between_bytes(right.to_bytes(size), found.to_bytes(size))
    if abs(found - right) == 1:
        yield f"it is one too {'large' if found > right else 'small'}"
    if any(f"{right:0{bits}b}"[::-1] == f"{found:0{bits}b}" for bits in widths):
        yield "its bits are in the opposite order"
    yield from (f"it is cut to its low {bits} bits" for bits in reversed(_WIDTHS) if right % (1 << bits) == found)
    yield from (f"the carry out of its low {bits} bits is lost" for bits in _WIDTHS if right - found == 1 << bits)
    if any(right ^ found == (1 << bits) - 1 for bits in widths):
        yield "every bit is inverted"
    if right and (found == right << 1 or found == right >> 1):
        yield "it is shifted by one bit"
    yield from (f"it is {unit} times too large, as in another unit" for unit in _UNITS if found == right * unit)
    yield from (f"it is {unit} times too small, as in another unit" for unit in _UNITS if found * unit == right)


def _between_bytes(right: bytes, found: bytes) -> Iterator[str]:
    if not any(found):
        yield "it is zero, as if it were never filled in"
    each_word_reversed = b"".join(found[start : start + 4][::-1] for start in range(0, len(found), 4))
    if right in (found[::-1], each_word_reversed):
        yield "its bytes are in the opposite order"
