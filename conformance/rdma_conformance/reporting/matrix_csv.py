"""The requirement matrix as CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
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
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for requirement in [*results["requirements"], *results.get("house_requirements", [])]:
        # The sign keeps section 4.10 from becoming the number 4.1, and 7.5.5 a date.
        row = requirement | {"section": f"§{requirement['section']}", "attached": ", ".join(attached(results))}
        writer.writerow(_cell(row.get(column, "")) for column in COLUMNS)
    write_whole(path, _UTF8_MARK + text.getvalue())


def _cell(value: object) -> object:
    if isinstance(value, int):
        return value
    text = printable(value)
    return f"'{text}" if re.match(r"\s*[=+\-@]", text) else text
