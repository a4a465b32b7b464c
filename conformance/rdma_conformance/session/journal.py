"""The journal: a line for each finished test, from which `--resume` finishes a run that was killed."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from rdma_conformance.errors import InputError
from rdma_conformance.files import naming, write_whole
from rdma_conformance.judging.findings import Test

FORMAT = 1
JOURNAL_FILE = "journal.jsonl"


class Earlier(NamedTuple):
    """What the run that is resumed had done."""

    started: str
    tests: list[Test]


class Journal:
    def __init__(self, folder: Path, identity: Mapping[str, Any]) -> None:
        """`identity` is all that has to be the same for two runs to count as one."""
        self.path = folder / JOURNAL_FILE
        self._header = json.loads(json.dumps({"format": FORMAT, **identity}))

    def read(self) -> Earlier | None:
        """None if there is no journal. Refuses that of another run."""
        if not self.path.exists():
            return None
        # What follows the last line end is a line that the kill cut short.
        lines = self.path.read_bytes().split(b"\n")[:-1]
        try:
            theirs, *tests = map(json.loads, lines)
            differing = [key for key in self._header if theirs.get(key) != self._header[key]]
        except (ValueError, AttributeError):
            raise InputError(f"{self.path} is damaged; run again without --resume") from None
        if differing:
            raise InputError(
                f"{self.path.parent} holds a run that differs in: {', '.join(differing)}. "
                "Its results do not apply to this one; run again without --resume"
            )
        return Earlier(theirs.get("started", "an unknown time"), tests)

    def start(self, started: str, tests: Iterable[Test] = ()) -> None:
        lines = [self._header | {"started": started}, *tests]
        write_whole(self.path, "".join(json.dumps(line) + "\n" for line in lines))

    def add(self, test: Test) -> None:
        with naming(self.path), self.path.open("a", encoding="utf-8") as journal:
            journal.write(json.dumps(test) + "\n")
