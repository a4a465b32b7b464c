"""What triage made of each faulty device, and the figures over all of them."""

from collections.abc import Iterator, Sequence
from statistics import median
from typing import NamedTuple

from proof.triage.runs import Faulty
from rdma_conformance.judging.findings import Test
from rdma_conformance.reporting.causes import group_findings


class Shown(NamedTuple):
    device: Faulty
    causes: list[str]
    """The requirement of each cause, failures and warnings alike, in the order in which they are printed."""

    @property
    def is_right(self) -> bool:
        """Whether the first causes, one for each fault, name the faults' clauses."""
        first = set(self.causes[: len(self.device.clauses)])
        return all(first.intersection(clauses) for clauses in self.device.clauses)


def shown(device: Faulty, tests: list[Test]) -> Shown:
    return Shown(device, [cause.finding["requirement"].partition("/")[2] for cause in group_findings(tests)])


def report(title: str, results: Sequence[Shown]) -> Iterator[str]:
    for item in results:
        if not item.is_right or len(item.causes) != len(item.device.clauses):
            expected = " and ".join(" or ".join(clauses) for clauses in item.device.clauses)
            yield f"  {item.device.protocol}/{item.device.name} breaks {expected}; shown: {', '.join(item.causes)}"
    if counts := [len(item.causes) for item in results]:
        right = sum(item.is_right for item in results)
        exact = sum(len(item.causes) == len(item.device.clauses) for item in results)
        yield (
            f"{title}: the right clause first in {right} of {len(results)}, one cause for each fault in {exact}; "
            f"causes: median {median(counts):g}, worst {max(counts)}"
        )
