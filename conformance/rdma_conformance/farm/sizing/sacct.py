"""Completed jobs from the output of `sacct --parsable2`."""

import re
from collections.abc import Iterator
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.jobs import Job, Peak, Run
from rdma_conformance.farm.sizing.scripts import read_script
from rdma_conformance.farm.sizing.units import MOST_BYTES, parse_memory, parse_time

REQUIRED_COLUMNS = ("JobID", "User", "State", "End", "MaxRSS")
COMMAND = "sacct --parsable2 --format=JobID,User,JobName,State,End,ReqMem,AllocCPUS,MaxRSS,TRESUsageInMax"

_BATCH_SCRIPT_BANNER = re.compile(r"\ABatch Script for \S+\n-+\n")

Row = dict[str, str]


def parse(text: str, scripts: Path | None) -> Iterator[Run | None]:
    """One item a job: None for a job that did not complete, or that ended before Slurm had sampled it."""
    if scripts and not scripts.is_dir():
        raise InputError(f"{scripts} is not a folder of scripts")
    for job_id, rows in _jobs(text):
        try:
            yield _run(job_id, rows, scripts)
        except InputError as error:
            raise InputError(f"job {job_id}: {error}") from error


def _jobs(text: str) -> list[tuple[str, list[Row]]]:
    """Each job's id and rows. An id comes again when a job is requeued, or when Slurm's numbers wrap."""
    jobs: list[tuple[str, list[Row]]] = []
    latest: dict[str, list[Row]] = {}
    for row in _rows(text):
        job_id = row["JobID"].partition(".")[0]
        if job_id not in latest or (row["JobID"] == job_id and any(each["JobID"] == job_id for each in latest[job_id])):
            latest[job_id] = []
            jobs.append((job_id, latest[job_id]))
        latest[job_id].append(row)
    return jobs


def _rows(text: str) -> Iterator[Row]:
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip()]
    columns = [name.strip() for name in lines[0][1].split("|")]
    if missing := [name for name in REQUIRED_COLUMNS if name not in columns]:
        raise InputError(
            f"not JSON Lines, and as sacct output it lacks the columns {', '.join(missing)}; export with: {COMMAND}"
        )
    for number, line in lines[1:]:
        cells = line.split("|")
        surplus = len(cells) - len(columns)
        if surplus > 0 and "JobName" in columns:  # sacct does not escape a bar in a name
            name = slice(columns.index("JobName"), columns.index("JobName") + surplus + 1)
            cells[name] = ["|".join(cells[name])]
        if len(cells) != len(columns):
            raise InputError(f"line {number} has {len(cells)} columns where the heading has {len(columns)}")
        yield dict(zip(columns, map(str.strip, cells), strict=True))


def _run(job_id: str, rows: list[Row], scripts: Path | None) -> Run | None:
    """The job's own row has the user and the request; the rows of its steps have the memory."""
    allocation = next((row for row in rows if row["JobID"] == job_id), None)
    if allocation is None or allocation["State"] != "COMPLETED" or any("OUT_OF_ME" in row["State"] for row in rows):
        return None
    peak = max(parse_memory(row["MaxRSS"] or "0", bare_unit=1) for row in rows)
    if not peak:
        return None
    on_gpus = [amount for row in rows for amount in re.findall(r"gres/gpumem=([^,]+)", row.get("TRESUsageInMax", ""))]
    gpu_peak = max((parse_memory(amount, bare_unit=1) for amount in on_gpus), default=None)
    job = Job(_script(job_id, scripts), allocation["User"], _request(allocation), name=allocation.get("JobName", ""))
    return Run(job, Peak(peak, gpu_peak), parse_time(allocation["End"]), f"slurm:{job_id}:{allocation['End']}")


def _request(allocation: Row) -> int | None:
    """Older releases of Slurm mark the amount as being per node (4Gn) or per CPU (4Gc)."""
    amount = allocation.get("ReqMem", "")
    cpus = allocation.get("AllocCPUS", "1") if amount.endswith("c") else "1"
    if not re.fullmatch(r"[0-9]{1,7}", cpus):
        raise InputError(f"AllocCPUS is {cpus!r}, which is not a count")
    return min(parse_memory(amount.rstrip("nc?") or "0") * int(cpus), MOST_BYTES) or None


def _script(job_id: str, scripts: Path | None) -> str:
    """The tasks of an array (123_4) share the script of their job."""
    if scripts is None or not (number := re.match(r"\d+", job_id)):
        return ""
    path = scripts / f"{number[0]}.sh"
    if not path.is_file() or not path.stat().st_size:
        return ""
    script = _BATCH_SCRIPT_BANNER.sub("", read_script(path))
    return "" if script.strip() == "NONE" else script
