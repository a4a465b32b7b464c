"""Job scripts as files: their text, their Slurm directives, and how to start one."""

import codecs
import re
import shutil
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.units import parse_memory
from rdma_conformance.files import read_bytes

MOST_SCRIPT_BYTES = 4 << 20


def read_text(path: Path, most_bytes: int) -> str:
    """A file's text, however an editor saved it. A stray byte in a comment or a job name is no reason to refuse it."""
    data = read_bytes(path, most_bytes)
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    text = data.decode(encoding, errors="backslashreplace")
    if "\0" in text:
        raise InputError(f"{path} is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_script(path: Path) -> str:
    script = read_text(path, MOST_SCRIPT_BYTES)
    if not script.strip():
        raise InputError(f"{path} is empty")
    return script


def requested_memory(script: str) -> int | None:
    """What `#SBATCH --mem` asks for. Zero means a whole node, which is no particular amount."""
    amount = _directive(script, r"--mem[=\s]")
    return parse_memory(amount) or None if amount else None


def job_name(script: str, path: Path) -> str:
    """The name that Slurm would give the job."""
    return _directive(script, r"--job-name[=\s]|-J=?") or path.name


def command_for(script: str, path: Path) -> list[str]:
    """As under sbatch, the file need not be executable."""
    first_line = script.partition("\n")[0]
    interpreter = first_line[2:].strip().split(maxsplit=1) if first_line.startswith("#!") else []
    return [*(interpreter or [shutil.which("bash") or "sh"]), str(path.absolute())]


def _directive(script: str, option: str) -> str | None:
    """The option's last value before the first command, where sbatch stops reading."""
    value = None
    for line in map(str.strip, script.splitlines()):
        if line and not line.startswith("#"):
            break
        if match := re.match(rf"#SBATCH(?:\s[^#]*)?\s(?:{option})\s*(\"[^\"]*\"|'[^']*'|[^\s#]+)", line):
            value = match[1].strip("\"'")
    return value
