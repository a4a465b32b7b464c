"""Keeping what an exploration found: every failing episode, and a shrunk one for each cause."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rdma_conformance.explore.shrink import shrink
from rdma_conformance.files import file_stem, write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.session.folder import RunFolder
from rdma_conformance.session.run import Session
from rdma_conformance.session.worker import Settings
from rdma_conformance.vectors import Vector

MAX_SHRUNK = 5
EPISODES_FILE = "episodes.jsonl"


def keep_failures(session: Session, tests: list[Test], folder: RunFolder) -> Iterator[tuple[Path, Vector]]:
    """Gives each test that did not pass a command that replays it. Yields the shrunk vectors, with their files."""
    vectors = {vector["id"]: vector for vector in session.vectors}
    troubled = [test for test in tests if "rerun" in test]
    if not troubled:
        return
    every = folder.path / EPISODES_FILE
    write_whole(every, "".join(json.dumps(vectors[test["id"]]) + "\n" for test in troubled))
    causes: dict[str, Test] = {}
    for test in troubled:
        test["rerun"] = session.rerun_command(test["id"], [every])
        if test["outcome"] == "fail":
            causes.setdefault(test["findings"][0]["requirement"], test)
    settings = session.settings(folder.path)
    for requirement, test in list(causes.items())[: 0 if session.was_interrupted else MAX_SHRUNK]:
        smallest = shrink(vectors[test["id"]], partial(_breaks, session, settings, requirement))
        path = folder.path / "shrunk" / f"{file_stem(requirement)}.json"
        write_whole(path, json.dumps(smallest, indent=1) + "\n")
        test["rerun"] = session.rerun_command(test["id"], [path])
        yield path, smallest


def _breaks(session: Session, settings: Settings, requirement: str, vector: Vector) -> bool:
    test = session.run_one(settings, vector).test
    return bool(test["outcome"] == "fail" and test["findings"][0]["requirement"] == requirement)
