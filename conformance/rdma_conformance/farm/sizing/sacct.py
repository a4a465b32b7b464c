"""Completed jobs from the output of `sacct --parsable2`."""

import re
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from rdma_conformance.errors import InputError
from rdma_conformance.farm.sizing.jobs import Job, Peak, Run
from rdma_conformance.farm.sizing.sacct_table import Row, read_rows
from rdma_conformance.farm.sizing.scripts import read_script
from rdma_conformance.farm.sizing.units import MOST_BYTES, parse_memory, parse_time

_BATCH_SCRIPT_BANNER = re.compile(r"\ABatch Script for \S+\n-+\n")
_BEFORE_SLURM = datetime(2000, 1, 1).timestamp()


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
    for row in read_rows(text):
        job_id = re.split("[.,]", row["JobID"])[0]
        if job_id not in latest or (_is_allocation(row) and any(map(_is_allocation, latest[job_id]))):
            latest[job_id] = []
            jobs.append((job_id, latest[job_id]))
        latest[job_id].append(row)
    return jobs


def _is_allocation(row: Row) -> bool:
    """Whether it is a job's own row. The id alone cannot tell: a spreadsheet takes step 101.0 for the number 101."""
    return bool(row["User"]) and not re.search("[.,]", row["JobID"])


def _run(job_id: str, rows: list[Row], scripts: Path | None) -> Run | None:
    """The job's own row has the user and the request; the rows of its steps have the memory."""
    allocation = next(filter(_is_allocation, rows), None)
    if allocation is None or allocation["State"].upper() not in ("COMPLETED", "CD"):
        return None
    if any(row["State"].upper().startswith(("OUT_OF_ME", "OOM")) for row in rows):
        return None
    peak = max(parse_memory(_with_decimal_point(row["MaxRSS"]) or "0", bare_unit=1) for row in rows)
    if not peak:
        return None
    on_gpus = [amount for row in rows for amount in re.findall(r"gres/gpumem=([^,]+)", row.get("TRESUsageInMax", ""))]
    gpu_peak = max((parse_memory(amount, bare_unit=1) for amount in on_gpus), default=None)
    job = Job(_script(job_id, scripts), allocation["User"], _request(allocation), name=allocation.get("JobName", ""))
    finished_at, stamp = _end(allocation["End"])
    return Run(job, Peak(peak, gpu_peak), finished_at, f"slurm:{job_id}:{stamp}")


def _end(text: str) -> tuple[float, str]:
    """The time, and that time as sacct wrote it, by which a job is known again in another form of the file."""
    finished_at = parse_time(re.sub(r"^(\d+),(\d+)$", r"\1.\2", text))
    if finished_at < _BEFORE_SLURM:
        raise InputError(f"End is {text!r}, which is before the year 2000; write it like 2026-03-01T12:00:00")
    is_as_written = re.fullmatch(r"\d{9,10}|[\d-]{10}T[\d:]{8}.*", text)
    return finished_at, text if is_as_written else datetime.fromtimestamp(finished_at).isoformat()


def _with_decimal_point(amount: str) -> str:
    """sacct gives two decimals at most, so 1,536M is left alone, and refused."""
    return re.sub(r"^(\d+),(\d\d?)(?!\d)", r"\1.\2", amount)


def _request(allocation: Row) -> int | None:
    """Older releases of Slurm mark the amount as being per node (4Gn) or per CPU (4Gc)."""
    amount = _with_decimal_point(allocation.get("ReqMem", "")).lower()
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
