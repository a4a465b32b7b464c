"""A run's folder: locked against other runs, cleared of the last run's verdict, and safe for the user's own files."""

import contextlib
import fcntl
import itertools
import json
import time
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Any, Self

from rdma_conformance.errors import InputError
from rdma_conformance.files import file_stem, write_whole
from rdma_conformance.judging.findings import Test
from rdma_conformance.reporting import ownership
from rdma_conformance.reporting.for_others import public_results
from rdma_conformance.reporting.outputs import discard_reports, files_of, write_reports
from rdma_conformance.reporting.stored import BUNDLE_FILE, PREVIOUS_RESULTS_FILE, RESULTS_FILE
from rdma_conformance.session.journal import JOURNAL_FILE
from rdma_conformance.session.worker import Finished


class RunFolder:
    def __init__(self, path: Path | None, formats: Sequence[str] = (), further_files: Sequence[str] = ()) -> None:
        """Without a path, a new folder below ./reports. Refuses one in which a file of the user's is in the way."""
        self.path = path or _new_folder()
        self._formats = ["html", *formats]
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            names = (RESULTS_FILE, *further_files)
            ownership.refuse_to_replace_others([*map(self.path.joinpath, names), *files_of(self.path, self._formats)])
            self._lock = _lock(self.path)
        except OSError as error:
            raise InputError(f"results cannot be written to {self.path}: {error.strerror}") from None

    def holds_results(self) -> bool:
        return any(ownership.is_ours(self.path / name) for name in (RESULTS_FILE, PREVIOUS_RESULTS_FILE))

    def discard_verdict(self) -> None:
        """A run that dies must not leave the last one's verdict standing."""
        ownership.remove_ours(self.path / name for name in (RESULTS_FILE, PREVIOUS_RESULTS_FILE, BUNDLE_FILE))
        discard_reports(self.path)

    def clear(self, inputs: Iterable[Path] = ()) -> None:
        """Remove all that the last run left, apart from files that this command reads."""
        self.discard_verdict()
        ownership.remove_ours([self.path / JOURNAL_FILE])
        ownership.remove_evidence(self.path, inputs)

    def add(self, finished: Finished) -> Test:
        """Store a test's trace and transcript."""
        test = finished.test
        if finished.trace:
            test["trace"] = f"traces/{file_stem(test['id'])}.json"
            write_whole(self.path / test["trace"], json.dumps(finished.trace))
        if finished.transcript:
            test["transcript"] = f"transcripts/{file_stem(test['id'])}.jsonl"
            write_whole(self.path / test["transcript"], finished.transcript)
        return test

    def save(self, results: Mapping[str, Any]) -> None:
        """Write results.json, the HTML report and any further outputs."""
        public = public_results(results)
        ownership.refuse_to_replace_others([self.path / RESULTS_FILE])
        try:
            write_whole(self.path / RESULTS_FILE, json.dumps(public) + "\n")
            write_reports(self.path, public, self._formats)
        except OSError:
            self.discard_verdict()  # The command ends as incomplete, and no file may say otherwise.
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()


def withdraw_verdict(folder: Path) -> Path | None:
    """Take the last run's verdict out of a folder, so that CI cannot publish it for a run that never started.

    Its results are only renamed, and their new path is returned: `report` can make all the rest again from them.
    """
    results, previous = folder / RESULTS_FILE, folder / PREVIOUS_RESULTS_FILE
    with contextlib.suppress(OSError, InputError):  # The folder cannot be written, or another run has it.
        if any(ownership.is_ours(path) for path in (results, previous, folder / "index.html")):
            with _lock(folder):
                discard_reports(folder)
                ownership.remove_ours([folder / BUNDLE_FILE])
                if ownership.is_ours(results):
                    ownership.refuse_to_replace_others([previous])
                    results.replace(previous)
            return previous if ownership.is_ours(previous) else None
    return None


def _lock(folder: Path) -> IO[str]:
    lock = (folder / ".lock").open("a")
    try:
        fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        lock.close()
        raise InputError(f"another run is writing to {folder}; wait for it, or choose another --out") from None
    return lock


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
