"""Building the guest, and the wire file that boots it."""

import hashlib
import json
import re
import shlex
import shutil
from collections.abc import Callable
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.files import write_whole
from rdma_conformance.onboarding import starter
from rdma_conformance.onboarding.soft_roce.packages import (
    KERNELS,
    all_or_nothing,
    fetch_kernel,
    fetch_userland,
    run_tool,
)

QEMU = "qemu-system-x86_64"
HOST_TOOLS = {QEMU: "qemu-system-x86", "gcc": "gcc", "make": "make", "objdump": "binutils", "apt-get": "apt"}
"""With the package of each."""
_INIT = Path(__file__).with_name("init.sh")
_LIBRARY_FOLDERS = ("usr/lib/x86_64-linux-gnu", "lib/x86_64-linux-gnu")
_LOADER = "ld-linux-x86-64.so.2"
_PATH_LATENCY_NS = 8_000_000
"""Two ticks of the guest's timer, within which it has done what it put off."""
_VECTOR_SECONDS = 120


def build(series: str, cache: Path, tell: Callable[[str], None]) -> Path:
    """Make whatever the cache lacks. Returns a wire file whose agent is the guest."""
    if series not in KERNELS:
        raise InputError(f"--kernel is {' or '.join(KERNELS)}, not '{series}'")
    if missing := [package for tool, package in HOST_TOOLS.items() if not shutil.which(tool)]:
        raise InputError(f"the guest needs more on this host: apt-get install {' '.join(missing)}")
    cache = cache.resolve()
    userland, kernel = cache / "userland", cache / f"linux-{series}"
    if not userland.exists():
        tell(f"Fetching the guest's programs and libraries into {cache}")
        fetch_userland(userland)
    if not kernel.exists():
        tell(f"Fetching Linux {series}")
        fetch_kernel(series, kernel)
    agent = starter.example("verbs")
    sources = [text for name, text in agent.files.items() if not name.endswith(".yaml")]
    digest = hashlib.sha256(json.dumps([sources, _INIT.read_text(encoding="utf-8")]).encode()).hexdigest()
    image = kernel / f"image-{digest[:12]}"
    if not image.exists():
        tell("Building the agent and the guest's file system")
        with all_or_nothing(image) as draft:
            _pack(_compile(agent, userland, draft / "agent"), userland, kernel, draft)
    wiring = {
        "format": 1,
        "agent": "exec:" + shlex.join(_qemu(kernel / "kernel", image / "initramfs")),
        "ports": ["socket:nic"],
        "path_latency_ns": _PATH_LATENCY_NS,
        "vector_seconds": _VECTOR_SECONDS,
    }
    write_whole(kernel / "wire.yaml", json.dumps(wiring, indent=2, ensure_ascii=False))
    name = {"name": "Linux Soft-RoCE (rxe)", "version": (kernel / "package").read_text(encoding="utf-8")}
    write_whole(kernel / "profile.yaml", json.dumps({"format": 1, "vendor": "Debian", **name}, indent=2))
    return kernel / "wire.yaml"


def _compile(agent: starter.Starter, userland: Path, folder: Path) -> Path:
    starter.write(agent, folder)
    # A link in the folder keeps spaces in the cache's path away from make.
    (folder / "guest").symlink_to(userland)
    libraries = [f"guest/{name}" for name in _LIBRARY_FOLDERS]
    linking = f"-L{libraries[0]} -Wl,-rpath-link,{':'.join(libraries)}"
    run_tool("make", "CFLAGS=-O2 -Iguest/usr/include", f"LDFLAGS={linking}", folder=folder)
    return folder / "build/agent"


def _pack(agent: Path, userland: Path, kernel: Path, folder: Path) -> None:
    root = folder / "root"
    for name in ("bin", "lib", "lib64", "etc/libibverbs.d", "proc", "sys", "dev"):
        (root / name).mkdir(parents=True)
    shutil.copytree(kernel / "modules", root / "modules")
    shutil.copy(_INIT, root / "init")
    (root / "init").chmod(0o755)
    (root / "etc/libibverbs.d/rxe.driver").write_text("driver rxe\n", encoding="utf-8")
    busybox = userland / "bin/busybox"
    for program in (agent, userland / "usr/bin/rdma", busybox):
        _copy_with_libraries(program, root / "bin", userland, root)
    _copy_with_libraries(next(userland.rglob("librxe-*.so")), root / "lib", userland, root)
    (root / "lib64" / _LOADER).symlink_to(f"../lib/{_LOADER}")
    names = "\n".join(sorted(str(path.relative_to(root)) for path in root.rglob("*")))
    archive = run_tool(busybox, "cpio", "-o", "-H", "newc", "-R", "0:0", folder=root, text_in=names + "\n")
    (folder / "initramfs").write_bytes(archive)
    for scratch in (root, folder / "agent"):
        shutil.rmtree(scratch)


def _copy_with_libraries(binary: Path, folder: Path, userland: Path, root: Path) -> None:
    shutil.copy(binary, folder)
    for name in re.findall(r"NEEDED +(\S+)", run_tool("objdump", "-p", binary).decode()):
        if not (root / "lib" / name).exists():
            found = [path for place in _LIBRARY_FOLDERS if (path := userland / place / name).exists()]
            if not found:
                raise InputError(f"{binary.name} needs {name}, which is in none of the packages that were fetched")
            _copy_with_libraries(found[0], root / "lib", userland, root)


def _qemu(kernel: Path, initramfs: Path) -> list[str]:
    """The agent is on its standard input and output, and the console on its standard error. It has no other network."""
    return [
        QEMU, "-nodefaults", "-no-user-config", "-display", "none", "-no-reboot", "-accel", "tcg", "-m", "256",
        "-kernel", str(kernel), "-initrd", str(initramfs), "-serial", "file:/dev/stderr",
        "-append", "console=ttyS0 quiet panic=-1 mitigations=off cryptomgr.notests",
        "-netdev", "stream,id=cable,server=off,addr.type=unix,addr.path={nic}",
        "-device", "virtio-net-pci,netdev=cable,mac=02:00:00:00:00:01,romfile=",
        "-chardev", "stdio,id=agent,signal=off",
        "-device", "virtio-serial-pci,max_ports=2", "-device", "virtserialport,chardev=agent,nr=1",
    ]  # fmt: skip
