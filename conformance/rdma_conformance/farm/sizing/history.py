"""The peaks of completed jobs, in one SQLite file."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.jobs import Job, Peak, Run

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"RDSZ")
LOCK_WAIT_SECONDS = 30

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    "CREATE TABLE scripts (script_hash TEXT PRIMARY KEY, script TEXT NOT NULL)",
    """CREATE TABLE runs (
        id INTEGER PRIMARY KEY,
        script_hash TEXT NOT NULL REFERENCES scripts,
        shape_hash TEXT NOT NULL,
        family TEXT NOT NULL,
        user TEXT NOT NULL,
        requested_bytes INTEGER,
        requested_gpu_bytes INTEGER,
        name TEXT NOT NULL,
        peak_bytes INTEGER NOT NULL CHECK (peak_bytes > 0),
        peak_gpu_bytes INTEGER CHECK (peak_gpu_bytes >= 0),
        finished_at REAL NOT NULL,
        origin TEXT UNIQUE
    )""",
    "CREATE INDEX runs_by_script ON runs (script_hash, finished_at)",
    "CREATE INDEX runs_by_shape ON runs (shape_hash, finished_at)",
    "CREATE INDEX runs_by_name ON runs (user, family, finished_at)",
    "CREATE INDEX runs_by_user ON runs (user, finished_at)",
)
_SELECT = """SELECT script, user, requested_bytes, requested_gpu_bytes, name, peak_bytes, peak_gpu_bytes, finished_at
    FROM runs JOIN scripts USING (script_hash)"""
_NEWEST_FIRST = "ORDER BY finished_at DESC, id DESC LIMIT ?"


class History:
    """Reading never creates or changes the file, and a file that fails its checks is never written to."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._verified = False

    def add(self, runs: Iterable[Run]) -> int:
        """Store all of the runs or none, and return how many were new."""
        with self._connection(writing=True) as database:
            return sum(_insert(database, run) for run in runs)

    def around(self, job: Job, since: float, latest: int, related: int) -> list[Run]:
        """The latest runs of any job, and those of each relative that a busy farm would crowd out, oldest first."""
        groups: list[tuple[str, list[Any], int]] = [
            ("TRUE", [], latest),
            ("script_hash = ?", [job.script_hash], related),
            ("shape_hash = ?", [job.shape_hash], related),
            ("user = ? AND family = ?", [job.user, job.family], related),
            ("user = ?", [job.user], related),
        ]
        ids = " UNION ".join(
            f"SELECT id FROM (SELECT id FROM runs WHERE {condition} AND finished_at >= ? {_NEWEST_FIRST})"
            for condition, _, _ in groups
        )
        values = [value for _, keys, limit in groups for value in (*keys, since, limit)]
        return self._select(f"WHERE id IN ({ids}) ORDER BY finished_at, id", values)

    def with_scripts(self, limit: int) -> list[Run]:
        """The latest runs whose script is known, oldest first."""
        return self._select(f"WHERE script != '' {_NEWEST_FIRST}", [limit])[::-1]

    def verify(self) -> None:
        """Raise the error that storing a run would, before a long job is started for nothing."""
        self.add([])

    def _select(self, clauses: str, values: list[Any]) -> list[Run]:
        if not self.path.exists():
            return []
        with self._connection(writing=False) as database:
            rows = [] if _is_blank(database) else database.execute(f"{_SELECT} {clauses}", values).fetchall()
        return [Run(Job(*row[:5]), Peak(*row[5:7]), row[7]) for row in rows]

    @contextmanager
    def _connection(self, writing: bool) -> Iterator[sqlite3.Connection]:
        # Readers too open it for writing where they may: SQLite has to roll back what a killed writer left.
        address = f"{self.path.absolute().as_uri()}?mode={'rwc' if writing else 'rw'}"
        try:
            if writing:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(address, LOCK_WAIT_SECONDS, uri=True, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if not _is_blank(database):
                    self._check(database)
                elif self.path.stat().st_size == 1:  # SQLite takes any one-byte file for an empty database
                    raise sqlite3.DatabaseError("file is not a database")
                elif writing:
                    for statement in _SCHEMA:
                        database.execute(statement)
                yield database
                database.execute("COMMIT")
        except (sqlite3.OperationalError, OSError) as error:
            raise InputError(f"cannot use the job history {self.path}: {error}") from error
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise InputError(
                f"the job history {self.path} is damaged ({error}). It has been left untouched: "
                "restore it from a backup, or move it away to start a new one"
            ) from error

    def _check(self, database: sqlite3.Connection) -> None:
        if _pragma(database, "application_id") != APPLICATION_ID:
            raise InputError(f"{self.path} is a database, but not a job history. It has been left untouched")
        if (found := _pragma(database, "user_version")) != FORMAT:
            raise InputError(f"the job history {self.path} has format {found}; this release reads format {FORMAT}")
        if self._verified:
            return
        if (verdict := _pragma(database, "quick_check(1)")) != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
        if not {("runs",), ("scripts",)} <= set(database.execute("SELECT name FROM sqlite_master")):
            raise sqlite3.DatabaseError("a table is missing")
        self._verified = True


def _pragma(database: sqlite3.Connection, name: str) -> Any:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


def _is_blank(database: sqlite3.Connection) -> bool:
    return bool(_pragma(database, "schema_version") == 0 and _pragma(database, "application_id") == 0)


def _insert(database: sqlite3.Connection, run: Run) -> int:
    job = run.job
    database.execute("INSERT OR IGNORE INTO scripts VALUES (?, ?)", (job.script_hash, job.script))
    keys = (job.script_hash, job.shape_hash, job.family)
    submission = (job.user, job.requested_bytes, job.requested_gpu_bytes, job.name)
    outcome = (run.peak.system_bytes, run.peak.gpu_bytes, run.finished_at, run.origin)
    return database.execute(
        "INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (origin) DO NOTHING",
        keys + submission + outcome,
    ).rowcount
