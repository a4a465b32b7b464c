"""Helpers for tests that run the command."""

import json
import os
import shlex
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from rdma_conformance.vectors import is_long, load_vectors

ROOT = Path(__file__).resolve().parents[1]
RELEASED = ROOT / "tests" / "released" / "files"
PROTOCOLS = ("mrc", "metaroce")


def environment():
    """One in which proof/ and the devices in tests/ can be imported."""
    return os.environ | {"PYTHONPATH": str(ROOT)}


def start(folder, *words):
    command = [sys.executable, "-m", "rdma_conformance", *map(str, words)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=folder, env=environment(), **pipes)


def exec_device(*words):
    return "exec:" + shlex.join([sys.executable, "-m", *map(str, words)])


def results_in(folder):
    return json.loads((folder / "results.json").read_text())


def outcomes_in(folder):
    return {test["id"]: test["outcome"] for test in results_in(folder)["tests"]}


def all_bytes_in(folder):
    """Of every file, and of every member of a ZIP file."""
    contents = [path.read_bytes() for path in folder.rglob("*") if path.is_file()]
    for path in folder.rglob("*.zip"):
        with zipfile.ZipFile(path) as archive:
            contents += map(archive.read, archive.namelist())
    return b"\n".join(contents)


def some_ids(protocol, count):
    """Short vectors from all over the suite."""
    ids = [vector["id"] for vector in load_vectors(protocol).vectors if not is_long(vector)]
    return ids[:: len(ids) // count][:count]


def selecting(ids):
    return [word for name in ids for word in ("--select", name)]


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def journalled(folder):
    journal = folder / "journal.jsonl"
    return journal.read_text().count("\n") - 1 if journal.exists() else 0
