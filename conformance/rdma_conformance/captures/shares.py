"""Judging a capture in several processes, each of which takes a share of its connections."""

import contextlib
import gc
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from rdma_conformance.captures.context import Context
from rdma_conformance.captures.endpoints import OnFinding
from rdma_conformance.captures.judge import Judge, Judged, Share
from rdma_conformance.captures.reading import CaptureFile, merged
from rdma_conformance.devices.supervision import Lost, Supervised, wait_for_any
from rdma_conformance.errors import DeviceError

LARGE_BYTES = 16 << 20
"""Files that are smaller than this together take about a second, and get one process by default."""
MOST_USEFUL_SHARES = 16
"""Each process reads the whole capture, which is about a tenth of the work, so more would gain next to nothing."""

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


class Part(NamedTuple):
    """What one process hands back."""

    judged: Judged
    frames: list[int]
    """How many each file had."""
    warnings: list[str]


def judge_files(
    files: Sequence[CaptureFile], context: Context, share: Share | None = None, on_finding: OnFinding | None = None
) -> Part:
    thresholds = gc.get_threshold()
    # Rules keep many small tuples for a moment, and the collector would walk them again and again.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        judged = Judge(context, share, on_finding).read(merged(files))
    finally:
        gc.set_threshold(*thresholds)
    return Part(judged, [file.frames for file in files], [warning for file in files for warning in file.warnings])


@dataclass(frozen=True)
class Job:
    """All that another process or machine needs to judge a share."""

    paths: Sequence[str]
    names: Sequence[str]
    """As the user gave them."""
    context: Context

    @classmethod
    def of(cls, files: Sequence[CaptureFile], context: Context) -> "Job":
        return cls([os.path.abspath(file.path) for file in files], [file.name for file in files], context)

    def judge(self, share: Share) -> Part:
        files = [CaptureFile(path, index, name=self.names[index]) for index, path in enumerate(self.paths)]
        return judge_files(files, self.context, share)


Spreader = Callable[[Job], list[Part]]
"""Has all the shares of a job judged somewhere, and gives their parts in order."""


def in_processes(count: int, job: Job) -> list[Part]:
    """This process takes the first share."""
    with contextlib.ExitStack() as stack:
        children = [Supervised(partial(job.judge, Share(part, count))) for part in range(1, count)]
        for child in children:
            stack.callback(child.stop)
            child.send()
        parts = [job.judge(Share(0, count))]
        try:
            parts += [wait_for_any([child])[0].receive() for child in children]
        except Lost as lost:
            raise DeviceError(f"a process that judged a share of the capture was lost: {lost}") from None
    return parts


def joined(parts: Sequence[Part]) -> Part | None:
    """None if the processes did not read the same frames, because a file was still being written."""
    whole, *others = parts
    if any(part.frames != whole.frames for part in others):
        return None
    for part in others:
        whole.judged.absorb(part.judged)
    return whole
