"""Each outside device under any switches: `--device python:proof.outside.devices:mrc/model/Adapter/ALT=ect1`.

The parts are the module's path in the outside folder, the factory, and then the variables of the environment.
"""

import importlib.util
import os
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest import mock

_SAMPLES = Path(os.environ.get("RDMA_CONFORM_SAMPLES", Path(__file__).parents[3] / "shared" / "samples"))
FOLDER = _SAMPLES.parent / "devices"


@cache
def __getattr__(address: str) -> Callable[[], Any]:
    parts = address.split("/")
    switches = dict(part.split("=", 1) for part in parts if "=" in part)
    *folders, factory = [part for part in parts if "=" not in part]
    path = FOLDER / f"{'/'.join(folders)}.py"
    if not path.is_file():
        raise AttributeError(f"there is no outside device {address}")
    # A model reads its switches when it is imported, so each choice gets a module of its own.
    found = importlib.util.spec_from_file_location(f"outside_{path.stem}", path)
    assert found and found.loader
    module = importlib.util.module_from_spec(found)
    with mock.patch.dict(os.environ, switches):
        found.loader.exec_module(module)
    return partial(_make, getattr(module, factory), switches)


def _make(factory: Callable[[], Any], switches: dict[str, str]) -> Any:
    """The edited reference reads its switch only now, and imports its copy under the same name for every fault."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "edited_copy"]:
        del sys.modules[name]
    with mock.patch.dict(os.environ, switches):
        return factory()
