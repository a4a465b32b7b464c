"""Keeping what an exploration found: every failing episode, and a shrunk one for each cause."""

import json
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from rdma_conformance.explore.shrink import shrink
from rdma_conformance.files import file_stem, write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.runner.execute import seed_of
from rdma_conformance.session.folder import RunFolder
from rdma_conformance.session.run import Session
from rdma_conformance.session.worker import Settings
from rdma_conformance.vectors import Vector

MAX_SHRUNK = 5
EPISODES_FILE = "episodes.jsonl"


def keep_failures(session: Session, tests: list[Test], folder: RunFolder) -> Iterator[tuple[Path, Vector]]:
    """Gives each test that did not pass a command that replays it. Yields the shrunk vectors, with their scenarios."""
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
        scenario = as_scenario(smallest, requirement, settings.seed)
        # The name follows from the content, and a file that is there may have been edited since.
        editable = path.with_name(f"{scenario['scenarios'][0]['id'].replace('/', '-')}.yaml")
        if not editable.exists():
            write_whole(editable, yaml.safe_dump(scenario, sort_keys=False, default_flow_style=None, width=120))
        yield editable, smallest


def as_scenario(vector: Vector, requirement: str, run_seed: int) -> dict[str, Any]:
    """The content of a file for `run --scenarios` that does just what the vector did."""
    mark = zlib.crc32(json.dumps(vector).encode())
    scenario = {
        "id": f"explored/{requirement.rpartition('/')[2]}-{mark:08x}",
        "summary": f"A shrunk episode that broke {requirement}.",
        **{key: vector[key] for key in ("role", "needs")},
        "seed": seed_of(vector, run_seed),
        "steps": [{step["step"]: step["arguments"]} for step in vector["steps"]],
    }
    return {"protocol": vector["protocol"], "scenarios": [scenario]}


def _breaks(session: Session, settings: Settings, requirement: str, vector: Vector) -> bool:
    test = session.run_one(settings, vector).test
    return bool(test["outcome"] == "fail" and test["findings"][0]["requirement"] == requirement)
