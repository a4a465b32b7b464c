"""Wrapping 24-bit numbers (7.5). PSNs are kept as unbounded integers, and wrap only on the wire."""

MODULUS = 1 << 24
HALF = MODULUS // 2
MPR_UNIT = 128
TICK_NS = 128


def distance(value: int, origin: int) -> int:
    """How far `value` lies ahead of `origin`, modulo 2^24; negative if it is behind."""
    return (value - origin + HALF) % MODULUS - HALF


def unwrap(value: int, near: int) -> int:
    """The unbounded number closest to `near` that `value` stands for."""
    return near + (value - near + HALF) % MODULUS - HALF


def ticks(nanoseconds: int) -> int:
    """A time as a 16-bit timestamp (6.2.2.3)."""
    return nanoseconds // TICK_NS & 0xFFFF
