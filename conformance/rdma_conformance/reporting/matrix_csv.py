"""The requirement matrix as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from rdma_conformance.files import write_whole
from rdma_conformance.reporting.attached import attached
from rdma_conformance.reporting.stored import Results
from rdma_conformance.text import printable

COLUMNS = (
    *("id", "protocol", "section", "level", "role", "outcome", "passed", "failed"),
    *("statement", "reason", "listed", "row", "basis", "note", "attached"),
)
_UTF8_MARK = "\ufeff"
"""Without it, Excel reads the file in the local code page."""


def write(path: Path, results: Results) -> None:
    table: list[Sequence[object]] = [COLUMNS]
    for requirement in [*results["requirements"], *results.get("house_requirements", [])]:
        # The sign keeps section 4.10 from becoming the number 4.1, and 7.5.5 a date.
        row = requirement | {"section": f"§{requirement['section']}", "attached": ", ".join(attached(results))}
        table.append([row.get(column, "") for column in COLUMNS])
    write_whole(path, spreadsheet(table))


def spreadsheet(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_cell, row) for row in rows)
    return _UTF8_MARK + text.getvalue()


def _cell(value: object) -> object:
    if isinstance(value, int | float):
        return value
    text = printable(value)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
