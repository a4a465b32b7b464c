"""Amounts of memory and times as schedulers write them. Every unit of memory is a power of 1,024."""

import math
import re
from datetime import datetime, timedelta

from rdma_conformance.errors import InputError

MIB = 1 << 20
MOST_BYTES = 1 << 50

_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30)
_UNITS = {"": 1, "K": 1 << 10, "M": MIB, "G": 1 << 30, "T": 1 << 40}
_AMOUNT = re.compile(r"(\d{1,20}(?:\.\d{1,20})?)\s*(?:([KMGT])(?:I?B)?|(B))?")


def parse_memory(text: str, bare_unit: int = MIB) -> int:
    """Bytes in `4G`, `1.5GiB` or `512`. A bare number counts mebibytes, as it does for `sbatch --mem`."""
    match = _AMOUNT.fullmatch(text.strip().upper())
    if not match:
        raise InputError(f"{text!r} is not an amount of memory; write it like 512M or 4G")
    number, prefix, plain_bytes = match.groups()
    amount = round(float(number) * (_UNITS[prefix or ""] if prefix or plain_bytes else bare_unit))
    if amount > MOST_BYTES:
        raise InputError(f"{text!r} is more memory than the limit of 1024T")
    return amount


def round_up_to_mib(amount: float) -> int:
    return math.ceil(amount / MIB) * MIB


def to_scale(amount: float) -> float:
    """Memory spans many orders of magnitude, and GPU memory is often none at all."""
    return math.log1p(amount / MIB)


def from_scale(value: float) -> float:
    return math.expm1(max(value, 0.0)) * MIB


def format_memory(amount: int) -> str:
    """In the form that `sbatch --mem` takes."""
    return f"{math.ceil(amount / MIB)}M"


def parse_time(text: str) -> float:
    """Seconds since 1970, from that number, an ISO 8601 time or a spreadsheet's count of days.

    The last two are local times, unless they name a zone.
    """
    if re.fullmatch(r"\d{5}(\.\d+)?", text):  # As Unix seconds, these would all fall on the first two days of 1970.
        return (_SPREADSHEET_DAY_ZERO + timedelta(seconds=round(float(text) * 86400))).timestamp()
    if re.fullmatch(r"(?!20\d{6}$)\d{1,10}(\.\d+)?", text):
        return float(text)
    try:
        return datetime.fromisoformat(re.sub(r"^(\d{4})/(\d\d)/", r"\1-\2-", text)).timestamp()
    except (ValueError, OverflowError) as error:
        raise InputError(f"{text!r} is not a time; write it like 2026-03-01T12:00:00, or as Unix seconds") from error
