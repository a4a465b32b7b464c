"""Keeping the garbage collector out of a command's start."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def no_collections() -> Iterator[None]:
    """While modules, vectors or templates are loaded. They are no garbage, and searching them slows a short run."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
