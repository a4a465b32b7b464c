"""The parts of the guest, from Debian's packages. These are unpacked and never installed, so no root is needed."""

import lzma
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rdma_conformance.errors import InputError

KERNELS = {"6.1": "linux-image-amd64", "6.12": "linux-image-6.12-amd64"}
"""Debian 12's meta-package for each series. The name of the kernel's own package changes with every update."""
_USERLAND = [
    "busybox-static", "iproute2", "ibverbs-providers", "libibverbs1", "libibverbs-dev", "libcjson1", "libcjson-dev",
    "libc6", "libnl-3-200", "libnl-route-3-200", "libmnl0", "libbpf1", "libelf1", "libbsd0", "libmd0", "libcap2",
    "zlib1g",
]  # fmt: skip
_MODULES = ("virtio_pci", "virtio_net", "virtio_console", "crc32_generic", "ib_uverbs", "rdma_rxe")
_NEEDS_DEBIAN = "the guest is built from the packages of Debian 12 for amd64; run `apt-get update` on such a system"

# From the Linux boot protocol for x86.
_SECTOR, _SETUP_SECTORS_AT, _PAYLOAD_OFFSET_AT = 512, 0x1F1, 0x248
_XZ_MAGIC = b"\xfd7zXZ"


def run_tool(*words: str | Path, folder: Path | None = None, text_in: str = "", advice: str = "") -> bytes:
    """What a program of the host prints."""
    done = subprocess.run(words, cwd=folder, input=text_in.encode(), capture_output=True, check=False)
    if done.returncode:
        complaint = done.stderr.decode(errors="replace").strip()
        raise InputError(f"{words[0]} failed: {complaint}\n{advice}".strip())
    return done.stdout


@contextmanager
def all_or_nothing(folder: Path) -> Iterator[Path]:
    """An empty folder to fill, which then takes this name. A build that is cut short leaves nothing half made."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix="unfinished-") as scratch:
        draft = Path(scratch, "draft")
        draft.mkdir()
        yield draft
        if not folder.exists():  # Another process may have been quicker.
            draft.rename(folder)


def fetch_userland(folder: Path) -> None:
    with all_or_nothing(folder) as draft:
        _unpack(_USERLAND, draft)


def fetch_kernel(series: str, folder: Path) -> None:
    """Leaves `kernel`, `package` with its name, and `modules/`, in which the names give the order of loading."""
    depends = run_tool("apt-cache", "depends", KERNELS[series], advice=_NEEDS_DEBIAN).decode()
    package = re.search(rf"linux-image-{re.escape(series)}\.\S+", depends)
    if not package:
        raise InputError(f"apt knows no Linux {series}: {_NEEDS_DEBIAN}")
    with all_or_nothing(folder) as draft:
        unpacked = draft / "unpacked"
        _unpack([package[0]], unpacked)
        (draft / "package").write_text(package[0], encoding="utf-8")
        image = next(path for path in unpacked.rglob("vmlinuz*") if path.is_file())
        (draft / "kernel").write_bytes(_quickest_to_boot(image.read_bytes()))
        (draft / "modules").mkdir()
        for number, (name, module) in enumerate(_modules_in_order(unpacked).items()):
            (draft / "modules" / f"{number:02}-{name}.ko").write_bytes(module)
        shutil.rmtree(unpacked)


def _unpack(packages: list[str], folder: Path) -> None:
    with tempfile.TemporaryDirectory() as downloads:
        run_tool("apt-get", "-qq", "download", *packages, folder=Path(downloads), advice=_NEEDS_DEBIAN)
        for archive in Path(downloads).glob("*.deb"):
            run_tool("dpkg-deb", "--extract", archive, folder)


def _quickest_to_boot(image: bytes) -> bytes:
    """Undoing xz under emulation takes as long as the rest of the boot, and QEMU starts a bare ELF kernel as well."""
    offset = int.from_bytes(image[_PAYLOAD_OFFSET_AT : _PAYLOAD_OFFSET_AT + 4], "little")
    payload = image[(image[_SETUP_SECTORS_AT] + 1) * _SECTOR + offset :]
    return lzma.LZMADecompressor().decompress(payload) if payload.startswith(_XZ_MAGIC) else image


def _modules_in_order(unpacked: Path) -> dict[str, bytes]:
    """Each after those that it depends on. One that has no file is built into the kernel."""
    files = {path.name.partition(".")[0].replace("-", "_"): path for path in unpacked.rglob("*.ko*")}
    modules: dict[str, bytes] = {}

    def add(name: str) -> None:
        if name in modules or name not in files:
            return
        module = files[name].read_bytes()
        module = lzma.decompress(module) if files[name].suffix == ".xz" else module
        depends = re.search(rb"(?<![a-z_])depends=([^\0]*)", module)
        for needed in depends[1].decode().replace("-", "_").split(",") if depends else ():
            add(needed)
        modules[name] = module

    for name in _MODULES:
        add(name)
    return modules
