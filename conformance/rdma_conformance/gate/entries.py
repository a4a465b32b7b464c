"""Writing a known-failures file from a run: one entry for each cause."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import Any

import yaml

from rdma_conformance.judging.consequences import Consequences, excused_with
from rdma_conformance.judging.findings import Finding, Test
from rdma_conformance.spec.catalogue import protocol_names
from rdma_conformance.triage.grouping import Group, group_by_cause
from rdma_conformance.vectors import load_vectors

_HEADING = "# Each entry excuses one cause in the vectors named. Remove it once the device is fixed.\n"
_MOST_IDS = 20
"""A longer list is shortened with patterns."""


def entries_for(tests: Sequence[Test], reason: str) -> list[dict[str, Any]]:
    """Entries that excuse what failed, and nothing that passed. A finding that was excused already keeps its reason."""

    def is_listed_for(why: str, finding: Finding) -> bool:
        return finding["fails"] and finding.get("waived", reason) == why

    tests = [test for test in tests if test["outcome"] != "error"]
    reasons = {finding.get("waived", reason) for test in tests for finding in test["findings"] if finding["fails"]}
    writer = _Writer(tests)
    entries = [
        writer.entry(group, why) for why in reasons for group in group_by_cause(tests, partial(is_listed_for, why))
    ]
    return sorted(entries, key=lambda entry: (entry["requirement"], entry["reason"]))


def dump(entries: list[dict[str, Any]]) -> str:
    return _HEADING + yaml.safe_dump({"format": 1, "known_failures": entries}, sort_keys=False, allow_unicode=True)


class _Writer:
    def __init__(self, tests: Sequence[Test]) -> None:
        self._tests, self._consequences = tests, Consequences(tests)
        protocols = {test["protocol"] for test in tests}.intersection(protocol_names())
        # A pattern must not reach a vector that this run left out.
        self._every_id = {test["id"] for test in tests}
        self._every_id |= {vector["id"] for name in protocols for vector in load_vectors(name).vectors}
        self._unjudged = {test["id"] for test in tests if test["outcome"] in ("unsupported", "not_judged")}

    def entry(self, group: Group, reason: str) -> dict[str, Any]:
        vectors: dict[str, list[str]] = defaultdict(list)
        silent = []
        for index, findings in group.incidents:
            test, excused = self._tests[index], set[str]()
            if self._consequences.damage_behind_silence(test) == group.requirement:
                silent.append(test["id"])
                continue
            for finding in sorted(findings, key=lambda item: item["requirement"] != group.requirement):
                if finding["requirement"] not in excused:
                    vectors[finding["requirement"]].append(test["id"])
                    excused.update(other["requirement"] for other in excused_with(finding, test))
        own = vectors.pop(group.requirement)
        entry = {"requirement": group.requirement, "reason": reason, "vector": self._shortened(own, silent)}
        also = {name: self._shortened(ids) for name, ids in sorted(vectors.items())}
        return entry | ({"also": also} if also else {}) | ({"silent": self._shortened(silent, own)} if silent else {})

    def _shortened(self, ids: Sequence[str], harmless: Collection[str] = ()) -> list[str]:
        """A pattern stands for a folder of vectors that are all among the ids, were not judged, or are `harmless`."""
        if len(ids) <= _MOST_IDS:
            return list(dict.fromkeys(ids))
        spared = self._every_id.difference(ids, harmless, self._unjudged)
        closed = {folder for name in spared for folder in _folders(name)}
        widest = {name: next((f"{item}*" for item in _folders(name) if item not in closed), name) for name in ids}
        counts = Counter(widest.values())
        return list(dict.fromkeys(pattern if counts[pattern] > 1 else name for name, pattern in widest.items()))


def _folders(vector_id: str) -> Iterator[str]:
    """The widest first."""
    return (vector_id[: index + 1] for index, character in enumerate(vector_id) if character == "/")
