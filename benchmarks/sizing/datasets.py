"""The two sets of jobs, each cut into a past to learn from and a future to predict."""

import json
import random
from dataclasses import dataclass
from pathlib import Path

from rdma_conformance.farm.sizing.jobs import Job, Peak, Run

TASKS_PER_WORKFLOW = 100
PAST_SHARE = 0.6


@dataclass(frozen=True)
class Split:
    past: list[Run]
    future: list[Run]
    epochs: int
    max_tokens: int


def by_workflow(path: Path, seed: int) -> Split:
    """Every third workflow, by name, is the future. The records have no user or time, so the workflow stands in
    for the user and tasks arrive in a seeded random order."""
    workflows: dict[str, list[dict]] = {}
    for line in path.read_text().splitlines():
        task = json.loads(line)
        workflows.setdefault(task["workflow"], []).append(task)
    sampler = random.Random(seed)
    past, future = [], []
    for index, (workflow, tasks) in enumerate(sorted(workflows.items())):
        for task in sampler.sample(tasks, min(len(tasks), TASKS_PER_WORKFLOW)):
            run = Run(Job(task["script"], workflow, name=task["task"]), Peak(task["memory_bytes"]), finished_at=0.0)
            (future if index % 3 == 1 else past).append(run)
    known = {run.job.script for run in past}
    return Split(past, [run for run in future if run.job.script not in known], epochs=1, max_tokens=64)


def by_time(path: Path) -> Split:
    """The jobs of measure_jobs.py, in the order in which they ran."""
    runs = []
    for line in path.read_text().splitlines():
        record = json.loads(line)
        job = Job(record["script"], record["user"], record["requested_bytes"], name=record["name"])
        runs.append(Run(job, Peak(record["memory_bytes"]), record["finished_at"]))
    cut = int(len(runs) * PAST_SHARE)
    return Split(runs[:cut], runs[cut:], epochs=3, max_tokens=96)
