"""Reading files as people save them, within limits, and writing files whole."""

import contextlib
import hashlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

from rdma_conformance.errors import InputError

MAX_BYTES = 8 << 20
"""Of a text file that users write."""

_PIECE_BYTES = 1 << 20


def read_bytes(path: Path, limit: int) -> bytes:
    """In pieces, as one read would reserve memory for the whole limit. A pipe states no size."""
    pieces, size = [], 0
    try:
        with path.open("rb") as file:
            stated = os.fstat(file.fileno()).st_size
            while max(size, stated) <= limit and (piece := file.read(_PIECE_BYTES)):
                pieces.append(piece)
                size += len(piece)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    if max(size, stated) > limit:
        raise InputError(f"{path}: larger than the limit of {limit >> 20} MB")
    return b"".join(pieces)


def read_text(path: Path, limit: int = MAX_BYTES) -> str:
    return decode_text(read_bytes(path, limit))


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 with its mark, or Windows-1252, with any line ends."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_whole(path: Path, content: str | bytes) -> None:
    with replacing(path) as partial:
        partial.write_bytes(content.encode(errors="backslashreplace") if isinstance(content, str) else content)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Gives a file to write in place of `path`, so that a reader or a crash sees the old file or the whole new one."""
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    with naming(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            yield partial
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextlib.contextmanager
def naming(path: Path) -> Iterator[None]:
    """Gives an OSError this path. The one that a full disk causes has none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def file_stem(test_id: str) -> str:
    """A file name for a test that is readable, unique, and safe whatever the id holds."""
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", test_id).strip("-")[:100]
    return f"{readable}-{hashlib.sha256(test_id.encode()).hexdigest()[:8]}"
