"""A table of measurements, on a terminal."""

import itertools
import textwrap
from typing import Any

from rdma_conformance.cli.console import say

_NARROWEST_HEADING = 11


def print_table(table: dict[str, Any]) -> None:
    rows = [["-" if cell is None else str(cell) for cell in row] for row in table["rows"]]
    columns = range(len(table["columns"]))
    room = [max([_NARROWEST_HEADING, *(len(row[index]) for row in rows)]) for index in columns]
    headings = [textwrap.wrap(text, width) for text, width in zip(table["columns"], room, strict=True)]
    lines = [*itertools.zip_longest(*headings, fillvalue=""), *rows]
    widths = [max(len(line[index]) for line in lines) for index in columns]
    is_text = [any(isinstance(row[index], str) for row in table["rows"]) for index in columns]
    say(table["title"], "cyan")
    for line in lines:
        cells = (line[i].ljust(widths[i]) if is_text[i] else line[i].rjust(widths[i]) for i in columns)
        say("  " + "  ".join(cells).rstrip())
    say(f"  {table.get('note', '')}\n")
