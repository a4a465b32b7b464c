"""The rows of `sacct --parsable2`, as sacct wrote them or as a spreadsheet saved them again."""

import contextlib
import csv
import re
from collections.abc import Iterator

from rdma_conformance.errors import InputError

REQUIRED_COLUMNS = ("JobID", "User", "State", "End", "MaxRSS")
OPTIONAL_COLUMNS = ("JobName", "ReqMem", "AllocCPUS", "TRESUsageInMax")
COMMAND = "sacct --parsable2 --format=JobID,User,JobName,State,End,ReqMem,AllocCPUS,MaxRSS,TRESUsageInMax"

_SEPARATORS = "|\t;,"
_MOST_TITLE_LINES = 20
_COLUMNS = {name.lower(): name for name in (*REQUIRED_COLUMNS, *OPTIONAL_COLUMNS)}

Row = dict[str, str]


def read_rows(text: str) -> Iterator[Row]:
    """By the column names of sacct, whatever their case in the file."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), start=1) if line.strip(f' "{_SEPARATORS}')]
    start, separator, columns = _heading([line for _, line in lines[:_MOST_TITLE_LINES]])
    for number, line in lines[start + 1 :]:
        if line == lines[start][1] or line.startswith("#"):  # Exports that were joined repeat the heading.
            continue
        cells = _cells(line, separator, columns)
        if len(cells) != len(columns):
            raise InputError(f"line {number} has {len(cells)} columns where the heading has {len(columns)}")
        yield dict(zip(columns, map(str.strip, cells), strict=True))


def _heading(lines: list[str]) -> tuple[int, str, list[str]]:
    """The line and the separator that give most of the required columns."""
    readings = [
        (place, separator, [_COLUMNS.get(re.sub(r"[\W_]", "", cell).lower(), "") for cell in line.split(separator)])
        for place, line in enumerate(lines or [""])
        for separator in _SEPARATORS
    ]
    place, separator, columns = max(readings, key=lambda reading: len({*REQUIRED_COLUMNS} & {*reading[2]}))
    missing = [name for name in REQUIRED_COLUMNS if name not in columns]
    if len(missing) == len(REQUIRED_COLUMNS):
        raise InputError(
            "it is not JSON Lines, and has no heading of sacct's columns with bars, tabs, semicolons or commas "
            f"between them; export with: {COMMAND}"
        )
    if missing:
        raise InputError(f"its heading lacks the columns {', '.join(missing)}; export with: {COMMAND}")
    return place, separator, columns


def _cells(line: str, separator: str, columns: list[str]) -> list[str]:
    """A spreadsheet quotes a cell that holds the separator. sacct does not, so its cells are joined again."""
    with contextlib.suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
        if len(cells) == len(columns):
            return cells
    cells = line.split(separator)
    if "TRESUsageInMax" in columns:
        for place in range(len(cells) - 1, columns.index("TRESUsageInMax"), -1):
            if len(cells) > len(columns) and "=" in cells[place] and "=" in cells[place - 1]:
                cells[place - 1] += f",{cells.pop(place)}"
    if (surplus := len(cells) - len(columns)) > 0 and "JobName" in columns:
        name = slice(columns.index("JobName"), columns.index("JobName") + surplus + 1)
        cells[name] = [separator.join(cells[name])]
    if separator == "\t" and len(cells) > max(columns.index("State"), columns.index("End")):
        cells += [""] * (len(columns) - len(cells))  # Editors strip the tabs at the end of a line.
    return cells
