"""A run's folder: locked against other runs, with a journal that survives a kill."""

import fcntl
import itertools
import json
import time
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Self

from rdma_conformance.errors import InputError
from rdma_conformance.files import file_stem, write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.reporting.outputs import discard_reports, write_reports
from rdma_conformance.session.worker import Finished

JOURNAL_FORMAT = 1


class RunFolder:
    def __init__(self, path: Path | None) -> None:
        """Without a path, a new folder below ./reports."""
        self.path = path or _new_folder()
        self._journal_path = self.path / "journal.jsonl"
        self._journal: IO[str] | None = None
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._lock = (self.path / ".lock").open("w")
        except OSError as error:
            raise InputError(f"results cannot be written to {self.path}: {error.strerror}") from None
        try:
            fcntl.lockf(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            self._lock.close()
            raise InputError(f"another run is writing to {self.path}; wait for it, or choose another --out") from None

    def start_journal(self, identity: Mapping[str, Any], resume: bool) -> list[Test]:
        """Returns the tests that an earlier run of the same identity finished, if this one resumes it."""
        header = json.loads(json.dumps({"format": JOURNAL_FORMAT, **identity}))
        earlier = self._journalled(header) if resume and self._journal_path.exists() else []
        self.discard_verdict()
        write_whole(self._journal_path, "".join(json.dumps(line) + "\n" for line in [header, *earlier]))
        self._journal = self._journal_path.open("a", encoding="utf-8", buffering=1)
        return earlier

    def discard_verdict(self) -> None:
        """A run that dies must not leave the last one's verdict standing."""
        results = self.path / "results.json"
        if results.exists():  # Without it, a summary.md there is not ours.
            discard_reports(self.path)
            results.unlink()

    def add(self, finished: Finished) -> Test:
        """Store a test's trace and transcript, then journal the test."""
        test = finished.test
        if finished.trace:
            test["trace"] = f"traces/{file_stem(test['id'])}.json"
            write_whole(self.path / test["trace"], json.dumps(finished.trace))
        if finished.transcript:
            test["transcript"] = f"transcripts/{file_stem(test['id'])}.jsonl"
            write_whole(self.path / test["transcript"], finished.transcript)
        if self._journal:
            self._journal.write(json.dumps(test) + "\n")
        return test

    def save(self, results: Mapping[str, Any], formats: list[str] | None = None) -> None:
        """Write results.json, the HTML report and any further outputs."""
        write_whole(self.path / "results.json", json.dumps(results) + "\n")
        write_reports(self.path, dict(results), ["html", *(formats or ())])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._journal:
            self._journal.close()
        self._lock.close()

    def _journalled(self, header: dict[str, Any]) -> list[Test]:
        # What follows the last line end is a line that the kill cut short.
        lines = self._journal_path.read_bytes().split(b"\n")[:-1]
        try:
            theirs, *tests = map(json.loads, lines)
            differing = [key for key in header if theirs.get(key) != header[key]]
        except (ValueError, AttributeError):
            raise InputError(f"{self._journal_path} is damaged; run again without --resume") from None
        if differing:
            raise InputError(f"{self.path} holds a run that differs in: {', '.join(differing)}; it cannot be resumed")
        return tests


def _new_folder() -> Path:
    stamp = time.strftime("%Y%m%d-%H%M%S")
    for attempt in itertools.count(1):
        path = Path("reports", stamp if attempt == 1 else f"{stamp}-{attempt}")
        try:
            path.mkdir(parents=True)
        except FileExistsError:
            continue
        break
    return path
