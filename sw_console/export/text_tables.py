"""Finds the tables in a handout or a passage, whose rows are lines with bars between their cells."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest

from rich.cells import cell_len, set_cell_size

Rows = list[list[str]]
_RULE = re.compile(r"[ |:]*-[- |:]*")
"""Markdown's line under a table's headings."""


def _rows(lines: Sequence[str]) -> Rows:
    lines = [line.strip() for line in lines if not _RULE.fullmatch(line)]
    if all(line.startswith("|") and line.endswith("|") for line in lines):
        lines = [line[1:-1] for line in lines]
    return [[cell.strip() for cell in line.split("|")] for line in lines]


def lines_and_tables(text: str) -> Iterator[str | Rows]:
    """Yield a text's lines, with each run of two or more rows as one table. Its first row has the headings."""
    for has_bars, run in groupby(text.splitlines(), lambda line: "|" in line):
        lines = list(run)
        if has_bars and len(rows := _rows(lines)) > 1:
            yield rows
        else:
            yield from lines


def aligned(rows: Rows) -> str:
    """Return a table as text in columns, with a rule under its headings."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    ruled = [rows[0], ["-" * width for width in widths], *rows[1:]]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in ruled)
