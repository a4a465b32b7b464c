"""What a comparison calls each run, and what makes runs unlike each other."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote

from rdma_conformance.reporting import wording
from rdma_conformance.reporting.attached import attached_in_words, identity
from rdma_conformance.reporting.outputs import output_path
from rdma_conformance.reporting.stored import BUNDLE_FILE, RESULTS_FILE, Results

_MOST_NAMED = 4
_SHORT_HASH = 12


@dataclass
class Run:
    """The few facts that head a run's column. A history keeps these, and not the results."""

    path: Path
    device: str
    build: str
    started: datetime
    attached: str
    vectors: dict[str, str]
    """By protocol, the start of their hash. Empty for a kind of run that plays no vectors."""
    selections: dict[str, int]
    """By protocol, a number that is equal for runs of the same tests."""
    label: str = ""

    @classmethod
    def of(cls, path: Path, results: Results) -> "Run":
        versions = dict.fromkeys(identity(results, protocol).get("version") for protocol in results["protocols"])
        started = datetime.fromisoformat(results["started"])
        played = [item for item in results["protocols"] if results["kind"] == "run" and "vectors" in item]
        return cls(
            path=path,
            device=wording.device_name(results),
            build=", ".join(wording.build_name(version) for version in versions if version),
            started=started.astimezone(UTC) if started.tzinfo else started.replace(tzinfo=UTC),
            attached=attached_in_words(results),
            vectors={
                item["name"]: item["vectors"]["sha256"][:_SHORT_HASH]
                + " modified" * (not item["vectors"]["unmodified"])
                for item in played
            },
            selections={
                name: hash(frozenset(test["id"] for test in results["tests"] if test["protocol"] == name))
                for name in (item["name"] for item in played)
            },
        )

    def report_address(self, page: Path) -> str | None:
        """Of the run's own report, from the comparison's page. A bundle's report cannot be linked to."""
        report = output_path(self.path.parent if self.path.name == RESULTS_FILE else self.path, "html")
        return "./" + quote(os.fsencode(os.path.relpath(report, page.parent))) if report.is_file() else None


def give_labels(runs: Sequence[Run], wanted: Sequence[str]) -> None:
    """Where a wanted label is empty or shared, add the name of the run's folder or file, and then its place."""
    labels = list(wanted)
    names = [_name_of(run.path) for run in runs]
    for additions in (names, [str(place) for place in range(1, len(runs) + 1)]):
        times = Counter(labels)
        labels = [
            addition if not label else f"{label} ({addition})" if times[label] > 1 else label
            for label, addition in zip(labels, additions, strict=True)
        ]
    for run, label in zip(runs, labels, strict=True):
        run.label = label


def unlike_vectors(runs: Sequence[Run]) -> Iterator[str]:
    """Warnings about differences that may be the suite's doing and not the devices'."""
    for name in dict.fromkeys(name for run in runs for name in run.vectors):
        having = [run for run in runs if name in run.vectors]
        if len({run.vectors[name] for run in having}) > 1:
            yield (
                f"The runs used different {name} vectors, so a difference may be the suite's and not the device's: "
                f"{who_has_what((run, run.vectors[name]) for run in having)}."
            )
        elif having[0].vectors[name].endswith("modified"):
            yield f"The runs used {name} vectors that had been modified."
        elif len({run.selections[name] for run in having}) > 1:
            yield f"The runs did not all take the same {name} vectors, so a requirement may be tested in only some."


def who_has_what(values: Iterable[tuple[Run, str]]) -> str:
    """Such as `low-first in A and B; high-first in C`."""
    groups = defaultdict(list)
    for run, value in values:
        groups[value].append(run.label)
    return "; ".join(f"{value} in {_listed(labels)}" for value, labels in groups.items())


def _listed(labels: list[str]) -> str:
    if len(labels) > _MOST_NAMED:
        labels = [*labels[: _MOST_NAMED - 1], f"{len(labels) - _MOST_NAMED + 1} more"]
    return " and ".join(filter(None, [", ".join(labels[:-1]), labels[-1]]))


def _name_of(path: Path) -> str:
    """Every run's results.json, and its bundle by default, have the same name. Their folder tells them apart."""
    path = path.resolve()
    return path.parent.name if path.name in (RESULTS_FILE, BUNDLE_FILE) else path.name
