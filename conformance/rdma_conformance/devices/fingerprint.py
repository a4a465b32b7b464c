"""Telling whether a device's program has changed, as far as its files can tell."""

import contextlib
import hashlib
import os
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterator
from importlib.machinery import PathFinder
from pathlib import Path

_LARGEST_READ = 64 << 20
"""Beyond this, a file's size and time stand for its content."""
_SCRIPTS = (".py", ".sh", ".tcl", ".jar", ".js", ".vvp", ".so")
_SYSTEM_FOLDERS = ("/usr/lib", "/lib", *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")))
"""These may differ between the machines of a farm while the device stays the same."""


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def program_digest(address: str, process_id: int | None) -> str:
    """Of a device that has greeted. One that runs elsewhere has no files here, and so always the same digest."""
    files: set[Path] = set()
    if address.startswith("python:"):
        files = {*_imported(address.split(":")[1]), *_mapped_by(os.getpid())}
    elif process_id:
        files = {*_named_in(address.removeprefix("tcp:").partition(":")[2]), *_mapped_by_family(process_id)}
    return digest(" ".join(sorted({_file_digest(path) for path in files} - {""})))


def _imported(model: str) -> Iterator[Path]:
    """The model's package, and every module that is neither installed nor the suite's."""
    for name, module in list(sys.modules.items()):
        package, file = name.partition(".")[0], getattr(module, "__dict__", {}).get("__file__")
        if isinstance(file, str) and package not in ("__main__", "__mp_main__", "rdma_conformance"):  # noqa: SIM102
            if package == model.partition(".")[0] or not file.startswith(_SYSTEM_FOLDERS):
                yield Path(file)


def _named_in(command: str) -> Iterator[Path]:
    """Programs, scripts and served modules. Other files that a command names may be its outputs."""
    for word in re.split(r"""[\s'";=]+""", command):
        if word.endswith(_SCRIPTS):
            yield Path(word)
        elif program := shutil.which(word):
            yield Path(program)
        elif module := re.fullmatch(r"python:(\w+)[\w.]*:\w+", word):
            found = PathFinder.find_spec(module[1], [*sys.path, os.getcwd()])
            yield from [Path(found.origin)] if found and found.origin else []
            for folder in (found and found.submodule_search_locations) or ():
                yield from Path(folder).rglob("*.py")


def _mapped_by_family(process_id: int) -> Iterator[Path]:
    """This finds the simulator behind a wrapper script, and the libraries that it loaded."""
    yield from _mapped_by(process_id)
    with contextlib.suppress(OSError):
        for child in Path(f"/proc/{process_id}/task/{process_id}/children").read_text().split():
            yield from _mapped_by_family(int(child))


def _mapped_by(process_id: int) -> Iterator[Path]:
    with contextlib.suppress(OSError):
        maps = Path(f"/proc/{process_id}/maps").read_text(errors="replace")
        for file in re.findall(r"^\S+ ..x. \S+ \S+ \S+ +(/.*)$", maps, re.MULTILINE):
            if not file.startswith((*_SYSTEM_FOLDERS, "/usr/bin/", f"{sys.base_prefix}/lib", f"{sys.base_prefix}/bin")):
                yield Path(file)


def _file_digest(path: Path) -> str:
    try:
        status = path.stat()
        if status.st_size > _LARGEST_READ:
            return f"{status.st_size}@{status.st_mtime_ns}"
        return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else ""
    except OSError:
        return ""
