"""`check --scheduler`: the shares of a capture, sent to a cluster in the place of vectors."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

from rdma_conformance.captures.judge import Share
from rdma_conformance.captures.shares import Job, Part
from rdma_conformance.errors import DeviceError
from rdma_conformance.session.worker import Engine, Finished, Settings
from rdma_conformance.vectors import Vector


@dataclass(frozen=True)
class _JudgeShare:
    job: Job

    def __call__(self, task: Vector) -> Finished:
        return Finished({"id": task["id"], "part": self.job.judge(Share(*task["share"]))})


def on_cluster(engine: Engine, count: int, job: Job) -> list[Part]:
    protocols = job.context.protocols
    settings = Settings("capture", {name: {} for name in protocols}, Path(), work=_JudgeShare(job))
    same = {"protocol": protocols[0], "summary": "A share of a capture.", "steps": []}
    tasks = [same | {"id": f"share {part + 1} of {count}", "share": [part, count]} for part in range(count)]
    parts: dict[object, Part] = {}
    with contextlib.closing(engine(settings, tasks)) as finishing:
        for test, *_ in finishing:
            if "part" not in test:
                raise DeviceError(f"{test['id']} of the capture could not be judged: {test['cause']}")
            parts[test["id"]] = test["part"]
    return [parts[task["id"]] for task in tasks]
